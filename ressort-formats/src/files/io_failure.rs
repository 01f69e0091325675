//! An error from the system, in words.

use alloc::format;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::Failure;

/// Words an error from the system. `doing` is "read" or "write".
pub fn io_failure(path: &Path, doing: &str, error: &io::Error) -> Failure {
    let fix = match error.kind() {
        ErrorKind::NotFound => "check the file's name and folder",
        ErrorKind::IsADirectory => "name a file, not a folder",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "a file stands where a folder should; choose another path"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "make room, or choose another disk"
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "check its permissions, or choose another place"
        }
        _ => "check the path, and try again",
    };
    Failure::new(format!("cannot {doing} it: {error}"), fix).in_file(path.display())
}
