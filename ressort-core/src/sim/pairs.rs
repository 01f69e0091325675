//! Finds every two boxes of a crowd that overlap, by sweeping them in order along one axis.
//!
//! The order is kept from step to step, when little of it changes. The pairs are sorted, so nothing of that can show in a run.

use alloc::vec::Vec;

use super::Behaviours;
use super::table::Table;
use crate::math::Fx;

/// Past so many looks for each row, a search of the broad phase for each is quicker.
const LOOKS_A_ROW: usize = 32;

/// A box, in the bits of an [`Fx`]: along the axis and across it.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    along: [i64; 2],
    across: [i64; 2],
    row: u16,
    /// Whether it can be the first of a pair, and the second.
    is: [bool; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Pairs {
    spans: Vec<Span>,
    /// The positions of each two spans that overlap, and room for more.
    overlaps: Vec<[u16; 2]>,
    found: [Vec<[u16; 2]>; 2],
    starts: Vec<u32>,
}

impl Pairs {
    /// A table of so many rows needs none.
    pub(super) const FEW: usize = 128;

    fn measure<Role>(&mut self, table: &Table<Role>, wanted: [Behaviours; 2], is_upright: bool) {
        if self.spans.len() > usize::from(table.rows()) {
            self.spans.clear();
        }
        self.spans.extend(
            (self.spans.len() as u16..table.rows()).map(|row| Span { row, ..Span::default() }),
        );
        for span in &mut self.spans {
            *span = match table.row(span.row) {
                Some(body) => {
                    let area = body.bounds();
                    let [x, y] = [[area.min.x, area.max.x], [area.min.y, area.max.y]]
                        .map(|it| it.map(Fx::to_bits));
                    let (along, across) = if is_upright { (y, x) } else { (x, y) };
                    Span { along, across, row: span.row, is: wanted.map(|it| body.has(it)) }
                }
                None => Span { along: [i64::MAX; 2], row: span.row, ..Span::default() },
            };
        }
    }

    fn sort(&mut self) {
        let (spans, mut moves_left) = (&mut self.spans[..], 8 * self.starts.len());
        for next in 1..spans.len() {
            let (span, mut at) = (spans[next], next);
            if spans[at - 1].along[0] <= span.along[0] {
                continue;
            }
            while at > 0 && spans[at - 1].along[0] > span.along[0] {
                (spans[at], at) = (spans[at - 1], at - 1);
            }
            spans[at] = span;
            let Some(left) = moves_left.checked_sub(next - at) else {
                return spans.sort_unstable_by_key(|it| it.along[0]);
            };
            moves_left = left;
        }
    }

    /// Sorts the pairs by one of their two rows, and keeps the order of those that have the same.
    fn deal(&mut self, by: usize) {
        let [from, to] = &mut self.found;
        self.starts.fill(0);
        from.iter().for_each(|it| self.starts[usize::from(it[by])] += 1);
        self.starts.iter_mut().fold(0, |sum, it| sum + core::mem::replace(it, sum));
        to.resize(from.len(), [0; 2]);
        for pair in &*from {
            let start = &mut self.starts[usize::from(pair[by])];
            to[*start as usize] = *pair;
            *start += 1;
        }
        self.found.swap(0, 1);
    }

    /// The rows of each entity that has the first of `wanted`, and each other with the second that it overlaps, in order. It gives up
    /// where too many are in line.
    pub(super) fn find<Role>(
        &mut self,
        table: &Table<Role>,
        wanted: [Behaviours; 2],
        is_upright: bool,
    ) -> Option<&[[u16; 2]]> {
        self.starts.resize(table.rows().into(), 0);
        self.measure(table, wanted, is_upright);
        self.sort();
        let (found, all, mut count, mut looks_left) =
            (&mut self.found[0], &mut self.overlaps, 0, LOOKS_A_ROW * self.spans.len());
        let mut rest = &self.spans[..];
        while let Some((one, others)) = rest.split_first() {
            // Each is written, and only a hit is kept, since no branch could foresee which.
            if all.len() < count + others.len() {
                all.resize(2 * (count + others.len()), [0; 2]);
            }
            let at = (self.spans.len() - rest.len()) as u16;
            for (other, after) in
                others.iter().zip(at + 1..=u16::MAX).take_while(|it| it.0.along[0] < one.along[1])
            {
                looks_left = looks_left.checked_sub(1)?;
                all[count] = [at, after];
                count += usize::from(
                    (one.across[0] < other.across[1]) & (other.across[0] < one.across[1]),
                );
            }
            rest = others;
        }
        found.clear();
        for [one, other] in all[..count].iter().map(|it| it.map(|at| &self.spans[usize::from(at)]))
        {
            if one.is[0] & other.is[1] {
                found.push([one.row, other.row]);
            }
            if other.is[0] & one.is[1] {
                found.push([other.row, one.row]);
            }
        }
        [1, 0].into_iter().for_each(|by| self.deal(by));
        Some(&self.found[0])
    }
}
