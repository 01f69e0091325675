//! A run of any game. The searches see runs only through this, so they are compiled once, here, and not again in each game.

use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use core::any::Any;
use core::fmt::Display;

use super::proof::{Moves, Restless};
use crate::Diagnostic;
use crate::math::{Aabb, Digest, Fx, Listing, Reader, Rng, Seed, Values};
use crate::replay::{Ending, Tape};
use crate::sim::{
    Arrival, Atlas, Behaviours, Controls, Counted, Entity, EntityId, Game, Input, Inputs, Key,
    Keyer, Kind, Level, Outcome, Reading, Scene, Sim, Summary, Tick, TileMap, Value, Violation,
    Watch, Whereabouts,
};

pub(crate) type AnySim = Box<dyn Erased>;

/// An entity, without the game's own state for it.
pub(crate) type Body = Entity<()>;

pub(super) fn erased<G: Game>(sim: &Sim<G>) -> AnySim {
    Box::new(sim.clone())
}

/// Where `tape` leads from `start`.
pub(super) fn played(start: &AnySim, tape: &Tape) -> AnySim {
    let mut sim = start.clone();
    tape.steps().for_each(|inputs| sim.step(inputs));
    sim
}

/// What [`Sim`], its game and its world have under the same names. Any other run that a method takes is of the same game.
pub(crate) trait Erased: Any + Send + Sync {
    fn boxed(&self) -> AnySim;
    fn step(&mut self, inputs: &[Input]);
    fn rewind(&mut self, saved: &AnySim);
    fn shelve(&self, root: &AnySim, bytes: &mut Vec<u8>);
    fn take_up(&mut self, bytes: &[u8], root: &AnySim) -> Result<(), Diagnostic>;
    /// The state that has these `values`, in the same rooms and under the same rules.
    fn with_values(&self, values: &Values) -> Option<AnySim>;

    /// Frame 0 of the same run, in these `rooms`.
    fn started_in(&self, rooms: &[Scene]) -> Option<AnySim>;

    /// Gives an entity at least this health. No run need have that state.
    fn heal(&mut self, id: EntityId, hp: i32);

    fn checksum(&self) -> Digest;
    fn controls(&self) -> Controls;
    fn period(&self) -> Option<Tick>;
    fn frame(&self) -> Tick;
    fn played(&self) -> Tick;
    fn inputs(&self) -> &[Input];
    fn outcome(&self) -> Outcome;
    fn ending(&self) -> Ending;
    fn summary(&self) -> Summary;
    fn arrival(&self) -> Option<Arrival>;
    /// What `Debug` prints for each event of the last step.
    fn events(&self) -> Vec<String>;
    fn snapshot_bytes(&self) -> usize;
    fn check(&self, watch: &mut Watch) -> Vec<Violation>;

    fn whereabouts(&self) -> Whereabouts;
    fn experiment(&self, rng: &mut Rng) -> Inputs;
    fn moves(&self) -> Vec<Inputs>;
    fn is_at_rest(&self) -> bool;

    fn seed(&self) -> Seed;
    fn gravity(&self) -> Fx;
    fn map(&self) -> &TileMap;
    fn level(&self) -> &Arc<Level>;
    fn atlas(&self) -> &Atlas;
    fn body(&self, id: EntityId) -> Option<Body>;
    fn bodies(&self) -> Vec<Body>;
    fn overlapping(&self, area: Aabb) -> Vec<Body>;
    fn name(&self, id: EntityId) -> Option<&str>;
    /// What the camera follows, if it follows anything.
    fn followed(&self) -> Option<Body>;
    fn first_body(&self) -> Option<Body>;
    fn first_of(&self, kind: Kind, name: Option<&str>) -> Option<Body>;

    fn each_field(&self, see: &mut dyn FnMut(&str, &dyn Display));
    fn ignored_paths(&self) -> Vec<String>;
    fn read_into(&self, reading: &mut Reading, hero: Option<EntityId>);
    /// `reading`, with the values of the game's own state alone.
    fn read_game(&self, reading: Reading) -> Reading;
    fn key(&self, keyer: &mut Keyer, outcome: Outcome) -> Key;
    /// Which of the world's counters have been read since this was last asked.
    fn take_reads(&self) -> Counted;

    /// Becomes what each of the `moves` makes of `from` in turn, and adds the key and the outcome of each to `ends`. It returns the
    /// steps that they took. A proof spends most of its time here, which is why this one loop is compiled for each game.
    fn try_each(
        &mut self,
        moves: &Moves,
        from: &AnySim,
        keyer: &mut Keyer,
        ends: &mut Vec<(Key, Outcome)>,
    ) -> Result<u64, Restless>;
    fn play_move(&mut self, moves: &Moves, number: usize) -> Result<(Tick, Outcome), Restless>;
}

impl Clone for AnySim {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

impl dyn Erased {
    pub(super) fn mash(&self, rng: &mut Rng) -> Inputs {
        self.controls().mash(self.map().bounds(), rng)
    }

    /// The values of the game's own state.
    pub(super) fn own_values(&self) -> Vec<Value> {
        self.read_game(Reading::default()).values
    }
}

#[inline]
fn typed<G: Game>(sim: &AnySim) -> &Sim<G> {
    (&**sim as &dyn Any).downcast_ref().expect("a search has runs of one game")
}

impl<G: Game> Erased for Sim<G> {
    fn boxed(&self) -> AnySim {
        erased(self)
    }

