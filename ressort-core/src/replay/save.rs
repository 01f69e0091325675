//! A run at one frame, to go on from later.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

use super::ReplayError;
use crate::math::{Digest, Reader, Values};
use crate::sim::{Atlas, Game, Level, Rules, Scene, Sim, Tick, World};
use crate::{Diagnostic, Excerpt};

/// A room that a save or a replay needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomRecord {
    /// Its scene's name.
    pub name: String,
    /// Its scene's digest.
    pub digest: Digest,
    /// The scene itself, if the game does not ship it.
    pub scene: Option<Scene>,
    /// In a replay, the checkpoint after which it is first needed.
    pub after: Tick,
    /// The run looked for it and found none, and so must its replay, whatever the game ships now.
    pub is_missing: bool,
}

impl RoomRecord {
    /// A room that its game ships.
    pub const fn new(name: String, digest: Digest) -> Self {
        Self { name, digest, scene: None, after: Tick::ZERO, is_missing: false }
    }

    /// A room that a run did not find.
    pub fn missing(name: String) -> Self {
        Self { is_missing: true, ..Self::new(name, Digest::default()) }
    }

    pub(super) fn of<Role>(
        world: &World<Role>,
        level: &Level,
        shipped: &[(String, Digest)],
    ) -> Self {
        let (name, digest) = (level.scene.name.clone(), level.digest);
        let is_shipped = world.atlas.room(&name).is_ok_and(|it| it.is_games_own)
            || shipped.iter().any(|it| it.0 == name && it.1 == digest);
        Self { scene: (!is_shipped).then(|| level.scene.clone()), ..Self::new(name, digest) }
    }
}

/// The name and the digest of each of `scenes`.
pub(super) fn identify(scenes: &[Scene], rules: Rules) -> Vec<(String, Digest)> {
    scenes.iter().map(|it| (it.name.clone(), it.digest_under(rules))).collect()
}

/// The scene that has this name and digest under `rules`: the `attached` one, or else one of `known`.
pub(super) fn find_scene<'a>(
    (name, recorded, attached): (&str, Digest, Option<&'a Scene>),
    known: [&'a [Scene]; 2],
    rules: Rules,
) -> Result<&'a Scene, ReplayError> {
    let namesakes = || known.into_iter().flatten().filter(|scene| scene.name == name);
    let scene = attached
        .or_else(|| namesakes().find(|scene| scene.is(name, recorded, rules)))
        .or_else(|| namesakes().next())
        .ok_or_else(|| ReplayError::SceneMissing(name.into()))?;
    match scene.digest_under(rules) {
        found if found == recorded => Ok(scene),
        found => Err(ReplayError::SceneDiffers { name: name.into(), recorded, found }),
    }
}

/// The whole state of a run at one frame: what a `.save` file holds. `ressort_formats::save` has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save {
    /// See [`Game::ID`].
    pub game: String,
    /// The rules that it was played by.
    pub rules: Rules,
    /// The name of the room that the run started in.
    pub first_room: String,
    /// The rooms that its state refers to, and all others of the run that are not among [`Game::rooms`].
    pub rooms: Vec<RoomRecord>,
    #[doc(hidden)]
    pub values: Values,
    /// A field that it lacks is taken for 0, and one that the game lacks is passed over. That is for a game that is being worked on.
    #[doc(hidden)]
    pub is_loose: bool,
}

impl Save {
    /// Saves `sim`. A room goes inside the save unless it is one of `shipped` or of [`Game::rooms`].
    ///
    /// # Errors
    /// If the state has more than 4,194,304 values.
    pub fn of<G: Game>(sim: &Sim<G>, shipped: &[Scene]) -> Result<Self, Diagnostic> {
        let (world, mut rooms) = (sim.world(), BTreeMap::new());
        let shipped = identify(shipped, world.rules());
        let given = world.atlas.sites().filter(|it| !it.is_games_own).map(|it| &it.level);
        for level in world.levels().chain(given) {
            rooms
                .entry(&level.scene.name)
                .or_insert_with(|| RoomRecord::of(world, level, &shipped));
        }
        let mut save = Self::empty(G::ID, world.rules(), &world.atlas.first);
        (save.rooms, save.values) = (rooms.into_values().collect(), sim.values()?);
        Ok(save)
    }

