//! What each verb does, and how they all start a run.

mod audit;
mod checkpoint;
mod compare;
mod export;
mod file_watcher;
mod findings;
mod headless;
mod hunt;
mod levels;
mod notes;
mod pack;
mod profile;
mod project;
mod prove;
mod recheck;
mod recordings;
mod saves;
mod scenes;
mod search;
mod stored;
mod verify;
mod window;

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use clap::ArgMatches;
use ressort_core::jobs::Panicked;
use ressort_core::replay::{Recorder, Replay};
use ressort_core::sim::{Scene, Sim, Tick};
use ressort_core::view::{Playable, Stage};
use ressort_formats::files::save_replay;
use ressort_formats::{Assets, Failure};

use self::levels::Levels;
use self::stored::Stored;
use crate::app::{SceneEdit, ViewEdit};
use crate::args::{Setting, Start};
use crate::threads::catch;
use crate::{Console, Opener};

/// What every verb has to work with.
pub(crate) struct Context<'a, 'streams, G: Playable> {
    pub(crate) console: &'a mut Console<'streams>,
    /// What the person calls it.
    pub(crate) program: &'a str,
    pub(crate) window: Option<Opener>,
    pub(crate) assets: Option<&'static Assets>,
    pub(crate) shipped: Vec<Scene>,
    /// What the game's own flags have brought.
    pub(crate) offered: Vec<Scene>,
    pub(crate) edits: &'a [SceneEdit],
    pub(crate) levels: RefCell<Levels>,
    pub(crate) flags: &'a ArgMatches,
    /// Empty unless one of their flags was given.
    pub(crate) view_edits: &'a [ViewEdit<G>],
}

/// A panic in [`Game::start`](ressort_core::sim::Game::start), and the replay that shows it.
type PanicAtStart = (Panicked, Replay);

impl<G: Playable> Context<'_, '_, G> {
    /// The run that `args` ask for. It warns of any door that leads nowhere.
    fn start(&mut self, args: &Setting) -> Result<Sim<G>, Failure> {
        if let Some(path) = &args.load {
            return self.load_save(path);
        }
        let loaded = self.prepare(args)?;
        loaded.warn(&G::VOCABULARY, self.console);
        let sim = loaded.start()?;
        loaded.faults(sim.world()).iter().take(8).for_each(|fault| self.console.warn(fault));
        Ok(sim)
    }

    /// `sim` in its rooms as they are now, if it has started as `args` ask.
    fn in_edition(&mut self, sim: &Sim<G>, args: &Setting) -> Result<Sim<G>, Failure> {
        self.shipped = G::scenes()?;
        let loaded = self.prepare(args)?;
        let rooms = [&[loaded.scene.clone()][..], &loaded.rooms].concat();
        let sim = sim
            .in_edition(&rooms)
            .map_err(|error| loaded.blame(&sim.world().scene().name, error))?;
        loaded.faults(sim.world()).into_iter().next().map_or(Ok(sim), Err)
    }

    /// Starts a run for a search, to which a panic is a result.
    fn start_searched(&mut self, args: &Setting) -> Result<Result<Sim<G>, PanicAtStart>, Failure> {
        match catch(|| self.start(args)) {
            Ok(started) => started.map(Ok),
            Err(panic) => Ok(Err((panic, self.prepare(args)?.replay_of_panic::<G>(&self.shipped)))),
        }
    }

    /// Starts a run that may be recorded. If the game panics at that, the recording shows it.
    fn start_recorded(&mut self, args: &Start) -> Result<Sim<G>, Failure> {
        catch_unwind(AssertUnwindSafe(|| self.start(&args.setting))).unwrap_or_else(|panic| {
            if let (None, Ok(loaded)) = (&args.setting.load, self.prepare(&args.setting)) {
                self.save_panic(&loaded.replay_of_panic::<G>(&self.shipped), args);
            }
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

    /// Reads the art of a level, for the replay or the save that a verb is about to show.
    pub(crate) fn take_art_from(&mut self, path: &Path) -> Result<(), Failure> {
        self.levels
            .get_mut()
            .read(path)
            .map(|read| read.warnings.iter().take(8).for_each(|it| self.console.warn(it)))
    }

    /// A replay that is to be seen.
    fn read_to_show(&self, path: &Path) -> Result<Stored, Failure> {
        let mut stored = Stored::read::<G>(path)?;
        self.levels.borrow().dress_replay(&mut stored.replay.header);
        Ok(stored)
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
