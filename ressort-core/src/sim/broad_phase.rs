//! Finds the rows near a box without looking at all of them.
//!
//! Each row is filed under the one cell that holds its centre, in the finest of four grids whose
//! cells are at least as wide as the row's box. A search therefore looks beyond its own box, by half
//! of the largest that each grid has had. Cells are hashed into buckets, so the memory follows the rows and not the map.
//!
//! A small table is searched by its [`Strips`] instead, which is several times as quick.
//!
//! Hits come in index order, so nothing here can show in a run, and none of it is digested.

use alloc::vec::Vec;

use super::strips::{RowSet, Strips};
use crate::math::{Aabb, Fx, Vec2};

/// log₂ of each grid's cell size in pixels.
const CELL_BITS: [u32; 4] = [6, 8, 10, 12];
const NO_ROW: u16 = u16::MAX;
/// Hits that a search sorts at a time.
const BATCH: usize = 16;

/// A grid in the low 2 bits, then a cell's column and row in 14 bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CellKey(u32);

impl CellKey {
    const NOWHERE: Self = Self(u32::MAX);
    /// Columns and rows wrap around at this many.
    const SPAN: u32 = 1 << 14;

    #[inline]
    fn new(grid: usize, column: i32, row: i32) -> Self {
        Self(grid as u32 | (column as u32 % Self::SPAN) << 2 | (row as u32 % Self::SPAN) << 16)
    }

    fn grid(self) -> usize {
        (self.0 & 3) as usize
    }

    /// Its column and row, if it is in the finest grid.
    fn fine(self) -> Option<[u32; 2]> {
        (self.grid() == 0).then_some([(self.0 >> 2) % Self::SPAN, self.0 >> 16])
    }

    #[inline]
    fn bucket(self, buckets: usize) -> usize {
        ((u64::from(self.0.wrapping_mul(0x9e37_79b1)) * buckets as u64) >> 32) as usize
    }
}

/// How far a box of this `half` reaches from its centre in whole pixels, and the finest grid that it fits.
#[inline]
fn fit(half: Vec2) -> ([i32; 2], usize) {
    let up = |it: Fx| ((it.to_bits() + 0xffff) >> 16) as i32;
    let reach = [up(half.x), up(half.y)];
    let fitting = CELL_BITS.iter().position(|bits| reach[0].max(reach[1]) <= 1 << (bits - 1));
    (reach, fitting.unwrap_or(CELL_BITS.len() - 1))
}

/// Some of the grids, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grids(u8);

impl Grids {
    pub(super) const ALL: Self = Self(u8::MAX);

    /// Adds the one for a box of this `half`.
    #[inline]
    pub(super) fn add(&mut self, half: Vec2) {
        self.0 |= 1 << fit(half).1;
    }
}

#[derive(Clone, Copy, Debug)]
struct Link {
    cell: CellKey,
    previous: u16,
    next: u16,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// The first row in each bucket.
    heads: Vec<u16>,
    links: Vec<Link>,
    rows_in_grid: [u16; CELL_BITS.len()],
    /// The most that a box in each has reached from its centre, across and down, in pixels.
    reaches: [[i32; 2]; CELL_BITS.len()],
    strips: Strips,
}

impl BroadPhase {
    pub(crate) fn restore(&mut self, saved: &Self) {
        self.heads.clone_from(&saved.heads);
        self.links.clone_from(&saved.links);
        (self.rows_in_grid, self.reaches) = (saved.rows_in_grid, saved.reaches);
        self.strips = saved.strips;
    }

    /// Whether a line of any grid lies between two places along one axis.
    #[inline]
    pub(crate) fn parts(a: Fx, b: Fx) -> bool {
        (a.to_bits() ^ b.to_bits()) >> (16 + CELL_BITS[0]) != 0
    }

    /// Files a new row, or one whose box has changed.
    #[inline]
    pub(crate) fn place(&mut self, row: u16, centre: Vec2, half: Vec2) {
        // A box is small and within the world, so none of this overflows.
        let (x, y) = ((centre.x.to_bits() >> 16) as i32, (centre.y.to_bits() >> 16) as i32);
        let ([across, down], grid) = fit(half);
        let (cell, reach) = (
            CellKey::new(grid, x >> CELL_BITS[grid], y >> CELL_BITS[grid]),
            &mut self.reaches[grid],
        );
        *reach = [reach[0].max(across), reach[1].max(down)];
        match self.links.get(usize::from(row)) {
            Some(link) if link.cell == cell => return,
            Some(_) => self.remove(row),
            None => self.grow(row),
        }
        self.rows_in_grid[grid] += 1;
        self.strips.flip(row, cell.fine());
        self.link(row, cell);
    }

