//! Reading a mission from a scene.

use alloc::vec::Vec;

use ressort_core::math::Shared;
use ressort_core::prelude::*;

use super::{
    Airspace, CRATE, Cargo, Dusty, Fate, GROUND, HELO, Helo, Load, Phase, Role, Terrain, VILLAGE,
    tuning,
};

/// Whether a smashed crate ends the mission at once.
pub(super) fn is_strict(scene: &Scene) -> Result<bool, Diagnostic> {
    Ok(scene.settings.get("strict").map(|it| it.whole(0..=1)).transpose()? == Some(1))
}

pub(super) fn start(scene: &Scene, world: &mut Airspace) -> Result<Dusty, Diagnostic> {
    let terrain = Terrain::through(world.of_kind(GROUND).map(Entity::feet).collect());
    let refuse =
        |world: &Airspace, id, problem, fix| Diagnostic::new(problem, fix).at(world.origin(id));
    for body in world.entities().copied().collect::<Vec<_>>() {
        let id = body.id();
        if body.kind == GROUND {
            world.despawn(id);
            continue;
        }
        let wander =
            world.setting(id, "wander").map(|it| it.number(Fx::ZERO..=fx!(1000))).transpose()?;
        let wander = wander.unwrap_or_default() * tuning::METRE;
        let x = body.centre().x + world.rng.between(-wander, wander);
        let is_plain =
            body.behaviours() - Behaviours::CAMTARGET == Behaviours::NONE && !body.is_on_path();
        if !is_plain || world.teleport(id, Vec2::new(x, terrain.at(x) - body.half().y)).is_err() {
            let fix = "take away its `beh` and its `path`, and keep it near the others";
            return Err(refuse(world, id, "this cannot be stood on the ground", fix));
        }
    }

    let villages: Vec<EntityId> = world.of_kind(VILLAGE).map(Entity::id).collect();
    let crates: Vec<_> = world.of_kind(CRATE).copied().collect();
    if let Some(spare) = crates.get(villages.len()) {
        let fix = "spawn a `village` for each crate; they pair off in order";
        return Err(refuse(world, spare.id(), "this crate has nowhere to go", fix));
    }
    for (body, village) in crates.iter().zip(villages) {
        let load = Load { at: body.feet() - Vec2::down(tuning::CRATE_HALF), velocity: Vec2::ZERO };
        let cargo = Cargo { load, village, impact: Fx::ZERO, fate: Fate::Waiting };
        world.get_mut(body.id()).into_iter().for_each(|it| it.role = Role(Some(cargo)));
    }

    let mut helos = world.of_kind(HELO);
    let body = match (helos.next(), helos.next()) {
        (None, _) => {
            return Err(Diagnostic::new("the scene has no helicopter", "add `spawn helo at=0,0`"));
        }
        (_, Some(second)) => {
            return Err(refuse(world, second.id(), "this is a second helicopter", "keep one"));
        }
        (Some(body), None) => body,
    };
    let mut helo = Helo { at: body.feet() - Vec2::down(tuning::WHEELS), ..Helo::default() };
    helo.land(|x| terrain.at(x));
    is_strict(scene)?;
    let par = scene.settings.get("par").map(|it| it.whole(0..=86_400)).transpose()?;
    Ok(Dusty {
        phase: Phase::Flying,
        id: body.id(),
        helo,
        sling: None,
        terrain: Shared::new(terrain),
        par: par.map_or(tuning::PAR, |seconds| seconds as u32),
        score: 0,
        time: Tick::ZERO,
    })
}
