//! How a clip is to be played.

use crate::fx;
use crate::math::{Fx, Vec2};

/// Who keeps playing when there are too many voices. The higher does, and of equals the newer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority(pub u8);

impl Priority {
    /// Footsteps and debris.
    pub const LOW: Self = Self(64);
    /// The default.
    pub const NORMAL: Self = Self(128);
    /// What the player must not miss, and music.
    pub const HIGH: Self = Self(192);
}

/// The loudness, the place and the pitch of a voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// From 0 to 4, where 1 is as recorded.
    pub gain: Fx,
    /// From -1 on the left to 1 on the right. The power is the same everywhere.
    pub pan: Fx,
    /// From 1/8 to 8, where 2 is an octave up and twice as fast.
    pub pitch: Fx,
    /// See [`Priority`].
    pub priority: Priority,
    /// It goes round until it is stopped.
    pub looped: bool,
}

impl Cue {
    /// Once, in the middle, as recorded.
    pub const PLAIN: Self = Self {
        gain: Fx::ONE,
        pan: Fx::ZERO,
        pitch: Fx::ONE,
        priority: Priority::NORMAL,
        looped: false,
    };

    /// Round and round, at a high priority.
    pub const LOOP: Self = Self { looped: true, priority: Priority::HIGH, ..Self::PLAIN };

    /// Multiplies its gain by `gain`.
    #[must_use]
    pub const fn scaled(self, gain: Fx) -> Self {
        Self { gain: self.gain.mul_div(gain, Fx::ONE), ..self }
    }

    /// Moves it to another place between the speakers.
    #[must_use]
    pub const fn panned(self, pan: Fx) -> Self {
        Self { pan, ..self }
    }

    /// Sets its pitch.
    #[must_use]
    pub const fn pitched(self, pitch: Fx) -> Self {
        Self { pitch, ..self }
    }

    /// Sets its priority.
    #[must_use]
    pub const fn ranked(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// The gain of each side.
    pub(super) fn gains(&self) -> [Fx; 2] {
        let (gain, pan) = (self.gain.clamp(Fx::ZERO, fx!(4)), self.pan.within(Fx::ONE));
        [Fx::ONE - pan, Fx::ONE + pan].map(|power| gain * power.sqrt())
    }
}

impl Default for Cue {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// Where the player's ears are in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listener {
    /// The point between them.
    pub at: Vec2,
    /// What is within this distance is at full loudness. What is this far to a side is panned 0.7.
    pub near: Fx,
    /// What is beyond this is not heard.
    pub far: Fx,
}

impl Listener {
    /// Ears at a point, with these ranges.
    pub const fn new(at: Vec2, near: Fx, far: Fx) -> Self {
        Self { at, near, far }
    }

    /// How something at `source` sounds from here.
    pub fn cue(&self, source: Vec2) -> Cue {
        let away = source - self.at;
        let nearness = ((self.far - away.length()) / (self.far - self.near).max(Fx::ONE))
            .clamp(Fx::ZERO, Fx::ONE);
        let pan = (away.x / self.near.max(Fx::ONE) * fx!(0.7)).within(fx!(0.9));
        Cue::PLAIN.scaled(nearness * nearness).panned(pan)
    }
}
