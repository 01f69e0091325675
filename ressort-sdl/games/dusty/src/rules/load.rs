//! A crate, and the cable that only pulls.

use ressort_core::prelude::*;

use super::tuning::{self, RATE};

state! {
    /// A crate's motion.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Load {
        /// Its middle.
        pub at: Vec2,
        /// In pixels a second.
        pub velocity: Vec2,
    }
}

impl Load {
    /// Moves one step, hanging from a hook with this place and velocity if there is one. Returns the
    /// acceleration that the cable gives the helicopter, for the caller to apply.
    pub fn step(&mut self, hook: Option<(Vec2, Vec2)>) -> Vec2 {
        let pull = hook.map_or(Vec2::ZERO, |(at, velocity)| self.tension(at, velocity));
        let drag = self.velocity * tuning::LOAD_DAMPING;
        self.velocity += (pull + Vec2::down(tuning::GRAVITY) - drag) / RATE;
        self.at += self.velocity / RATE;
        -pull / tuning::MASS_RATIO
    }

    /// A spring, damped along its length, that never pushes.
    fn tension(&self, hook: Vec2, velocity: Vec2) -> Vec2 {
        let line = hook - self.at;
        let stretch = line.length() - tuning::CABLE;
        if stretch <= Fx::ZERO {
            return Vec2::ZERO;
        }
        let parting = (velocity - self.velocity).dot(line) / line.length();
        line.with_length(
            (stretch * tuning::STIFFNESS + parting * tuning::CABLE_DAMPING).max(Fx::ZERO),
        )
    }

    /// The sine of the cable's angle from straight down. That is how far aside the crate is, in cables.
    pub fn swing(&self, hook: Vec2) -> Fx {
        (self.at.x - hook.x) / (self.at - hook).length().max(Fx::ONE)
    }

    /// Keeps it on top of ground at this y. If it was in, returns the speed that it came with.
    pub(super) fn land(&mut self, ground: Fx) -> Option<Fx> {
        let (rest, speed) = (ground - tuning::CRATE_HALF, self.velocity.length());
        (self.at.y >= rest).then(|| {
            self.at.y = rest;
            let sliding = self.velocity.x.approach(Fx::ZERO, tuning::FRICTION / RATE);
            self.velocity = Vec2::new(sliding, self.velocity.y.min(Fx::ZERO));
            speed
        })
    }
}
