//! The recipe of a sound: what an `.sfx` file holds.

use alloc::{string::String, vec::Vec};
use core::ops::RangeInclusive;

use crate::audio::{Decibels, Note};
use crate::fx;
use crate::math::{Fx, Seed};

/// Layers that are played together, and levelled as one. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sound {
    /// What it is called.
    pub name: String,
    /// Where it peaks, from -12 to -1.
    pub level: Decibels,
    /// Of its noise.
    pub seed: Seed,
    /// What rings on past its end is heard at its start, and a layer with no notes drones.
    pub looped: bool,
    /// How long a loop with no notes is.
    pub seconds: Fx,
    /// Beats a minute. A beat is four steps.
    pub tempo: Fx,
    /// The time between repeats, and the share of each that is left in the next.
    pub echo: Option<Echo>,
    /// At most [`Sound::MAX_LAYERS`].
    pub layers: Vec<Layer>,
}

/// One oscillator, with its envelope and its filters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// Its shape.
    pub wave: Wave,
    /// In hertz. Noise is white at 440, and coarser below.
    pub pitch: Fx,
    /// Against the other layers, where 1 is usual.
    pub gain: Fx,
    /// How long it waits before it starts.
    pub delay: Fx,
    /// How its loudness goes.
    pub envelope: Envelope,
    /// Semitones a second.
    pub slide: Fx,
    /// A sudden change of pitch: by how many semitones, and after how long.
    pub leap: Option<Leap>,
    /// Its depth is in semitones.
    pub vibrato: Option<Wobble>,
    /// Its depth is the share of the loudness that it takes away.
    pub tremolo: Option<Wobble>,
    /// The share of each cycle that a square wave is high for.
    pub duty: Fx,
    /// Takes away what is higher.
    pub lowpass: Option<Sweep>,
    /// Takes away what is lower.
    pub highpass: Option<Sweep>,
    /// From 0 to 1: how much the filters ring.
    pub resonance: Fx,
    /// How hard it is pushed into soft saturation. 0 is clean, and 4 is harsh.
    pub drive: Fx,
    /// With none, it is played once. A shorter pattern repeats to the length of the longest.
    pub notes: Vec<Step>,
}

/// The shape of an oscillator. None has harmonics that the sample rate cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    Sine,
    /// Hollow.
    Square,
    /// Buzzing.
    Saw,
    /// Soft.
    Triangle,
    /// Seeded hiss.
    Noise,
}

/// A rise, a hold and a fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Envelope {
    /// From silence to full.
    pub attack: Fx,
    /// With none, a note is held for its length, and anything else not at all.
    pub hold: Option<Fx>,
    /// How much louder it starts than it goes on, from 0 to 4. That is gone in 60 ms.
    pub punch: Fx,
    /// From full to silence, quickly at first.
    pub decay: Fx,
}

impl Envelope {
    /// One that rises and then falls at once, with no punch.
    pub const fn new(attack: Fx, decay: Fx) -> Self {
        Self { attack, hold: None, punch: Fx::ZERO, decay }
    }
}

/// Repeats of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Echo {
    /// The seconds between them.
    pub gap: Fx,
    /// The share of its level that each keeps.
    pub kept: Fx,
}

/// A sudden change of pitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leap {
    /// How far up.
    pub semitones: Fx,
    /// When, in seconds.
    pub after: Fx,
}

/// A slow oscillation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wobble {
    /// How far.
    pub depth: Fx,
    /// Times a second.
    pub rate: Fx,
}

/// A filter's corner in hertz, from the start of a note to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sweep {
    /// At the start.
    pub from: Fx,
    /// At the end.
    pub to: Fx,
}

/// A quarter of a beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Starts this note.
    Note(Note),
    /// Starts the layer at its own pitch, as a drum does.
    Hit,
    /// Holds the note before.
    Tie,
    /// Nothing.
    Rest,
}

impl Wave {
    /// Each with its name.
    pub const NAMES: &'static [(&'static str, Self)] = &[
        ("sine", Self::Sine),
        ("square", Self::Square),
        ("saw", Self::Saw),
        ("triangle", Self::Triangle),
        ("noise", Self::Noise),
    ];
}

impl Sound {
    /// The most layers.
    pub const MAX_LAYERS: usize = 32;
    /// The most steps in a layer.
    pub const MAX_STEPS: usize = 4096;
    /// What `level` can be.
    pub const LEVELS: RangeInclusive<Fx> = fx!(-12)..=fx!(-1);

    /// A sound with no layers yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            level: Decibels(fx!(-3)),
            seed: Seed(1),
            looped: false,
            seconds: Fx::ONE,
            tempo: fx!(120),
            echo: None,
            layers: Vec::new(),
        }
    }
}

impl Layer {
    /// What a pitch or a filter's corner can be, in hertz.
    pub const PITCHES: RangeInclusive<Fx> = fx!(1)..=fx!(20000);

    /// A short, plain note at 440 Hz.
    pub fn new(wave: Wave) -> Self {
        Self {
            wave,
            pitch: fx!(440),
            gain: Fx::ONE,
            delay: Fx::ZERO,
            envelope: Envelope { attack: fx!(0.002), hold: None, punch: Fx::ZERO, decay: fx!(0.2) },
            slide: Fx::ZERO,
            leap: None,
            vibrato: None,
            tremolo: None,
            duty: fx!(0.5),
            lowpass: None,
            highpass: None,
            resonance: Fx::ZERO,
            drive: Fx::ZERO,
            notes: Vec::new(),
        }
    }
}
