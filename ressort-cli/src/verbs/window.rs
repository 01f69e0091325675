//! `play` and `replay`: the verbs that a person watches.

use ressort_core::replay::{Recorder, Verdict};
use ressort_core::sim::{Game, Sim, Tick};
use ressort_core::view::{
    Exit, Pilot, Platform, PlatformError, PlayError, Playable, Spectator, WindowSpec, play,
};
use ressort_formats::files::{Existing, RecordingFile};
use ressort_formats::report::Verification;
use ressort_formats::{Failure, Status};

use super::Context;
use super::takes::{Plan, Takes, Vigil};
use crate::args::{Play, Screen, Watch};

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn play(&mut self, args: &Play) -> Result<Status, Failure> {
        let (setting, path, existing) =
            (&args.start.setting, args.start.record.as_deref(), args.start.existing());
        let mut stage = self.stage(self.start(setting)?)?;
        path.map_or(Ok(()), |path| RecordingFile::check(path, existing))?;
        let has_title = G::HAS_TITLE && setting.scene.is_none() && !args.bot;
        let pilot = if args.bot {
            Pilot::Bot
        } else if has_title {
            Pilot::AfterTitle
        } else {
            Pilot::Person
        };
        let plan =
            Plan { path, existing, every: Tick(args.start.checkpoint_every), is_live: !args.bot };

        self.in_window(&args.screen, "sim", |context, platform| {
            // A missing display leaves no file behind, and nor does quitting at the title.
            let path = path.filter(|_| !has_title);
            let file =
                path.map(|path| RecordingFile::create(path, G::CONTROLS, existing)).transpose()?;
            let mut takes = Takes::new(context, plan, file, None);
            takes.vigil = args.watch.then(|| Vigil::new(setting));
            play(platform, &mut stage, pilot, &mut takes).map_err(play_failure)?;
            Ok(takes.status)
        })
    }

    pub(crate) fn watch(&mut self, args: &Watch) -> Result<Status, Failure> {
        let (replay, verdict, mut stage) = self.open_replay(&args.file)?;
        let (mut again, existing) = (stage.sim().clone(), Existing::forced(args.force));
        args.record.iter().try_for_each(|path| RecordingFile::check(path, existing))?;
        self.in_window(&args.screen, "verify", |context, platform| {
            let mut commentary = Commentary { verdict, notice: None };
            let exit = play(platform, &mut stage, Pilot::Tape(replay.tape()), &mut commentary);
            context.console.report(&Verification::new(args.file.display(), &verdict))?;
            if exit.map_err(play_failure)? != Exit::TakeOver {
                return Ok(Status::of_check(verdict.verified()));
            }

            let mut so_far = Recorder::new(&again, &context.shipped).live();
            so_far.play(
                &mut again,
                &replay.tape().runs_in(Tick::ZERO..stage.sim().frame()).collect(),
            );
            let file = match &args.record {
                Some(path) => RecordingFile::create(path, G::CONTROLS, existing)?,
                None => RecordingFile::create_beside(&args.file, G::CONTROLS)?,
            };
            let path = Some(args.record.as_deref().unwrap_or(&args.file));
            let plan = Plan { path, existing, every: Tick::SECOND, is_live: true };
            let mut takes = Takes::new(context, plan, Some(file), Some(so_far));
            play(platform, &mut stage, Pilot::Relief, &mut takes).map_err(play_failure)?;
            Ok(takes.status)
        })
    }

    /// Runs `show` in a window. If there can be none, the failure names the `headless` verb.
    fn in_window(
        &mut self,
        screen: &Screen,
        headless: &str,
        show: impl FnOnce(&mut Self, &mut dyn Platform) -> Result<Status, Failure>,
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
                result = show(self, platform);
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
