//! The common verbs, run in this process on the toy game.

use ressort_cli::clap::{Arg, Command, value_parser};
use ressort_cli::{App, Opener, Status};
use ressort_core::prelude::*;
use ressort_core::view::{Key, PlatformError};
use ressort_formats::report::Facts;
use ressort_tests::program::{Folder, Ran, run, run_app};
use ressort_tests::toy::{Toy, YARD};
use serde_json::json;

use crate::play_loop::{Script, tap};

fn toy(arguments: &[&str]) -> Ran {
    run::<Toy>(arguments)
}

/// A window in which somebody jumps, restarts after two seconds, and quits after three.
const SCRIPTED: Opener = |_, show| {
    show(&mut Script::new(60, [tap(Key::Space, 100, 50), tap(Key::R, 2010, 50)].concat(), 3010));
    Ok(())
};

fn windowed(opener: Opener, arguments: &[&str]) -> Ran {
    run_app(&App::<Toy>::new("1").window(opener), arguments)
}

/// A folder with `run.rr`, which is four seconds long.
fn recorded() -> Folder {
    let folder = Folder::default();
    toy(&["sim", "--keys", "100:R 1:J 139:-", "--record", &folder.path("run.rr")]).expect(0);
    folder
}

#[test]
fn sim_reports_its_run_and_verify_arrives_at_the_same_checksum() {
    let (folder, keys) = (Folder::default(), "60:R 1:RJ 9:R");
    let file = folder.path("new/run.rr");
    let ran = toy(&[
        "sim",
        "--keys",
        keys,
        "--frames",
        "100",
        "--record",
        &file,
        "--checkpoint-every",
        "30",
    ]);
    let checksum = ran.expect(0)["checksum"].as_str().unwrap().to_string();
    assert_eq!(checksum.len(), 16);
    assert_eq!(
        ran.out.trim(),
        format!(
            r#"{{"frames":100,"checksum":"{checksum}","jumps":1,"entities":3,"done":0,"recorded":{}}}"#,
            json!(file)
        )
    );
    assert_eq!(
        toy(&["verify", &file]).expect(0),
        json!({"verified": true, "complete": true, "frames": 100, "checkpoints": 4, "checksum": checksum, "file": file})
    );
    assert!(
        folder.read("new/run.rr").contains(" 1:RJ 9:R 20:-\n"),
        "it is idle once the keys run out"
    );
    assert_eq!(toy(&["sim", "--keys", keys]).expect(0)["frames"], 70);
}

#[test]
fn the_seed_and_the_driver_decide_a_run_and_the_games_end_stops_it() {
    let checksum = |flags: &[&str]| {
        toy(&[&["sim", "--frames", "200"], flags].concat()).expect(0)["checksum"].to_string()
    };
    assert_eq!(checksum(&["--input", "random"]), checksum(&["--input", "random", "--seed", "7"]));
    assert_ne!(checksum(&["--input", "random"]), checksum(&["--input", "random", "--seed", "8"]));
    assert_eq!(checksum(&["--input", "idle"]), checksum(&["--keys", "5:-", "--scene", "yard"]));

    let folder = Folder::default();
    let scene = folder.write("short.rml", format!("{YARD}\nset goal=2"));
    let report = toy(&["sim", "--scene", &scene, "--keys", "1:J 9:- 1:J 500:-"]).expect(0);
    assert_eq!((&report["done"], &report["frames"]), (&json!(1), &json!(11)));
}

#[test]
fn changing_one_checkpoint_exits_90_with_one_mismatch_at_that_frame() {
    let folder = recorded();
    let text = folder.read("run.rr");
    let line = text.lines().find(|line| line.starts_with("120 ")).unwrap();
    let report =
        toy(&["verify", &folder.write("bad.rr", text.replace(&line[..12], "120 00000000"))])
            .expect(90);
    let found = ["verified", "complete", "mismatched", "last_good_frame", "first_divergent_frame"]
        .map(|key| report[key].clone());
    assert_eq!(json!(found), json!([false, true, 1, 60, 120]));
}

#[test]
fn changing_one_input_exits_90_in_that_second_even_if_the_press_does_nothing() {
    let folder = recorded();
    let report =
        toy(&["verify", &folder.write("bad.rr", folder.read("run.rr").replace("19:-", "19:W"))])
            .expect(90);
    assert_eq!(
        (&report["last_good_frame"], &report["first_divergent_frame"]),
        (&json!(60), &json!(120))
    );
}

