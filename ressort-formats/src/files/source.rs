//! Reading a user's file.

use alloc::borrow::Cow;
use alloc::{format, string::String, vec::Vec};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ressort_core::art::{Prop, Rig};
use ressort_core::{Diagnostic, Excerpt};

use super::{in_any_case, io_failure};
use crate::text::check_length;
use crate::{Failure, MAX_FILE_BYTES, decode, rig, rrz, spr};

/// The text of a file, kept so that any later complaint about it can show the line.
///
/// ```no_run
/// use ressort_formats::{files::Source, rml};
///
/// let scene = Source::read("yard.rml")?.parse(rml::parse)?;
/// # Ok::<(), ressort_formats::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    /// Reads a text file.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or is not text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Failure> {
        Self::of_bytes(path.as_ref(), &read_bytes(&path)?, decode)
    }

    /// Reads a text file that may have been cut off in the middle of a character. A packed replay reads as its
    /// [abridged](rrz::Packed::abridged) text.
    ///
    /// # Errors
    /// As for [`Source::read`].
    pub fn read_unfinished(path: impl AsRef<Path>) -> Result<Self, Failure> {
        Self::of_recording(path.as_ref(), &read_bytes(&path)?)
    }

    /// What [`Source::read_unfinished`] makes of these `bytes` of the file at `path`.
    #[doc(hidden)]
    pub fn of_recording(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        Self::of_bytes(path, bytes, rrz::text_of)
    }

    pub(super) fn of_bytes(
        path: &Path,
        bytes: &[u8],
        decode: fn(&[u8]) -> Result<Cow<'_, str>, Diagnostic>,
    ) -> Result<Self, Failure> {
        let text = decode(bytes).map_err(|error| Failure::from(error).in_file(path.display()))?;
        Ok(Self { path: path.into(), text: text.into_owned() })
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What `parse` makes of the text.
    ///
    /// # Errors
    /// If `parse` refuses it.
    pub fn parse<T, E: Into<Diagnostic>>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        parse(&self.text).map_err(|error| self.blame(error))
    }

    /// A failure that points into this file.
    pub fn blame(&self, error: impl Into<Diagnostic>) -> Failure {
        Failure::from(error.into()).in_text(self.path.display(), &self.text)
    }
}

/// The bytes of a file.
///
/// # Errors
/// If it cannot be read, or is larger than [`MAX_FILE_BYTES`].
pub fn read_bytes(path: impl AsRef<Path>) -> Result<Vec<u8>, Failure> {
    let path = path.as_ref();
    let unreadable = |error| io_failure(path, "read", &error);
    let within_limit =
        |length| check_length(length).map_err(|error| Failure::from(error).in_file(path.display()));
    let file = File::open(path).map_err(unreadable)?;
    within_limit(file.metadata().map_err(unreadable)?.len())?;
    // A pipe has no length, so the limit is checked again.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

/// The rig in a file, with each sprite that it names loaded from `NAME.spr` beside it.
///
/// # Errors
/// If one of those files is missing or invalid.
pub fn read_rig(path: impl AsRef<Path>) -> Result<Rig, Failure> {
    let path = path.as_ref();
    let source = Source::read(path)?;
    let mut rig = source.parse(rig::parse)?;
    for part in &rig.parts {
        let Some(Prop::Sprite { name, .. }) = &part.prop else { continue };
        let file = in_any_case(path.with_file_name("").join(format!("{}.spr", name.text)));
        if !file.is_file() {
            let problem = format!("there is no file `{}.spr` beside the rig", Excerpt(&name.text));
            return Err(
                source.blame(Diagnostic::new(problem, "save that sprite there").at(name.origin))
            );
        } else if rig.props.iter().all(|prop| prop.name != name.text) {
            let mut sprite = Source::read(file)?.parse(spr::parse)?;
            sprite.name.clone_from(&name.text);
            rig.props.push(sprite);
        }
    }
    Ok(rig)
}
