//! `play` and `replay`: the verbs that a person watches.

use ressort_core::replay::{Recorder, Tape};
use ressort_core::sim::Tick;
use ressort_core::view::{
    Commentary, Exit, Pilot, Platform, PlatformError, PlayError, Playable, WindowSpec, play,
};
use ressort_formats::files::{Existing, RecordingFile};
use ressort_formats::frontend::resolved;
use ressort_formats::{Failure, Status};

use super::Context;
use super::file_watcher::FileWatcher;
use super::project::Project;
use super::recordings::{Filing, Recordings};
use super::saves::{SaveFile, free_name_beside};
use super::stored::conclude;
use crate::args::{Play, Replay, Screen};

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn play(&mut self, args: &Play) -> Result<Status, Failure> {
        let (setting, path, existing) =
            (&args.start.setting, args.start.record.as_deref(), args.start.existing());
        let project = self.assets.filter(|_| args.watch).map(Project::open).transpose()?;
        let (resumed, lost) = match project.as_ref().and_then(|_| Project::handed_over()) {
            Some(sim) => sim
                .and_then(|it| self.in_edition(&it, setting))
                .map_or_else(|it| (None, Some(it)), |it| (Some(it), None)),
            None => (None, None),
        };
        let is_resumed = resumed.is_some() || lost.is_some();
        let mut stage = resumed
            .map_or_else(|| self.start_recorded(&args.start), Ok)
            .and_then(|sim| self.stage(sim))?;
        // The build before has had the first of these files.
        let next = path.filter(|_| is_resumed).map(free_name_beside);
        let path = next.as_deref().or(path);
        let mut watcher = FileWatcher::default();
        watcher.add(if args.watch { &self.levels.get_mut().files.paths } else { &[] });
        path.map_or(Ok(()), |path| RecordingFile::check_growing(path, existing))?;
        let saves = SaveFile::asked(&args.start)?;
        saves.iter().find(|it| it.is_taken()).map_or(Ok(()), |it| Err(it.refusal()))?;
        let has_title = (G::HAS_TITLE || G::MENUS.is_some())
            && setting.scene.is_none()
            && setting.load.is_none()
            && !args.bot
            && !args.watch;
        let pilot = if args.bot {
            Pilot::Bot
        } else if has_title {
            Pilot::AfterTitle
        } else {
            Pilot::Person
        };
        let every = Tick(args.start.checkpoint_every);
        let filing = Filing { path, existing, every, is_live: !args.bot };

        self.in_window(&args.screen, "sim", |context, platform| {
            // A missing display leaves no file behind, and nor does quitting at the title.
            let file = match path {
                Some(path) if !has_title => {
                    Some(RecordingFile::create(path, G::CONTROLS, existing)?)
                }
                _ => None,
            };
            let mut recordings = Recordings::new(context, filing, file, None);
            if let Some(saves) = saves {
                recordings.saves = saves;
            } else if setting.load.as_deref().map(resolved)
                == Some(resolved(&recordings.saves.path))
            {
                recordings.saves.claim();
            }
            if args.watch {
                recordings.watched = Some((watcher, setting));
                recordings.project = project.map(|it| (it, None));
                lost.iter().for_each(|it| recordings.complain(it));
            }
            recordings.play(platform, &mut stage, pilot).map_err(play_failure)
        })
    }

    pub(crate) fn replay(&mut self, args: &Replay) -> Result<Status, Failure> {
        let stored = self.read_to_show(&args.file)?;
        let (mut start, mut playback) = stored.start::<G>(&self.shipped)?;
        let (mut stage, existing) = (self.stage(start.clone())?, Existing::forced(args.force));
        args.record.iter().try_for_each(|path| RecordingFile::check_growing(path, existing))?;
        // The viewer can jump to any frame, so it needs the verdict first. It stops short of a panic.
        let verdict = conclude(start.clone(), &mut playback);
        let tape: Tape = stored.replay.tape().runs_in(Tick::ZERO..verdict.frames).collect();
        self.in_window(&args.screen, "verify", |context, platform| {
            let mut commentary = Commentary::new(verdict);
            let exit = play(platform, &mut stage, Pilot::Tape(&tape), &mut commentary);
            let status = stored.report(&verdict, context.console)?;
            if exit.map_err(play_failure)? != Exit::TakeOver {
                return Ok(status);
            }

            let mut so_far = Recorder::new(&start, &context.shipped).live();
            so_far.play(&mut start, &tape.runs_in(Tick::ZERO..stage.sim().played()).collect());
            let file = match &args.record {
                Some(path) => RecordingFile::create(path, G::CONTROLS, existing)?,
                None => RecordingFile::create_beside(&args.file, G::CONTROLS)?,
            };
            let path = Some(args.record.as_deref().unwrap_or(&args.file));
            let filing = Filing { path, existing, every: Tick::SECOND, is_live: true };
            let recordings = Recordings::new(context, filing, Some(file), Some(so_far));
            let played = recordings.play(platform, &mut stage, Pilot::TakeOver);
            Ok(status.and(played.map_err(play_failure)?))
        })
    }

    /// Runs `show` in a window. If there can be none, the failure names the `headless` verb.
    fn in_window(
        &mut self,
        screen: &Screen,
        headless: &str,
        show: impl FnOnce(&mut Self, &mut dyn Platform) -> Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let instead = format!(
            "`{0} {headless}` needs none, and `{0} shot OUT.png` draws a frame",
            self.program
        );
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
                    // A device may come later.
                    let _ = platform.speaker(&mut |mixer| mixer.set_muted(screen.mute));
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
