//! The examples in the manual work.

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::verify;
use ressort_formats::frontend::argument::for_shell;
use ressort_formats::{rml, rr};
use ressort_tests::manual::{assert_transcript, examples};
use ressort_tests::program::Folder;
use ressort_tests::repository;

#[track_caller]
fn transcripts_are_true(page: &str, folder: &Folder) {
    let blocks: Vec<_> =
        examples(page).into_iter().filter(|(language, _)| language == "console").collect();
    assert!(!blocks.is_empty());
    blocks.iter().for_each(|(_, block)| assert_transcript(block, |line| folder.shell(line)));
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let folder = Folder::default();
    folder
        .shell(&format!("cp -R {} sample", for_shell(repository("docs/sample").to_str().unwrap())));
    transcripts_are_true("docs/sprites.md", &folder);
    transcripts_are_true("docs/rigging.md", &folder);
    transcripts_are_true("docs/sound.md", &folder);
    folder.write(
        "first.rml",
        std::fs::read(ressort_tests::repository("tests/levels/first.rml")).unwrap(),
    );
    transcripts_are_true("docs/replays.md", &folder);
    for (from, to) in [("docs/sample/maps/.", "."), ("ressort-sdl/games/roam/package", "mine")] {
        folder.shell(&format!("cp -R {} {to}", for_shell(repository(from).to_str().unwrap())));
    }
    add_planted_levels(&folder);
    for page in [
        "docs/kit.md",
        "docs/proofs.md",
        "docs/maps.md",
        "docs/roam.md",
        "docs/shipping.md",
        "README.md",
    ] {
        transcripts_are_true(page, &folder);
    }
}

fn add_planted_levels(folder: &Folder) {
    let levels = repository("tests/levels/audit/demoman");
    folder.shell(&format!("cp -R {}/. .", for_shell(levels.to_str().unwrap())));
}

#[test]
#[ignore = "takes a minute"]
fn at_length_the_audits_in_the_manual_print_what_it_shows() {
    let folder = Folder::default();
    add_planted_levels(&folder);
    transcripts_are_true("docs/audit.md", &folder);
}

#[test]
fn every_example_file_parses_each_scene_loads_and_each_replay_verifies() {
    let mut seen = Vec::new();
    for (language, body) in [
        "docs/formats.md",
        "docs/movement.md",
        "docs/games.md",
        "docs/skeletons.md",
        "docs/sound.md",
    ]
    .into_iter()
    .flat_map(examples)
    {
        match &*language {
            "rml" if body.contains("spawn helo") => {
                drop(Sim::<dusty::Dusty>::new(&rml::parse(&body).unwrap(), Seed(0)).unwrap());
            }
            "rml" => drop(Sim::<Demoman>::new(&rml::parse(&body).unwrap(), Seed(0)).unwrap()),
            "art" | "settings" => drop(super::canonical(&language, &body).unwrap()),
            "trace" => drop(ressort_formats::trace::parse(&body).unwrap()),
            "rr" => assert!(
                verify::<Demoman>(&rr::parse(&body).unwrap(), &[]).unwrap().verified(),
                "{body}"
            ),
            "spr" | "sil" | "proj" | "ask" | "rig" | "mot" | "pref" | "anm" | "sfx" | "jsonl"
            | "ini" => drop(super::canonical(&language, &body).unwrap()),
            _ => continue,
        }
        seen.push(language);
    }
    assert!(
        super::spellings::SAMPLES
            .map(|(extension, _)| extension)
            .iter()
            .all(|format| seen.iter().any(|language| language == format))
    );
}