#[test]
fn verify_checks_every_file_and_an_error_outweighs_a_no() {
    let folder = recorded();
    let (good, text) = (folder.path("run.rr"), folder.read("run.rr"));
    for length in [0, 4, 40, text.find('\n').unwrap() + 1, text.len() - 50, text.len() - 2] {
        let ran = toy(&["verify", &folder.write("cut.rr", &text[..length]), &good]);
        assert_eq!(
            (ran.expect(90)["verified"].clone(), ran.lines()[0]["complete"].clone()),
            (json!(true), json!(false))
        );
    }
    let ran = toy(&["verify", &folder.path("missing.rr"), &folder.path("cut.rr")]);
    assert_eq!((ran.code, ran.lines().len()), (1, 2));

    let other = folder.write("other.rml", YARD.replace("seed=7", "seed=8"));
    assert!(toy(&["verify", &good, "--scene", &other]).error(1).contains("the scene differs"));
    assert!(toy(&["verify", &other]).error(1).contains("this is a scene, not a replay"));
    assert!(
        toy(&["verify", &folder.write("x.rr", text.replace("1:J", "1:X"))])
            .error(1)
            .contains("x.rr:4:19: this game has no button `X`")
    );
}

#[test]
fn follow_prints_exact_decimals_for_each_frame() {
    let ran = toy(&["sim", "--keys", "1:R 1:RJ", "--follow", "one"]);
    assert_eq!(
        ran.out.lines().take(2).collect::<Vec<_>>(),
        [
            r#"{"frame":1,"x":49,"y":113,"hw":9,"hh":15,"vx":1,"vy":0,"grounded":true}"#,
            r#"{"frame":2,"x":51,"y":105.52777099609375,"hw":9,"hh":15,"vx":2,"vy":-7.47222900390625,"grounded":false}"#,
        ]
    );
    assert!(toy(&["sim", "--follow", "onne"]).error(2).contains("did you mean `one`?"));
}

#[test]
fn check_reports_a_broken_invariant_and_exits_90() {
    let folder = Folder::default();
    let scene = folder.write("strict.rml", format!("{YARD}\nset limit=1"));
    assert_eq!(
        toy(&["sim", "--scene", &scene, "--keys", "99:R", "--check"]).expect(0)["violations"],
        0
    );
    let ran = toy(&["sim", "--scene", &scene, "--keys", "9:R 90:J", "--check"]);
    assert_eq!((ran.expect(90)["violations"].clone(), ran.lines().len()), (json!(90), 21));
    assert_eq!(
        ran.lines()[0],
        json!({"violation": "too_many_jumps", "frame": 10, "entity": "0v1", "detail": "1"})
    );
    assert!(
        toy(&["sim", "--scene", &scene, "--keys", "9:J"]).expect(0).get("violations").is_none()
    );
}

