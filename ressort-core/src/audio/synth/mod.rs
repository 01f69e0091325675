//! The synthesiser: a recipe in, samples out.

mod presets;
mod sound;
mod tables;
mod tone;

use alloc::collections::BTreeMap;
use alloc::{format, vec, vec::Vec};

pub use presets::Preset;
pub use sound::{Echo, Envelope, Layer, Leap, Sound, Step, Sweep, Wave, Wobble};

use self::tables::Series;
use self::tone::Tone;
use super::{Clip, SampleRate};
use crate::math::{Fx, Rng};
use crate::{Diagnostic, fx};

const RATE: SampleRate = SampleRate::ENGINE;
/// In seconds: the longest sound, and the most that all its notes may add up to.
const LONGEST: usize = 300;
const MOST_PLAYING: usize = 3600;
/// A sound that does not loop fades out over this many samples, whatever is still ringing.
const LAST_FADE: usize = 128;

/// Renders sounds. It keeps its wave tables, so use one for a whole bank.
#[derive(Clone, Debug, Default)]
pub struct Synth {
    sine: Option<Series>,
    saw: Option<Series>,
    triangle: Option<Series>,
}

/// When each note of each layer starts, in samples.
struct Score {
    notes: Vec<Vec<(usize, Tone)>>,
    /// Of one round of a loop.
    round: usize,
    /// Until the last echo has died.
    length: usize,
}

impl Score {
    fn new(sound: &Sound) -> Result<Self, Diagnostic> {
        let steps = sound.layers.iter().map(|layer| layer.notes.len()).max().unwrap_or(0);
        if sound.layers.is_empty()
            || sound.layers.len() > Sound::MAX_LAYERS
            || steps > Sound::MAX_STEPS
        {
            let fix = "give it from 1 to 32, as in `layer saw pitch=220`, of up to 4096 steps each";
            return Err(Diagnostic::new("the sound has no layers, or too much in them", fix));
        }
        let second = RATE.hertz() as usize;
        let time = |step: usize| {
            let samples = Fx::int(step as i32) * (15 * second as i32) / sound.tempo.max(fx!(10));
            samples.round() as usize
        };
        let round = if steps > 0 {
            time(steps)
        } else {
            RATE.frames(sound.seconds.clamp(fx!(0.05), fx!(600)))
        };
        let notes_of = |layer: &Layer| {
            let delay = RATE.frames(layer.delay.min(fx!(600)));
            let pattern = || layer.notes.iter().cycle().take(steps);
            let note = |(number, step): (usize, &Step)| {
                let pitch = match step {
                    Step::Note(note) => note.hertz(),
                    Step::Hit => layer.pitch,
                    Step::Tie | Step::Rest => return None,
                };
                let ties =
                    pattern().skip(number + 1).take_while(|&&step| step == Step::Tie).count();
                Some((delay + time(number), Tone::new(layer, pitch, time(1 + ties))))
            };
            match (layer.notes.is_empty(), sound.looped) {
                (false, _) => pattern().enumerate().filter_map(note).collect(),
                (true, false) => vec![(delay, Tone::new(layer, layer.pitch, 0))],
                (true, true) => vec![(delay, Tone::drone(layer.pitch, round))],
            }
        };
        let notes: Vec<Vec<(usize, Tone)>> = sound.layers.iter().map(notes_of).collect();
        let all = || notes.iter().flatten();
        let echoes = echo(sound).map_or(0, |(gap, kept)| {
            gap * core::iter::successors(Some(kept), |&left| Some(left * kept))
                .take_while(|&left| left > fx!(0.004))
                .count()
        });
        let last = all().map(|(start, tone)| start + tone.length()).max().unwrap_or(0);
        let length = (last + echoes).max(if sound.looped { round } else { 0 });
        let playing: u64 = all().map(|(_, tone)| tone.length() as u64).sum();
        if length > LONGEST * second || playing > (MOST_PLAYING * second) as u64 {
            let fix = format!(
                "keep it to {LONGEST} seconds, and all its notes together to {MOST_PLAYING}"
            );
            return Err(Diagnostic::new("the sound is too long", fix));
        }
        Ok(Self { notes, round, length })
    }
}

