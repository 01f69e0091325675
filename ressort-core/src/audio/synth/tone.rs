//! Playing one note of one layer.

use alloc::vec::Vec;

use super::tables::Series;
use super::{Layer, RATE, Sweep, Wave, Wobble};
use crate::audio::scale::{exp2, log2};
use crate::fx;
use crate::math::{Angle, Fx, Rng};

/// Pitch, loudness and the filters' corners are worked out once in this many samples.
const BLOCK: usize = 16;
/// Anything quicker would click.
const QUICKEST_ATTACK: usize = 2 * BLOCK;
const QUICKEST_DECAY: usize = 16 * BLOCK;
const PUNCH_TIME: Fx = fx!(0.06);

/// A note's pitch, and its envelope in samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tone {
    pitch: Fx,
    attack: usize,
    hold: usize,
    decay: usize,
    /// It rises as it falls, in straight lines, so that its end can lie over its start.
    is_drone: bool,
}

impl Tone {
    /// A note of `layer` that is `length` samples long, before its decay.
    pub(super) fn new(layer: &Layer, pitch: Fx, length: usize) -> Self {
        let frames = |seconds: Fx| RATE.frames(seconds.min(fx!(600)));
        let attack = frames(layer.envelope.attack).max(QUICKEST_ATTACK);
        let hold = layer.envelope.hold.map_or(length.saturating_sub(attack), frames);
        let decay = frames(layer.envelope.decay).max(QUICKEST_DECAY);
        Self { pitch, attack, hold, decay, is_drone: false }
    }

    /// A steady note all round a loop of `length` samples.
    pub(super) fn drone(pitch: Fx, length: usize) -> Self {
        let overlap = (length / 2).min(2048);
        Self { pitch, attack: overlap, hold: length - overlap, decay: overlap, is_drone: true }
    }

    pub(super) fn length(&self) -> usize {
        self.attack + self.hold + self.decay
    }

    fn share(part: usize, whole: usize) -> Fx {
        Fx::from_bits(((part.min(whole) as i64) << 16) / whole.max(1) as i64)
    }

    /// A drone's cycles must fit its loop a whole number of times.
    fn fitted(&self, hertz: Fx) -> Fx {
        let (length, rate) =
            (Fx::int((self.attack + self.hold) as i32), Fx::int(RATE.hertz() as i32));
        let cycles = hertz.mul_div(length, rate).round().max(1);
        if self.is_drone { Fx::int(cycles).mul_div(rate, length) } else { hertz }
    }

    fn wobble(&self, wobble: Wobble, sample: usize) -> Angle {
        Angle::from_bits(phase_step(self.fitted(wobble.rate)).wrapping_mul(sample as u32) as i32)
    }

    fn loudness(&self, layer: &Layer, sample: usize) -> i64 {
        let rise = Self::share(sample, self.attack);
        let fall = Self::share(self.length().saturating_sub(sample), self.decay);
        let punch =
            Fx::ONE - (RATE.seconds(sample.saturating_sub(self.attack)) / PUNCH_TIME).min(Fx::ONE);
        let shape = if self.is_drone {
            fall
        } else {
            fall * fall * (Fx::ONE + punch * layer.envelope.punch)
        };
        let dip = layer.tremolo.map_or(Fx::ZERO, |tremolo| {
            tremolo.depth * (Fx::ONE - self.wobble(tremolo, sample).cos()) / 2
        });
        (rise * shape * (Fx::ONE - dip) * layer.gain).within(fx!(64)).to_bits()
    }

    fn pitch(&self, layer: &Layer, sample: usize) -> Fx {
        let time = RATE.seconds(sample);
        let leap = layer.leap.filter(|it| time >= it.after).map_or(Fx::ZERO, |it| it.semitones);
        let vibrato = layer.vibrato.map_or(Fx::ZERO, |it| it.depth * self.wobble(it, sample).sin());
        let pitch = self.fitted(self.pitch) * exp2((layer.slide * time + leap + vibrato) / 12);
        pitch.clamp(*Layer::PITCHES.start(), *Layer::PITCHES.end())
    }

