//! `scene`, and finding the scene that a run starts in and the rooms beside it.

use std::collections::BTreeSet;
use std::path::Path;

use ressort_core::math::Seed;
use ressort_core::replay::{Header, Replay, Tape};
use ressort_core::sim::{EntityState, Rules, Scene, Sim, Tick, Vocabulary, World};
use ressort_core::view::Playable;
use ressort_core::{Diagnostic, Excerpt};

use ressort_formats::{Console, Failure, Status};

use super::Context;
use super::levels::Read;
use crate::args::{Describe, Setting};
use crate::report::SceneReport;

/// What a run starts from.
pub(super) struct Loaded {
    pub(super) scene: Scene,
    /// Those that it can lead to, beside the game's own.
    pub(super) rooms: Vec<Scene>,
    seed: Seed,
    /// Its files, and what is amiss with them.
    read: Read,
}

impl Loaded {
    fn of(read: Read) -> Self {
        let (scene, rooms) = (read.scenes[0].clone(), read.scenes[1..].into());
        Self { seed: scene.seed, scene, rooms, read }
    }

    pub(super) fn blame(&self, room: &str, error: Diagnostic) -> Failure {
        self.read.blame(room, error)
    }

    /// Says what its files have that does not reach a game with this `vocabulary`.
    pub(super) fn warn(&self, vocabulary: &Vocabulary, console: &mut Console<'_>) {
        self.read.warnings.iter().take(8).for_each(|it| console.warn(it));
        let keys = [&self.scene]
            .into_iter()
            .chain(&self.rooms)
            .flat_map(|it| &it.optional)
            .map(|it| &*it.text);
        let idle = BTreeSet::from_iter(keys.filter(|it| {
            vocabulary.all_keys().chain(vocabulary.all_settings()).all(|known| known != *it)
        }));
        if !idle.is_empty() {
            let names =
                Vec::from_iter(idle.into_iter().take(12).map(|it| format!("`{}`", Excerpt(it))));
            console.warn(format_args!("the game has no use for {}", names.join(", ")));
        }
    }

    pub(super) fn start<G: Playable>(&self) -> Result<Sim<G>, Failure> {
        Sim::with_rooms(&self.scene, &self.rooms, self.seed, Rules::newest::<G>())
            .map_err(|error| self.blame(&self.scene.name, error))
    }

    /// What is wrong with the rooms that `world` can lead to.
    pub(super) fn faults<Role: EntityState>(&self, world: &World<Role>) -> Vec<Failure> {
        world.check_rooms().into_iter().map(|(room, fault)| self.blame(&room, fault)).collect()
    }

    /// The replay of a run that panics as it starts. It has one step, so that there is something to play.
    pub(super) fn replay_of_panic<G: Playable>(&self, shipped: &[Scene]) -> Replay {
        let (scene, rules) = (&self.scene, Rules::newest::<G>());
        let mut header =
            Header::new(G::ID, rules, self.seed, &scene.name, scene.digest_under(rules));
        header.scene = (!shipped.contains(scene)).then(|| scene.clone());
        let mut replay = Replay::new(header);
        replay.append(&Tape::from_iter([(Tick(1), &[][..])]), 0);
        replay
    }
}

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn describe(&mut self, args: &Describe) -> Result<Status, Failure> {
        let loaded = self.load(Some(&args.scene))?;
        loaded.warn(&G::VOCABULARY, self.console);
        let (world, is_a_start) = match loaded.start::<G>() {
            Ok(sim) => (sim.world().clone(), true),
            // A room that the player walks into needs no player of its own.
            Err(refusal) if !loaded.scene.passages.is_empty() => {
                let world = World::of_room::<G>(&loaded.scene, &loaded.rooms)
                    .map_err(|_| refusal.clone())?;
                self.console.warn(format_args!("no run can start here: {}", refusal.headline()));
                (world, false)
            }
            Err(refusal) => return Err(refusal),
        };
        for thing in world.buried().take(8) {
            let problem = format!(
                "`{}` is inside a wall",
                Excerpt(world.name(thing.id()).unwrap_or("entity"))
            );
            let fault = Diagnostic::new(problem, "move it, unless that wall can be opened")
                .at(world.origin(thing.id()));
            self.console.warn(loaded.blame(&loaded.scene.name, fault));
        }
        match &loaded.faults(&world)[..] {
            [] => self.console.report(&SceneReport::new(&world, is_a_start)).map(|()| Status::Done),
            faults => {
                Ok(faults.iter().fold(Status::Done, |all, it| all.and(self.console.fail(it))))
            }
        }
    }

    /// The scene in a file, or the game's of that name, or else its first. Those that a flag has brought
    /// take the place of its own.
    pub(super) fn load(&self, path: Option<&Path>) -> Result<Loaded, Failure> {
        let scenes = if self.offered.is_empty() { &self.shipped } else { &self.offered };
        let is_meant =
            |scene: &&Scene| path.is_none_or(|path| *path == *scene.name && !path.is_file());
        let is_a_name = |path: &Path| path.file_stem() == Some(path.as_os_str()) && !path.exists();
        match (scenes.iter().find(is_meant), path) {
            (Some(scene), _) => {
                let rooms =
                    if scene.passages.is_empty() { Vec::new() } else { self.offered.clone() };
                let read = self.assets.map(|it| Read::of_assets(it, scenes)).unwrap_or_default();
                Ok(Loaded { scene: scene.clone(), rooms, seed: scene.seed, read })
            }
            (None, Some(name)) if is_a_name(name) && !scenes.is_empty() => {
                let known = scenes.iter().map(|scene| &*scene.name);
                Err(Diagnostic::unknown("scene or file", &name.to_string_lossy(), known).into())
            }
            (None, Some(path)) => self.levels.borrow_mut().read(path).map(Loaded::of),
            (None, None) => {
                Err(Failure::new("this game ships no scene", "give one with --scene").usage())
            }
        }
    }

    /// The scene that `args` name, as the game's own flags leave it.
    pub(super) fn prepare(&self, args: &Setting) -> Result<Loaded, Failure> {
        let mut loaded = self.load(args.scene.as_deref())?;
        self.edits.iter().try_for_each(|edit| edit(self.flags, &mut loaded.scene))?;
        loaded.seed = args.seed.map_or(loaded.scene.seed, Seed);
        Ok(loaded)
    }
}
