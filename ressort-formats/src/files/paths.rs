//! Finding the file that a path means.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Where the links that start at `path` end, whether or not anything is there.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    /// The system gives up on a longer chain too.
    const MOST_LINKS: usize = 40;
    let mut target = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(next) = target.read_link() else { break };
        target.pop();
        target.push(next);
    }
    target
}

/// `path`, or if nothing is there, the file whose path differs from it only in letter case. On Windows
/// and macOS those are one file, so a name that works in one file there should work everywhere.
pub fn in_any_case(path: impl AsRef<Path>) -> PathBuf {
    let (path, folded) = (path.as_ref(), |name: &OsStr| name.to_string_lossy().to_lowercase());
    let found = path.iter().try_fold(PathBuf::new(), |folder, part| {
        if folder.join(part).exists() {
            return Some(folder.join(part));
        }
        let names =
            Path::new(".").join(&folder).read_dir().ok()?.flatten().map(|it| it.file_name());
        Some(folder.join(names.filter(|name| folded(name) == folded(part)).min()?))
    });
    found.unwrap_or_else(|| path.into())
}
