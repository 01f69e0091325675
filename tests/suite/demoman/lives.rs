//! Health, lives, continues, checkpoints and hostages.

use ressort_core::prelude::*;
use ressort_core::sim::Fact;

use super::{play, range};

#[test]
fn damage_comes_with_a_moment_of_safety_and_costs_lives_until_the_game_is_lost() {
    let fire = "spawn spartan at=1,0\ntiles\n.^.\n###\nend";
    assert_eq!(["60:-", "61:-"].map(|keys| play(fire, keys).last().hp), [80, 60]);
    let down = play(fire, "250:R");
    assert_eq!(down.says("lives"), Fact::Whole(3), "walking out of the fire saves it");
    let down = play(fire, "250:-");
    assert_eq!((down.says("lives"), down.says("phase")), (Fact::Whole(2), Fact::Whole(2)));
    assert_eq!(play(fire, "340:-").last().hp, 100);
    assert_eq!(play(fire, "900:-").says("lives"), Fact::Whole(2), "it comes back beside the fire");
    let pit = "spawn spartan at=0,0\ntiles\n..\n#.\nend";
    let ends =
        [3, 9].map(|lives| play(&format!("set lives={lives}\n{pit}"), "1300:R").sim.outcome());
    assert_eq!(ends, [Outcome::Lost, Outcome::Running]);

    let touch = "spawn spartan at=0,0\nspawn gunner at=0,0 beh=touchhurt\ntiles\n.\n#\nend";
    assert_eq!(play(touch, "5:-").last().hp, 85);
}

#[test]
fn touching_a_hostage_frees_them_and_the_exit_opens_only_when_all_are_free() {
    let rescue = "spawn spartan at=3,0\nspawn hostage at=0,0\nspawn hostage at=1,0\nspawn exit at=5,0\ntiles\n.\n######\nend";
    let ends = |scene: &str, keys| {
        let run = play(scene, keys);
        (run.says("hostages"), run.sim.outcome())
    };
    assert_eq!(ends(rescue, "90:R"), ("0/2".into(), Outcome::Running));
    assert_eq!(ends(rescue, "25:L 90:R"), ("1/2".into(), Outcome::Running));
    assert_eq!(ends(rescue, "60:L 90:R"), ("2/2".into(), Outcome::Won));
    assert_eq!(
        ends(&format!("set hostages=1\n{rescue}"), "25:L 90:R"),
        ("1/1".into(), Outcome::Won)
    );
}

#[test]
fn the_player_comes_back_on_top_of_what_has_taken_its_place_and_never_into_fire() {
    let buried = play(
        "spawn spartan at=0,9\nspawn crate at=0,0\ntiles\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n#..\nend",
        "30:R 400:-",
    );
    assert_eq!(
        (buried.says("lives"), buried.says("phase"), buried.last().feet().y),
        (Fact::Whole(2), Fact::Whole(1), fx!(292))
    );

    let burnt =
        play("spawn spartan at=0,0\nspawn hostage at=3,0\ntiles\n...^.\n#####\nend", "38:R 900:-");
    assert_eq!(
        (burnt.says("hostages"), burnt.says("lives"), burnt.last().centre().x),
        ("1/1".into(), Fact::Whole(2), fx!(16))
    );
}

#[test]
fn a_continue_gives_the_lives_back_and_costs_the_score_until_there_are_none_left() {
    let pit =
        "set lives=1 continues=1\nspawn spartan at=1,0\nspawn hostage at=1,0\ntiles\n....\n##\nend";
    let facts = |keys| {
        let run = play(pit, keys);
        ["phase", "lives", "continues", "score"].map(|key| run.says(key))
    };
    assert_eq!(facts("40:R 200:-"), [5, 0, 1, 500].map(Fact::Whole));
    assert_eq!(facts("40:R 200:- 1:J 5:-"), [1, 1, 0, 0].map(Fact::Whole));
    assert_eq!(facts("40:R 200:- 1:J 5:- 40:R 100:-"), [4, 0, 0, 0].map(Fact::Whole));
    assert_eq!(facts("40:R 800:-"), [4, 0, 1, 500].map(Fact::Whole), "the offer runs out");
}

#[test]
fn the_player_comes_back_at_the_last_checkpoint() {
    let run = play(
        "spawn spartan at=0,0\nspawn checkpoint at=3,0\ntiles\n........\n#####\nend",
        "100:R 150:-",
    );
    assert_eq!((run.says("lives"), run.last().feet()), (Fact::Whole(2), Vec2::int(112, 32)));
    assert_eq!(run.when("Checkpoint").len(), 1);
}

#[test]
fn a_medkit_waits_until_it_is_needed_and_a_1up_is_a_life() {
    let healthy = play(&range("health@3; life@4"), "60:R");
    assert_eq!((healthy.health("health").len(), healthy.says("lives")), (1, Fact::Whole(4)));
    let hurt = play(&range("barrel@2; health@4"), "30:F 60:R");
    assert_eq!((hurt.path[29].hp, hurt.last().hp, hurt.health("health").len()), (70, 100, 0));
}

#[test]
fn the_player_comes_back_neither_through_a_roof_nor_over_a_pit() {
    let corridor = "path shut 0,3 1,3 speed=30 mode=once\nspawn block at=0,3 path=shut\nspawn spartan at=1,3\n\
        spawn exit at=5,1\ntiles\n..........\n..........\n##########\n.........^\n##########\nend";
    let run = play(corridor, "120:R 420:- 20:R");
    assert_eq!((run.says("lives"), run.last().feet().y), (Fact::Whole(2), fx!(128)));
    assert!(run.last().centre().x > fx!(80), "it is not shut in behind the block");

    let pit = "spawn spartan at=1,2\nspawn checkpoint at=4,2\ntiles\n.\n.\n.\n####..####\nend";
    let run = play(pit, "60:R 900:-");
    assert_eq!((run.says("lives"), run.last().grounded()), (Fact::Whole(2), true));
}
