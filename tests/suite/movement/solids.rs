//! Solids and ledges.

use std::panic::catch_unwind;

use ressort_core::prelude::*;
use ressort_core::sim::{Jump, JumpRules, MAX_SPEED};
use ressort_formats::rml;
use ressort_tests::trial::{Trial, both_ways};

const ONE_TILE: &str = "
    scene gravity=0
    entity name=hero at=0,0 hw=0.5 hh=0.5 beh=collider
    entity name=bullet at=0,1 hw=0.5 hh=0.5 beh=collider,projectile
    tiles
    .......
    .......
    .......
    ...#...
    .......
    .......
    .......
    end";

#[test]
fn a_fast_body_never_tunnels_through_one_tile_at_any_speed_or_offset() {
    both_ways(ONE_TILE, |trial| {
        for name in ["hero", "bullet"] {
            trial.hero = Some(trial.named(name));
            for speed in
                [fx!(17), fx!(31.9), fx!(32), fx!(33.3), fx!(97), fx!(1000), MAX_SPEED, Fx::MAX]
            {
                for offset in (0..16).map(|sixteenths| Fx::ratio(sixteenths, 16)) {
                    let shoot = |trial: &mut Trial, from: Vec2, way: Vec2| {
                        trial.put(from.x + offset, from.y + offset);
                        trial.throw(way * speed);
                        trial.wait(7)
                    };
                    assert_eq!(shoot(trial, Vec2::int(2, 110), Vec2::int(1, 0)).x, fx!(95.5));
                    assert_eq!(shoot(trial, Vec2::int(110, 2), Vec2::int(0, 1)).feet, fx!(96));
                    assert_eq!(shoot(trial, Vec2::int(110, 220), Vec2::int(0, -1)).feet, fx!(129));
                }
            }
        }
    });
}

#[test]
fn a_bullet_whose_centre_would_clip_a_corner_stops_there_and_one_that_is_clear_flies_on() {
    both_ways(ONE_TILE, |trial| {
        trial.hero = Some(trial.named("bullet"));
        for speed in [3, 20, 45, 90] {
            // The diagonal from here passes this far inside the tile's top right corner.
            for (inside, stops) in [(fx!(0.25), true), (fx!(5), true), (fx!(-2.5), false)] {
                trial.put(fx!(68) - inside, fx!(36.5));
                trial.throw(Vec2::int(speed, speed));
                let end = trial.wait((90 / speed) as u32);
                assert_eq!(end.velocity == Vec2::ZERO, stops, "{speed} px a step, {inside} inside");
                assert_eq!(end.feet <= fx!(96.01), stops);
            }
        }
    });
}

#[test]
fn sliding_along_a_tiled_floor_wall_or_ceiling_catches_no_seam_and_loses_no_speed() {
    let room = "scene gravity=0\nspawn hero at=1,1\ntiles\n########\n#......#\n#......#\n#......#\n#......#\n########\nend";
    both_ways(room, |trial| {
        for speed in [fx!(0.75), fx!(2), fx!(7.3), fx!(31)] {
            let press = fx!(3);
            let runs = [
                (Vec2::int(41, 160), Vec2::new(speed, press), Contacts::FLOOR),
                (Vec2::int(41, 62), Vec2::new(speed, -press), Contacts::CEILING),
                (Vec2::int(41, 62), Vec2::new(-press, speed), Contacts::LEFT),
                (Vec2::int(41, 160), Vec2::new(-press, -speed), Contacts::LEFT),
            ];
            for (start, velocity, surface) in runs {
                trial.put(start.x, start.y);
                let along = if surface == Contacts::LEFT {
                    Vec2::down(velocity.y)
                } else {
                    Vec2::across(speed)
                };
                for step in 1..=(fx!(95) / speed).floor() {
                    trial.throw(velocity);
                    let now = trial.step();
                    assert_eq!(
                        (Vec2::new(now.x, now.feet), now.velocity),
                        (start + along * step, along)
                    );
                    assert_eq!(now.contacts, surface);
                }
            }
        }
    });
}

