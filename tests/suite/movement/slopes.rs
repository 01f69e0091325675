//! Slopes, gentle and steep.

use std::cell::RefCell;

use ressort_core::prelude::*;
use ressort_tests::trial::{Seen, both_ways};

/// Crests, a peak, a dip, half gradients, thirds, and a line that crosses a row inside a tile.
const RANGE: &str = r"
    legend a floor=0,16
    legend b floor=16,32
    legend c floor=32,21
    legend d floor=21,11
    legend e floor=11,0
    legend f floor=0,24
    legend g floor=24,48
    legend h floor=-8,16
    legend i floor=16,0
    spawn hero at=0,4
    tiles
    ..............................
    ..............................
    ..............................
    .../#\.../\...........hi......
    ../###\./##\/\.ab#cdefg#\.....
    ##############################
    end";

fn speeds() -> impl Iterator<Item = Fx> {
    [fx!(0.3), fx!(1), fx!(2.5), fx!(7.77), fx!(16), fx!(32), fx!(45), fx!(130), fx!(800)]
        .into_iter()
}

/// Every frame of a walk across the range.
fn crossing(map: &str, half: Vec2, speed: Fx) -> Vec<Seen> {
    let path = RefCell::new(Vec::new());
    both_ways(map, |trial| {
        trial.put(fx!(32), fx!(160));
        trial.world.resize(trial.id(), half).unwrap();
        let steps = 0..(fx!(890) / speed).floor();
        *path.borrow_mut() = steps.map(|_| trial.run(speed)).collect();
        for (step, now) in (1..).zip(&*path.borrow()) {
            assert!(
                now.grounded && now.can_jump,
                "in the air in step {step} at {speed} px a step: {now:?}"
            );
            assert_eq!((now.x, now.velocity), (fx!(32) + speed * step, Vec2::across(speed)));
        }
    });
    path.into_inner()
}

#[test]
fn a_walker_is_grounded_and_able_to_jump_over_every_crest_dip_and_join_at_every_speed() {
    for half in
        [Vec2::int(9, 15), Vec2::new(fx!(0.5), fx!(0.5)), Vec2::int(16, 16), Vec2::int(30, 4)]
    {
        for speed in speeds() {
            assert!(!crossing(RANGE, half, speed).is_empty());
        }
    }
}

#[test]
fn a_box_stands_on_the_highest_point_under_it() {
    let path = crossing(RANGE, Vec2::int(9, 15), Fx::ONE);
    let feet_at = |x: usize| path[x - 33].feet;
    assert_eq!([55, 56, 87, 119].map(feet_at), [160, 159, 128, 96].map(Fx::int));
    assert_eq!(
        [310, 311, 329, 330].map(feet_at),
        [97, 96, 96, 97].map(Fx::int),
        "a peak is as wide as the box"
    );
    assert_eq!(feet_at(384), fx!(151), "it bridges a dip");
    assert_eq!(
        [481, 491].map(feet_at),
        [fx!(155), fx!(150)],
        "half a pixel up for each one across"
    );
}

