//! Finding the file that a path means.

use alloc::collections::BTreeSet;
use alloc::{vec, vec::Vec};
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

/// Every file in `folder` and below it, but for hidden ones and the copies that editors make.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_kept = |name: &str| !name.starts_with(['.', '#']) && !name.ends_with('~');
    let (mut files, mut waiting, mut seen) =
        (Vec::new(), vec![folder.to_path_buf()], BTreeSet::new());
    while let Some(path) = waiting.pop() {
        // A link may lead back up.
        if path.is_dir() && seen.insert(path.canonicalize().ok()) {
            let entries = path.read_dir().into_iter().flatten().flatten();
            waiting.extend(
                entries.filter(|it| is_kept(&it.file_name().to_string_lossy())).map(|it| it.path()),
            );
        } else if path.is_file() {
            files.push(path);
        }
    }
    files
}

#[cfg(any(feature = "ase", feature = "assets"))]
pub(crate) fn is_ase_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("aseprite") || it.eq_ignore_ascii_case("ase"))
}
