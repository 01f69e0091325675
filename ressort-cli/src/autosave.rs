//! Saving a search's best so far, so that stopping it loses little.

use std::path::Path;
use std::time::{Duration, Instant};

use ressort_formats::Failure;

/// Saves the first gain at once, and later ones as often as costs the search little.
pub(crate) struct Autosave {
    /// `None` for a device or a pipe, which must get the result only once.
    due: Option<Instant>,
}

impl Autosave {
    pub(crate) fn of(path: &Path) -> Self {
        Self { due: (path.is_file() || !path.exists()).then(Instant::now) }
    }

    /// Calls `save` if it is time. A failure is left for the last save to report.
    pub(crate) fn offer(&mut self, save: impl FnOnce() -> Result<(), Failure>) {
        /// The search runs this many times as long as a save took, or for the pause, before the next.
        const SHARE: u32 = 20;
        const PAUSE: Duration = Duration::from_millis(200);
        let now = Instant::now();
        if self.due.is_some_and(|due| due <= now) {
            let _ = save();
            self.due = Some(Instant::now() + PAUSE.max(now.elapsed() * SHARE));
        }
    }
}
