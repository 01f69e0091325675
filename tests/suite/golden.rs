//! Replays that must verify for ever. `./build.sh cross` plays the same ones on other CPUs.

use ressort_tests::program::{Ran, demoman, program};
use ressort_tests::{files_in, repository};

#[test]
fn the_golden_replays_verify_in_a_fresh_process_with_no_display() {
    let files = files_in(repository("tests/golden"), "rr");
    let ran = Ran::from(demoman().arg("verify").args(files).output().unwrap());
    ran.expect(0);
    assert!(ran.lines().len() >= 4 && ran.lines().iter().all(|line| line["verified"] == true));
}

#[test]
fn so_do_the_other_games() {
    for game in ["dusty", "roam", "soldier"] {
        let files = files_in(repository(&format!("tests/golden/{game}")), "rr");
        Ran::from(program(game).arg("verify").args(files).output().unwrap()).expect(0);
    }
}
