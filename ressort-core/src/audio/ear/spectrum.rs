//! How much of each frequency there is, and when.

use alloc::collections::VecDeque;
use alloc::{vec, vec::Vec};

use crate::audio::scale::exp2;
use crate::audio::{Clip, Decibels, SampleRate};
use crate::fx;
use crate::math::{Angle, Fx};

/// What is this far below a sound's loudest part counts as silence in a comparison.
const FLOOR: Fx = fx!(-60);
/// Thirds of an octave, from 50 Hz to 16 kHz.
const BANDS: i32 = 25;
const MOST_SLICES: usize = 2000;

/// A Fourier transform of one size, in integers, behind a Hann window.
pub(crate) struct Prism {
    /// The cosine and the sine of each step round the circle.
    turns: Vec<[i64; 2]>,
    /// It lasts as long at any rate, and the rest of the transform is padding.
    window: Vec<i64>,
    rate: SampleRate,
}

impl Prism {
    /// One that looks at 1/`per_second` of a second.
    pub(crate) fn new(rate: SampleRate, per_second: u32) -> Self {
        let length = rate.hertz() / per_second;
        let size = length.next_power_of_two();
        let hann = |step: u32| {
            Fx::ONE - Angle::from_degrees(Fx::ratio(step as i32 * 360, length as i32)).cos()
        };
        let turn = |step: u32| Angle::from_bits((step << (32 - size.ilog2())) as i32);
        let turns = (0..size).map(|step| [turn(step).cos(), turn(step).sin()].map(Fx::to_bits));
        Self {
            turns: turns.collect(),
            window: (0..length).map(hann).map(Fx::to_bits).collect(),
            rate,
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.turns.len()
    }

    /// The bin that `hertz` falls in.
    pub(crate) fn bin(&self, hertz: Fx) -> usize {
        (hertz * self.size() as i32 / self.rate.hertz() as i32).round().max(0) as usize
    }

    /// The power in each bin up to half the rate, around the sample at `middle`.
    pub(crate) fn powers(&self, signal: &[i16], middle: usize) -> Vec<u128> {
        let size = self.size();
        let mut bins = vec![[0_i64; 2]; size];
        for (step, weight) in self.window.iter().enumerate() {
            let sample =
                (middle + step).checked_sub(self.window.len() / 2).and_then(|at| signal.get(at));
            let reversed = step.reverse_bits() >> (usize::BITS - size.ilog2());
            bins[reversed][0] = (i64::from(*sample.unwrap_or(&0)) * weight) >> 9;
        }
        for half in (0..size.ilog2()).map(|stage| 1 << stage) {
            for pair in bins.chunks_exact_mut(2 * half) {
                let (evens, odds) = pair.split_at_mut(half);
                let turns = self.turns.iter().step_by(size / (2 * half));
                for ((even, odd), [cosine, sine]) in evens.iter_mut().zip(odds).zip(turns) {
                    let [x, y] = [odd[0] * cosine + odd[1] * sine, odd[1] * cosine - odd[0] * sine]
                        .map(|part| part >> 16);
                    (*even, *odd) = ([even[0] + x, even[1] + y], [even[0] - x, even[1] - y]);
                }
            }
        }
        let power =
            |bin: &[i64; 2]| bin.iter().map(|&part| u128::from(part.unsigned_abs()).pow(2)).sum();
        bins[..size / 2].iter().map(power).collect()
    }
}

/// Finds the frequency that a signal's power is centred on, from slices of it as it goes by.
pub(super) struct Brightness {
    prism: Prism,
    /// The latest samples, as many as a slice has. Silence comes before the first.
    recent: VecDeque<i16>,
    /// The samples from one slice to the next, those until the next is whole, and the slices to come.
    hop: usize,
    wait: usize,
    slices: usize,
    moment: u128,
    total: u128,
}

impl Brightness {
    /// For a signal of `length` samples.
    pub(super) fn new(rate: SampleRate, length: usize) -> Self {
        let prism = Prism::new(rate, 24);
        let width = prism.window.len();
        let hop = (width / 2).max(length / MOST_SLICES);
        let (recent, wait, slices) =
            (vec![0; width].into(), width - width / 2, length.div_ceil(hop));
        Self { prism, recent, hop, wait, slices, moment: 0, total: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, sample: i16) {
        self.recent.pop_front();
        self.recent.push_back(sample);
        self.wait -= 1;
        if self.wait == 0 {
            (self.wait, self.slices) = (self.hop, self.slices.saturating_sub(1));
            let slice = self.recent.make_contiguous();
            for (bin, power) in (0..).zip(self.prism.powers(slice, slice.len() / 2)).skip(1) {
                (self.moment, self.total) = (self.moment + bin * power, self.total + power);
            }
        }
    }

    pub(super) fn finish(mut self) -> Fx {
        while self.slices > 0 {
            self.push(0);
        }
        let bins = Fx::from_bits((self.moment << 16).checked_div(self.total).unwrap_or(0) as i64);
        bins * self.prism.rate.hertz() as i32 / self.prism.size() as i32
    }
}

/// The level of each band in each slice of time, under the loudest of them.
fn levels(clip: &Clip, slices: usize, slice: Fx) -> Vec<Fx> {
    let (signal, prism) = (super::loudest_mix(clip), Prism::new(clip.rate(), 24));
    // Bin `n` lies from `n` to `n + 1` here. A band takes its share of a bin that it cuts, since
    // where the cut falls depends on the rate.
    let bins_a_hertz = Fx::ratio(prism.size() as i32, clip.rate().hertz() as i32);
    let edges: Vec<Fx> =
        (0..=BANDS).map(|band| exp2(Fx::ratio(band, 3)) * 50 * bins_a_hertz + fx!(0.5)).collect();
    let mut powers: Vec<u128> = Vec::new();
    for number in 0..slices {
        let bins = prism.powers(&signal, clip.rate().frames(slice * number as i32));
        powers.extend(edges.windows(2).map(|band| {
            let share = |bin: i32| band[1].min(Fx::int(bin + 1)) - band[0].max(Fx::int(bin));
            let power = |bin: i32| Some(bins.get(bin as usize)? * share(bin).to_bits() as u128);
            (band[0].floor()..band[1].ceil()).filter_map(power).sum::<u128>() >> 16
        }));
    }
    let loudest = powers.iter().copied().max().unwrap_or(0);
    let level = |&power: &u128| {
        if power == 0 { FLOOR } else { Decibels::between(power, loudest).0.max(FLOOR) }
    };
    powers.iter().map(level).collect()
}

/// How unlike two sounds are: the RMS difference of their spectrograms, in thirds of an octave,
/// wherever either can be heard. Loudness and sample rate do not count.
///
/// It is 0 for one sound, under about 3 for two that pass for each other, and 60 at most.
pub fn distance(first: &Clip, second: &Clip) -> Decibels {
    let seconds = first.seconds().max(second.seconds());
    let slice = (seconds / MOST_SLICES as i32).max(fx!(0.02));
    let slices = (seconds / slice).ceil() as usize;
    let pairs = levels(first, slices, slice).into_iter().zip(levels(second, slices, slice));
    let heard = pairs.filter(|&(a, b)| a.max(b) > FLOOR);
    let (sum, count) =
        heard.fold((Fx::ZERO, 0), |(sum, count), (a, b)| (sum + (a - b) * (a - b), count + 1));
    Decibels((sum / count.max(1)).sqrt())
}
