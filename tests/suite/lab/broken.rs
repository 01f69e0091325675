//! No verb passes a replay that has stopped reproducing, and a panic leaves one that reaches it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ressort_cli::{App, Opener};
use ressort_core::prelude::*;
use ressort_formats::rr;
use ressort_tests::program::{Folder, Ran, run_app};
use ressort_tests::shaky::{DRIFTS_FROM, HALL, PANICS_AT, Shaky};
use serde_json::json;

use crate::play_loop::Script;

/// A window that is closed after two seconds.
const WATCHED: Opener = |_, show| {
    show(&mut Script::new(60, [], 2010));
    Ok(())
};

/// Runs a command line in which `@` stands for `folder`.
fn shaky(folder: &Folder, line: &str) -> Ran {
    let line = line.replace('@', &folder.path(""));
    run_app(&App::<Shaky>::new("1").window(WATCHED), &line.split(' ').collect::<Vec<_>>())
}

fn panics(folder: &Folder, line: &str) -> bool {
    catch_unwind(AssertUnwindSafe(|| shaky(folder, line))).is_err()
}

/// Each verb that plays `run.rr`, mostly asked for only its start, and what it writes.
const VERBS: [(&str, Option<&str>); 10] = [
    ("verify @run.rr", None),
    ("replay @run.rr", None),
    ("diff @run.rr @run.rr", None),
    ("synctest @run.rr --frames 10", None),
    ("shot @a.png --replay @run.rr --at 10", Some("a.png")),
    ("film @run.rr --to 3 --out @a.gif", Some("a.gif")),
    ("audio @run.rr --to 10 --out @a.wav", Some("a.wav")),
    ("trace @run.rr --to 10 --out @a.trace", Some("a.trace")),
    ("shrink @run.rr --until won --out @short.rr", None),
    ("rebase @run.rr --out @new.rr", None),
];

fn recorded() -> Folder {
    let folder = Folder::default();
    shaky(&folder, "sim --keys 240:R --record @run.rr").expect(0);
    folder
}

/// Every verb exits with 90 and names these checkpoints. Those that show a run still show it, and
/// those that would make a replay of it make none.
#[track_caller]
fn assert_all_stop_between(folder: &Folder, good: u32, bad: u32) {
    for (line, _) in VERBS {
        let facts = shaky(folder, line).facts(90);
        let said = ["verified", "last_good_frame", "first_divergent_frame"].map(|key| &facts[key]);
        assert_eq!(json!(said), json!([false, good, bad]), "{line}");
    }
    let mut written: Vec<_> = VERBS.iter().filter_map(|verb| verb.1).chain(["run.rr"]).collect();
    written.sort_unstable();
    assert_eq!(folder.names(), written);
}

#[test]
fn a_replay_that_reproduces_passes_every_verb() {
    let folder = recorded();
    for (line, _) in VERBS.into_iter().filter(|verb| !verb.0.starts_with("shrink")) {
        assert_ne!(shaky(&folder, line).facts(0)["verified"], false, "{line}");
    }
}

#[test]
fn after_a_change_to_the_rules_every_verb_says_where_the_replay_stops_reproducing() {
    let folder = recorded();
    DRIFTS_FROM.set(130);
    assert_all_stop_between(&folder, 120, 180);
}

#[test]
fn an_edit_to_the_last_checksum_alone_stops_every_verb() {
    let folder = recorded();
    let mut replay = rr::parse(&folder.read("run.rr")).unwrap();
    replay.end = replay.end.map(|end| ressort_core::math::Digest(end.0 ^ 1 << 40 ^ 1));
    folder.write("run.rr", rr::write(&replay, &Shaky::CONTROLS));
    assert_all_stop_between(&folder, 180, 240);
}

#[test]
fn a_panic_after_the_part_that_was_asked_for_counts_against_the_replay() {
    let folder = recorded();
    PANICS_AT.set(200);
    for (line, _) in &VERBS[3..] {
        assert_eq!(shaky(&folder, line).facts(90)["first_divergent_frame"], 240, "{line}");
    }
}

#[test]
fn a_replay_that_is_cut_off_is_used_as_far_as_it_goes_and_still_fails() {
    let folder = recorded();
    folder.write("run.rr", folder.read("run.rr").split("end ").next().unwrap());
    for (line, _) in VERBS {
        assert_eq!(shaky(&folder, line).facts(90)["complete"], false, "{line}");
    }
    assert_eq!(shaky(&folder, "verify @new.rr").expect(0)["frames"], 240);
}

#[test]
fn a_panic_in_sim_shot_or_play_leaves_a_recording_whose_last_step_panics() {
    for verb in ["sim", "shot @a.png --at 500", "play --bot"] {
        let folder = Folder::default();
        PANICS_AT.set(75);
        assert!(panics(&folder, &format!("{verb} --record @run.rr")), "{verb}");
        let replay = rr::parse(&folder.read("run.rr")).unwrap();
        assert_eq!((replay.frames(), replay.end), (Tick(75), None), "{verb}");
        assert!(panics(&folder, "verify @run.rr"));
        // All before the panic reproduces, and can be looked at.
        let facts = shaky(&folder, "shot @b.png --replay @run.rr --at 74").facts(90);
        assert!(facts["frames"] == 74 && facts["mismatched"].is_null(), "{facts}");
        assert_eq!(shaky(&folder, "replay @run.rr").expect(90)["frames"], 74);
    }
}

#[test]
fn a_panic_in_start_is_a_finding_with_a_replay_that_shows_it() {
    let folder = Folder::default();
    folder.write("a.rml", format!("{HALL}\nentity name=gremlin at=3,3"));
    let facts = shaky(&folder, "hunt --scene @a.rml --out-dir @").facts(90);
    assert_eq!(
        json!([facts["finding"], facts["detail"], facts["findings"]]),
        json!(["panic", "a gremlin is in the works", 1])
    );
    assert!(panics(&folder, "verify @panic.rr"));
    assert_eq!(shaky(&folder, "solve --scene @a.rml").expect(90)["panics"], 1);
    for verb in ["sim", "play"] {
        assert!(panics(&folder, &format!("{verb} --scene @a.rml --record @{verb}.rr")));
        assert_eq!(folder.read(&format!("{verb}.rr")), folder.read("panic.rr"));
    }
}
