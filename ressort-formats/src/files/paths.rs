//! Comparing paths, of files that may not exist yet.

use alloc::{string::String, vec::Vec};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The one path that every way of naming this file comes to.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

/// How the file at `from` should name the file at `to`: from its own folder, and with `/`.
pub fn path_from(from: &Path, to: &Path) -> String {
    let folder = |file: &Path| resolved(&Path::new(".").join(file.parent().unwrap_or(file)));
    let (from, to) = (folder(from), folder(to).join(to.file_name().unwrap_or_default()));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let parts: Vec<_> = up
        .chain(to.components().skip(shared))
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    parts.join("/")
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
