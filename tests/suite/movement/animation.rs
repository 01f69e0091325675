//! Motion that an animation drives, and animation that motion drives.

use ressort_core::prelude::*;
use ressort_core::sim::{Gait, GaitFrame, Glide, Stepper};
use ressort_tests::trial::{Seen, Trial, both_ways};

const LIMP: [i32; 4] = [5, 1, 3, 1];

fn limp() -> Gait {
    Gait::from_distances(LIMP.map(Fx::int)).unwrap()
}

/// Where a planted foot has put the body by the start of each picture.
fn travelled_by(frame: usize) -> Fx {
    Fx::int(LIMP[..frame].iter().sum())
}

fn hobble(trial: &mut Trial, stepper: &mut Stepper, speed: Fx) -> Seen {
    let blocked = trial.now().contacts.intersects(Contacts::WALL);
    trial.run(stepper.advance(&limp(), speed, blocked))
}

#[test]
fn a_stepper_moves_only_with_its_pictures_and_averages_its_speed() {
    for speed in [fx!(0.3), fx!(-1), fx!(2.5), fx!(7)] {
        let (gait, mut stepper, mut walked) = (limp(), Stepper::default(), Fx::ZERO);
        for step in 1..=500 {
            walked += stepper.advance(&gait, speed, false);
            assert_eq!(
                (walked.abs() - travelled_by(stepper.frame())).whole().map(|px| px % 10),
                Some(0),
                "a foot skated"
            );
            assert_eq!(walked.abs() + stepper.owed(), speed.abs() * step);
        }
    }
}

#[test]
fn nothing_builds_up_during_a_pause() {
    let frame = |distance, pause| GaitFrame::new(Fx::int(distance), pause);
    let (gait, mut stepper) = (Gait::new([frame(2, 0), frame(2, 3)]).unwrap(), Stepper::default());
    let moves = [(); 12].map(|()| stepper.advance(&gait, Fx::ONE, false).floor());
    assert_eq!(moves, [0, 2, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0]);
    assert_eq!(Gait::new([frame(0, 9)]), None);
    assert_eq!(Gait::new([frame(3, 0), frame(-1, 0)]), None);
}

#[test]
fn motion_owed_is_dropped_at_a_wall_on_turning_and_on_a_change_of_state() {
    both_ways("spawn hero at=0,0\ntiles\n..#\n###\nend", |trial| {
        let mut stepper = Stepper::default();
        assert_eq!((0..200).map(|_| hobble(trial, &mut stepper, fx!(0.9)).x).last(), Some(fx!(55)));
        while !hobble(trial, &mut stepper, fx!(0.9)).contacts.contains(Contacts::RIGHT) {}
        trial.world.set_tile(trial.cell(2, 0), '.').unwrap();
        assert_eq!((hobble(trial, &mut stepper, fx!(0.9)).x, stepper.owed()), (fx!(55), fx!(0.9)));
    });

    let (gait, mut owing) = (limp(), Stepper::default());
    assert_eq!((owing.advance(&gait, fx!(4), false), owing.owed()), (Fx::ZERO, fx!(4)));
    let after = |change: fn(&mut Stepper), speed| {
        let mut stepper = owing;
        change(&mut stepper);
        (stepper.advance(&gait, speed, false), stepper.owed())
    };
    assert_eq!(after(|_| {}, fx!(1)), (fx!(5), Fx::ZERO));
    assert_eq!(after(|_| {}, fx!(-1)), (Fx::ZERO, fx!(1)));
    assert_eq!(after(|_| {}, Fx::ZERO), (Fx::ZERO, Fx::ZERO));
    assert_eq!(after(Stepper::reset, fx!(1)), (Fx::ZERO, fx!(1)));
}

#[test]
fn a_slopes_rise_follows_the_step_really_taken() {
    both_ways("spawn hero at=0,2\ntiles\n......\n../\\..\n./##\\.\n######\nend", |trial| {
        let mut stepper = Stepper::default();
        while trial.now().x < fx!(175) {
            let now = hobble(trial, &mut stepper, fx!(0.7));
            let height = (fx!(73) - (now.x - fx!(96)).abs()).clamp(Fx::ZERO, fx!(64));
            assert_eq!((now.feet, now.grounded), (fx!(96) - height, true));
        }
    });
}

#[test]
fn a_glide_keeps_the_picture_still_while_the_hitbox_moves_evenly() {
    for speed in [fx!(0.3), fx!(-1.25), fx!(23)] {
        let (gait, mut glide) = (limp(), Glide::default());
        for step in 1..=500 {
            glide.advance(&gait, speed);
            let picture = speed.abs() * step - glide.lag();
            assert_eq!((picture - travelled_by(glide.frame())).whole().map(|px| px % 10), Some(0));
            assert!(glide.lag() >= Fx::ZERO && glide.lag() < Fx::int(LIMP[glide.frame()]));
        }
    }
}
