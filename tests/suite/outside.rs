//! The engine in other people's projects, as today's docs and the release's have them. `./build.sh embed`
//! runs these, since each builds a workspace of its own.

use std::collections::BTreeMap;
use std::process::Command;

use ressort_core::art::Color;
use ressort_formats::frontend::argument::for_shell;
use ressort_promises::Changelog;
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::manual::{assert_transcript, blocks, examples, steps};
use ressort_tests::program::{Folder, Ran};
use ressort_tests::repository;
use serde_json::{Map, Value};

/// Optimising the engine would take longer than the tutorial's searches do without.
const UNOPTIMISED: &str = "CARGO_PROFILE_RELEASE_OPT_LEVEL=0";

/// Where those builds go.
fn target() -> String {
    ressort_tests::program::target().join("outside").to_str().unwrap().into()
}

/// The blocks of a page of the release, after the changelog's upgrade steps.
fn frozen(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(repository("tests/compat/docs-1").join(page)).unwrap();
    blocks(&Changelog::read().upgrade(&text))
}

/// Runs a line of the shell in the tutorial's project.
type Shell<'a> = &'a dyn Fn(&str) -> Ran;

/// `text` after each edit of a `diff` block.
pub(crate) fn edited(text: String, diff: &str) -> String {
    diff.trim_end().split("\n\n").fold(text, |text, edit| {
        let side = |mark| {
            Vec::from_iter(edit.lines().filter_map(|it| it.strip_prefix([' ', mark]))).join("\n")
        };
        assert_eq!(text.matches(&side('-')).count(), 1, "{edit}");
        text.replace(&side('-'), &side('+'))
    })
}

/// Does all that a tutorial says, and has `check` run each transcript.
fn follow(tutorial: Vec<(String, String)>, check: impl Fn(&str, Shell<'_>)) {
    let (folder, mut files) = (Folder::default(), BTreeMap::<_, String>::new());
    let checkout = repository("").canonicalize().unwrap();
    let shell = |line: &str| {
        let line =
            line.replace("../ressort/", &format!("{}/", for_shell(checkout.to_str().unwrap())));
        folder.shell(&format!(
            "export CARGO_TARGET_DIR={} {UNOPTIMISED}; {line}",
            for_shell(&target())
        ))
    };
    for (heading, body) in tutorial {
        match heading.split_once(' ').unwrap_or((&heading, "")) {
            ("sh", "window") => {}
            ("sh", _) => assert_eq!(shell(&format!("set -e; {body}")).code, 0, "{body}"),
            ("console", _) => check(&body, &|line| shell(&format!("cd grove; {line}"))),
            ("diff", name) => {
                let text = files.get_mut(name).unwrap();
                *text = edited(text.clone(), &body);
                folder.write(&format!("grove/{name}"), text);
            }
            (_, name) => {
                let text = files.entry(name.to_owned()).or_default();
                *text += &(body + "\n");
                folder.write(&format!("grove/{name}"), text);
            }
        }
    }
    assert!(folder.read("grove/win.rr").contains("\nend "));
}

/// Each command prints the keys that it is shown to, and fails only where a search is shown to.
fn assert_same_keys(block: &str, shell: Shell<'_>) {
    for (command, shown) in steps(block) {
        let ran = shell(command);
        let shown: Map<_, Value> = serde_json::from_str(shown).unwrap_or_default();
        let facts = ran.facts(if shown.get("solved") == Some(&false.into()) { 90 } else { 0 });
        assert!(shown.keys().all(|key| facts.get(key).is_some()), "$ {command}\n{}", ran.out);
    }
}

// Each test has two programs of one name, so it takes them in turn.
#[test]
#[ignore = "builds another workspace"]
fn the_tutorial_works_word_for_word_in_under_150_lines_and_the_releases_still_works() {
    let tutorial = examples("docs/first-game.md");
    let source = |page: &[(String, String)]| {
        Vec::from_iter(
            page.iter()
                .filter(|it| it.0 != "console")
                .flat_map(|it| it.1.lines())
                .map(String::from),
        )
    };
    let rust = tutorial.iter().filter(|it| it.0.starts_with("rust"));
    assert!(rust.map(|it| it.1.lines().count() + 1).sum::<usize>() < 150);
    follow([&tutorial[..], &examples("docs/growing.md")].concat(), |block, shell| {
        assert_transcript(block, shell)
    });
    // The release's is built too only if its program or its commands differ.
    let commands = |page: &[(String, String)]| {
        let blocks = page.iter().filter(|it| it.0 == "console");
        Vec::from_iter(blocks.flat_map(|it| steps(&it.1)).map(|(command, shown)| {
            let shown: Map<_, Value> = serde_json::from_str(shown).unwrap_or_default();
            (command.replace("  # exits 90", ""), Vec::from_iter(shown.into_iter().map(|it| it.0)))
        }))
    };
    let released = frozen("first-game.md");
    if (source(&released), commands(&released)) != (source(&tutorial), commands(&tutorial)) {
        follow(released, assert_same_keys);
    }
}

#[test]
#[ignore = "builds another workspace, and needs Xvfb"]
fn a_run_in_macroquads_loop_verifies_with_no_std_in_todays_programs_and_the_releases() {
    play_and_verify(repository("tests/embed").to_str().unwrap());

    let (folder, checkout) = (Folder::default(), repository("").canonicalize().unwrap());
    let copy = format!("cp -R {}/tests/embed/* .", for_shell(checkout.to_str().unwrap()));
    assert_eq!(folder.shell(&copy).code, 0);
    let manifest = folder.read("Cargo.toml").replace("../..", checkout.to_str().unwrap());
    folder.write("Cargo.toml", manifest);
    for (heading, body) in frozen("embed.md") {
        folder.write(heading.split_once(' ').unwrap().1, body);
    }
    play_and_verify(&folder.path(""));
}

fn play_and_verify(workspace: &str) {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--locked", "--target-dir", &target()]).current_dir(workspace);
    let built = Ran::from(build.output().unwrap());
    assert_eq!(built.code, 0, "{}", built.err);

    let (desktop, folder) = (Desktop::default(), Folder::default());
    let (game, _) = desktop
        .open(Command::new(target() + "/debug/hop-macroquad").current_dir(folder.path("")), "hop");
    let hopper = || desktop.screen().iter().position(|&Color { r, g, .. }| r > 200 && g < 60);
    let start = wait_for("the hopper", hopper);
    desktop.xdotool("key space keydown Right");
    wait_for("it to move", || (hopper() != Some(start)).then_some(()));
    let played = game.finish().out;

    let verify =
        |file: &str| folder.shell(&format!("{}/debug/hop-bare <{file}", for_shell(&target())));
    assert_eq!(verify("hop.rr").out, played.replace("Won", "verified"));
    assert!(folder.read("hop.rr").contains('J'));
    folder.write("edited.rr", folder.read("hop.rr").replacen(":R", ":L", 1));
    assert_eq!(verify("edited.rr").code, 90);
}
