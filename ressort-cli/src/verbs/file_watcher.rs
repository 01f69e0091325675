//! Noticing that a file has been saved.

use std::path::Path;

use ressort_formats::files::read_bytes;

/// How many refreshes pass between two looks at the file.
const POLL_INTERVAL: u32 = 10;

/// It goes by the file's content, since a save need not change its time.
pub(super) struct FileWatcher<'a> {
    path: &'a Path,
    /// What is being played or was refused, and what was there at the last look.
    known: Option<Vec<u8>>,
    last: Option<Vec<u8>>,
    refreshes: u32,
}

impl<'a> FileWatcher<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        let known = read_bytes(path).ok();
        Self { path, last: known.clone(), known, refreshes: 0 }
    }

    /// Call it at each refresh. A change counts once it has been there for two looks, so a save that
    /// is under way does not.
    pub(super) fn has_changed(&mut self) -> bool {
        self.refreshes = (self.refreshes + 1) % POLL_INTERVAL;
        if self.refreshes > 0 {
            return false;
        }
        let before = std::mem::replace(&mut self.last, read_bytes(self.path).ok());
        before == self.last && std::mem::replace(&mut self.known, before) != self.last
    }
}
