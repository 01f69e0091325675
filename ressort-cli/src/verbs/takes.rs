//! The runs that are played in one window.

use std::path::Path;

use ressort_core::replay::Recorder;
use ressort_core::sim::{Sim, Tick};
use ressort_core::view::{Playable, Spectator};
use ressort_formats::files::{Existing, RecordingFile};
use ressort_formats::report::RunReport;
use ressort_formats::{Failure, Status};

use super::Context;
use crate::args::Setting;

/// How many refreshes pass between two looks at a scene's file.
const PATIENCE: u32 = 10;

/// How the runs are to be recorded.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    /// Of the first. The rest go beside it.
    pub(super) path: Option<&'a Path>,
    pub(super) existing: Existing,
    pub(super) every: Tick,
    pub(super) is_live: bool,
}

/// Keeps an eye on a scene's file. It goes by the content, since a save need not change the time.
pub(super) struct Vigil<'a> {
    setting: &'a Setting,
    /// What is being played or was refused, and what was there at the last look.
    known: Option<Vec<u8>>,
    last: Option<Vec<u8>>,
    refreshes: u32,
}

impl<'a> Vigil<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        let known = Self::read(setting);
        Self { setting, last: known.clone(), known, refreshes: 0 }
    }

    fn read(setting: &Setting) -> Option<Vec<u8>> {
        ressort_formats::files::read_bytes(setting.scene.as_ref()?).ok()
    }

    /// A change counts once it has been there for two looks, so a save that is under way does not.
    fn has_changed(&mut self) -> bool {
        self.refreshes = (self.refreshes + 1) % PATIENCE;
        if self.refreshes > 0 {
            return false;
        }
        let before = std::mem::replace(&mut self.last, Self::read(self.setting));
        before == self.last && std::mem::replace(&mut self.known, before) != self.last
    }
}

/// Reports each run, and records each to a file of its own.
pub(super) struct Takes<'a, 'context, 'streams, G: Playable> {
    context: &'a mut Context<'context, 'streams, G>,
    plan: Plan<'a>,
    pub(super) vigil: Option<Vigil<'a>>,
    recorder: Option<Recorder>,
    file: Option<RecordingFile>,
    runs: u32,
    notice: Option<String>,
    pub(super) status: Status,
}

impl<'a, 'context, 'streams, G: Playable> Takes<'a, 'context, 'streams, G> {
    /// The first run may have its `file` already, and a `recorder` that is part of the way through.
    pub(super) fn new(
        context: &'a mut Context<'context, 'streams, G>,
        plan: Plan<'a>,
        file: Option<RecordingFile>,
        recorder: Option<Recorder>,
    ) -> Self {
        Self {
            context,
            plan,
            vigil: None,
            recorder,
            file,
            runs: 0,
            notice: None,
            status: Status::Done,
        }
    }

    fn save(&mut self) {
        let file = self.file.as_mut().filter(|file| file.failure().is_none());
        let Some((file, recorder)) = file.zip(self.recorder.as_ref()) else { return };
        file.catch_up(recorder.replay());
        if let Some(failure) = file.failure().cloned() {
            self.give_up(&failure);
        }
    }

    /// The game goes on, unrecorded.
    fn give_up(&mut self, failure: &Failure) {
        self.notice = Some(format!("Recording has stopped. {}", failure.headline()));
        self.status = self.context.console.fail(failure);
    }
}

impl<G: Playable> Spectator<G> for Takes<'_, '_, '_, G> {
    fn began(&mut self, sim: &Sim<G>) {
        (self.runs, self.notice) = (self.runs + 1, None);
        let Some(first) = self.plan.path else { return };
        if self.runs > 1 || self.recorder.is_none() {
            let recorder = Recorder::new(sim, &self.context.shipped).every(self.plan.every);
            self.recorder = Some(if self.plan.is_live { recorder.live() } else { recorder });
        }
        if self.runs > 1 || self.file.is_none() {
            let file = match self.runs {
                1 => RecordingFile::create(first, G::CONTROLS, self.plan.existing),
                _ => RecordingFile::create_beside(first, G::CONTROLS),
            };
            self.file = file.inspect_err(|failure| self.give_up(failure)).ok();
        }
        self.save();
    }

    fn stepped(&mut self, sim: &Sim<G>) {
        self.recorder.iter_mut().for_each(|recorder| recorder.record(sim));
        self.save();
    }

    fn ended(&mut self, sim: &Sim<G>) {
        self.recorder.iter_mut().for_each(|recorder| _ = recorder.finish(sim));
        self.save();
        let (report, console) = (RunReport::new(sim), &mut self.context.console);
        let report = report.recorded(self.file.as_ref().map(|file| file.path().display()));
        // Nobody reading the output is no reason to stop a game.
        if let Err(failure) = console.report(&report).and_then(|()| console.flush()) {
            self.status = failure.status();
        }
    }

    fn replacement(&mut self) -> Option<Sim<G>> {
        let vigil = self.vigil.as_mut()?;
        let started = vigil.has_changed().then(|| self.context.start(vigil.setting))?;
        started
            .inspect_err(|failure| {
                self.notice = Some(format!("{}; {}", failure.headline(), failure.diagnostic().fix));
                self.context.console.warn(failure);
            })
            .ok()
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }
}
