//! The examples in the manual work.

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::verify;
use ressort_formats::argument::for_shell;
use ressort_formats::{rml, rr};
use ressort_tests::program::Folder;
use ressort_tests::repository;

/// The language and the text of each fenced block in a page.
fn examples(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.map(|(language, body)| (language.trim().into(), body.into())).collect()
}

/// Each `console` block of a page is commands, with what they print. `…` stands for any lines.
#[track_caller]
fn transcripts_are_true(page: &str, folder: &Folder) {
    let blocks = examples(page).into_iter().filter(|(language, _)| language == "console");
    let transcript = String::from_iter(blocks.map(|(_, body)| format!("\n{}", body.trim_end())));
    assert!(transcript.starts_with("\n$ "));
    for (command, shown) in
        transcript.split("\n$ ").skip(1).map(|step| step.split_once('\n').unwrap_or((step, "")))
    {
        let printed = folder.shell(command).out;
        let mut rest = printed.trim_end();
        for (number, piece) in shown.split('…').map(|piece| piece.trim_matches('\n')).enumerate()
        {
            let found = rest.find(piece).filter(|&at| at == 0 || number > 0);
            rest = &rest[found.unwrap_or_else(|| panic!("$ {command}\n{printed}")) + piece.len()..];
        }
        assert!(rest.is_empty() || shown.ends_with('…'), "$ {command}\n{printed}");
    }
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
    transcripts_are_true("README.md", &folder);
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
            "trace" => drop(ressort_formats::trace::parse(&body).unwrap()),
            "rr" => assert!(
                verify::<Demoman>(&rr::parse(&body).unwrap(), &[]).unwrap().verified(),
                "{body}"
            ),
            "spr" | "sil" | "proj" | "ask" | "rig" | "mot" | "pref" | "anm" | "sfx" | "jsonl" => {
                drop(super::canonical(&language, &body).unwrap())
            }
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
