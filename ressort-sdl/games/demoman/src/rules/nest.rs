//! Nests: armoured doors that let enemies in while the player is near.

use ressort_core::prelude::*;

use super::cast::{self, AI};
use super::{Battlefield, Body, Event, Part, tuning};

state! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Nest {
        /// The steps until it next opens.
        pub(crate) wait: u16,
        every: u16,
        cap: u8,
    }
}

impl Nest {
    pub(super) fn new(world: &Battlefield, id: EntityId) -> Result<Self, Diagnostic> {
        let every =
            world.setting(id, "every").map(|it| it.number(fx!(1)..=fx!(600))).transpose()?;
        let cap = world.setting(id, "cap").map(|it| it.whole(1..=16)).transpose()?;
        Ok(Self {
            wait: tuning::NEST_WARNING + 1,
            every: every.map_or(tuning::NEST_EVERY, |it| (it * Tick::RATE as i32).round() as u16),
            cap: cap.map_or(tuning::NEST_CAP, |cap| cap as u8),
        })
    }

    /// Returns whether an enemy came out. None does on top of the player.
    pub(super) fn hatch(
        mut self,
        world: &mut Battlefield,
        body: &Body,
        player: &Body,
        events: &mut Events<Event>,
    ) -> bool {
        let is_near = |reach| Aabb::around(body.centre(), reach).contains(player.centre());
        let is_own =
            |it: &&Body| matches!(it.role.0, Part::Enemy(enemy) if enemy.nest == Some(body.id()));
        let is_full = || world.with(AI).filter(is_own).count() >= usize::from(self.cap);
        let is_due = self.wait == tuning::NEST_WARNING + 1;
        if !is_near(tuning::NEST_RANGE)
            || self.wait == 0 && is_near(tuning::NEST_SHYNESS)
            || is_due && is_full()
        {
            return false;
        } else if is_due {
            events.push(Event::Warned(body.centre()));
        }
        let mut born = None;
        self.wait = self.wait.checked_sub(1).unwrap_or_else(|| {
            let brood = cast::prefab_in(world, body.id(), "spawns").or(world.prefab("thug"));
            born = brood.and_then(|it| cast::enter(world, it, body.feet(), Some(body.id())));
            self.every
        });
        cast::recast(world, body.id(), Part::Nest(self));
        born.and_then(|id| world.get(id)).is_some_and(|it| it.has(AI))
    }
}
