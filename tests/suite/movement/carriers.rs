//! Platforms, riders, stacks and crushing.

use ressort_core::prelude::*;
use ressort_tests::trial::{Trial, both_ways};

const HALL: &str = "tiles\n..............\n.\n.\n.\n.\n.\n.\n.\n##############\nend";

/// Steps, and checks that each of `names` stands exactly on the one before and has moved with it.
fn ride(trial: &mut Trial, names: &[&str], steps: u32) {
    let ids: Vec<EntityId> = names.iter().map(|name| trial.named(name)).collect();
    for _ in 0..steps {
        let before: Vec<_> = ids.iter().map(|&id| trial.see(id)).collect();
        trial.step();
        for upper in 1..ids.len() {
            let (carrier, rider) = (trial.see(ids[upper - 1]), trial.see(ids[upper]));
            assert_eq!(
                rider.feet,
                carrier.feet - carrier.half.y * 2,
                "{} is off {}",
                names[upper],
                names[upper - 1]
            );
            assert_eq!(rider.x - before[upper].x, carrier.x - before[upper - 1].x);
            assert!(
                rider.grounded
                    && trial.world.get(ids[upper]).unwrap().carrier() == Some(ids[upper - 1])
            );
        }
    }
}

#[test]
fn a_rider_has_no_gap_and_no_sinking_on_a_platform_that_reverses_pauses_rises_or_is_one_way() {
    let paths = [
        "2,6 9,6 speed=70 wait=0.2",
        "2,6 2,3 speed=100",
        "2,6 7,3 11,6 speed=133 mode=loop",
        "2,6 9,3 speed=2500",
    ];
    for kind in ["solid", "ledge"] {
        for path in paths {
            let (lift, hero) = (
                format!("entity name=lift at=2,6 hw=24 hh=16 beh={kind} path=way"),
                "spawn hero at=2,5",
            );
            // It must not matter which of the two moves first.
            for cast in [format!("{lift}\n{hero}"), format!("{hero}\n{lift}")] {
                both_ways(&format!("path way {path}\n{cast}\n{HALL}"), |trial| {
                    ride(trial, &["lift", "hero"], 500)
                });
            }
        }
    }
}

#[test]
fn a_path_visits_its_stops_in_order_at_its_speed_and_rests_at_each() {
    for (mode, stops) in
        [("bounce", [1, 3, 6, 3, 1, 3]), ("loop", [1, 3, 6, 1, 3, 6]), ("once", [1, 3, 6, 6, 6, 6])]
    {
        let text = format!(
            "path way 1,2 3,2 6,2 speed=120 wait=0.5 mode={mode}\nentity name=hero at=1,2 path=way\n{HALL}"
        );
        both_ways(&text, |trial| {
            for column in stops {
                let goal = Fx::int(column * 32 + 16);
                while trial.now().x != goal {
                    assert_eq!(trial.step().velocity.x.abs(), fx!(2));
                }
                assert!((0..30).all(|_| trial.step().x == goal));
            }
        });
    }
}

#[test]
fn a_stack_holds_on_a_platform_in_any_order_of_rows() {
    let cast = [
        "entity name=lift at=2,7 hw=24 hh=16 beh=solid path=way",
        "spawn crate name=lower at=2,6 hh=16",
        "spawn crate name=upper at=2.25,5 hh=16",
        "spawn hero at=2,4",
    ];
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]] {
        let cast = order.map(|row| cast[row]).join("\n");
        both_ways(&format!("path way 2,7 8,4 8,7 speed=150 wait=0.1\n{cast}\n{HALL}"), |trial| {
            ride(trial, &["lift", "lower", "upper", "hero"], 400);
            assert_eq!(trial.world.incidents(), []);
        });
    }
}

