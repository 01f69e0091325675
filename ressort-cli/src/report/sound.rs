//! What is printed about sounds. `docs/sound.md` lists the keys.

use std::fmt::Display;

use ressort_core::audio::{Decibels, Hearing, SampleRate};
use ressort_core::math::Fx;
use ressort_formats::frontend::serde::{self, Serialize};

use super::ProblemReport;
use ressort_formats::frontend::Rounded;

/// A sound's measures, and what is wrong with it.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct HearingReport {
    ok: bool,
    file: String,
    seconds: Rounded,
    rate: u32,
    channels: usize,
    peak: Rounded,
    peak_db: Rounded,
    rms: Rounded,
    rms_db: Rounded,
    dc_offset: Rounded,
    clipped: usize,
    pitch_hz: Option<Rounded>,
    brightness_hz: i32,
    attack: Rounded,
    decay: Rounded,
    silence_before: Rounded,
    silence_after: Rounded,
    clicks: usize,
    seam: Rounded,
    problems: Vec<ProblemReport>,
}

impl HearingReport {
    /// What was heard in `file`.
    pub(crate) fn new(
        file: impl Display,
        rate: SampleRate,
        channels: usize,
        hearing: &Hearing,
    ) -> Self {
        let level = |amplitude: Fx| Rounded(Decibels::of(amplitude).0);
        Self {
            ok: hearing.problems.is_empty(),
            file: file.to_string(),
            seconds: Rounded(hearing.seconds),
            rate: rate.hertz(),
            channels,
            peak: Rounded(hearing.peak),
            peak_db: level(hearing.peak),
            rms: Rounded(hearing.rms),
            rms_db: level(hearing.rms),
            dc_offset: Rounded(hearing.offset),
            clipped: hearing.clipped,
            pitch_hz: hearing.pitch.map(Rounded),
            brightness_hz: hearing.brightness.round(),
            attack: Rounded(hearing.attack),
            decay: Rounded(hearing.decay),
            silence_before: Rounded(hearing.silence[0]),
            silence_after: Rounded(hearing.silence[1]),
            clicks: hearing.clicks.len(),
            seam: Rounded(hearing.seam),
            problems: ProblemReport::all(&hearing.problems),
        }
    }
}
