//! The gunner: it patrols its floor, and shows that it is about to fire.

use ressort_core::prelude::*;

use super::{Body, Event, Part, Role, Stage, shots, tuning};

state! {
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Gunner {
        /// For how many steps it has had the player in its sights.
        pub(crate) aiming: u16,
        reload: u16,
    }
}

pub(super) fn think(
    world: &mut Stage,
    mut body: Body,
    target: Option<&Body>,
    events: &mut Events<Event>,
) {
    let Part::Gunner(mut gunner) = body.role.0 else { return };
    let seen = target.filter(|target| sees(world, &body, target));
    gunner.reload = gunner.reload.saturating_sub(1);
    gunner.aiming = if seen.is_some() && gunner.reload == 0 { gunner.aiming + 1 } else { 0 };

    let mut speed = Fx::ZERO;
    if let Some(target) = seen {
        body.facing = Side::of(target.centre().x - body.centre().x).unwrap_or(body.facing);
    } else if can_go(world, &body, body.facing) {
        speed = tuning::PATROL_SPEED * body.facing.sign();
    } else if can_go(world, &body, -body.facing) {
        body.facing = -body.facing;
    }
    if gunner.aiming >= tuning::TIME_TO_AIM {
        shots::fire(world, &body, &tuning::RIFLE, Vec2::int(body.facing.sign(), 0).angle(), events);
        gunner.reload = tuning::RIFLE.reload + world.rng.below(tuning::RIFLE.reload.into()) as u16;
    }

    world.walk(body.id(), speed, tuning::PATROL_SPEED);
    if let Some(row) = world.get_mut(body.id()) {
        (row.facing, row.role) = (body.facing, Role(Part::Gunner(gunner)));
    }
}

fn sees(world: &Stage, body: &Body, target: &Body) -> bool {
    Aabb::around(body.centre(), tuning::SIGHT).contains(target.centre())
        && world.line_of_sight(body.centre(), target.centre())
}

/// Whether there is floor on `side`, with no wall and no fire in the way.
fn can_go(world: &Stage, body: &Body, side: Side) -> bool {
    let ahead = body.centre() + Vec2::across((body.half().x + Fx::ONE) * side.sign());
    // On a slope, the floor under the far corner is up to the body's width below its feet.
    let depth = body.half().y + body.half().x * 2 + Fx::int(2);
    !body.touches(Contacts::wall(side))
        && world.floor_below(ahead, depth).is_some()
        && !world.map().tile(world.map().cell_at(ahead)).is(TileFlags::HAZARD)
}
