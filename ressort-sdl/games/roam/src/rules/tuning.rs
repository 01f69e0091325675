//! The numbers that a package does not set. Speeds are in pixels a step.

use ressort_core::prelude::*;

/// The largest region, in tiles. A click floods all of it.
pub(crate) const LARGEST_REGION: Size = Size::new(256, 256);
/// What an actor has if it does not say, in pixels a second and in pixels.
pub(crate) const SPEED: Fx = fx!(90);
pub(crate) const SIGHT: Fx = fx!(120);
pub(crate) const MOST_SPEED: Fx = fx!(600);
pub(crate) const MOST_SIGHT: Fx = fx!(2000);

/// How long nothing can hurt a player who has just been hurt.
pub(crate) const MERCY: Tick = Tick(100);
/// How long a chaser rests after it has bitten, and after a cart has hit it.
pub(crate) const GLOAT: Tick = Tick(70);
pub(crate) const DAZE: Tick = Tick(240);
/// The share of its speed at which a chaser wanders.
pub(crate) const AMBLE: Fx = fx!(0.35);
/// A wandering chaser changes its mind once in this many steps.
pub(crate) const WHIM: u32 = 70;

/// How near a cart must be to get in, in pixels.
pub(crate) const REACH: Fx = fx!(28);
pub(crate) const CART_TURN: Angle = Angle::degrees(7);
pub(crate) const CART_ACCELERATION: Fx = fx!(0.12);
/// The least speed at which a cart bowls a chaser over.
pub(crate) const RAMMING: Fx = fx!(1.2);
