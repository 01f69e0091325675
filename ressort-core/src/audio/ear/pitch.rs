//! Finding a note, by how like itself a signal is after each delay.
//!
//! The measure is McLeod and Wyvill's normalised square difference. A high note has only a few
//! samples to a cycle, so the measure is interpolated between them.

use alloc::vec::Vec;
use core::ops::Range;

use crate::audio::SampleRate;
use crate::fx;
use crate::math::{Angle, Fx};

/// In hertz.
const LOWEST: usize = 28;
/// How like itself a signal must be to have a pitch.
const CLARITY: Fx = fx!(0.7);
/// The first peak that is this near the best is the period, and the later ones are its multiples.
const NEARLY: Fx = fx!(0.85);
/// How many moments are listened to.
const MOMENTS: usize = 7;
/// The points between two delays, and the delays on each side that one is made from.
const FINE: usize = 8;
const REACH: usize = 16;

/// Gathers a few moments from the loud part of a signal, as it goes by.
pub(super) struct Pitch {
    rate: SampleRate,
    heard: usize,
    /// Where each is, and its samples so far.
    moments: [(Range<usize>, Vec<i16>); MOMENTS],
}

impl Pitch {
    /// For a signal of `length` samples.
    pub(super) fn new(rate: SampleRate, length: usize, loud: Range<usize>) -> Self {
        let longest = (rate.hertz() as usize / LOWEST).min(length / 2);
        let moments = core::array::from_fn(|moment| {
            let along = loud.len() as u64 * (2 * moment as u64 + 1) / (2 * MOMENTS as u64);
            let middle = loud.start + along as usize;
            let start = middle.saturating_sub(longest / 2).min(length - 2 * longest);
            (start..start + 2 * longest, Vec::new())
        });
        Self { rate, heard: 0, moments }
    }

    #[inline]
    pub(super) fn push(&mut self, sample: i16) {
        for (place, samples) in &mut self.moments {
            if place.contains(&self.heard) {
                samples.push(sample);
            }
        }
        self.heard += 1;
    }

    /// The median pitch of the moments, if most of them have one.
    pub(super) fn finish(self) -> Option<Fx> {
        let periods = self.moments.iter().filter_map(|(_, samples)| period(samples, self.rate));
        let mut pitches: Vec<Fx> =
            periods.map(|period| Fx::int(self.rate.hertz() as i32) / period).collect();
        pitches.sort_unstable();
        (pitches.len() > MOMENTS / 2).then(|| pitches[pitches.len() / 2])
    }
}

/// From -1 to 1, for each delay up to half of `window`. Summing each `blur` samples takes out the
/// top of the spectrum, where aliases are unlike from one cycle to the next.
fn likeness(window: &[i16], blur: usize) -> Vec<Fx> {
    let mean =
        window.iter().map(|&sample| i64::from(sample)).sum::<i64>() / window.len().max(1) as i64;
    let blurred = |near: &[i16]| near.iter().map(|&sample| i64::from(sample) - mean).sum::<i64>();
    let window: Vec<i64> = window.windows(blur).map(blurred).collect();
    let half = window.len() / 2;
    let product = |a: &[i64], b: &[i64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<i64>();
    let own = product(&window[..half], &window[..half]);
    let mut delayed = own;
    let at = |delay: usize| {
        // Each side is scaled by its own energy, so that a note that dies away is still like itself.
        let both = (own as u128 * delayed as u128).isqrt().max(1) as i128;
        delayed += window[delay + half].pow(2) - window[delay].pow(2);
        Fx::from_bits(
            ((i128::from(product(&window[..half], &window[delay..])) << 16) / both) as i64,
        )
    };
    (0..half).map(at).collect()
}

/// `coarse` at [`FINE`] times the rate, through a windowed sinc. It is even about its start.
fn refined(coarse: &[Fx]) -> Vec<Fx> {
    let weight = |steps: usize| {
        let half_turns = Fx::ratio(steps as i32, FINE as i32);
        let taper = Angle::from_degrees(half_turns * 90 / REACH as i32).cos();
        let sinc = Angle::from_degrees(half_turns * 180).sin() / (half_turns * fx!(3.14159));
        if steps == 0 { Fx::ONE } else { sinc * taper * taper }
    };
    let weights: Vec<Fx> = (0..=FINE * REACH).map(weight).collect();
    let at = |fine: usize| {
        let near = (1..=2 * REACH).map(|tap| fine / FINE + tap);
        near.map(|tap| {
            coarse[tap.abs_diff(REACH)] * weights[(tap * FINE).abs_diff(fine + REACH * FINE)]
        })
        .sum()
    };
    (0..coarse.len().saturating_sub(REACH) * FINE).map(at).collect()
}

/// In samples.
fn period(window: &[i16], rate: SampleRate) -> Option<Fx> {
    let curve = refined(&likeness(window, (rate.hertz() as usize / 14_000).max(1)));
    // The top of each stretch above zero, after the one at no delay and before any that is cut off.
    let (mut peaks, mut start) = (Vec::new(), 0);
    for stretch in curve.chunk_by(|a, b| (*a > Fx::ZERO) == (*b > Fx::ZERO)) {
        let top = (start..start + stretch.len()).max_by_key(|&at| curve[at])?;
        peaks.extend((start > 0 && curve[top] > Fx::ZERO && top + 1 < curve.len()).then_some(top));
        start += stretch.len();
    }
    let best = peaks.iter().map(|&top| curve[top]).max().filter(|&best| best >= CLARITY)?;
    let top = peaks.into_iter().find(|&top| curve[top] >= best * NEARLY)?;
    let [before, at, after] = [curve[top - 1], curve[top], curve[top + 1]];
    let shift =
        ((after - before) / ((at * 2 - before - after) * 2).max(Fx::EPSILON)).within(Fx::ONE);
    Some((Fx::int(top as i32) + shift) / FINE as i32)
}
