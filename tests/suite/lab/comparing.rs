//! `trace`, `diff` and `synctest`.

use ressort_core::prelude::*;
use ressort_formats::trace;
use ressort_tests::program::{Folder, run, unsealed};
use ressort_tests::shaky::{DRIFTS_FROM, LEAK, Shaky};
use ressort_tests::toy::Toy;
use serde_json::{Value, json};

fn difference(report: &Value) -> Value {
    ["frame", "entity", "field", "a", "b"].iter().map(|&key| report[key].clone()).collect()
}

#[test]
fn diff_names_the_field_in_which_two_builds_part_whatever_frames_the_traces_cover() {
    let folder = Folder::default();
    let replay = folder.path("run.rr");
    run::<Shaky>(&["sim", "--keys", "200:R", "--record", &replay]).expect(0);
    let traced = |name: &str, flags: &[&str]| {
        let ran = run::<Shaky>(&[&["trace", &replay, "--out", &folder.path(name)], flags].concat());
        ran.expect(if DRIFTS_FROM.get() == 77 { 90 } else { 0 });
        folder.path(name)
    };
    let (here, part, early) = (
        traced("a", &[]),
        traced("b", &["--from", "60", "--to", "120"]),
        traced("c", &["--to", "9"]),
    );
    DRIFTS_FROM.set(77);
    let there = traced("d", &["--from", "30"]);
    for own in [&here, &part] {
        let report = run::<Shaky>(&["diff", own, &there]).expect(90);
        assert_eq!(difference(&report), json!([77, "hero#0", "role.fatigue", "77", "78"]));
    }
    assert_eq!(
        run::<Shaky>(&["diff", &here, &part]).expect(0),
        json!({"same": true, "frames": 61})
    );
    assert!(run::<Shaky>(&["diff", &early, &there]).error(1).contains("no frame in common"));
    assert!(
        run::<Shaky>(&["diff", &here, &replay]).error(1).contains("this is a replay, not a trace")
    );
}

#[test]
fn diff_of_two_replays_gives_the_first_input_that_differs_or_where_one_ends() {
    let folder = Folder::default();
    let diff = |other: &str, code| {
        for (name, keys) in [("a.rr", "90:R"), ("b.rr", other)] {
            run::<Shaky>(&["sim", "--keys", keys, "--record", &folder.path(name), "--force"])
                .expect(0);
        }
        run::<Shaky>(&["diff", &folder.path("a.rr"), &folder.path("b.rr")]).expect(code)
    };
    assert_eq!(
        difference(&diff("40:R 50:RJ", 90)),
        json!([41, "input", "inputs[0].buttons", "R", "JR"])
    );
    assert_eq!(difference(&diff("80:R", 90)), json!([81, "run", "frames", "90", "80"]));
    assert_eq!(diff("90:R", 0)["same"], true);
}

#[test]
fn a_trace_has_only_what_changed_and_adds_up_to_the_state_across_spawns_and_despawns() {
    let folder = Folder::default();
    run::<Toy>(&[
        "sim",
        "--input",
        "random",
        "--frames",
        "200",
        "--record",
        &folder.path("run.rr"),
    ])
    .expect(0);
    let traced = |from: &str| {
        run::<Toy>(&["trace", &folder.path("run.rr"), "--from", from, "--out", &folder.path("t")])
            .expect(0);
        let text = folder.read("t");
        let read = trace::parse(&text).unwrap();
        assert_eq!(trace::write(read.frames.clone()).unwrap(), unsealed(&text));
        assert_eq!(
            trace::parse(&format!("\u{feff}{}", text.replace('\n', " \r\n"))).as_ref(),
            Ok(&read)
        );
        let mut state = std::collections::BTreeMap::new();
        for (label, value) in read.frames.iter().flat_map(|frame| frame.1.clone()) {
            assert_ne!(state.insert(label, value.clone()).flatten(), value);
        }
        state.retain(|_, value| value.is_some());
        (state, text.contains(" gone\n"), read.span())
    };
    let (whole, last) = (traced("0"), traced("200"));
    assert!(whole.0 == last.0 && whole.1 && whole.2 == Some(Tick(0)..=Tick(200)));
    for (text, refusal) in [
        ("trace\nframe 1\nframe 3", "3:1: this is not the next"),
        ("trace\na b = 1", "2:1: this comes before"),
        ("trace\nframe 0\nwords", "3:1: this is not a line"),
    ] {
        assert!(trace::parse(text).unwrap_err().to_string().starts_with(refusal));
    }
}

#[test]
fn synctest_names_the_field_that_state_outside_the_world_gets_into_and_passes_the_games() {
    assert_eq!(
        run::<Shaky>(&["synctest", "--input", "idle", "--frames", "99"]).expect(0)["frames"],
        99
    );
    LEAK.set(Some(0));
    let report = run::<Shaky>(&["synctest", "--input", "idle"]).expect(90);
    assert_eq!(
        [&report["frame"], &report["entity"], &report["field"]],
        [&json!(41), &json!("game"), &json!("luck")]
    );
    let flags = ["synctest", "--frames", "1200"];
    for ran in [
        run::<demoman::Demoman>(&flags),
        run::<dusty::Dusty>(&flags),
        run::<soldier::Soldier>(&flags),
    ] {
        assert_eq!(ran.expect(0)["frames"], 1200);
    }
}
