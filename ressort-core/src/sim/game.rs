//! The rules that a game gives the engine.

use alloc::vec::Vec;
use core::fmt;

use super::{
    Controls, EntityState, Input, Inputs, Prefab, Scene, Summary, Tick, Violations, Vocabulary,
    Whereabouts, World,
};
use crate::math::color::Color;
use crate::math::{Rng, State};
use crate::{Diagnostic, state};

/// A game's rules. The type itself is the state that belongs to no entity, such as the score.
///
/// All that [`step`](Game::step) remembers must be in `self` or in the world, and all its chance must
/// come from [`World::rng`]. The crate's front page has a whole example.
pub trait Game: State + Send + Sync {
    /// The name in a replay's header. Never change it.
    const ID: &'static str;

    /// The newest version of the game's rules. Raise it with any change that would make a released
    /// replay go differently, and declare the change as one of that version: in [`state!`], after
    /// `rules N` in a scene, or by asking [`World::rules`]. `docs/growing.md` shows each.
    const RULES: u16 = 1;

    /// The players and what they can press.
    const CONTROLS: Controls;

    /// The words that its scenes may use beside the engine's.
    const VOCABULARY: Vocabulary = Vocabulary::EMPTY;

    /// Whether it is seen from above. Then an entity starts in the middle of its cell, and a room that is smaller than the
    /// canvas shows in the middle of that. Settle it before a release, since it changes every run.
    const IS_TOP_DOWN: bool = false;

    /// After how many frames each rule that reads [`World::frame`] repeats itself. With none, a
    /// [`Search`](crate::replay::lab::Search) cannot exhaust a game that reads it, since every frame is new.
    const PERIOD: Option<Tick> = None;

    /// The game's state on each entity. The scene's entities start with its default.
    type Role: EntityState;

    /// What the view hears about. `shrink --until` knows each by the first word of its `Debug`.
    type Event: Clone + fmt::Debug + Send + Sync;

    /// The prefabs that a scene can spawn without declaring them.
    ///
    /// # Errors
    /// If the game's own prefab file does not parse.
    fn prefabs(rules: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        let _ = rules;
        Ok(Vec::new())
    }

    /// The rooms that its doors and edges lead to. Of two with one name, new runs get the first.
    ///
    /// # Errors
    /// If one of the game's own scene files does not parse.
    fn rooms() -> Result<Vec<Scene>, Diagnostic> {
        Ok(Vec::new())
    }

    /// Begins a run. `world` already holds the scene's map and entities.
    ///
    /// # Errors
    /// If the game cannot be played in this scene, such as one with no player.
    fn start(scene: &Scene, world: &mut World<Self::Role>) -> Result<Self, Diagnostic>;

    /// Plays 1/60 s. `inputs` has one item for each player in [`Game::CONTROLS`].
    fn step(
        &mut self,
        world: &mut World<Self::Role>,
        inputs: &[Input],
        events: &mut Events<Self::Event>,
    );

    /// Finishes a run that has been read from a save, which was made under the rules `from`. If those are older
    /// than [`World::rules`], carry what removed fields still hold over to new ones here. It reaches the game and
    /// the room that the run is in. Under the same rules it must change no state.
    fn loaded(&mut self, world: &mut World<Self::Role>, from: Rules) {
        let _ = (world, from);
    }

    /// Whether the run has been decided.
    fn outcome(&self, world: &World<Self::Role>) -> Outcome {
        let _ = world;
        Outcome::Running
    }

    /// Adds the facts that tools print about a run, such as the score.
    fn summarise(&self, world: &World<Self::Role>, summary: &mut Summary) {
        let _ = (world, summary);
    }

    /// Reports what must never be true after a step. See [`Watch`](super::Watch).
    fn check(&self, world: &World<Self::Role>, violations: &mut Violations) {
        let _ = (world, violations);
    }

    /// Hints that speed a search up. The default is the player's tile.
    fn whereabouts(&self, world: &World<Self::Role>) -> Whereabouts {
        Whereabouts::of(world)
    }

