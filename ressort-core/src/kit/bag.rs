//! Pickups, and the doors that they open.

use alloc::{string::String, vec::Vec};

use super::Effect;
use crate::math::Vec2;
use crate::sim::{Behaviours, Entity, EntityId, EntityState, Events, World};
use crate::state;

state! {
    /// How many of each thing a hero has, by name: keys, coins or abilities.
    ///
    /// ```
    /// let mut bag = ressort_core::kit::Bag::default();
    /// bag.add("coin", 3);
    /// assert!(!bag.spend("coin", 4) && bag.spend("coin", 3) && !bag.has("coin"));
    /// ```
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Bag {
        /// By name, so that the order in which they were found makes no other state.
        things: Vec<Thing>,
    }

    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Thing {
        name: String,
        count: u32,
    }
}

/// The thing that a key of an entity names, and how many.
fn amount<'a, Role: EntityState>(
    world: &'a World<Role>,
    id: EntityId,
    key: &str,
) -> Option<(&'a str, u32)> {
    Some((
        world.word_of(id, key)?,
        world.number_of(id, key, 1).map_or(1, |it| it.floor().unsigned_abs()),
    ))
}

impl Bag {
    /// How many it has of a thing.
    pub fn count(&self, name: &str) -> u32 {
        self.things.iter().find(|it| it.name == name).map_or(0, |it| it.count)
    }

    /// Whether it has any.
    pub fn has(&self, name: &str) -> bool {
        self.count(name) > 0
    }

    /// Puts some in.
    pub fn add(&mut self, name: &str, count: u32) {
        match self.things.binary_search_by(|it| (*it.name).cmp(name)) {
            Ok(found) => self.things[found].count = self.things[found].count.saturating_add(count),
            Err(gap) => self.things.insert(gap, Thing { name: name.into(), count }),
        }
    }

    /// Takes some out, if it has that many, and returns whether it had.
    pub fn spend(&mut self, name: &str, count: u32) -> bool {
        let thing = self.things.iter_mut().find(|it| it.name == name && it.count >= count);
        thing.map(|it| it.count -= count).is_some()
    }

    /// Removes one thing that the `hero` touches and can pay for, and returns it. Call it after the move.
    ///
    /// A thing with `gives=key` is a pickup, with the effect `take`. One with `costs=key` or `needs=boots` is a door, with the effect `open`,
    /// and one with both is for sale. Each can have a number, as in `costs=coin,10`.
    pub fn collect<Role: EntityState>(
        &mut self,
        world: &mut World<Role>,
        hero: EntityId,
        events: &mut Events<impl From<Effect>>,
    ) -> Option<Entity<Role>> {
        let area = world.get(hero)?.bounds().grown(Vec2::int(1, 1));
        let terms = |id| ["gives", "costs", "needs"].map(|key| amount(world, id, key));
        let id = world.overlapping(area, Behaviours::NONE).map(Entity::id).find(|&id| {
            let terms = terms(id);
            id != hero
                && terms.iter().any(Option::is_some)
                && terms[1..].iter().flatten().all(|it| self.count(it.0) >= it.1)
        })?;
        let [gift, cost, _] = terms(id);
        cost.into_iter().for_each(|(name, count)| _ = self.spend(name, count));
        gift.into_iter().for_each(|(name, count)| self.add(name, count));
        let name = if gift.is_some() { "take" } else { "open" };
        world.despawn(id).inspect(|it| events.effect(name, it.centre()))
    }
}
