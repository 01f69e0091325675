//! What the calls that change a body or the map leave behind, and bodies that are out of the ordinary.

use ressort_core::prelude::*;
use ressort_tests::trial::both_ways;

#[test]
fn a_body_takes_only_a_path_that_is_there_and_then_follows_that_one() {
    let paths = "path up 0,0 speed=600 mode=once\npath along 3,2 speed=600 mode=once";
    both_ways(&format!("{paths}\nspawn hero at=0,2\ntiles\n....\n.\n.\n####\nend"), |trial| {
        assert!(!trial.world.take_path(trial.id(), "down"));
        assert!(trial.world.take_path(trial.id(), "along"));
        let end = trial.wait(20);
        assert_eq!((end.x, end.feet), (fx!(112), fx!(96)));
    });
}

#[test]
fn what_is_no_collider_touches_nothing_can_be_walled_in_and_still_falls_out() {
    both_ways("spawn hero at=0,0\ntiles\n.\n#\nend", |trial| {
        assert!(trial.now().grounded);
        trial.world.set_behaviours(trial.id(), Behaviours::GRAVITY).unwrap();
        assert_eq!(trial.now().contacts, Contacts::empty());
        assert_eq!(trial.world.set_tile(trial.cell(0, 0), '#'), Ok(()));
        trial.wait(30);
        assert_eq!(trial.world.incidents(), [Incident::FellOut(trial.id())]);
    });
}

#[test]
fn a_body_that_floats_rises_no_faster_than_it_would_fall_and_is_not_said_to_hang() {
    let shaft = format!("tiles\n#\n{}#\nend", "u\n".repeat(12));
    let scene = format!("scene maxfall=120\nlegend u weight=-1\nspawn hero at=0,12\n{shaft}");
    both_ways(&scene, |trial| {
        assert_eq!(trial.step().velocity.y, -trial.world.gravity);
        assert_eq!(trial.wait(20).velocity.y, fx!(-2));
    });
    both_ways("legend u weight=0\nspawn hero at=0,1\ntiles\nu\nu\nu\nu\n#\nend", |trial| {
        assert_eq!(trial.wait(60).feet, fx!(64));
    });
}

#[test]
fn a_rising_body_goes_round_the_nearer_corner_of_a_small_ceiling() {
    let scene = "entity at=2,1 hw=1 hh=4 beh=solid\nspawn hero at=2,2 corner=20";
    both_ways(&format!("{scene}\ntiles\n.....\n.\n.\n#####\nend"), |trial| {
        trial.put(fx!(83), fx!(96));
        trial.jump(fx!(9));
        assert_eq!(trial.wait(3).x, fx!(81) + trial.now().half.x);
    });
}

#[test]
fn a_zipline_that_is_strung_uphill_drops_its_body_at_the_end_where_it_starts() {
    let map = "tiles\n................\n.\n.\n##\n.\n.\n################\nend";
    both_ways(&format!("zipline from=10,3 to=1,1\nspawn hero at=1,2\n{map}"), |trial| {
        trial.jump(fx!(5));
        trial.wait(5);
        trial.world.grab(trial.id()).unwrap();
        assert!((0..400).any(|_| trial.step().stance != Stance::Hanging));
        assert!((336..345).contains(&trial.now().x.floor()), "{:?}", trial.now());
    });
}

#[test]
fn a_floor_is_found_only_below_the_point_and_within_the_depth() {
    both_ways("tiles\n.\n/\nend", |trial| {
        let floor = |y, depth| trial.world.floor_below(Vec2::int(16, y), Fx::int(depth));
        assert_eq!([floor(40, 8), floor(40, 7), floor(50, 9)], [Some(fx!(48)), None, None]);
    });
}
