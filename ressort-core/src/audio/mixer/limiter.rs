//! Turning the whole mix down just before it would clip.

use crate::audio::{Clip, Frame};

/// The mixer works in blocks of this many frames. Fifteen are one step of the game.
pub(super) const BLOCK: usize = 49;
const ONE: i64 = 1 << 16;
/// The gain comes back by one part in this many in each block, which is 30 dB a second.
const RECOVERY: i64 = 256;

pub(super) type Block = [[i64; 2]; BLOCK];

/// It holds one block back, so its gain is already down when a peak arrives.
pub(super) struct Limiter {
    held: Block,
    gain: i64,
}

impl Limiter {
    pub(super) const fn new() -> Self {
        Self { held: [[0; 2]; BLOCK], gain: ONE }
    }

    /// Takes a block, and gives the one before it.
    pub(super) fn pass(&mut self, next: Block) -> [Frame; BLOCK] {
        let peak = self.held.iter().chain(&next).flatten().map(|sample| sample.abs()).max();
        let allowed = i64::from(*Clip::PEAKS.end()) * ONE / peak.unwrap_or(0).max(1);
        let (from, to) = (self.gain, allowed.min(ONE).min(self.gain + 1 + self.gain / RECOVERY));
        let out = core::array::from_fn(|at| {
            let gain = from + (to - from) * (at as i64 + 1) / BLOCK as i64;
            self.held[at].map(|sample| (sample * gain / ONE) as i16)
        });
        (self.held, self.gain) = (next, to);
        out
    }
}
