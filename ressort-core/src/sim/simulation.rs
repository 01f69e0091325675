//! One run of one game.

use alloc::{format, vec::Vec};

use super::{Events, Game, Input, Inputs, Outcome, Rules, Scene, Summary, Tick, World};
use crate::Diagnostic;
use crate::math::{Digest, Field, Seed, State, count_fields, digest, each_field, fields};
use crate::state;

state! {
    #[derive(Clone)]
    struct Synced<G, Role> {
        /// What each player did in the last step.
        inputs: Vec<Input>,
        /// A running digest of all input so far. With it, an edit to a replay shows at the next
        /// checkpoint even where the edited press would have done nothing.
        trail: Digest,
        game: G,
        world: World<Role>,
    }
}

/// A run: a pure function of the rules, the scene, the seed and the inputs.
///
/// The caller owns the loop. A snapshot is a [`clone`](Clone::clone), and
/// [`restore`](Sim::restore) goes back to one without allocating.
///
/// [`step`](Sim::step) is the only way to change a run, so a view cannot:
///
/// ```compile_fail,E0596
/// # use ressort_core::sim::{Game, Sim};
/// fn draw<G: Game>(sim: &mut Sim<G>) {
///     let _ = sim.world().entities_mut().count();
/// }
/// ```
/// ```compile_fail,E0596
/// # use ressort_core::sim::{Game, Sim};
/// fn sparkle<G: Game>(sim: &mut Sim<G>) -> u32 {
///     sim.world().rng.bits()
/// }
/// ```
/// ```compile_fail,E0594
/// # use ressort_core::sim::{Game, Sim};
/// fn cheat<G: Game>(sim: &mut Sim<G>, other: G) {
///     *sim.game() = other;
/// }
/// ```
/// It can read all of it:
/// ```
/// # use ressort_core::sim::{Game, Sim};
/// fn draw<G: Game>(sim: &mut Sim<G>, mut other: G) -> u32 {
///     let _ = sim.world().entities().count();
///     other = sim.game().clone();
///     sim.world().rng.clone().bits()
/// }
/// ```
///
/// ```
/// # use ressort_core::prelude::*;
/// # const RIGHT: Buttons = Buttons::letter('R');
/// # state! { #[derive(Clone)] struct Dash { x: i32 } }
/// # impl Game for Dash {
/// #     const ID: &str = "dash";
/// #     const CONTROLS: Controls = Controls::new(&[Button::new(RIGHT, "right")]);
/// #     type Role = ();
/// #     type Event = ();
/// #     fn start(_: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> { Ok(Self { x: 0 }) }
/// #     fn step(&mut self, _: &mut World<()>, inputs: &[Input], _: &mut Events<()>) { self.x += i32::from(inputs[0].buttons.has(RIGHT)); }
/// #     fn outcome(&self, _: &World<()>) -> Outcome { if self.x < 20 { Outcome::Running } else { Outcome::Won } }
/// # }
/// // A rollback, in a game whose `x` grows while `RIGHT` is down.
/// let mut sim = Sim::<Dash>::new(&Scene::new("track"), Seed(0))?;
/// let saved = sim.clone();
/// sim.step(&[RIGHT.into()]);
/// sim.restore(&saved);
/// assert_eq!((sim.game().x, sim.checksum()), (0, saved.checksum()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sim<G: Game> {
    synced: Synced<G, G::Role>,
    events: Events<G::Event>,
}

impl<G: Game> Sim<G> {
    /// Frame 0 of `scene`, under the newest rules.
    ///
    /// # Errors
    /// If the scene uses a word that the game does not know, starts a body inside a solid, or is
    /// refused by [`Game::start`].
    pub fn new(scene: &Scene, seed: Seed) -> Result<Self, Diagnostic> {
        Self::with_rules(scene, seed, Rules::newest::<G>())
    }

    /// Frame 0 of `scene`, under the rules that a replay names.
    ///
    /// # Errors
    /// As for [`Sim::new`], and if `rules` are newer than this build.
    pub fn with_rules(scene: &Scene, seed: Seed, rules: Rules) -> Result<Self, Diagnostic> {
        let newest = Rules::newest::<G>();
        if !rules.known_to(newest) {
            let problem = format!("the run needs {rules}, and this build has {newest}");
            return Err(Diagnostic::new(problem, format!("use a newer {}", G::ID)));
        }
        let mut world = World::load(scene, &G::prefabs(rules)?, &G::VOCABULARY, seed, rules)?;
        let game = G::start(scene, &mut world)?;
        let inputs = alloc::vec![Input::IDLE; G::CONTROLS.player_count()];
        let synced = Synced { inputs, trail: Digest::default(), game, world };
        Ok(Self { synced, events: Events(Vec::new()) })
    }

