//! The programs for Windows. `./build.sh windows` builds them and runs this.

use std::process::Command;

use ressort_formats::rr;
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::program::{Folder, Ran, program, target};
use ressort_tests::{files_in, repository};

fn exe(name: &str) -> String {
    target().join(format!("cross/x86_64-pc-windows-gnu/emulated/{name}.exe")).display().to_string()
}

fn wine(folder: &Folder, program: &str, arguments: &[&str]) -> Ran {
    Command::new("wine")
        .arg(program)
        .args(arguments)
        .current_dir(folder.path(""))
        .output()
        .unwrap()
        .into()
}

#[test]
#[ignore = "needs Wine"]
fn every_frozen_replay_verifies_with_the_checksum_that_it_has_here() {
    let folders =
        ["golden", "golden/dusty", "golden/roam", "golden/soldier", "compat/1", "compat/2"];
    for file in folders.iter().flat_map(|it| files_in(repository("tests").join(it), "rr")) {
        let game = rr::parse(&std::fs::read_to_string(&file).unwrap()).unwrap().header.game;
        let here = Ran::from(program(&game).args(["verify", &file]).output().unwrap());
        assert_eq!(
            wine(&Folder::default(), &exe(&game), &["verify", &file]).expect(0),
            here.expect(0)
        );
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_file_names_another_that_is_on_a_different_drive() {
    let (folder, ressort) = (Folder::default(), exe("ressort"));
    let (figure, recipe) =
        (repository("tests/golden/figure/gunman.spr"), r"C:\users\Public\walk.anm");
    wine(
        &folder,
        &ressort,
        &["sprite", "anim", figure.to_str().unwrap(), "--out-anm", recipe, "--force"],
    )
    .expect(0);
    wine(&folder, &ressort, &["sprite", "verify", recipe]).expect(0);

    wine(&folder, &ressort, &["new", "moon", "--engine", repository("").to_str().unwrap()])
        .expect(0);
    assert!(folder.read("moon/Cargo.toml").contains("{ path = \"Z:"));
}

#[test]
#[ignore = "needs Wine"]
fn line_ends_are_kept_and_a_file_that_is_open_is_never_left_half_written() {
    let (folder, demoman) = (Folder::default(), exe("demoman"));
    let text =
        std::fs::read_to_string(repository("tests/golden/first.rr")).unwrap().replace('\n', "\r\n");
    folder.write("run.rr", &text);
    folder.write("back.rr", "mine");
    wine(&folder, &demoman, &["pack", "run.rr", "--out", "run.rrz"]).expect(0);

    let unpack = [&*demoman.replace('/', "\\"), "unpack", "run.rrz", "--out", "back.rr", "--force"]
        .map(String::from)
        .join(" ");
    let held = wine(&folder, "cmd", &["/c", &format!("Z:{unpack} <back.rr")]);
    assert!(held.err.contains("cannot write it") && folder.read("back.rr") == "mine", "{held:?}");
    wine(&folder, "cmd", &["/c", &format!("Z:{unpack}")]).expect(0);
    assert!(folder.read("back.rr") == text && folder.names() == ["back.rr", "run.rr", "run.rrz"]);
}

#[test]
#[ignore = "needs Wine and Xvfb"]
fn a_shipped_game_has_no_console_needs_no_other_file_and_is_played_by_real_keys() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let bytes = std::fs::read(target().join("ship/warren-windows/warren.exe")).unwrap();
    let header = u32::from_le_bytes(bytes[0x3c..0x40].try_into().unwrap()) as usize;
    assert_eq!(bytes[header + 0x5c], 2, "its subsystem is that of windows");
    folder.write("warren.exe", bytes);

    // A server that an earlier test has left would have no display.
    Command::new("wineserver").arg("--wait").status().unwrap();
    let mut play = Command::new("wine");
    play.args(["warren.exe", "--scene", "home", "--record", "run.rr"]).current_dir(folder.path(""));
    let (game, _) = desktop.open(&mut play, "^warren$");
    desktop.xdotool("keydown Left");
    wait_for("the press to be recorded", || folder.read("run.rr").find(":L"));
    desktop.xdotool("keyup Left key --delay 100 Escape Up Return Up Return");
    assert_eq!(game.finish().code, 0);
    folder.shell("warren verify run.rr").expect(0);
}
