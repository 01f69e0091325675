//! The replay lab.

mod broken;
mod comparing;
mod hunting;
mod proving;
mod solving;
mod viewing;

use ressort_tests::repository;

fn level(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/levels/{name}.rml"))).unwrap()
}
