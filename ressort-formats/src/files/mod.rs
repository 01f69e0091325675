//! Files on disk. Nothing here leaves a file half written, or replaces a recording unasked.

pub(crate) mod existing;
pub(crate) mod io_failure;
#[cfg(all(feature = "ldtk", feature = "tiled"))]
mod maps;
pub(crate) mod paths;
mod recording;
mod source;
pub(crate) mod whole;

use std::io;
use std::path::Path;

pub use existing::Existing;
pub(crate) use io_failure::io_failure;
#[cfg(feature = "assets")]
pub(crate) use maps::Held;
#[cfg(all(feature = "ldtk", feature = "tiled"))]
pub use maps::{Imported, LevelFiles, read_map};
#[doc(hidden)]
pub use paths::files_in;
pub use paths::in_any_case;
#[cfg(any(feature = "ase", feature = "assets"))]
pub(crate) use paths::is_ase_name;
pub use recording::{RecordingFile, save_replay};
pub use source::{Source, read_bytes, read_rig};
pub use whole::write_whole;

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)
}
