//! What makes two states the same to a search.

use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Range;
use core::sync::atomic::{AtomicU8, Ordering};

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::mover::{Follower, Hold};
use super::table::Table;
use super::{Cable, Entity, EntityId, EntityState, Game, Level, Outcome, Sim, TileMap, World};
use crate::Diagnostic;
use crate::math::schema::Leaf;
use crate::math::{Fx, Member, Reader, Sealed, State, Visitor};

/// XXH3-128 of all that can matter to how a run goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub(crate) u128);

bitflags::bitflags! {
    /// What a key leaves out until a game is seen to need it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Counted: u8 {
        /// The buttons of the last step, which only [`World::pressed`] shows.
        const HELD = 1;
        const FRAME = 1 << 1;
        const SPAWNED = 1 << 2;
        /// Which row each entity is in.
        const ORDER = 1 << 3;
        /// The fields that are declared `[ignored]`.
        const IGNORED = 1 << 4;
    }
}

/// Which of a world's counters have been read. It is no part of the state, and the rules cannot see it.
#[derive(Debug, Default)]
pub(crate) struct Reads(AtomicU8);

impl Reads {
    #[inline]
    pub(crate) fn note(&self, read: Counted) {
        if !self.get().contains(read) {
            self.0.fetch_or(read.bits(), Ordering::Relaxed);
        }
    }

    #[inline]
    fn get(&self) -> Counted {
        Counted::from_bits_retain(self.0.load(Ordering::Relaxed))
    }

    /// What has been read since this was last called.
    pub(crate) fn take(&self) -> Counted {
        Counted::from_bits_retain(self.0.swap(0, Ordering::Relaxed))
    }
}

impl Clone for Reads {
    fn clone(&self) -> Self {
        Self(self.get().bits().into())
    }
}

impl State for Reads {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn restore(&mut self, _: &Self) {}

    fn read(_: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Self::default())
    }
}

/// The bytes of some state, with the ids in it set aside.
#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    ids: Vec<EntityId>,
    version: u16,
    counts_ignored: bool,
}

impl Writer {
    fn clear(&mut self) {
        self.bytes.clear();
        self.ids.clear();
    }
}

impl Sealed for Writer {}

impl Visitor for Writer {
    #[inline(always)]
    fn version(&self) -> u16 {
        self.version
    }

    #[inline(always)]
    fn leaf<const N: usize>(&mut self, bytes: [u8; N], _: impl Display) {
        self.bytes.extend_from_slice(&bytes);
    }

    #[inline(always)]
    fn typed<const N: usize>(&mut self, kind: Leaf, bytes: [u8; N], shown: impl Display) {
        if kind != Leaf::Entity {
            return self.leaf(bytes, shown);
        }
        let mut wide = [0; 8];
        wide[..N].copy_from_slice(&bytes);
        self.ids.extend(EntityId::from_bits(u64::from_le_bytes(wide)));
    }

    fn text(&mut self, text: &str) {
        (text.len() as u32).visit(self);
        self.bytes.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn optional(&mut self, _: Member, value: Option<&impl State>) {
        value.is_some().visit(self);
        value.into_iter().for_each(|it| it.visit(self));
    }

    #[inline(always)]
    fn ignored(&mut self, _: Member, value: &impl State) {
        if self.counts_ignored {
            value.visit(self);
        }
    }
}

/// Where one entity is in a [`Writer`].
struct Span {
    /// Of its bytes. It is quicker to sort by.
    hash: u64,
    id: EntityId,
    bytes: Range<usize>,
    ids: Range<usize>,
}

/// Works out keys, in memory that it keeps.
///
/// An id is written as the place that its entity has in the key, so that no generation shows.
#[derive(Default)]
pub(crate) struct Keyer {
    counted: Counted,
    all: Writer,
    /// One room's entities, before they are put in order.
    rows: Writer,
    spans: Vec<Span>,
    /// Every id that names something, with its place.
    places: Vec<(EntityId, u32)>,
}

impl Keyer {
    pub(crate) fn new(counted: Counted) -> Self {
        Self { counted, ..Self::default() }
    }

