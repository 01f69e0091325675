//! A recorded run: what an `.rr` file holds.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::Tape;
use crate::math::{Digest, Seed};
use crate::sim::{Game, Rules, Scene, Sim, Tick};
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
    /// The game refuses its scene or its input.
    #[error(transparent)]
    Refused(#[from] Diagnostic),
}

impl From<ReplayError> for Diagnostic {
    fn from(error: ReplayError) -> Self {
        let fix = match &error {
            ReplayError::Refused(diagnostic) => return diagnostic.clone(),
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
        Self { game, rules, seed, scene_name, scene_digest, scene: None, live: false }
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

    /// Frame 0 of the run. Its scene is the one inside the header, or else one of `shipped`.
    ///
    /// # Errors
    /// As for [`Header::check`], and if the scene is missing, has changed or does not load.
    pub fn start<G: Game>(&self, shipped: &[Scene]) -> Result<Sim<G>, ReplayError> {
        self.check::<G>()?;
        let namesakes = || shipped.iter().filter(|scene| scene.name == self.scene_name);
        let scene = (self.scene.as_ref())
            .or_else(|| namesakes().find(|scene| scene.digest() == self.scene_digest))
            .or_else(|| namesakes().next())
            .ok_or_else(|| ReplayError::SceneMissing(self.scene_name.clone()))?;
        let (recorded, found) = (self.scene_digest, scene.digest());
        if found != recorded {
            return Err(ReplayError::SceneDiffers {
                name: self.scene_name.clone(),
                recorded,
                found,
            });
        }
        Ok(Sim::with_rules(scene, self.seed, self.rules)?)
    }
}

impl Replay {
    /// A run with no steps yet.
    pub fn new(header: Header) -> Self {
        Self { header, end: None, tape: Tape::default(), checkpoints: Vec::new() }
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
