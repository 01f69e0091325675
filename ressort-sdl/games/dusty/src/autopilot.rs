//! A pilot that is a controller. It keeps nothing, so it can take over at any moment.

use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::sim::Axis;

use crate::controls::HOOK;
use crate::rules::Dusty;
use crate::rules::tuning::{self, METRE};

/// It moves the stick this often, and by this many percent. That keeps its replays small.
const GLANCE: u32 = 10;
const NOTCH: i32 = 2;
/// In metres and seconds, as are all the numbers here.
const CRUISE_HEIGHT: Fx = fx!(120);
const TOP_SPEED: Fx = fx!(70);
const BRAKING: Fx = fx!(3.5);
/// The wheels' height with a crate well off the ground, and with the hook in reach of one.
const CARRYING_HEIGHT: Fx = fx!(13);
const HOOKING_HEIGHT: Fx = fx!(5);
const SETTING_DOWN: Fx = fx!(1.4);

pub(crate) struct Autopilot;

/// The velocity to fly at, with y up.
fn course(sim: &Sim<Dusty>, target: Vec2) -> Vec2 {
    let (game, helo) = (sim.game(), sim.game().helo);
    let (away, speed) = ((target.x - helo.at.x) / METRE, helo.velocity.x / METRE);
    let load = game.slung(sim.world()).map(|cargo| cargo.load);
    let is_steady = |at: Fx, velocity: Fx| {
        (target.x - at).abs() / METRE < fx!(1.5) && velocity.abs() / METRE < fx!(0.6)
    };
    let is_there = is_steady(helo.at.x, helo.velocity.x)
        && load.is_none_or(|it| is_steady(it.at.x, it.velocity.x));

    let ahead = helo.at.x
        + (helo.velocity.x * 8 + Fx::int(20 * METRE * away.signum())).within(away.abs() * METRE);
    let height = (game.terrain.highest(helo.at.x, ahead) - helo.at.y - tuning::WHEELS) / METRE;
    let least = if load.is_some() { CARRYING_HEIGHT } else { HOOKING_HEIGHT };
    let wanted = (least + away.abs() / 7).min(CRUISE_HEIGHT);
    let climb = if is_there && load.is_some() {
        -SETTING_DOWN
    } else {
        ((wanted - height) / 2).clamp(fx!(-6), fx!(8))
    };

    // It goes no faster than it can stop from, and not at all until it is clear of the ground.
    let stoppable =
        (BRAKING * 2 * (away.abs() - speed.abs()).max(Fx::ONE)).sqrt().min(away.abs() * fx!(0.4));
    let clear = ((height - least + fx!(3)) * 4).max(Fx::ZERO);
    Vec2::new(stoppable.min(TOP_SPEED).min(clear) * away.signum(), climb)
}

impl Driver<Dusty> for Autopilot {
    fn drive(&mut self, sim: &Sim<Dusty>) -> Inputs {
        let (game, world, helo) = (sim.game(), sim.world(), sim.game().helo);
        let Some(target) = game.target(world) else { return Inputs::IDLE };
        let mut input = Input::IDLE;
        if !sim.frame().0.is_multiple_of(GLANCE) {
            input.axes = sim.inputs()[0].axes;
            return input.into();
        }
        let (course, gravity) = (course(sim, target), tuning::GRAVITY / METRE);
        let velocity = Vec2::new(helo.velocity.x, -helo.velocity.y) / METRE;
        // Going with a swing takes the energy out of it.
        let swinging =
            game.slung(world).map_or(Fx::ZERO, |it| (it.load.velocity.x - helo.velocity.x) / METRE);
        let push = (course - velocity) * fx!(1.1)
            + course.zip(tuning::DAMPING, |along, damping| along * damping)
            + Vec2::across(swinging * fx!(0.7));

        let upward = gravity + helo.trim / METRE + push.y;
        let cyclic = Angle::atan2(push.x, upward.max(gravity / 2)).to_degrees() / tuning::MOST_TILT;
        let extra = upward / helo.tilt.cos() - gravity - helo.trim / METRE;
        let collective = extra * METRE / if extra > Fx::ZERO { tuning::LIFT } else { tuning::SINK };
        let notched = |lean: Fx| {
            Axis::from_percent((lean.within(Fx::ONE) * (Axis::FULL / NOTCH)).round() * NOTCH)
        };
        input.axes = [notched(cyclic), notched(-collective)];

        let is_over_it =
            (target.x - helo.at.x).abs() < Fx::int(2 * METRE) && velocity.x.abs() < fx!(1.5);
        if game.sling.is_none()
            && is_over_it
            && game.within_reach(world).is_some_and(|id| is_misplaced(sim, id))
        {
            input.buttons = HOOK;
        }
        input.into()
    }
}

/// A crate that has just been set down in its village is left to settle.
fn is_misplaced(sim: &Sim<Dusty>, id: EntityId) -> bool {
    let mut cargoes = crate::rules::cargoes(sim.world());
    cargoes.find(|it| it.0 == id).is_some_and(|(_, cargo)| {
        sim.world()
            .get(cargo.village)
            .is_none_or(|it| (it.centre().x - cargo.load.at.x).abs() > tuning::REACH)
    })
}
