//! Levels.

use demoman::Demoman;
use ressort_tests::program::{Folder, run};
use ressort_tests::{corpus, files_in};

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn the_bot_plays_every_level_in_the_corpus_without_breaking_an_invariant() {
    for level in files_in(corpus("levels"), "rml") {
        assert_eq!(
            run::<Demoman>(&["sim", "--scene", &level, "--check"]).expect(0)["violations"],
            0
        );
    }
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn a_tiled_map_and_each_level_of_an_ldtk_project_become_levels_that_demoman_plays() {
    let folder = Folder::default();
    let import = |file: &str, flags: &str| {
        let line = format!(
            "ressort scene import '{}' --out level.rml --force --tile 32 {flags}",
            corpus(file)
        );
        folder.shell(&line).facts(0)
    };
    let play = |flags: &str| {
        folder.shell(&format!("demoman sim --scene level.rml --check {flags}")).expect(0)
    };

    let tiled = import(
        "maps/hadley_level.tmx",
        "--map Spawn=spartan --map Celebration=exit --map Crates=crate --map Foreground=, --map Background=,",
    );
    assert_eq!((&tiled["size"], &tiled["spawns"]), (&"47x13".into(), &5.into()));
    assert_eq!(["/", "\\", "^"].map(|it| tiled["tiles"][it].clone()), [5, 4, 51]);
    assert_eq!(play("--input random")["violations"], 0);

    let project = "maps/Typical_2D_platformer_example.ldtk";
    let first = import(project, "--map Player=spartan --map Mob=gunner --map Chest=exit");
    assert_eq!((&first["size"], &first["unmapped"][0]["name"]), (&"53x21".into(), &"Door".into()));
    assert_eq!(play("")["done"], 1, "the bot wins it");
    for (level, start) in [("Top", "Chest"), ("Bottom", "Mob"), ("3", "Chest")] {
        import(project, &format!("--level {level} --map {start}=spartan"));
        assert_eq!(play("--input random --frames 600")["violations"], 0);
    }
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn a_pit_that_is_never_left_is_one_dead_end() {
    let (scene, folder) = (corpus("faults/play/pit_never_left.rml"), Folder::default());
    let lines = run::<Demoman>(&[
        "audit",
        "--scene",
        &scene,
        "--out-dir",
        &folder.path(""),
        "--steps",
        "5000000",
    ])
    .lines();
    assert_eq!(
        (lines.len(), &lines[0]["finding"], &lines[0]["at"][1]),
        (2, &serde_json::json!("dead_end"), &serde_json::json!(7))
    );
}