    /// Input that is worth a try, for a search to hold for a moment. The default is any at all.
    fn experiment(&self, world: &World<Self::Role>, rng: &mut Rng) -> Inputs {
        Self::CONTROLS.mash(world.map().bounds(), rng)
    }

    /// All that a player can do in a run that starts in `world`, for a game of turns. A move is its input for one step,
    /// and then idle steps until all [is at rest](Game::is_at_rest). With none, a move is any input for one step.
    fn moves(&self, world: &World<Self::Role>) -> Vec<Inputs> {
        let _ = world;
        Vec::new()
    }

    /// Whether the last of its [moves](Game::moves) has played out.
    fn is_at_rest(&self, world: &World<Self::Role>) -> bool {
        let _ = world;
        true
    }
}

state! {
    /// The versions of the rules that a run plays by.
    ///
    /// The game and the engine count separately, so that a game can take a newer engine and keep
    /// its players' replays.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Rules {
        /// See [`Game::RULES`].
        pub game: u16,
        /// See [`Rules::ENGINE`].
        pub engine: u16,
    }

    /// How a run stands.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Outcome {
        /// It goes on.
        #[default]
        Running,
        /// The players have won.
        Won,
        /// The players have lost.
        Lost,
    }
}

impl Rules {
    /// The newest version of the engine's own rules and digest.
    pub const ENGINE: u16 = 2;

    /// What a new run of `G` plays by.
    pub const fn newest<G: Game>() -> Self {
        Self { game: G::RULES, engine: Self::ENGINE }
    }

    /// A tuning value under these rules: `first`, or the last of the `changes` whose version they have reached.
    ///
    /// ```
    /// # use ressort_core::{fx, sim::Rules};
    /// let speed = |game| Rules { game, engine: Rules::ENGINE }.pick(fx!(2), &[(3, fx!(2.5))]);
    /// assert_eq!([speed(2), speed(3)], [fx!(2), fx!(2.5)]);
    /// ```
    pub fn pick<T: Copy>(self, first: T, changes: &[(u16, T)]) -> T {
        changes.iter().filter(|it| it.0 <= self.game).max_by_key(|it| it.0).map_or(first, |it| it.1)
    }

    /// Whether a build whose newest rules are `newest` can play by these.
    pub(crate) const fn known_to(self, newest: Self) -> bool {
        self.game <= newest.game && self.engine <= newest.engine
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rules {} on engine {}", self.game, self.engine)
    }
}

/// What happened in one step, for the view and the mixer. The rules can add to it and cannot read
/// it, so it never changes a run.
#[derive(Clone, Debug)]
pub struct Events<Event> {
    pub(crate) list: Vec<Event>,
    pub(crate) impact: Impact,
}

/// What a step has asked of whoever shows it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Impact {
    pub(crate) is_save_point: bool,
    pub(crate) shake: u8,
    pub(crate) flash: Option<Color>,
    pub(crate) pause: u8,
}

impl<Event> Events<Event> {
    pub(crate) fn new() -> Self {
        Self { list: Vec::new(), impact: Impact::default() }
    }

    /// Tells the view about `event`.
    pub fn push(&mut self, event: Event) {
        self.list.push(event);
    }

    /// Asks whoever is playing the run to save it after this step, as a save point does.
    pub fn save(&mut self) {
        self.impact.is_save_point = true;
    }

    /// Shakes the picture by so many `pixels`, and less in each step. A player can turn that off.
    pub fn shake(&mut self, pixels: u8) {
        self.impact.shake = self.impact.shake.max(pixels);
    }

    /// Washes the picture with `color` for a sixth of a second. A player can turn that off.
    pub fn flash(&mut self, color: Color) {
        self.impact.flash = Some(color);
    }

    /// Holds a window's clock for so many `steps` after this one, to give a blow weight. The run never knows, and no press is lost.
    pub fn pause(&mut self, steps: u8) {
        self.impact.pause = self.impact.pause.max(steps);
    }
}
