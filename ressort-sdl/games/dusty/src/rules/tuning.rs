//! Every number that decides how it flies. Lengths are in pixels and times in seconds.

use ressort_core::prelude::*;

/// The pixels in a metre.
pub const METRE: i32 = 10;

const fn metres(count: Fx) -> Fx {
    count.mul_div(Fx::int(METRE), Fx::ONE)
}

/// The steps in a second.
pub(crate) const RATE: i32 = Tick::RATE as i32;
/// What gravity adds in a second.
pub const GRAVITY: Fx = metres(fx!(9.81));

/// What full collective adds to the thrust, and what none takes from it.
pub(crate) const LIFT: Fx = metres(fx!(14));
pub(crate) const SINK: Fx = metres(fx!(10.5));
/// The share of its speed that it loses in a second, along the ground and up or down. The rotor's
/// own inflow damps a climb, where quadratic drag alone would leave it drifting up for ten seconds.
pub(crate) const DAMPING: Vec2 = Vec2::new(fx!(0.12), fx!(1.6));
/// The speed at which quadratic drag would take all of it in a second.
pub(crate) const DRAG_SPEED: Fx = metres(fx!(2000));
pub(crate) const MOST_TILT: i32 = 40;
pub(crate) const TILT_RATE: Angle = Angle::from_bits(Angle::degrees(80).to_bits() / RATE);
/// The lift fades away between these heights above the ground.
pub(crate) const THIN_AIR: [Fx; 2] = [metres(fx!(180)), metres(fx!(240))];

/// From the rotor head, which everything turns about.
pub const HOOK: Vec2 = Vec2::new(Fx::ZERO, metres(fx!(3.1)));
/// How far the wheels are below it.
pub const WHEELS: Fx = metres(fx!(3.7));
/// What can meet the ground: the two wheels, and then the ends of the airframe, whichever way it faces.
pub(crate) const EXTREMES: [Vec2; 4] =
    [Vec2::new(fx!(-20), WHEELS), Vec2::new(fx!(20), WHEELS), Vec2::int(-62, 8), Vec2::int(62, 8)];
/// The fastest that it can come down, the fastest that it can be rolling, and the most degrees of tilt.
pub(crate) const SAFE_SINK: Fx = metres(fx!(5));
pub(crate) const SAFE_ROLL: Fx = metres(fx!(12));
pub(crate) const SAFE_TILT: i32 = 22;
/// What the ground takes from the speed of whatever is on it, in a second.
pub(crate) const FRICTION: Fx = metres(fx!(7));

/// From the hook to the middle of a crate.
pub const CABLE: Fx = metres(fx!(8));
/// The cable's pull on the load for each pixel of stretch, and for each pixel a second of stretching.
pub const STIFFNESS: i32 = 120;
pub(crate) const CABLE_DAMPING: i32 = 14;
/// The helicopter is this many times as heavy as a crate.
pub const MASS_RATIO: i32 = 4;
/// The share of a crate's speed that the air takes in a second.
pub(crate) const LOAD_DAMPING: Fx = fx!(0.06);
pub(crate) const CRATE_HALF: Fx = metres(fx!(0.8));
/// A crate that touches the ground more slowly than this unhooks itself.
pub(crate) const SET_DOWN: Fx = metres(fx!(4));
/// It counts as lifted from this height on.
pub(crate) const LIFTED: Fx = metres(fx!(0.5));
pub(crate) const SMASH: Fx = metres(fx!(14));

/// How near the middle of its village a crate must come to rest.
pub(crate) const REACH: Fx = metres(fx!(20));
pub(crate) const ACCURACY_SCORE: i32 = 1000;
pub(crate) const CARE_SCORE: i32 = 500;
/// For each second under par.
pub(crate) const TIME_SCORE: u32 = 5;
pub(crate) const PAR: u32 = 720;
/// How long the run goes on after its end, so that it can be seen, in steps.
pub(crate) const EPILOGUE: u16 = 300;
