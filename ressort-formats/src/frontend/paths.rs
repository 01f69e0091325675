//! Comparing paths, of files that may not exist yet.

use alloc::{string::String, vec::Vec};
use std::path::{Component, Path, PathBuf};

use crate::files::paths::link_target;

/// Whether `path` ends in `extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The one path that every way of naming this file comes to.
pub fn resolved(path: &Path) -> PathBuf {
    let (mut real, path) = (PathBuf::new(), link_target(path));
    for part in std::path::absolute(&path).unwrap_or(path).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    // Windows puts this before a drive, and few programs read it.
    let plain = real
        .to_str()
        .and_then(|it| it.strip_prefix(r"\\?\"))
        .filter(|it| it.get(1..2) == Some(":"));
    plain.map_or(real.clone(), PathBuf::from)
}

/// How the file at `from` should name the file at `to`: from its own folder, and with `/`. From one drive to another
/// there is no such way, so that is its whole path.
pub fn path_from(from: &Path, to: &Path) -> String {
    let folder = |file: &Path| resolved(&Path::new(".").join(file.parent().unwrap_or(file)));
    let (from, to) = (folder(from), folder(to).join(to.file_name().unwrap_or_default()));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_string_lossy().replace('\\', "/");
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let parts: Vec<_> = up
        .chain(to.components().skip(shared))
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    parts.join("/")
}

/// The folder in which the system has programs keep a user's data, if the user has a home.
pub fn data_folder() -> Option<PathBuf> {
    use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
    choose_native_strategy().ok().map(|it| it.data_dir())
}
