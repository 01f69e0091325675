//! Neighbours, masses and bounds on a grid of pixels.

use alloc::{vec, vec::Vec};

use crate::math::Size;
use crate::sim::{Cell, Grid};

pub(crate) fn beside(cell: Cell) -> [Cell; 4] {
    [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| cell.offset(x, y))
}

/// Those beside it first, and then those at its corners.
pub(crate) fn around(cell: Cell) -> [Cell; 8] {
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
        .map(|(x, y)| cell.offset(x, y))
}

/// The groups of the set pixels that are joined through `neighbours`, largest first.
pub(crate) fn groups<const N: usize>(
    mut unseen: Grid<bool>,
    neighbours: fn(Cell) -> [Cell; N],
) -> Vec<Vec<Cell>> {
    let (mut found, end) = (Vec::new(), unseen.size().corner());
    for start in (0..end.y).flat_map(|row| (0..end.x).map(move |column| Cell::new(column, row))) {
        if unseen.get_mut(start).is_some_and(core::mem::take) {
            let (mut group, mut done) = (vec![start], 0);
            while let Some(&cell) = group.get(done) {
                group.extend(
                    neighbours(cell)
                        .into_iter()
                        .filter(|&next| unseen.get_mut(next).is_some_and(core::mem::take)),
                );
                done += 1;
            }
            found.push(group);
        }
    }
    found.sort_by_key(|group| core::cmp::Reverse(group.len()));
    found
}

/// The first and the last column and row of some pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Bounds {
    pub(crate) fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let corner = |a: Cell, b: Cell, pick: fn(i32, i32) -> i32| {
            Cell::new(pick(a.column, b.column), pick(a.row, b.row))
        };
        let single = cells.into_iter().map(|cell| Self { first: cell, last: cell });
        single.reduce(|a, b| Self {
            first: corner(a.first, b.first, i32::min),
            last: corner(a.last, b.last, i32::max),
        })
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self { first: self.first.offset(-margin, -margin), last: self.last.offset(margin, margin) }
    }

    /// A side that is longer than a `Size` can hold is the longest that it can.
    pub(crate) fn size(&self) -> Size {
        let side = |first: i32, last: i32| {
            u16::try_from(last.abs_diff(first).saturating_add(1)).unwrap_or(u16::MAX)
        };
        Size::new(side(self.first.column, self.last.column), side(self.first.row, self.last.row))
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.first.row..=self.last.row).flat_map(move |row| {
            (self.first.column..=self.last.column).map(move |column| Cell::new(column, row))
        })
    }
}

/// A grid whose top left is anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Patch<T> {
    pub(crate) first: Cell,
    pub(crate) grid: Grid<T>,
}

impl<T> Patch<T> {
    pub(crate) fn from_fn(bounds: Bounds, mut value: impl FnMut(Cell) -> T) -> Self {
        let first = bounds.first;
        Self {
            first,
            grid: Grid::from_fn(bounds.size(), |cell| value(first.offset(cell.column, cell.row))),
        }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let end = self.grid.size().corner();
        Bounds { first: self.first, last: self.first.offset(end.x - 1, end.y - 1) }
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<&T> {
        self.grid.get(cell.offset(-self.first.column, -self.first.row))
    }

    pub(crate) fn set(&mut self, cell: Cell, value: T) {
        if let Some(place) = self.grid.get_mut(cell.offset(-self.first.column, -self.first.row)) {
            *place = value;
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.grid.iter().map(|(cell, value)| (self.first.offset(cell.column, cell.row), value))
    }

    /// As [`groups`], of the pixels that are `wanted`.
    pub(crate) fn groups<const N: usize>(
        &self,
        wanted: impl Fn(&T) -> bool,
        neighbours: fn(Cell) -> [Cell; N],
    ) -> Vec<Vec<Cell>> {
        let mut found = groups(self.grid.map(wanted), neighbours);
        found
            .iter_mut()
            .flatten()
            .for_each(|cell| *cell = self.first.offset(cell.column, cell.row));
        found
    }
}
