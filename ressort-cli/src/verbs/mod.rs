//! What each verb does, and how they all load a scene.

mod compare;
mod export;
mod headless;
mod search;
mod takes;
mod verify;
mod window;

use std::path::Path;

use clap::ArgMatches;
use ressort_core::Diagnostic;
use ressort_core::math::Seed;
use ressort_core::replay::{Recorder, Replay, Verdict, verify};
use ressort_core::sim::{Scene, Sim, Tick};
use ressort_core::view::{Playable, Stage};
use ressort_formats::files::Source;
use ressort_formats::report::SceneReport;
use ressort_formats::{Failure, Status, rml, rr};

use crate::app::{SceneEdit, ViewEdit};
use crate::args::{Describe, Setting, Start};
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

/// A scene, and the file that a complaint about it should point into.
struct Loaded {
    scene: Scene,
    source: Option<Source>,
}

impl Loaded {
    fn start<G: Playable>(&self, seed: Option<u64>) -> Result<Sim<G>, Failure> {
        Sim::new(&self.scene, seed.map_or(self.scene.seed, Seed)).map_err(|error: Diagnostic| {
            match &self.source {
                Some(source) => source.blame(error),
                None => Failure::from(error).in_file(&self.scene.name),
            }
        })
    }
}

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn describe(&mut self, args: &Describe) -> Result<Status, Failure> {
        let sim = self.load(Some(&args.scene))?.start::<G>(None)?;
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
            (Some(scene), _) => Ok(Loaded { scene: scene.clone(), source: None }),
            (None, Some(name)) if is_a_name(name) && !scenes.is_empty() => {
                let known = scenes.iter().map(|scene| &*scene.name);
                Err(Diagnostic::unknown("scene or file", &name.to_string_lossy(), known).into())
            }
            (None, Some(path)) => {
                let source = Source::read(path)?;
                Ok(Loaded { scene: source.parse(rml::parse)?, source: Some(source) })
            }
            (None, None) => {
                Err(Failure::new("this game ships no scene", "give one with --scene").usage())
            }
        }
    }

    fn start(&self, args: &Setting) -> Result<Sim<G>, Failure> {
        let mut loaded = self.load(args.scene.as_deref())?;
        self.edits.iter().try_for_each(|edit| edit(self.flags, &mut loaded.scene))?;
        loaded.start(args.seed)
    }

    fn stage(&self, sim: Sim<G>) -> Result<Stage<G>, Failure> {
        let mut stage = Stage::new(sim)?;
        self.view_edits.iter().try_for_each(|edit| edit(self.flags, stage.view_mut()))?;
        Ok(stage)
    }

    fn parse_replay(path: &Path) -> Result<(Source, Replay), Failure> {
        let source = Source::read_unfinished(path)?;
        let replay = source.parse(rr::parse_for::<G>)?;
        Ok((source, replay))
    }

    /// The recording in a file, and its run at frame 0.
    fn replay_in(&self, source: &Source) -> Result<(Replay, Sim<G>), Failure> {
        let replay = source.parse(rr::parse_for::<G>)?;
        let sim = replay.header.start::<G>(&self.shipped).map_err(|error| source.blame(error))?;
        Ok((replay, sim))
    }

    fn read_replay(&self, path: &Path) -> Result<(Replay, Sim<G>), Failure> {
        self.replay_in(&Source::read_unfinished(path)?)
    }

    /// A recording, whether it verifies, and its stage at frame 0.
    fn open_replay(&self, path: &Path) -> Result<(Replay, Verdict, Stage<G>), Failure> {
        let source = Source::read_unfinished(path)?;
        let (replay, sim) = self.replay_in(&source)?;
        let verdict = verify::<G>(&replay, &self.shipped).map_err(|error| source.blame(error))?;
        Ok((replay, verdict, self.stage(sim)?))
    }

    fn recorder(&self, sim: &Sim<G>, args: &Start) -> Recorder {
        Recorder::new(sim, &self.shipped).every(Tick(args.checkpoint_every))
    }
}
