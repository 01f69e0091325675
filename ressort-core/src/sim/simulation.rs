//! One run of one game.

use alloc::{format, string::String, sync::Arc, vec::Vec};

use super::{
    Arrival, Atlas, EntityId, Events, Game, Impact, Input, Outcome, Rules, Scene, Summary, Tick,
    World,
};
use crate::math::schema::Schema;
use crate::math::{
    Digest, Field, Listing, Reader, Seed, State, Values, count_fields, digest_under, each_field,
    fields_under, ignored_paths, write_compact,
};
use crate::{Diagnostic, state};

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
    /// The frame of the save that it was loaded from.
    loaded_at: Option<Tick>,
    /// Some member of the game's types is missing from some version, so each step has to be conformed.
    has_gaps: bool,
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
        Self::with_rooms(scene, &[], seed, rules)
    }

    /// Frame 0 of `scene`, with more `rooms` for it to lead to. They come before [the game's own](Game::rooms).
    ///
    /// # Errors
    /// As for [`Sim::with_rules`].
    pub fn with_rooms(
        scene: &Scene,
        rooms: &[Scene],
        seed: Seed,
        rules: Rules,
    ) -> Result<Self, Diagnostic> {
        let newest = Rules::newest::<G>();
        if !rules.known_to(newest) {
            let problem = format!("the run needs {rules}, and this build has {newest}");
            return Err(Diagnostic::new(problem, format!("use a newer {}", G::ID)));
        }
        let given = Vec::from_iter([scene].into_iter().chain(rooms));
        Self::start(Atlas::new::<G>(&scene.name, &given, &G::rooms()?, rules)?, seed)
    }

    pub(crate) fn start(atlas: Arc<Atlas>, seed: Seed) -> Result<Self, Diagnostic> {
        let mut world = World::start(atlas, seed)?;
        let game = G::start(&world.level.clone().scene, &mut world)?;
        let inputs = alloc::vec![Input::IDLE; G::CONTROLS.player_count()];
        Self::of(Synced { inputs, trail: Digest::default(), game, world }, None)
    }

    fn of(mut synced: Synced<G, G::Role>, loaded_at: Option<Tick>) -> Result<Self, Diagnostic> {
        let schema = Self::schema(synced.world.rules);
        let (version, [name, member]) = schema.last_change;
        if version > G::RULES {
            let problem = format!(
                "`{member}` of `{name}` changes in rules {version}, and the game's newest are {}",
                G::RULES
            );
            return Err(Diagnostic::new(
                problem,
                format!("write `const RULES: u16 = {version};` in its `Game`"),
            ));
        }
        // Even with no gaps, what is shared may have been digested under older rules.
        synced.conform(synced.world.rules.game);
        Ok(Self { synced, events: Events::new(), loaded_at, has_gaps: schema.has_gaps })
    }

    /// The game's own types under `rules`.
    pub(crate) fn schema(rules: Rules) -> Schema {
        Schema::of::<(G, G::Role)>(rules.game)
    }

    fn version(&self) -> u16 {
        self.synced.world.rules.game
    }

    /// The run that `reader` holds, going on under the `newer` atlas if there is one.
    pub(crate) fn read(reader: Reader<'_>, newer: Option<Arc<Atlas>>) -> Result<Self, Diagnostic> {
        let synced = Self::read_synced(reader, newer)?;
        let frame = synced.world.frame;
        Self::of(synced, Some(frame))
    }

    fn read_synced(
        reader: Reader<'_>,
        newer: Option<Arc<Atlas>>,
    ) -> Result<Synced<G, G::Role>, Diagnostic> {
        let mut synced: Synced<G, G::Role> = reader.whole()?;
        let Synced { inputs, game, world, .. } = &mut synced;
        let from = world.rules;
        inputs.resize(G::CONTROLS.player_count(), Input::IDLE);
        world.check_read()?;
        newer.into_iter().try_for_each(|atlas| world.upgrade(atlas))?;
        game.loaded(world, from);
        Ok(synced)
    }

    pub(crate) fn values(&self) -> Result<Values, Diagnostic> {
        Values::of(&self.synced, self.version())
    }

    /// Adds the whole state to `bytes`, in a tenth of the room that a snapshot takes. They are for this
    /// build alone: to keep a run, make a [`Save`](crate::replay::Save).
    pub fn pack(&self, bytes: &mut Vec<u8>) {
        write_compact(&self.synced, self.version(), bytes);
    }

    /// The state that [`pack`](Sim::pack) gave `bytes` for, at any frame of this run or of one with the
    /// same rules and rooms.
    ///
    /// # Errors
    /// If they are anything else.
    pub fn unpack(&self, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let reader = Reader::of_bytes(bytes, self.version(), &self.world().atlas);
        Ok(Self { synced: Self::read_synced(reader, None)?, events: Events::new(), ..*self })
    }

    /// Restores `saved`, which is of the same run, but for the events of its last step.
    #[inline]
    pub(crate) fn rewind(&mut self, saved: &Self) {
        let (Synced { inputs, trail, game, world }, saved) = (&mut self.synced, &saved.synced);
        if world.is_bare_as(&saved.world) {
            (world.frame, world.moves, world.pressed) =
                (saved.world.frame, saved.world.moves, saved.world.pressed);
        } else {
            world.restore(&saved.world);
        }
        inputs
            .iter_mut()
            .zip(&saved.inputs)
            .take(G::CONTROLS.player_count())
            .for_each(|(own, saved)| *own = *saved);
        *trail = saved.trail;
        game.restore(&saved.game);
    }

    /// Packs it for [`take_up`](Self::take_up). A world that nothing has been done to, as a board game's
    /// is, takes only its counters.
    pub(crate) fn shelve(&self, root: &Self, bytes: &mut Vec<u8>) {
        let Synced { inputs, trail, game, world } = &self.synced;
        let is_untouched = world.is_bare_as(root.world()) && inputs == root.inputs();
        bytes.push(is_untouched.into());
        if is_untouched {
            bytes.extend(trail.0.to_le_bytes());
            write_compact(&(world.frame, world.moves), self.version(), bytes);
            write_compact(game, self.version(), bytes);
        } else {
            self.pack(bytes);
        }
    }

    /// Becomes the state that was shelved, but for the presses of its last step.
    pub(crate) fn take_up(&mut self, bytes: &[u8], root: &Self) -> Result<(), Diagnostic> {
        let Some((trail, rest)) = bytes.strip_prefix(&[1]).and_then(|it| it.split_first_chunk())
        else {
            return root.unpack(bytes.get(1..).unwrap_or_default()).map(|sim| *self = sim);
        };
        self.rewind(root);
        let Synced { trail: own, game, world, .. } = &mut self.synced;
        *own = Digest(u64::from_le_bytes(*trail));
        ((world.frame, world.moves), *game) =
            Reader::of_bytes(rest, root.version(), &root.world().atlas).whole()?;
        game.loaded(world, root.world().rules);
        Ok(())
    }

    pub(crate) fn heal(&mut self, id: EntityId, hp: i32) {
        self.synced.world.get_mut(id).into_iter().for_each(|it| it.hp = it.hp.max(hp));
    }

    /// The path of each field that is declared `[ignored]`.
    pub(crate) fn ignored_paths(&self) -> Vec<String> {
        ignored_paths(&self.synced, self.version())
    }

    /// This run, as if it had just been loaded from a save.
    pub(crate) fn as_loaded(&self) -> Self {
        let mut sim = Self { events: Events::new(), loaded_at: Some(self.frame()), ..self.clone() };
        sim.synced.world.crossings = Default::default();
        sim
    }

    /// Moves those that have left this room in the step that led to `next` over its edge, for a last picture of it.
    pub(crate) fn see_off(&mut self, next: &Self) {
        let (world, crossings) = (&mut self.synced.world, &next.world().crossings);
        let Some(border) = crossings.last.and_then(|it| it.over) else { return };
        let clear = world.map().tile_size().length() * 2;
        for &id in &crossings.departed {
            let Some((centre, half)) = world.get(id).map(|it| (it.centre(), it.half())) else {
                continue;
            };
            world.entities.set_box(
                id,
                centre + border.outward() * (half.length() * 2 + clear),
                half,
            );
        }
    }

    /// This run, as if it had just been loaded, in its rooms as they are now: `rooms`, and then [the game's own](Game::rooms).
    ///
    /// A room that has been edited is made anew, without the spawns that were gone from it. Each `camtarget` keeps its id and its place, or
    /// gets the nearest safe one. Any other id from such a room names nothing. A changed prefab counts as an edit to every room.
    ///
    /// # Errors
    /// If the room that the run is in is gone, or does not load.
    pub fn in_edition(&self, rooms: &[Scene]) -> Result<Self, Diagnostic> {
        let (mut sim, world) = (self.as_loaded(), self.world());
        let atlas =
            Atlas::new::<G>(&world.atlas.first, &Vec::from_iter(rooms), &G::rooms()?, world.rules)?;
        sim.synced.world.take_edition(atlas).map(|()| sim)
    }

    /// Goes back to frame 0 of the first room. The run is built afresh, so nothing can leak from the old one.
    ///
    /// # Errors
    /// If [`Game::start`] refuses a scene that it accepted before, or the first room of a save is gone.
    pub fn restart(&mut self) -> Result<(), Diagnostic> {
        *self = Self::start(self.world().atlas.clone(), self.world().seed())?;
        Ok(())
    }

    /// Plays one step and returns its events.
    ///
    /// Missing players are idle, and whatever the game's [`Controls`](super::Controls) do not
    /// declare is dropped. It goes on after the run is won or lost, so look at [`Sim::outcome`].
    #[inline]
    pub fn step(&mut self, inputs: &[Input]) -> &[G::Event] {
        let Synced { inputs: last, trail, game, world } = &mut self.synced;
        let players = last.iter_mut().zip(&mut world.pressed).take(G::CONTROLS.player_count());
        for (player, (last, pressed)) in players.enumerate() {
            let input = inputs.get(player).map_or(Input::IDLE, |&it| G::CONTROLS.filter(it));
            *pressed = input.buttons - last.buttons;
            *last = input;
            *trail = extend_trail(*trail, input);
        }
        self.events.list.clear();
        (self.events.impact, world.crossings.last) = (Impact::default(), None);
        world.crossings.tried.clear();
        world.crossings.departed.clear();
        game.step(world, last, &mut self.events);
        world.frame = world.frame + Tick(1);
        if self.has_gaps {
            self.synced.conform(self.version());
        }
        &self.events.list
    }

    /// Becomes equal to `saved`, reusing the memory that it has.
    pub fn restore(&mut self, saved: &Self) {
        self.synced.restore(&saved.synced);
        self.events.list.clone_from(&saved.events.list);
        self.events.impact = saved.events.impact;
        (self.loaded_at, self.has_gaps) = (saved.loaded_at, saved.has_gaps);
    }

    /// The digest of the whole state, of the scene, and of all the input that led here.
    pub fn checksum(&self) -> Digest {
        digest_under(&self.synced, self.version())
    }

    /// Everything that the checksum covers, by name.
    pub fn fields(&self) -> Vec<Field> {
        fields_under(&self.synced, self.version())
    }

    pub(crate) fn each_field(
        &self,
        listing: Listing,
        see: &mut dyn FnMut(&str, &dyn core::fmt::Display),
    ) {
        each_field(&self.synced, self.version(), listing, see);
    }

    /// A generous estimate of the memory that a snapshot takes. It goes by what is digested, so it
    /// is the same on every machine.
    pub fn snapshot_bytes(&self) -> usize {
        // An empty row has almost nothing to digest, and takes as much room as any other.
        let empty_rows = usize::from(self.world().entities.rows()) - self.world().count();
        let own = 2048 + 16 * count_fields(&self.synced) + 256 * empty_rows;
        // Snapshots share the rooms that they have left, but each may be alone in having left the last.
        if self.world().rooms.count() == 0 { own } else { 2 * own }
    }

    /// How many steps have been played.
    pub fn frame(&self) -> Tick {
        self.world().frame
    }

    /// The frame of the save that it was loaded from, if it was.
    pub fn loaded_at(&self) -> Option<Tick> {
        self.loaded_at
    }

    /// How many steps have been played since it started or was loaded. That is its place in a replay.
    pub fn played(&self) -> Tick {
        self.frame() - self.loaded_at.unwrap_or_default()
    }

    /// How the last step came into this room, if it did.
    pub fn arrival(&self) -> Option<Arrival> {
        self.world().crossings.last
    }

    /// Whether the last step [asked to be saved](Events::save).
    pub fn is_at_save_point(&self) -> bool {
        self.events.impact.is_save_point
    }

    pub(crate) fn impact(&self) -> Impact {
        self.events.impact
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
        &self.events.list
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
        Self { synced: self.synced.clone(), events: self.events.clone(), ..*self }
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
#[inline]
fn extend_trail(trail: Digest, input: Input) -> Digest {
    let [right, down] = input.axes.map(|axis| u64::from(axis.percent() as u8));
    let pressing = u64::from(input.buttons.bits()) | right << 32 | down << 40;
    let pointing = u64::from(input.pointer.x as u32) | u64::from(input.pointer.y as u32) << 32;
    let round =
        |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    Digest(round(round(trail.0, pressing), pointing))
}
