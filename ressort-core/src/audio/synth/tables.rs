//! One cycle of each wave, summed from as many harmonics as a pitch has room for.

use alloc::{vec, vec::Vec};

use crate::math::{Angle, Fx};

const BITS: u32 = 12;
const LENGTH: usize = 1 << BITS;
/// How many harmonics each table has.
const HARMONICS: [usize; 22] =
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 38, 48, 60, 76, 96, 128, 170, 230, 320];
/// No harmonic is above this, in hertz.
const CEILING: i32 = 20_500;

/// A cycle in 16 fractional bits. It starts at zero, so one table can take over from another there.
#[derive(Clone, Debug)]
pub(super) struct Table(Vec<i32>);

impl Table {
    /// Its value at `phase`, where 2³² is the whole cycle.
    #[inline]
    pub(super) fn at(&self, phase: u32) -> i64 {
        let index = (phase >> (32 - BITS)) as usize;
        let (from, to) = (i64::from(self.0[index]), i64::from(self.0[(index + 1) % LENGTH]));
        from + (((to - from) * i64::from((phase << BITS) >> 16)) >> 16)
    }
}

/// The tables of one wave.
#[derive(Clone, Debug)]
pub(super) struct Series(Vec<Table>);

impl Series {
    /// Each harmonic's amplitude is `first` over its `divisor`. A divisor of 0 leaves it out.
    pub(super) fn new(first: Fx, divisor: impl Fn(i64) -> i64) -> Self {
        let angle = |index: usize| Angle::from_bits(((index as u32) << (32 - BITS)) as i32);
        let sine: Vec<i64> = (0..LENGTH).map(|index| angle(index).sin().to_bits()).collect();
        let (mut sums, mut tables) = (vec![0_i64; LENGTH], Vec::new());
        for harmonic in 1..=HARMONICS[HARMONICS.len() - 1] {
            if let Some(weight) = (first.to_bits() << 8).checked_div(divisor(harmonic as i64)) {
                let wave = (0..LENGTH).map(|index| sine[index * harmonic % LENGTH] * weight);
                sums.iter_mut().zip(wave).for_each(|(sum, value)| *sum += value);
            }
            if HARMONICS.contains(&harmonic) {
                tables.push(Table(sums.iter().map(|sum| (sum >> 24) as i32).collect()));
            }
        }
        Self(tables)
    }

    /// The fullest table that does not alias at `pitch`.
    pub(super) fn table(&self, pitch: Fx) -> &Table {
        let room = (CEILING / pitch.ceil().max(1)) as usize;
        &self.0[HARMONICS.partition_point(|&count| count <= room).saturating_sub(1)]
    }
}
