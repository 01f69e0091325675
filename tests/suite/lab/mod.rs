//! The replay lab.

mod auditing;
mod broken;
mod comparing;
mod hunting;
mod proving;
mod solving;
mod touring;
mod viewing;

use ressort_tests::program::{Ran, program, run_named};
use ressort_tests::repository;

fn level(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/levels/{name}.rml"))).unwrap()
}

/// Runs a verb of the `game` with this id.
fn verb(game: &str, arguments: &[&str]) -> Ran {
    run_named(game, arguments)
        .unwrap_or_else(|| program(game).args(arguments).output().unwrap().into())
}
