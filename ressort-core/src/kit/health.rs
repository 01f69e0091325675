//! Being hurt, and hurting.

use super::Effect;
use crate::math::color::Color;
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::{Behaviours, Contacts, Entity, EntityId, EntityState, Events, Incident, World};
use crate::state;

state! {
    /// What keeps a body's `hp`: the most that it can be, and the time after a hit in which nothing hurts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Health {
        /// What it is healed up to.
        pub most: i32,
        mercy: u8,
        safe_for: u8,
    }
}

impl Health {
    /// For a body that has at `most` so much, and is safe for `mercy` steps after each hit. 60 is usual.
    pub const fn new(most: i32, mercy: u8) -> Self {
        Self { most, mercy, safe_for: 0 }
    }

    /// Whether nothing can hurt it now.
    pub fn is_safe(&self) -> bool {
        self.safe_for > 0
    }

    /// Deals with what a body touches after the move, and returns where a hit came from.
    ///
    /// A thing with `hurts=1` takes so much, and a hazard takes 1. To be crushed takes all. A thing with `heals=1` is used up
    /// if it is needed, with the effect `heal`.
    pub fn step<Role: EntityState>(
        &mut self,
        world: &mut World<Role>,
        id: EntityId,
        events: &mut Events<impl From<Effect>>,
    ) -> Option<Vec2> {
        self.safe_for = self.safe_for.saturating_sub(1);
        let &body = world.get(id)?;
        let touched = |world: &World<Role>, key| {
            let near = world.overlapping(body.bounds().grown(Vec2::int(1, 1)), Behaviours::NONE);
            let mut touching = near.filter(|it| {
                it.id() != id && (it.has(Behaviours::SOLID) || it.bounds().overlaps(&body.bounds()))
            });
            touching.find_map(|it| Some((*it, world.number_of(it.id(), key, 0)?.floor())))
        };
        if (1..self.most).contains(&body.hp)
            && let Some((cure, amount)) = touched(world, "heals")
        {
            world.despawn(cure.id());
            world.get_mut(id)?.hp = body.hp.saturating_add(amount).min(self.most);
            events.effect("heal", cure.centre());
        }
        if world
            .incidents()
            .iter()
            .any(|it| matches!(it, Incident::Crushed { body, .. } if *body == id))
        {
            self.safe_for = 0;
            return self.hurt(world, id, i32::MAX, events).then_some(body.centre());
        }
        let harm = touched(world, "hurts").map(|(it, damage)| (it.centre(), damage));
        let (from, damage) = harm.or(body.touches(Contacts::HAZARD).then_some((body.feet(), 1)))?;
        self.hurt(world, id, damage, events).then_some(from)
    }

    /// Takes `damage` from a body unless it is safe, and returns whether it did. That has the effect `hurt`, a shake, a flash and a hit-pause.
    pub fn hurt<Role: EntityState>(
        &mut self,
        world: &mut World<Role>,
        id: EntityId,
        damage: i32,
        events: &mut Events<impl From<Effect>>,
    ) -> bool {
        let Some(body) = world.get_mut(id).filter(|_| !self.is_safe() && damage > 0) else {
            return false;
        };
        (body.hp, self.safe_for) = (body.hp.saturating_sub(damage).max(0), self.mercy);
        events.effect("hurt", body.centre());
        events.shake(3);
        events.flash(Color::new(220, 40, 60));
        events.pause(5);
        true
    }

    /// Gives a body all its health, and a safe time.
    pub fn refill<Role: EntityState>(&mut self, world: &mut World<Role>, id: EntityId) {
        world.get_mut(id).into_iter().for_each(|body| body.hp = self.most);
        self.safe_for = self.mercy;
    }
}

/// Takes 1 `hp` from a thing with `frail=yes` in `area`, and returns it as it was. At 0 it is removed. The effect is `hit` or `defeat`.
pub fn strike<Role: EntityState>(
    world: &mut World<Role>,
    area: Aabb,
    events: &mut Events<impl From<Effect>>,
) -> Option<Entity<Role>> {
    let &target =
        world.overlapping(area, Behaviours::NONE).find(|it| world.is_flagged(it.id(), "frail"))?;
    wound(world, target, events)
}

/// Does as [`strike`] does to a thing that the `hero` has just come down on, and puts the hero on top of it. Call it after the move, and before [`Health::step`].
pub fn stomp<Role: EntityState>(
    world: &mut World<Role>,
    hero: EntityId,
    events: &mut Events<impl From<Effect>>,
) -> Option<Entity<Role>> {
    let &hero = world.get(hero).filter(|it| !it.grounded())?;
    let is_under = |it: &Entity<Role>| {
        let closing = hero.velocity.y - it.velocity.y;
        closing > Fx::ZERO && hero.feet().y - closing <= it.centre().y && it.id() != hero.id()
    };
    let &target = world
        .overlapping(hero.bounds(), Behaviours::NONE)
        .find(|it| is_under(it) && world.is_flagged(it.id(), "frail"))?;
    // What lives through that must not be touched in the next step.
    world.teleport(hero.id(), Vec2::new(hero.centre().x, target.head().y - hero.half().y)).ok();
    wound(world, target, events)
}

fn wound<Role: EntityState>(
    world: &mut World<Role>,
    target: Entity<Role>,
    events: &mut Events<impl From<Effect>>,
) -> Option<Entity<Role>> {
    world.get_mut(target.id())?.hp = target.hp.saturating_sub(1);
    if target.hp <= 1 {
        world.despawn(target.id());
    }
    events.effect(if target.hp <= 1 { "defeat" } else { "hit" }, target.centre());
    events.shake(1);
    events.pause(3);
    Some(target)
}
