//! A recorded run: what an `.rr` file holds.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::save::find_scene;
use super::{RoomRecord, Save, Tape};
use crate::math::schema::Fingerprint;
use crate::math::{Digest, Seed};
use crate::sim::{Atlas, Cell, Game, Outcome, Rules, Scene, Sim, Tick};
use crate::{Diagnostic, Excerpt};

/// All that a run starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// See [`Game::ID`].
    pub game: String,
    /// The rules that it was played by.
    pub rules: Rules,
    /// The seed of its random numbers.
    pub seed: Seed,
    /// The name of its scene.
    pub scene_name: String,
    /// The digest of its scene.
    pub scene_digest: Digest,
    /// The scene itself, if the game does not ship it.
    pub scene: Option<Scene>,
    /// A person played it, so no command can make it again.
    pub live: bool,
    /// What it starts from, unless that is frame 0 of its scene.
    pub save: Option<Save>,
    /// The other rooms that it goes into, in that order.
    pub rooms: Vec<RoomRecord>,
    /// How the game's types were declared.
    #[doc(hidden)]
    pub types: Vec<Fingerprint>,
}

/// How a run stood at its end, in terms that outlive a change to the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Whether it was decided.
    pub outcome: Outcome,
    /// The name of the room that it was in.
    pub room: String,
    /// The square of its [`Whereabouts`](crate::sim::Whereabouts).
    pub square: Cell,
    /// The progress of those.
    pub progress: u32,
}

impl Ending {
    /// How `sim` stands.
    pub fn of<G: Game>(sim: &Sim<G>) -> Self {
        let (place, room) = (sim.game().whereabouts(sim.world()), sim.world().scene().name.clone());
        Self { outcome: sim.outcome(), room, square: place.square(), progress: place.progress }
    }

    /// Whether a run has ended so too: with the same `outcome`, and unless that decides it, in the same place.
    pub(crate) fn is_met_by(&self, outcome: Outcome, whole: impl FnOnce() -> Self) -> bool {
        outcome == self.outcome && (outcome != Outcome::Running || whole() == *self)
    }
}

/// The state that a run had reached, in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checkpoint {
    /// How many steps had been played.
    pub frame: Tick,
    /// [`Digest::short`] of the checksum there.
    pub check: u32,
}

/// A run: how it starts, every input, and checkpoints along the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// All that it starts from.
    pub header: Header,
    /// The whole checksum at its last frame. `None` if the recording was cut short.
    pub end: Option<Digest>,
    /// How it stood there. A replay of version 1 does not say.
    pub ending: Option<Ending>,
    /// It ends at the last checkpoint.
    tape: Tape,
    checkpoints: Vec<Checkpoint>,
}

/// Why a replay cannot be played at all. None of these is a desync.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is another game's.
    #[error("this is a replay of `{}`, not of `{playing}`", Excerpt(recorded))]
    #[non_exhaustive]
    OtherGame {
        /// The game in its header.
        recorded: String,
        /// The game that was asked to play it.
        playing: &'static str,
    },
    /// It comes from a newer build.
    #[error("the replay needs {recorded}, and this build has {newest}")]
    #[non_exhaustive]
    NewerRules {
        /// The rules in its header.
        recorded: Rules,
        /// The newest that this build knows.
        newest: Rules,
    },
    /// Its level has been edited since.
    #[error(
        "the scene differs: `{}` was recorded with digest {recorded} and now has {found}",
        Excerpt(name)
    )]
    #[non_exhaustive]
    SceneDiffers {
        /// The scene's name.
        name: String,
        /// The digest in its header.
        recorded: Digest,
        /// The digest of the scene at hand.
        found: Digest,
    },
    /// Its level is neither inside it nor shipped with the game.
    #[error("the scene `{}` is not in the replay, and the game does not ship it", Excerpt(.0))]
    SceneMissing(String),
    /// It does not reproduce, and a type or a prefab has changed since with no version to say so.
    #[error(transparent)]
    Undeclared(Diagnostic),
    /// The game refuses its scene or its input.
    #[error(transparent)]
    Refused(#[from] Diagnostic),
}

impl From<ReplayError> for Diagnostic {
    fn from(error: ReplayError) -> Self {
        let fix = match &error {
            ReplayError::Refused(diagnostic) | ReplayError::Undeclared(diagnostic) => {
                return diagnostic.clone();
            }
            ReplayError::OtherGame { recorded, .. } => {
                format!("open it with `{}`", Excerpt(recorded))
            }
            ReplayError::NewerRules { .. } => "open it with a newer build of the game".into(),
            ReplayError::SceneDiffers { .. } | ReplayError::SceneMissing(_) => {
                "use the scene as it was recorded, or record the run again".into()
            }
        };
        Self::new(error.to_string(), fix)
    }
}

impl Header {
    /// The header of a run of a scene that its game ships.
    pub fn new(
        game: &str,
        rules: Rules,
        seed: Seed,
        scene_name: &str,
        scene_digest: Digest,
    ) -> Self {
        let (game, scene_name) = (game.into(), scene_name.into());
        Self {
            game,
            rules,
            seed,
            scene_name,
            scene_digest,
            scene: None,
            live: false,
            save: None,
            rooms: Vec::new(),
            types: Vec::new(),
        }
    }

