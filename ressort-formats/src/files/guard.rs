//! Keeping an output from landing on somebody's work.

use alloc::{format, vec::Vec};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::write_whole;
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

pub(super) fn in_the_way(path: &Path, what: &str) -> Failure {
    Failure::new(
        format!("{what} is already there"),
        "choose another name, or add --force to replace it",
    )
    .in_file(path.display())
}

/// Whether there is anything at `path` to lose.
pub(super) fn holds_work(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0)
}

/// Writes the bytes of a PNG file whole. It takes the place of another PNG. Anything else, such as
/// a scene that was named by mistake, needs [`Existing::Replace`].
///
/// # Errors
/// If such a file is in the way, or writing fails.
pub fn save_picture(path: &Path, png: &[u8], existing: Existing) -> Result<(), Failure> {
    const SIGNATURE: &[u8] = b"\x89PNG";
    if existing == Existing::Keep && holds_work(path) {
        let mut start = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(SIGNATURE.len() as u64).read_to_end(&mut start));
        if read.is_err() || start != SIGNATURE {
            return Err(in_the_way(path, "a file that is not a PNG"));
        }
    }
    write_whole(path, png)
}
