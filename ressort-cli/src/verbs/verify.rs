//! `verify`.

use std::path::Path;

use ressort_core::replay::verify;
use ressort_core::sim::{Scene, Tick};
use ressort_core::view::Playable;
use ressort_formats::files::Source;
use ressort_formats::report::Verification;
use ressort_formats::rr::{self, ReadError};
use ressort_formats::{Failure, Status};

use super::Context;
use super::stored::attach;
use crate::args::Verify;

impl<G: Playable> Context<'_, '_, G> {
    /// Checks every file, whatever became of the ones before it.
    pub(crate) fn verify(&mut self, args: &Verify) -> Result<Status, Failure> {
        let scene = args.scene.as_deref().map(|path| self.load(Some(path))).transpose()?;
        let mut status = Status::Done;
        for (done, path) in args.files.iter().enumerate() {
            self.console.progress(format_args!("replay {} of {}", done + 1, args.files.len()));
            status = status.and(
                match self.verify_file(path, scene.as_ref().map(|loaded| &loaded.scene)) {
                    Ok(report) => self
                        .console
                        .report(&report)
                        .map(|()| Status::of_check(report.verified()))?,
                    Err(failure) => self.console.fail(&failure),
                },
            );
            self.console.flush()?;
        }
        Ok(status)
    }

    fn verify_file(&self, path: &Path, scene: Option<&Scene>) -> Result<Verification, Failure> {
        let source = Source::read_unfinished(path)?;
        let mut replay = match rr::parse_for::<G>(source.text()) {
            Ok(replay) if replay.frames() > Tick::ZERO || replay.end.is_some() => replay,
            Ok(_) | Err(ReadError::Cut) => return Ok(Verification::cut(path.display())),
            Err(error) => return Err(source.blame(error)),
        };
        scene.into_iter().for_each(|scene| attach(scene, &mut replay.header));
        let verdict = verify::<G>(&replay, &self.shipped).map_err(|error| source.blame(error))?;
        Ok(Verification::new(path.display(), &verdict))
    }
}