#[test]
fn scene_summarises_a_good_file_and_points_into_a_bad_one() {
    let folder = Folder::default();
    let report = toy(&[
        "scene",
        &folder.write("a \"b\".rml", YARD.replace("name=yard", r#"name="é \"x\"\n""#)),
    ])
    .expect(0);
    assert_eq!(
        json!([report["name"], report["columns"], report["rows"], report["names"]]),
        json!(["é \"x\"\n", 11, 5, {"lift": 1, "one": 1, "two": 1}])
    );

    let file = folder.write("bad.rml", YARD.replace("at=2,3", "at=0,3"));
    let ran = toy(&["scene", &file]);
    assert!(
        ran.error(1).starts_with(&format!("{file}:4:1: `two` starts inside a solid; move `at`"))
    );
    assert!(ran.err.contains("\n  | entity name=two at=0,3 ") && ran.lines()[0]["line"] == 4);
}

#[test]
fn a_shot_is_the_views_picture_after_every_step_and_has_a_short_form() {
    let folder = Folder::default();
    assert_eq!(
        toy(&["shot", &folder.path("a.png"), "--at", "5", "--scale", "2"]).expect(0)["size"],
        "320x180"
    );
    let file = std::io::BufReader::new(std::fs::File::open(folder.path("a.png")).unwrap());
    let mut pixels = vec![0; 320 * 180 * 3];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let white: Vec<usize> = pixels
        .chunks(3)
        .enumerate()
        .filter(|(_, rgb)| *rgb != [0, 0, 255])
        .map(|(at, _)| at)
        .collect();
    assert_eq!(white, (0..10).chain(320..330).collect::<Vec<_>>());

    let long = toy(&["shot", &folder.path("b.png"), "--at", "50", "--seed", "3"]).expect(0);
    let short =
        toy(&["--bot", "--shot", &folder.path("c.png"), "--at", "50", "--seed", "3"]).expect(0);
    assert_eq!(long["checksum"], short["checksum"]);
    assert_eq!(
        std::fs::read(folder.path("b.png")).unwrap(),
        std::fs::read(folder.path("c.png")).unwrap()
    );
}

#[test]
fn play_records_each_run_to_a_file_of_its_own_and_replay_shows_it() {
    let folder = Folder::default();
    folder.write("run-2.rr", "earlier work");
    let ran = windowed(SCRIPTED, &["--record", &folder.path("run.rr")]);
    assert_eq!(
        (ran.code, folder.names(), folder.read("run-2.rr")),
        (0, ["run-2.rr", "run-3.rr", "run.rr"].map(String::from).into(), "earlier work".into())
    );
    for (run, frames) in ran.lines().iter().zip([120, 60]) {
        let verified = toy(&["verify", run["recorded"].as_str().unwrap()]).expect(0);
        assert_eq!(
            (&verified["frames"], &verified["checksum"]),
            (&json!(frames), &run["checksum"])
        );
    }
    assert!(folder.read("run.rr").contains(" 5:- 3:J 52:-\n"));
    assert_eq!(windowed(SCRIPTED, &["replay", &folder.path("run.rr")]).expect(0)["verified"], true);
    let forged = folder.write("bad.rr", folder.read("run.rr").replace("3:J", "3:R"));
    assert_eq!(windowed(SCRIPTED, &["replay", &forged]).expect(90)["first_divergent_frame"], 60);
}

#[test]
fn no_recording_replaces_earlier_work_unasked() {
    let folder = recorded();
    let (made, played, notes) =
        (folder.path("run.rr"), folder.path("played.rr"), folder.write("notes.txt", "mine"));
    windowed(SCRIPTED, &["play", "--record", &played]).expect(0);
    let before = ["run.rr", "played.rr", "notes.txt"].map(|name| folder.read(name));
    for [verb, file] in
        [["play", &made], ["play", &played], ["sim", &made], ["sim", &played], ["sim", &notes]]
    {
        assert!(windowed(SCRIPTED, &[verb, "--record", file]).error(1).contains("--force"));
    }
    assert!(toy(&["shot", &played]).error(1).contains("--force"));
    assert_eq!(["run.rr", "played.rr", "notes.txt"].map(|name| folder.read(name)), before);

    toy(&["sim", "--frames", "9", "--record", &made, "--force"]).expect(0);
    toy(&["sim", "--frames", "9", "--record", &played, "--force"]).expect(0);
    windowed(SCRIPTED, &["play", "--record", &notes, "--force"]).expect(0);
    assert_eq!(
        toy(&["verify", &made, &played, &notes])
            .lines()
            .iter()
            .map(|line| line["frames"].clone())
            .collect::<Vec<_>>(),
        [9, 9, 120]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_the_game_goes_on_and_says_so() {
    let opener: Opener = |_, show| {
        let mut window = Script::new(60, [], 3010);
        show(&mut window);
        let corner = window.shown.unwrap().get(Point::new(0, 89)).unwrap();
        assert!(corner.b < 99, "a notice darkens the bottom of the picture");
        Ok(())
    };
    let ran = windowed(opener, &["play", "--record", "/dev/full"]);
    assert_eq!(ran.expect(1)["frames"], 180);
    assert!(ran.err.contains("/dev/full: cannot write it") && ran.lines().len() == 2, "{ran:?}");
}

#[test]
fn with_no_window_a_verb_names_the_headless_one_and_leaves_no_file() {
    let (folder, blind): (_, Opener) = (recorded(), |_, _| Err(PlatformError::NoDisplay));
    assert!(
        windowed(blind, &["--record", &folder.path("new.rr")])
            .error(1)
            .starts_with("there is no display; `toy sim`")
    );
    assert!(
        toy(&["replay", &folder.path("run.rr")])
            .error(1)
            .starts_with("this build has no window; `toy verify`")
    );
    assert_eq!(folder.names(), ["run.rr"]);
}

#[test]
fn wrong_usage_exits_2_with_an_error_for_programs_too() {
    let mistakes: [&[&str]; 9] = [
        &["sim", "--keys", "5:R;5:J"],
        &["fly"],
        &["verify"],
        &["--at", "5"],
        &["sim", "--frames", "5184001"],
        &["sim", "--checkpoint-every", "0"],
        &["sim", "--keys", "5:R", "--input", "idle"],
        &["sim", "--keys", "5:R 6R"],
        &["sim", "--keys", "5:R/R/R"],
    ];
    for arguments in mistakes {
        assert!(!toy(arguments).error(2).contains('\n'));
    }
    assert!(toy(&["verify"]).error(2).ends_with("see `toy verify --help`"));
    assert!(
        toy(&["sim", "--keys", "5:R 6:Q"])
            .error(2)
            .starts_with("--keys:1:5: this game has no button `Q`; use R (right), ")
    );
    assert_eq!(toy(&["--version"]).out, "toy 1.2.3\n");
}

#[test]
fn the_guide_lists_every_verb_and_each_has_help_with_an_example() {
    let guide = toy(&["guide"]).expect(0);
    let verbs = guide["verbs"].as_array().unwrap();
    assert_eq!(
        verbs.iter().map(|verb| verb["name"].clone()).collect::<Vec<_>>(),
        [
            "play", "replay", "verify", "sim", "scene", "shot", "audio", "film", "trace", "diff",
            "synctest", "solve", "hunt", "prove", "audit", "timing", "shrink", "rebase", "recheck",
            "pack", "unpack", "guide"
        ]
    );
    for verb in verbs {
        let (name, example) =
            (verb["name"].as_str().unwrap(), verb["examples"][0].as_str().unwrap());
        assert!(
            example.starts_with(&format!("toy {name}"))
                && toy(&[name, "--help"]).out.contains(example)
        );
        assert!(verb["options"].as_array().unwrap().iter().all(|option| option["help"] != ""));
    }
    assert_eq!(
        guide["buttons"][1],
        json!({"letter": "J", "name": "jump", "bound_to": ["key Space", "pad South"]})
    );
}

#[test]
fn a_game_adds_verbs_and_flags_and_a_flags_effect_travels_in_the_replay() {
    let app = App::<Toy>::new("1")
        .verb(Command::new("greet").arg(Arg::new("who")), |flags, console| {
            let mut facts = Facts::default();
            facts.0.add("hello", flags.get_one::<String>("who").cloned().unwrap_or_default());
            console.report(&facts).map(|()| Status::Done)
        })
        .flag(Arg::new("moon").long("moon").value_parser(value_parser!(i32)), |flags, scene| {
            scene.gravity /= flags.get_one("moon").copied().unwrap_or(1);
            Ok(())
        });
    assert_eq!(run_app(&app, &["greet", "you"]).expect(0), json!({"hello": "you"}));
    assert_eq!(
        run_app(&app, &["guide"]).expect(0)["verbs"].as_array().unwrap().last().unwrap()["name"],
        "greet"
    );

    let folder = Folder::default();
    run_app(&app, &["sim", "--moon", "4", "--record", &folder.path("moon.rr")]).expect(0);
    assert!(folder.read("moon.rr").contains("gravity=475"));
    toy(&["verify", &folder.path("moon.rr")]).expect(0);
}

#[test]
fn a_games_own_verb_and_flag_win_over_common_ones_of_the_same_name() {
    use ressort_cli::clap::{Arg, Command};
    let app = App::<Toy>::new("1")
        .verb(Command::new("film"), |_, console| {
            console.report(&json!({"own": true})).map(|()| ressort_cli::Status::Done)
        })
        .flag(Arg::new("plant").long("seed"), |flags, scene| {
            scene.name.extend(flags.get_one::<String>("plant").cloned());
            Ok(())
        });
    assert_eq!(run_app(&app, &["film"]).expect(0), json!({"own": true}));
    let folder = Folder::default();
    run_app(
        &app,
        &["sim", "--seed", "acorn", "--engine-seed", "9", "--record", &folder.path("a.rr")],
    )
    .expect(0);
    assert!(folder.read("a.rr").contains("seed=9") && folder.read("a.rr").contains("acorn"));
}
