//! Who and what can be in a level. The numbers are those of `prefabs.rml`.

use ressort_core::prelude::*;

use super::enemies::Enemy;
use super::nest::Nest;
use super::shots::{Bullet, Grenade};

pub(crate) const GUNNER: Kind = Kind(2);
pub(crate) const HOSTAGE: Kind = Kind(3);
pub(crate) const EXIT: Kind = Kind(4);
pub(crate) const BULLET: Kind = Kind(5);
pub(crate) const CHARGER: Kind = Kind(6);
pub(crate) const DRONE: Kind = Kind(7);
pub(crate) const NEST: Kind = Kind(8);
pub(crate) const PHOENIX: Kind = Kind(9);
pub(crate) const CRATE: Kind = Kind(10);
pub(crate) const BARREL: Kind = Kind(11);
pub(crate) const CHECKPOINT: Kind = Kind(12);
pub(crate) const CHOPPER: Kind = Kind(13);
pub(crate) const GRENADE: Kind = Kind(14);
/// It stands for an enemy that the seed chooses.
pub(crate) const THUG: Kind = Kind(15);
pub(crate) const HEALTH: Kind = Kind(20);
pub(crate) const SHELLS: Kind = Kind(21);
pub(crate) const ROUNDS: Kind = Kind(22);
pub(crate) const GRENADES: Kind = Kind(23);
pub(crate) const LIFE: Kind = Kind(24);
pub(crate) const PICKUPS: [Kind; 5] = [HEALTH, SHELLS, ROUNDS, GRENADES, LIFE];

/// The player controls it.
pub(crate) const ACTOR: Behaviours = Behaviours::game(0);
/// It fights as its kind does, or else as a gunner.
pub(crate) const AI: Behaviours = Behaviours::game(1);
/// The player's weapons hurt it.
pub(crate) const HURTBOX: Behaviours = Behaviours::game(2);
/// Touching it hurts the player.
pub(crate) const TOUCHHURT: Behaviours = Behaviours::game(3);
/// A bullet or a grenade in flight. No scene can name it.
pub(crate) const SHOT: Behaviours = Behaviours::game(4);

pub(crate) const VOCABULARY: Vocabulary = Vocabulary::EMPTY
    .with_behaviours(&[
        ("actor", ACTOR),
        ("ai", AI),
        ("hurtbox", HURTBOX),
        ("touchhurt", TOUCHHURT),
    ])
    .with_settings(&["hostages", "lives", "continues"])
    .with_keys(&["loot", "spawns", "cap", "every", "rope"]);

pub(crate) type Battlefield = World<Role>;
pub(crate) type Body = Entity<Role>;

state! {
    /// What the game keeps on each entity. The player's own state is in [`Demoman`](crate::Demoman).
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Role(pub(crate) Part);

    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) enum Part {
        #[default]
        Prop,
        Enemy(Enemy),
        Nest(Nest),
        Bullet(Bullet),
        Grenade(Grenade),
        /// A checkpoint that has been reached.
        Lit,
    }
}

/// Gives the entity `id` a new part, if it is still there.
pub(super) fn recast(world: &mut Battlefield, id: EntityId, part: Part) {
    world.get_mut(id).into_iter().for_each(|body| body.role = Role(part));
}

/// The prefab that an entity's `key` names.
pub(super) fn prefab_in(world: &Battlefield, id: EntityId, key: &str) -> Option<Template> {
    world.prefab(world.setting(id, key)?.text().ok()?)
}

/// Puts one of `template` with its feet at `feet`, if there is room. A thug becomes what the seed says.
pub(super) fn enter(
    world: &mut Battlefield,
    template: Template,
    feet: Vec2,
    nest: Option<EntityId>,
) -> Option<EntityId> {
    let mut template = template;
    if template.kind == THUG {
        let name = *world.rng.pick(&["gunner", "gunner", "charger"])?;
        template = world.prefab(name)?;
        template.facing = if world.rng.chance(1, 2) { Side::Left } else { Side::Right };
    }
    let part = if template.behaviours.has(AI) { Part::Enemy(Enemy::of(nest)) } else { Part::Prop };
    world.spawn(&template, feet - Vec2::down(template.half.y), Role(part)).ok()
}
