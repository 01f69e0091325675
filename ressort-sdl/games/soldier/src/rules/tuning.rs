//! Every number that decides how the game feels. Speeds are in pixels a step, and times in steps.

use ressort_core::prelude::*;
use ressort_core::sim::JumpRules;

pub(crate) const WALK_SPEED: Fx = fx!(1.25);
pub(crate) const CROUCH_SPEED: Fx = fx!(0.625);
pub(crate) const ACCELERATION: Fx = fx!(0.3125);
pub(crate) const CLIMB_SPEED: Fx = fx!(1);
pub(crate) const SWING_ACCELERATION: Fx = fx!(0.0625);
/// In pixels.
pub(crate) const JUMP_HEIGHT: Fx = fx!(72);
pub(crate) const JUMP_RULES: JumpRules = JumpRules::new(5, 5);
/// Half the height of a crouch, which fits under one tile.
pub(crate) const CROUCH_HALF: Fx = fx!(15);

/// How long raising the weapon takes, and how long from one shot to the next.
pub(crate) const TIME_TO_AIM: u16 = 14;
pub(crate) const RELOAD: u16 = 18;
pub(crate) const TIME_DOWN: u16 = 100;
/// How far a shot goes, and how far above the body's centre it starts, in pixels.
pub(crate) const RANGE: Fx = fx!(360);
pub(crate) const GUN_HEIGHT: Fx = fx!(2);

/// A long step, a rest, and a short one: each picture's pixels and pause.
pub(crate) const LIMP: [(i32, u16); 4] = [(3, 0), (3, 0), (1, 14), (1, 0)];
pub(crate) const LIMP_SPEED: Fx = fx!(0.75);
pub(crate) const DRONE_SPEED: Fx = fx!(0.75);
/// A drone follows a route of up to this many tiles, and stops this many short.
pub(crate) const DRONE_NOTICE: u32 = 9;
pub(crate) const DRONE_SHYNESS: u32 = 3;
