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

/// Nothing outside the engine can put a collider there, so core's own tests show the watch these.
#[test]
fn the_oracle_sees_a_body_inside_a_solid_or_past_a_side() {
    for (centre, is_caught) in [
        (Vec2::new(fx!(16), fx!(24) + Fx::EPSILON), true),
        (Vec2::new(fx!(72), fx!(40) + Fx::EPSILON), true),
        (Vec2::int(72, 40), false),
        (Vec2::int(7, 0), true),
    ] {
        let (mut world, ghost) = (world("...\n#./"), Behaviours::FACING);
        world.spawn(&Template::new(Kind(0), Vec2::int(8, 8), ghost), centre, ()).unwrap();
        assert_eq!(oracle::overlap_of(&world, ghost).is_some(), is_caught, "{centre}");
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
