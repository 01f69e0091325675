//! The built-in motions. Each is worked out for one figure's proportions, and comes out as a table.

mod action;
mod arms;
mod body;
mod legs;
mod manner;
mod posing;
mod shear;
mod stance;
mod stride;

use alloc::vec::Vec;
use core::fmt;

pub use manner::{Manner, MannerField, Manners};
pub(super) use shear::{plain_rig, shear_walk};

use self::posing::Posing;
use self::stride::Stride;
use super::retime::phase;
use super::{Motion, Pose, Puppet};
use crate::math::Fx;
use crate::{Diagnostic, state};

state! {
    /// A built-in motion.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Move {
        /// A breath. Its first frame is the drawing.
        Idle,
        /// Each foot is planted for 62% of the cycle.
        Walk,
        /// Each foot is planted for 34% of the cycle, so twice neither is.
        Run,
        /// The near arm dips, rises past level and settles there.
        Aim,
        /// From where `Aim` ends: a kick upward, a hold, an undershoot, and back.
        Recoil,
        /// It topples backward about its heels, and lands.
        Death,
        /// A crouch, a tuck in the air and a landing.
        Jump,
        /// Up a ladder, seen from the side. Its travel is upward.
        Climb,
        /// A wind-up, a step, and a blow with the near arm and what it holds.
        Attack,
        /// It is struck from ahead, and recovers.
        Hurt,
        /// It goes down on its heels, and stays there.
        Crouch,
        /// A cycle in the air, on the way down.
        Fall,
        /// From the first touch of the ground, back to the drawing.
        Land,
    }
}

impl Move {
    /// Each with its name.
    pub const NAMES: &'static [(&'static str, Self)] = &[
        ("idle", Self::Idle),
        ("walk", Self::Walk),
        ("run", Self::Run),
        ("aim", Self::Aim),
        ("recoil", Self::Recoil),
        ("death", Self::Death),
        ("jump", Self::Jump),
        ("climb", Self::Climb),
        ("attack", Self::Attack),
        ("hurt", Self::Hurt),
        ("crouch", Self::Crouch),
        ("fall", Self::Fall),
        ("land", Self::Land),
    ];
    /// How many frames each has, unless another number is asked for.
    pub const FRAMES: usize = 8;

    /// What it is called.
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().copied().find(|&(_, kind)| kind == self).map_or("", |(name, _)| name)
    }

    /// Whether it is a cycle, and not a transition.
    pub const fn loops(self) -> bool {
        matches!(self, Self::Idle | Self::Walk | Self::Run | Self::Climb | Self::Fall)
    }

    /// Its frames a second.
    pub const fn fps(self) -> Fx {
        Fx::int(match self {
            Self::Idle => 6,
            Self::Climb => 10,
            Self::Walk | Self::Death | Self::Jump | Self::Fall => 12,
            Self::Run | Self::Aim | Self::Attack | Self::Hurt => 16,
            Self::Recoil | Self::Crouch | Self::Land => 24,
        })
    }

    /// The pose of `puppet` at `phase`, from 0 to 1.
    fn pose(self, puppet: &Puppet, phase: Fx, manners: Manners<'_>) -> Pose {
        let mut posing = Posing::new(puppet, manners);
        match self {
            Self::Idle => body::idle(&mut posing, phase),
            Self::Walk | Self::Run => Stride::of(self, puppet.poser()).pose(&mut posing, phase),
            Self::Aim => arms::aim(&mut posing, phase),
            Self::Recoil => arms::recoil(&mut posing, phase),
            Self::Death => body::death(&mut posing, phase),
            Self::Jump => body::jump(&mut posing, phase),
            Self::Climb => body::climb(&mut posing, phase),
            Self::Attack => action::attack(&mut posing, phase),
            Self::Hurt => action::hurt(&mut posing, phase),
            Self::Crouch => action::crouch(&mut posing, phase),
            Self::Fall => action::fall(&mut posing, phase),
            Self::Land => action::land(&mut posing, phase),
        }
        if self != Self::Death {
            posing.lift_hands();
        }
        posing.finish()
    }

    /// Its table for `puppet`, in this many frames.
    ///
    /// # Errors
    /// If there would be none, or too many.
    pub fn motion(self, puppet: &Puppet, frames: usize) -> Result<Motion, Diagnostic> {
        self.mannered(puppet, frames, &|_| Manner::default())
    }

    /// As [`Move::motion`], with `manners` added if it is a walk or a run.
    ///
    /// # Errors
    /// As for [`Move::motion`].
    pub fn mannered(
        self,
        puppet: &Puppet,
        frames: usize,
        manners: Manners<'_>,
    ) -> Result<Motion, Diagnostic> {
        Motion::new("", frames, self.fps(), self.loops())?;
        let poses: Vec<Pose> = (0..frames)
            .map(|frame| self.pose(puppet, phase(frame, frames, self.loops(), Fx::ONE), manners))
            .collect();
        let mut motion =
            Motion::of_poses(self.name(), puppet.skeleton(), &poses, self.fps(), self.loops())?;
        let mut posing = Posing::new(puppet, manners);
        posing.stand_up();
        let even = |round: Fx| (round * 100 / frames as i32).round().min(*Motion::DISTANCES.end());
        let held = |holds: Curve| {
            (0..frames)
                .map(|it| (curve(holds, phase(it, frames, false, Fx::ONE)) * 100).round())
                .collect()
        };
        match self {
            Self::Walk | Self::Run => motion.set_travel(
                puppet.travel(&motion, even(Stride::of(self, puppet.poser()).length(&posing))),
            )?,
            Self::Climb => motion.set_travel(alloc::vec![even(body::rung(&posing) * 2); frames])?,
            Self::Attack => motion.set_holds(held(action::ATTACK_HOLDS))?,
            Self::Hurt => motion.set_holds(held(action::HURT_HOLDS))?,
            Self::Land => motion.set_holds(held(action::LAND_HOLDS))?,
            _ => {}
        }
        Ok(motion)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Values in hundredths, at phases in hundredths, with straight lines between them.
type Curve = &'static [(i32, i32)];

fn curve(keys: Curve, phase: Fx) -> Fx {
    let at = phase * 100;
    let (from, to) = keys
        .iter()
        .zip(&keys[1..])
        .find(|(_, to)| at <= Fx::int(to.0))
        .unwrap_or((&keys[keys.len() - 2], &keys[keys.len() - 1]));
    Fx::int(from.1)
        .lerp(Fx::int(to.1), ((at - Fx::int(from.0)) / (to.0 - from.0)).clamp(Fx::ZERO, Fx::ONE))
        / 100
}

/// `phase`, brought within one round.
fn wrapped(phase: Fx) -> Fx {
    phase - Fx::int(phase.floor())
}

/// The cosine of `phase` rounds.
fn wave(phase: Fx) -> Fx {
    crate::math::Angle::from_degrees(phase * 360).cos()
}
