//! Turning wall time into steps.

use core::time::Duration;

use crate::sim::Tick;

/// The length of a step in the units of [`Clock::owed`].
const STEP: u128 = 1_000_000_000;

/// Counts how many steps are due, in integers, so it never drifts.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    last: Duration,
    /// Time that is not yet a whole step, in sixtieths of a nanosecond.
    owed: u128,
}

impl Clock {
    /// The most steps that are made up at once. After a longer stall the rest of the time is
    /// dropped, so the game slows down instead of racing.
    pub const MAX_DUE: u32 = 8;

    /// A clock that starts at `now`.
    pub fn new(now: Duration) -> Self {
        // Starting between two steps keeps a 60 Hz display's jitter from making 0 or 2 due.
        Self { last: now, owed: STEP / 2 }
    }

    /// How many steps have become due since the last call.
    pub fn due(&mut self, now: Duration) -> u32 {
        let owed = self.owed_at(now);
        (self.last, self.owed) = (now, owed % STEP);
        (owed / STEP).min(Self::MAX_DUE.into()) as u32
    }

    /// The time at the last call of [`Clock::due`].
    pub(super) fn now(&self) -> Duration {
        self.last
    }

    /// How long it is from `now` until the next step is due.
    pub fn until_due(&self, now: Duration) -> Duration {
        Duration::from_nanos(
            STEP.saturating_sub(self.owed_at(now)).div_ceil(Tick::RATE.into()) as u64
        )
    }

    fn owed_at(&self, now: Duration) -> u128 {
        self.owed + now.saturating_sub(self.last).as_nanos() * u128::from(Tick::RATE)
    }
}
