//! A map with one byte for each cell, for the bodies that have only plain tiles around them.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Floor, Grid, Tile, TileFlags, TileSize};
use crate::math::Fx;

bitflags::bitflags! {
    /// What a tile is to the mover. Open air has no flag.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Class: u8 {
        const SOLID = 1;
        const LEDGE = 1 << 1;
        /// It does something besides stopping a body, or has a floor that is no gentle slope.
        const ODD = 1 << 2;
        /// A plain solid whose floor is within it. The bits above this are the number of that floor.
        const SLOPE = 1 << 3;
    }
}

/// Lengths are in the bits of an [`Fx`].
#[derive(Debug)]
pub(crate) struct Chart {
    classes: Vec<Class>,
    columns: usize,
    /// 2⁴⁰ over the pixels of a tile, rounded up. It divides any place on a map exactly.
    reciprocal: u64,
    pub(crate) tile: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
    /// All the classes that it has.
    pub(crate) all: Class,
    /// That of each kind of tile.
    pub(crate) kinds: Vec<Class>,
    slopes: Vec<Floor>,
}

impl Class {
    /// What the short way for level ground cannot go near.
    pub(crate) const UNEVEN: Self = Self::ODD.union(Self::SLOPE);
    const MOST_SLOPES: usize = 16;

    fn of(tile: &Tile, size: TileSize, slopes: &mut Vec<Floor>) -> Self {
        let (flags, heights) = (tile.flags - TileFlags::BACKDROP, Fx::ZERO..=size.length());
        let is_gentle = |it: &Floor| {
            heights.contains(&it.left)
                && heights.contains(&it.right)
                && it.left + it.right > Fx::ZERO
        };
        match tile.floor {
            _ if (Tile { floor: None, ..*tile }) != Tile::new(tile.flags) => Self::ODD,
            None if flags.is_empty() => Self::empty(),
            None if flags == TileFlags::SOLID => Self::SOLID,
            None if flags == TileFlags::LEDGE => Self::LEDGE,
            Some(floor)
                if flags == TileFlags::SOLID
                    && is_gentle(&floor)
                    && slopes.len() < Self::MOST_SLOPES =>
            {
                slopes.push(floor);
                Self::SLOPE | Self::from_bits_retain((slopes.len() as u8 - 1) << 4)
            }
            _ => Self::ODD,
        }
    }
}

impl Chart {
    /// Of a map whose `cells` are positions among these `kinds`.
    pub(crate) fn new<'a>(
        cells: &Grid<u8>,
        kinds: impl Iterator<Item = &'a Tile>,
        size: TileSize,
    ) -> Self {
        let mut slopes = Vec::new();
        let kinds = Vec::from_iter(kinds.map(|it| Class::of(it, size, &mut slopes)));
        let classes = cells.map(|&it| kinds[usize::from(it)]);
        let (end, tile) = (classes.size().corner(), size.length().to_bits());
        Self {
            classes: classes.as_slice().into(),
            columns: classes.size().width.into(),
            reciprocal: (1_u64 << 40).div_ceil(size.pixels() as u64),
            tile,
            right: tile * i64::from(end.x),
            bottom: tile * i64::from(end.y),
            all: classes.as_slice().iter().copied().collect(),
            kinds,
            slopes,
        }
    }

    /// The column or the row of a place on the map.
    #[inline]
    pub(crate) fn index(&self, place: i64) -> usize {
        (((place as u64 >> 16) * self.reciprocal) >> 40) as usize
    }

    #[inline]
    pub(crate) fn line_at_or_before(&self, place: i64) -> i64 {
        self.index(place) as i64 * self.tile
    }

    /// The columns or the rows that `places` reach into, of a map that ends at `end`.
    #[inline]
    pub(crate) fn span(&self, places: Range<i64>, end: i64) -> Range<i32> {
        let (from, to) = (places.start.max(0).min(end), places.end.max(0).min(end));
        self.index(from) as i32..self.index(to + self.tile - 1) as i32
    }

    /// The heights of the left and the right end of a floor of this `class`.
    #[inline]
    pub(crate) fn heights(&self, class: Class) -> [i64; 2] {
        let slope = self
            .slopes
            .get(usize::from(class.bits() >> 4))
            .filter(|_| class.contains(Class::SLOPE));
        slope.map_or([self.tile; 2], |it| [it.left.to_bits(), it.right.to_bits()])
    }

    #[inline(always)]
    pub(crate) fn class(&self, column: usize, row: usize) -> Class {
        self.classes[row * self.columns + column]
    }

    /// All the classes that are drawn from one column to another, and from one row to another.
    #[inline(always)]
    pub(crate) fn drawn(
        &self,
        [first, last]: [usize; 2],
        [mut row, last_row]: [usize; 2],
    ) -> Class {
        let mut found = Class::empty();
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