/// The samples between echoes, and the share that each keeps.
fn echo(sound: &Sound) -> Option<(usize, Fx)> {
    let Echo { gap, kept } = sound.echo?;
    Some((RATE.frames(gap.clamp(fx!(0.001), fx!(2))), kept.clamp(Fx::ZERO, fx!(0.9))))
}

impl Synth {
    /// One channel at [`SampleRate::ENGINE`], with no offset, and with its peak at the sound's level.
    ///
    /// # Errors
    /// If it has no layers or too many, makes no sound, or would be longer than five minutes.
    pub fn render(&mut self, sound: &Sound) -> Result<Clip, Diagnostic> {
        let score = Score::new(sound)?;
        let mut mix = vec![0_i64; score.length];
        for ((number, layer), notes) in (0..).zip(&sound.layers).zip(&score.notes) {
            let (series, mut rng) = (self.series(layer.wave), Rng::stream(sound.seed, number));
            // A tune has few different notes, so each is played once.
            let mut played = BTreeMap::new();
            for (start, tone) in notes {
                let samples =
                    played.entry(tone).or_insert_with(|| tone.play(layer, series, &mut rng));
                mix[*start..]
                    .iter_mut()
                    .zip(&*samples)
                    .for_each(|(sum, &new)| *sum += i64::from(new));
            }
        }
        if let Some((gap, kept)) = echo(sound) {
            (gap..mix.len()).for_each(|at| mix[at] += (mix[at - gap] * kept.to_bits()) >> 16);
        }
        if sound.looped {
            wrap(&mut mix, score.round)
        } else {
            settle(&mut mix)
        }

        let peak =
            mix.iter().map(|sample| sample.abs()).max().filter(|&peak| peak > 1).ok_or_else(
                || {
                    Diagnostic::new(
                        "the sound is silent",
                        "give a layer a note to play, and a `gain` above 0",
                    )
                },
            )?;
        let wanted =
            (sound.level.gain() * 32_768).round().clamp(*Clip::PEAKS.start(), *Clip::PEAKS.end());
        let levelled = mix.iter().map(|sample| (sample * i64::from(wanted) / peak) as i16);
        Ok(Clip::mono(RATE, levelled.collect()))
    }

    fn series(&mut self, wave: Wave) -> Option<&Series> {
        Some(match wave {
            Wave::Noise => return None,
            Wave::Sine => {
                self.sine.get_or_insert_with(|| Series::new(Fx::ONE, |n| (n == 1).into()))
            }
            Wave::Saw | Wave::Square => {
                self.saw.get_or_insert_with(|| Series::new(fx!(0.6366), |n| n))
            }
            Wave::Triangle => self.triangle.get_or_insert_with(|| {
                Series::new(fx!(0.8106), |n| n * n * [0, 1, 0, -1][n as usize % 4])
            }),
        })
    }
}

/// Lays what rings past the end of a loop over its start, and takes out any offset.
fn wrap(mix: &mut Vec<i64>, round: usize) {
    (round..mix.len()).for_each(|at| mix[at % round] += mix[at]);
    mix.truncate(round);
    let mean = mix.iter().map(|&sample| i128::from(sample)).sum::<i128>() / round as i128;
    mix.iter_mut().for_each(|sample| *sample -= mean as i64);
}

/// Takes out what is below 14 Hz, and ends on silence.
fn settle(mix: &mut [i64]) {
    let mut drift = 0;
    for sample in mix.iter_mut() {
        drift += *sample - (drift >> 9);
        *sample -= drift >> 9;
    }
    for (left, sample) in (0..).zip(mix.iter_mut().rev().take(LAST_FADE)) {
        *sample = *sample * left / LAST_FADE as i64;
    }
}
