//! The mover's short cuts give what the general way gives, on the plain ground where they are taken.

use ressort_core::prelude::*;
use ressort_tests::trial::both_ways;

#[test]
fn a_walk_along_a_floor_meets_each_thing_at_its_end_as_the_general_way_does() {
    let ends = [
        ("", "........#...", "############"),
        ("", "............", "########...#"),
        ("", "........^...", "############"),
        ("", "........~~..", "############"),
        ("", "......../###", "############"),
        ("", "............", "########<<<<"),
        ("", "............", "####====^###"),
        ("entity at=8,1 hw=8 hh=8 beh=solid\n", "............", "############"),
    ];
    for (more, row, floor) in ends {
        for (half, speed) in [(3, fx!(0.75)), (9, fx!(2.5)), (20, fx!(1)), (9, fx!(7))] {
            let map = format!("tiles\n............\n{row}\n{floor}\n############\nend");
            both_ways(&format!("{more}spawn hero at=1,1 hw={half} hh=9\n{map}"), |trial| {
                for step in 0..(Fx::int(420) / speed).ceil() {
                    let way = if speed * step < fx!(300) { speed } else { -speed };
                    trial.throw(Vec2::new(way, trial.now().velocity.y));
                    trial.advance_both_ways();
                }
            });
        }
    }
}

#[test]
fn a_fast_fall_lands_on_the_first_floor_in_its_way_as_the_general_way_does() {
    for floor in ["=", "#"] {
        for speed in [3, 31, 32, 33, 70, 200] {
            both_ways(&format!("spawn hero at=0,0\ntiles\n.\n.\n.\n{floor}\n.\n#\nend"), |trial| {
                trial.throw(Vec2::int(0, speed));
                (0..40).for_each(|_| trial.advance_both_ways());
                assert_eq!(trial.now().feet, fx!(96));
            });
        }
    }
}
