//! A player's own folder: their settings, their save slots and their last run.

use std::path::{Path, PathBuf};

use ressort_core::view::Preferences;
use ressort_formats::files::{Source, write_whole};
use ressort_formats::frontend::data_folder;
use ressort_formats::{Failure, settings};

use super::saves::{SaveFile, file_name_of, free_name_beside};

/// How many slots can hold a game. Damaged ones are not counted.
pub(super) const SLOTS: usize = 3;

pub(super) struct Profile {
    folder: PathBuf,
}

impl Profile {
    /// In the system's usual place, or with no home, in the current folder.
    pub(super) fn of(game: &str) -> Self {
        Self { folder: data_folder().unwrap_or_default().join(file_name_of(game)) }
    }

    pub(super) fn slot(&self, slot: usize) -> PathBuf {
        self.folder.join(format!("slot{}.save", slot + 1))
    }

    /// For a run that was started with no title, and so in no slot.
    pub(super) fn quick_save(&self) -> SaveFile {
        SaveFile::unasked(self.folder.join("quick.save"))
    }

    fn settings(&self) -> PathBuf {
        self.folder.join("player.settings")
    }

    pub(super) fn preferences(&self) -> Result<Preferences, Failure> {
        match self.settings() {
            path if path.exists() => Source::read(path)?.parse(settings::parse),
            _ => Ok(Preferences::default()),
        }
    }

    /// A file that cannot be read may be a newer build's, or have one slip in it, so it is moved aside.
    pub(super) fn keep(&self, preferences: &Preferences) -> Result<(), Failure> {
        if self.preferences().is_err() {
            let _ = std::fs::rename(self.settings(), free_name_beside(&self.settings()));
        }
        write_whole(self.settings(), settings::write(preferences).as_bytes())
    }

    /// Where to record a run. The one before is kept too, since a game that has been killed is usually started again at once.
    pub(super) fn next_recording(&self) -> PathBuf {
        let path = self.folder.join("last.rr");
        let _ = std::fs::rename(&path, self.folder.join("previous.rr"));
        path
    }

    /// Copies the `recording` of a panic to where no later run replaces it.
    pub(super) fn keep_crash(&self, recording: &Path) -> Option<PathBuf> {
        let path = Some(self.folder.join("crash.rr"))
            .map(|it| if it.exists() { free_name_beside(&it) } else { it })?;
        std::fs::copy(recording, &path).ok().map(|_| path)
    }
}
