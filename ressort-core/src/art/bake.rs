//! Turning and composing sprites once, at load, instead of at every frame.

use alloc::{string::String, vec, vec::Vec};

use super::poser::turned;
use super::{Cel, Color, Ink, Palette, Sprite, SpriteError};
use crate::math::{Angle, Point, Size, Vec2};
use crate::sim::{Cell, Grid};

/// One frame of a sprite at evenly spaced angles about a pivot.
///
/// Its frames keep the sprite's slots, so one bake serves every palette: draw it with
/// [`Look::swapped`](crate::view::Look::swapped).
///
/// ```
/// use ressort_core::art::{Ladder, Silhouette, Style};
/// use ressort_core::prelude::*;
///
/// let cart = Silhouette::new(Grid::from_rows(["########"; 4], '.')).resolve(&Style::default())?.shade("cart")?;
/// let ladder = Ladder::full_circle(&cart, Vec2::int(4, 2), 16)?;
/// assert_eq!(ladder.frame_at(Angle::degrees(-92)), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    sprite: Sprite,
    angles: Vec<Angle>,
}

impl Ladder {
    /// The first frame of `sprite` at each of `angles`. The pivot becomes the anchor.
    ///
    /// # Errors
    /// If there are no angles, or the frames are more than a sprite can hold.
    pub fn new(sprite: &Sprite, pivot: Vec2, angles: Vec<Angle>) -> Result<Self, SpriteError> {
        let cels = turned(sprite, 0, pivot, angles.iter().copied())?;
        Ok(Self {
            sprite: Sprite::of_cels(sprite.name.clone(), sprite.palette().clone(), &cels)?,
            angles,
        })
    }

    /// `steps` frames from `range` anticlockwise to `range` clockwise.
    ///
    /// # Errors
    /// As for [`Ladder::new`].
    pub fn tilt(
        sprite: &Sprite,
        pivot: Vec2,
        steps: u16,
        range: Angle,
    ) -> Result<Self, SpriteError> {
        let (last, range) = (i64::from(steps) - 1, i64::from(range.to_bits()).abs());
        Self::new(
            sprite,
            pivot,
            (0..=last)
                .map(|step| Angle::from_bits((range * (2 * step - last) / last.max(1)) as i32))
                .collect(),
        )
    }

    /// `steps` frames all the way round, clockwise from how it was drawn.
    ///
    /// # Errors
    /// As for [`Ladder::new`].
    pub fn full_circle(sprite: &Sprite, pivot: Vec2, steps: u16) -> Result<Self, SpriteError> {
        Self::new(
            sprite,
            pivot,
            (0..i64::from(steps))
                .map(|step| Angle::from_bits(((step << 32) / i64::from(steps)) as i32))
                .collect(),
        )
    }

    /// All the frames, in one box.
    pub fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// The angle of each frame.
    pub fn angles(&self) -> &[Angle] {
        &self.angles
    }

    /// The frame that is nearest to `angle`.
    pub fn frame_at(&self, angle: Angle) -> usize {
        (0..self.angles.len())
            .min_by_key(|&frame| self.angles[frame].to(angle).to_bits().unsigned_abs())
            .unwrap_or(0)
    }
}

/// A canvas for making one sprite out of others, whatever their palettes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collage(Grid<Option<Color>>);

impl Collage {
    /// A clear one.
    pub fn new(size: Size) -> Self {
        Self(Grid::filled(size, None))
    }

    /// Paints one pixel, or clears it.
    pub fn plot(&mut self, at: Point, color: Option<Color>) {
        self.0.get_mut(at.into()).into_iter().for_each(|pixel| *pixel = color);
    }

    /// Paints a cel in `palette`, with its anchor `at` a point. What falls outside is lost.
    pub fn paste(&mut self, cel: &Cel, palette: &Palette, at: Point) {
        for (Cell { column, row }, ink) in cel.opaque() {
            palette
                .get(ink)
                .into_iter()
                .for_each(|color| self.plot(at + Point::new(column, row), Some(color)));
        }
    }

    /// The sprite, with its colours in the order that they first appear.
    ///
    /// # Errors
    /// If it has more than 32 colours, and as for [`Sprite::new`].
    pub fn finish(&self, name: impl Into<String>) -> Result<Sprite, SpriteError> {
        let mut colors: Vec<Color> = Vec::new();
        let pixels = self.0.try_map(|_, pixel| {
            let Some(color) = *pixel else { return Ok(Ink::CLEAR) };
            let slot = colors.iter().position(|&known| known == color).unwrap_or_else(|| {
                colors.push(color);
                colors.len() - 1
            });
            Ink::new(slot).ok_or(SpriteError::TooManyColors)
        })?;
        Sprite::new(name, colors.into_iter().collect(), vec![pixels])
    }
}
