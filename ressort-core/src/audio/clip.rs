//! Recorded or rendered sound.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;
use core::ops::RangeInclusive;

use crate::math::Fx;

/// What the left speaker and the right one play at one instant.
pub type Frame = [i16; 2];

/// Frames a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleRate(u32);

impl SampleRate {
    /// That of the synthesiser and the mixer.
    pub const ENGINE: Self = Self(44_100);
    /// The rates that a clip can have.
    pub const RANGE: RangeInclusive<u32> = 4_000..=384_000;

    /// `None` outside [`SampleRate::RANGE`].
    pub fn new(hertz: u32) -> Option<Self> {
        Self::RANGE.contains(&hertz).then_some(Self(hertz))
    }

    /// As a number.
    pub const fn hertz(self) -> u32 {
        self.0
    }

    /// How many frames last `seconds`, to the nearest.
    pub fn frames(self, seconds: Fx) -> usize {
        (seconds * self.0 as i32).round().max(0) as usize
    }

    /// How long `frames` last.
    pub fn seconds(self, frames: usize) -> Fx {
        Fx::from_bits((((frames as i64) << 16) + i64::from(self.0 / 2)) / i64::from(self.0))
    }
}

/// 16-bit sound in memory. A clone shares the samples.
#[derive(Clone, PartialEq, Eq)]
pub struct Clip {
    rate: SampleRate,
    channels: usize,
    samples: Arc<Vec<i16>>,
}

impl Clip {
    /// The peaks that levelling keeps to: -12 dB and -1 dB.
    pub(super) const PEAKS: RangeInclusive<i32> = 8_232..=29_203;

    /// A clip of one channel.
    pub fn mono(rate: SampleRate, samples: Vec<i16>) -> Self {
        Self { rate, channels: 1, samples: samples.into() }
    }

    /// A clip of two.
    pub fn stereo(rate: SampleRate, frames: Vec<Frame>) -> Self {
        Self { rate, channels: 2, samples: frames.into_flattened().into() }
    }

    /// Whether one is a clone of the other.
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.samples, &other.samples)
    }

    /// Its frames a second.
    pub fn rate(&self) -> SampleRate {
        self.rate
    }

    /// 1 or 2.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Its samples, with the channels taking turns.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.samples.len() / self.channels
    }

    /// How long it lasts.
    pub fn seconds(&self) -> Fx {
        self.rate.seconds(self.frame_count())
    }

    /// One frame. A single channel is on both sides.
    #[inline]
    pub fn frame(&self, number: usize) -> Option<Frame> {
        let first = number.checked_mul(self.channels)?;
        Some([*self.samples.get(first)?, *self.samples.get(first + self.channels - 1)?])
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = Frame> {
        self.samples.chunks_exact(self.channels).map(|frame| [frame[0], frame[frame.len() - 1]])
    }

    /// Turns it up or down just enough to peak between -12 and -1 dB. Silence stays silent.
    #[must_use]
    pub fn levelled(mut self) -> Self {
        let peak = peak(&self.samples);
        level(Arc::<Vec<i16>>::make_mut(&mut self.samples), peak);
        self
    }
}

/// The largest magnitude of any sample.
pub(crate) fn peak(samples: &[i16]) -> i32 {
    samples.iter().map(|&sample| i32::from(sample).abs()).max().unwrap_or(0)
}

/// Levels `samples`, which are part of a sound with this `peak`.
pub(crate) fn level(samples: &mut [i16], peak: i32) {
    let wanted = peak.clamp(*Clip::PEAKS.start(), *Clip::PEAKS.end());
    for sample in samples {
        *sample = (i32::from(*sample) * wanted / peak.max(1)) as i16;
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clip of {}x{} at {} Hz", self.frame_count(), self.channels, self.rate.0)
    }
}
