//! Choosing a baked frame.

use ressort_core::art::Move;
use ressort_core::prelude::*;
use ressort_core::sim::Glide;
use ressort_core::view::Stamp;

use super::{Figure, Stride};
use crate::rules::{Body, Hero, tuning};

#[derive(Default)]
pub(super) struct Baked {
    /// The walk goes by distance and not by time, so the feet do not skate.
    glide: Glide,
    is_walking: bool,
    walked: Fx,
    climbed: Fx,
}

impl Baked {
    pub(super) fn update(&mut self, figure: &Figure, stride: Stride) {
        figure.gait.iter().for_each(|gait| self.glide.advance(gait, stride.own.x));
        self.is_walking = stride.own.x != Fx::ZERO;
        self.walked += stride.own.x.abs();
        self.climbed -= stride.own.y;
    }

    /// The frame to draw, and how far behind the body.
    pub(super) fn stamp<'a>(
        &self,
        figure: &'a Figure,
        hero: &Hero,
        body: &Body,
        age: u32,
    ) -> (&'a Stamp, Fx) {
        let share = |steps: u16, of: u16| Fx::ratio(steps.into(), of.into());
        let stamp = if let Some(steps) = hero.down {
            figure.clip(Move::Death).after(steps.into())
        } else if body.stance() != Stance::Free {
            figure
                .clip(Move::Climb)
                .frame((self.climbed / 3).floor().rem_euclid(Move::FRAMES as i32) as usize)
        } else if hero.is_crouching(body) {
            figure.creep.after_going(self.walked / figure.scale)
        } else if hero.reload > 0 {
            // The weapon and its picture share one clock.
            figure.clip(Move::Recoil).at(share(tuning::RELOAD + 2 - hero.reload, tuning::RELOAD))
        } else if !body.grounded() {
            figure.clip(Move::Jump).frame(if body.velocity.y < Fx::ZERO { 3 } else { 5 })
        } else if hero.aiming > 0 && !self.is_walking {
            figure.clip(Move::Aim).at(share(hero.aiming, tuning::TIME_TO_AIM))
        } else if self.is_walking && figure.gait.is_some() {
            return (figure.walking(self.glide.frame()), self.glide.lag());
        } else {
            figure.clip(if self.is_walking { Move::Walk } else { Move::Idle }).after(age)
        };
        (stamp, Fx::ZERO)
    }
}
