//! Every verb, flag and JSON key of the release's docs is still there.

use std::collections::BTreeSet;

use ressort_formats::frontend::argument::for_shell;
use ressort_promises::Changelog;
use ressort_tests::manual::{shown_status, steps};
use ressort_tests::program::{Folder, run};
use ressort_tests::repository;
use ressort_tests::shaky::Shaky;
use serde_json::Value;

use super::{assert_none, keep_for_the_next_release, promised};

const PROGRAMS: [&str; 8] = [
    "demoman",
    "dusty",
    "roam",
    "soldier",
    "ressort",
    "ressort-evolve",
    "ressort-gallery",
    "ressort-taste",
];

/// A line for `command`, for each of its flags and each value that one names, and for the verbs under it.
fn add_usages(command: &str, guide: &Value, lines: &mut BTreeSet<String>) {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    lines.insert(command.into());
    for option in list(&guide["options"]) {
        let name = option["name"].as_str().unwrap();
        if name.starts_with("--") {
            lines.insert(format!("{command} {name}"));
            let choices = list(&option["choices"]);
            lines.extend(
                choices.iter().map(|it| format!("{command} {name} {}", it.as_str().unwrap())),
            );
        }
    }
    for verb in list(&guide["verbs"]) {
        add_usages(&format!("{command} {}", verb["name"].as_str().unwrap()), &verb, lines);
    }
}

#[test]
fn every_verb_and_flag_of_the_release_is_still_there() {
    let (folder, mut today) = (Folder::default(), BTreeSet::new());
    for name in PROGRAMS {
        add_usages(name, &folder.shell(&format!("{name} guide")).expect(0), &mut today);
    }
    keep_for_the_next_release(
        "flags.txt",
        &today.iter().map(|line| format!("{line}\n")).collect::<String>(),
    );
    let (changelog, promised) = (Changelog::read(), promised("flags.txt"));
    let gone =
        promised.lines().filter(|&line| !today.contains(line) && !changelog.covers_usage(line));
    assert_none(&Vec::from_iter(gone.map(String::from)));
}

/// Every key in `value`, with a dot after each that leads to it.
fn add_keys(prefix: &str, value: &Value, keys: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        add_keys(prefix, item, keys);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        keys.insert(format!("{prefix}{key}"));
        add_keys(&format!("{prefix}{key}."), inner, keys);
    }
}

/// Values are left free, so that a search may find something else.
#[test]
fn the_releases_commands_still_end_as_they_did_and_print_the_same_keys() {
    let (folder, changelog) = (Folder::default(), Changelog::read());
    let samples = for_shell(repository("tests/compat").to_str().unwrap());
    assert_eq!(folder.shell(&format!("cp -R {samples}/1/. {samples}/docs-1/inputs/. .")).code, 0);
    let mut broken = Vec::new();
    for (command, shown) in steps(&changelog.upgrade(&promised("commands.txt"))) {
        let (ran, mut keys) = (folder.shell(command), BTreeSet::new());
        for line in ran.out.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            add_keys("", &line, &mut keys);
        }
        if ran.code != shown_status(command) {
            broken.push(format!("{command}: it exits with {}: {}", ran.code, ran.err.trim()));
            continue;
        }
        let gone = shown.split_whitespace().filter(|&key| !keys.contains(key));
        broken.extend(gone.map(|key| format!("{command}: the key `{key}`")));
    }
    assert_none(&broken);
}

/// No game that ships has a fault to print these for.
#[test]
fn a_finding_and_a_violation_have_the_keys_that_the_release_showed() {
    let folder = Folder::default();
    let hunt = ["hunt", "--steps", "20000", "--out-dir", &folder.path("")];
    for (arguments, keys) in [
        (&hunt[..], "finding detail frames runs keys file found_after findings steps cells"),
        (&["sim", "--check", "--keys", "9:LJ 19:LX"], "violation frame entity detail violations"),
    ] {
        let facts = run::<Shaky>(arguments).facts(90);
        assert!(keys.split(' ').all(|key| facts.get(key).is_some()), "{facts}");
    }
}
