//! Where a sprite's frames go in one picture.

use super::{Ink, Sprite};
use crate::math::{Point, Size};
use crate::sim::{Cell, Grid};

/// A sprite's frames in a strip, which wraps into rows before it gets too wide for a texture.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    sprite: &'a Sprite,
    columns: usize,
}

impl<'a> Sheet<'a> {
    /// The widest strip, in pixels.
    pub const MAX_WIDTH: u16 = 8192;

    /// The sheet of `sprite`.
    pub fn of(sprite: &'a Sprite) -> Self {
        Self {
            sprite,
            columns: sprite.frames().len().min((Self::MAX_WIDTH / sprite.size().width).into()),
        }
    }

    /// The sheet of `sprite` with this many frames in a row, unless it would be more than [`Sheet::MAX_WIDTH`]
    /// either way.
    pub fn in_columns(sprite: &'a Sprite, columns: usize) -> Option<Self> {
        let (cell, count) = (sprite.size(), sprite.frames().len());
        let fits =
            |cells: usize, side: u16| (1..=usize::from(Self::MAX_WIDTH / side)).contains(&cells);
        (fits(columns, cell.width) && fits(count.div_ceil(columns), cell.height))
            .then_some(Self { sprite, columns })
    }

    /// What it is the sheet of.
    pub fn sprite(&self) -> &'a Sprite {
        self.sprite
    }

    /// The size of the whole picture.
    pub fn size(&self) -> Size {
        let (cell, rows) = (self.sprite.size(), self.sprite.frames().len().div_ceil(self.columns));
        Size::new(cell.width * self.columns as u16, cell.height * rows as u16)
    }

    /// The top left of a frame.
    pub fn corner(&self, frame: usize) -> Point {
        let cell = self.sprite.size().corner();
        Point::new((frame % self.columns) as i32 * cell.x, (frame / self.columns) as i32 * cell.y)
    }

    /// One pixel of the whole picture.
    pub fn ink(&self, Cell { column, row }: Cell) -> Ink {
        let cell = self.sprite.size().corner();
        let number = (row / cell.y) as usize * self.columns + (column / cell.x) as usize;
        let frame = self.sprite.frames().get(number);
        let ink = frame.and_then(|frame| frame.get(Cell::new(column % cell.x, row % cell.y)));
        ink.copied().unwrap_or(Ink::CLEAR)
    }

    /// The whole picture.
    pub fn pixels(&self) -> Grid<Ink> {
        Grid::from_fn(self.size(), |cell| self.ink(cell))
    }
}

impl<'a> From<&'a Sprite> for Sheet<'a> {
    fn from(sprite: &'a Sprite) -> Self {
        Self::of(sprite)
    }
}
