//! `audit` and `timing`.
//!
//! Each level in `tests/levels/audit/GAME/` says in its first lines what is wrong with it. A model that had not seen the search made them.

use std::process::Stdio;

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::lab::Answer;
use ressort_core::view::Playable;
use ressort_formats::{rml, rr};
use ressort_tests::desktop::{Running, wait_for};
use ressort_tests::keep::Keep;
use ressort_tests::maze::{Quirks, dead_ends};
use ressort_tests::program::{Folder, program, run};
use ressort_tests::shaky::Shaky;
use ressort_tests::{files_in, repository};
use serde_json::{Value, json};

use super::verb;

fn planted(name: &str) -> String {
    repository(&format!("tests/levels/audit/{name}.rml")).to_str().unwrap().into()
}

/// Holds a level to its answer, and returns the findings.
fn judge(game: &str, file: &str) -> Vec<Value> {
    let (text, folder) = (std::fs::read_to_string(file).unwrap(), Folder::default());
    let header = |key: &str| text.lines().find_map(|it| it.strip_prefix(&format!("; {key}: ")));
    let Some(answer) = header("answer") else { return Vec::new() };
    let play = |keys: &str| verb(game, &["sim", "--scene", file, "--keys", keys]).expect(0);
    assert_eq!(play(header("win").unwrap())["done"], 1, "{file}");

    let (out, flags) =
        (folder.path(""), Vec::from_iter(header("flags").unwrap_or_default().split_whitespace()));
    let ran = verb(game, &[&["audit", "--scene", file, "--out-dir", &out], &flags[..]].concat());
    let mut findings = ran.lines();
    assert_eq!(findings.pop().unwrap()["winnable"], "yes", "{file}");
    assert_eq!(
        (ran.code, findings.is_empty()),
        if answer == "clean" { (0, true) } else { (90, false) },
        "{file}: {}",
        ran.out
    );
    for finding in &findings {
        assert_eq!(finding["finding"], answer, "{file}");
        let (verdict, played) = (
            verb(game, &["verify", finding["file"].as_str().unwrap()]).expect(0),
            play(finding["keys"].as_str().unwrap()),
        );
        assert_eq!(
            (&verdict["checksum"], &played["done"]),
            (&played["checksum"], &json!(u8::from(answer != "dead_end")))
        );
    }
    findings
}