    #[inline]
    fn step(&mut self, inputs: &[Input]) {
        self.step(inputs);
    }

    fn rewind(&mut self, saved: &AnySim) {
        self.rewind(typed(saved));
    }

    fn shelve(&self, root: &AnySim, bytes: &mut Vec<u8>) {
        self.shelve(typed(root), bytes);
    }

    fn take_up(&mut self, bytes: &[u8], root: &AnySim) -> Result<(), Diagnostic> {
        self.take_up(bytes, typed(root))
    }

    fn with_values(&self, values: &Values) -> Option<AnySim> {
        let reader = Reader::of_values(values, self.world().rules().game, &self.world().atlas);
        Some(Box::new(Self::read(reader, None).ok()?))
    }

    fn started_in(&self, rooms: &[Scene]) -> Option<AnySim> {
        let world = self.world();
        let atlas = Atlas::new::<G>(&world.atlas.first, &Vec::from_iter(rooms), &[], world.rules());
        Some(Box::new(Self::start(atlas.ok()?, world.seed()).ok()?))
    }

    fn heal(&mut self, id: EntityId, hp: i32) {
        self.heal(id, hp);
    }

    fn checksum(&self) -> Digest {
        self.checksum()
    }

    #[inline]
    fn controls(&self) -> Controls {
        G::CONTROLS
    }

    fn period(&self) -> Option<Tick> {
        G::PERIOD
    }

    fn frame(&self) -> Tick {
        self.frame()
    }

    fn played(&self) -> Tick {
        self.played()
    }

    #[inline]
    fn inputs(&self) -> &[Input] {
        self.inputs()
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        self.outcome()
    }

    fn ending(&self) -> Ending {
        Ending::of(self)
    }

    fn summary(&self) -> Summary {
        self.summary()
    }

    fn arrival(&self) -> Option<Arrival> {
        self.arrival()
    }

    fn events(&self) -> Vec<String> {
        self.events().iter().map(|it| format!("{it:?}")).collect()
    }

    fn snapshot_bytes(&self) -> usize {
        self.snapshot_bytes()
    }

    fn check(&self, watch: &mut Watch) -> Vec<Violation> {
        watch.check(self).to_vec()
    }

    fn whereabouts(&self) -> Whereabouts {
        self.game().whereabouts(self.world())
    }

    fn experiment(&self, rng: &mut Rng) -> Inputs {
        self.game().experiment(self.world(), rng)
    }

    fn moves(&self) -> Vec<Inputs> {
        self.game().moves(self.world())
    }

    #[inline]
    fn is_at_rest(&self) -> bool {
        self.game().is_at_rest(self.world())
    }

    fn seed(&self) -> Seed {
        self.world().seed()
    }

    fn gravity(&self) -> Fx {
        self.world().gravity
    }

    fn map(&self) -> &TileMap {
        self.world().map()
    }

    fn level(&self) -> &Arc<Level> {
        &self.world().level
    }

    fn atlas(&self) -> &Atlas {
        &self.world().atlas
    }

    fn body(&self, id: EntityId) -> Option<Body> {
        self.world().get(id).map(Entity::without_role)
    }

    fn bodies(&self) -> Vec<Body> {
        self.world().entities().map(Entity::without_role).collect()
    }

    fn overlapping(&self, area: Aabb) -> Vec<Body> {
        self.world().overlapping(area, Behaviours::NONE).map(Entity::without_role).collect()
    }

    fn name(&self, id: EntityId) -> Option<&str> {
        self.world().name(id)
    }

    fn followed(&self) -> Option<Body> {
        self.world().with(Behaviours::CAMTARGET).next().map(Entity::without_role)
    }

    fn first_body(&self) -> Option<Body> {
        self.world().entities().next().map(Entity::without_role)
    }

    fn first_of(&self, kind: Kind, name: Option<&str>) -> Option<Body> {
        let world = self.world();
        world.of_kind(kind).find(|it| world.name(it.id()) == name).map(Entity::without_role)
    }

    fn each_field(&self, see: &mut dyn FnMut(&str, &dyn Display)) {
        self.each_field(Listing::ToReadBack, see);
    }

    fn ignored_paths(&self) -> Vec<String> {
        self.ignored_paths()
    }

    fn read_into(&self, reading: &mut Reading, hero: Option<EntityId>) {
        reading.read(self, hero);
    }

    fn read_game(&self, reading: Reading) -> Reading {
        reading.with_game(self)
    }

    fn key(&self, keyer: &mut Keyer, outcome: Outcome) -> Key {
        keyer.key(self, outcome)
    }

    fn take_reads(&self) -> Counted {
        self.world().reads.take()
    }

    fn try_each(
        &mut self,
        moves: &Moves,
        from: &AnySim,
        keyer: &mut Keyer,
        ends: &mut Vec<(Key, Outcome)>,
    ) -> Result<u64, Restless> {
        let (from, mut all) = (typed(from), 0);
        for number in 0..moves.len() {
            self.rewind(from);
            let (steps, outcome) = moves.play(number, self)?;
            ends.push((keyer.key(self, outcome), outcome));
            all += u64::from(steps.0);
        }
        Ok(all)
    }

    fn play_move(&mut self, moves: &Moves, number: usize) -> Result<(Tick, Outcome), Restless> {
        moves.play(number, self)
    }
}
