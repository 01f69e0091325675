//! Seeing a run as a floor and some deeds.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{sync::Arc, vec::Vec};

use super::record::{Deed, Floor, Place, in_order};
use super::walk::Walk;
use crate::math::{Aabb, Digest, Vec2, digest};
use crate::replay::lab::Milestone;
use crate::replay::lab::any_sim::AnySim;
use crate::replay::lab::explorer::{Bounds, Landing, Map, Senses, Set, Stand};
use crate::sim::{
    Behaviours, Cell, Level, Reading, STURDY, Slot, Sort, Spawn, TileFlags, TileMap, Value, mix,
};

/// With more alike in the world than this, spawns are coins, or else a crowd of enemies. That one is gone is no deed.
const MANY_THINGS: usize = 24;
const MANY_BODIES: usize = 2;
/// No floor is longer, in tiles.
const LONGEST_FLOOR: i32 = 32;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Deed(Deed),
    /// One of many is gone. That may be why a field has changed.
    Petty,
    /// It comes of entering a room.
    Arrival,
}

#[derive(Clone)]
pub(super) struct Lens {
    pub(super) senses: Senses,
    pub(super) requires: Vec<(Milestone, Deed)>,
    marks: Map<Slot, Mark>,
    restless: Set,
    /// The deeds of taking a solid away.
    pub(super) barriers: BTreeSet<Deed>,
    /// Each room as it is drawn, and the cells that it starts a solid in.
    maps: BTreeMap<Digest, (TileMap, BTreeSet<Cell>)>,
}

/// What a run has as it comes into a room.
#[derive(Clone, Default)]
pub(super) struct Holdings {
    /// The game's own fields that are not restless.
    values: Vec<Value>,
    /// Of the spawns that are gone and the tiles that have changed, in order.
    marks: Vec<Slot>,
}

impl Holdings {
    /// It goes down when something is spent.
    pub(super) fn wealth(&self) -> i64 {
        let counts = self.values.iter().filter(|it| it.sort == Sort::Whole || it.number == 1);
        counts.fold(0, |all, it| all.saturating_add(it.number))
    }
}

fn solid_cells(level: &Level, map: &TileMap) -> BTreeSet<Cell> {
    let solids = level
        .placements()
        .filter(|it| it.1.template.behaviours.has(Behaviours::SOLID) && it.1.route.is_none());
    let cells = solids.flat_map(|(spawn, it)| {
        let half = it.template.half;
        map.cells(Aabb::around(map.stand(level.scene.feet_in(spawn.at), half), half))
    });
    cells.collect()
}

impl Lens {
    pub(super) fn new(
        start: &AnySim,
        senses: Senses,
        restless: &[Slot],
        requires: &[Milestone],
    ) -> Self {
        let sites = || start.atlas().sites();
        let hero = senses.hero(start).and_then(|it| start.name(it.id()));
        let mut alike = BTreeMap::new();
        for (spawn, _) in sites().flat_map(|it| it.level.placements()) {
            *alike.entry(spawn.prefab.as_ref().map(|it| &it.text)).or_insert(0) += 1;
        }
        let (mut marks, mut barriers) = (Map::default(), BTreeSet::new());
        for level in sites().map(|it| &*it.level) {
            marks.insert(Slot::of_room(level), Mark::Arrival);
            let mut twins = BTreeMap::new();
            for (number, (spawn, blueprint)) in level.placements().enumerate() {
                // It is the same deed after an edit that moves it.
                let own =
                    digest(&(level.scene.name.clone(), Spawn { at: Vec2::ZERO, ..spawn.clone() }));
                let twin = twins.entry(own).and_modify(|it| *it += 1).or_insert(0);
                let behaviours = blueprint.template.behaviours;
                let most = match behaviours.has(Behaviours::COLLIDER) {
                    _ if behaviours.has(Behaviours::SOLID) => usize::MAX,
                    true => MANY_BODIES,
                    false => MANY_THINGS,
                };
                let mark = if behaviours.has(Behaviours::CAMTARGET)
                    || hero.is_some() && blueprint.name.as_deref() == hero
                {
                    Mark::Arrival
                } else if alike[&spawn.prefab.as_ref().map(|it| &it.text)] > most {
                    Mark::Petty
                } else {
                    Mark::Deed(Deed(mix(own.0, *twin)))
                };
                marks.insert(Slot::of_gone(level, number), mark);
                barriers
                    .extend(behaviours.has(Behaviours::SOLID).then_some(Deed(mix(own.0, *twin))));
            }
        }
        let maps = sites().map(|it| {
            (digest(&it.level.scene.name), (it.map.clone(), solid_cells(&it.level, &it.map)))
        });
        Self {
            senses,
            requires: requires.iter().map(|it| (it.clone(), Deed(digest(it).0))).collect(),
            marks,
            barriers,
            restless: restless.iter().map(|it| it.0).collect(),
            maps: maps.collect(),
        }
    }

    pub(super) fn floor(&self, stand: &Stand) -> Floor {
        let Some((map, solids)) = self.maps.get(&stand.room) else { return Floor(stand.spot) };
        let column = |cell: Cell| [0, 1, 2].map(|down| map.symbol(cell.offset(0, down)));
        let is_firm = |cell: &Cell| {
            let holds = |down| {
                map.tile(cell.offset(0, down))
                    .has_any(TileFlags::GROUND | TileFlags::WATER | TileFlags::LADDER)
            };
            !stand.falls || !map.tile(*cell).has_any(TileFlags::SOLID) && holds(1) || holds(0)
        };
        // A hero can stand with its middle over the edge, and a tall one has that higher up.
        let (own, half) = (map.cell_at(stand.at), Vec2::across(map.tile_size().length() / 2));
        let near =
            [own, map.cell_at(stand.at - half), map.cell_at(stand.at + half), own.offset(0, 1)];
        let firm = near.into_iter().find(is_firm);
        let mut cell = firm.unwrap_or(own);
        while cell.column % LONGEST_FLOOR != 0
            && column(cell.offset(-1, 0)) == column(cell)
            && solids.contains(&cell.offset(-1, 0)) == solids.contains(&cell)
        {
            cell.column -= 1;
        }
        Floor(mix(stand.room.0, digest(&cell).0) << 1 | u64::from(firm.is_some()))
    }

