//! Bullets, from the muzzle to whatever they meet.

use ressort_core::prelude::*;

use super::tuning::{self, Gun};
use super::{AI, BULLET, Body, Event, HURTBOX, Part, Player, Role, Stage};

/// A bullet in flight. No scene can name it.
const SHOT: Behaviours = Behaviours::game(4);

state! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Bullet {
        pub(crate) hostile: bool,
        life: u16,
    }
}

pub(super) fn fire(
    world: &mut Stage,
    shooter: &Body,
    gun: &Gun,
    aim: Angle,
    events: &mut Events<Event>,
) {
    // Bullets start inside the shooter's own box, so none can start on the far side of a wall.
    let muzzle = shooter.centre() - Vec2::down(tuning::GUN_HEIGHT);
    let shape = Template::new(
        BULLET,
        tuning::BULLET_HALF,
        Behaviours::COLLIDER | Behaviours::PROJECTILE | SHOT,
    );
    let role = Role(Part::Bullet(Bullet { hostile: shooter.has(AI), life: gun.life }));
    for &degrees in gun.spread {
        let velocity = Vec2::polar(aim + Angle::degrees(degrees), gun.speed);
        if world.spawn(&shape.moving(velocity), muzzle, role).is_err() {
            events.push(Event::Ricochet(muzzle));
        }
    }
    events.push(Event::Fired(muzzle, aim));
}

/// Lands the bullets that have met something, and retires the spent ones. With no `player`, hostile
/// bullets fly on.
pub(super) fn resolve(
    world: &mut Stage,
    mut player: Option<&mut Player>,
    events: &mut Events<Event>,
) {
    let player_id = player.as_ref().map(|player| player.id);
    world.sweep(SHOT, |world, shot| {
        let Part::Bullet(bullet) = shot.role.0 else { return };
        // A solid target stops a bullet at its surface, so touching counts.
        let reach = shot.bounds().grown(Vec2::new(Fx::EPSILON, Fx::EPSILON));
        let is_fair_game = |other: &&Body| match bullet.hostile {
            true => Some(other.id()) == player_id,
            false => other.has(HURTBOX) && !other.has(super::ACTOR) && other.hp > 0,
        };
        let struck = world.overlapping(reach, Behaviours::NONE).find(is_fair_game).map(Body::id);

        if let Some(player) = player.as_mut().filter(|_| bullet.hostile && struck.is_some()) {
            player.hurt(world, tuning::BULLET_DAMAGE, events);
        } else if let Some(enemy) = struck.and_then(|id| world.get_mut(id)) {
            enemy.hp -= 1;
            events.push(Event::Hurt(shot.centre(), enemy.id()));
        } else if shot.touches(Contacts::BLOCKED) {
            events.push(Event::Ricochet(shot.centre()));
        } else if let Some(row) = world.get_mut(shot.id()).filter(|_| bullet.life > 1) {
            row.role = Role(Part::Bullet(Bullet { life: bullet.life - 1, ..bullet }));
            return;
        }
        world.despawn(shot.id());
    });
}
