//! Posed frames, and making one sprite of them.

use alloc::{string::String, vec::Vec};

use super::pixels::{Bounds, Patch};
use super::{Ink, Palette, Sprite, SpriteError};
use crate::math::{Digest, Point, Size, digest};
use crate::sim::{Cell, Grid};

/// One frame with no margin, and its anchor. Two poses of a figure are rarely the same size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cel {
    /// It has no pixels at all if none is opaque.
    pub pixels: Grid<Ink>,
    /// From the top left of `pixels`.
    pub anchor: Point,
}

impl Cel {
    /// The opaque part of `patch`, whose origin is the anchor.
    pub(super) fn of(patch: &Patch<Ink>) -> Self {
        let Some(bounds) =
            Bounds::of(patch.iter().filter(|&(_, &ink)| ink != Ink::CLEAR).map(|(cell, _)| cell))
        else {
            return Self::default();
        };
        let cropped = Patch::from_fn(bounds, |cell| patch.get(cell).copied().unwrap_or(Ink::CLEAR));
        Self { pixels: cropped.grid, anchor: Point::new(-bounds.first.column, -bounds.first.row) }
    }

    /// One frame of `sprite`. Past the last, it counts on from the first.
    pub fn of_sprite(sprite: &Sprite, frame: usize) -> Self {
        Self::of(&Patch {
            first: Cell::new(-sprite.anchor.x, -sprite.anchor.y),
            grid: sprite.frames()[frame % sprite.frames().len()].clone(),
        })
    }

    /// The ink of the pixel that is this far from the anchor.
    pub fn ink(&self, from_anchor: Cell) -> Ink {
        self.pixels
            .get(from_anchor.offset(self.anchor.x, self.anchor.y))
            .copied()
            .unwrap_or(Ink::CLEAR)
    }

    /// Its opaque pixels, each from the anchor.
    pub fn opaque(&self) -> impl Iterator<Item = (Cell, Ink)> {
        self.pixels
            .iter()
            .filter(|&(_, &ink)| ink != Ink::CLEAR)
            .map(|(cell, &ink)| (cell.offset(-self.anchor.x, -self.anchor.y), ink))
    }

    /// Mirrors the cel about its anchor.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let width = self.pixels.size().corner().x;
        let pixels = Grid::from_fn(self.pixels.size(), |cell| {
            self.pixels
                .get(Cell::new(width - 1 - cell.column, cell.row))
                .copied()
                .unwrap_or(Ink::CLEAR)
        });
        Self { pixels, anchor: Point::new(width - self.anchor.x, self.anchor.y) }
    }

    /// The digest of how it looks in `palette`.
    pub fn digest(&self, palette: &Palette) -> Digest {
        digest(&(self.anchor, self.pixels.map(|&ink| palette.get(ink))))
    }

    /// The first and the last pixel of the box around `cels` and their anchor, from that anchor.
    fn bounds<'a>(cels: impl IntoIterator<Item = &'a Self>) -> Bounds {
        let edges = cels
            .into_iter()
            .flat_map(|cel| [Point::ZERO - cel.anchor, cel.pixels.size().corner() - cel.anchor]);
        let Bounds { first, last } = Bounds::of(edges.chain([Point::ZERO]).map(Cell::from))
            .unwrap_or(Bounds { first: Cell::default(), last: Cell::default() });
        Bounds {
            first,
            last: Cell::new((last.column - 1).max(first.column), (last.row - 1).max(first.row)),
        }
    }

    /// Takes cels for as long as they would fit in one sprite, so too many never fill the memory.
    pub(super) fn collect(
        cels: impl Iterator<Item = Result<Self, SpriteError>>,
    ) -> Result<Vec<Self>, SpriteError> {
        let (mut all, mut largest) = (Vec::new(), Size::new(1, 1));
        for cel in cels {
            let size = cel.as_ref().map_or(largest, |cel| cel.pixels.size());
            largest = Size::new(largest.width.max(size.width), largest.height.max(size.height));
            Sprite::check_size(largest, all.len() + 1)?;
            all.push(cel?);
        }
        Ok(all)
    }
}

impl Sprite {
    /// A sprite whose frames are `cels` in one box, lined up by their anchors so that nothing
    /// jitters. The box reaches the anchor.
    ///
    /// # Errors
    /// As for [`Sprite::new`].
    pub fn of_cels(
        name: impl Into<String>,
        palette: Palette,
        cels: &[Cel],
    ) -> Result<Self, SpriteError> {
        let bounds = Cel::bounds(cels);
        Self::check_size(bounds.size(), cels.len())?;
        let mut sprite = Self::new(
            name,
            palette,
            cels.iter().map(|cel| Patch::from_fn(bounds, |cell| cel.ink(cell)).grid).collect(),
        )?;
        sprite.anchor = Point::new(-bounds.first.column, -bounds.first.row);
        Ok(sprite)
    }
}
