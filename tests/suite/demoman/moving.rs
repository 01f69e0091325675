//! Getting about.

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::sim::Fact;
use ressort_tests::program::run;

use super::{FLAT, level, play};

#[test]
fn with_no_direction_the_jump_is_a_leap_of_three_to_four_tiles_straight_up_under_any_gravity() {
    for gravity in [900, 1900, 4000] {
        for keys in ["1:- 1:J 90:-", "1:- 91:J"] {
            let run = play(&format!("scene gravity={gravity}\n{FLAT}"), keys);
            assert!((fx!(3)..fx!(4)).contains(&run.rise()) && run.last().grounded());
            assert!(run.path.iter().all(|body| body.centre().x == fx!(176)));
        }
    }
}

#[test]
fn with_a_direction_it_is_a_fixed_hop_of_one_to_two_tiles_with_almost_no_steering() {
    let length = |keys: &str| {
        let run = play(FLAT, keys);
        assert!((fx!(1)..fx!(2)).contains(&run.rise()));
        let flight: Vec<_> =
            run.path.windows(2).filter(|pair| !pair[0].grounded() || !pair[1].grounded()).collect();
        flight.last().unwrap()[1].centre().x - flight[0][0].centre().x
    };
    let standing = length("1:- 1:RJ 40:-");
    assert!((standing - fx!(96)).abs() < fx!(4));
    assert_eq!((length("20:R 1:RJ 40:-"), length("1:- 1:LJ 40:-")), (standing, -standing));
    for steered in [length("1:- 1:RJ 40:R"), length("1:- 1:RJ 40:L")] {
        assert!(steered != standing && (steered - standing).abs() < fx!(4));
    }
}

#[test]
fn a_hop_clears_a_two_tile_gap_and_walking_does_not() {
    let gap = "spawn spartan at=1,2\ntiles\n.\n.\n.\n###..####\nend";
    for run_up in [12, 17, 23] {
        let run = play(gap, &format!("{run_up}:R 1:RJ 60:R"));
        assert!(run.last().grounded() && run.last().centre().x > fx!(200));
    }
    assert_eq!(play(gap, "90:R").says("lives"), Fact::Whole(2));
}

#[test]
fn up_climbs_a_ladder_down_descends_it_and_down_with_jump_drops_through_a_ledge() {
    let tower = "spawn spartan at=1,3\ntiles\n.\n=T==\n.H\n.H\n####\nend";
    let feet = |keys| play(tower, keys).last().feet().y.floor();
    assert_eq!(
        ["70:U", "70:U 70:D", "70:U 20:R 60:D", "70:U 20:R 1:DJ 40:-", "20:U 60:UF"].map(feet),
        [32, 128, 32, 128, 93]
    );
    assert!(play(tower, "40:U 1:DJ 9:D").last().velocity.y > fx!(4), "down with jump drops off it");
    assert!(play(tower, "20:U 1:RJ 5:-").last().velocity.x > fx!(3), "a hop leaves the ladder");
}

#[test]
fn grab_rides_a_zipline_and_being_crushed_costs_a_life() {
    let pit =
        "zipline from=1,1 to=9,2\nspawn spartan at=1,1\ntiles\n.\n.\n##\n.\n##......######\nend";
    let run = play(pit, "1:G 240:-");
    assert!(
        run.last().grounded()
            && run.last().centre().x > fx!(300)
            && run.says("lives") == Fact::Whole(3)
    );

    let press = "path down 1,0 1,3 speed=90\nspawn block at=1,0 path=down\nspawn spartan at=1,2\ntiles\n.\n.\n.\n###\nend";
    assert_eq!(play(press, "40:-").says("lives"), Fact::Whole(2));
}

#[test]
fn a_hop_out_of_a_current_has_no_burst_of_speed_and_the_exit_stays_where_it_is() {
    let river = "legend w flags=water flow=-200,0\nspawn spartan at=9,2\nspawn exit at=19,2\ntiles\n.\n.\nwwwwwwwwwwwwwwwwwwww\n####################\nend";
    let run = play(river, "20:R 1:RJ 40:R");
    let gains = run.path.windows(2).map(|pair| pair[1].velocity.x - pair[0].velocity.x);
    assert_eq!(gains.max(), Some(fx!(0.625)), "it gains no faster than a run does");
    assert_eq!(run.sim.world().find("exit").unwrap().feet(), Vec2::int(624, 96));
}

#[test]
fn on_the_hills_the_player_is_grounded_to_the_end_of_the_conveyor_and_falls_off_it() {
    let lines = run::<Demoman>(&[
        "sim",
        "--scene",
        &level("hills"),
        "--keys",
        "600:R",
        "--follow",
        "spartan",
    ])
    .lines();
    let number = |frame: usize, key: &str| lines[frame][key].as_f64().unwrap();
    let falls_at = lines.iter().position(|line| line["grounded"] == false).unwrap();
    let end_of_conveyor = 24.0 * 32.0;
    assert!(
        number(falls_at - 1, "x") - 9.0 < end_of_conveyor
            && number(falls_at, "x") - 9.0 >= end_of_conveyor
    );
    assert_eq!((lines.len(), number(599, "y") + 15.0), (601, 10.0 * 32.0));
    assert_eq!(
        (0..falls_at).map(|frame| number(frame, "y") + 15.0).reduce(f64::min),
        Some(5.0 * 32.0),
        "it went over the hills"
    );
}

#[test]
fn down_ducks_and_the_aim_button_holds_the_player_still() {
    assert!(play(FLAT, "5:D").last().half().y < fx!(10));
    assert_eq!(play(FLAT, "5:D 2:-").last().half().y, fx!(15));
    let aiming = play(FLAT, "30:ALU");
    assert_eq!((aiming.last().centre().x, aiming.last().facing), (fx!(176), Side::Left));
}

#[test]
fn the_player_rides_the_rope_until_jump_cuts_loose_and_then_the_chopper_leaves() {
    let entry = "path in 2,1 8,1 speed=90 mode=once\nrope name=drop from=2,1 to=2,4\n\
        spawn chopper at=2,1 path=in rope=drop\nspawn spartan at=2,2.5\n\
        tiles\n.\n.\n.\n.\n.\n.\n.\n####################\nend";
    let hanging = play(entry, "900:-");
    assert_eq!(hanging.last().stance(), Stance::Hanging);
    assert!(hanging.last().centre().x > fx!(230) && hanging.last().head().y > fx!(135));
    let loose = play(entry, "200:- 1:J 400:-");
    assert!(loose.last().grounded() && loose.rise() == Fx::ZERO);
    assert_eq!((hanging.health("chopper").len(), loose.health("chopper").len()), (1, 0));
}
