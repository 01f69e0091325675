//! Every number that decides how the game feels. Speeds are in pixels a step, and times in steps.

use ressort_core::prelude::*;
use ressort_core::sim::JumpRules;

pub(crate) const LIVES: u8 = 3;
pub(crate) const RUN_SPEED: Fx = fx!(2.5);
pub(crate) const RUN_ACCELERATION: Fx = fx!(0.625);
pub(crate) const CLIMB_SPEED: Fx = fx!(1.75);
/// What leaning adds to a swing on a rope.
pub(crate) const SWING_ACCELERATION: Fx = fx!(0.0625);

/// In pixels a second squared, as a scene gives it.
pub(crate) const LEAST_GRAVITY: Fx = fx!(100);
/// Jumps are in tiles, so they hold whatever a scene's gravity.
pub(crate) const LEAP_HEIGHT: Fx = fx!(3.5);
pub(crate) const HOP_HEIGHT: Fx = fx!(1.375);
pub(crate) const HOP_LENGTH: Fx = fx!(3);
/// The jump is stiff on purpose. A leap steers just enough to get onto the ledge beside it.
pub(crate) const LEAP_STEERING: Fx = fx!(0.5);
pub(crate) const HOP_STEERING: Fx = fx!(0.125);
pub(crate) const JUMP_RULES: JumpRules = JumpRules { grace: 3, buffer: 4 };

pub(crate) const BULLET_DAMAGE: i32 = 10;
pub(crate) const TOUCH_DAMAGE: i32 = 15;
pub(crate) const HAZARD_DAMAGE: i32 = 20;
/// How long nothing can hurt the player after a hit, and after coming back.
pub(crate) const SAFE_AFTER_HIT: u16 = 60;
pub(crate) const SAFE_AFTER_RETURN: u16 = 120;
pub(crate) const TIME_DOWN: u16 = 90;
/// How many tiles upward the player looks for room to come back in.
pub(crate) const RETURN_HEADROOM: i32 = 8;

pub(crate) const BULLET_HALF: Vec2 = Vec2::int(2, 2);
/// How far above its owner's centre a gun is held.
pub(crate) const GUN_HEIGHT: Fx = fx!(2);

/// What one pull of a trigger does.
pub(crate) struct Gun {
    /// Each bullet's angle from the aim, in degrees.
    pub(crate) spread: &'static [i32],
    pub(crate) speed: Fx,
    pub(crate) life: u16,
    pub(crate) reload: u16,
}

pub(crate) const PISTOL: Gun = Gun { spread: &[0], speed: fx!(9), life: 36, reload: 12 };
pub(crate) const SHOTGUN: Gun = Gun { spread: &[-7, 0, 7], speed: fx!(8), life: 14, reload: 30 };
pub(crate) const RIFLE: Gun = Gun { spread: &[0], speed: fx!(4), life: 80, reload: 70 };

pub(crate) const PATROL_SPEED: Fx = fx!(0.75);
/// How far a gunner sees along its floor, and above or below it.
pub(crate) const SIGHT: Vec2 = Vec2::int(260, 40);
/// How long it shows that it is about to fire.
pub(crate) const TIME_TO_AIM: u16 = 30;

pub(crate) const KILL_SCORE: u32 = 100;
pub(crate) const HOSTAGE_SCORE: u32 = 500;
pub(crate) const SCORE_FOR_EACH_LIFE: u32 = 1000;