    pub(crate) fn remove(&mut self, row: u16) {
        let Link { cell, previous, next } = self.links[usize::from(row)];
        if cell == CellKey::NOWHERE {
            return;
        }
        let bucket = cell.bucket(self.heads.len());
        match self.links.get_mut(usize::from(previous)) {
            Some(link) => link.next = next,
            None => self.heads[bucket] = next,
        }
        if let Some(link) = self.links.get_mut(usize::from(next)) {
            link.previous = previous;
        }
        self.links[usize::from(row)].cell = CellKey::NOWHERE;
        self.rows_in_grid[cell.grid()] -= 1;
        self.strips.flip(row, cell.fine());
    }

    fn link(&mut self, row: u16, cell: CellKey) {
        let bucket = cell.bucket(self.heads.len());
        let next = core::mem::replace(&mut self.heads[bucket], row);
        if let Some(link) = self.links.get_mut(usize::from(next)) {
            link.previous = row;
        }
        self.links[usize::from(row)] = Link { cell, previous: NO_ROW, next };
    }

    /// Makes room for `row`, keeping at least one bucket for each row.
    fn grow(&mut self, row: u16) {
        let unfiled = Link { cell: CellKey::NOWHERE, previous: NO_ROW, next: NO_ROW };
        self.links.resize(usize::from(row) + 1, unfiled);
        if self.links.len() > self.heads.len() {
            self.heads.clear();
            self.heads.resize(2 * self.links.len(), NO_ROW);
            for old in 0..row {
                let cell = self.links[usize::from(old)].cell;
                if cell != CellKey::NOWHERE {
                    self.link(old, cell);
                }
            }
        }
    }

    /// Whether it has so few rows that a [`RowSet`] holds them all.
    #[inline]
    pub(crate) fn is_small(&self) -> bool {
        self.links.len() <= Strips::ROWS
    }

    /// The rows `among` some that may be in `area`, if it is small.
    #[inline]
    fn few(&self, area: Aabb, among: RowSet) -> Option<RowSet> {
        let cells = |from: Fx, to: Fx| {
            // Halving comes last, so that no sum overflows.
            let halves = |place: Fx| place.to_bits() >> (16 + CELL_BITS[0] - 1);
            (halves(from) - 1) >> 1..((halves(to) + 1) >> 1) + 1
        };
        self.is_small().then(|| {
            self.strips.within(among, cells(area.min.x, area.max.x), cells(area.min.y, area.max.y))
        })
    }

    /// Shows `see` each row that may overlap `area`, in any order and perhaps twice. It may leave out those that are not `among` some, or in these `grids`.
    #[inline]
    pub(super) fn each_near(
        &self,
        area: Aabb,
        among: RowSet,
        grids: Grids,
        mut see: impl FnMut(u16),
    ) {
        if let Some(rows) = self.few(area, among) {
            rows.for_each(see);
        } else if self.near(area, grids, &mut self.most_looks(), &mut see).is_none() {
            (0..self.links.len() as u16).for_each(see);
        }
    }

    /// The rows near `area` that are a `hit`, in index order. Every hit is `among` these rows.
    #[inline(always)]
    pub(super) fn search(
        &self,
        area: Aabb,
        among: RowSet,
        hit: impl Fn(u16) -> bool,
    ) -> impl Iterator<Item = u16> {
        let mut few = self.few(area, among);
        let mut many = None;
        core::iter::from_fn(move || match &mut few {
            Some(rows) => rows.find(|&row| hit(row)),
            None => self.next_hit(many.get_or_insert_with(|| Search::of(self)), area, &hit),
        })
    }

    #[inline(never)]
    fn next_hit(&self, search: &mut Search, area: Aabb, hit: impl Fn(u16) -> bool) -> Option<u16> {
        let (Search { from, is_scanning, batch, looks_left }, rows) =
            (search, self.links.len() as u16);
        if !*is_scanning && batch.is_spent() && !batch.is_last {
            *batch = Batch { is_last: true, ..Batch::default() };
            let offer = |row| {
                if row >= *from && hit(row) {
                    batch.offer(row);
                }
            };
            *is_scanning = self.near(area, Grids::ALL, looks_left, offer).is_none();
        }
        let found = if *is_scanning { (*from..rows).find(|&row| hit(row)) } else { batch.take() };
        *from = found.map_or(rows, |row| row + 1);
        found
    }