    /// The fields and the marks that are no part of any deed.
    pub(super) fn petty(&self) -> Set {
        let marks = self.marks.iter().filter(|it| !matches!(it.1, Mark::Deed(_)));
        marks.map(|it| it.0.0).chain(self.restless.iter().copied()).collect()
    }

    fn values(&self, sim: &AnySim) -> Vec<Value> {
        let mut values = sim.own_values();
        values.retain(|it| it.sort != Sort::Measure && !self.restless.contains(&it.slot.0));
        values
    }

    fn mark(&self, value: &Value) -> Option<Mark> {
        let other = || Mark::Deed(Deed(mix(value.slot.0, value.number as u64)));
        matches!(value.sort, Sort::Mark | Sort::Gap)
            .then(|| self.marks.get(&value.slot).copied().unwrap_or_else(other))
    }

    /// Where `sim` is, with the deeds that its rooms show, and what it has. A field that is not as it was `before` is a deed
    /// too, if nothing else accounts for that.
    pub(super) fn see(
        &self,
        sim: &AnySim,
        stand: &Stand,
        before: Option<&Holdings>,
    ) -> (Place, Holdings) {
        let mut reading = Reading::default();
        sim.read_into(&mut reading, None);
        let marks =
            reading.values.iter().filter(|it| self.mark(it).is_some_and(|it| it != Mark::Arrival));
        let now = Holdings { values: self.values(sim), marks: in_order(marks.map(|it| it.slot)) };
        // A gate or a tile of this room may only be open for now.
        let (left, here) = reading.split();
        let lasting = left.iter().chain(here.iter().filter(|it| self.marks.contains_key(&it.slot)));
        let gone = lasting.filter_map(|it| match self.mark(it)? {
            Mark::Deed(deed) => Some(deed),
            _ => None,
        });
        let flags = before
            .filter(|before| now.marks.iter().all(|it| before.marks.binary_search(it).is_ok()))
            .into_iter()
            .flat_map(|before| {
                let changed =
                    now.values.iter().filter(|it| it.number != 0 && !before.values.contains(it));
                changed.map(|it| Deed(mix(it.slot.0, it.number as u64)))
            });
        let place = Place {
            room: stand.room,
            floor: self.floor(stand),
            deeds: in_order(gone.chain(flags)),
        };
        (place, now)
    }

    /// A hash of all in the room that can open a way, which adds up, and the health of what takes a fight.
    fn layout(&self, sim: &AnySim) -> (u64, i64) {
        let (level, mut hash, mut health) = (sim.level(), sim.map().changed() as u64, 0);
        for body in sim.bodies() {
            let Some(number) = level.spawn_number(body.blueprint) else { continue };
            let slot = Slot::of_gone(level, number);
            if body.has(Behaviours::SOLID) && !body.is_on_path() {
                hash = hash.wrapping_add(digest(&sim.map().cell_at(body.centre())).0);
            } else if let Some(Mark::Deed(deed)) = self.marks.get(&slot) {
                hash = hash.wrapping_add(deed.0);
            }
            let is_sturdy =
                level.blueprint(body.blueprint).is_some_and(|it| it.template.hp > STURDY);
            if is_sturdy && self.marks.get(&slot) != Some(&Mark::Arrival) {
                health += i64::from(body.hp);
            }
        }
        (hash, health)
    }

    /// Tells how a run has changed the room since its `entry`, and whether it has fought. With no change, that is 0.
    pub(super) fn phases<'a>(
        &'a self,
        entry: &AnySim,
    ) -> impl Fn(&AnySim) -> (u16, bool) + use<'a> {
        let ((hash, health), values) = (self.layout(entry), self.values(entry));
        move |sim| {
            let now = self.layout(sim);
            let change = [
                now.0.wrapping_sub(hash),
                (health - now.1) as u64,
                (self.values(sim) != values).into(),
            ];
            (if change == [0; 3] { 0 } else { digest(&change).0 as u16 | 1 }, now.1 < health)
        }
    }

    /// What a [`Landing`] at `place` has. No state tells of milestones, so it leaves those out.
    pub(super) fn key(&self, place: &Place) -> u64 {
        let deeds = place.deeds.iter().filter(|&&it| self.requires.iter().all(|own| own.1 != it));
        deeds.fold(place.floor.0, |all, it| mix(all, it.0))
    }

    pub(super) fn is_at(&self, place: &Place, wanted: &Place) -> bool {
        self.key(place) == self.key(wanted)
    }

    /// Keeps a search from `entry` to its room. `is_goal` is told of each landing with its new deeds, and with `None` lets the run go on.
    pub(super) fn bounds(
        self: &Arc<Self>,
        entry: &Walk,
        is_goal: impl Fn(&Place) -> Option<bool> + Send + Sync + 'static,
    ) -> Bounds {
        let (lens, from, holdings) = (self.clone(), entry.place.clone(), entry.holdings.clone());
        let umpire = move |sim: &AnySim, stand: &Stand| {
            let place = lens.see(sim, stand, Some(&holdings)).0.beyond(&from);
            Some(Landing { is_goal: is_goal(&place)?, key: lens.key(&place) })
        };
        Bounds { room: entry.sim.level().digest, umpire: Arc::new(umpire) }
    }
}
