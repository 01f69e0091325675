//! Save points.

use alloc::borrow::ToOwned;
use alloc::string::String;

use super::Effect;
use crate::math::Vec2;
use crate::sim::{Behaviours, Entity, EntityId, EntityState, Events, Leave, PlaceError, World};
use crate::state;

state! {
    /// Where a hero comes back: where it started, and then the last thing with `saves=yes` that it touched.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Checkpoint {
        room: String,
        feet: Vec2,
        is_touched: bool,
    }
}

impl Checkpoint {
    /// Where a `hero` is now.
    pub fn new<Role: EntityState>(world: &World<Role>, hero: &Entity<Role>) -> Self {
        Self { room: world.scene().name.clone(), feet: hero.feet(), is_touched: false }
    }

    /// Whether it is at this `thing`.
    pub fn is_at<Role: EntityState>(&self, world: &World<Role>, thing: &Entity<Role>) -> bool {
        thing.feet() == self.feet
            && world.scene().name == self.room
            && world.is_flagged(thing.id(), "saves")
    }

    /// Moves to a save point that the `hero` has just come to, and returns whether there is one. That has the effect `save`, and
    /// [saves the run](Events::save).
    pub fn step<Role: EntityState>(
        &mut self,
        world: &World<Role>,
        hero: EntityId,
        events: &mut Events<impl From<Effect>>,
    ) -> bool {
        let Some(hero) = world.get(hero).filter(|it| it.hp > 0) else { return false };
        let point = world
            .overlapping(hero.bounds(), Behaviours::NONE)
            .find(|it| world.is_flagged(it.id(), "saves"));
        let was_touched = core::mem::replace(&mut self.is_touched, point.is_some());
        let Some(point) = point.filter(|_| !was_touched) else { return false };
        world.scene().name.as_str().clone_into(&mut self.room);
        self.feet = point.feet();
        events.effect("save", point.centre());
        events.save();
        true
    }

    /// Takes the `hero` there at rest, from any room, as [`World::go_to_place`] does. That has the effect `return`.
    ///
    /// # Errors
    /// If the room is gone, or has no safe place near.
    pub fn bring_back<Role: EntityState>(
        &self,
        world: &mut World<Role>,
        hero: &mut EntityId,
        leave: Leave,
        events: &mut Events<impl From<Effect>>,
    ) -> Result<(), PlaceError> {
        world.go_to_place(&self.room, self.feet, [&mut *hero], leave)?;
        world.get_mut(*hero).into_iter().for_each(|it| it.velocity = Vec2::ZERO);
        events.effect("return", self.feet);
        Ok(())
    }
}
