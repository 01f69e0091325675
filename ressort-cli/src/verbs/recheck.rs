//! `recheck`: a folder of recordings, after a change to the rules that has no version.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use ressort_core::replay::{Ending, lab, verify};
use ressort_core::sim::Outcome;
use ressort_core::view::Playable;
use ressort_formats::files::{Existing, save_replay};
use ressort_formats::frontend::{check_writable, has_extension, resolved};
use ressort_formats::{Failure, Status};

use super::Context;
use super::stored::Stored;
use crate::args::lab::Recheck;
use crate::report::{RecheckReport, RecheckTotals};
use crate::threads::catch;

const REPAIRING_STEPS: u64 = 10_000_000;

/// Adds the recordings under `folder` in order, but none under `skipped` or under a link to a folder.
fn find_replays(folder: &Path, skipped: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let mut paths =
        folder.read_dir()?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() && !path.is_symlink() && resolved(&path) != skipped {
            find_replays(&path, skipped, found)?;
        } else if path.is_file() && ["rr", "rrz"].iter().any(|it| has_extension(&path, it)) {
            found.push(path);
        }
    }
    Ok(())
}

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn recheck(&mut self, args: &Recheck) -> Result<Status, Failure> {
        let (folder, mut files) = (args.folder.display(), Vec::new());
        let fix = "give a folder with .rr files in it";
        find_replays(&args.folder, &resolved(&args.out_dir), &mut files).map_err(|error| {
            Failure::new(format!("cannot read it: {error}"), fix).in_file(&folder)
        })?;
        if files.is_empty() {
            return Err(Failure::new("there is no recording here", fix).in_file(&folder));
        }
        let (mut totals, mut status) = (RecheckTotals::default(), Status::Done);
        for (done, path) in files.iter().enumerate() {
            self.console.progress(format_args!("replay {} of {}", done + 1, files.len()));
            let checked = catch(|| self.recheck_file(path, args)).unwrap_or_else(|panic| {
                Ok(RecheckReport::broken(
                    path.display(),
                    format!("the game panics: {}", panic.message),
                ))
            });
            totals.count(checked.as_ref().ok());
            status = status.and(match checked {
                Ok(report) => {
                    self.console.report(&report).map(|()| Status::of_check(!report.is_broken()))?
                }
                Err(failure) => self.console.fail(&failure),
            });
            self.console.flush()?;
        }
        self.console.report(&totals).map(|()| status)
    }

    fn recheck_file(&self, path: &Path, args: &Recheck) -> Result<RecheckReport, Failure> {
        let (stored, file) = (Stored::read::<G>(path)?, path.display());
        let replay = &stored.replay;
        if catch(|| verify::<G>(replay, &self.shipped))
            .is_ok_and(|it| it.is_ok_and(|it| it.verified()))
        {
            return Ok(RecheckReport::verified(file));
        }
        let broken = |reason: &str| Ok(RecheckReport::broken(&file, reason.into()));
        let new = match replay.header.start_afresh::<G>(&[], &self.shipped) {
            Ok(new) => new,
            Err(error) => return broken(&error.to_string()),
        };
        let ending = match &replay.ending {
            Some(ending) => ending.clone(),
            None if replay.end.is_none() => return broken("it is cut off"),
            None if args.assume_won => Ending { outcome: Outcome::Won, ..Ending::of(&new) },
            None => return broken("it does not say how it ended; if it won, add --assume-won"),
        };
        let (out, existing) = match path.strip_prefix(&args.folder) {
            Ok(name) if !args.in_place => (args.out_dir.join(name), args.search.effort.existing()),
            _ => (path.into(), Existing::Replace),
        };
        check_writable(&out)?;
        let (budget, threads) =
            (args.search.budget(REPAIRING_STEPS, &new)?, args.search.effort.threads());
        let carried = lab::recheck(&ending, &new, replay.tape(), budget, &threads, |_| {
            ControlFlow::Continue(())
        });
        let Some(tape) = &carried.tape else {
            let goal = match ending.outcome {
                Outcome::Won => "wins".into(),
                Outcome::Lost => "loses".into(),
                _ => format!("gets to square {} of `{}`", ending.square, ending.room),
            };
            return broken(&format!(
                "it no longer {goal}, and {} steps found no other way",
                carried.tally.steps
            ));
        };
        let mut made = self.replay_of(&new, tape, false);
        made.header.live = replay.header.live && carried.fit == lab::Fit::SameOutcome;
        save_replay(&out, &made, &G::CONTROLS, existing)?;
        Ok(RecheckReport::remade(file, carried.fit, tape.len(), out.display()))
    }
}
