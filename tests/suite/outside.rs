//! The engine in other people's projects. `./build.sh embed` runs these, since each builds a workspace of its own.

use std::process::Command;

use ressort_core::art::Color;
use ressort_formats::argument::for_shell;
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::manual::{assert_transcript, examples};
use ressort_tests::program::{Folder, Ran, built};
use ressort_tests::repository;

/// Where those builds go.
fn target() -> String {
    built("ressort").ancestors().nth(2).unwrap().join("outside").to_str().unwrap().into()
}

#[test]
#[ignore = "builds another workspace"]
fn the_tutorial_works_word_for_word_in_under_150_lines() {
    let (folder, mut files) = (Folder::default(), std::collections::BTreeMap::<_, String>::new());
    folder.shell(&format!(
        "ln -s {} ressort",
        for_shell(repository("").canonicalize().unwrap().to_str().unwrap())
    ));
    let shell = |line: &str| {
        folder.shell(&format!("export CARGO_TARGET_DIR={}; {line}", for_shell(&target())))
    };
    for (heading, body) in examples("docs/first-game.md") {
        match heading.split_once(' ').unwrap_or((&heading, "")) {
            ("sh", "window") => {}
            ("sh", _) => assert_eq!(shell(&format!("set -e; {body}")).code, 0, "{body}"),
            ("console", _) => assert_transcript(&body, |line| shell(&format!("cd grove; {line}"))),
            (_, name) => {
                let text = files.entry(name.to_owned()).or_default();
                *text += &(body + "\n");
                folder.write(&format!("grove/{name}"), text);
            }
        }
    }
    assert!(files["src/main.rs"].lines().count() < 150);
    assert!(folder.read("grove/win.rr").contains("\nend "));
}

#[test]
#[ignore = "builds another workspace, and needs Xvfb"]
fn a_run_that_is_played_in_macroquads_loop_verifies_in_a_program_with_no_std() {
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--locked", "--target-dir", &target()])
        .current_dir(repository("tests/embed"));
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
