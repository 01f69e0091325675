//! Keeping an output from landing on somebody's work.

use alloc::format;
use std::fs;
use std::path::Path;

use crate::Failure;

/// What to do about work that is already where an output should go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Keep it, and fail.
    Keep,
    /// Replace it.
    Replace,
}

impl Existing {
    /// What `--force` asks for, or its absence.
    pub const fn forced(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// The refusal to replace `what` is at `path`.
pub fn in_the_way(path: &Path, what: &str) -> Failure {
    Failure::new(
        format!("{what} is already there"),
        "choose another name, or add --force to replace it",
    )
    .in_file(path.display())
}

/// Whether there is anything at `path` to lose.
pub fn holds_work(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0)
}

/// Whether the file at `path` is exactly `bytes`, so that writing them loses nothing.
pub fn holds_exactly(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
}
