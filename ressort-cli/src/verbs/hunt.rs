//! `hunt`.

use std::ops::ControlFlow;

use ressort_core::replay::Replay;
use ressort_core::replay::lab::{self, Finding, Goal, Tactic};
use ressort_core::view::Playable;
use ressort_formats::{Failure, Status};

use super::Context;
use super::findings::Folder;
use crate::args::lab::Hunt;
use crate::report::{FindingReport, HuntReport, unreached};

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
                return self.report_hunt(&hunt, &mut folder, vec![replay], Vec::new());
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
            let mut fresh = findings.iter().enumerate().skip(folder.count());
            saved = fresh.try_for_each(|(number, finding)| {
                folder.save(number, &finding.fault, &replay_of(self, finding)).map(drop)
            });
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        saved?;
        let replays = hunt.findings.iter().map(|finding| replay_of(self, finding)).collect();
        self.report_hunt(&hunt, &mut folder, replays, unreached(&start, &hunt.coverage))
    }

    fn report_hunt(
        &mut self,
        hunt: &lab::Hunt,
        folder: &mut Folder<'_>,
        replays: Vec<Replay>,
        unreached: Vec<String>,
    ) -> Result<Status, Failure> {
        let findings = hunt.findings.iter().zip(&replays).enumerate();
        let saved = findings.map(|(number, (it, replay))| folder.save(number, &it.fault, replay));
        let paths = saved.collect::<Result<Vec<_>, _>>()?;
        for (finding, path) in hunt.findings.iter().zip(paths) {
            self.console.report(&FindingReport::new(finding, &G::CONTROLS, path.display()))?;
        }
        self.console.report(&HuntReport::new(hunt, unreached))?;
        Ok(Status::of_check(hunt.findings.is_empty()))
    }
}