    /// Goes back to frame 0. The run is built afresh, so nothing can leak from the old one.
    ///
    /// # Errors
    /// Only if [`Game::start`] refuses a scene that it accepted before.
    pub fn restart(&mut self) -> Result<(), Diagnostic> {
        let world = self.world();
        *self = Self::with_rules(world.scene(), world.seed(), world.rules())?;
        Ok(())
    }

    /// Plays one step and returns its events.
    ///
    /// Missing players are idle, and whatever the game's [`Controls`](super::Controls) do not
    /// declare is dropped. It goes on after the run is won or lost, so look at [`Sim::outcome`].
    pub fn step(&mut self, inputs: &[Input]) -> &[G::Event] {
        let Synced { inputs: last, trail, game, world } = &mut self.synced;
        let given = Inputs::new(inputs);
        for ((last, pressed), &given) in last.iter_mut().zip(&mut world.pressed).zip(given.iter()) {
            let input = G::CONTROLS.filter(given);
            *pressed = input.buttons - last.buttons;
            *last = input;
            *trail = extend_trail(*trail, input);
        }
        self.events.0.clear();
        game.step(world, last, &mut self.events);
        world.frame = world.frame + Tick(1);
        &self.events.0
    }

    /// Becomes equal to `saved`, reusing the memory that it has.
    pub fn restore(&mut self, saved: &Self) {
        self.synced.restore(&saved.synced);
        self.events.0.clone_from(&saved.events.0);
    }

    /// The digest of the whole state, of the scene, and of all the input that led here.
    pub fn checksum(&self) -> Digest {
        digest(&self.synced)
    }

    /// Everything that the checksum covers, by name.
    pub fn fields(&self) -> Vec<Field> {
        fields(&self.synced)
    }

    pub(crate) fn each_field(&self, see: &mut dyn FnMut(&str, &dyn core::fmt::Display)) {
        each_field(&self.synced, see);
    }

    /// A generous estimate of the memory that a snapshot takes. It goes by what is digested, so it
    /// is the same on every machine.
    pub fn snapshot_bytes(&self) -> usize {
        // An empty row has almost nothing to digest, and takes as much room as any other.
        let empty_rows = usize::from(self.world().entities.rows()) - self.world().count();
        2048 + 16 * count_fields(&self.synced) + 256 * empty_rows
    }

    /// How many steps have been played.
    pub fn frame(&self) -> Tick {
        self.world().frame()
    }

    /// The game's own state.
    pub fn game(&self) -> &G {
        &self.synced.game
    }

    /// The entities and the map.
    pub fn world(&self) -> &World<G::Role> {
        &self.synced.world
    }

    /// What the last step told the view.
    pub fn events(&self) -> &[G::Event] {
        &self.events.0
    }

    /// The input that the last step played, for each player. This is what a recording holds.
    pub fn inputs(&self) -> &[Input] {
        &self.synced.inputs
    }

    /// Whether the run has been decided.
    pub fn outcome(&self) -> Outcome {
        self.game().outcome(self.world())
    }

    /// What the game says about the run.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        self.game().summarise(self.world(), &mut summary);
        summary
    }
}

impl<G: Game> Clone for Sim<G> {
    fn clone(&self) -> Self {
        Self { synced: self.synced.clone(), events: self.events.clone() }
    }

    fn clone_from(&mut self, saved: &Self) {
        self.restore(saved);
    }
}

impl<G: Game> core::fmt::Debug for Sim<G> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Sim<{}> at frame {} with checksum {}", G::ID, self.frame(), self.checksum())
    }
}

/// Each round is one-to-one in the trail and in the word, so one changed word always shows.
fn extend_trail(trail: Digest, input: Input) -> Digest {
    let [right, down] = input.axes.map(|axis| u64::from(axis.percent() as u8));
    let pressing = u64::from(input.buttons.bits()) | right << 32 | down << 40;
    let pointing = u64::from(input.pointer.x as u32) | u64::from(input.pointer.y as u32) << 32;
    let round =
        |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    Digest(round(round(trail.0, pressing), pointing))
}