#[test]
#[ignore = "takes minutes"]
fn at_length_every_planted_level_gets_its_answer() {
    for folder in
        std::fs::read_dir(repository("tests/levels/audit")).unwrap().map(|it| it.unwrap().path())
    {
        for file in files_in(&folder, "rml") {
            let found = judge(folder.file_name().unwrap().to_str().unwrap(), &file);
            println!("{} in {file}", found.len());
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn at_length_the_newest_scenes_are_clean() {
    let out = Folder::default();
    let levels = Vec::from_iter((1..=12).map(|it| it.to_string()));
    let depot = levels.iter().map(|it| ("depot", &**it));
    for (game, scene) in [
        ("demoman", "level1-2"),
        ("dusty", "mission1-2"),
        ("roam", &roam::Roam::scenes().unwrap()[0].name),
    ]
    .into_iter()
    .chain(depot)
    {
        println!(
            "{}",
            verb(game, &["audit", "--scene", scene, "--out-dir", &out.path("")]).expect(0)
        );
    }
}

#[test]
fn a_key_spent_on_the_wrong_door_is_one_dead_end_with_the_last_moment_to_avoid_it() {
    let file = planted("keep/pantry");
    let [found] = &judge("keep", &file)[..] else { panic!("there is one trap") };
    assert!(
        found["can_lose"] == false && found["detail"].as_str().unwrap().contains("`door` of 5,3")
    );
    let (folder, safe) = (Folder::default(), found["avoidable_until"].as_u64().unwrap());
    for (frames, code) in [(safe, 0), (safe + 1, 90)] {
        let (keys, frames, replay) =
            (found["keys"].as_str().unwrap(), frames.to_string(), folder.path("run.rr"));
        run::<Keep>(&[
            "sim", "--scene", &file, "--keys", keys, "--frames", &frames, "--record", &replay,
            "--force",
        ])
        .expect(0);
        run::<Keep>(&["solve", "--after", &replay, "--steps", "100000"]).expect(code);
    }
}

#[test]
fn it_finds_each_kind_and_passes_what_only_looks_wrong() {
    for name in [
        "halls/annex",
        "vault/powder",
        "vault/postern",
        "halls/landing",
        "vault/thorns",
        "keep/chute",
    ] {
        assert!(judge(name.split('/').next().unwrap(), &planted(name)).len() <= 1);
    }
}

/// How many of the mazes of these `seeds` have a trap. Each of those is found, and nothing else.
fn traps_in_mazes(seeds: std::ops::Range<u64>) -> u32 {
    let quirks = |seed: u64| Quirks {
        places: 12,
        has_turns: seed.is_multiple_of(2),
        has_tokens: seed.is_multiple_of(3),
        ..Quirks::default()
    };
    let mut traps = 0;
    for seed in seeds {
        let (has_trap, found) = dead_ends(quirks(seed), seed);
        assert!(found.iter().all(|&it| it == Answer::No), "{seed}");
        traps += u32::from(has_trap);
        assert!(!has_trap || !found.is_empty(), "{seed}");
    }
    traps
}

#[test]
fn every_dead_end_of_a_maze_is_one_of_the_proofs_dead_states() {
    assert!(traps_in_mazes(0..60) > 0);
}

#[test]
#[ignore = "takes a minute"]
fn at_length_every_dead_end_of_many_mazes_is_one_of_the_proofs_dead_states() {
    assert!(traps_in_mazes(0..200) >= 6);
}

#[test]
fn an_undo_is_a_way_out() {
    let folder = Folder::default();
    assert!(verb("depot", &["prove", "--scene", "2"]).expect(0)["dead_states"].as_u64() > Some(0));
    verb("depot", &["audit", "--scene", "2", "--out-dir", &folder.path(""), "--steps", "5000000"])
        .expect(0);
}

#[test]
fn it_says_the_same_on_any_number_of_threads_and_its_page_keeps_names_as_text() {
    let (folder, text) =
        (Folder::default(), std::fs::read_to_string(planted("keep/pantry")).unwrap());
    let scene =
        folder.write("a.rml", text.replace("spawn door at=5,3", "spawn door at=5,3 name=\"<b>&\""));
    let on = |threads| {
        let (out, page) = (folder.path("out"), folder.path("a.html"));
        let flags =
            ["--threads", threads, "--steps", "4000000", "--out-dir", &out, "--report", &page];
        (
            run::<Keep>(&[&["audit", "--scene", &scene], &flags[..]].concat()).lines(),
            folder.read("a.html"),
        )
    };
    let (lines, page) = on("1");
    assert_eq!((&lines, &page), (&on("3").0, &on("2").1));
    assert_eq!((&lines[1]["order"], lines.len()), (&json!([["key"], ["door"], ["exit"]]), 2));
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>") && !page.contains("http"));
    assert!(page.contains("data:image/gif") && page.contains(lines[0]["keys"].as_str().unwrap()));
}

#[test]
fn a_level_with_no_win_fails_and_faults_are_findings_too() {
    let folder = Folder::default();
    let (out, walled) = (folder.path("out"), folder.write("a.rml", "scene tile=16\nspawn hero at=1,1\nspawn exit at=4,1\ntiles\n######\n#.##.#\n######\nend"));
    let last = run::<Keep>(&["audit", "--scene", &walled, "--out-dir", &out, "--steps", "500000"])
        .expect(90);
    assert!(last["winnable"] != "yes" && last["unreached"] == json!(["exit at=4,1"]));
    assert!(
        run::<Keep>(&["audit", "--scene", &walled, "--requires", "exot"]).error(2).contains("exot")
    );
    let shaky = run::<Shaky>(&["audit", "--out-dir", &out, "--steps", "1000000"]);
    assert!(
        shaky.code == 90 && shaky.lines().iter().any(|it| it["finding"] == "panic"),
        "{}",
        shaky.out
    );
}

#[test]
fn an_audit_that_is_killed_has_saved_its_findings() {
    let (folder, mut command) = (Folder::default(), program("demoman"));
    command
        .args(["audit", "--scene", &planted("demoman/shaft"), "--steps", "8000000"])
        .current_dir(folder.path(""))
        .stdout(Stdio::null());
    let audit = Running::from(command.spawn().unwrap());
    wait_for("a finding", || std::fs::metadata(folder.path("findings/dead_end.rr")).ok());
    drop(audit);
    run::<Demoman>(&["verify", &folder.path("findings/dead_end.rr")]).expect(0);
}

#[test]
fn timing_agrees_with_moving_each_press_by_hand() {
    let (folder, jump) = (Folder::default(), Buttons::letter('J'));
    for name in ["keep/sluice", "keep/grotto", "keep/cobbler"] {
        let (file, replay) = (planted(name), folder.path("win.rr"));
        let text = std::fs::read_to_string(&file).unwrap();
        let keys = text.lines().find_map(|it| it.strip_prefix("; win: ")).unwrap();
        run::<Keep>(&["sim", "--scene", &file, "--keys", keys, "--record", &replay, "--force"])
            .expect(0);
        let (scene, tape) =
            (rml::parse(&text).unwrap(), rr::parse(&folder.read("win.rr")).unwrap().tape().clone());
        let steps = Vec::from_iter(tape.steps().map(|it| Inputs::new(it)[0].buttons));
        let presses = run::<Keep>(&["timing", &replay]).lines();
        assert!(presses.iter().any(|it| it["press"] == "J"));
        for press in presses.iter().filter(|it| it["press"] == "J") {
            let [frame, held, early, late] =
                ["frame", "held", "early", "late"].map(|it| press[it].as_i64().unwrap());
            // `None` where the press would meet another.
            let wins = |by: i64| {
                let mut moved = steps.clone();
                (frame..frame + held).for_each(|it| moved[it as usize] = moved[it as usize] - jump);
                let near = moved
                    .get(usize::try_from(frame + by - 1).ok()?..=(frame + held + by) as usize)?;
                near.iter().all(|it| !it.has(jump)).then_some(())?;
                (frame + by..frame + held + by).for_each(|it| moved[it as usize] |= jump);
                let mut sim = Sim::<Keep>::new(&scene, scene.seed).unwrap();
                let end = moved.iter().chain([moved.last()?; 600]).map(|&it| {
                    sim.step(&[it.into()]);
                    sim.outcome()
                });
                Some({ end }.find(|&it| it != Outcome::Running) == Some(Outcome::Won))
            };
            assert!((-early..=late).all(|by| wins(by) != Some(false)), "{name} {press}");
            assert!(
                wins(-early - 1) != Some(true) && wins(late + 1) != Some(true),
                "{name} {press}"
            );
        }
    }
}

#[test]
fn the_cable_back_can_be_climbed_only_in_the_old_stage() {
    let climbs = |number: usize| {
        let mut scene = rml::write(&Demoman::scenes().unwrap()[number]);
        scene = String::from_iter(
            scene.lines().filter(|it| !it.starts_with("spawn")).map(|it| format!("{it}\n")),
        );
        // With the ladder's top shut, only the cable leads to that floor.
        let text = scene.replace("====#####T##", "############")
            + "spawn spartan at=52,28\nspawn exit at=69,24\n";
        let folder = Folder::default();
        run::<Demoman>(&["solve", "--scene", &folder.write("a.rml", text), "--steps", "400000"])
            .code
    };
    assert_eq!([climbs(1), climbs(0)], [0, 90]);
}