const PILLAR: &str = "spawn hero at=0,0\ntiles\n....\n....\n.#..\n.#..\n####\nend";

#[test]
fn dropped_exactly_on_a_corner_it_lands_or_falls_and_never_hangs() {
    both_ways(PILLAR, |trial| {
        for (x, lands_at) in
            [(fx!(73), 128), (fx!(73) - Fx::EPSILON, 64), (fx!(73) + Fx::EPSILON, 128)]
        {
            trial.put(x, fx!(40));
            let mut before = trial.now();
            for _ in 0..40 {
                let now = trial.step();
                assert!(now.feet > before.feet || now.grounded && now.velocity.y == Fx::ZERO);
                before = now;
            }
            assert_eq!((before.x, before.feet), (x, Fx::int(lands_at)));
        }
    });
}

#[test]
fn a_body_that_is_spawned_inside_a_solid_refuses_the_scene_with_its_line() {
    let cases = [
        ("at=1,1 beh=collider", "starts inside a solid"),
        ("at=1,0 hw=70 beh=collider", "starts inside a solid"),
        ("at=0,1 hw=17 beh=collider", "starts inside a solid"),
        ("at=2,1 hw=17 beh=collider", "starts inside a solid"),
        ("at=3,0 beh=solid", "starts on top of another entity"),
        ("at=9,0", "starts outside the map"),
        ("at=1,-1", "starts outside the map"),
    ];
    for (keys, problem) in cases {
        let text = format!(
            "scene\nentity at=3,0 beh=collider\n  entity name=ghost {keys}\ntiles\n....\n.#..\nend"
        );
        let error = World::<()>::new(&rml::parse(&text).unwrap(), Seed(0)).unwrap_err();
        assert!(
            error.to_string().starts_with("3:3: `ghost` ") && error.problem.contains(problem),
            "{error}"
        );
    }
}

#[test]
fn a_jump_that_peaks_one_pixel_short_of_a_top_falls_back_and_one_pixel_over_lands() {
    for (map, speed) in [(".#..\n.#..", fx!(-1)), ("====\n....", Fx::ZERO)] {
        both_ways(&format!("spawn hero at=2,3\ntiles\n....\n....\n{map}\n####\nend"), |trial| {
            let apex = |trial: &mut Trial, from: Fx, speed| {
                trial.put(fx!(73), from);
                trial.jump(fx!(8));
                (0..16).map(|_| trial.run(speed).feet).min().unwrap()
            };
            let rise = fx!(128) - apex(trial, fx!(128), Fx::ZERO);
            for (margin, lands_at) in [(1, 128), (-1, 64)] {
                assert_eq!(apex(trial, Fx::int(64 + margin) + rise, speed), Fx::int(64 + margin));
                assert_eq!(trial.wait(40).feet, Fx::int(lands_at));
            }
        });
    }
}

#[test]
fn a_jump_rises_as_high_as_jump_speed_was_asked_for() {
    both_ways(PILLAR, |trial| {
        for height in [10, 44, 112] {
            trial.put(fx!(100), fx!(128));
            trial.jump(trial.world.jump_speed(Fx::int(height)));
            let top = (0..60).map(|_| trial.step().feet).min().unwrap();
            assert!((fx!(128) - top - Fx::int(height)).abs() < fx!(0.1), "{height}: {top}");
        }
    });
}

#[test]
fn dropping_through_a_ledge_works_unless_part_of_the_body_is_on_a_solid() {
    both_ways("spawn hero at=0,0\ntiles\n....\n==#.\n....\n====\nend", |trial| {
        trial.put(fx!(55) + Fx::EPSILON, fx!(32));
        assert!(!trial.world.drop_through(trial.id()));
        assert_eq!(trial.wait(30).feet, fx!(32));

        trial.put(fx!(55), fx!(32));
        assert!(trial.world.drop_through(trial.id()));
        assert!(!trial.world.drop_through(trial.id()), "it is in the air");
        assert_eq!(trial.wait(30).feet, fx!(96), "the next ledge catches it");
    });
}

