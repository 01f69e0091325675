//! Which rows of a small table are in each upright and each level strip of the world, a bit for each.

use core::ops::Range;

/// Strips wrap around at this many, so a set can hold rows that are far away.
const STRIPS: usize = 32;

/// Some of the first [`Strips::ROWS`] rows. It gives them lowest first.
pub(super) struct RowSet(u128);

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

    /// The rows that may be in both ranges of strips.
    #[inline]
    pub(super) fn within(&self, across: Range<i64>, down: Range<i64>) -> RowSet {
        let any = |sets: &[u128; STRIPS], strips: Range<i64>| {
            let strips = strips.start..strips.end.min(strips.start + STRIPS as i64);
            strips.fold(0, |all, strip| all | sets[strip as usize % STRIPS])
        };
        RowSet(any(&self.upright, across) & any(&self.level, down) | self.anywhere)
    }
}
