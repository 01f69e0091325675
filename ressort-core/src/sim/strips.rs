//! Which rows of a small table are in each upright and each level strip of the world, and which have each behaviour, a bit for each.

use core::ops::Range;

use super::Behaviours;

/// Strips wrap around at this many, so a set can hold rows that are far away.
const STRIPS: usize = 32;

/// Some of the first [`Strips::ROWS`] rows. It gives them lowest first.
#[derive(Clone, Copy)]
pub(super) struct RowSet(u128);

impl RowSet {
    pub(super) const ALL: Self = Self(u128::MAX);

    #[inline]
    pub(super) fn onward(self, row: u16) -> Self {
        Self(self.0 & u128::MAX.checked_shl(row.into()).unwrap_or(0))
    }
}

/// Which rows have each behaviour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roster([u128; u32::BITS as usize]);

impl Roster {
    /// Files a row under its `behaviours`. Doing so again takes it out.
    pub(super) fn flip(&mut self, row: u16, behaviours: Behaviours) {
        let Some(bit) = 1_u128.checked_shl(row.into()) else { return };
        behaviours.bits().for_each(|it| self.0[it] ^= bit);
    }

    /// With none `wanted`, that is every row, even an empty one.
    #[inline]
    pub(super) fn with_all(&self, wanted: Behaviours) -> RowSet {
        RowSet(wanted.bits().fold(u128::MAX, |all, it| all & self.0[it]))
    }

    #[inline]
    pub(super) fn with_any(&self, wanted: Behaviours) -> RowSet {
        RowSet(wanted.bits().fold(0, |all, it| all | self.0[it]))
    }
}

impl Iterator for RowSet {
    type Item = u16;

    #[inline]
    fn next(&mut self) -> Option<u16> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u16)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strips {
    upright: [u128; STRIPS],
    level: [u128; STRIPS],
    /// The rows that are too large for a strip.
    anywhere: u128,
}

impl Strips {
    /// It knows nothing of the rows from here on.
    pub(super) const ROWS: usize = u128::BITS as usize;

    /// Files a row where two strips cross, or else under every place. Doing so again takes it out.
    #[inline]
    pub(super) fn flip(&mut self, row: u16, crossing: Option<[u32; 2]>) {
        let Some(bit) = 1_u128.checked_shl(row.into()) else { return };
        if let Some([x, y]) = crossing {
            self.upright[x as usize % STRIPS] ^= bit;
            self.level[y as usize % STRIPS] ^= bit;
        } else {
            self.anywhere ^= bit;
        }
    }

    /// The rows `among` some that may be in both ranges of strips.
    #[inline]
    pub(super) fn within(&self, among: RowSet, across: Range<i64>, down: Range<i64>) -> RowSet {
        // One or none is tried sooner than it is looked up.
        if among.0 & among.0.wrapping_sub(1) == 0 {
            return among;
        }
        let any = |sets: &[u128; STRIPS], strips: Range<i64>| {
            let strips = strips.start..strips.end.min(strips.start + STRIPS as i64);
            strips.fold(0, |all, strip| all | sets[strip as usize % STRIPS])
        };
        RowSet(among.0 & (any(&self.upright, across) & any(&self.level, down) | self.anywhere))
    }
}
