//! The game plays itself.

use ressort_cli::{Console, Status};

/// Runs one of the game's commands, and fails with what it has printed.
fn check(arguments: &[&str]) {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let app = my_game::app();
    let status = app.run_with(arguments, &mut Console::new(&mut out, &mut err));
    assert_eq!(status, Status::Done, "\n{}", String::from_utf8_lossy(&[out, err].concat()));
}

#[test]
fn the_game_can_be_won_and_has_no_dead_end_sequence_break_or_unfair_jump() {
    check(&["audit", "--requires", "key", "--force"]);
}

#[test]
fn each_replay_still_ends_as_it_did() {
    check(&["recheck", "replays"]);
}
