//! Noticing that a file has been saved.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ressort_formats::files::{files_in, read_bytes};

/// How many refreshes pass between two looks at the files.
const POLL_INTERVAL: u32 = 6;

type Bytes = Option<Vec<u8>>;

/// It goes by the files' content, since a save need not change their time.
#[derive(Default)]
pub(super) struct FileWatcher {
    /// For each, what is being played or was refused, and what was there at the last look.
    files: BTreeMap<PathBuf, (Bytes, Bytes)>,
    /// Each file that comes to be in it is watched too.
    folder: Option<PathBuf>,
    refreshes: u32,
}

impl FileWatcher {
    pub(super) fn of_folder(folder: PathBuf) -> Self {
        let mut watcher = Self::default();
        watcher.add(&files_in(&folder));
        Self { folder: Some(folder), ..watcher }
    }

    /// Watches these too, as they are now.
    pub(super) fn add(&mut self, paths: &[PathBuf]) {
        for path in paths {
            self.files
                .entry(path.clone())
                .or_insert_with(|| read_bytes(path).ok().map(|it| (it.clone(), it)).unzip());
        }
    }

    /// Call it at each refresh. A change counts once all has stayed the same for two looks, so a save that
    /// is under way does not.
    pub(super) fn has_changed(&mut self) -> bool {
        self.refreshes = (self.refreshes + 1) % POLL_INTERVAL;
        if self.refreshes > 0 {
            return false;
        }
        self.folder
            .iter()
            .flat_map(|it| files_in(it))
            .for_each(|path| _ = self.files.entry(path).or_default());
        let mut is_still = true;
        for (path, (_, last)) in &mut self.files {
            is_still &= std::mem::replace(last, read_bytes(path).ok()) == *last;
        }
        let changed = self.files.values_mut().filter(|(known, last)| is_still && known != last);
        changed.map(|(known, last)| known.clone_from(last)).count() > 0
    }
}
