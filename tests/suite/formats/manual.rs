//! The examples in the manual work.

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::verify;
use ressort_formats::{rml, rr};
use ressort_tests::repository;

/// The language and the text of each fenced block in a page.
fn examples(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.map(|(language, body)| (language.trim().into(), body.into())).collect()
}

#[test]
fn every_example_file_parses_each_scene_loads_and_each_replay_verifies() {
    let mut seen = Vec::new();
    for (language, body) in
        ["docs/formats.md", "docs/movement.md", "docs/games.md"].into_iter().flat_map(examples)
    {
        match &*language {
            "rml" => drop(Sim::<Demoman>::new(&rml::parse(&body).unwrap(), Seed(0)).unwrap()),
            "rr" => assert!(
                verify::<Demoman>(&rr::parse(&body).unwrap(), &[]).unwrap().verified(),
                "{body}"
            ),
            "spr" | "jsonl" => drop(super::canonical(&language, &body).unwrap()),
            _ => continue,
        }
        seen.push(language);
    }
    assert!(
        ["rml", "rr", "spr", "jsonl"]
            .iter()
            .all(|format| seen.iter().any(|language| language == format))
    );
}
