//! Checking a level, and setting it up.

use alloc::{format, vec::Vec};

use ressort_core::prelude::*;

use super::cast::{self, ACTOR, AI, EXIT, HOSTAGE, NEST, THUG};
use super::{Battlefield, Body, Demoman, Enemy, FastRope, Nest, Part, Phase, Player, tuning};

pub(super) fn start(scene: &Scene, world: &mut Battlefield) -> Result<Demoman, Diagnostic> {
    let setting =
        |key, range| scene.settings.get(key).map(|setting| setting.whole(range)).transpose();
    if scene.gravity < tuning::LEAST_GRAVITY {
        let fix = format!("give `scene` a gravity of {} or more", tuning::LEAST_GRAVITY);
        return Err(Diagnostic::new("there is too little gravity to jump in", fix));
    }
    let player = Player::new(the_actor(world)?);
    for body in world.entities().copied().collect::<Vec<_>>() {
        set_up(world, &body)?;
    }
    let present = world.of_kind(HOSTAGE).count() as u32;
    let lives = setting("lives", 1..=99)?.map_or(tuning::LIVES, |lives| lives as u8);
    Ok(Demoman {
        phase: Phase::Fighting,
        rope: FastRope::rig(world, player.id)?,
        player,
        lives,
        full_lives: lives,
        continues: setting("continues", 0..=99)?.map_or(tuning::CONTINUES, |count| count as u8),
        score: 0,
        kills: 0,
        spawned: world.with(AI).count() as u32,
        freed: 0,
        needed: setting("hostages", 0..=65_535)?.map_or(present, |count| present.min(count as u32)),
    })
}

fn set_up(world: &mut Battlefield, body: &Body) -> Result<(), Diagnostic> {
    let id = body.id();
    for setting in ["loot", "spawns"].into_iter().filter_map(|key| world.setting(id, key)) {
        // An editor's field may have this name by chance.
        let is_optional = world.scene().optional.contains(&setting.key);
        if is_optional && setting.text().ok().and_then(|it| world.prefab(it)).is_none() {
            continue;
        }
        let name = setting.text()?;
        let is_unique =
            |it: Template| it.behaviours.has(ACTOR) || [HOSTAGE, NEST].contains(&it.kind);
        if world.prefab(name).is_none_or(is_unique) {
            let problem = format!("`{name}` is no prefab that can appear in play");
            let fix = "name a pickup or an enemy, such as `health` or `gunner`";
            return Err(Diagnostic::new(problem, fix).at(setting.key.origin));
        }
    }
    if body.kind == EXIT && world.is_solid(body.bounds(), Some(id)) {
        let refusal =
            Diagnostic::new("the exit starts inside a solid", "move `at` to an open cell");
        return Err(refusal.at(world.origin(id)));
    } else if body.has(ACTOR) {
    } else if body.kind == THUG {
        let origin = world.origin(id);
        world.despawn(id);
        let thug = Template::new(THUG, body.half(), Behaviours::NONE);
        cast::enter(world, thug, body.feet(), None).ok_or_else(|| {
            Diagnostic::new("this thug has no room", "move `at` to an open cell").at(origin)
        })?;
    } else if body.kind == NEST {
        let nest = Nest::new(world, id)?;
        cast::recast(world, id, Part::Nest(nest));
    } else if body.has(AI) {
        cast::recast(world, id, Part::Enemy(Enemy::of(None)));
    }
    Ok(())
}

/// The one entity that the player controls.
fn the_actor(world: &Battlefield) -> Result<&Body, Diagnostic> {
    let mut actors = world.with(ACTOR);
    let refuse =
        |body: &Body, problem, fix| Err(Diagnostic::new(problem, fix).at(world.origin(body.id())));
    match (actors.next(), actors.next()) {
        (None, _) => {
            Err(Diagnostic::new("the scene has no player", "add `spawn spartan at=COLUMN,ROW`"))
        }
        (_, Some(second)) => {
            refuse(second, "this is a second player", "keep one entity with `actor`")
        }
        (Some(actor), None) if actor.hp <= 0 => {
            refuse(actor, "the player has no health", "give it hp=100")
        }
        (Some(actor), None) => Ok(actor),
    }
}
