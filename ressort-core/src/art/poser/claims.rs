//! Which part has which pixel.

use alloc::vec::Vec;

use crate::Diagnostic;
use crate::art::pixels::{Bounds, around, groups};
use crate::art::{Ink, Rig, Shape, Sprite};
use crate::math::Point;
use crate::sim::{Cell, Grid};

/// A scrap of this many pixels, apart from the rest of its part, was caught by accident.
const SCRAP: usize = 3;

/// For each pixel of a drawing, the position in its rig of the part that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claims(Grid<Option<u16>>);

impl Claims {
    /// Gives each opaque pixel of the first frame to the highest part that claims it, if any does.
    ///
    /// # Errors
    /// As for [`Rig::check`].
    pub fn new(sprite: &Sprite, rig: &Rig) -> Result<Self, Diagnostic> {
        rig.check()?;
        let (frame, mut owners) = (&sprite.frames()[0], Grid::filled(sprite.size(), None));
        for number in back_to_front(rig) {
            let part = &rig.parts[number];
            let taken = part
                .minus
                .iter()
                .filter_map(|name| rig.find(name).ok())
                .filter(|&leader| leader != rig.leader(number));
            let taken: Vec<&Shape> = taken
                .flat_map(|leader| rig.group(leader))
                .filter_map(|other| other.shape.as_ref())
                .collect();
            for cell in part.shape.iter().flat_map(|shape| cells_of(shape, sprite)) {
                if frame.get(cell) != Some(&Ink::CLEAR)
                    && !taken.iter().any(|shape| shape.contains(cell))
                {
                    owners.get_mut(cell).into_iter().for_each(|owner| *owner = Some(number as u16));
                }
            }
        }
        Ok(Self(owners))
    }

    /// Gives a pixel that no shape claims to the highest part on a layer that covers it.
    ///
    /// # Errors
    /// As for [`Rig::check`].
    pub fn with_layers(sprite: &Sprite, rig: &Rig) -> Result<Self, Diagnostic> {
        let said = Self::new(sprite, rig)?;
        let mut claims = said.clone();
        for (part, layer, corner) in super::sheet::layers(rig) {
            let cells = layer.frames()[0]
                .iter()
                .filter(|it| *it.1 != Ink::CLEAR)
                .map(|it| it.0.offset(corner.x, corner.y));
            for cell in
                cells.filter(|&it| said.owner(it).is_none() && sprite.color_at(0, it).is_some())
            {
                claims.give(cell, part);
            }
        }
        Ok(claims)
    }

    /// Gives all of `sprite` to one part.
    pub(super) fn all_of(sprite: &Sprite, part: usize) -> Self {
        Self(sprite.frames()[0].map(|&ink| (ink != Ink::CLEAR).then_some(part as u16)))
    }

    /// The position in the rig of the part that has this pixel.
    pub fn owner(&self, cell: Cell) -> Option<usize> {
        self.0.get(cell).copied().flatten().map(Into::into)
    }

    pub(super) fn give(&mut self, cell: Cell, part: usize) {
        self.0.get_mut(cell).into_iter().for_each(|owner| *owner = Some(part as u16));
    }

    /// The pixels of each of the rig's `count` parts.
    pub(super) fn by_part(&self, count: usize) -> Vec<Vec<Cell>> {
        let mut parts = alloc::vec![Vec::new(); count];
        for (cell, owner) in self.0.iter() {
            owner
                .and_then(|owner| parts.get_mut(usize::from(owner)))
                .into_iter()
                .for_each(|part| part.push(cell));
        }
        parts
    }

    /// Gives what no part claimed, and every scrap, to the nearest part. So nothing vanishes when
    /// the figure is posed, and nothing flies off with a limb that it is not on.
    pub(super) fn settle(&mut self, sprite: &Sprite, rig: &Rig) {
        let mut bones = alloc::vec![Vec::new(); rig.parts.len()];
        self.by_part(rig.parts.len())
            .into_iter()
            .enumerate()
            .for_each(|(part, cells)| bones[rig.leader(part)].extend(cells));
        for cells in &bones {
            let Some(Bounds { first, last }) = Bounds::of(cells.iter().copied()) else { continue };
            let mut mask = Grid::filled(Bounds { first, last }.size(), false);
            cells.iter().for_each(|cell| {
                mask.get_mut(cell.offset(-first.column, -first.row))
                    .into_iter()
                    .for_each(|set| *set = true)
            });
            for scrap in groups(mask, around)
                .into_iter()
                .skip(1)
                .filter(|group| group.len() <= SCRAP.min(cells.len() / 8))
            {
                scrap.iter().for_each(|cell| {
                    self.0
                        .get_mut(first.offset(cell.column, cell.row))
                        .into_iter()
                        .for_each(|owner| *owner = None)
                });
            }
        }
        // Along the figure first, and only then across gaps, to what floats beside it.
        let frame = &sprite.frames()[0];
        let mut spread = self.0.clone();
        for crosses_gaps in [false, true] {
            let mut reached: Vec<Cell> =
                spread.iter().filter(|(_, owner)| owner.is_some()).map(|(cell, _)| cell).collect();
            let mut done = 0;
            while let Some(&cell) = reached.get(done) {
                let owner = spread.get(cell).copied().flatten();
                for next in around(cell)
                    .into_iter()
                    .filter(|&next| crosses_gaps || frame.get(next) != Some(&Ink::CLEAR))
                {
                    spread.get_mut(next).filter(|free| free.is_none()).into_iter().for_each(
                        |free| {
                            *free = owner;
                            reached.push(next);
                        },
                    );
                }
                done += 1;
            }
        }
        self.0 = Grid::from_fn(frame.size(), |cell| {
            if frame.get(cell) == Some(&Ink::CLEAR) {
                return None;
            }
            spread.get(cell).map(|owner| owner.unwrap_or(0))
        });
    }
}

/// The positions of a rig's parts, in the order that they are drawn.
pub(super) fn back_to_front(rig: &Rig) -> Vec<usize> {
    let mut order: Vec<usize> = (0..rig.parts.len()).collect();
    order.sort_by_key(|&part| rig.parts[part].z);
    order
}

/// The pixels of `shape` that are on the sprite.
pub(super) fn cells_of(shape: &Shape, sprite: &Sprite) -> impl Iterator<Item = Cell> {
    let ([min, max], Point { x: width, y: height }) = (shape.bounds(), sprite.size().corner());
    let bounds = Bounds {
        first: Cell::new(min.x.max(0), min.y.max(0)),
        last: Cell::new(max.x.min(width) - 1, max.y.min(height) - 1),
    };
    bounds.cells().filter(|&cell| shape.contains(cell))
}
