//! What the tests share. The engine is tested on [`toy`], not on the real games.

pub mod desktop;
pub mod oracle;
pub mod program;
pub mod toy;
pub mod trial;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// A file or folder, given from the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The same `cases` on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() }
}
