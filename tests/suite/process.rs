//! What only the real program can show.

use std::io::Read;
use std::process::Stdio;

use ressort_tests::program::{Folder, Ran, demoman};

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_play_says_so_instead_of_running_invisibly() {
    let folder = Folder::default();
    for driver in [None, Some("offscreen"), Some("dummy")] {
        let mut play = demoman();
        play.args(["play", "--record", &folder.path("run.rr")])
            .envs(driver.map(|driver| ("SDL_VIDEODRIVER", driver)));
        assert!(
            Ran::from(play.output().unwrap())
                .error(1)
                .starts_with("there is no display; `demoman sim`")
        );
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let mut sim = demoman();
    sim.args(["sim", "--input", "idle", "--frames", "500000", "--follow", "spartan"]);
    let mut child = sim.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.code, &*ran.err), (1, ""));
}
