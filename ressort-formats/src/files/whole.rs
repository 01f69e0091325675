//! Writing a file whole or not at all.

use alloc::format;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::{create_folder_of, io_failure};
use crate::Failure;

/// Writes `bytes` to a temporary file and renames that to `path`, creating missing folders. A link
/// is followed, and a device or a pipe is written to directly.
///
/// # Errors
/// If that fails. What was at `path` is then untouched, and no temporary file is left.
pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Failure> {
    let path = path.as_ref();
    Staged::new(path, bytes)
        .and_then(Staged::commit)
        .map_err(|error| io_failure(path, "write", &error))
}

/// A file that is written but not yet in place. Dropping it takes it back.
pub(super) struct Staged<'a> {
    target: PathBuf,
    /// `None` for a device or a pipe, which has to wait for its bytes.
    temporary: Option<PathBuf>,
    bytes: &'a [u8],
}

impl<'a> Staged<'a> {
    pub(super) fn new(path: &Path, bytes: &'a [u8]) -> io::Result<Self> {
        static WRITES: AtomicU32 = AtomicU32::new(0);
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { target: path.into(), temporary: None, bytes });
        }
        create_folder_of(path)?;
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let unique = format!(
            ".ressort-{}-{}.tmp",
            std::process::id(),
            WRITES.fetch_add(1, Ordering::Relaxed)
        );
        let temporary = target.with_file_name(unique);
        let mut file = File::create_new(&temporary)?;
        let staged = Self { target, temporary: Some(temporary), bytes };
        file.write_all(bytes)?;
        file.sync_all()?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(staged)
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        match &self.temporary {
            Some(temporary) => fs::rename(temporary, &self.target).map(|()| self.temporary = None),
            None => fs::write(&self.target, self.bytes),
        }
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            // The error that led here is the one to report.
            let _ = fs::remove_file(temporary);
        }
    }
}
