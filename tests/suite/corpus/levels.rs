//! Levels.

use demoman::Demoman;
use ressort_tests::program::run;
use ressort_tests::{corpus, files_in};

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn the_bot_plays_every_level_in_the_corpus_without_breaking_an_invariant() {
    for level in files_in(corpus("levels"), "rml") {
        assert_eq!(
            run::<Demoman>(&["sim", "--scene", &level, "--check"]).expect(0)["violations"],
            0
        );
    }
}
