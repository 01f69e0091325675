//! Tiles that act on bodies, and tiles that change.

use ressort_core::math::{State, digest, fields};
use ressort_core::prelude::*;
use ressort_core::sim::PlaceError;
use ressort_tests::trial::{Seen, Trial, both_ways};

/// How far the hero goes across in each of `count` steps.
fn strides(trial: &mut Trial, count: usize, step: impl Fn(&mut Trial) -> Seen) -> Vec<Fx> {
    let stride = |_| {
        let from = trial.now().x;
        step(trial).x - from
    };
    (0..count).map(stride).collect()
}

#[test]
fn a_conveyor_or_a_slide_pushes_until_the_whole_box_clears_the_ledge_and_the_body_falls() {
    let slide =
        "legend s flags=solid,slide push=90,0\nlegend r flags=solid,slide floor=32,0 push=90,0";
    for floor in ["...\n.>>", "...\n.ss", ".r.\n.#s", "..r\n.##"] {
        let start = if floor.starts_with("..r") { 2 } else { 1 };
        both_ways(
            &format!("{slide}\nspawn hero at={start},1\ntiles\n.....\n{floor}\n.....\n#####\nend"),
            |trial| {
                while trial.step().x < fx!(105) {
                    assert!(trial.now().grounded && trial.now().velocity.x == Fx::ZERO);
                }
                let end = trial.wait(30);
                assert!(end.feet == fx!(128) && end.x < fx!(107), "{end:?}");
            },
        );
    }
}

#[test]
fn opposite_conveyors_cancel_and_two_tiles_of_one_push_as_one() {
    both_ways("spawn hero at=0,0\ntiles\n....\n>>><\nend", |trial| {
        assert_eq!(strides(trial, 71, Trial::step), [Fx::ONE; 71]);
        assert_eq!(trial.wait(60).x, fx!(88));
    });
}

const BELT: &str = "legend < flags=solid push=-120,0\nspawn hero at=5,2\ntiles\n............\n.\n.\n<<<<<<<<<<<<\nend";

#[test]
fn jumping_off_a_conveyor_gives_no_burst_of_speed() {
    both_ways(BELT, |trial| {
        // Against the belt, the body creeps. In the air it eases up to its own speed.
        assert_eq!(strides(trial, 5, |trial| trial.run(fx!(2.5))), [fx!(0.5); 5]);
        trial.jump(fx!(9));
        let mut before = fx!(0.5);
        for stride in strides(trial, 30, |trial| trial.run(fx!(2.5))) {
            assert!(stride >= before && stride - before <= fx!(0.25) && stride <= fx!(2.5));
            before = stride;
        }
        assert!(before > fx!(2.4));

        for own in [Fx::ZERO, fx!(-1)] {
            trial.put(fx!(200), fx!(96));
            assert_eq!(strides(trial, 2, |trial| trial.run(own)), [own - fx!(2); 2]);
            trial.jump(fx!(9));
            assert_eq!(
                strides(trial, 9, Trial::step),
                [own; 9],
                "the belt never entered its speed"
            );
        }
    });
}

#[test]
fn a_current_changes_speed_and_leaving_it_gives_no_burst() {
    both_ways(
        "legend w flags=water flow=-90,0\nspawn hero at=5,3\ntiles\n.\n.\n.\nwwwwwwwwwwww\n############\nend",
        |trial| {
            let drifting = trial.wait(60).velocity.x;
            assert!(
                (drifting + fx!(1.5)).abs() < fx!(0.05),
                "a loose body takes the current's speed: {drifting}"
            );

            let walk = |trial: &mut Trial| trial.walk(fx!(3), fx!(0.25));
            let wading = *strides(trial, 40, walk).last().unwrap();
            assert!(wading > Fx::ZERO && wading < fx!(0.5) && trial.now().velocity.x == wading);
            trial.jump(fx!(12));
            let flight = [vec![wading], strides(trial, 24, walk)].concat();
            assert!(
                flight.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= fx!(0.25)),
                "{flight:?}"
            );
            assert_eq!(flight.last(), Some(&fx!(3)));
        },
    );
}

#[test]
fn water_slows_a_fall_and_can_be_jumped_out_of() {
    both_ways(
        "spawn hero at=1,0\ntiles\n......\n......\n~~~###\n~~~###\n~~~###\n~~~###\n######\nend",
        |trial| {
            while !trial.step().grounded {}
            trial.put(fx!(48), fx!(100));
            assert!((0..20).all(|_| trial.step().velocity.y < fx!(4) && trial.now().can_jump));
            trial.put(fx!(87), fx!(192));
            for step in 0..200 {
                if step % 10 == 0 && trial.now().contacts.contains(Contacts::WATER) {
                    trial.jump(fx!(7));
                }
                trial.walk(Fx::ONE, Fx::ONE);
            }
            assert!(trial.now().grounded && trial.now().feet == fx!(64));
        },
    );
}

