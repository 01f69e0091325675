//! Tests on other people's files, which are in the folder that `RESSORT_CORPUS` names.

use std::path::PathBuf;

use demoman::Demoman;
use ressort_tests::program::run;

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn the_bot_plays_every_level_in_the_corpus_without_breaking_an_invariant() {
    let folder =
        PathBuf::from(std::env::var_os("RESSORT_CORPUS").expect("RESSORT_CORPUS is not set"))
            .join("levels");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let levels: Vec<PathBuf> =
        files.filter(|path| path.extension() == Some("rml".as_ref())).collect();
    assert!(!levels.is_empty());
    for level in levels {
        assert_eq!(
            run::<Demoman>(&["sim", "--scene", level.to_str().unwrap(), "--check"]).expect(0)["violations"],
            0
        );
    }
}