    /// Its samples, with 16 fractional bits. Noise needs no `series`.
    pub(super) fn play(&self, layer: &Layer, series: Option<&Series>, rng: &mut Rng) -> Vec<i32> {
        let mut samples = Vec::with_capacity(self.length());
        let (mut phase, mut hiss) = (0_u32, 0);
        let mut table = series.map(|series| series.table(self.pitch(layer, 0)));
        let mut filters = [layer.lowpass, layer.highpass].map(|sweep| sweep.map(Filter::new));
        let duty = (layer.duty.clamp(fx!(0.01), fx!(0.99)).to_bits() as u32) << 16;
        let drive = layer.drive.clamp(Fx::ZERO, fx!(100)).to_bits();
        let mut loudness = 0;
        for start in (0..self.length()).step_by(BLOCK) {
            let (count, pitch) = (BLOCK.min(self.length() - start), self.pitch(layer, start));
            let step =
                phase_step(if series.is_some() { pitch } else { (pitch * 100).min(fx!(44099)) });
            let next = self.loudness(layer, start + count);
            for filter in filters.iter_mut().flatten() {
                filter.tune(Self::share(start, self.length()), layer.resonance);
            }
            for within in 1..=count as i64 {
                let mut value = match table {
                    // A pulse is the difference of two saws.
                    Some(saw) if layer.wave == Wave::Square => {
                        saw.at(phase) - saw.at(phase.wrapping_sub(duty))
                    }
                    Some(table) => table.at(phase),
                    None => hiss,
                };
                let wrapped;
                (phase, wrapped) = phase.overflowing_add(step);
                match series {
                    _ if !wrapped => {}
                    Some(series) => table = Some(series.table(pitch)),
                    None => hiss = i64::from(rng.bits() as i32 >> 15),
                }
                if drive > 0 {
                    value =
                        value * (drive + (1 << 16)) / ((1 << 16) + ((value.abs() * drive) >> 16));
                }
                value = filters[0].as_mut().map_or(value, |filter| filter.pass(value).0);
                value = filters[1].as_mut().map_or(value, |filter| filter.pass(value).1);
                let gain = loudness + (next - loudness) * within / count as i64;
                samples.push(((value * gain) >> 16) as i32);
            }
            loudness = next;
        }
        samples
    }
}

/// How far a cycle of 2³² goes in one sample.
fn phase_step(hertz: Fx) -> u32 {
    ((hertz.clamp(Fx::ZERO, fx!(44099)).to_bits() << 16) / i64::from(RATE.hertz())) as u32
}

/// A two-pole state-variable filter, discretised by the trapezoid rule so that it is stable at any
/// corner. Its state has 8 more fractional bits than the signal.
struct Filter {
    /// The base-2 logarithms of the corner at the start and at the end.
    octaves: [Fx; 2],
    tuned: Option<Fx>,
    gain: i64,
    feedback: i64,
    scale: i64,
    state: [i64; 2],
}

impl Filter {
    fn new(Sweep { from, to }: Sweep) -> Self {
        let octaves = [from, to]
            .map(|hertz| log2(hertz.clamp(fx!(10), fx!(20000)).to_bits() as u128) - fx!(16));
        Self { octaves, tuned: None, gain: 0, feedback: 0, scale: 0, state: [0; 2] }
    }

    fn tune(&mut self, progress: Fx, resonance: Fx) {
        let octave = self.octaves[0].lerp(self.octaves[1], progress);
        if self.tuned.replace(octave) != Some(octave) {
            let half_step = Angle::from_bits((phase_step(exp2(octave)) / 2) as i32);
            let gain = half_step.sin() / half_step.cos();
            let feedback = gain + fx!(1.414).lerp(fx!(0.1), resonance.clamp(Fx::ZERO, Fx::ONE));
            let scale = Fx::ONE / (Fx::ONE + gain * feedback);
            [self.gain, self.feedback, self.scale] = [gain, feedback, scale].map(Fx::to_bits);
        }
    }

    /// What is below the corner, and what is above it.
    #[inline]
    fn pass(&mut self, value: i64) -> (i64, i64) {
        let [band, low] = self.state;
        let high = (((value << 8) - ((self.feedback * band) >> 16) - low) * self.scale) >> 16;
        let rise = (self.gain * high) >> 16;
        let climb = (self.gain * (band + rise)) >> 16;
        self.state = [band + 2 * rise, low + 2 * climb];
        ((low + climb) >> 8, high >> 8)
    }
}