#[test]
fn a_slide_is_a_one_way_passage() {
    both_ways(
        "legend s flags=solid,slide push=-60,0\nspawn hero at=0,0\ntiles\n........\n###ss###\nend",
        |trial| {
            for _ in 0..300 {
                let now = trial.run(fx!(6));
                assert!(now.x < fx!(96));
                assert_eq!(now.can_jump, !now.contacts.contains(Contacts::SLIDING));
            }
            trial.put(fx!(220), fx!(32));
            assert_eq!((0..120).map(|_| trial.run(fx!(-2)).x).last(), Some(fx!(9)));
        },
    );
}

#[test]
fn a_geyser_throws_a_body_above_its_own_top() {
    both_ways(
        "legend g flow=0,-700 drag=0.25\nspawn hero at=1,5\ntiles\n.\n.\n.\n.\n.g\n.g\n###\nend",
        |trial| {
            let highest = (0..60).map(|_| trial.step().feet).min().unwrap();
            assert!(highest < fx!(64), "{highest}");
        },
    );
}

#[test]
fn ice_keeps_a_body_sliding_after_it_stops_walking() {
    for (floor, least, most) in [("############", 0, 4), ("iiiiiiiiiiii", 70, 90)] {
        both_ways(
            &format!("legend i flags=solid grip=0.05\nspawn hero at=0,0\ntiles\n.\n{floor}\nend"),
            |trial| {
                trial.throw(Vec2::int(2, 0));
                let skid: Fx =
                    strides(trial, 120, |trial| trial.walk(Fx::ZERO, fx!(0.5))).into_iter().sum();
                assert!(skid > Fx::int(least) && skid < Fx::int(most), "{skid}");
            },
        );
    }
}

#[test]
fn an_air_tile_shifts_a_body_until_the_whole_box_is_out_and_leaves_its_speed_alone() {
    both_ways("legend p push=120,0\nspawn hero at=1,0\ntiles\n.pp...\n######\nend", |trial| {
        assert!((0..60).all(|_| trial.step().velocity.x == Fx::ZERO));
        assert_eq!(trial.now().x, fx!(106));
    });
}

#[test]
fn a_door_opens_and_shuts_but_never_on_a_body() {
    both_ways("spawn hero at=0,0\ntiles\n..#..\n#####\n#####\nend", |trial| {
        let door = trial.cell(2, 0);
        assert_eq!(trial.run(fx!(60)).x, fx!(55));
        trial.world.set_tile(door, '.').unwrap();
        assert_eq!(trial.run(fx!(25)).x, fx!(80));
        assert_eq!(trial.world.set_tile(door, '#'), Err(PlaceError::Buries(trial.id())));
        assert_eq!(trial.world.set_tile(door, '?'), Err(PlaceError::UnknownTile('?')));
        assert_eq!(trial.world.set_tile(Cell::new(5, 0), '#'), Err(PlaceError::OutOfWorld));

        trial.world.set_tile(trial.cell(2, 1), '.').unwrap();
        assert!(!trial.now().grounded, "it feels the floor go at once");
        trial.throw(Vec2::ZERO);
        assert_eq!(trial.wait(30).feet, fx!(64));
    });
}

#[test]
fn a_snapshot_holds_only_the_tiles_that_changed_however_large_the_map() {
    let world = |side| {
        let mut scene = Scene::new("plain");
        scene.tiles = Grid::filled(Size::new(side, side), '.');
        World::<()>::new(&scene, Seed(0)).unwrap()
    };
    let (small, mut large) = (world(4), world(1024));
    assert_eq!(fields(&small).len(), fields(&large).len());

    let saved = large.clone();
    large.set_tile(Cell::new(900, 900), '#').unwrap();
    assert_eq!(fields(&large).len(), fields(&saved).len() + 2);
    assert_eq!(saved.map().symbol(Cell::new(900, 900)), Some('.'));
    let changed = large.clone();
    large.set_tile(Cell::new(900, 900), '.').unwrap();
    assert_eq!((large.map().changed(), digest(&large)), (0, digest(&saved)));
    large.restore(&changed);
    assert_eq!(large.map().symbol(Cell::new(900, 900)), Some('#'));
}
