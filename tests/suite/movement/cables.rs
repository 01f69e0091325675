//! Ropes and ziplines.

use ressort_core::prelude::*;
use ressort_tests::trial::{Seen, both_ways};

const ROPE: &str = "rope name=vine from=5,0 to=5,5\nspawn hero at=5,5\ntiles\n...........\n.\n.\n.\n.\n.\n.\n.\n###########\nend";

fn hand(body: Seen) -> Vec2 {
    Vec2::new(body.x, body.feet - body.half.y * 2)
}

#[test]
fn a_rope_holds_a_body_and_its_swing_stays_on_the_circle_and_never_gains_height() {
    both_ways(ROPE, |trial| {
        assert_eq!(trial.world.grab(trial.id()), trial.world.find_cable("vine"));
        assert_eq!((trial.wait(60).feet, trial.now().stance), (fx!(192), Stance::Hanging));

        trial.throw(Vec2::int(6, 0));
        let swing: Vec<Seen> = (0..600).map(|_| trial.step()).collect();
        assert!(
            swing.iter().all(
                |&now| ((hand(now) - Vec2::int(176, 16)).length() - fx!(146)).abs() < fx!(0.01)
            )
        );
        let tops = swing.windows(3).filter(|w| w[1].feet < w[0].feet && w[1].feet <= w[2].feet);
        let tops: Vec<Seen> = tops.map(|w| w[1]).collect();
        assert!(tops.len() >= 8 && tops[0].x > fx!(250) && tops[1].x < fx!(110), "{tops:?}");
        assert!(tops.windows(2).all(|pair| pair[1].feet >= pair[0].feet));
    });
}

#[test]
fn a_body_climbs_a_rope_between_its_ends_and_jumps_off_it() {
    both_ways(ROPE, |trial| {
        trial.put(fx!(140), fx!(192));
        assert_eq!(trial.world.grab(trial.id()), None, "it is out of reach");
        trial.put(fx!(176), fx!(192));
        trial.world.grab(trial.id()).unwrap();
        assert_eq!((0..10).map(|_| trial.climb(fx!(-2)).feet).last(), Some(fx!(172)));
        assert_eq!((0..99).map(|_| hand(trial.climb(fx!(-2))).y).last(), Some(fx!(20)));
        assert_eq!((0..99).map(|_| hand(trial.climb(fx!(2))).y).last(), Some(fx!(176)));
        assert!(trial.now().can_jump);
        trial.jump(fx!(3));
        assert_eq!((trial.wait(60).feet, trial.world.held_cable(trial.id())), (fx!(256), None));
    });
}

#[test]
fn a_moving_rope_lifts_its_body_and_lets_go_rather_than_drag_it_through_a_ceiling() {
    both_ways(
        &ROPE.replace("tiles\n...........\n.\n.", "tiles\n...........\n.\n###########"),
        |trial| {
            let rope = trial.world.grab(trial.id()).unwrap();
            let mut highest = Fx::MAX;
            for _ in 0..200 {
                trial.world.cable_mut(rope).unwrap().from.y -= Fx::ONE;
                highest = highest.min(hand(trial.step()).y);
            }
            assert_eq!(
                (highest, trial.now().feet, trial.now().stance),
                (fx!(96), fx!(256), Stance::Free)
            );
        },
    );
}

#[test]
fn a_zipline_runs_downhill_and_drops_its_body_at_the_end_or_at_a_wall() {
    for (obstacle, drops_at) in [(".", 336..345), ("........#", 246..248)] {
        let text = format!(
            "zipline from=1,1 to=10,3\nspawn hero at=1,2\ntiles\n................\n.\n.\n##{}\n.\n.\n################\nend",
            &obstacle[obstacle.len().min(2)..]
        );
        both_ways(&text, |trial| {
            trial.jump(fx!(5));
            trial.wait(5);
            trial.world.grab(trial.id()).unwrap();
            let mut speed = fx!(-9);
            while trial.step().stance == Stance::Hanging {
                let (now, on_the_line) = (trial.now(), |x: Fx| fx!(48) + (x - fx!(48)) * 2 / 9);
                assert!(now.velocity.x > speed || now.x < fx!(50));
                assert!(now.x < fx!(70) || (hand(now).y - on_the_line(now.x)).abs() < fx!(0.01));
                speed = now.velocity.x;
            }
            assert!(drops_at.contains(&trial.now().x.floor()), "{:?}", trial.now());
        });
    }
}
