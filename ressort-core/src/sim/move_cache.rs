//! What the mover remembers about each row, so as not to work it out again. It is only a cache.

use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use crate::math::{Aabb, Fx, Vec2};

/// A row's byte holds whether it has a lane, whether that is an incline, whether it is a carrier, and its moves at rest.
const HAS_LANE: u8 = 0x80;
const ON_INCLINE: u8 = 0x40;
const CARRIES: u8 = 0x20;
const MOVES: u8 = 0x03;
const EACH: u64 = u64::from_le_bytes([1; 8]);

/// How high a centre is along a lane on a slope, in the bits of an [`Fx`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Incline {
    /// In 65,536ths of a bit.
    pub(super) offset: i64,
    pub(super) gradient: i64,
}

impl Incline {
    #[inline]
    pub(super) fn y_at(self, x: Fx) -> Fx {
        Fx::from_bits((self.offset - self.gradient * x.to_bits()) >> 16)
    }
}

/// What a pass over the bodies that carry nothing is to do with a row.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Coast,
    Climb,
    Move,
    Skip,
}

/// A row is *at rest* if a move is known to leave it exactly as it is. Any way to change the row, and
/// any carrier that touches it, wakes it.
///
/// It has a *lane* if it stands on plain ground, or on a carrier that has just moved in the open: the places that its centre can go to with
/// nothing else to find out. A change of its box or behaviours, and any carrier or changed tile near, ends that.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveCache {
    marks: Vec<u8>,
    lanes: Vec<[Fx; 2]>,
    inclines: Vec<Incline>,
    /// The gravity and the fastest fall that this holds for.
    weather: [Fx; 2],
}

impl MoveCache {
    /// No lane is longer than this, and no incline.
    pub(super) const LANE_REACH: Fx = Fx::int(160);
    pub(super) const INCLINE_REACH: Fx = Fx::int(32);
    /// A lane keeps this far from every carrier but its own. So a carrier has to close lanes only each time that it has gone so far.
    pub(super) const BERTH: Fx = Fx::int(16);

    /// Finding the lanes again costs less than copying them.
    pub(super) fn restore(&mut self, saved: &Self) {
        self.marks.clear();
        self.marks.extend(saved.marks.iter().map(|mark| mark & (MOVES | CARRIES)));
        self.lanes.resize(self.marks.len(), [Fx::ZERO; 2]);
        self.inclines.resize(self.marks.len(), Incline::default());
        self.weather = saved.weather;
    }

    pub(super) fn add_row(&mut self) {
        self.marks.push(0);
        self.lanes.push([Fx::ZERO; 2]);
        self.inclines.push(Incline::default());
    }

    /// Forgets all about a row but whether it `carries`.
    pub(super) fn renew(&mut self, index: u16, carries: bool) {
        self.marks[usize::from(index)] = if carries { CARRIES } else { 0 };
    }

    /// Starts a round of moves.
    pub(super) fn begin(&mut self, weather: [Fx; 2]) {
        if core::mem::replace(&mut self.weather, weather) != weather {
            self.marks.iter_mut().for_each(|mark| *mark &= CARRIES);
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
        self.marks.get_mut(usize::from(index)).into_iter().for_each(|mark| *mark &= !MOVES);
    }

    pub(super) fn wake_all(&mut self) {
        self.marks.iter_mut().for_each(|mark| *mark &= !MOVES);
    }

    /// Some rows from `from` on, the first of which is the first that is awake and is one of the `carriers`, or of the others.
    #[inline]
    pub(super) fn stirring(&self, from: usize, carriers: bool) -> Option<Range<usize>> {
        let wanted = if carriers { CARRIES } else { 0 };
        // A carry into a byte's top bit shows that it is not as wanted.
        let awake = |marks: &[u8; 8]| {
            let wrong = u64::from_le_bytes(*marks) & (EACH * u64::from(MOVES | CARRIES))
                ^ (EACH * u64::from(wanted));
            !(wrong + EACH * 0x7f) & (EACH << 7)
        };
        let (words, rest) = self.marks.get(from..)?.as_chunks();
        let Some(word) = words.iter().position(|word| awake(word) != 0) else {
            let first = rest.iter().position(|mark| mark & (MOVES | CARRIES) == wanted)?;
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

    #[inline]
    pub(super) fn turns(&self, rows: Range<usize>) -> impl Iterator<Item = (Turn, &[Fx; 2])> {
        let turn = |&mark: &u8| match mark {
            HAS_LANE => Turn::Coast,
            0 => Turn::Move,
            _ if mark == HAS_LANE | ON_INCLINE => Turn::Climb,
            _ => Turn::Skip,
        };
        self.marks[rows.clone()].iter().map(turn).zip(&self.lanes[rows])
    }

    #[inline]
    pub(super) fn incline(&self, index: u16) -> Incline {
        self.inclines[usize::from(index)]
    }

    /// All that a body with this `centre` and `half` could cover along its lane, if it has one.
    #[inline]
    pub(super) fn lane_area(&self, index: u16, centre: Vec2, half: Vec2) -> Option<Aabb> {
        let (mark, [left, right]) =
            (self.marks[usize::from(index)], self.lanes[usize::from(index)]);
        let rise = if mark & ON_INCLINE == 0 { Fx::ZERO } else { right - left };
        (mark & HAS_LANE != 0).then(|| {
            Aabb { min: Vec2::new(left, centre.y - rise), max: Vec2::new(right, centre.y + rise) }
                .grown(half)
        })
    }

    #[inline]
    pub(super) fn open_lane(
        &mut self,
        index: u16,
        lane: RangeInclusive<Fx>,
        incline: Option<Incline>,
    ) {
        let index = usize::from(index);
        self.marks[index] =
            self.marks[index] & MOVES | HAS_LANE | if incline.is_some() { ON_INCLINE } else { 0 };
        self.lanes[index] = [*lane.start(), *lane.end()];
        incline.into_iter().for_each(|it| self.inclines[index] = it);
    }

    #[inline]
    pub(super) fn close_lane(&mut self, index: u16) {
        self.marks[usize::from(index)] &= MOVES | CARRIES;
    }
}
