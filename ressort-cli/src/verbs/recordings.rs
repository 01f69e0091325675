//! The runs that are played in one window.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use ressort_core::math::Digest;
use ressort_core::replay::Recorder;
use ressort_core::sim::{Input, Outcome, Sim, Tick};
use ressort_core::view::{
    Pilot, Platform, PlayError, Playable, Preferences, Slot, Spectator, Stage, play,
};
use ressort_formats::files::{Existing, RecordingFile};
use ressort_formats::{Failure, Status};

use super::Context;
use super::file_watcher::FileWatcher;
use super::profile::{Profile, SLOTS};
use super::project::{News, Project};
use super::saves::{SaveFile, file_name_of};
use crate::args::Setting;
use crate::report::RunReport;

/// How the runs are to be recorded.
#[derive(Clone, Copy)]
pub(super) struct Filing<'a> {
    /// Of the first. The rest go beside it.
    pub(super) path: Option<&'a Path>,
    pub(super) existing: Existing,
    pub(super) every: Tick,
    pub(super) is_live: bool,
}

/// Reports each run, and records each to a file of its own.
pub(super) struct Recordings<'a, 'context, 'streams, G: Playable> {
    context: &'a mut Context<'context, 'streams, G>,
    filing: Filing<'a>,
    /// The level's files, and how to start again when one changes.
    pub(super) watched: Option<(FileWatcher, &'a Setting)>,
    /// The game's package, if that is watched too, and the run as it last was.
    pub(super) project: Option<(Project, Option<Sim<G>>)>,
    /// A game with menus has one, if a person plays it.
    profile: Option<Profile>,
    pub(super) saves: SaveFile,
    /// The checksum of the last save that was written, and whether this run has come through it.
    last_save: Option<(Digest, bool)>,
    recorder: Option<Recorder>,
    file: Option<RecordingFile>,
    runs: u32,
    /// A step has begun and not ended.
    is_stepping: bool,
    pub(super) notice: Option<String>,
    status: Status,
}

impl<'a, 'context, 'streams, G: Playable> Recordings<'a, 'context, 'streams, G> {
    /// The first run may have its `file` already, and a `recorder` that is part of the way through.
    pub(super) fn new(
        context: &'a mut Context<'context, 'streams, G>,
        filing: Filing<'a>,
        file: Option<RecordingFile>,
        recorder: Option<Recorder>,
    ) -> Self {
        let profile = (G::MENUS.is_some() && filing.is_live).then(|| Profile::of(G::ID));
        Self {
            context,
            filing,
            watched: None,
            last_save: None,
            saves: profile.as_ref().map_or_else(
                || SaveFile::unasked(format!("{}.save", file_name_of(G::ID)).into()),
                Profile::quick_save,
            ),
            profile,
            project: None,
            recorder,
            file,
            runs: 0,
            is_stepping: false,
            notice: None,
            status: Status::Done,
        }
    }

    /// Plays until the person quits. If the game panics, the recording is made to reach that first.
    pub(super) fn play(
        mut self,
        platform: &mut dyn Platform,
        stage: &mut Stage<G>,
        pilot: Pilot<'_>,
    ) -> Result<Status, PlayError> {
        let played = catch_unwind(AssertUnwindSafe(|| play(platform, stage, pilot, &mut self)));
        played.unwrap_or_else(|panic| {
            match &mut self.recorder {
                Some(recorder) if self.is_stepping => {
                    recorder.note_rooms(stage.sim());
                    recorder.finish_in_panic(stage.sim().inputs());
                }
                Some(recorder) => _ = recorder.finish(stage.sim()),
                None => {}
            }
            self.write();
            if let Some(file) = self.file.as_ref().filter(|file| file.failure().is_none()) {
                let kept = self
                    .profile
                    .as_ref()
                    .filter(|_| self.filing.path.is_none())
                    .and_then(|it| it.keep_crash(file.path()));
                self.context.tell_of_panic(kept.as_deref().unwrap_or(file.path()));
            }
            resume_unwind(panic)
        })?;
        // A run that is over, or that has started again from before the last save, must not take its place.
        let is_onward =
            self.last_save.is_none_or(|it| it.1) && stage.sim().outcome() == Outcome::Running;
        if !self.saves.is_default && self.runs > 0 && (is_onward || !self.saves.path.exists()) {
            self.save(stage.sim());
        }
        Ok(self.status)
    }

    fn write(&mut self) {
        let file = self.file.as_mut().filter(|file| file.failure().is_none());
        let Some((file, recorder)) = file.zip(self.recorder.as_ref()) else { return };
        file.catch_up(recorder.replay());
        if let Some(failure) = file.failure().cloned() {
            self.give_up(&failure);
        }
    }

    /// Ends this run's recording, and goes on in the build that has just been made.
    fn hand_over(&mut self) {
        let Some((project, sim)) = self.project.take() else { return };
        sim.iter().for_each(|it| self.ended(it));
        self.complain(
            &project.hand_over(sim.as_ref().filter(|it| it.outcome() == Outcome::Running)),
        );
        (self.project, self.recorder) = (Some((project, sim)), None);
    }

    pub(super) fn complain(&mut self, failure: &Failure) {
        self.notice = Some(format!("{}; {}", failure.headline(), failure.diagnostic().fix));
        self.context.console.warn(failure);
    }

