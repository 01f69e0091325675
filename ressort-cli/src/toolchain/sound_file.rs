//! A user's sound, whether it is a recipe or a recording.

use std::path::Path;

use ressort_core::audio::{Clip, Synth};
use ressort_formats::files::read_bytes;
use ressort_formats::frontend::has_extension;
use ressort_formats::{Failure, decode, ogg, sfx, wav};

/// A sound from a file.
#[derive(Clone, Debug)]
pub(crate) struct SoundFile {
    /// Its samples.
    pub(crate) clip: Clip,
    /// Whether it says that it is a loop, as only an `.sfx` can.
    pub(crate) looped: bool,
}

impl SoundFile {
    /// Decodes a WAV or an Ogg file, or renders an `.sfx`.
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        let bytes = read_bytes(path)?;
        let blame = |error| Failure::from(error).in_file(path.display());
        let is_recorded = ["wav", "ogg", "flac", "mp3"].iter().any(|it| has_extension(path, it));
        if bytes.starts_with(b"OggS") {
            return Ok(Self { clip: ogg::decode(&bytes).map_err(blame)?, looped: false });
        } else if is_recorded || bytes.starts_with(b"RIFF") {
            return Ok(Self { clip: wav::decode(&bytes).map_err(blame)?, looped: false });
        }
        let text = decode(&bytes).map_err(blame)?;
        let blame = |error| Failure::from(error).in_text(path.display(), &text);
        let sound = sfx::parse(&text).map_err(blame)?;
        Ok(Self { clip: Synth::default().render(&sound).map_err(blame)?, looped: sound.looped })
    }
}
