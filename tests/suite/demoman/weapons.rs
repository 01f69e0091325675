//! Each weapon, and the reason to use it.

use ressort_core::prelude::*;
use ressort_core::sim::Fact;

use super::{FLAT, play, range, with_cover};

#[test]
fn fire_goes_eight_ways() {
    let bullets = |keys: &str| -> Vec<i32> {
        let run = play(FLAT, keys);
        run.sim
            .world()
            .of_kind(Kind(5))
            .map(|bullet| bullet.velocity.angle().to_degrees().round())
            .collect()
    };
    for (held, degrees) in [
        ("", 0),
        ("R", 0),
        ("RD", 45),
        ("D", 90),
        ("LD", 135),
        ("L", -180),
        ("LU", -135),
        ("U", -90),
        ("RU", -45),
    ] {
        assert_eq!(bullets(&format!("1:J 9:- 2:{held}F")), [degrees]);
    }
    assert_eq!((bullets("1:L 1:F"), bullets("13:F").len()), (vec![-180], 2));
}

#[test]
fn a_pickup_arms_the_player_tab_skips_what_is_empty_and_the_pistol_is_always_left() {
    let armed = range("shotgun@1; grenades@1");
    let holding = |keys| play(&armed, keys).says("weapon");
    assert_eq!(
        ["1:-", "1:- 1:S", "1:- 1:S 1:- 1:S"].map(holding),
        ["shotgun", "grenades", "pistol"].map(Fact::from)
    );
    assert_eq!(play(FLAT, "1:S").says("weapon"), "pistol".into());
    assert_eq!(["1:- 330:F", "1:- 331:F"].map(holding), ["shotgun", "pistol"].map(Fact::from));
}

#[test]
fn the_shotgun_spreads_has_a_short_reach_and_stops_a_charge() {
    let pellets = play(&range("shotgun@1"), "1:- 1:F");
    let ways =
        pellets.sim.world().of_kind(Kind(5)).map(|it| it.velocity.angle().to_degrees().round());
    assert_eq!(ways.collect::<Vec<_>>(), [-10, -5, 0, 5, 10]);

    let far =
        |gun| play(&range(&format!("{gun}@1; barrel@7 hp=9")), "1:- 1:F 40:-").health("barrel");
    assert_eq!([far("shotgun"), far("health")], [[9], [8]]);
    let charged = |gun| play(&range(&format!("{gun}@1; charger@4 hp=99")), "30:- 60:F").last().hp;
    assert_eq!([charged("shotgun"), charged("life")], [100, 85]);
}

#[test]
fn the_magnum_goes_through_a_row_and_hurts_each_of_them_once() {
    let row =
        |gun| range(&format!("{gun}@1; barrel@3 hp=9; crate@5 hp=9 beh=hurtbox; barrel@7 hp=9"));
    let hurt = |gun| {
        let run = play(&row(gun), "1:- 1:F 40:-");
        [run.health("barrel"), run.health("crate")].concat()
    };
    assert_eq!([hurt("magnum"), hurt("health")], [[5, 5, 5], [8, 9, 9]]);
}

#[test]
fn a_grenade_arcs_over_cover_that_stops_bullets() {
    let dug_in = with_cover(&range("grenades@1; gunner@5 beh=hurtbox"), 3);
    assert_eq!(play(&dug_in, "200:F").health("gunner"), [3]);
    let bombed = play(&dug_in, "1:- 1:S 1:F 70:-");
    assert_eq!(
        (bombed.health("gunner"), bombed.when("Blast").len(), bombed.last().hp),
        (vec![], 1, 100)
    );
}

#[test]
fn a_crate_is_solid_until_it_breaks_and_leaves_its_loot() {
    let scene = range("crate@3 loot=magnum");
    assert_eq!(play(&scene, "90:R").last().bounds().max.x, fx!(98));
    assert_eq!(play(&scene, "40:F 90:R").says("weapon"), "magnum".into());
}

#[test]
fn a_barrel_sets_off_the_next_and_hurts_whoever_is_near() {
    let chain = play(&range("barrel@5; barrel@6; gunner@7 beh=hurtbox"), "60:F");
    assert_eq!(
        (chain.when("Blast").len(), chain.health("gunner"), chain.last().hp),
        (2, vec![], 100)
    );
    assert_eq!(play(&range("barrel@2"), "60:F").last().hp, 70);
}
