//! `solve`, `hunt`, `shrink` and `rebase`.

use std::ops::ControlFlow;
use std::path::Path;

use ressort_core::Diagnostic;
use ressort_core::replay::lab::{self, Goal, Tactic};
use ressort_core::replay::{Recorder, Replay, ReplayError, Tape};
use ressort_core::sim::{Sim, Tick};
use ressort_core::view::Playable;
use ressort_formats::files::{Content, Existing, Outputs, check_replay_path, save_replay};
use ressort_formats::report::{FindingReport, HuntReport, RebaseReport, ShrinkReport, SolveReport};
use ressort_formats::{Failure, Status, png};

use super::Context;
use crate::args::lab::{Effort, Hunt, Rebase, Shrink, Solve};

const HUNTING_STEPS: u64 = 10_000_000;

impl<G: Playable> Context<'_, '_, G> {
    /// The replay of `tape`, whose last step may be one that panics.
    fn replay_of(&self, start: &Sim<G>, tape: &Tape, panics: bool) -> Replay {
        let (mut sim, mut recorder) = (start.clone(), Recorder::new(start, &self.shipped));
        let safe = tape.len() - Tick(panics.into());
        recorder.play(&mut sim, &tape.runs_in(Tick::ZERO..safe).collect());
        match tape.at(safe) {
            Some(fatal) => recorder.finish_in_panic(fatal).clone(),
            None => recorder.finish(&sim).clone(),
        }
    }

    fn save(
        &self,
        start: &Sim<G>,
        tape: &Tape,
        path: &Path,
        existing: Existing,
    ) -> Result<(), Failure> {
        save_replay(path, &self.replay_of(start, tape, false), &G::CONTROLS, existing)
    }

    pub(crate) fn solve(&mut self, args: &Solve) -> Result<Status, Failure> {
        let (start, effort) = (self.start(&args.setting)?, &args.search.effort);
        args.out.iter().try_for_each(|path| check_replay_path(path, effort.existing()))?;
        let solution =
            lab::solve(&start, args.search.budget(Effort::STEPS), &effort.threads(), |so_far| {
                let (steps, cells, progress) = (so_far.steps, so_far.cells, so_far.progress);
                self.console
                    .progress(format_args!("{steps} steps, {cells} cells, progress {progress}"));
                ControlFlow::Continue(())
            });
        if let Some((path, tape)) = args.out.as_ref().zip(solution.tape.as_ref()) {
            self.save(&start, tape, path, effort.existing())?;
        }
        if let Some(path) = &args.map {
            let mut outputs = Outputs::new(effort.existing());
            outputs.spare(args.out.as_deref());
            outputs.add(path, Content::Png, png::encode(&solution.picture(&start))?).write()?;
        }
        self.console.report(&SolveReport::new(&start, &solution))?;
        Ok(Status::of_check(solution.tape.is_some()))
    }

    pub(crate) fn hunt(&mut self, args: &Hunt) -> Result<Status, Failure> {
        let (start, effort) = (self.start(&args.setting)?, &args.search.effort);
        let (tactic, budget) = (
            if args.mash { Tactic::Mash } else { Tactic::Explore },
            args.search.budget(HUNTING_STEPS),
        );
        let hunt = lab::hunt(&start, tactic, budget, &effort.threads(), |so_far, findings| {
            let (steps, cells, count) = (so_far.steps, so_far.cells, findings.len());
            self.console.progress(format_args!(
                "{steps} of {} steps, {cells} cells, {count} findings",
                budget.steps
            ));
            ControlFlow::Continue(())
        });
        let mut names: Vec<String> = Vec::new();
        for finding in &hunt.findings {
            let name = finding.fault.to_string().replace(|it: char| !it.is_alphanumeric(), "_");
            let namesakes = names.iter().filter(|it| **it == name).count();
            let file = if namesakes == 0 {
                format!("{name}.rr")
            } else {
                format!("{name}-{}.rr", namesakes + 1)
            };
            let (path, panics) = (args.out_dir.join(file), matches!(finding.fault, Goal::Panic(_)));
            save_replay(
                &path,
                &self.replay_of(&start, &finding.tape, panics),
                &G::CONTROLS,
                effort.existing(),
            )?;
            self.console.report(&FindingReport::new(finding, &G::CONTROLS, path.display()))?;
            names.push(name);
        }
        self.console
            .report(&HuntReport::new(&hunt))
            .map(|()| Status::of_check(hunt.findings.is_empty()))
    }

    pub(crate) fn shrink(&mut self, args: &Shrink) -> Result<Status, Failure> {
        let (effort, goal) = (&args.effort, Goal::named(&args.until));
        let (replay, start) = self.read_replay(&args.file)?;
        check_replay_path(&args.out, effort.existing())?;
        let budget = lab::Budget::steps(effort.steps.unwrap_or(Effort::STEPS));
        let shrunk = lab::shrink(&start, replay.tape(), &goal, budget, &effort.threads(), |tape| {
            self.console.progress(format_args!(
                "{} frames, {} runs",
                tape.len(),
                tape.runs().count()
            ));
            ControlFlow::Continue(())
        });
        match &shrunk {
            Some(tape) => self.save(&start, tape, &args.out, effort.existing())?,
            None => {
                let names = Goal::names_in(&start, replay.tape());
                let reached = if names.is_empty() { "nothing".into() } else { names.join(", ") };
                self.console.warn(format_args!(
                    "the recording never reaches `{goal}`; it reaches {reached}"
                ));
            }
        }
        self.console.report(&ShrinkReport::new(
            goal,
            replay.tape(),
            shrunk.as_ref(),
            &G::CONTROLS,
        ))?;
        Ok(Status::of_check(shrunk.is_some()))
    }

    pub(crate) fn rebase(&mut self, args: &Rebase) -> Result<Status, Failure> {
        let (effort, (source, replay)) = (&args.search.effort, Self::parse_replay(&args.file)?);
        let old = match replay.header.start::<G>(&self.shipped) {
            Err(ReplayError::SceneDiffers { .. } | ReplayError::SceneMissing(_)) => None,
            started => Some(started.map_err(|error| source.blame(error))?),
        };
        let name = &replay.header.scene_name;
        if args.scene.is_none()
            && self.offered.iter().chain(&self.shipped).all(|scene| scene.name != *name)
        {
            let problem = Diagnostic::new(
                "the game ships no scene of this one's name",
                "give the edited level with --scene",
            );
            return Err(Failure::from(problem).in_file(args.file.display()).usage());
        }
        let new = self
            .load(Some(args.scene.as_deref().unwrap_or(name.as_ref())))?
            .start::<G>(Some(replay.header.seed.0))?;
        check_replay_path(&args.out, effort.existing())?;
        let budget = args.search.budget(Effort::STEPS);
        let rebased =
            lab::rebase(old.as_ref(), &new, replay.tape(), budget, &effort.threads(), |so_far| {
                self.console.progress(format_args!(
                    "repairing: {} steps, {} cells",
                    so_far.steps, so_far.cells
                ));
                ControlFlow::Continue(())
            });
        rebased
            .tape
            .iter()
            .try_for_each(|tape| self.save(&new, tape, &args.out, effort.existing()))?;
        self.console.report(&RebaseReport::new(&rebased, old.is_some()))?;
        Ok(Status::of_check(rebased.tape.is_some()))
    }
}