    /// Saves `sim` with all the rooms that its state refers to inside, so that it loads whatever becomes of them.
    /// [`Sim::in_edition`] then brings it up to date.
    ///
    /// # Errors
    /// As for [`Save::of`].
    pub fn with_rooms<G: Game>(sim: &Sim<G>) -> Result<Self, Diagnostic> {
        let mut save = Self::of(sim, &[])?;
        for room in &mut save.rooms {
            room.scene = sim.world().atlas.room(&room.name).ok().map(|it| it.level.scene.clone());
        }
        Ok(save)
    }

    #[doc(hidden)]
    pub fn empty(game: &str, rules: Rules, first_room: &str) -> Self {
        let (game, first_room) = (game.into(), first_room.into());
        Self {
            game,
            rules,
            first_room,
            rooms: Vec::new(),
            values: Values::default(),
            is_loose: false,
        }
    }

    /// The run, going on under the newest rules. What those add has the value that is declared for older runs.
    ///
    /// # Errors
    /// If it is another game's, needs a newer build, or has a room or a field that this build lacks.
    pub fn load<G: Game>(&self, shipped: &[Scene]) -> Result<Sim<G>, Diagnostic> {
        self.load_under(shipped, Rules::newest::<G>())
    }

    /// The run, going on under `rules`. With its own, it goes on exactly as it would have.
    ///
    /// # Errors
    /// As for [`Save::load`], and if `rules` are older than its own.
    pub fn load_under<G: Game>(
        &self,
        shipped: &[Scene],
        rules: Rules,
    ) -> Result<Sim<G>, Diagnostic> {
        self.load_among(&[], [shipped, &G::rooms()?], rules)
    }

    /// `known` are the scenes that the game ships, and its rooms. `more` come before those.
    pub(super) fn load_among<G: Game>(
        &self,
        more: &[&Scene],
        known: [&[Scene]; 2],
        rules: Rules,
    ) -> Result<Sim<G>, Diagnostic> {
        let (game, newest) = (Excerpt(&self.game), Rules::newest::<G>());
        if self.game != G::ID {
            let problem = format!("this is a save of `{game}`, not of `{}`", G::ID);
            return Err(Diagnostic::new(problem, format!("open it with `{game}`")));
        } else if !self.rules.known_to(rules) || !rules.known_to(newest) {
            let problem = format!("the save needs {}, and this build has {newest}", self.rules);
            return Err(Diagnostic::new(problem, "open it with a newer build of the game"));
        }
        let mut scenes = Vec::new();
        for RoomRecord { name, digest, scene, .. } in &self.rooms {
            scenes.push(find_scene((name, *digest, scene.as_ref()), known, self.rules).map_err(
                |_| {
                    let problem = format!(
                        "the room `{}` has been changed or removed since this save",
                        Excerpt(name)
                    );
                    Diagnostic::new(problem, "ship its scene as it was too, after the new one")
                },
            )?);
        }
        scenes.extend(more);
        scenes.extend(known[0].iter().find(|it| it.name == self.first_room));
        let atlas = |rules| Atlas::new::<G>(&self.first_room, &scenes, known[1], rules);
        let (own, newer) =
            (atlas(self.rules)?, (rules != self.rules).then(|| atlas(rules)).transpose()?);
        self.rooms
            .iter()
            .filter(|it| it.scene.is_none())
            .try_for_each(|it| own.room(&it.name).map(drop))?;
        let mut reader = Reader::of_values(&self.values, self.rules.game, &own);
        reader.is_loose = self.is_loose;
        Sim::read(reader, newer)
    }
}
