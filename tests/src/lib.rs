//! What the tests share. The engine is tested on [`toy`], not on the real games.

pub mod ase;
pub mod boxes;
pub mod desktop;
pub mod halls;
pub mod keep;
pub mod manual;
pub mod maze;
pub mod oracle;
pub mod picture;
pub mod program;
pub mod shaky;
pub mod toy;
pub mod trial;
pub mod vault;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// A file or folder, given from the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A file or folder among other people's, which are in the folder that `RESSORT_CORPUS` names.
pub fn corpus(path: &str) -> String {
    std::env::var("RESSORT_CORPUS").expect("RESSORT_CORPUS is not set") + "/" + path
}

/// The files in `folder` that have this extension, in order. There is at least one.
pub fn files_in(folder: impl AsRef<Path>, extension: &str) -> Vec<String> {
    let paths = folder.as_ref().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<String> = paths
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .map(|path| path.display().to_string())
        .collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

/// So many `cases`, which no run changes. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/skeletons.md")]
struct TheExampleInTheManualWorks;

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct TheSessionInTheManualWorks;