#[test]
fn riders_move_by_what_a_walking_carrier_really_moved() {
    for kind in ["solid", "ledge"] {
        let text = format!(
            "entity name=mule at=1,3 hw=14 hh=16 beh=gravity,collider,{kind}\nspawn hero at=1,2\ntiles\n.\n.\n........#\n.../#\\..#\n#########\nend"
        );
        both_ways(&text, |trial| {
            let mule = trial.named("mule");
            // It limps, goes over a hill, and ends up pushing against a wall.
            for step in 0..300 {
                trial.world.get_mut(mule).unwrap().velocity.x =
                    trial.turn(Vec2::int([0, 0, 3, 1][step % 4], 0)).x;
                ride(trial, &["mule", "hero"], 1);
                assert!(trial.see(mule).grounded);
            }
            assert_eq!(trial.now().x, fx!(242));
        });
    }
}

#[test]
fn a_rider_can_walk_on_a_platform_jump_from_it_and_drop_through_a_one_way_one() {
    both_ways(
        &format!(
            "path way 3,5 11,5 speed=60\nentity name=lift at=3,5 hw=48 hh=16 beh=ledge path=way\nspawn hero at=3,4\n{HALL}"
        ),
        |trial| {
            assert_eq!((0..10).map(|_| trial.run(fx!(2)).x).last(), Some(fx!(142)));
            trial.jump(fx!(5));
            assert!(!trial.run(Fx::ZERO).grounded);
            assert_eq!((trial.wait(30).feet, trial.now().grounded), (fx!(160), true));
            assert!(trial.world.drop_through(trial.id()));
            assert_eq!(trial.wait(30).feet, fx!(256));
        },
    );
}

#[test]
fn a_rising_one_way_platform_picks_up_a_body_that_stands_in_its_way() {
    both_ways(
        "path way 1,3 1,0 speed=200 mode=once\nspawn hero at=1,1\nentity name=lift at=1,3 hw=16 hh=4 beh=ledge path=way\ntiles\n...\n...\n===\n...\nend",
        |trial| {
            assert_eq!((trial.wait(60).feet, trial.now().grounded), (fx!(24), true));
        },
    );
}

#[test]
fn a_body_on_two_platforms_is_carried_once() {
    let lifts = "path a 2,5 8,5 speed=60\npath b 3,5 9,5 speed=60\nprefab lift hw=16 hh=16 beh=solid\nspawn lift at=2,5 path=a\nspawn lift at=3,5 path=b";
    both_ways(&format!("{lifts}\nspawn hero at=2.5,4\n{HALL}"), |trial| {
        assert_eq!(trial.wait(50).x, fx!(146))
    });
}

#[test]
fn a_wall_sweeps_a_rider_off_and_crushes_nobody() {
    both_ways(
        "path way 1,2 7,2 speed=90\nentity name=lift at=1,2 hw=16 hh=16 beh=solid path=way\nspawn hero at=1,1\ntiles\n.\n....#\n.\n.\n#########\nend",
        |trial| {
            assert!(
                (0..120).all(|_| trial.step().x <= fx!(119) && trial.world.incidents().is_empty())
            );
            assert_eq!(trial.now().feet, fx!(128));
        },
    );
}

#[test]
fn a_platform_pushes_a_body_and_crushes_it_only_when_it_is_pinned_against_a_solid() {
    let room = "tiles\n########\n.......#\n.......#\n.......#\n########\nend";
    let rams = [
        ("1,3 7,3", "at=3,3", "", (215, 128)),
        ("1,3 7,3", "at=4,3", "spawn crate at=3,3", (215, 128)),
        ("3,3 3,0", "at=3,2", "", (112, 62)),
        ("3,1 3,4", "at=3,3", "", (112, 128)),
    ];
    for (path, hero, between, (x, feet)) in rams {
        let start = path.split(' ').next().unwrap();
        let text = format!(
            "path way {path} speed=100 mode=once\nentity name=ram at={start} hw=16 hh=16 beh=solid path=way\n{between}\nspawn hero {hero}\n{room}"
        );
        both_ways(&text, |trial| {
            let crushed = |trial: &Trial| {
                trial.world.incidents().iter().any(
                    |&found| matches!(found, Incident::Crushed { body, .. } if body == trial.id()),
                )
            };
            let steps = (1..200).find(|_| (trial.step(), crushed(trial)).1);
            assert!(steps.is_some_and(|steps| steps > 10));
            assert_eq!((trial.now().x, trial.now().feet), (Fx::int(x), Fx::int(feet)));

            // The game may ignore it. The ram waits, and goes on when the body is gone.
            let (ram, held) = (trial.named("ram"), trial.wait(1));
            let stalled = trial.see(ram);
            assert_eq!((trial.wait(30), trial.see(ram)), (held, stalled));
            trial.world.despawn(trial.hero.take().unwrap());
            trial.advance();
            assert_ne!((trial.see(ram).x, trial.see(ram).feet), (stalled.x, stalled.feet));
        });
    }
}