#[test]
fn the_sides_of_the_map_are_walls_at_any_height_and_its_bottom_is_fatal() {
    both_ways("spawn hero at=0,0 hp=5\ntiles\n...\n#..\nend", |trial| {
        trial.put(fx!(16), fx!(-5000));
        assert_eq!(trial.run(fx!(500)).x, fx!(87));
        while trial.world.incidents().is_empty() {
            assert!(trial.now().feet < fx!(94));
            trial.step();
        }
        assert_eq!(trial.world.incidents(), [Incident::FellOut(trial.id())]);
        assert_eq!(trial.world.get(trial.id()).unwrap().hp, 0);
    });
}

#[test]
fn a_hazard_is_felt_by_any_part_of_a_body_and_however_fast_it_passes() {
    both_ways(
        "scene gravity=0\nlegend x flags=solid,hazard\nspawn hero at=0,0\ntiles\n...^......\n########x#\nend",
        |trial| {
            let mut burns_at = |x: Fx| {
                trial.put(x, fx!(32));
                trial.step().contacts.contains(Contacts::HAZARD)
            };
            assert_eq!(
                [fx!(87), fx!(87.01), fx!(246), fx!(248)].map(&mut burns_at),
                [false, true, false, true]
            );
            trial.put(fx!(16), fx!(32));
            assert!(trial.run(fx!(200)).contacts.contains(Contacts::HAZARD));
            assert!(!trial.run(Fx::ZERO).contacts.contains(Contacts::HAZARD));
        },
    );
}

#[test]
fn corner_correction_slips_past_a_corner_only_when_asked_for_and_only_that_far() {
    for (corner, overlap, drift, clears) in
        [(0, 3, 0, false), (4, 3, 0, true), (4, 4, 0, true), (4, 5, 0, false), (4, 3, -1, false)]
    {
        both_ways(
            &format!("spawn hero at=2,3 corner={corner}\ntiles\n....\n.#..\n....\n....\n####\nend"),
            |trial| {
                trial.put(Fx::int(73 - overlap), fx!(96));
                trial.jump(fx!(8));
                let now = trial.run(Fx::int(drift));
                assert_eq!(now.contacts.contains(Contacts::CEILING), !clears);
                assert_eq!(now.x, Fx::int(if clears { 73 } else { 73 - overlap + drift }));
            },
        );
    }
}

#[test]
fn grace_and_buffering_forgive_exactly_their_steps_and_give_one_jump() {
    // Each letter is a step: on the ground or in the air, and a capital when the button is pressed.
    let jumps = |grace, buffer, steps: &str| -> Vec<usize> {
        let mut jump = Jump::default();
        let mut fires = |step: char| {
            jump.update(JumpRules::new(grace, buffer), "gG".contains(step), step.is_uppercase())
        };
        steps.char_indices().filter(|&(_, step)| fires(step)).map(|(at, _)| at).collect()
    };
    assert_eq!(jumps(0, 0, "gGaAgA"), [1]);
    assert_eq!(jumps(3, 0, "gaaAA"), [3]);
    assert_eq!(jumps(3, 0, "gaaaA"), [0; 0]);
    assert_eq!(jumps(3, 0, "GAA"), [0], "a jump uses up the grace");
    assert_eq!(jumps(0, 3, "Aaaggg"), [3]);
    assert_eq!(jumps(0, 3, "Aaaag"), [0; 0]);
}

#[test]
fn a_failing_case_prints_the_map_and_the_last_frames_in_words() {
    let failure = catch_unwind(|| {
        both_ways(PILLAR, |trial| {
            assert!(!(0..60).any(|_| trial.run(fx!(2)).grounded), "it landed")
        })
    });
    let story = *failure.unwrap_err().downcast::<String>().unwrap();
    assert!(
        story.starts_with("it landed\nThe scene as written:\n....\n.@..\n.#..\n.#..\n####\n"),
        "{story}"
    );
    assert!(
        story
            .lines()
            .last()
            .unwrap()
            .starts_with("frame 11: at 38,49, speed 2,0, Free, contacts FLOOR, input velocity 2,"),
        "{story}"
    );
}
