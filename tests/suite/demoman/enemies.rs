//! Gunners, chargers, drones, nests and Phoenix.

use ressort_core::prelude::*;
use ressort_core::sim::Fact;

use super::{play, range, with_cover};

#[test]
fn three_hits_kill_a_gunner_and_a_wall_stops_bullets_and_sight() {
    let duel = |wall| {
        format!("spawn spartan at=1,1\nspawn gunner at=6,1\ntiles\n.\n....{wall}\n########\nend")
    };
    assert_eq!(play(&duel('.'), "13:F 30:-").says("kills"), Fact::Whole(0));
    let won = play(&duel('.'), "25:F 30:-");
    assert_eq!(
        ["kills", "score", "spawned"].map(|key| won.says(key)),
        [1, 100, 1].map(Fact::Whole)
    );
    assert_eq!(play(&duel('.'), "100:-").last().hp, 90, "it shoots back");

    let walled = play(&duel('#'), "600:F");
    assert_eq!((walled.says("kills"), walled.last().hp), (Fact::Whole(0), 100));
    assert!(!walled.when("Ricochet").is_empty());
}

#[test]
fn a_gunner_patrols_its_floor_and_never_walks_off_it() {
    let scene = "spawn spartan at=0,6\nspawn gunner at=3,1\ntiles\n.\n...../\\\n..######\n.\n.\n.\n.\n##########\nend";
    let spots = [100, 300, 500, 700, 900]
        .map(|steps| play(scene, &format!("{steps}:-")).sim.world().find("gunner").unwrap().feet());
    assert!(
        spots.iter().all(|spot| spot.y <= fx!(64)) && spots.iter().any(|spot| spot.x > fx!(200)),
        "{spots:?}"
    );
}

#[test]
fn every_enemy_warns_well_before_it_hurts_and_does_nothing_without_a_line_of_sight() {
    for kind in ["gunner", "charger", "drone", "phoenix"] {
        let scene = range(&format!("{kind}@5"));
        let open = play(&scene, "300:-");
        assert!(open.when("Hurt")[0] >= open.when("Warned")[0] + 28, "{kind}");
        let hidden = play(&with_cover(&scene, 3), "300:-");
        assert_eq!((hidden.when("Warned"), hidden.last().hp), (vec![], 100), "{kind}");
    }
}

#[test]
fn a_gunner_that_was_walking_away_faces_the_way_that_it_aims() {
    let run = play(&range("gunner@5 face=right beh=gravity,collider,facing,ai"), "20:-");
    assert_eq!(run.sim.world().find("gunner").unwrap().facing, Side::Left);
}

#[test]
fn a_level_shot_can_be_ducked_and_a_charge_can_be_jumped() {
    assert_eq!(
        ["400:-", "400:D"].map(|keys| play(&range("gunner@6"), keys).last().hp == 100),
        [false, true]
    );
    let charger = range("charger@6").replace("spartan at=1", "spartan at=2");
    assert_eq!(["90:-", "45:- 1:J 44:-"].map(|keys| play(&charger, keys).last().hp), [85, 100]);
}

#[test]
fn a_drone_takes_up_a_place_that_a_diagonal_shot_reaches() {
    let scene = range("drone@5");
    assert_eq!(play(&scene, "400:- 60:F").health("drone"), [2]);
    assert_eq!(play(&scene, "400:- 60:ARUF").health("drone"), [0; 0]);
}

#[test]
fn a_nest_keeps_its_brood_at_the_cap_until_a_heavy_weapon_destroys_it() {
    let nest = |gun| range(&format!("{gun}@1; nest@6 spawns=gunner cap=2 every=1"));
    let ducked = play(&nest("health"), "900:D");
    assert_eq!((ducked.health("gunner").len(), ducked.says("spawned")), (2, Fact::Whole(2)));
    let fought = play(&nest("health"), "900:F");
    assert!(fought.when("Killed").len() > 8 && fought.health("nest") == [8]);
    let silenced = play(&nest("magnum"), "1:- 900:F");
    assert_eq!((silenced.health("nest"), silenced.says("spawned")), (vec![], Fact::Whole(0)));
    assert_eq!(play(&range("nest@15"), "900:-").says("spawned"), Fact::Whole(0), "it is too far");
}

#[test]
fn phoenix_taunts_and_when_hurt_goes_over_the_side_without_dying() {
    let roof = "spawn spartan at=8,1\nspawn magnum at=8,1\nspawn phoenix at=12,1\ntiles\n....................\n.\n###############\nend";
    let run = play(roof, "1:- 160:DF 300:D");
    assert_eq!(
        (run.when("Taunted").len(), run.when("Fled").len(), run.when("Killed").len()),
        (1, 1, 0)
    );
    assert_eq!((run.health("phoenix"), run.says("score")), (vec![], Fact::Whole(2000)));
    let diving = play(roof, &format!("1:- {}:DF", run.when("Fled")[0] + 45));
    assert!(diving.sim.world().find("phoenix").unwrap().centre().x > fx!(480));
}
