//! `solve`, `shrink` and `rebase`: the searches that end in one replay.

use std::ops::ControlFlow;
use std::path::Path;

use ressort_core::replay::lab::{self, Goal};
use ressort_core::replay::{Recorder, Replay, ReplayError, Tape};
use ressort_core::sim::{Sim, Tick};
use ressort_core::view::Playable;
use ressort_formats::files::{Existing, RecordingFile, Source, save_replay};
use ressort_formats::frontend::{Content, Outputs, holds_work};
use ressort_formats::{Failure, Status, rr};

use super::Context;
use super::stored::{Stored, attach, conclude};
use crate::args::lab::{Effort, Rebase, Shrink, Solve};
use crate::autosave::Autosave;
use crate::report::{RebaseReport, ShrinkReport, SolveReport};
use crate::threads::catch;

impl<G: Playable> Context<'_, '_, G> {
    /// The replay of `tape`, whose last step may be one that panics.
    pub(super) fn replay_of(&self, start: &Sim<G>, tape: &Tape, panics: bool) -> Replay {
        let (mut sim, mut recorder) = (start.clone(), Recorder::new(start, &self.shipped));
        let safe = tape.len() - Tick(panics.into());
        recorder.play(&mut sim, &tape.runs_in(Tick::ZERO..safe).collect());
        match tape.at(safe) {
            Some(fatal) => {
                let _ = catch(|| sim.step(fatal).len());
                recorder.note_rooms(&sim);
                recorder.finish_in_panic(fatal).clone()
            }
            None => recorder.finish(&sim).clone(),
        }
    }

    /// Refuses, before the work, a `path` that no replay from `start` could be saved at. A replay from
    /// the same start may turn out to be the same bytes, so that has to wait.
    pub(super) fn check_replay_path(
        &self,
        start: &Sim<G>,
        path: &Path,
        existing: Existing,
    ) -> Result<(), Failure> {
        let may_be_the_same = || {
            let old = Source::read_unfinished(path).and_then(|old| old.parse(rr::parse));
            old.is_ok_and(|mut old| {
                let recorder = Recorder::new(start, &self.shipped);
                old.header.rooms.truncate(recorder.replay().header.rooms.len());
                old.header == recorder.replay().header
            })
        };
        let is_deferred = holds_work(path) && may_be_the_same();
        RecordingFile::check(path, if is_deferred { Existing::Replace } else { existing })
    }

    pub(super) fn save(
        &self,
        start: &Sim<G>,
        tape: &Tape,
        path: &Path,
        existing: Existing,
    ) -> Result<(), Failure> {
        save_replay(path, &self.replay_of(start, tape, false), &G::CONTROLS, existing)
    }

    pub(crate) fn solve(&mut self, args: &Solve) -> Result<Status, Failure> {
        let effort = &args.search.effort;
        let stored = args.after.as_deref().map(Stored::read::<G>).transpose()?;
        let (started, (lead, status)) = match &stored {
            Some(stored) => (Ok(stored.start::<G>(&self.shipped)?.0), self.verified_tape(stored)?),
            None => (self.start_searched(&args.setting)?, (Some(Tape::default()), Status::Done)),
        };
        let Some(lead) = lead else { return Ok(status) };
        let start = match started {
            Ok(start) => start,
            Err((panic, _)) => {
                self.console.report(&SolveReport::of_panic_at_start(&panic))?;
                return Ok(Status::CheckFailed);
            }
        };
        let budget = args.search.budget(Effort::STEPS, &start)?;
        let mut outputs = Outputs::new(effort.existing());
        outputs.spare(args.out.as_deref());
        if let Some(path) = &args.out {
            self.check_replay_path(&start, path, effort.existing())?;
        }
        if let Some(path) = &args.map {
            outputs.check(path, Content::PNG)?;
        }
        let mut from = start.clone();
        lead.steps().for_each(|inputs| _ = from.step(inputs));
        let solution = lab::solve(&from, budget, &effort.threads(), |so_far| {
            let (steps, cells, progress) = (so_far.steps, so_far.cells, so_far.progress);
            self.console
                .progress(format_args!("{steps} steps, {cells} cells, progress {progress}"));
            ControlFlow::Continue(())
        });
        if let Some((path, tape)) = args.out.as_ref().zip(solution.tape.as_ref()) {
            self.save(&start, &lead.runs().chain(tape.runs()).collect(), path, effort.existing())?;
        }
        if let Some(path) = &args.map {
            outputs.add_picture(path, &solution.picture(&from))?.write()?;
        }
        self.console.report(&SolveReport::new(&from, &solution))?;
        Ok(status.and(Status::of_check(solution.tape.is_some())))
    }

