//! A replay that a verb was given. No verb passes one that `verify` would not.

use std::path::{Path, PathBuf};

use ressort_core::Diagnostic;
use ressort_core::replay::{Header, Playback, Replay, Verdict};
use ressort_core::sim::{Game, Scene, Sim};
use ressort_formats::files::Source;
use ressort_formats::report::Verification;
use ressort_formats::{Console, Failure, Status, rr};

use crate::threads::catch;

/// A replay's file, and what is in it.
pub(super) struct Stored {
    path: PathBuf,
    pub(super) source: Source,
    pub(super) replay: Replay,
    /// Its game's [`Header::undeclared_change`].
    explain: fn(&Header) -> Option<Diagnostic>,
}

impl Stored {
    pub(super) fn read<G: Game>(path: &Path) -> Result<Self, Failure> {
        Self::parse::<G>(path, Source::read_unfinished(path)?)
    }

    pub(super) fn parse<G: Game>(path: &Path, source: Source) -> Result<Self, Failure> {
        Ok(Self {
            path: path.into(),
            replay: source.parse(rr::parse_for::<G>)?,
            source,
            explain: Header::undeclared_change::<G>,
        })
    }

    /// Its run before the first step, and the only way to its input.
    pub(super) fn start<G: Game>(
        &self,
        shipped: &[Scene],
    ) -> Result<(Sim<G>, Playback<'_>), Failure> {
        let started = self.replay.header.start::<G>(shipped);
        let playing = started.and_then(|sim| Ok((Playback::new(&self.replay, &sim)?, sim)));
        playing.map(|(playback, sim)| (sim, playback)).map_err(|error| self.source.blame(error))
    }

    /// Prints the line that `verify` would, and gives its status.
    pub(super) fn report(
        &self,
        verdict: &Verdict,
        console: &mut Console<'_>,
    ) -> Result<Status, Failure> {
        let file = self.path.display();
        if let Some(change) = verdict.divergence.and_then(|_| (self.explain)(&self.replay.header)) {
            return Ok(console.fail(&self.source.blame(change)));
        }
        match verdict.divergence {
            Some(found) => console.warn(format_args!(
                "{file} stops reproducing between frames {} and {}",
                found.last_good_frame, found.first_divergent_frame
            )),
            None if !verdict.complete => {
                console.warn(format_args!("{file} is cut off after frame {}", verdict.frames));
            }
            None => {}
        }
        console.report(&Verification::new(file, verdict))?;
        Ok(Status::of_check(verdict.verified()))
    }

    /// Reports a verdict that is against it, and passes one that is not in silence.
    pub(super) fn report_if_broken(
        &self,
        verdict: &Verdict,
        console: &mut Console<'_>,
    ) -> Result<Status, Failure> {
        if verdict.verified() { Ok(Status::Done) } else { self.report(verdict, console) }
    }
}

/// Plays what a verb had no use for, and gives the verdict on the whole. A panic there only ends it.
pub(super) fn conclude<G: Game>(mut sim: Sim<G>, playback: &mut Playback<'_>) -> Verdict {
    catch(|| playback.finish(&mut sim)).unwrap_or_else(|_| playback.verdict())
}

/// Has a replay take `scene` for its room of that name, or else for the one that it starts in.
pub(super) fn attach(scene: &Scene, header: &mut Header) {
    let saved = header.save.iter_mut().flat_map(|it| &mut it.rooms);
    let room = header.rooms.iter_mut().chain(saved).find(|it| it.name == scene.name);
    *room.map_or(&mut header.scene, |it| &mut it.scene) = Some(scene.clone());
}