#[test]
fn a_slope_with_no_solid_under_or_beside_it_gives_the_same_path() {
    let hollow = RANGE.replace(r"../###\./##\/\", r"../...\./..\/\").replace(r"fg#\", r"fg.\");
    assert_ne!(hollow, RANGE);
    for speed in speeds() {
        assert_eq!(
            crossing(&hollow, Vec2::int(9, 15), speed),
            crossing(RANGE, Vec2::int(9, 15), speed)
        );
    }
}

#[test]
fn a_jump_leaves_a_slope_and_lands_on_one() {
    both_ways(RANGE, |trial| {
        trial.put(fx!(70), fx!(145));
        trial.jump(fx!(6));
        let now = trial.run(fx!(3));
        assert_eq!(
            (now.grounded, now.feet),
            (false, fx!(139) + trial.world.gravity),
            "the slope adds nothing"
        );
        trial.put(fx!(80), fx!(20));
        let end = trial.wait(60);
        assert_eq!((end.x, end.feet, end.grounded), (fx!(80), fx!(135), true), "it does not creep");
    });
}

#[test]
fn a_slope_stops_a_body_where_its_head_meets_a_ceiling() {
    both_ways("spawn hero at=0,2\ntiles\n#####\n.....\n../##\n#####\nend", |trial| {
        trial.world.resize(trial.id(), Vec2::int(9, 22)).unwrap();
        let end = (0..60).map(|_| trial.run(fx!(2.3))).last().unwrap();
        assert_eq!(
            (end.x, end.feet, end.contacts),
            (fx!(75), fx!(76), Contacts::FLOOR | Contacts::RIGHT)
        );
        assert_eq!(trial.run(fx!(-2)).feet, fx!(78), "and it can walk back down");
    });
}

#[test]
fn the_back_of_a_slope_is_a_wall_and_its_underside_is_a_ceiling() {
    both_ways("spawn hero at=0,2\ntiles\n/...\n....\n..\\.\n####\nend", |trial| {
        assert_eq!(trial.run(fx!(100)).x, fx!(55));
        trial.put(fx!(16), fx!(96));
        trial.jump(fx!(50));
        assert_eq!(trial.step().feet, fx!(62));
    });
}

#[test]
fn a_one_way_slope_carries_from_above_and_lets_through_from_below_and_behind() {
    both_ways(
        "legend r flags=ledge floor=0,32\nspawn hero at=0,1\ntiles\n.....\n.r==.\n#####\nend",
        |trial| {
            assert!((0..30).all(|_| trial.run(fx!(2)).grounded));
            assert_eq!(trial.now().feet, fx!(32));
            trial.put(fx!(40), fx!(47));
            assert!(trial.world.drop_through(trial.id()));
            assert_eq!(trial.wait(20).feet, fx!(64));
            trial.put(fx!(140), fx!(64));
            assert!((0..60).all(|_| trial.run(fx!(-2)).feet == fx!(64)));
        },
    );
}

const CLIFF: &str = "
    legend a floor=0,64
    legend b floor=-32,32
    legend c floor=32,-32
    legend d floor=64,0
    spawn hero at=0,4
    tiles
    .........
    ....bc..b
    ....ad..a
    ...b##cb#
    ...a##da#
    #########
    end";

#[test]
fn a_floor_steeper_than_45_degrees_cannot_be_walked_up_or_jumped_from_and_slides_a_body_down() {
    both_ways(CLIFF, |trial| {
        let end = (0..60).map(|_| trial.run(fx!(3))).last().unwrap();
        assert_eq!(
            (end.x, end.feet, end.contacts),
            (fx!(87), fx!(160), Contacts::FLOOR | Contacts::RIGHT)
        );

        for push in [Fx::ZERO, fx!(3)] {
            trial.put(fx!(145), fx!(44));
            let mut before = trial.now();
            while before.feet < fx!(160) {
                let now = trial.run(push);
                assert!(now.x < before.x && now.feet > before.feet);
                assert!(
                    now.feet == fx!(160)
                        || now.contacts.contains(Contacts::SLIDING) && !now.can_jump
                );
                before = now;
            }
            assert!(before.grounded && (before.x - fx!(87)).abs() < fx!(6));
        }
    });
}

#[test]
fn a_body_comes_to_rest_on_a_steep_peak_and_between_two_steep_floors() {
    both_ways(CLIFF, |trial| {
        trial.put(fx!(163), fx!(10));
        assert_eq!((trial.wait(40).feet, trial.now().can_jump), (fx!(32), true));
        trial.put(fx!(190), fx!(10));
        let end = trial.wait(90);
        assert!(
            (end.x - fx!(224)).abs() < fx!(0.01) && end.can_jump && end.velocity == Vec2::ZERO,
            "{end:?}"
        );
    });
}

#[test]
fn an_entity_that_is_placed_in_a_slopes_cell_stands_on_the_slope() {
    both_ways("spawn hero at=1,1\ntiles\n...\n./#\n###\nend", |trial| {
        assert_eq!((trial.now().feet, trial.now().grounded), (fx!(39), true));
    });
}
