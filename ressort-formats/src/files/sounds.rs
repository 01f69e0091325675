//! A user's sound, whether it is a recipe or a recording.

use std::path::Path;

use ressort_core::audio::{Clip, Synth};

use super::paths::has_extension;
use super::read_bytes;
use crate::{Failure, decode, sfx, wav};

/// A sound from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoundFile {
    /// Its samples.
    pub clip: Clip,
    /// Whether it says that it is a loop, as only an `.sfx` can.
    pub looped: bool,
}

impl SoundFile {
    /// Decodes a WAV, or renders an `.sfx`. What is in the file counts for more than its name.
    ///
    /// # Errors
    /// If it cannot be read, or is neither.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (bytes, blame) =
            (read_bytes(path)?, |error| Failure::from(error).in_file(path.display()));
        match decode(&bytes) {
            Ok(text) if !wav::is_wav(&bytes) => {
                let blame = |error| Failure::from(error).in_text(path.display(), &text);
                let sound = sfx::parse(&text).map_err(blame)?;
                Ok(Self {
                    clip: Synth::default().render(&sound).map_err(blame)?,
                    looped: sound.looped,
                })
            }
            Err(error) if has_extension(path, "sfx") && !wav::is_wav(&bytes) => Err(blame(error)),
            _ => Ok(Self { clip: wav::decode(&bytes).map_err(blame)?, looped: false }),
        }
    }
}
