//! The engine's own invariants, each shown to fire.

use ressort_core::prelude::*;
use ressort_core::sim::{Violation, Watch};
use ressort_formats::rml;
use ressort_tests::oracle;

fn world(map: &str) -> World<()> {
    let text = format!("scene\nentity at=1,0 beh=gravity,collider\ntiles\n{map}\nend");
    World::new(&rml::parse(&text).unwrap(), Seed(0)).unwrap()
}

/// The step of the first violation, and its name.
fn first_violation(
    world: &mut World<()>,
    meddle: impl Fn(&mut World<()>),
) -> Option<(u32, &'static str)> {
    let mut watch = Watch::default();
    (1..=300).find_map(|step| {
        world.move_bodies();
        meddle(world);
        watch.check_world(world).first().map(|violation| (step, violation.invariant))
    })
}

/// Only overwriting a whole row gets a body past the world's checks.
fn smuggle(world: &mut World<()>, centre: Vec2) {
    let mut open = World::<()>::new(&Scene::new("void"), Seed(0)).unwrap();
    let id = open
        .spawn(&Template::new(Kind(0), Vec2::int(8, 8), Behaviours::COLLIDER), centre, ())
        .unwrap();
    *world.get_mut(id).unwrap() = *open.get(id).unwrap();
}

#[test]
fn a_body_inside_a_solid_or_past_a_side_is_caught_at_once_by_the_watch_and_by_the_oracle() {
    let cases = [
        (Vec2::new(fx!(16), fx!(24) + Fx::EPSILON), Some(Violation::INSIDE_SOLID)),
        (Vec2::new(fx!(72), fx!(40) + Fx::EPSILON), Some(Violation::INSIDE_SOLID)),
        (Vec2::int(72, 40), None),
        (Vec2::int(7, 0), Some(Violation::OUT_OF_MAP)),
    ];
    for (centre, invariant) in cases {
        let mut world = world("...\n#./");
        assert_eq!(
            first_violation(&mut world, |world| smuggle(world, centre)),
            invariant.map(|name| (1, name))
        );
        assert_eq!(oracle::overlap(&world).is_some(), invariant.is_some());
    }
}

#[test]
fn a_body_that_a_game_pins_in_the_air_is_hanging_and_one_that_lands_is_not() {
    let pin = |world: &mut World<()>| {
        world.sweep(Behaviours::NONE, |world, body| {
            world.teleport(body.id(), Vec2::int(48, 8)).unwrap()
        })
    };
    assert_eq!(first_violation(&mut world("...\n...\n###"), pin), Some((17, Violation::HANGING)));
    assert_eq!(first_violation(&mut world("...\n...\n###"), |_| {}), None);
}

#[test]
fn a_world_that_is_frozen_leaves_nobody_hanging() {
    let (mut world, mut watch) = (world("...\n...\n###"), Watch::default());
    world.move_bodies();
    assert!((0..100).all(|_| watch.check_world(&world).is_empty()));
}

#[test]
fn a_body_that_is_left_below_the_map_is_out_of_it() {
    assert_eq!(first_violation(&mut world("..."), |_| {}), Some((128, Violation::OUT_OF_MAP)));
}

#[test]
fn a_crate_is_held_up_by_a_rider_that_is_taken_under_it_and_walks_out_in_every_step() {
    let scene = rml::parse("scene\ntiles\n......#\n......#\n.......\nend").unwrap();
    let mut world = World::<()>::new(&scene, Seed(0)).unwrap();
    let walker = Behaviours::GRAVITY | Behaviours::COLLIDER;
    let mut spawn = |centre, half, behaviours, speed| {
        let template = Template::new(Kind(0), half, behaviours).moving(Vec2::int(speed, 0));
        world.spawn(&template, centre, ()).unwrap()
    };
    spawn(Vec2::int(200, 72), Vec2::int(200, 8), Behaviours::SOLID, -2);
    let rider = spawn(Vec2::int(182, 60), Vec2::int(10, 4), walker, 3);
    let held =
        spawn(Vec2::int(171, 48), Vec2::new(fx!(0.5), fx!(8)), walker | Behaviours::SOLID, 0);
    let mut watch = Watch::default();
    for _ in 0..40 {
        world.get_mut(rider).unwrap().velocity.x = fx!(3);
        world.move_bodies();
        assert_eq!(world.get(held).unwrap().centre(), Vec2::int(171, 48));
        assert_eq!(watch.check_world(&world), []);
    }
}
