//! `hunt`, and the folder of what it finds.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use ressort_core::replay::Replay;
use ressort_core::replay::lab::{self, Finding, Goal, Tactic};
use ressort_core::sim::Controls;
use ressort_core::view::Playable;
use ressort_formats::files::{Existing, save_replay};
use ressort_formats::frontend::{check_writable, holds_exactly};
use ressort_formats::{Failure, Status, rr};

use super::Context;
use crate::args::lab::Hunt;
use crate::report::{FindingReport, HuntReport};

const HUNTING_STEPS: u64 = 10_000_000;

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn hunt(&mut self, args: &Hunt) -> Result<Status, Failure> {
        let (started, effort) = (self.start_searched(&args.setting)?, &args.search.effort);
        let mut folder = Folder::open(&args.out_dir, G::CONTROLS, effort.existing())?;
        let start = match started {
            Ok(start) => start,
            Err((panic, replay)) => {
                let mut hunt = lab::Hunt::default();
                hunt.findings.push(Finding::at_start(panic));
                return self.report_hunt(&hunt, &mut folder, vec![replay]);
            }
        };
        let tactic = if args.mash { Tactic::Mash } else { Tactic::Explore };
        let (budget, mut saved) = (args.search.budget(HUNTING_STEPS, &start)?, Ok(()));
        let replay_of = |context: &Self, finding: &Finding| {
            context.replay_of(&start, &finding.tape, matches!(finding.fault, Goal::Panic(_)))
        };
        let hunt = lab::hunt(&start, tactic, budget, &effort.threads(), |so_far, findings| {
            let (steps, cells, count) = (so_far.steps, so_far.cells, findings.len());
            self.console.progress(format_args!(
                "{steps} of {} steps, {cells} cells, {count} findings",
                budget.steps
            ));
            // Each is saved as it was found, in case the search is stopped before it is shrunk.
            let mut fresh = findings.iter().enumerate().skip(folder.files.len());
            saved = fresh.try_for_each(|(number, finding)| {
                folder.save(number, &finding.fault, &replay_of(self, finding)).map(drop)
            });
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        saved?;
        let replays = hunt.findings.iter().map(|finding| replay_of(self, finding)).collect();
        self.report_hunt(&hunt, &mut folder, replays)
    }

    fn report_hunt(
        &mut self,
        hunt: &lab::Hunt,
        folder: &mut Folder<'_>,
        replays: Vec<Replay>,
    ) -> Result<Status, Failure> {
        let findings = hunt.findings.iter().zip(&replays).enumerate();
        let saved = findings.map(|(number, (it, replay))| folder.save(number, &it.fault, replay));
        let paths = saved.collect::<Result<Vec<_>, _>>()?;
        for (finding, path) in hunt.findings.iter().zip(paths) {
            self.console.report(&FindingReport::new(finding, &G::CONTROLS, path.display()))?;
        }
        self.console.report(&HuntReport::new(hunt))?;
        Ok(Status::of_check(hunt.findings.is_empty()))
    }
}

/// Gives each finding a file of its own, beside those of earlier searches.
struct Folder<'a> {
    path: &'a Path,
    controls: Controls,
    existing: Existing,
    /// Each finding's file, and whether this search wrote it.
    files: Vec<(PathBuf, bool)>,
}

impl<'a> Folder<'a> {
    fn open(path: &'a Path, controls: Controls, existing: Existing) -> Result<Self, Failure> {
        check_writable(&path.join("finding.rr"))
            .map_err(|failure| failure.in_file(path.display()))?;
        Ok(Self { path, controls, existing, files: Vec::new() })
    }

    /// Saves the finding with this `number`, in place of what this search saved for it before. Its
    /// name is the first of `FAULT.rr`, `FAULT-2.rr` and so on that loses nothing.
    fn save(&mut self, number: usize, fault: &Goal, replay: &Replay) -> Result<PathBuf, Failure> {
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
