//! Phoenix does not die. Hurt him enough, and he goes over the side.

use ressort_core::prelude::*;

use super::cast::{self, AI};
use super::enemies::{Enemy, Mood, can_go};
use super::{Battlefield, Body, Part, tuning};

/// He turns for the nearer side of the map, and nothing can touch him any more.
pub(super) fn give_up(world: &mut Battlefield, body: &Body) {
    let middle = world.map().bounds().map_or(Fx::ZERO, |map| map.centre().x);
    let mut enemy = Enemy::of(None);
    enemy.feel(Mood::Fleeing, tuning::FLIGHT);
    cast::recast(world, body.id(), Part::Enemy(enemy));
    let kept = body.behaviours() - cast::HURTBOX - cast::TOUCHHURT;
    if world.set_behaviours(body.id(), kept | AI).is_ok()
        && let Some(row) = world.get_mut(body.id())
    {
        (row.hp, row.facing) = (1, Side::of(body.centre().x - middle).unwrap_or_default());
    }
}

pub(super) fn flee(mut enemy: Enemy, world: &mut Battlefield, body: &Body) {
    let (id, speed) = (body.id(), tuning::CHARGE_SPEED * body.facing.sign());
    if enemy.mood == Mood::Diving {
        if enemy.left == 0 {
            world.despawn(id);
        }
    } else if enemy.left > 0 && (!body.grounded() || can_go(world, body, body.facing, Fx::ONE)) {
        world.walk(id, speed, tuning::ENEMY_ACCELERATION);
    } else if world.set_behaviours(id, Behaviours::GRAVITY | AI).is_ok() {
        enemy.feel(Mood::Diving, tuning::FLIGHT);
        let rise = world.jump_speed(tuning::DIVE_HEIGHT);
        world.get_mut(id).into_iter().for_each(|row| row.velocity = Vec2::new(speed / 2, -rise));
    }
    cast::recast(world, id, Part::Enemy(enemy));
}
