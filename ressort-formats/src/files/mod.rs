//! Files on disk. Nothing here leaves a file half written, or replaces a recording unasked.

#[cfg(feature = "studio")]
mod asset;
mod guard;
#[cfg(feature = "studio")]
mod judgements;
#[cfg(all(feature = "ldtk", feature = "tiled"))]
mod maps;
mod outputs;
mod paths;
#[cfg(feature = "studio")]
mod plan;
mod recording;
#[cfg(feature = "wav")]
mod sounds;
mod source;
#[cfg(feature = "studio")]
mod standing;
mod whole;
#[cfg(feature = "studio")]
mod workshop;

use alloc::format;
use std::io::{self, ErrorKind};
use std::path::Path;

#[cfg(feature = "studio")]
#[doc(hidden)]
pub use asset::{Asset, Saved};
pub use guard::Existing;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use judgements::JudgementFile;
#[cfg(all(feature = "ldtk", feature = "tiled"))]
pub use maps::read_map;
#[doc(hidden)]
pub use outputs::{Content, Outputs};
pub use paths::in_any_case;
#[doc(hidden)]
pub use paths::path_from;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use plan::Plan;
#[doc(hidden)]
pub use recording::check_replay_path;
pub use recording::{RecordingFile, save_replay};
#[cfg(feature = "wav")]
#[doc(hidden)]
pub use sounds::SoundFile;
pub use source::{Source, read_bytes, read_rig};
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use standing::{Progress, StaleRecipe, Standing};
pub use whole::write_whole;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use workshop::Workshop;

use crate::Failure;

/// Words an error from the system. `doing` is "read" or "write".
fn io_failure(path: &Path, doing: &str, error: &io::Error) -> Failure {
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

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)
}
