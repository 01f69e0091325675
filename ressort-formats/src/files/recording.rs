//! Saving replays.

use alloc::format;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use ressort_core::replay::Replay;
use ressort_core::sim::Controls;

use super::existing::{Existing, holds_exactly, holds_work, in_the_way};
use super::whole::check_writable;
use super::{create_folder_of, io_failure, write_whole};
use crate::rr::{self, Scribe};
use crate::text::check_length;
use crate::{Failure, rrz};

/// Saves a replay, whole or not at all.
///
/// # Errors
/// If a file with other bytes is in the way and is to be kept, if the replay is too large to be read
/// back, or if writing fails.
pub fn save_replay(
    path: impl AsRef<Path>,
    replay: &Replay,
    controls: &Controls,
    existing: Existing,
) -> Result<(), Failure> {
    let (path, text) = (path.as_ref(), rr::write(replay, controls));
    check_length(text.len() as u64).map_err(|_| too_large(path))?;
    let bytes = match is_for_packing(path) {
        true => rrz::pack(text.as_bytes(), controls, replay.frames())?,
        false => text.into_bytes(),
    };
    if holds_exactly(path, &bytes) {
        return Ok(());
    }
    RecordingFile::check(path, existing)?;
    write_whole(path, &bytes)
}

fn is_for_packing(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rrz"))
}

fn too_large(path: &Path) -> Failure {
    Failure::new(
        "the replay would be larger than 64 MiB",
        "record fewer frames or fewer checkpoints",
    )
    .in_file(path.display())
}

/// A replay that goes to disk line by line as it is played, so a crash loses only the steps since
/// the last checkpoint.
#[derive(Debug)]
pub struct RecordingFile<W = File> {
    path: PathBuf,
    out: W,
    scribe: Scribe,
    written: u64,
    failure: Option<Failure>,
}

impl RecordingFile {
    /// Checks that [`create`](Self::create) would not be refused, for a file in the way or a place
    /// that cannot be written.
    ///
    /// # Errors
    /// If it would.
    pub fn check(path: &Path, existing: Existing) -> Result<(), Failure> {
        if existing == Existing::Keep && holds_work(path) {
            return Err(in_the_way(path, "a file"));
        }
        check_writable(path)
    }

    /// What [`check`](Self::check) does, for a file that is written as the run goes, and so cannot be packed.
    #[doc(hidden)]
    pub fn check_growing(path: &Path, existing: Existing) -> Result<(), Failure> {
        if is_for_packing(path) {
            let problem = "a run cannot be packed while it is being played";
            return Err(Failure::new(problem, "record it as an .rr, and then `pack` that")
                .in_file(path.display())
                .usage());
        }
        Self::check(path, existing)
    }

    /// Opens `path` for a recording, creating missing folders.
    ///
    /// # Errors
    /// If a file is in the way, or it cannot be opened.
    pub fn create(path: &Path, controls: Controls, existing: Existing) -> Result<Self, Failure> {
        Self::check_growing(path, existing)?;
        let file = create_folder_of(path).and_then(|()| File::create(path));
        Ok(Self::new(path, file.map_err(|error| io_failure(path, "write", &error))?, controls))
    }

    /// Opens the first of `NAME-2.rr`, `NAME-3.rr` and so on that does not exist, beside `first`.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn create_beside(first: &Path, controls: Controls) -> Result<Self, Failure> {
        let mut number = 1_u64;
        loop {
            number += 1;
            let mut name = first.file_stem().unwrap_or_default().to_os_string();
            name.push(format!("-{number}."));
            name.push(
                first.extension().filter(|_| !is_for_packing(first)).unwrap_or("rr".as_ref()),
            );
            let path = first.with_file_name(name);
            match File::create_new(&path) {
                Ok(file) => return Ok(Self::new(&path, file, controls)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(io_failure(&path, "write", &error)),
            }
        }
    }
}

impl<W: Write> RecordingFile<W> {
    /// Records to `out`. Messages call it `path`.
    pub fn new(path: &Path, out: W, controls: Controls) -> Self {
        Self { path: path.into(), out, scribe: Scribe::new(controls), written: 0, failure: None }
    }

    /// Appends and flushes the lines that `replay` has gained.
    ///
    /// After a failure it writes nothing more, so the file stays a playable start of the run.
    pub fn catch_up(&mut self, replay: &Replay) {
        if self.failure.is_none() {
            let lines = self.scribe.catch_up(replay);
            self.failure = self.append(lines.as_bytes()).err();
        }
    }

    fn append(&mut self, lines: &[u8]) -> Result<(), Failure> {
        if lines.is_empty() {
            return Ok(());
        }
        self.written += lines.len() as u64;
        check_length(self.written).map_err(|_| too_large(&self.path))?;
        let written: io::Result<()> = self.out.write_all(lines).and_then(|()| self.out.flush());
        written.map_err(|error| io_failure(&self.path, "write", &error))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why it stopped, if it has.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }
}
