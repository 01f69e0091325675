//! Measuring a sound. It can say that one is broken, and never that one is good.

mod flaws;
mod pitch;
mod plot;
mod spectrum;

use alloc::{format, string::String, vec::Vec};

pub use plot::plot;
pub use spectrum::distance;

use super::{Clip, Decibels};
use crate::math::Fx;
use crate::{Problem, fx};

/// Amplitudes, where 1 is full scale: -60 dB, -30 dB, and the offset that wastes headroom and thumps.
const SILENT: Fx = fx!(0.001);
const QUIET: Fx = fx!(0.0316);
const MOST_OFFSET: Fx = fx!(0.02);
/// Loudness is followed in stretches of this many seconds.
const STRETCH: Fx = fx!(0.001);

/// What can be measured about a clip. Amplitudes are shares of full scale, and times are seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hearing {
    /// Its length.
    pub seconds: Fx,
    /// Its largest sample.
    pub peak: Fx,
    /// The root of its mean square.
    pub rms: Fx,
    /// Its mean, in the channel where that is farthest from zero.
    pub offset: Fx,
    /// How many samples lie on tops that were cut flat.
    pub clipped: usize,
    /// The silence before it, and after it.
    pub silence: [Fx; 2],
    /// In hertz, from 28 up, if most of its loud part is a note.
    pub pitch: Option<Fx>,
    /// The frequency that its power is centred on, in hertz.
    pub brightness: Fx,
    /// From its start to 90% of its peak.
    pub attack: Fx,
    /// From the last time that it is at 90% of its peak to the last time that it is at 10%.
    pub decay: Fx,
    /// When each click is.
    pub clicks: Vec<Fx>,
    /// The jump from its last frame back to its first.
    pub seam: Fx,
    /// `silent`, `quiet`, `clipped`, `offset`, `click`, and `seam` for a loop or `edge` for anything else.
    pub problems: Vec<Problem>,
}

fn amplitude(sample: i64) -> Fx {
    Fx::from_bits(sample * 2)
}

fn channels(clip: &Clip) -> Vec<Vec<i16>> {
    let channel =
        |first| clip.samples().iter().skip(first).step_by(clip.channels()).copied().collect();
    (0..clip.channels()).map(channel).collect()
}

/// The mean of the channels, or half their difference if they cancel and that is louder.
fn loudest_mix(clip: &Clip) -> Vec<i16> {
    let frames = || {
        (0..clip.frame_count()).filter_map(|at| clip.frame(at)).map(|frame| frame.map(i64::from))
    };
    let sign = if frames().map(|[left, right]| left * right).sum::<i64>() < 0 { -1 } else { 1 };
    frames().map(|[left, right]| ((left + sign * right) / 2) as i16).collect()
}

/// To three decimals, for a message.
fn short(value: Fx) -> String {
    let thousandths = (value.abs() * 1000).round();
    format!(
        "{}{}.{:03}",
        if value < Fx::ZERO { "-" } else { "" },
        thousandths / 1000,
        thousandths % 1000
    )
}

