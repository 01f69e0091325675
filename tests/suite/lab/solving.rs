//! `solve` and `rebase`.

use demoman::Demoman;
use ressort_core::art::Color;
use ressort_core::jobs::Serial;
use ressort_core::prelude::*;
use ressort_core::replay::lab::{Budget, solve};
use ressort_formats::{rml, rr};
use ressort_tests::program::{Folder, run};
use ressort_tests::toy::{Toy, YARD};
use ressort_tests::{corpus, repository};
use serde_json::Value;

use super::{level, verb};

fn is_a_win(file: &str) -> bool {
    run::<Demoman>(&["verify", file]).expect(0);
    let picture = format!("{file}.png");
    run::<Demoman>(&["shot", &picture, "--replay", file]).expect(0)["done"] == 1
}

#[test]
fn it_wins_the_small_levels_with_the_same_replay_on_any_number_of_threads() {
    let folder = Folder::default();
    for name in ["first", "hills"] {
        let (scene, win) = (folder.write("level.rml", level(name)), format!("{name}.rr"));
        let on = |threads| {
            let flags = [
                "solve",
                "--scene",
                &scene,
                "--steps",
                "1000000",
                "--threads",
                threads,
                "--out",
                &folder.path(&win),
            ];
            (run::<Demoman>(&flags).expect(0), folder.read(&win))
        };
        let (report, replay) = on("1");
        assert_eq!((&report, &replay), (&on("3").0, &on("2").1));
        assert!(
            report["frames"] == rr::parse(&replay).unwrap().frames().0
                && is_a_win(&folder.path(&win))
        );
    }
}

#[test]
fn a_game_that_adds_nothing_is_solved_by_the_defaults() {
    let folder = Folder::default();
    let scene = folder.write("yard.rml", format!("{YARD}\nset goal=60"));
    assert_eq!(
        run::<Toy>(&["solve", "--scene", &scene, "--steps", "500000"]).expect(0)["solved"],
        true
    );
}

#[test]
fn with_the_exit_walled_in_it_says_not_found_and_the_map_shows_the_exit_out_of_reach() {
    let walled = level("first").replace(
        "#.......H..................#\n#.......H...#..............#",
        "#.......H..............#####\n#.......H...#..........#...#",
    );
    let folder = Folder::default();
    let (scene, map, out) =
        (folder.write("walled.rml", &walled), folder.path("map.png"), folder.path("win.rr"));
    let report = run::<Demoman>(&[
        "solve", "--scene", &scene, "--steps", "200000", "--map", &map, "--out", &out,
    ])
    .expect(90);
    assert_eq!(report["message"], format!("not found in {} steps", report["steps"]));
    assert_eq!(
        (&report["unreached"], &report["frames"]),
        (&Value::from(["exit at=25,9"]), &Value::Null)
    );
    assert_eq!(folder.names(), ["map.png", "walled.rml"]);

    let start = Sim::<Demoman>::new(&rml::parse(&walled).unwrap(), Seed(7)).unwrap();
    let picture =
        solve(&start, Budget::steps(200_000), &Serial, |_| std::ops::ControlFlow::Continue(()))
            .picture(&start);
    // The map has a pixel for each of the world's, and a margin of one cell.
    let cell =
        |column: i32, row: i32| picture.get(Point::new(48 + 32 * column, 48 + 32 * row)).unwrap();
    let is_green = |color: Color| color.g > color.r + 40 && color.g > color.b;
    assert!(is_green(cell(22, 9)) && !is_green(cell(24, 9)) && cell(25, 9).r > 200);
}

#[test]
fn a_search_keeps_a_persons_recording_and_says_so_before_it_starts() {
    let folder = Folder::default();
    let kept = folder.write("notes.rr", "not a replay");
    assert!(run::<Demoman>(&["solve", "--out", &kept]).error(1).contains("notes.rr"));
    assert_eq!(folder.read("notes.rr"), "not a replay");
}

#[test]
fn rebase_says_how_a_recording_fits_an_edit_and_repairs_it_from_where_it_went_wrong() {
    let hall = |row: &str, more: &str| {
        format!(
            "scene\nspawn spartan at=1,4\nspawn exit at=38,4\n{more}\ntiles\n.\n.\n.\n.\n{row}\n{}\nend",
            "#".repeat(40)
        )
    };
    let (folder, at_30) = (Folder::default(), |symbol: &str| format!("{}{symbol}", ".".repeat(30)));
    let (old, new) = (folder.path("old.rr"), folder.path("new.rr"));
    run::<Demoman>(&[
        "sim",
        "--scene",
        &folder.write("a.rml", hall(".", "")),
        "--keys",
        "600:R",
        "--record",
        &old,
    ])
    .expect(0);
    let rebased = |scene: String, code| {
        let scene = folder.write("b.rml", scene);
        let report = run::<Demoman>(&[
            "rebase", &old, "--scene", &scene, "--out", &new, "--steps", "100000", "--force",
        ])
        .expect(code);
        assert!(code == 90 || is_a_win(&new));
        report
    };
    assert_eq!(rebased(hall(&at_30(","), ""), 0)["result"], "identical");
    assert_eq!(rebased(hall(".", "spawn life at=9,4"), 0)["result"], "same outcome");
    assert_eq!(rebased(hall(&at_30("/\\"), ""), 0)["result"], "same outcome");

    let repaired = rebased(hall(&at_30("#"), ""), 0);
    assert_eq!((&repaired["result"], &repaired["departs_at"]), (&"repaired".into(), &363.into()));
    let (steps, _) = rr::parse(&folder.read("new.rr"))
        .unwrap()
        .tape()
        .runs()
        .next()
        .map(|(steps, it)| (steps, it[0]))
        .unwrap();
    assert!(steps >= Tick(63), "what went before is kept");
    let before = folder.read("new.rr");
    assert_eq!(rebased(hall(".", "spawn block at=30,4 hh=100"), 90)["result"], "broken");
    assert_eq!(folder.read("new.rr"), before);
}

