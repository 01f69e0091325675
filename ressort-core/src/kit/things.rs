//! Things that move or open by their keys alone.

use super::{Effect, Intent};
use crate::math::{Fx, Vec2};
use crate::sim::{
    Behaviours, Contacts, Entity, EntityId, EntityState, Events, Side, Tick, TileFlags, World,
};

/// Walks each collider with `patrol=30` to and fro, at so many pixels a second. It turns at a wall, and if it has weight, at a drop or a
/// hazard. With `patrol=0,30` it goes down and up. Call it before the move.
pub fn patrol<Role: EntityState>(world: &mut World<Role>) {
    world.sweep(Behaviours::COLLIDER, |world, body| {
        let Some(across) = world.number_of(body.id(), "patrol", 0) else { return };
        let speed = Vec2::new(across, world.number_of(body.id(), "patrol", 1).unwrap_or_default())
            .map(Tick::speed);
        let (ahead, falls) = (speed * body.facing.sign(), body.has(Behaviours::GRAVITY));
        let is_blocked = Side::of(ahead.x).is_some_and(|it| body.touches(Contacts::wall(it)))
            || ahead.y != Fx::ZERO
                && body.touches(if ahead.y > Fx::ZERO {
                    Contacts::FLOOR
                } else {
                    Contacts::CEILING
                });
        let is_at_brink = |side: Side| {
            let toe = body.centre() + Vec2::across((body.half().x + Fx::ONE) * side.sign());
            let is_hazard = world.map().tile(world.map().cell_at(toe)).has_any(TileFlags::HAZARD);
            is_hazard
                || world.floor_below(toe, body.half().y + body.half().x * 2 + Fx::int(2)).is_none()
        };
        let turns = is_blocked
            || falls && body.grounded() && is_at_brink(body.facing) && !is_at_brink(-body.facing);
        let Some(body) = world.get_mut(body.id()) else { return };
        body.facing = if turns { -body.facing } else { body.facing };
        let velocity = speed * body.facing.sign();
        body.velocity = if falls { Vec2::new(velocity.x, body.velocity.y) } else { velocity };
    });
}

/// Moves a solid with `pushed=45` at so many pixels a second while the `hero` leans on it, and stops the others. Call it between the
/// hero's controller and the move.
pub fn push<Role: EntityState>(world: &mut World<Role>, hero: EntityId, intent: Intent) {
    let Some(&hero) = world.get(hero) else { return };
    world.sweep(Behaviours::SOLID | Behaviours::COLLIDER, |world, thing| {
        let Some(speed) = world.number_of(thing.id(), "pushed", 0).map(Tick::speed) else { return };
        let falls = thing.has(Behaviours::GRAVITY);
        let ways = [Vec2::int(intent.way.x, 0), Vec2::int(0, if falls { 0 } else { intent.way.y })];
        let is_leant_on = |way: &Vec2| hero.bounds().shifted(*way * 2).overlaps(&thing.bounds());
        let velocity = ways
            .into_iter()
            .find(is_leant_on)
            .filter(|_| !falls || thing.grounded())
            .unwrap_or_default()
            * speed;
        let own = if falls { Vec2::new(velocity.x, thing.velocity.y) } else { velocity };
        // One that is left alone can stay at rest.
        if own != thing.velocity {
            world.get_mut(thing.id()).into_iter().for_each(|it| it.velocity = own);
        }
        if let Some(hero) = world.get_mut(hero.id()).filter(|_| velocity != Vec2::ZERO) {
            hero.velocity =
                hero.velocity.zip(velocity, |own, with| if with == Fx::ZERO { own } else { with });
        }
    });
}

/// Works the room's levers and plates, with the effects `open` and `close`. Call it after the move.
///
/// When the `hero` touches a thing with `opens=gate`, all that is named `gate` goes for good. While the hero or a solid collider is on a
/// thing with `holds=gate`, all that is so named is not solid. A gate never closes on anybody.
pub fn work_switches<Role: EntityState>(
    world: &mut World<Role>,
    hero: EntityId,
    events: &mut Events<impl From<Effect>>,
) {
    let Some(&hero) = world.get(hero) else { return };
    world.sweep_where(
        |it| !it.behaviours().has_any(Behaviours::COLLIDER | Behaviours::SOLID),
        |world, switch| {
            if switch.bounds().overlaps(&hero.bounds()) {
                while let Some(&gate) =
                    world.word_of(switch.id(), "opens").and_then(|it| world.find(it))
                {
                    world.despawn(gate.id());
                    events.effect("open", gate.centre());
                }
            }
            let Some(name) = world.word_of(switch.id(), "holds") else { return };
            let is_pressed = |plate: &Entity<Role>| {
                let mut weights = world.overlapping(plate.bounds(), Behaviours::COLLIDER);
                weights.any(|it| it.id() == hero.id() || it.has(Behaviours::SOLID))
                    && world.word_of(plate.id(), "holds") == Some(name)
            };
            let is_open = world
                .entities()
                .filter(|it| world.word_of(it.id(), "holds").is_some())
                .any(is_pressed);
            world.sweep_where(
                |it| it.has(Behaviours::SOLID) == is_open,
                |world, gate| {
                    let changed = if is_open {
                        gate.behaviours() - Behaviours::SOLID
                    } else {
                        gate.behaviours() | Behaviours::SOLID
                    };
                    if world.name(gate.id()) == world.word_of(switch.id(), "holds")
                        && world.set_behaviours(gate.id(), changed).is_ok()
                    {
                        events.effect(if is_open { "open" } else { "close" }, gate.centre());
                    }
                },
            );
        },
    );
}
