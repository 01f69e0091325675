//! `prove`, and the search that it runs.

use demoman::Demoman;
use depot::Depot;
use proptest::prelude::*;
use ressort_core::replay::lab::Answer;
use ressort_tests::desktop::wait_for;
use ressort_tests::halls::Halls;
use ressort_tests::maze::{Quirks, figures, naive, prove};
use ressort_tests::program::{Folder, program, run};
use ressort_tests::{repository, seeded};
use serde_json::{Value, json};

const FIGURES: [&str; 5] = ["shortest", "states", "won_states", "dead_states", "first_dead"];

fn claims_nothing(report: &Value) -> bool {
    report["exhausted"] == false
        && report["winnable"] == "unknown"
        && FIGURES.iter().all(|it| report[it].is_null())
}

fn plain(places: u8) -> Quirks {
    Quirks { places, ..Quirks::default() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_figure_is_that_of_a_naive_search(seed: u64, places in 3..24_u8, [reads_presses, has_turns, has_tokens]: [bool; 3], beat in 0..4_u32) {
        // Waiting is no move of a game of turns, so there the frame is left alone.
        let beat = if has_turns { 0 } else { beat };
        let quirks = Quirks { reads_presses, has_turns, has_tokens, beat, ..plain(places) };
        let (proof, truth) = (prove(quirks, seed, beat > 0), naive(quirks, seed, if beat > 0 { 6 } else { 1 }));
        prop_assert_eq!((figures(&proof), &proof.obstacle), (truth, &None));
        prop_assert_eq!(proof.winnable, if truth[0].is_some() { Answer::Yes } else { Answer::No });
    }
}

/// The proofs of some mazes that have a win with these `quirks`, and another without.
fn changed_by(quirks: Quirks, period: u32) -> impl Iterator<Item = u64> {
    let without = Quirks {
        has_tokens: quirks.has_tokens,
        has_turns: quirks.has_turns,
        ..plain(quirks.places)
    };
    (0..).filter(move |&seed| naive(quirks, seed, period)[0] != naive(without, seed, 1)[0]).take(4)
}

#[test]
fn a_field_that_is_wrongly_ignored_is_named_and_nothing_is_claimed() {
    for (quirks, field) in [
        (Quirks { bonus: Some(3), ..plain(16) }, "game.score"),
        (Quirks { bonus: Some(40), ..plain(30) }, "game.score"),
        (Quirks { bonus: Some(9), has_turns: true, ..plain(30) }, "game.score"),
        (Quirks { reads_age: true, has_tokens: true, ..plain(16) }, "].role.age"),
    ] {
        // In a maze that is soon over, the field may never come to matter.
        let has_loops = |&seed: &u64| naive(quirks, seed, 1)[1] > Some(6);
        for seed in (0..).filter(has_loops).take(4) {
            let proof = prove(quirks, seed, false);
            assert!(
                proof.wrong.as_ref().is_some_and(|it| it.ends_with(field) && !it.contains(',')),
                "{seed}: {proof:?}"
            );
            assert!(
                !proof.exhausted && proof.winnable != Answer::No && figures(&proof) == [None; 5]
            );
        }
    }
}

#[test]
fn a_wrong_period_is_named_and_with_none_every_frame_is_new() {
    let quirks = Quirks { beat: 4, ..plain(12) };
    for seed in changed_by(quirks, 4) {
        assert_eq!(prove(quirks, seed, true).wrong.as_deref(), Some("world.frame"));
        let proof = prove(quirks, seed, false);
        assert_eq!(proof.shortest, naive(quirks, seed, 4)[0]);
        assert!(!proof.exhausted && proof.obstacle.unwrap().fix.contains("Game::PERIOD"));
    }
}

#[test]
fn where_the_order_of_entities_matters_it_is_counted() {
    let quirks = Quirks { reads_order: true, has_tokens: true, ..plain(14) };
    for seed in changed_by(quirks, 1) {
        assert_eq!(prove(quirks, seed, false).shortest, naive(quirks, seed, 1)[0], "{seed}");
    }
}

#[test]
fn moves_that_leave_out_waiting_gain_it_and_those_that_leave_out_more_are_refused() {
    let turns = Quirks { has_turns: true, ..plain(12) };
    assert_eq!(prove(turns, 1, false).moves.len(), 2);
    let timed = prove(Quirks { beat: 3, ..turns }, 1, true);
    assert!(timed.exhausted && timed.moves.len() == 3);
    assert_eq!(
        prove(Quirks { has_chord: true, ..turns }, 1, false).wrong.as_deref(),
        Some("moves")
    );
}

#[test]
fn a_shaft_that_is_too_deep_cannot_be_won_and_one_that_is_not_can() {
    let folder = Folder::default();
    let shaft = |depth: usize| {
        // A wide hero leaves few places to stand. `./build.sh limits` has the usual one.
        let walls = "###..###\n".repeat(depth);
        let scene = format!(
            "scene\nspawn spartan at=3.5,{depth} hw=30\nspawn exit at=5,0\ntiles\n........\n{walls}########\nend"
        );
        let (scene, win) = (folder.write("shaft.rml", scene), folder.path("win.rr"));
        run::<Demoman>(&[
            "prove",
            "--scene",
            &scene,
            "--buttons",
            "LRJ",
            "--out",
            &win,
            "--steps",
            "2000000",
        ])
    };
    let deep = shaft(4).expect(90);
    assert_eq!(
        (&deep["exhausted"], &deep["winnable"], &deep["first_dead"]),
        (&json!(true), &json!("no"), &json!(0))
    );
    assert_eq!(
        (&deep["states"], &deep["buttons"], deep["moves"].as_array().unwrap().len()),
        (&deep["dead_states"], &json!("LRJ"), 8)
    );
    assert_eq!(folder.names(), ["shaft.rml"]);
    let shallow = shaft(3).expect(0);
    let played =
        run::<Demoman>(&["shot", &folder.path("end.png"), "--replay", &folder.path("win.rr")])
            .expect(0);
    assert_eq!((&played["done"], &played["frames"]), (&json!(1), &shallow["shortest"]));
}

#[test]
#[ignore = "takes most of a minute"]
fn at_the_limits_the_usual_hero_cannot_leave_a_shaft_two_tiles_wide() {
    let (folder, walls) = (Folder::default(), "####..####\n".repeat(5));
    let scene = folder.write(
        "shaft.rml",
        format!("scene\nspawn spartan at=4,5\nspawn exit at=8,0\ntiles\n.\n{walls}##########\nend"),
    );
    assert_eq!(
        run::<Demoman>(&["prove", "--scene", &scene, "--buttons", "LRJ"]).expect(90)["winnable"],
        "no"
    );
}

#[test]
fn going_to_and_fro_between_rooms_makes_no_new_state() {
    let folder = Folder::default();
    let room = |name: &str, rest: &str| {
        folder
            .write(&format!("{name}.rml"), format!("scene name={name}\n{rest}\ntiles\n..\n##\nend"))
    };
    room("west", "edge right to=middle\nspawn coin at=0,0");
    room("east", "edge left to=middle\nspawn coin at=1,0");
    let scene = room("middle", "edge left to=west\nedge right to=east\nspawn hero at=0,0");
    let report =
        run::<Halls>(&["prove", "--scene", &scene, "--buttons", "LR", "--steps", "2000000"])
            .expect(90);
    assert_eq!(
        (&report["exhausted"], &report["winnable"]),
        (&json!(true), &json!("no")),
        "{report}"
    );
}

#[test]
fn a_stick_is_not_exhausted_by_its_buttons_unless_those_are_all_that_is_asked_for() {
    let folder = Folder::default();
    let scene = folder.write(
        "job.rml",
        "scene tile=10\nspawn helo at=0,0\nspawn crate at=6,0\nspawn village at=90,0",
    );
    let report = run::<dusty::Dusty>(&["prove", "--scene", &scene, "--steps", "20000"]).expect(90);
    assert!(claims_nothing(&report) && report["moves"].as_array().unwrap().len() == 32);
    assert_eq!(
        run::<dusty::Dusty>(&["prove", "--scene", &scene, "--buttons", "-", "--steps", "9000"])
            .expect(90)["winnable"],
        "no"
    );
    assert!(run::<Depot>(&["prove", "--buttons", "LQ"]).error(2).contains("no button `Q`"));
}

#[test]
fn the_win_and_the_way_to_get_stuck_are_the_same_on_any_threads_and_verify() {
    let folder = Folder::default();
    let on = |threads| {
        let flags = [
            "prove",
            "--scene",
            "7",
            "--threads",
            threads,
            "--out",
            &folder.path("win.rr"),
            "--stuck",
            &folder.path("stuck.rr"),
        ];
        (run::<Depot>(&flags).expect(0), folder.read("win.rr"), folder.read("stuck.rr"))
    };
    let (report, ..) = on("1");
    assert_eq!(on("1"), on("3"));
    for (file, figure, done) in [("win.rr", "shortest", 1), ("stuck.rr", "first_dead", 0)] {
        let flags = [
            "shot",
            &folder.path("end.png"),
            "--replay",
            &folder.path(file),
            "--save",
            &folder.path("end.save"),
            "--force",
        ];
        let end = run::<Depot>(&flags).expect(0);
        assert_eq!((&end["moves"], &end["done"]), (&report[figure], &json!(done)));
    }
    assert_eq!(
        run::<Depot>(&["prove", "--load", &folder.path("end.save")]).expect(90)["winnable"],
        "no"
    );
}

#[test]
fn running_out_of_memory_steps_or_time_claims_nothing() {
    for limit in [["--memory", "4"], ["--steps", "5000"], ["--seconds", "0"]] {
        let report = run::<Depot>(&[&["prove", "--scene", "12"], &limit[..]].concat()).expect(90);
        assert!(
            claims_nothing(&report) && report["message"].as_str().unwrap().contains("ran out of"),
            "{report}"
        );
    }
}

#[test]
fn a_killed_search_goes_on_from_its_checkpoint_to_the_same_figures() {
    let folder = Folder::default();
    let path = folder.path("all.proof");
    let flags = ["prove", "--scene", "12", "--checkpoint", &path];
    let mut killed =
        program("depot").args(flags).stdout(std::process::Stdio::null()).spawn().unwrap();
    wait_for("a checkpoint", || std::fs::metadata(&path).ok().filter(|it| it.len() > 200_000));
    killed.kill().and_then(|()| killed.wait()).unwrap();
    // As if it had died in the middle of a record.
    let bytes = std::fs::read(&path).unwrap();
    folder.write("all.proof", &bytes[..bytes.len().min(1_000_000) - 7]);

    let starved = run::<Depot>(&[&flags[..], &["--memory", "1"]].concat()).expect(90);
    let (resumed, whole) = (run::<Depot>(&flags).expect(0), run::<Depot>(&flags[..3]).expect(0));
    assert!(claims_nothing(&starved) && resumed["resumed_at"].as_u64() > Some(3000), "{resumed}");
    assert!(FIGURES.iter().all(|it| resumed[it] == whole[it] && whole[it].is_u64()));
    assert_eq!(run::<Depot>(&flags).expect(0)["resumed_at"], whole["states"]);
}

#[test]
fn a_checkpoint_of_anything_else_is_kept_and_never_believed() {
    let folder = Folder::default();
    let frozen = std::fs::read(repository("tests/compat/2/depot.proof")).unwrap();
    let (old, notes, own) = (
        folder.write("old.proof", &frozen),
        folder.write("notes", "mine"),
        folder.path("own.proof"),
    );
    let prove = |scene, path: &str, more: &[&str]| {
        run::<Depot>(&[&["prove", "--scene", scene, "--checkpoint", path], more].concat())
    };
    prove("1", &own, &[]).expect(0);
    assert!(
        [prove("1", &old, &[]), prove("2", &own, &[])]
            .iter()
            .all(|it| it.error(1).contains("another level"))
    );
    assert!(
        prove("1", &notes, &[]).error(1).contains("already there")
            && folder.read("notes") == "mine"
    );
    assert_eq!(std::fs::read(&old).unwrap(), frozen);
    assert!(prove("1", &old, &["--force"]).expect(0)["resumed_at"].is_null());
}