    /// Verifies `stored` from `start`, and gives the input that it is safe to search from, unless it
    /// has stopped reproducing. One that is only cut off gives what it has.
    pub(super) fn verified_tape(
        &mut self,
        stored: &Stored,
    ) -> Result<(Option<Tape>, Status), Failure> {
        let (sim, mut playback) = stored.start::<G>(&self.shipped)?;
        let verdict = conclude(sim, &mut playback);
        let tape = stored.replay.tape().runs_in(Tick::ZERO..verdict.frames);
        let status = stored.report_if_broken(&verdict, self.console)?;
        Ok((verdict.divergence.is_none().then(|| tape.collect()), status))
    }

    pub(crate) fn shrink(&mut self, args: &Shrink) -> Result<Status, Failure> {
        let (effort, goal) = (&args.effort, Goal::named(&args.until));
        let stored = Stored::read::<G>(&args.file)?;
        let (start, _) = stored.start::<G>(&self.shipped)?;
        self.check_replay_path(&start, &args.out, effort.existing())?;
        let (tape, status) = self.verified_tape(&stored)?;
        let Some(tape) = tape else { return Ok(status) };

        // What is saved along the way is this search's own to replace.
        let existing = if holds_work(&args.out) { effort.existing() } else { Existing::Replace };
        let mut autosave = Autosave::of(&args.out);
        let budget = lab::Budget::steps(effort.steps.unwrap_or(Effort::STEPS));
        let shrunk = lab::shrink(&start, &tape, &goal, budget, &effort.threads(), |best| {
            let (frames, runs) = (best.len(), best.runs().count());
            self.console.progress(format_args!("{frames} frames, {runs} runs"));
            autosave.offer(|| self.save(&start, best, &args.out, existing));
            ControlFlow::Continue(())
        });
        match &shrunk {
            Some(shrunk) => self.save(&start, shrunk, &args.out, existing)?,
            None => {
                let names = Goal::names_in(&start, &tape);
                let reached = if names.is_empty() { "nothing".into() } else { names.join(", ") };
                self.console.warn(format_args!(
                    "the recording never reaches `{goal}`; it reaches {reached}"
                ));
            }
        }
        self.console.report(&ShrinkReport::new(goal, &tape, shrunk.as_ref(), &G::CONTROLS))?;
        Ok(status.and(Status::of_check(shrunk.is_some())))
    }

    pub(crate) fn rebase(&mut self, args: &Rebase) -> Result<Status, Failure> {
        let (effort, mut stored) = (&args.search.effort, Stored::read::<G>(&args.file)?);
        let mut fresh = stored.replay.header.clone();
        if let Some(path) = &args.old_scene {
            attach(&self.load(Some(path))?.scene, &mut stored.replay.header);
        }
        let header = &stored.replay.header;
        let old = match header.start::<G>(&self.shipped) {
            Err(gone @ (ReplayError::SceneDiffers { .. } | ReplayError::SceneMissing(_))) => {
                if !args.assume_won {
                    let problem = format!("{gone}, so nothing tells how the run ended");
                    let fix = "give the level as it was with --old-scene, or add --assume-won";
                    return Err(Failure::new(problem, fix).in_file(args.file.display()));
                }
                None
            }
            started => Some(started.map_err(|error| stored.source.blame(error))?),
        };
        let name = &header.scene_name;
        if args.scene.is_none()
            && self.offered.iter().chain(&self.shipped).all(|scene| scene.name != *name)
        {
            let problem = "the game ships no scene of this one's name";
            let failure = Failure::new(problem, "give the edited level with --scene");
            return Err(failure.in_file(args.file.display()).usage());
        }
        let edited = self.load(Some(args.scene.as_deref().unwrap_or(name.as_ref())))?;

        if header.save.is_none() && header.rooms.iter().all(|room| room.name != edited.scene.name) {
            fresh.scene_name.clone_from(&edited.scene.name);
        }
        let scenes = [std::slice::from_ref(&edited.scene), &edited.rooms].concat();
        let new = fresh.start_afresh::<G>(&scenes, &self.shipped);
        let new = new.map_err(|error| edited.blame(&edited.scene.name, error.into()))?;
        let budget = args.search.budget(Effort::STEPS, &new)?;
        self.check_replay_path(&new, &args.out, effort.existing())?;
        let (tape, status) = match old {
            Some(_) => self.verified_tape(&stored)?,
            None => (Some(stored.replay.tape().clone()), Status::Done),
        };
        let Some(tape) = tape else { return Ok(status) };

        let rebased = lab::rebase(old.as_ref(), &new, &tape, budget, &effort.threads(), |so_far| {
            let (steps, cells) = (so_far.steps, so_far.cells);
            self.console.progress(format_args!("repairing: {steps} steps, {cells} cells"));
            ControlFlow::Continue(())
        });
        if let Some(tape) = &rebased.tape {
            self.save(&new, tape, &args.out, effort.existing())?;
        }
        self.console.report(&RebaseReport::new(&rebased, old.is_some()))?;
        Ok(status.and(Status::of_check(rebased.tape.is_some())))
    }
}
