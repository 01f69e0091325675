//! A state as a flat list of numbers, for a search to learn from.

use alloc::vec::Vec;
use core::{any::Any, fmt::Display};

use super::table::Table;
use super::{Behaviours, EntityId, EntityState, Flood, Game, Level, Sim, TileMap};
use crate::math::schema::Leaf;
use crate::math::{Digest, Member, Sealed, State, Vec2, Visitor};

/// What has more health than this takes a fight.
pub(crate) const STURDY: i32 = 3;

/// A hash of two words, the same on every CPU.
#[inline]
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    (product >> 64) as u64 ^ product as u64
}

crate::state! {
    /// Names one field for a whole run. One of an entity goes by its spawn, and not by its row or its id.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub(crate) struct Slot(pub(crate) u64);
}

impl Slot {
    /// Of the mark that a room has been entered.
    pub(crate) fn of_room(level: &Level) -> Self {
        Self(level.digest.0)
    }

    /// Of the mark that the spawn with this `number` is gone.
    pub(crate) fn of_gone(level: &Level, number: usize) -> Self {
        Self(mix(level.digest.0, number as u64))
    }
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    /// A flag, a variant or anything else with no order.
    Label,
    Whole,
    Measure,
    /// The hero's health.
    Health,
    /// An entity's middle, as [`Value::place`] packs it. It `carries` if it can be stood on.
    Place {
        carries: bool,
    },
    /// A spawn that is gone, a tile that has changed, or a room that has been entered. It is missing until then.
    Mark,
    /// A spawn that was solid, and is not just now. It is missing until then.
    Gap,
    /// The health that a spawn with much of it has lost, as a boss does, in the low byte, and above that about where it is. It is
    /// missing until then.
    Wounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub(crate) slot: Slot,
    pub(crate) number: i64,
    pub(crate) sort: Sort,
    /// It belongs to a spawn, so it has been there from the start even if no search has seen it.
    pub(crate) is_spawns: bool,
}

impl Value {
    fn place(at: Vec2) -> i64 {
        let quarters = (at * 4).floor();
        i64::from(quarters.x) << 32 | i64::from(quarters.y as u32)
    }

    /// Where it is, if it is a place.
    pub(crate) fn at(self) -> Option<Vec2> {
        matches!(self.sort, Sort::Place { .. })
            .then(|| Vec2::int((self.number >> 32) as i32, self.number as i32) / 4)
    }

    /// The square with this `side` in pixels that a place is in.
    pub(crate) fn square(self, side: i32) -> i64 {
        let of = |quarters: i32| quarters.saturating_add(2 * side).div_euclid(4 * side);
        i64::from(of((self.number >> 32) as i32)) << 32 | i64::from(of(self.number as i32) as u32)
    }
}

/// All that the game keeps, and what has become of its rooms' spawns and tiles. It leaves out speeds, contacts, ids, the
/// random numbers and what is `[ignored]`.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) values: Vec<Value>,
    /// For each place in those, the last value there that its reader had no use for.
    pub(crate) dull: Vec<(Slot, i64)>,
    /// The digest of the rooms that are kept, and how many of the first values are theirs.
    kept: Option<(Digest, usize)>,
    version: u16,
    path: u64,
    /// How many parts have come at this path.
    parts: u64,
    is_spawns: bool,
    present: Vec<bool>,
    /// The name of the field that it is in, and that of each value if they are wanted.
    name: &'static str,
    names: Option<Vec<&'static str>>,
}

impl Reading {
    /// Reads `sim`. Where its `hero` is, is left out.
    pub(crate) fn read<G: Game>(&mut self, sim: &Sim<G>, hero: Option<EntityId>) {
        let world = sim.world();
        self.version = world.rules.game;
        match (self.kept, world.rooms.digest()) {
            (Some((known, count)), Some(digest)) if known == digest => self.values.truncate(count),
            (_, digest) => {
                self.values.clear();
                world.rooms.read_into(self);
                self.kept = digest.map(|it| (it, self.values.len()));
            }
        }
        self.add(0, false, sim.game());
        self.add(1, false, &(world.gravity, world.max_fall));
        self.add_room(&world.level, &world.map, &world.entities, hero);
    }

    /// The values of the rooms that have been left, and the others.
    pub(crate) fn split(&self) -> (&[Value], &[Value]) {
        self.values.split_at(self.kept.map_or(0, |it| it.1))
    }

    /// Reads only the game's own state.
    pub(crate) fn with_game<G: Game>(mut self, sim: &Sim<G>) -> Self {
        self.version = sim.world().rules.game;
        self.add(0, false, sim.game());
        self
    }

    /// One that keeps the name of each value's field, for [`named`](Self::named).
    pub(crate) fn with_names() -> Self {
        Self { names: Some(Vec::new()), ..Self::default() }
    }

    pub(crate) fn named(self) -> Vec<(&'static str, Value)> {
        self.names.into_iter().flatten().zip(self.values).collect()
    }

    #[inline(always)]
    fn add(&mut self, path: u64, is_spawns: bool, value: &impl State) {
        (self.path, self.parts, self.is_spawns) = (path, 0, is_spawns);
        value.visit(self);
    }

    #[inline]
    fn push(&mut self, slot: u64, number: i64, sort: Sort, is_spawns: bool) {
        self.values.push(Value { slot: Slot(slot), number, sort, is_spawns });
        if let Some(names) = &mut self.names {
            names.push(self.name);
        }
    }

