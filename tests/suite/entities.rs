//! The entity table, and loading a scene into a game.

use ressort_core::prelude::*;
use ressort_core::sim::{MAX_ENTITIES, PlaceError};
use ressort_formats::rml;
use ressort_tests::toy::{Toy, YARD};

const DOT: Template = Template::new(Kind(1), Vec2::int(1, 1), Behaviours::NONE);

fn void() -> World<u8> {
    World::new(&Scene::new("void"), Seed(0)).unwrap()
}

fn load(extra: &str) -> Result<Sim<Toy>, Diagnostic> {
    Sim::new(&rml::parse(&format!("{YARD}\n{extra}")).unwrap(), Seed(0))
}

#[test]
fn an_id_names_nothing_once_its_entity_is_gone_even_when_its_row_is_used_again() {
    let mut world = void();
    let old = world.spawn(&DOT, Vec2::ZERO, 1).unwrap();
    assert_eq!(world.despawn(old).map(|gone| gone.role), Some(1));
    let new = world.spawn(&DOT, Vec2::ZERO, 2).unwrap();
    assert_eq!(new.index(), old.index());
    assert!(
        world.get(old).is_none() && world.get_mut(old).is_none() && world.despawn(old).is_none()
    );
    assert_eq!((world.count(), world.spawned(), world.get(new).unwrap().role), (1, 2, 2));
}

#[test]
fn a_sweep_goes_in_index_order_and_skips_what_is_despawned_or_spawned_meanwhile() {
    let mut world = void();
    let ids = [0, 1, 2, 3].map(|role| world.spawn(&DOT, Vec2::ZERO, role).unwrap());
    let mut visited = Vec::new();
    world.sweep(Behaviours::NONE, |world, entity| {
        visited.push(entity.role);
        if entity.role == 0 {
            world.despawn(ids[2]);
            world.spawn(&DOT, Vec2::ZERO, 9).unwrap();
            world.get_mut(ids[3]).unwrap().role = 7;
        }
    });
    assert_eq!(visited, [0, 1, 7]);
    assert_eq!(world.entities().map(|entity| entity.role).collect::<Vec<_>>(), [0, 1, 9, 7]);
}

#[test]
fn a_full_table_refuses_a_spawn_and_takes_one_again_after_a_despawn() {
    let mut world = void();
    let ids: Vec<_> =
        (0..MAX_ENTITIES).map(|n| world.spawn(&DOT, Vec2::int(n as i32, 0), 0).unwrap()).collect();
    assert_eq!(world.spawn(&DOT, Vec2::ZERO, 0), Err(PlaceError::Full));
    let last = Aabb::around(Vec2::int(65_535, 0), Vec2::int(1, 1));
    assert_eq!(
        world.overlapping(last, Behaviours::NONE).map(Entity::id).collect::<Vec<_>>(),
        ids[65_534..]
    );
    world.despawn(ids[5]);
    assert!(world.spawn(&DOT, Vec2::ZERO, 0).is_ok());
}

#[test]
fn a_spawn_starts_from_its_prefab_and_stands_centred_on_its_cells_bottom_edge() {
    let sim = load("prefab imp kind=4 hw=5 hh=7 hp=3 beh=ball loot=2\nspawn imp at=9,2 hp=7\nspawn imp name=Бес at=2,1 loot=gold face=left").unwrap();
    let world = sim.world();
    let (plain, named) = (world.find("imp").unwrap(), world.find("Бес").unwrap());
    assert_eq!(
        (plain.feet(), plain.half(), plain.hp, plain.kind),
        (Vec2::int(304, 96), Vec2::int(5, 7), 7, Kind(4))
    );
    assert_eq!((named.hp, named.facing, world.of_kind(Kind(4)).count()), (3, Side::Left, 2));
    assert_eq!(world.setting(plain.id(), "loot").unwrap().whole(0..=9), Ok(2));
    assert_eq!(world.setting(named.id(), "loot").unwrap().text(), Ok("gold"));
    assert_eq!(world.prefab("imp").map(|imp| imp.hp), Some(3));
}

#[test]
fn a_word_that_the_game_does_not_know_is_refused_at_its_place_with_a_suggestion() {
    let cases = [
        (
            "entity at=5,1 beh=gravity,colider",
            "13:27: unknown behaviour `colider`; did you mean `collider`?",
        ),
        ("prefab unused beh=bal", "13:19: unknown behaviour `bal`; did you mean `ball`?"),
        ("entity at=5,1 lot=3", "13:15: unknown key `lot`; did you mean `loot`?"),
        ("entity at=5,1 hpp=3", "13:15: unknown key `hpp`; did you mean `hp`?"),
        ("set gaol=3", "13:5: unknown setting `gaol`; did you mean `goal`?"),
        (
            "prefab sentry\nspawn Sentry at=5,1",
            "14:7: unknown prefab `Sentry`; did you mean `sentry`?",
        ),
        ("entity at=5,1 path=upp", "13:20: unknown path `upp`; did you mean `up`?"),
        (
            "set goal=1,5",
            "13:5: `goal` takes one number from 0 to 99; write a decimal with a point, not a comma",
        ),
        ("set goal=100", "13:5: `goal` takes one number from 0 to 99; write goal=0"),
    ];
    for (extra, message) in cases {
        assert_eq!(load(extra).unwrap_err().to_string(), message);
    }
}

#[test]
fn has_means_all_and_has_any_means_any_for_every_kind_of_set() {
    let [one, other] = [Buttons::letter('A'), Buttons::letter('B')];
    assert!(!one.has(one | other) && one.has_any(one | other) && (one | other).has(one | other));
    let [one, other] = [Behaviours::GRAVITY, Behaviours::FACING];
    assert!(!one.has(one | other) && one.has_any(one | other) && (one | other).has(one | other));
    let mut world = World::<()>::new(&Scene::new("void"), Seed(0)).unwrap();
    let id = world.spawn(&Template::new(Kind(0), Vec2::int(1, 1), one), Vec2::ZERO, ()).unwrap();
    assert!(world.get(id).is_some_and(|body| body.has(one) && !body.has(one | other)));
}
