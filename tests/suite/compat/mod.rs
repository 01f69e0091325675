//! The two promises. `./build.sh compat` runs these, and the frozen programs of `tests/promises`.

mod commands;
mod names;
mod stored;

use ressort_tests::repository;

/// A file of what the release's user docs showed.
fn promised(name: &str) -> String {
    std::fs::read_to_string(repository("tests/compat/docs-1").join(name)).unwrap()
}

/// Leaves what today's build has under `name` in `target/compat`, for the next release to freeze.
fn keep_for_the_next_release(name: &str, text: &str) {
    let folder = ressort_tests::program::target().join("compat");
    ressort_formats::files::write_whole(folder.join(name), text.as_bytes()).unwrap();
}

/// Fails with each promise that is `broken`.
#[track_caller]
fn assert_none(broken: &[String]) {
    assert!(
        broken.is_empty(),
        "The release's docs show these, and they are gone or changed. Put them back, or give each an \
         upgrade step in CHANGELOG.md:\n  {}",
        broken.join("\n  ")
    );
}

#[test]
fn only_a_step_that_names_a_break_and_says_what_to_do_excuses_it() {
    let changelog = ressort_promises::Changelog::parse(
        "`World::walk` is faster.\n| `World::jump` | |\n| `new` | call `make` |\n\
         | `sim::Flood`, `solve --map` | use another |\n```diff\n-.old(\n+.new(\n\n-a\n+b\n```",
    );
    for name in ["walk", "jump", "new"] {
        assert!(!changelog.covers_name(&format!("ressort_core::sim::World::{name}")));
    }
    assert!(changelog.covers_name("ressort_core::sim::Flood::fill"));
    assert!(!changelog.covers_name("ressort_core::sim::Floodgate"));
    assert!(
        changelog.covers_usage("roam solve --map")
            && !changelog.covers_usage("roam solve --mapping")
    );
    assert_eq!(changelog.upgrade("a.old(1)"), "b.new(1)");
}
