//! The folder of what `hunt` and `audit` find.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use ressort_core::replay::Replay;
use ressort_core::sim::Controls;
use ressort_formats::files::{Existing, save_replay};
use ressort_formats::frontend::{check_writable, holds_exactly};
use ressort_formats::{Failure, rr};

/// Gives each finding a file of its own, beside those of earlier searches.
pub(super) struct Folder<'a> {
    path: &'a Path,
    controls: Controls,
    existing: Existing,
    /// Each finding's file, and whether this search wrote it.
    files: Vec<(PathBuf, bool)>,
}

impl<'a> Folder<'a> {
    /// How many findings it has.
    pub(super) fn count(&self) -> usize {
        self.files.len()
    }

    pub(super) fn open(
        path: &'a Path,
        controls: Controls,
        existing: Existing,
    ) -> Result<Self, Failure> {
        check_writable(&path.join("finding.rr"))
            .map_err(|failure| failure.in_file(path.display()))?;
        Ok(Self { path, controls, existing, files: Vec::new() })
    }

    /// Saves the finding with this `number`, in place of what this search saved for it before. Its
    /// name is the first of `FAULT.rr`, `FAULT-2.rr` and so on that loses nothing.
    pub(super) fn save(
        &mut self,
        number: usize,
        fault: &impl Display,
        replay: &Replay,
    ) -> Result<PathBuf, Failure> {
        let stem = fault.to_string().replace(|it: char| !it.is_alphanumeric(), "_");
        let (text, mut count) = (rr::write(replay, &self.controls), 1);
        let mut path = self.path.join(format!("{stem}.rr"));
        let is_written = loop {
            match self.files.iter().position(|(taken, _)| *taken == path) {
                Some(owner) if owner == number && self.files[number].1 => break true,
                Some(owner) if owner != number => {}
                _ if holds_exactly(&path, text.as_bytes()) => break false,
                _ if self.existing == Existing::Replace || !path.exists() => break true,
                _ => {}
            }
            count += 1;
            path = self.path.join(format!("{stem}-{count}.rr"));
        };
        save_replay(&path, replay, &self.controls, Existing::Replace)?;
        if number == self.files.len() {
            self.files.push((path.clone(), is_written));
        }
        let (before, was_written) =
            std::mem::replace(&mut self.files[number], (path.clone(), is_written));
        if was_written && before != path {
            // An earlier search left the very same replay, so the first draft is not needed.
            let _ = std::fs::remove_file(before);
        }
        Ok(path)
    }
}
