//! What users stored with a release opens for ever. Nothing in `tests/compat/` is ever edited.

use ressort_formats::{rr, taste, trace};
use ressort_tests::program::{Folder, Ran, program, ressort};
use ressort_tests::{files_in, repository};

use crate::formats::canonical;
use crate::toolchain::import_file;

fn frozen(name: &str) -> String {
    repository("tests/compat/1").join(name).to_str().unwrap().into()
}

fn text(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn every_text_format_opens_with_all_that_it_said() {
    for extension in
        ["anm", "ask", "ini", "jsonl", "mot", "pref", "proj", "rig", "rml", "sfx", "sil", "spr"]
    {
        for file in files_in(frozen(""), extension) {
            // They are canonical, so what was dropped would be missing from what is written back.
            assert_eq!(canonical(extension, text(&file)).unwrap(), text(&file), "{file}");
        }
    }
    let taste = taste::parse(&text(&frozen("taste.json"))).unwrap();
    assert_ne!(taste, Default::default());
    assert_eq!(
        trace::parse(&text(&frozen("dusty.trace"))).unwrap().span().map(|it| it.end().0),
        Some(11)
    );
}

#[test]
fn a_replay_of_every_game_verifies() {
    let mut games = Vec::new();
    for file in [frozen(""), frozen("../2")].iter().flat_map(|folder| files_in(folder, "rr")) {
        let game = rr::parse(&text(&file)).unwrap().header.game;
        assert_eq!(
            Ran::from(program(&game).args(["verify", &file]).output().unwrap()).expect(0)["verified"],
            true
        );
        games.push(game);
    }
    let folders = std::fs::read_dir(repository("ressort-sdl/games")).unwrap();
    assert!(
        folders.map(|it| it.unwrap().file_name()).all(|game| games.iter().any(|it| **it == game))
    );
}

#[test]
fn recipes_verify_and_sheets_and_a_package_give_what_they_gave() {
    ressort(&["sprite", "verify", &frozen("walk.anm"), &frozen("both.anm")]).expect(0);
    for recipe in files_in(frozen("../2"), "anm") {
        ressort(&["sprite", "verify", &recipe]).expect(0);
    }
    assert_eq!(import_file(&frozen("walk.ini"), &[]).1["sum"], "6c4d745a1ab92c97");
    assert_eq!(import_file(&frozen("both.png"), &["--json"]).1["sum"], "50eb340dc7ee9f12");
    let line = format!("roam shot out.png --package '{}' --keys 40:R --at 40", frozen("package"));
    assert_eq!(Folder::default().shell(&line).expect(0)["gathered"], 1);
}

#[test]
fn the_scenes_of_version_2_their_art_and_rules_and_a_save_of_every_game_open_whole() {
    let folder = repository("tests/compat/2");
    for extension in ["anm", "art", "mot", "rig", "rml", "rules", "save", "spr"] {
        for file in files_in(&folder, extension) {
            assert_eq!(canonical(extension, text(&file)).unwrap(), text(&file), "{file}");
        }
    }
    for (game, frame) in [
        ("demoman", 900),
        ("depot", 400),
        ("dusty", 600),
        ("roam", 71),
        ("soldier", 600),
        ("warren", 600),
    ] {
        let file = folder.join(game).with_extension("save");
        let ran = Ran::from(
            program(game).args(["sim", "--frames", "9", "--load"]).arg(file).output().unwrap(),
        );
        assert_eq!(ran.expect(0)["loaded_at"], frame);
    }
}

#[test]
fn a_packed_replay_verifies_and_unpacks_to_its_text() {
    for (game, name) in [("demoman", "demoman"), ("roam", "roam-rooms")] {
        let (file, folder) = (frozen(&format!("../2/{name}.rr")), Folder::default());
        folder
            .shell(&format!(
                "{game} verify '{file}z' >/dev/null && {game} unpack '{file}z' --out back.rr"
            ))
            .expect(0);
        assert_eq!(folder.read("back.rr"), text(&file));
    }
}

#[test]
fn judgements_of_the_first_posers_walk_still_give_their_winner() {
    let line = format!(
        "ressort-taste winner '{}' '{}' --out best.mot",
        frozen("auto.pref"),
        frozen("gunman.spr")
    );
    assert_eq!(Folder::default().shell(&line).facts(0)["base"], "6a3d199038857f9a");
}
