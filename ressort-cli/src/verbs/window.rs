//! `play` and `replay`: the verbs that a person watches.

use ressort_core::replay::{Recorder, Verdict};
use ressort_core::sim::{Game, Sim};
use ressort_core::view::{
    Pilot, Platform, PlatformError, PlayError, Playable, Spectator, WindowSpec, play,
};
use ressort_formats::files::RecordingFile;
use ressort_formats::report::{RunReport, Verification};
use ressort_formats::{Failure, Status};

use super::Context;
use crate::Console;
use crate::args::{Play, Screen, Watch};

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn play(&mut self, args: &Play) -> Result<Status, Failure> {
        let mut stage = self.stage(self.start(&args.start)?)?;
        let (path, existing) = (args.start.record.as_deref(), args.start.existing());
        path.map_or(Ok(()), |path| RecordingFile::check(path, existing))?;
        let recorder = self.recorder(stage.sim(), &args.start);
        let has_title = G::HAS_TITLE && args.start.scene.is_none() && !args.bot;
        let person = if has_title { Pilot::AfterTitle } else { Pilot::Person };
        let (pilot, blank) =
            if args.bot { (Pilot::Bot, recorder) } else { (person, recorder.live()) };

        self.in_window(&args.screen, "sim", |console, platform| {
            // A missing display leaves no file behind, and nor does quitting at the title.
            let path = path.filter(|_| !has_title);
            let file =
                path.map(|path| RecordingFile::create(path, G::CONTROLS, existing)).transpose()?;
            let recorder = blank.clone();
            let mut takes = Takes {
                console,
                args,
                blank,
                recorder,
                file,
                runs: 0,
                notice: None,
                status: Status::Done,
            };
            play(platform, &mut stage, pilot, &mut takes).map_err(play_failure)?;
            Ok(takes.status)
        })
    }

    pub(crate) fn watch(&mut self, args: &Watch) -> Result<Status, Failure> {
        let (replay, verdict, mut stage) = self.open_replay(&args.file)?;
        self.in_window(&args.screen, "verify", |console, platform| {
            let mut commentary = Commentary { verdict, notice: None };
            play(platform, &mut stage, Pilot::Tape(replay.tape()), &mut commentary)
                .map_err(play_failure)?;
            console.report(&Verification::new(args.file.display(), &verdict))?;
            Ok(Status::of_check(verdict.verified()))
        })
    }

    /// Runs `show` in a window. If there can be none, the failure names the `headless` verb.
    fn in_window(
        &mut self,
        screen: &Screen,
        headless: &str,
        show: impl FnOnce(&mut Console<'_>, &mut dyn Platform) -> Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let instead =
            format!("`{0} {headless}` needs none, and `{0} shot OUT.png` draws a frame", G::ID);
        let Some(open) = self.window else {
            return Err(Failure::new("this build has no window", instead));
        };
        let mut spec = WindowSpec::new(G::TITLE, G::CANVAS);
        spec.fullscreen = screen.fullscreen;
        let (mut show, mut result) = (Some(show), Ok(Status::Done));
        let opened = open(&spec, &mut |platform| {
            if let Some(show) = show.take() {
                if let Err(error) = platform.speaker(&mut |mixer| mixer.set_muted(screen.mute)) {
                    self.console.warn(format_args!("{error}; the game goes on in silence"));
                }
                result = show(self.console, platform);
            }
        });
        opened.map_err(|error: PlatformError| Failure::new(error.to_string(), instead))?;
        result
    }
}

fn play_failure(error: PlayError) -> Failure {
    match error {
        PlayError::Restart(diagnostic) => diagnostic.into(),
        other => Failure::new(other.to_string(), "start the game again"),
    }
}

/// Reports each run of a session, and records each to a file of its own.
struct Takes<'a, 'streams> {
    console: &'a mut Console<'streams>,
    args: &'a Play,
    blank: Recorder,
    recorder: Recorder,
    file: Option<RecordingFile>,
    runs: u32,
    notice: Option<String>,
    status: Status,
}

impl Takes<'_, '_> {
    fn save(&mut self) {
        let Some(file) = self.file.as_mut().filter(|file| file.failure().is_none()) else { return };
        file.catch_up(self.recorder.replay());
        if let Some(failure) = file.failure().cloned() {
            self.give_up(&failure);
        }
    }

    /// The game goes on, unrecorded.
    fn give_up(&mut self, failure: &Failure) {
        self.notice = Some(format!("Recording has stopped. {}", failure.headline()));
        self.status = self.console.fail(failure);
    }
}

impl<G: Game> Spectator<G> for Takes<'_, '_> {
    fn began(&mut self, _: &Sim<G>) {
        self.runs += 1;
        let is_open = self.runs == 1 && self.file.is_some();
        if let Some(first) = self.args.start.record.as_deref().filter(|_| !is_open) {
            (self.recorder, self.notice) = (self.blank.clone(), None);
            let file = match self.runs {
                1 => RecordingFile::create(first, G::CONTROLS, self.args.start.existing()),
                _ => RecordingFile::create_beside(first, G::CONTROLS),
            };
            self.file = file.inspect_err(|failure| self.give_up(failure)).ok();
        }
        self.save();
    }

    fn stepped(&mut self, sim: &Sim<G>) {
        if self.file.is_some() {
            self.recorder.record(sim);
            self.save();
        }
    }

    fn ended(&mut self, sim: &Sim<G>) {
        self.recorder.finish(sim);
        self.save();
        let report =
            RunReport::new(sim).recorded(self.file.as_ref().map(|file| file.path().display()));
        // Nobody reading the output is no reason to stop a game.
        if let Err(failure) = self.console.report(&report).and_then(|()| self.console.flush()) {
            self.status = failure.status();
        }
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }
}

/// Says when what is on screen stops being the recorded run, and when that run is over.
struct Commentary {
    verdict: Verdict,
    notice: Option<String>,
}

impl<G: Game> Spectator<G> for Commentary {
    fn began(&mut self, _: &Sim<G>) {
        self.notice = None;
    }

    fn stepped(&mut self, sim: &Sim<G>) {
        if let Some(divergence) =
            self.verdict.divergence.filter(|found| found.first_divergent_frame == sim.frame())
        {
            let (good, bad) = (divergence.last_good_frame, divergence.first_divergent_frame);
            self.notice =
                Some(format!("This run left the recording between frames {good} and {bad}."));
        }
    }

    fn ended(&mut self, sim: &Sim<G>) {
        let how = if self.verdict.complete { "ends" } else { "was cut off" };
        self.notice
            .get_or_insert_with(|| format!("The recording {how} here, at frame {}.", sim.frame()));
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }
}
