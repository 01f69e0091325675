//! What the mover remembers about each row, so as not to work it out again. It is only a cache.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::math::{Fx, State, Visitor};

/// A row's byte holds whether it has a lane, and below that its moves at rest.
const HAS_LANE: u8 = 0x80;
const MOVES: u8 = 0x7f;

/// A row is *at rest* if a move is known to leave it exactly as it is. Any way to change the row, and
/// any carrier that touches it, wakes it.
///
/// It has a *lane* if it stands on plain, level ground: the places that its centre can go to with
/// nothing else to find out. A change of its box or behaviours, and any carrier near, ends that.
#[derive(Clone, Debug, Default)]
pub(super) struct Repose {
    marks: Vec<u8>,
    lanes: Vec<[Fx; 2]>,
    /// The gravity and the fastest fall that this holds for.
    weather: [Fx; 2],
}

impl State for Repose {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    /// Finding the lanes again costs less than copying them.
    fn restore(&mut self, saved: &Self) {
        self.marks.clear();
        self.marks.extend(saved.marks.iter().map(|mark| mark & MOVES));
        self.lanes.resize(self.marks.len(), [Fx::ZERO; 2]);
        self.weather = saved.weather;
    }
}

impl Repose {
    /// No lane is longer than this.
    pub(super) const LANE_REACH: Fx = Fx::int(160);

    pub(super) fn add_row(&mut self) {
        self.marks.push(0);
        self.lanes.push([Fx::ZERO; 2]);
    }

    /// Starts a round of moves.
    pub(super) fn begin(&mut self, weather: [Fx; 2]) {
        if core::mem::replace(&mut self.weather, weather) != weather {
            self.marks.fill(0);
        }
        self.marks
            .iter_mut()
            .for_each(|mark| *mark += u8::from((1..MOVES).contains(&(*mark & MOVES))));
    }

    /// For how many moves a row has been at rest.
    #[inline]
    pub(super) fn rested(&self, index: u16) -> u8 {
        self.marks[usize::from(index)] & MOVES
    }

    #[inline]
    pub(super) fn lay_to_rest(&mut self, index: u16) {
        self.marks[usize::from(index)] |= 1;
    }

    #[inline]
    pub(super) fn wake(&mut self, index: u16) {
        self.marks.get_mut(usize::from(index)).into_iter().for_each(|mark| *mark &= HAS_LANE);
    }

    pub(super) fn wake_all(&mut self) {
        self.marks.iter_mut().for_each(|mark| *mark &= HAS_LANE);
    }

    /// Each row's lane, if it has one and is awake; and whether it is at rest.
    #[inline]
    pub(super) fn rows(
        &self,
        from: usize,
    ) -> impl Iterator<Item = (Option<RangeInclusive<Fx>>, bool)> {
        let rows = self.marks[from..].iter().zip(&self.lanes[from..]);
        rows.map(|(&mark, &[left, right])| {
            ((mark == HAS_LANE).then_some(left..=right), mark & MOVES > 0)
        })
    }

    pub(super) fn open_lane(&mut self, index: u16, lane: RangeInclusive<Fx>) {
        self.marks[usize::from(index)] |= HAS_LANE;
        self.lanes[usize::from(index)] = [*lane.start(), *lane.end()];
    }

    #[inline]
    pub(super) fn close_lane(&mut self, index: u16) {
        self.marks[usize::from(index)] &= MOVES;
    }
}