#[test]
fn when_the_old_scene_is_gone_rebase_needs_that_scene_or_the_users_word_for_the_outcome() {
    let (folder, edited) = (Folder::default(), level("first") + "spawn life at=20,2\n");
    let (old, new) = (folder.write("old.rml", level("first")), folder.write("new.rml", edited));
    let file = folder.path("run.rr");
    run::<Demoman>(&["sim", "--scene", &old, "--keys", "30:R", "--record", &file]).expect(0);
    // As if the game had shipped the scene.
    let mut replay = rr::parse(&folder.read("run.rr")).unwrap();
    replay.header.scene = None;
    folder.write("run.rr", rr::write(&replay, &Demoman::CONTROLS));
    let rebase = |out: &str, flags: &[&str]| {
        let line = ["rebase", &file, "--scene", &new, "--out", &folder.path(out)];
        run::<Demoman>(&[&line, flags].concat())
    };
    assert!(rebase("a.rr", &[]).error(1).contains("--old-scene"));
    assert!(rebase("a.rr", &["--old-scene", &new]).error(1).contains("the scene differs"));
    assert!(!folder.names().contains(&"a.rr".into()));

    let known = rebase("a.rr", &["--old-scene", &old]).expect(0);
    assert!(known["result"] == "identical" && known["frames"] == 30 && known["assumed"].is_null());
    assert_eq!(rebase("b.rr", &["--assume-won"]).expect(0)["assumed"], "won");
    assert!(is_a_win(&folder.path("b.rr")));
}

#[test]
fn a_search_stops_after_the_round_in_which_it_is_told_to() {
    let start = Sim::<demoman::Demoman>::new(
        &<demoman::Demoman as ressort_core::view::Playable>::scenes().unwrap()[0],
        Seed(0),
    )
    .unwrap();
    let mut told = Vec::new();
    let solution = solve(&start, Budget::steps(u64::MAX), &Serial, |tally| {
        told.push(tally);
        std::ops::ControlFlow::Break(())
    });
    assert_eq!((solution.tape, vec![solution.tally]), (None, told));
}

/// The steps that `solve` takes on one thread, over some of its seeds, in order.
fn steps(game: &str, scene: &str, seeds: u32, most: &str) -> Vec<u64> {
    let solve = |seed: u32| {
        let flags = ["--threads", "1", "--steps", most, "--search-seed", &seed.to_string()];
        verb(game, &[&["solve", "--scene", scene], &flags[..]].concat()).expect(0)["steps"]
            .as_u64()
            .unwrap()
    };
    let mut all = Vec::from_iter((0..seeds).map(solve));
    all.sort_unstable();

    all
}

#[test]
fn solve_pushes_a_crate_to_a_wall_and_a_block_onto_a_plate() {
    let folder = Folder::default();
    for (game, name) in [("keep", "crate_wall"), ("vault", "block_plate")] {
        steps(game, &folder.write("a.rml", level(name)), 1, "1000000");
    }
}

#[test]
#[ignore = "takes minutes"]
fn at_length_solve_keeps_to_its_figures() {
    let own =
        |name: &str| repository(&format!("tests/levels/{name}.rml")).to_str().unwrap().to_owned();
    let (gate, ferry) = (corpus("faults/play/wind_gate.rml"), corpus("faults/play/ferry.rml"));
    for (game, scene, most, median) in [
        ("demoman", "level1-2".into(), "20000000", 750_000),
        ("demoman", "level1".into(), "20000000", 750_000),
        ("demoman", gate, "3000000", 3_000_000),
        ("demoman", ferry, "3000000", 3_000_000),
        ("keep", own("crate_wall"), "1000000", 1_000_000),
        ("vault", own("block_plate"), "1000000", 1_000_000),
        ("roam", "meadow".into(), "2000000", 500_000),
        ("dusty", own("deliveries"), "20000000", 20_000_000),
    ] {
        let all = steps(game, &scene, 11, most);
        println!("{scene}: {all:?}");
        assert!(all[5] <= median);
    }
}

#[test]
fn solve_goes_on_when_its_memory_is_full() {
    let scene = repository("tests/levels/deliveries.rml");
    verb(
        "dusty",
        &["solve", "--scene", scene.to_str().unwrap(), "--memory", "4", "--steps", "3000000"],
    )
    .expect(0);
}
