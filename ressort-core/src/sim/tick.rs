//! Time, counted in steps.

use core::fmt;
use core::ops::{Add, Sub};

use crate::math::Fx;
use crate::state;

state! {
    /// A number of steps of 1/60 s. As a frame number, it is the steps taken since the start.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Tick(pub u32);
}

impl Tick {
    /// The start of a run.
    pub const ZERO: Self = Self(0);
    /// Steps in a second.
    pub const RATE: u32 = 60;
    /// One second.
    pub const SECOND: Self = Self(Self::RATE);
    /// The longest run that a replay holds: 24 hours.
    pub const LONGEST_RUN: Self = Self::seconds(24 * 60 * 60);

    /// A whole number of seconds.
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds.saturating_mul(Self::RATE))
    }

    /// A speed in pixels a second, as pixels a step.
    pub fn speed(per_second: Fx) -> Fx {
        per_second / Self::RATE as i32
    }

    /// An acceleration in pixels a second squared, as pixels a step squared.
    pub fn acceleration(per_second_squared: Fx) -> Fx {
        per_second_squared / (Self::RATE * Self::RATE) as i32
    }
}

impl Add for Tick {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Tick {
    type Output = Self;
    /// Stops at zero.
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
