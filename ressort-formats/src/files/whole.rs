//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::paths::link_target;
use super::{create_folder_of, io_failure};
use crate::Failure;

/// Writes `bytes` to a temporary file and renames that to `path`, creating missing folders. A link
/// is followed and stays a link, and a device or a pipe is written to directly.
///
/// # Errors
/// If that fails, or the file is read-only. What was at `path` is then untouched, and no temporary
/// file is left.
pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Failure> {
    Staged::new(path.as_ref(), |file| file.write_all(bytes))?.commit()
}

/// Finds out whether a file could be written at `path`, and leaves nothing behind.
///
/// # Errors
/// If it could not.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    let probe = || {
        let Destination::File(target, _) = Destination::of(path)? else { return Ok(()) };
        let target = std::path::absolute(target)?;
        let folder = target.ancestors().skip(1).find(|folder| folder.exists());
        temporary_in(folder.ok_or(ErrorKind::NotFound)?).map(drop)
    };
    probe().map_err(|error| io_failure(path, "write", &error))
}

/// What a path leads to.
enum Destination {
    /// A file at the end of any links, with its permissions if it exists.
    File(PathBuf, Option<fs::Permissions>),
    /// A device or a pipe.
    Stream,
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        let permissions = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Ok(Self::Stream),
            // A rename would replace it, whatever its permissions say.
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            Ok(old) => {
                File::options().write(true).open(path)?;
                Some(old.permissions())
            }
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let name = path.file_name().map(|name| name.as_encoded_bytes());
        if !name.is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name)) {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(Self::File(link_target(path), permissions))
    }
}

/// It is opened as any other file is, so that others can read it as they could any other.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    let open = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".ressort-").make_in(folder, open)
}

/// A file that is written but not yet in place. Dropping it takes it back.
pub(crate) struct Staged<'a> {
    path: &'a Path,
    /// From where and to where. A device or a pipe has had its bytes already.
    rename: Option<(TempPath, PathBuf)>,
}

impl<'a> Staged<'a> {
    pub(crate) fn new(
        path: &'a Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Self, Failure> {
        let stage = || {
            let Destination::File(target, permissions) = Destination::of(path)? else {
                return fill(&mut File::options().write(true).open(path)?).map(|()| None);
            };
            create_folder_of(&target)?;
            let folder = Path::new(".").join(target.parent().ok_or(ErrorKind::NotFound)?);
            let (mut file, temporary) = temporary_in(&folder)?.into_parts();
            fill(&mut file)?;
            file.sync_all()?;
            if let Some(permissions) = permissions {
                file.set_permissions(permissions)?;
            }
            Ok(Some((temporary, target)))
        };
        Ok(Self { path, rename: stage().map_err(|error| io_failure(path, "write", &error))? })
    }

    pub(crate) fn commit(self) -> Result<(), Failure> {
        let Some((mut temporary, target)) = self.rename else { return Ok(()) };
        // On Windows this replaces a file that is open for reading, which `persist` does not.
        fs::rename(&temporary, target).map_err(|error| io_failure(self.path, "write", &error))?;
        temporary.disable_cleanup(true);
        Ok(())
    }
}