    /// Notes that a room has been entered, and which of its spawns are `gone`.
    pub(super) fn add_gone(&mut self, level: &Level, gone: impl Iterator<Item = usize>) {
        self.push(Slot::of_room(level).0, 1, Sort::Mark, false);
        gone.for_each(|spawn| self.push(Slot::of_gone(level, spawn).0, 1, Sort::Mark, false));
    }

    pub(super) fn add_room<Role: EntityState>(
        &mut self,
        level: &Level,
        map: &TileMap,
        entities: &Table<Role>,
        hero: Option<EntityId>,
    ) {
        let (room, mut present) = (level.digest.0, core::mem::take(&mut self.present));
        present.clear();
        present.resize(level.scene.spawns.len(), false);
        let others = self.values.len();
        // What has come in play is counted by kind, and has one place for all of a kind.
        for body in entities
            .iter()
            .filter(|it| Some(it.id) != hero && level.spawn_number(it.blueprint).is_none())
        {
            let (kind, at) = (Slot(mix(!room, body.kind.0.into())), Value::place(body.centre));
            match self.values[others..].chunks_mut(2).find(|it| it[0].slot == kind) {
                Some([count, place]) => {
                    (count.number, place.number) = (count.number + 1, place.number.wrapping_add(at))
                }
                _ => {
                    self.push(kind.0, 1, Sort::Whole, false);
                    self.push(
                        !kind.0,
                        at,
                        Sort::Place { carries: body.behaviours.carries() },
                        false,
                    );
                }
            }
        }
        for body in entities.iter() {
            let spawn = level.spawn_number(body.blueprint);
            spawn.and_then(|it| present.get_mut(it)).into_iter().for_each(|it| *it = true);
            if Some(body.id) == hero {
                self.push(2, body.hp.into(), Sort::Health, true);
                self.add(3, true, &(body.behaviours, body.role));
            } else if let Some(spawn) = spawn {
                let own = !mix(room, spawn as u64);
                self.push(
                    own,
                    Value::place(body.centre),
                    Sort::Place { carries: body.behaviours.carries() },
                    true,
                );
                self.add(own, true, &((body.hp, body.behaviours), body.role));
                let Some(made) = level.blueprint(body.blueprint).map(|it| it.template) else {
                    continue;
                };
                if made.behaviours.has(Behaviours::SOLID)
                    && !body.behaviours.has_any(Behaviours::SOLID | Behaviours::COLLIDER)
                {
                    self.push(own ^ 1, 1, Sort::Gap, false);
                } else if made.hp > STURDY && body.hp < made.hp {
                    let (lost, at) = (
                        made.hp.saturating_sub(body.hp).min(255),
                        (body.centre / (2 * map.tile_size().pixels())).floor(),
                    );
                    self.push(
                        own ^ 2,
                        i64::from(at.x) << 36 ^ i64::from(at.y) << 8 | i64::from(lost),
                        Sort::Wounds,
                        false,
                    );
                }
            }
        }
        self.add_gone(level, (0..present.len()).filter(|&it| !present[it]));
        self.present = present;
        for (offset, tile) in map.edits() {
            self.push(mix(room, u64::MAX - u64::from(offset)), tile.into(), Sort::Mark, false);
        }
    }
}

impl Sealed for Reading {}

impl Visitor for Reading {
    #[inline(always)]
    fn version(&self) -> u16 {
        self.version
    }

    fn leaf<const N: usize>(&mut self, bytes: [u8; N], _: impl Display) {
        self.parts += 1;
        self.push(
            mix(self.path, !self.parts),
            xxhash_rust::xxh3::xxh3_64(&bytes) as i64,
            Sort::Label,
            self.is_spawns,
        );
    }

    #[inline(always)]
    fn typed<const N: usize>(&mut self, kind: Leaf, bytes: [u8; N], _: impl Display) {
        let mut wide = [0; 8];
        wide[8 - N..].copy_from_slice(&bytes);
        let number = i64::from_le_bytes(wide) >> (64 - 8 * N);
        let sort = match kind {
            Leaf::Entity => return,
            Leaf::Whole => Sort::Whole,
            Leaf::Measure => Sort::Measure,
            _ => Sort::Label,
        };
        self.parts += 1;
        self.push(mix(self.path, !self.parts), number, sort, self.is_spawns);
        if kind == Leaf::Variant {
            self.path = mix(self.path, number as u64);
        }
    }

    fn text(&mut self, text: &str) {
        self.leaf(xxhash_rust::xxh3::xxh3_64(text.as_bytes()).to_le_bytes(), text);
    }

    #[inline(always)]
    fn part(&mut self, member: Member, value: &impl State) {
        // It is worked out from the rest, and has a number for each cell of the map.
        if (value as &dyn Any).is::<Flood>() {
            return;
        }
        if self.names.is_some() {
            self.name = match member {
                Member::Field(name) => name,
                Member::Index(at) => ["0", "1", ""][at.min(2) as usize],
            };
        }
        let (path, parts) = (self.path, self.parts + 1);
        (self.path, self.parts) = (mix(path, parts), 0);
        value.visit(self);
        (self.path, self.parts) = (path, parts);
    }

    #[inline(always)]
    fn ignored(&mut self, _: Member, _: &impl State) {}
}
