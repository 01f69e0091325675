//! Ladders.

use ressort_core::prelude::*;
use ressort_tests::trial::both_ways;

const SHAFT: &str = "
    spawn hero at=0,0
    tiles
    .......
    ##T#=T.
    ..H..H.
    ..H..H.
    ###===#
    end";

#[test]
fn down_mounts_from_the_top_and_ends_on_the_floor_and_up_dismounts_onto_the_top() {
    both_ways(SHAFT, |trial| {
        for (x, speed) in
            [(fx!(80), fx!(1.7)), (fx!(176), fx!(2)), (fx!(80), fx!(50)), (fx!(176), fx!(500))]
        {
            trial.put(x, fx!(32));
            assert_eq!(
                trial.climb(-speed).stance,
                Stance::Free,
                "there is nothing to climb above the top"
            );
            let end = (0..70).map(|_| trial.climb(speed)).last().unwrap();
            assert_eq!((end.feet, end.stance, end.grounded), (fx!(128), Stance::Free, true));
            let path: Vec<_> = (0..70).map(|_| trial.climb(-speed)).collect();
            assert!(path.iter().all(|now| now.feet >= fx!(32)), "it does not hop off the top");
            assert_eq!(
                (path[69].feet, path[69].stance, path[69].grounded),
                (fx!(32), Stance::Free, true)
            );
        }
    });
}

#[test]
fn a_climber_holds_still_without_falling_and_falls_when_it_lets_go() {
    both_ways(SHAFT, |trial| {
        trial.put(fx!(80), fx!(128));
        (0..10).for_each(|_| assert_eq!(trial.climb(fx!(-2)).stance, Stance::Climbing));
        assert!((0..60).all(|_| trial.climb(Fx::ZERO).feet == fx!(108)));
        trial.world.let_go(trial.id());
        assert_eq!(trial.wait(20).feet, fx!(128));
    });
}

#[test]
fn any_part_of_the_box_catches_a_ladder_and_the_climb_lines_it_up_with_the_hole() {
    both_ways(SHAFT, |trial| {
        trial.put(fx!(55), fx!(128));
        assert_eq!(trial.climb(fx!(-2)).stance, Stance::Free, "it only touches the ladder's edge");
        for (feet, speed, ends_at) in [(128, -2, 32), (32, 2, 128)] {
            trial.put(fx!(55.5), Fx::int(feet));
            let end = (0..80).map(|_| trial.climb(Fx::int(speed))).last().unwrap();
            assert_eq!((end.x, end.feet), (fx!(80), Fx::int(ends_at)));
        }
    });
}

#[test]
fn a_box_that_is_wider_than_the_hole_gets_through_it_neither_way() {
    both_ways(SHAFT, |trial| {
        trial.put(fx!(80), fx!(32));
        trial.world.resize(trial.id(), Vec2::int(17, 15)).unwrap();
        assert_eq!((trial.climb(fx!(2)).stance, trial.now().feet), (Stance::Free, fx!(32)));
        trial.put(fx!(80), fx!(128));
        let end = (0..80).map(|_| trial.climb(fx!(-2))).last().unwrap();
        assert_eq!((end.feet, end.contacts.contains(Contacts::CEILING)), (fx!(94), true));
    });
}

#[test]
fn a_ladder_with_no_landing_holds_at_its_top_and_drops_at_its_bottom() {
    both_ways("spawn hero at=1,2\ntiles\n...\n.H.\n.H.\n...\n...\n###\nend", |trial| {
        let top = (0..60).map(|_| trial.climb(fx!(-3))).last().unwrap();
        assert_eq!((top.feet, top.stance), (fx!(33), Stance::Climbing));
        let end = (0..60).map(|_| trial.climb(fx!(3))).last().unwrap();
        assert_eq!((end.feet, end.stance), (fx!(160), Stance::Free));
    });
}
