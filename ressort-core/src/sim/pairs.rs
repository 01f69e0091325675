//! Finds every two boxes of a crowd that overlap, by sweeping them in order along one axis.
//!
//! The order is kept from step to step, when little of it changes. The pairs are sorted, so nothing of that can show in a run.

use alloc::vec::Vec;

use super::Behaviours;
use super::table::Table;
use crate::math::Fx;

/// Past so many looks for each row, a search of the broad phase for each is quicker.
const LOOKS_A_ROW: usize = 64;
/// So many boxes are each tried against the next so many, with vector instructions and no branch.
const LANES: usize = 8;
/// The bits of an [`Fx`] that are dropped, for any place in the world to fit in an `i32`.
const COARSE: u32 = 9;

/// A box, rounded outward: where it starts and ends along the axis, and then across it.
type Span = [i32; 4];
/// It comes last, and overlaps nothing.
const NOWHERE: Span = [i32::MAX, i32::MIN, i32::MAX, i32::MIN];

#[derive(Debug, Default)]
pub(crate) struct Pairs {
    /// By row.
    spans: Vec<Span>,
    /// The start of each span, with its row.
    order: Vec<(i32, u16)>,
    /// Each side of the spans in that order, and then of enough that are nowhere.
    sides: [Vec<i32>; 4],
    found: [Vec<[u16; 2]>; 2],
    starts: Vec<[u32; 2]>,
}

/// For each of the spans from `one` on, a byte that says which of as many from `other` on it overlaps, counting from its own
/// lane. With it comes whether any reaches past those.
#[inline(never)]
fn overlaps(sides: &[Vec<i32>; 4], one: usize, other: usize) -> Option<(u64, bool)> {
    let own = |side: usize| sides[side].get(one..)?.first_chunk::<LANES>();
    let next = |side: usize| sides[side].get(other..)?.first_chunk::<{ 2 * LANES }>();
    let (ends, lows, highs) = (own(1)?, own(2)?, own(3)?);
    let (next_starts, next_lows, next_highs) = (next(0)?, next(2)?, next(3)?);
    let (mut all, mut goes_on) = (0, false);
    for lane in 0..LANES {
        let mut hits = 0;
        for by in 0..LANES {
            let is_hit = (next_starts[lane + by] < ends[lane])
                & (next_lows[lane + by] < highs[lane])
                & (lows[lane] < next_highs[lane + by]);
            hits |= u8::from(is_hit) << by;
        }
        all |= u64::from(hits) << (LANES * lane);
        goes_on |= next_starts[lane + LANES] < ends[lane];
    }
    Some((all, goes_on))
}

impl Pairs {
    /// A table of so many rows needs none.
    pub(super) const FEW: usize = 128;

    fn measure<Role>(&mut self, table: &Table<Role>, wanted: [Behaviours; 2], is_upright: bool) {
        let down = |place: Fx| (place.to_bits() >> COARSE) as i32;
        self.spans.resize(table.rows().into(), NOWHERE);
        for (span, row) in self.spans.iter_mut().zip(0..) {
            *span = match table.row(row).filter(|it| it.has(wanted[0]) | it.has(wanted[1])) {
                Some(body) => {
                    let area = body.bounds();
                    let [left, right] = [down(area.min.x), down(area.max.x) + 1];
                    let [top, bottom] = [down(area.min.y), down(area.max.y) + 1];
                    if is_upright { [top, bottom, left, right] } else { [left, right, top, bottom] }
                }
                None => NOWHERE,
            };
        }
    }

    fn sort(&mut self) {
        let (order, rows) = (&mut self.order, self.spans.len());
        if order.len() > rows {
            order.clear();
        }
        order.extend((order.len()..rows).map(|row| (0, row as u16)));
        order.iter_mut().for_each(|it| it.0 = self.spans[usize::from(it.1)][0]);
        let (order, mut moves_left) = (&mut order[..], 8 * rows);
        for next in 1..order.len() {
            let (own, mut at) = (order[next], next);
            if order[at - 1].0 <= own.0 {
                continue;
            }
            while at > 0 && order[at - 1].0 > own.0 {
                (order[at], at) = (order[at - 1], at - 1);
            }
            order[at] = own;
            let Some(left) = moves_left.checked_sub(next - at) else {
                return order.sort_unstable();
            };
            moves_left = left;
        }
    }

    fn line_up(&mut self) {
        let rows = self.order.len();
        for (side, nowhere) in self.sides.iter_mut().zip(NOWHERE) {
            side.truncate(rows);
            side.resize(rows + 3 * LANES, nowhere);
        }
        let [starts, ends, lows, highs] = &mut self.sides;
        let (starts, ends) = (&mut starts[..rows], &mut ends[..rows]);
        let (lows, highs) = (&mut lows[..rows], &mut highs[..rows]);
        for (at, &(_, row)) in self.order.iter().enumerate() {
            [starts[at], ends[at], lows[at], highs[at]] = self.spans[usize::from(row)];
        }
    }

    /// Sorts the pairs by counting: first by their second rows, and then by their first.
    fn deal(&mut self) {
        let ([from, to], starts) = (&mut self.found, &mut self.starts);
        starts.clear();
        starts.resize(self.spans.len(), [0; 2]);
        for &[one, other] in &*from {
            starts[usize::from(one)][0] += 1;
            starts[usize::from(other)][1] += 1;
        }
        starts.iter_mut().fold([0; 2], |sums, it| {
            let counts = core::mem::replace(it, sums);
            [sums[0] + counts[0], sums[1] + counts[1]]
        });
        to.resize(from.len(), [0; 2]);
        let mut pass = |from: &[[u16; 2]], to: &mut [[u16; 2]], by: usize| {
            for pair in from {
                let start = &mut starts[usize::from(pair[by])][by];
                to[*start as usize] = *pair;
                *start += 1;
            }
        };
        pass(from, to, 1);
        pass(to, from, 0);
    }

    /// The rows of each entity that has the first of `wanted`, and each other with the second that it overlaps, in order. It gives up
    /// where too many are in line.
    pub(super) fn find<Role>(
        &mut self,
        table: &Table<Role>,
        wanted: [Behaviours; 2],
        is_upright: bool,
    ) -> Option<&[[u16; 2]]> {
        self.measure(table, wanted, is_upright);
        self.sort();
        self.line_up();
        let [found, near] = &mut self.found;
        let mut looks_left = LOOKS_A_ROW * self.order.len();
        near.clear();
        for first in (0..self.order.len()).step_by(LANES) {
            let (mut other, mut goes_on) = (first + 1, true);
            while goes_on {
                let mut hits;
                (hits, goes_on) = overlaps(&self.sides, first, other)?;
                while hits != 0 {
                    let bit = hits.trailing_zeros() as usize;
                    let (lane, by) = (bit / LANES, bit % LANES);
                    near.push([self.order[first + lane].1, self.order[other + lane + by].1]);
                    hits &= hits - 1;
                }
                (other, looks_left) = (other + LANES, looks_left.checked_sub(LANES * LANES)?);
            }
        }
        found.clear();
        for &[one, other] in &*near {
            let (a, b) = (table.row(one)?, table.row(other)?);
            let is_hit = a.bounds().overlaps(&b.bounds());
            if is_hit & a.has(wanted[0]) & b.has(wanted[1]) {
                found.push([one, other]);
            }
            if is_hit & b.has(wanted[0]) & a.has(wanted[1]) {
                found.push([other, one]);
            }
        }
        self.deal();
        Some(&self.found[0])
    }
}
