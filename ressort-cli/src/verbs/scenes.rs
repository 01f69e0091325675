//! `scene`, and finding the scene that a run starts in and the rooms beside it.

use std::collections::BTreeSet;
use std::path::Path;

use ressort_core::math::Seed;
use ressort_core::replay::{Header, Replay, Tape};
use ressort_core::sim::{EntityState, Rules, Scene, Sim, Tick, World};
use ressort_core::view::Playable;
use ressort_core::{Diagnostic, Excerpt};
use ressort_formats::files::Source;
use ressort_formats::{Failure, Status, rml};

use super::Context;
use crate::args::{Describe, Setting};
use crate::report::SceneReport;

/// What a run starts from.
pub(super) struct Loaded {
    pub(super) scene: Scene,
    /// Those that it can lead to, beside the game's own.
    pub(super) rooms: Vec<Scene>,
    seed: Seed,
    /// The file that a complaint about each should point into, by its name.
    sources: Vec<(String, Source)>,
}

impl Loaded {
    /// The scene in a file, and each room that it leads on to that is in a file of its name beside it.
    fn read(path: &Path) -> Result<Self, Failure> {
        let source = Source::read(path)?;
        let scene = source.parse(rml::parse)?;
        let (mut sources, mut seen) =
            (vec![(scene.name.clone(), source)], BTreeSet::from([scene.name.clone()]));
        let (mut rooms, mut waiting) = (Vec::new(), scene.passages.clone());
        while let Some(passage) = waiting.pop() {
            let Some(name) = passage.to.map(|it| it.text) else { continue };
            let file = path.with_file_name(format!("{name}.rml"));
            if name.contains(['/', '\\', ':']) || !seen.insert(name.clone()) || !file.is_file() {
                continue;
            }
            let source = Source::read(&file)?;
            let room = source.parse(rml::parse)?;
            if room.name != name {
                let problem = format!(
                    "a way leads to this file, and its scene is called `{}`",
                    Excerpt(&room.name)
                );
                let fix = format!("give `scene` name={}", Excerpt(&name));
                return Err(Failure::new(problem, fix).in_file(file.display()));
            }
            waiting.extend_from_slice(&room.passages);
            sources.push((name, source));
            rooms.push(room);
        }
        Ok(Self { seed: scene.seed, scene, rooms, sources })
    }

    pub(super) fn blame(&self, room: &str, error: Diagnostic) -> Failure {
        match self.sources.iter().find(|it| it.0 == room) {
            Some((_, source)) => source.blame(error),
            None => Failure::from(error).in_file(room),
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
                Ok(Loaded { scene: scene.clone(), rooms, seed: scene.seed, sources: Vec::new() })
            }
            (None, Some(name)) if is_a_name(name) && !scenes.is_empty() => {
                let known = scenes.iter().map(|scene| &*scene.name);
                Err(Diagnostic::unknown("scene or file", &name.to_string_lossy(), known).into())
            }
            (None, Some(path)) => Loaded::read(path),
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
