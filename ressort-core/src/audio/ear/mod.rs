//! Measuring a sound. It can say that one is broken, and never that one is good.

mod flaws;
mod outline;
mod pitch;
mod spectrum;

use alloc::{format, string::String, vec::Vec};

pub(crate) use spectrum::Prism;
pub use spectrum::distance;

use self::flaws::FlatTops;
use self::outline::Outline;
use self::pitch::Pitch;
use self::spectrum::Brightness;
use super::{Clip, Decibels, Frame, SampleRate};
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

/// The mean of the channels, or half their difference if they cancel and that is louder.
fn loudest([left, right]: Frame, cancels: bool) -> i16 {
    ((i32::from(left) + i32::from(right) * if cancels { -1 } else { 1 }) / 2) as i16
}

pub(crate) fn loudest_mix(clip: &Clip) -> Vec<i16> {
    let agreement = |[left, right]: Frame| i64::from(left) * i64::from(right);
    let cancels = clip.frames().map(agreement).sum::<i64>() < 0;
    clip.frames().map(|frame| loudest(frame, cancels)).collect()
}

/// Plays a whole sound to a listener, some frames at a time, as often as it is asked to.
type Recital<'a> = &'a dyn Fn(&mut dyn FnMut(&[Frame]));

/// To three decimals, for a message.
pub(crate) fn short(value: Fx) -> String {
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
        Self::of_recital(clip.rate(), clip.channels(), looped, &|hear| {
            clip.frames().for_each(|frame| hear(&[frame]));
        })
    }

    /// Listens to a sound twice, and never holds more than moments of it.
    pub(crate) fn of_recital(
        rate: SampleRate,
        channels: usize,
        looped: bool,
        play: Recital<'_>,
    ) -> Self {
        let mut outline = Outline::new(rate, channels);
        play(&mut |frames| outline.hear(frames));
        let (peak, length, edges) = (outline.peak(), outline.frames, outline.edges());
        let [heard, body, top] =
            [SILENT, peak / 10, peak * 9 / 10].map(|least| outline.above(least.max(SILENT)));

        let mut pitch = Pitch::new(rate, length, outline.above(peak / 3));
        let mut brightness = Brightness::new(rate, length);
        let mut tops: Vec<FlatTops> =
            outline.channels.iter().map(|it| FlatTops::new(it.ends, it.bits)).collect();
        play(&mut |frames| {
            for &frame in frames {
                let mixed = loudest(frame, outline.agreement < 0);
                pitch.push(mixed);
                brightness.push(mixed);
                tops.iter_mut().zip(frame).for_each(|(tops, sample)| tops.push(sample));
            }
        });

        let means = outline.channels.iter().map(|it| amplitude(it.sum) / length.max(1) as i32);
        let offset = means.max_by_key(|mean| mean.abs()).unwrap_or_default();
        let mut clicks: Vec<usize> =
            outline.channels.into_iter().flat_map(|it| it.clicks.finish()).collect();
        clicks.sort_unstable();
        clicks.dedup_by(|later, earlier| *later - *earlier <= outline.stretch);
        let jump = |[start, end]: &[Vec<i16>; 2]| {
            Some(amplitude(i64::from(*start.first()?) - i64::from(*end.last()?)).abs())
        };
        let mean_square = 4 * outline.squares / (length * channels).max(1) as u128;
        let mut hearing = Self {
            seconds: rate.seconds(length),
            peak,
            rms: Fx::from_bits(mean_square.isqrt() as i64),
            offset,
            clipped: tops.into_iter().map(FlatTops::finish).sum(),
            silence: [heard.start, length - heard.end].map(|frames| rate.seconds(frames)),
            pitch: if peak >= SILENT { pitch.finish() } else { None },
            brightness: brightness.finish(),
            attack: rate.seconds(top.start.saturating_sub(heard.start)),
            decay: rate.seconds(body.end.saturating_sub(top.end)),
            clicks: clicks.into_iter().map(|at| rate.seconds(at)).collect(),
            seam: edges.iter().filter_map(jump).max().unwrap_or_default(),
            problems: Vec::new(),
        };
        hearing.judge();
        if looped && edges.iter().any(|[start, end]| flaws::clicks_between(end, start, rate)) {
            let place = format!("it clicks going round, with a jump of {}", short(hearing.seam));
            hearing.note(
                "seam",
                place,
                "cut it to a whole number of cycles, or fade its end into its start",
            );
        }
        let starts = edges.iter().any(|[start, _]| flaws::jumps(start.iter().copied()));
        let ends = edges.iter().any(|[_, end]| flaws::jumps(end.iter().rev().copied()));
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