impl Hearing {
    /// Listens to `clip`. If it is `looped`, its end must lead into its start, and otherwise both
    /// must meet silence.
    pub fn of(clip: &Clip, looped: bool) -> Self {
        let (rate, signal, channels) = (clip.rate(), loudest_mix(clip), channels(clip));
        let squares: u128 =
            clip.samples().iter().map(|&sample| i64::from(sample).pow(2) as u128).sum();
        let mean = |channel: &Vec<i16>| {
            amplitude(channel.iter().map(|&sample| i64::from(sample)).sum::<i64>())
                / channel.len().max(1) as i32
        };
        let stretch = rate.frames(STRETCH);
        let loudness = |samples: &[i16]| samples.iter().map(|&it| amplitude(it.into()).abs()).max();
        let envelope: Vec<Fx> =
            clip.samples().chunks(stretch * clip.channels()).filter_map(loudness).collect();
        let peak = amplitude(clip.peak().into());
        // The frames from the first stretch that is so loud to the last.
        let above = |least: Fx| {
            let is_loud = |&level: &Fx| level >= least;
            let first = envelope.iter().position(is_loud).unwrap_or(envelope.len());
            let end = envelope.iter().rposition(is_loud).map_or(first, |last| last + 1);
            (first * stretch).min(signal.len())..(end * stretch).min(signal.len())
        };
        let [heard, body, top] =
            [SILENT, peak / 10, peak * 9 / 10].map(|least| above(least.max(SILENT)));
        let mut clicks: Vec<usize> =
            channels.iter().flat_map(|it| flaws::clicks(it, rate)).collect();
        clicks.sort_unstable();
        clicks.dedup_by(|later, earlier| *later - *earlier <= stretch);
        let jump =
            |it: &Vec<i16>| Some(amplitude(i64::from(*it.first()?) - i64::from(*it.last()?)).abs());
        let mut hearing = Self {
            seconds: clip.seconds(),
            peak,
            rms: Fx::from_bits((4 * squares / clip.samples().len().max(1) as u128).isqrt() as i64),
            offset: channels.iter().map(mean).max_by_key(|mean| mean.abs()).unwrap_or_default(),
            clipped: channels.iter().map(|channel| flaws::clipped(channel)).sum(),
            silence: [heard.start, signal.len() - heard.end].map(|frames| rate.seconds(frames)),
            pitch: pitch::pitch(&signal, rate, above(peak / 3)).filter(|_| peak >= SILENT),
            brightness: spectrum::brightness(&signal, rate),
            attack: rate.seconds(top.start.saturating_sub(heard.start)),
            decay: rate.seconds(body.end.saturating_sub(top.end)),
            clicks: clicks.into_iter().map(|at| rate.seconds(at)).collect(),
            seam: channels.iter().filter_map(jump).max().unwrap_or_default(),
            problems: Vec::new(),
        };
        hearing.judge();
        if looped && channels.iter().any(|it| flaws::clicks_between(it, it, rate)) {
            let place = format!("it clicks going round, with a jump of {}", short(hearing.seam));
            hearing.note(
                "seam",
                place,
                "cut it to a whole number of cycles, or fade its end into its start",
            );
        }
        let starts = channels.iter().any(|it| flaws::jumps(it.iter().copied()));
        let ends = channels.iter().any(|it| flaws::jumps(it.iter().rev().copied()));
        for (end, _) in
            [("starts", starts), ("ends", ends)].into_iter().filter(|edge| edge.1 && !looped)
        {
            let fix = "fade that end over 5 ms, or say that it is a loop";
            hearing.note("edge", format!("it {end} in the middle of a wave, with a click"), fix);
        }
        hearing
    }

    fn note(&mut self, what: &'static str, place: String, fix: &str) {
        self.problems.push(Problem::new(what, place, fix.into()));
    }

    fn judge(&mut self) {
        let level = format!("it peaks at {} dB", Decibels::of(self.peak).0.round());
        if self.peak < SILENT {
            self.note(
                "silent",
                level,
                "check that it is the right file, and that something plays in it",
            );
        } else if self.peak < QUIET {
            self.note(
                "quiet",
                level,
                "turn it up to peak between -12 and -1 dB, and down again with its cue",
            );
        }
        if self.clipped > 0 {
            let place = format!("{} samples are cut flat", self.clipped);
            self.note(
                "clipped",
                place,
                "make it again with less gain; turning it down now will not mend it",
            );
        }
        if self.offset.abs() > MOST_OFFSET {
            let place = format!("its DC offset is {}", short(self.offset));
            self.note("offset", place, "subtract that, or put it through a highpass at 20 Hz");
        }
        if let Some(&first) = self.clicks.first() {
            let place =
                format!("it has {} click(s), the first at {} s", self.clicks.len(), short(first));
            self.note(
                "click",
                place,
                "fade across the jump; in an .sfx, lengthen `attack` or add a `lowpass`",
            );
        }
    }
}
