//! What each verb does, and how they all load a scene.

mod compare;
mod export;
mod file_watcher;
mod headless;
mod hunt;
mod recordings;
mod search;
mod stored;
mod verify;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use clap::ArgMatches;
use ressort_core::Diagnostic;
use ressort_core::math::Seed;
use ressort_core::replay::{Header, Recorder, Replay, Tape};
use ressort_core::sim::{Rules, Scene, Sim, Tick};
use ressort_core::view::{Playable, Stage};
use ressort_formats::files::{Source, save_replay};
use ressort_formats::{Failure, Status, rml};

use crate::app::{SceneEdit, ViewEdit};
use crate::args::{Describe, Setting, Start};
use crate::report::SceneReport;
use crate::{Console, Opener};

/// What every verb has to work with.
pub(crate) struct Context<'a, 'streams, G: Playable> {
    pub(crate) console: &'a mut Console<'streams>,
    pub(crate) window: Option<Opener>,
    pub(crate) shipped: Vec<Scene>,
    /// What the game's own flags have brought.
    pub(crate) offered: Vec<Scene>,
    pub(crate) edits: &'a [SceneEdit],
    pub(crate) flags: &'a ArgMatches,
    /// Empty unless one of their flags was given.
    pub(crate) view_edits: &'a [ViewEdit<G>],
}

/// What a run starts from, and the file that a complaint about it should point into.
struct Loaded {
    scene: Scene,
    seed: Seed,
    source: Option<Source>,
}

impl Loaded {
    fn new(scene: Scene, source: Option<Source>) -> Self {
        Self { seed: scene.seed, scene, source }
    }

    fn start<G: Playable>(&self) -> Result<Sim<G>, Failure> {
        Sim::new(&self.scene, self.seed).map_err(|error: Diagnostic| match &self.source {
            Some(source) => source.blame(error),
            None => Failure::from(error).in_file(&self.scene.name),
        })
    }

    /// The replay of a run that panics as it starts. It has one step, so that there is something to play.
    fn replay_of_panic<G: Playable>(&self, shipped: &[Scene]) -> Replay {
        let Self { scene, seed, .. } = self;
        let mut header =
            Header::new(G::ID, Rules::newest::<G>(), *seed, &scene.name, scene.digest());
        header.scene = (!shipped.contains(scene)).then(|| scene.clone());
        let mut replay = Replay::new(header);
        replay.append(&Tape::from_iter([(Tick(1), &[][..])]), 0);
        replay
    }
}

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn describe(&mut self, args: &Describe) -> Result<Status, Failure> {
        let sim = self.load(Some(&args.scene))?.start::<G>()?;
        self.console.report(&SceneReport::new(&sim)).map(|()| Status::Done)
    }

    /// The scene in a file, or the game's of that name, or else its first. Those that a flag has brought
    /// take the place of its own.
    fn load(&self, path: Option<&Path>) -> Result<Loaded, Failure> {
        let scenes = if self.offered.is_empty() { &self.shipped } else { &self.offered };
        let is_meant =
            |scene: &&Scene| path.is_none_or(|path| *path == *scene.name && !path.is_file());
        let is_a_name = |path: &Path| path.file_stem() == Some(path.as_os_str()) && !path.exists();
        match (scenes.iter().find(is_meant), path) {
            (Some(scene), _) => Ok(Loaded::new(scene.clone(), None)),
            (None, Some(name)) if is_a_name(name) && !scenes.is_empty() => {
                let known = scenes.iter().map(|scene| &*scene.name);
                Err(Diagnostic::unknown("scene or file", &name.to_string_lossy(), known).into())
            }
            (None, Some(path)) => {
                let source = Source::read(path)?;
                Ok(Loaded::new(source.parse(rml::parse)?, Some(source)))
            }
            (None, None) => {
                Err(Failure::new("this game ships no scene", "give one with --scene").usage())
            }
        }
    }

    /// The scene that `args` name, as the game's own flags leave it.
    fn prepare(&self, args: &Setting) -> Result<Loaded, Failure> {
        let mut loaded = self.load(args.scene.as_deref())?;
        self.edits.iter().try_for_each(|edit| edit(self.flags, &mut loaded.scene))?;
        loaded.seed = args.seed.map_or(loaded.scene.seed, Seed);
        Ok(loaded)
    }

    fn start(&self, args: &Setting) -> Result<Sim<G>, Failure> {
        self.prepare(args)?.start()
    }

    /// Starts a run that may be recorded. If the game panics at that, the recording shows it.
    fn start_recorded(&mut self, args: &Start) -> Result<Sim<G>, Failure> {
        let loaded = self.prepare(&args.setting)?;
        catch_unwind(AssertUnwindSafe(|| loaded.start())).unwrap_or_else(|panic| {
            self.save_panic(&loaded.replay_of_panic::<G>(&self.shipped), args);
            resume_unwind(panic)
        })
    }

    /// Saves the replay that reaches a panic, if one was asked for, and says where it is.
    fn save_panic(&mut self, replay: &Replay, args: &Start) {
        let Some(path) = &args.record else { return };
        match save_replay(path, replay, &G::CONTROLS, args.existing()) {
            Ok(()) => self.tell_of_panic(path),
            Err(failure) => drop(self.console.fail(&failure)),
        }
    }

    fn tell_of_panic(&mut self, recording: &Path) {
        self.console.warn(format_args!("{} plays up to this panic", recording.display()));
    }

    fn stage(&self, sim: Sim<G>) -> Result<Stage<G>, Failure> {
        let mut stage = Stage::new(sim)?;
        self.view_edits.iter().try_for_each(|edit| edit(self.flags, stage.view_mut()))?;
        Ok(stage)
    }

    fn recorder(&self, sim: &Sim<G>, args: &Start) -> Recorder {
        Recorder::new(sim, &self.shipped).every(Tick(args.checkpoint_every))
    }
}
