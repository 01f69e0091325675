//! One clip or stream, being played.

use alloc::boxed::Box;

use super::Cue;
use crate::audio::{Clip, Frame, SampleRate};
use crate::fx;

/// A voice starts and ends over this many frames, about a millisecond, wherever its wave is.
const EDGE: u64 = 48;
/// How far a gain moves in one frame, with 16 fractional bits: from full to nothing in 6 ms.
const SLEW: i64 = 256;
/// The length of a stream that has not ended yet.
const UNKNOWN: u64 = u64::MAX;

/// Sound that is read as it is played, such as music from a file.
pub trait Stream: Send {
    /// Its frames a second.
    fn rate(&self) -> SampleRate;

    /// How many frames it has, or `None` if it goes on until [`read`](Stream::read) has no more.
    fn frame_count(&self) -> Option<u64>;

    /// The next frame, or `None` at its end or on a failure.
    fn read(&mut self) -> Option<Frame>;

    /// Goes back to its first frame.
    fn rewind(&mut self);
}

pub(super) enum Source {
    Clip(Clip),
    Stream(Box<dyn Stream>),
}

pub(super) struct Voice {
    source: Source,
    pub(super) cue: Cue,
    pub(super) is_stopping: bool,
    rate: SampleRate,
    length: u64,
    /// How many frames have been taken from the source, over all rounds.
    taken: u64,
    /// The frames around the place that is playing, which is `fraction` past the second.
    window: [[i64; 2]; 4],
    fraction: u32,
    /// How many frames it has put out.
    age: u64,
    gains: [i64; 2],
}

impl Voice {
    pub(super) fn new(source: Source, cue: Cue) -> Self {
        let (rate, length) = match &source {
            Source::Clip(clip) => (clip.rate(), clip.frame_count() as u64),
            Source::Stream(stream) => (stream.rate(), stream.frame_count().unwrap_or(UNKNOWN)),
        };
        let (gains, window) = (cue.gains().map(|gain| gain.to_bits()), [[0; 2]; 4]);
        let mut voice = Self {
            source,
            cue,
            is_stopping: false,
            rate,
            length,
            taken: 0,
            window,
            fraction: 0,
            age: 0,
            gains,
        };
        (0..3).for_each(|_| voice.take());
        voice
    }

    pub(super) fn is_over(&self) -> bool {
        self.left() == 0 || self.is_stopping && (self.gains == [0; 2] || self.age == 0)
    }

    /// How many of the source's frames are still to play.
    fn left(&self) -> u64 {
        if self.cue.looped && self.length > 0 {
            u64::MAX >> 33
        } else {
            self.length.saturating_add(3).saturating_sub(self.taken).min(u64::MAX >> 33)
        }
    }

    #[inline]
    fn take(&mut self) {
        let at = if self.cue.looped { self.taken % self.length.max(1) } else { self.taken };
        let frame = match &mut self.source {
            Source::Clip(clip) => clip.frame(at as usize),
            Source::Stream(stream) => {
                if at == 0 && self.taken > 0 {
                    stream.rewind();
                }
                let frame = stream.read();
                if frame.is_none() && self.length == UNKNOWN {
                    self.length = self.taken;
                    self.cue.looped.then(|| stream.rewind()).and_then(|()| stream.read())
                } else {
                    frame
                }
            }
        };
        let [_, a, b, c] = self.window;
        (self.window, self.taken) =
            ([a, b, c, frame.unwrap_or_default().map(i64::from)], self.taken + 1);
    }

    /// The source's frames for each of the mixer's, with 32 fractional bits.
    fn step(&self) -> u64 {
        let pitch = self.cue.pitch.clamp(fx!(0.125), fx!(8)).to_bits() as u64;
        (pitch << 16) * u64::from(self.rate.hertz()) / u64::from(SampleRate::ENGINE.hertz())
    }

    /// Adds its next frames to `out`.
    pub(super) fn add_to(&mut self, out: &mut [[i64; 2]]) {
        let step = self.step();
        let wanted = self.cue.gains().map(|gain| if self.is_stopping { 0 } else { gain.to_bits() });
        let is_ending = self.left() << 32 < step * (EDGE + out.len() as u64 + 1);
        for frame in out {
            let ahead = (self.left().saturating_sub(1) << 32).saturating_sub(self.fraction.into());
            let until_end = if is_ending { ahead / step } else { EDGE };
            let edge = self.age.min(until_end).min(EDGE) as i64;
            for (side, sum) in frame.iter_mut().enumerate() {
                self.gains[side] += (wanted[side] - self.gains[side]).clamp(-SLEW, SLEW);
                let value = between(self.window.map(|frame| frame[side]), self.fraction);
                *sum += value * self.gains[side] * edge / ((EDGE as i64) << 16);
            }
            let place = u64::from(self.fraction) + step;
            (0..place >> 32).for_each(|_| self.take());
            (self.fraction, self.age) = (place as u32, self.age + 1);
        }
    }

    /// Lets `frames` pass unheard.
    pub(super) fn skip(&mut self, frames: u64) {
        let place = u64::from(self.fraction) + self.step() * frames;
        let jump = if matches!(self.source, Source::Clip(_)) {
            (place >> 32).saturating_sub(4)
        } else {
            0
        };
        self.taken += jump;
        (jump..place >> 32).for_each(|_| self.take());
        (self.fraction, self.age) = (place as u32, self.age + frames);
        self.gains = self.cue.gains().map(|gain| if self.is_stopping { 0 } else { gain.to_bits() });
    }
}

/// The Catmull–Rom curve through four samples, a `fraction` of the way between the middle two.
#[inline]
fn between([a, b, c, d]: [i64; 4], fraction: u32) -> i64 {
    let share = i64::from(fraction >> 16);
    let cubic = (3 * (b - c) + d - a) * share;
    let square = ((cubic >> 16) + 2 * a - 5 * b + 4 * c - d) * share;
    b + ((((square >> 16) + c - a) * share) >> 17)
}
