//! The flight model. Thrust goes along the airframe's own up, and nothing else moves it: so a tilt
//! is the only way to go anywhere, and it costs height.

use ressort_core::prelude::*;

use super::tuning::{self, RATE};

/// The pilot's hands. Each goes from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// Tilts it to the right.
    pub cyclic: Fx,
    /// Adds to the thrust that holds it up.
    pub collective: Fx,
}

state! {
    /// The helicopter.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Helo {
        /// Its rotor head.
        pub at: Vec2,
        /// In pixels a second.
        pub velocity: Vec2,
        /// Clockwise.
        pub tilt: Angle,
        /// The thrust that the governor adds for a load, so that hands off is still level.
        pub trim: Fx,
    }
}

impl Helo {
    /// Where a point of the airframe is, given from the rotor head of a level one.
    pub fn point(&self, offset: Vec2) -> Vec2 {
        self.at + offset.rotated(self.tilt)
    }

    /// Where the cable hangs from.
    pub fn hook(&self) -> Vec2 {
        self.point(tuning::HOOK)
    }

    /// Flies one step at `height` above the ground, while the cable gives it the acceleration `pull`.
    pub fn fly(&mut self, stick: Stick, height: Fx, pull: Vec2) {
        self.tilt =
            self.tilt.approach(Angle::degrees(tuning::MOST_TILT) * stick.cyclic, tuning::TILT_RATE);
        let [thin, ceiling] = tuning::THIN_AIR;
        let air = ((ceiling - height) / (ceiling - thin)).clamp(Fx::ZERO, Fx::ONE);
        let range = if stick.collective > Fx::ZERO { tuning::LIFT * air } else { tuning::SINK };
        let thrust = tuning::GRAVITY + self.trim + range * stick.collective;
        let speed = self.velocity.length();
        let drag = self.velocity.zip(tuning::DAMPING, |along, damping| {
            along * damping + along.mul_div(speed, tuning::DRAG_SPEED)
        });
        let lift = Vec2::down(-thrust).rotated(self.tilt);
        self.velocity += (lift + Vec2::down(tuning::GRAVITY) + pull - drag) / RATE;
        self.at += self.velocity / RATE;
    }

    /// Trims for a load in the air, or for none.
    pub(super) fn govern(&mut self, is_laden: bool) {
        let wanted = if is_laden { tuning::GRAVITY / tuning::MASS_RATIO } else { Fx::ZERO };
        self.trim = self.trim.approach(wanted, tuning::GRAVITY / RATE);
    }

    /// Keeps it out of the `ground`, which gives a y for an x. If it was in, returns whether it survives.
    pub(super) fn land(&mut self, ground: impl Fn(Fx) -> Fx) -> Option<bool> {
        let depths = tuning::EXTREMES.map(|it| self.point(it)).map(|it| it.y - ground(it.x));
        let (wheels, rotor) = (depths[0].max(depths[1]), depths[2].max(depths[3]));
        if wheels.max(rotor) <= Fx::ZERO {
            return None;
        }
        let survives = rotor <= Fx::ZERO
            && self.velocity.y <= tuning::SAFE_SINK
            && self.velocity.x.abs() <= tuning::SAFE_ROLL
            && self.tilt.to_degrees().abs() <= Fx::int(tuning::SAFE_TILT);
        self.at.y -= wheels.max(rotor);
        let rolling = self.velocity.x.approach(Fx::ZERO, tuning::FRICTION / RATE);
        self.velocity = Vec2::new(rolling, self.velocity.y.min(Fx::ZERO));
        Some(survives)
    }
}