#[test]
fn a_slope_or_a_ledge_never_pins_a_body_and_a_one_way_platform_never_crushes() {
    let scenes = [
        (
            "path way 0,2 5,2 speed=90 mode=once\nentity at=0,2 hw=16 hh=48 beh=solid path=way\nspawn hero at=1,2\ntiles\n.\n.\n../#####\n########\nend",
            64,
        ),
        (
            "path way 1,0 1,2 speed=90 mode=once\nentity at=1,0 hw=16 hh=4 beh=solid path=way\nspawn hero at=1,1\ntiles\n.\n.\n===\n.\n###\nend",
            128,
        ),
        (
            "path way 1,3 1,0 speed=90 mode=once\nentity at=1,3 hw=16 hh=16 beh=ledge path=way\nspawn hero at=1,2\ntiles\n###\n.\n.\n.\n###\nend",
            128,
        ),
    ];
    for (text, ends_at) in scenes {
        both_ways(text, |trial| {
            assert!((0..150).all(|_| (trial.step(), trial.world.incidents().is_empty()).1));
            assert_eq!(trial.now().feet, Fx::int(ends_at));
        });
    }
}

#[test]
fn a_crate_blocks_a_walker_and_its_riders_fall_when_it_is_gone() {
    both_ways(&format!("spawn crate at=3,7\nspawn hero at=1,7\n{HALL}"), |trial| {
        assert_eq!(trial.run(fx!(90)).x, fx!(89));
        trial.put(fx!(112), fx!(228));
        assert!(trial.now().grounded);
        trial.world.despawn(trial.named("crate"));
        assert!(!trial.now().grounded);
        assert_eq!(trial.wait(20).feet, fx!(256));
    });
}

#[test]
fn a_crate_that_a_pinned_body_stops_on_a_slope_stays_on_the_slope() {
    both_ways(
        "spawn crate name=hero at=0,1\nentity at=1,1 hw=4 hh=12 beh=gravity,collider\ntiles\n..#\n./#\n###\nend",
        |trial| {
            assert!((0..60).all(|_| trial.run(fx!(3)).grounded));
            assert_eq!((trial.now().x, trial.now().feet), (fx!(42), fx!(40)));
        },
    );
}

#[test]
fn a_platform_that_one_pinned_body_holds_back_pushes_no_other() {
    let cast = "path way 1.5,3 1.5,0 speed=300\nentity at=1.5,3 hw=32 hh=16 beh=solid path=way\nentity at=2,2 hw=9 hh=16 beh=collider";
    both_ways(
        &format!("{cast}\nentity name=hero at=1,2 beh=collider\ntiles\n....\n..#.\n.\n.\nend"),
        |trial| {
            trial.put(fx!(48), fx!(94));
            assert!(
                (0..30).all(|_| trial.step().feet == fx!(94) && trial.world.incidents().len() == 1)
            );
        },
    );
}

#[test]
fn a_collider_on_a_path_reaches_its_stops_on_a_conveyor_in_the_air_and_on_a_slope() {
    both_ways(
        "path way 1,2 4,0 6,2 speed=100\nspawn crate name=hero at=1,2 hw=9 path=way\ntiles\n.\n.\n....../#\n<<<<####\nend",
        |trial| {
            let path: Vec<_> = (0..600).map(|_| trial.step()).collect();
            for stop in [(48, 96), (144, 32), (208, 71)] {
                assert!(
                    path.iter()
                        .filter(|now| (now.x, now.feet) == (Fx::int(stop.0), Fx::int(stop.1)))
                        .count()
                        >= 2,
                    "{stop:?}"
                );
            }
        },
    );
}