    /// The key of `sim`, whose `outcome` the caller has asked for.
    #[inline]
    pub(crate) fn key<G: Game>(&mut self, sim: &Sim<G>, outcome: Outcome) -> Key {
        #[rustfmt::skip]
        let World {
            rules, level, frame, rng, gravity, max_fall, map, entities, followers, cables, holds, incidents, rooms,
            seed: _, pressed: _, moves: _, atlas: _, crossings: _, reads: _, scratch: _,
        } = sim.world();
        for writer in [&mut self.all, &mut self.rows] {
            (writer.version, writer.counts_ignored) =
                (rules.game, self.counted.contains(Counted::IGNORED));
        }
        self.all.clear();
        self.places.clear();
        self.add(&outcome);
        // Nothing follows a run that is decided.
        if outcome == Outcome::Running {
            if self.counted.contains(Counted::HELD) {
                sim.inputs().iter().for_each(|it| self.add(&it.buttons));
            }
            match G::PERIOD {
                Some(period) => self.add(&frame.0.checked_rem(period.0)),
                None if self.counted.contains(Counted::FRAME) => self.add(frame),
                None => {}
            }
            if self.counted.contains(Counted::SPAWNED) {
                self.add(&entities.spawned);
            }
        }
        self.add(sim.game());
        self.add(rng);
        self.add(incidents);
        self.add_room(level, [*gravity, *max_fall], map, entities, (followers, cables, holds));
        rooms.add_to(self);
        if !self.all.ids.is_empty() {
            self.add_ids();
        }
        Key(xxh3_128(&self.all.bytes))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, value: &impl State) {
        value.visit(&mut self.all);
    }

    #[inline]
    pub(super) fn add_room<Role: EntityState>(
        &mut self,
        level: &Level,
        weather: [Fx; 2],
        map: &TileMap,
        entities: &Table<Role>,
        (followers, cables, holds): (&Vec<Follower>, &Vec<Cable>, &Vec<Hold>),
    ) {
        self.add(&weather);
        self.add(map);
        let is_bare =
            entities.len() == 0 && cables.is_empty() && !self.counted.contains(Counted::ORDER);
        self.add(&is_bare);
        if !is_bare {
            self.add_entities(level, entities);
            self.add(followers);
            self.add(cables);
            self.add(holds);
        }
    }

    /// Gives places to the entities of a room that is kept only as the rows that are `gone` from its `spawns`.
    pub(super) fn add_unchanged(&mut self, made_after: u32, spawns: usize, gone: &[u16]) {
        for row in (0..spawns as u16).filter(|row| gone.binary_search(row).is_err()) {
            let generation = made_after.wrapping_add(u32::from(row) + 1);
            let id = EntityId::from_bits(u64::from(row) | u64::from(generation) << u16::BITS);
            self.places.extend(id.map(|id| (id, self.places.len() as u32)));
        }
    }

    /// The order in which sorts of entity come is kept, and that within a sort is not.
    fn add_entities<Role: EntityState>(&mut self, level: &Level, entities: &Table<Role>) {
        let keeps_order = self.counted.contains(Counted::ORDER);
        self.rows.clear();
        self.spans.clear();
        self.add(&(entities.len() as u16));
        for body in entities.iter() {
            let blueprint =
                level.blueprint(body.blueprint).map_or(body.blueprint, |it| it.likeness);
            self.add(&(body.kind, blueprint));
            if keeps_order {
                self.add(&body.id.index);
            }
            let (bytes, ids) = (self.rows.bytes.len(), self.rows.ids.len());
            Entity { blueprint, ..*body }.visit(&mut self.rows);
            let (bytes, ids) = (bytes..self.rows.bytes.len(), ids..self.rows.ids.len());
            self.spans.push(Span {
                hash: xxh3_64(&self.rows.bytes[bytes.clone()]),
                id: body.id,
                bytes,
                ids,
            });
        }
        let Self { all, rows, spans, places, .. } = self;
        if keeps_order {
            entities.free.visit(all);
        } else {
            spans.sort_unstable_by_key(|it| (it.hash, it.id));
        }
        for span in spans {
            all.bytes.extend_from_slice(&rows.bytes[span.bytes.clone()]);
            all.ids.extend_from_slice(&rows.ids[span.ids.clone()]);
            places.push((span.id, places.len() as u32));
        }
    }

    /// An id that names nothing is told from another only by when it first comes.
    fn add_ids(&mut self) {
        self.places.sort_unstable();
        for id in &self.all.ids {
            let found = self.places.binary_search_by_key(id, |it| it.0).unwrap_or_else(|gap| {
                let place = if *id == EntityId::NONE { u32::MAX } else { self.places.len() as u32 };
                self.places.insert(gap, (*id, place));
                gap
            });
            self.all.bytes.extend(self.places[found].1.to_le_bytes());
        }
    }
}