    /// Checks that this build of `G` can play the run.
    ///
    /// # Errors
    /// If it is another game's, or needs newer rules.
    pub fn check<G: Game>(&self) -> Result<(), ReplayError> {
        let newest = Rules::newest::<G>();
        if self.game != G::ID {
            Err(ReplayError::OtherGame { recorded: self.game.clone(), playing: G::ID })
        } else if !self.rules.known_to(newest) {
            Err(ReplayError::NewerRules { recorded: self.rules, newest })
        } else {
            Ok(())
        }
    }

    /// The run before its first step. Each scene is the one inside the header, or else one of `shipped`
    /// or of [`Game::rooms`].
    ///
    /// # Errors
    /// As for [`Header::check`], and if a scene or the save is missing, has changed or does not load.
    pub fn start<G: Game>(&self, shipped: &[Scene]) -> Result<Sim<G>, ReplayError> {
        self.check::<G>()?;
        let mut own = G::rooms()?;
        own.retain(|scene| !self.rooms.iter().any(|it| it.is_missing && it.name == scene.name));
        let scenes = self.needs().map(|it| find_scene(it, [shipped, &own], self.rules));
        Ok(self.start_in(&scenes.collect::<Result<Vec<_>, _>>()?, [shipped, &own], self.rules)?)
    }

    /// The same start under the newest rules, with each room as it is now: one of `edited`, or else the one
    /// inside the header, or else the first that the game ships under its name.
    ///
    /// # Errors
    /// If it is another game's, or its first scene or its save is missing or does not load.
    pub fn start_afresh<G: Game>(
        &self,
        edited: &[Scene],
        shipped: &[Scene],
    ) -> Result<Sim<G>, ReplayError> {
        self.check::<G>()?;
        let own = G::rooms()?;
        let first = shipped.iter().chain(&own).find(|it| it.name == self.scene_name);
        let scenes =
            Vec::from_iter(edited.iter().chain(self.needs().filter_map(|it| it.2)).chain(first));
        if self.save.is_none() && scenes.iter().all(|it| it.name != self.scene_name) {
            return Err(ReplayError::SceneMissing(self.scene_name.clone()));
        }
        Ok(self.start_in(&scenes, [shipped, &own], Rules::newest::<G>())?)
    }

    /// The name and the digest of each scene that it needs beside those of its save, and that scene if it has it.
    fn needs(&self) -> impl Iterator<Item = (&str, Digest, Option<&Scene>)> {
        let first = self.save.is_none().then_some((
            &*self.scene_name,
            self.scene_digest,
            self.scene.as_ref(),
        ));
        first.into_iter().chain(
            self.rooms
                .iter()
                .filter(|it| !it.is_missing)
                .map(|it| (&*it.name, it.digest, it.scene.as_ref())),
        )
    }

    fn start_in<G: Game>(
        &self,
        scenes: &[&Scene],
        known: [&[Scene]; 2],
        rules: Rules,
    ) -> Result<Sim<G>, Diagnostic> {
        match &self.save {
            Some(save) => save.load_among(scenes, known, rules),
            None => {
                Sim::start(Atlas::new::<G>(&self.scene_name, scenes, known[1], rules)?, self.seed)
            }
        }
    }

    /// Why the run may have stopped reproducing: each type or prefab of `G` that has changed since with no
    /// version to say so, and what to write. Ask only then, since some such changes do no harm.
    pub fn undeclared_change<G: Game>(&self) -> Option<Diagnostic> {
        const MOST_SHOWN: usize = 4;
        let next = G::RULES.max(self.rules.game.saturating_add(1));
        let (schema, atlas) =
            (Sim::<G>::schema(self.rules), Atlas::new::<G>("", &[], &[], self.rules).ok()?);
        let changes = self
            .types
            .iter()
            .filter_map(|it| schema.change_since(it, next).or(atlas.change_since(it, next)));
        let (problems, fixes): (Vec<_>, Vec<_>) =
            changes.take(MOST_SHOWN).map(|it| (it.problem, it.fix)).unzip();
        let raise = if G::RULES < next {
            format!("raise `Game::RULES` to {next}, and ")
        } else {
            String::new()
        };
        (!problems.is_empty()).then(|| {
            Diagnostic::new(
                format!("the game has changed since this run: {}", problems.join(", and ")),
                format!(
                    "{raise}{}; before the game ships, `recheck` will do instead",
                    fixes.join(", and ")
                ),
            )
        })
    }
}

impl Replay {
    /// A run with no steps yet.
    pub fn new(header: Header) -> Self {
        Self { header, end: None, ending: None, tape: Tape::default(), checkpoints: Vec::new() }
    }

    /// Adds `steps` and the checkpoint that they lead to. Without any steps, it adds nothing.
    pub fn append(&mut self, steps: &Tape, check: u32) {
        let before = self.frames();
        steps.runs().for_each(|(count, inputs)| self.tape.push(count, inputs));
        if self.frames() > before {
            self.checkpoints.push(Checkpoint { frame: self.frames(), check });
        }
    }

    /// How many steps it holds.
    pub fn frames(&self) -> Tick {
        self.tape.len()
    }

    /// Its input.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// Its checkpoints, in order.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }
}
