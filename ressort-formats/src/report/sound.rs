//! What is printed about sounds. `docs/sound.md` lists the keys.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use ressort_core::audio::{Clip, Decibels, Hearing, distance};
use ressort_core::math::Fx;
use serde::Serialize;

use super::ProblemReport;
use super::values::Rounded;

/// A sound's measures, and what is wrong with it.
#[derive(Clone, Debug, Serialize)]
pub struct HearingReport {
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
    /// What was heard in `clip`, which is from `file`.
    pub fn new(file: impl Display, clip: &Clip, hearing: &Hearing) -> Self {
        let level = |amplitude: Fx| Rounded(Decibels::of(amplitude).0);
        Self {
            ok: hearing.problems.is_empty(),
            file: file.to_string(),
            seconds: Rounded(hearing.seconds),
            rate: clip.rate().hertz(),
            channels: clip.channels(),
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

/// How unlike two sounds are.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DistanceReport {
    distance: Rounded,
    identical: bool,
}

impl DistanceReport {
    /// Compares them.
    pub fn new(first: &Clip, second: &Clip) -> Self {
        Self { distance: Rounded(distance(first, second).0), identical: first == second }
    }
}
