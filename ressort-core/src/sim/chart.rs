//! A map with one byte for each cell, for the bodies that have only plain tiles around them.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Grid, Tile, TileFlags, TileSize};

bitflags::bitflags! {
    /// What a tile is to the mover. Open air has no flag.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Class: u8 {
        const SOLID = 1;
        const LEDGE = 1 << 1;
        /// It slopes, or does something besides stopping a body.
        const ODD = 1 << 2;
    }
}

/// Lengths are in the bits of an [`Fx`](crate::math::Fx).
#[derive(Debug)]
pub(crate) struct Chart {
    classes: Vec<Class>,
    columns: usize,
    /// 2⁴⁰ over the pixels of a tile, rounded up. It divides any place on a map exactly.
    reciprocal: u64,
    pub(crate) tile: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
    pub(crate) has_odd: bool,
}

impl Class {
    pub(crate) fn of(tile: &Tile) -> Self {
        let flags = tile.flags - TileFlags::BACKDROP;
        match *tile == Tile::new(tile.flags) {
            true if flags.is_empty() => Self::empty(),
            true if flags == TileFlags::SOLID => Self::SOLID,
            true if flags == TileFlags::LEDGE => Self::LEDGE,
            _ => Self::ODD,
        }
    }
}

impl Chart {
    pub(crate) fn new(classes: &Grid<Class>, size: TileSize) -> Self {
        let (end, tile) = (classes.size().corner(), size.length().to_bits());
        Self {
            classes: classes.as_slice().into(),
            columns: classes.size().width.into(),
            reciprocal: (1_u64 << 40).div_ceil(size.pixels() as u64),
            tile,
            right: tile * i64::from(end.x),
            bottom: tile * i64::from(end.y),
            has_odd: classes.as_slice().contains(&Class::ODD),
        }
    }

    /// The column or the row of a place on the map.
    #[inline]
    fn index(&self, place: i64) -> usize {
        (((place as u64 >> 16) * self.reciprocal) >> 40) as usize
    }

    #[inline]
    pub(crate) fn line_at_or_before(&self, place: i64) -> i64 {
        self.index(place) as i64 * self.tile
    }

    /// The columns or the rows that `places` reach into, of a map that ends at `end`.
    #[inline]
    pub(crate) fn span(&self, places: Range<i64>, end: i64) -> Range<i32> {
        let [from, to] = [places.start, places.end].map(|place| place.max(0).min(end));
        self.index(from) as i32..self.index(to + self.tile - 1) as i32
    }

    /// All the classes in a part of the map.
    #[inline]
    pub(crate) fn within(&self, across: Range<i64>, down: Range<i64>) -> Class {
        let (first, last) = (self.index(across.start), self.index(across.end - 1));
        let (mut found, mut row, last_row) =
            (Class::empty(), self.index(down.start), self.index(down.end - 1));
        // Most boxes are under two tiles wide, so the two ends are all that there is.
        while row <= last_row {
            let start = row * self.columns;
            found |= self.classes[start + first] | self.classes[start + last];
            if last > first + 1 {
                found = self.classes[start + first..start + last]
                    .iter()
                    .fold(found, |all, &it| all | it);
            }
            row += 1;
        }
        found
    }
}
