//! Writing a file whole or not at all.

use alloc::format;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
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
    replace(path, bytes).map_err(|error| io_failure(path, "write", &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    create_folder_of(path)?;
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let unique =
        format!(".ressort-{}-{}.tmp", std::process::id(), WRITES.fetch_add(1, Ordering::Relaxed));
    let temporary = target.with_file_name(unique);
    let mut file = File::create_new(&temporary)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| old.map_or(Ok(()), |old| fs::set_permissions(&temporary, old.permissions())))
        .and_then(|()| fs::rename(&temporary, &target))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}