    /// A scan of all the rows is no slower than so many looks, and with no more no cell comes round again.
    #[inline]
    fn most_looks(&self) -> usize {
        self.links.len().min(CellKey::SPAN as usize / 2)
    }

    /// Offers each row that may overlap `area`, or gives up when `looks_left` runs out.
    #[inline]
    fn near(
        &self,
        area: Aabb,
        grids: Grids,
        looks_left: &mut usize,
        mut offer: impl FnMut(u16),
    ) -> Option<()> {
        let (min, max) = (area.min.floor(), area.max.floor());
        for (grid, &bits) in CELL_BITS
            .iter()
            .enumerate()
            .filter(|it| self.rows_in_grid[it.0] > 0 && grids.0 >> it.0 & 1 == 1)
        {
            let cells = |from: i32, to: i32, reach: i32| {
                from.saturating_sub(reach) >> bits..(to.saturating_add(reach) >> bits) + 1
            };
            let (columns, rows) = (
                cells(min.x, max.x, self.reaches[grid][0]),
                cells(min.y, max.y, self.reaches[grid][1]),
            );
            *looks_left =
                looks_left.checked_sub(rows.len().saturating_mul(columns.len().max(1)))?;
            for row in rows {
                for column in columns.clone() {
                    let cell = CellKey::new(grid, column, row);
                    let mut at = self.heads[cell.bucket(self.heads.len())];
                    while let Some(link) = self.links.get(usize::from(at)) {
                        *looks_left = looks_left.checked_sub(1)?;
                        if link.cell == cell {
                            offer(at);
                        }
                        at = link.next;
                    }
                }
            }
        }
        Some(())
    }
}

/// How far a search of the buckets has got.
struct Search {
    from: u16,
    is_scanning: bool,
    batch: Batch,
    /// Counted over all batches, so no search costs much more than a scan would.
    looks_left: usize,
}

impl Search {
    fn of(index: &BroadPhase) -> Self {
        Self {
            from: 0,
            is_scanning: false,
            batch: Batch::default(),
            looks_left: index.most_looks(),
        }
    }
}

/// The lowest rows that were offered, sorted.
#[derive(Default)]
struct Batch {
    rows: [u16; BATCH],
    len: usize,
    taken: usize,
    /// No offered row had to be left out.
    is_last: bool,
}

impl Batch {
    fn offer(&mut self, row: u16) {
        let at = self.rows[..self.len].partition_point(|&lower| lower < row);
        self.is_last &= self.len < BATCH;
        self.len = (self.len + 1).min(BATCH);
        if at < BATCH {
            self.rows.copy_within(at..self.len - 1, at + 1);
            self.rows[at] = row;
        }
    }

    fn is_spent(&self) -> bool {
        self.taken == self.len
    }

    fn take(&mut self) -> Option<u16> {
        let row = *self.rows[..self.len].get(self.taken)?;
        self.taken += 1;
        Some(row)
    }
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use super::*;
    use crate::math::{Rng, Seed};

    /// Rows examined for each search, with `count` rows at one for each 64 px square.
    fn work_for_each_search(count: u16) -> usize {
        let side = Fx::int(i32::from(count.isqrt()) * 64);
        let mut rng = Rng::new(Seed(1));
        let mut spot = || Vec2::new(rng.between(Fx::ZERO, side), rng.between(Fx::ZERO, side));
        let boxes: Vec<Aabb> = (0..count).map(|_| Aabb::around(spot(), Vec2::int(9, 17))).collect();
        let mut index = BroadPhase::default();
        (0..).zip(&boxes).for_each(|(row, area)| index.place(row, area.centre(), area.size() / 2));
        let examined = Cell::new(0);
        for &area in &boxes {
            let hit = |row: u16| {
                examined.set(examined.get() + 1);
                boxes[usize::from(row)].overlaps(&area)
            };
            assert!(index.search(area, RowSet::ALL, hit).count() >= 1, "a box finds itself");
        }
        examined.get() / boxes.len()
    }

    #[test]
    fn a_search_examines_a_handful_of_rows_however_many_there_are() {
        for count in [100, 1_000, 10_000, 60_000] {
            assert!(work_for_each_search(count) <= 8, "{count} rows");
        }
    }
}