    /// The game goes on, unrecorded.
    fn give_up(&mut self, failure: &Failure) {
        self.notice = Some(format!("Recording has stopped. {}", failure.headline()));
        self.status = self.context.console.fail(failure);
    }
}

impl<G: Playable> Spectator<G> for Recordings<'_, '_, '_, G> {
    fn began(&mut self, sim: &Sim<G>) {
        self.runs += 1;
        self.notice.take_if(|_| self.runs > 1);
        self.project.iter_mut().for_each(|it| it.1 = Some(sim.clone()));
        self.last_save = self.last_save.map(|(saved, _)| (saved, saved == sim.checksum()));
        let own = self
            .profile
            .as_ref()
            .filter(|_| self.filing.path.is_none())
            .map(Profile::next_recording);
        let Some(first) = self.filing.path.or(own.as_deref()) else { return };
        if self.runs > 1 || self.recorder.is_none() {
            let recorder = Recorder::new(sim, &self.context.shipped).every(self.filing.every);
            self.recorder = Some(if self.filing.is_live { recorder.live() } else { recorder });
        }
        if self.runs > 1 || self.file.is_none() {
            let file = match self.runs {
                _ if own.is_some() => RecordingFile::create(first, G::CONTROLS, Existing::Replace),
                1 => RecordingFile::create(first, G::CONTROLS, self.filing.existing),
                _ => RecordingFile::create_beside(first, G::CONTROLS),
            };
            self.file = file.inspect_err(|failure| self.give_up(failure)).ok();
        }
        self.write();
    }

    fn stepping(&mut self, _: &[Input]) {
        self.is_stepping = true;
    }

    fn stepped(&mut self, sim: &Sim<G>) {
        self.is_stepping = false;
        self.project.iter_mut().flat_map(|it| &mut it.1).for_each(|it| it.restore(sim));
        self.recorder.iter_mut().for_each(|recorder| recorder.record(sim));
        self.write();
    }

    fn ended(&mut self, sim: &Sim<G>) {
        self.recorder.iter_mut().for_each(|recorder| _ = recorder.finish(sim));
        self.write();
        let (report, console) = (RunReport::new(sim), &mut self.context.console);
        let report = report.recorded(self.file.as_ref().map(|file| file.path().display()));
        // Nobody reading the output is no reason to stop a game.
        if let Err(failure) = console.report(&report).and_then(|()| console.flush()) {
            self.status = failure.status();
        }
    }

    fn replacement(&mut self) -> Option<Sim<G>> {
        let (watcher, setting) = self.watched.as_mut()?;
        let (setting, mut has_changed) = (*setting, watcher.has_changed());
        match self.project.as_mut().and_then(|it| it.0.look()) {
            Some(News::Assets) => has_changed = true,
            Some(News::Building) => self.notice = Some("Building…".into()),
            Some(News::Built) => self.hand_over(),
            Some(News::Fault(failure)) => self.complain(&failure),
            None => {}
        }
        let started =
            has_changed.then(|| match self.project.as_ref().and_then(|it| it.1.as_ref()) {
                Some(sim) => self.context.in_edition(sim, setting),
                None => self.context.start(setting),
            })?;
        self.watched
            .as_mut()?
            .0
            .add(&std::mem::take(&mut self.context.levels.get_mut().files.paths));
        started.inspect_err(|failure| self.complain(failure)).ok()
    }

    fn slots(&mut self) -> Vec<Slot> {
        let (mut slots, Some(profile)) = (Vec::new(), &self.profile) else { return Vec::new() };
        while slots.iter().filter(|it| **it != Slot::Damaged).count() < SLOTS {
            let path = profile.slot(slots.len());
            slots.push(match path.exists().then(|| self.context.load_slot(&path)) {
                None => Slot::Empty,
                Some(Ok(sim)) => Slot::of(&sim),
                Some(Err(failure)) => {
                    self.context.console.warn(failure);
                    Slot::Damaged
                }
            });
        }
        slots
    }

    fn use_slot(&mut self, slot: usize) {
        if let Some(profile) = self.profile.as_ref().filter(|_| self.saves.is_default) {
            self.saves = SaveFile::unasked(profile.slot(slot));
        }
    }

    fn preferences(&mut self) -> Preferences {
        let read = self.profile.as_ref().map(Profile::preferences).transpose();
        read.inspect_err(|failure| self.context.console.warn(failure))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    fn keep(&mut self, preferences: &Preferences) {
        if let Some(Err(failure)) = self.profile.as_ref().map(|it| it.keep(preferences)) {
            self.complain(&failure);
        }
    }

    fn save(&mut self, sim: &Sim<G>) -> bool {
        let Err(failure) = self.context.write_save(sim, &mut self.saves) else {
            self.last_save = Some((sim.checksum(), true));
            return true;
        };
        self.notice = Some(format!("Not saved. {}", failure.headline()));
        self.status = self.context.console.fail(&failure);
        false
    }

    fn load(&mut self) -> Option<Sim<G>> {
        let load = if self.profile.is_some() { Context::load_slot } else { Context::load_save };
        let loaded = self.saves.path.exists().then(|| load(self.context, &self.saves.path))?;
        let sim = loaded.inspect_err(|failure| self.complain(failure)).ok()?;
        self.saves.claim();
        Some(sim)
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }
}
