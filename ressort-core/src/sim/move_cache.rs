//! What the mover remembers about each row, so as not to work it out again. It is only a cache.

use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use crate::math::Fx;

/// A row's byte holds whether it has a lane, and below that its moves at rest.
const HAS_LANE: u8 = 0x80;
const MOVES: u8 = 0x7f;

/// A row is *at rest* if a move is known to leave it exactly as it is. Any way to change the row, and
/// any carrier that touches it, wakes it.
///
/// It has a *lane* if it stands on plain, level ground: the places that its centre can go to with
/// nothing else to find out. A change of its box or behaviours, and any carrier near, ends that.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveCache {
    marks: Vec<u8>,
    lanes: Vec<[Fx; 2]>,
    /// The gravity and the fastest fall that this holds for.
    weather: [Fx; 2],
}

impl MoveCache {
    /// No lane is longer than this.
    pub(super) const LANE_REACH: Fx = Fx::int(160);

    /// Finding the lanes again costs less than copying them.
    pub(super) fn restore(&mut self, saved: &Self) {
        self.marks.clear();
        self.marks.extend(saved.marks.iter().map(|mark| mark & MOVES));
        self.lanes.resize(self.marks.len(), [Fx::ZERO; 2]);
        self.weather = saved.weather;
    }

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

    /// Some rows from `from` on, the first of which is the first that is awake.
    #[inline]
    pub(super) fn stirring(&self, from: usize) -> Option<Range<usize>> {
        const EACH: u64 = u64::from_le_bytes([1; 8]);
        // A carry into a byte's top bit shows that it has moves at rest.
        let awake = |marks: &[u8; 8]| {
            let moves = u64::from_le_bytes(*marks) & (EACH * u64::from(MOVES));
            !(moves + EACH * u64::from(MOVES)) & (EACH << 7)
        };
        let (words, rest) = self.marks.get(from..)?.as_chunks();
        let Some(word) = words.iter().position(|word| awake(word) != 0) else {
            let first = rest.iter().position(|mark| mark & MOVES == 0)?;
            return Some(from + 8 * words.len() + first..self.marks.len());
        };
        let (awake, start) = (awake(&words[word]), from + 8 * word);
        // In a crowd, going row by row is quicker than looking again.
        let end = if awake == EACH << 7 {
            self.marks.len()
        } else {
            start + 8 - awake.leading_zeros() as usize / 8
        };
        Some(start + awake.trailing_zeros() as usize / 8..end)
    }

    /// Each row's lane, if it has one and is awake; and whether it is at rest.
    #[inline]
    pub(super) fn rows(
        &self,
        rows: Range<usize>,
        with_lanes: bool,
    ) -> impl Iterator<Item = (Option<RangeInclusive<Fx>>, bool)> {
        let rows = self.marks[rows.clone()].iter().zip(&self.lanes[rows]);
        let wanted = if with_lanes { HAS_LANE.into() } else { u16::MAX };
        rows.map(move |(&mark, &[left, right])| {
            ((u16::from(mark) == wanted).then_some(left..=right), mark & MOVES > 0)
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
