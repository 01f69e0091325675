//! The entity table: rows, ids, and an index of where each row is.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::RangeInclusive;

use super::broad_phase::{BroadPhase, Grids};
use super::move_cache::{MoveCache, Turn};
use super::rows::Rows;
use super::strips::{Roster, RowSet};
use super::{Behaviours, Entity, EntityId, Template, WORLD_LIMIT};
use crate::Diagnostic;
use crate::math::{Aabb, Fx, Member, Reader, State, Vec2, Visitor};
use crate::sim::narrow::NarrowPair;

/// The most entities that can be alive at once.
pub const MAX_ENTITIES: usize = u16::MAX as usize;

#[derive(Clone, Debug)]
pub(crate) struct Table<Role> {
    rows: Rows<Option<Entity<Role>>>,
    /// Empty rows. The last is used first.
    pub(super) free: Vec<u16>,
    /// In the whole run, so that no two rooms have an id in common.
    pub(crate) spawned: u32,
    /// How many rows are solid or a ledge. With none, the mover need not look for any.
    carriers: u16,
    index: BroadPhase,
    /// Those of its grids that a carrier has been in.
    carrier_grids: Grids,
    roster: Roster,
    pub(super) move_cache: MoveCache,
    /// It only has to differ after each spawn, and each change of a box or of behaviours.
    pub(super) changes: u32,
}

impl<Role: State> State for Table<Role> {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        let Self {
            rows,
            free,
            spawned,
            carriers,
            index: _,
            carrier_grids: _,
            roster: _,
            move_cache: _,
            changes: _,
        } = self;
        visitor.part(Member::Field("rows"), &**rows);
        visitor.part(Member::Field("free"), free);
        visitor.part(Member::Field("spawned"), spawned);
        visitor.part(Member::Field("carriers"), carriers);
    }

    fn restore(&mut self, saved: &Self) {
        self.rows.restore(&saved.rows);
        self.free.clone_from(&saved.free);
        (self.spawned, self.carriers) = (saved.spawned, saved.carriers);
        self.index.restore(&saved.index);
        self.carrier_grids = saved.carrier_grids;
        (self.roster, self.changes) = (saved.roster, self.changes.wrapping_add(1));
        self.move_cache.restore(&saved.move_cache);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let mut table = Self {
            rows: reader.part::<Vec<_>>(Member::Field("rows"))?.into(),
            free: reader.part(Member::Field("free"))?,
            spawned: reader.part(Member::Field("spawned"))?,
            carriers: reader.part(Member::Field("carriers"))?,
            index: BroadPhase::default(),
            carrier_grids: Grids::default(),
            roster: Roster::default(),
            move_cache: MoveCache::default(),
            changes: 0,
        };
        if !table.is_sound() {
            return Err(
                reader.refuse("no run has these entities", "use the save as it was written")
            );
        }
        table.rebuild_caches();
        Ok(table)
    }

    fn conform(&mut self, version: u16) {
        self.rows.conform(version);
    }
}

impl<Role> Table<Role> {
    pub(crate) fn new() -> Self
    where
        Role: Copy,
    {
        let index = BroadPhase::default();
        Self {
            rows: Rows::new(),
            free: Vec::new(),
            spawned: 0,
            carriers: 0,
            index,
            carrier_grids: Grids::default(),
            roster: Roster::default(),
            move_cache: MoveCache::default(),
            changes: 0,
        }
    }

    /// Has a table that was read copy its rows as one block again.
    pub(crate) fn speed_up(&mut self)
    where
        Role: Copy,
    {
        let read = core::mem::replace(&mut self.rows, Rows::new());
        self.rows.extend(read.iter().copied());
    }

    fn empty_rows(&self) -> impl DoubleEndedIterator<Item = u16> {
        (0..self.rows()).filter(|&index| self.row(index).is_none())
    }

    fn is_sound(&self) -> bool {
        let fits = |body: &Entity<Role>| {
            let (centre, half) = (body.centre, body.half());
            [half.x, half.y].iter().all(|it| Template::HALF.contains(it))
                && centre.x.abs().max(centre.y.abs()) <= WORLD_LIMIT * 2
        };
        let mut free = self.free.clone();
        free.sort_unstable();
        self.rows.len() <= MAX_ENTITIES
            && self.empty_rows().eq(free)
            && (0..self.rows())
                .all(|index| self.row(index).is_none_or(|it| it.id.index == index && fits(it)))
            && self.iter().filter(|it| it.behaviours.carries()).count()
                == usize::from(self.carriers)
    }

    fn rebuild_caches(&mut self) {
        (self.index, self.roster, self.move_cache) = Default::default();
        for (index, row) in (0..u16::MAX).zip(self.rows.iter()) {
            self.move_cache.add_row();
            match row {
                Some(body) => {
                    self.index.place(index, body.centre, body.half());
                    self.roster.flip(index, body.behaviours);
                    self.move_cache.renew(index, body.behaviours.carries());
                    if body.behaviours.carries() {
                        self.carrier_grids.add(body.half());
                    }
                }
                None => self.move_cache.lay_to_rest(index),
            }
        }
    }

    /// Forgets all that only says how its entities came and went, for a room that is left.
    pub(crate) fn tidy(&mut self) {
        while self.rows.pop_if(|row| row.is_none()).is_some() {}
        (self.free, self.spawned) = (self.empty_rows().rev().collect(), 0);
        self.rebuild_caches();
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len() - self.free.len()
    }

    /// One more than the highest row that has ever been used.
    pub(crate) fn rows(&self) -> u16 {
        self.rows.len() as u16
    }

    pub(crate) fn has_carriers(&self) -> bool {
        self.carriers > 0
    }

    /// Adds a row, unless the table is full.
    pub(crate) fn insert(
        &mut self,
        template: &Template,
        centre: Vec2,
        role: Role,
    ) -> Option<EntityId> {
        if self.len() == MAX_ENTITIES {
            return None;
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.rows.push(None);
            self.move_cache.add_row();
            self.rows() - 1
        });
        self.spawned = self.spawned.wrapping_add(1);
        let generation = NonZeroU32::new(self.spawned).unwrap_or(NonZeroU32::MAX);
        let id = EntityId { index, generation };
        self.rows[usize::from(index)] = Some(Entity::new(id, template, centre, role));
        self.index.place(index, centre, template.half);
        self.refile(
            index,
            Aabb::around(centre, template.half),
            [Behaviours::NONE, template.behaviours],
        );
        Some(id)
    }

    pub(crate) fn remove(&mut self, id: EntityId) -> Option<Entity<Role>> {
        let entity = self.rows.get_mut(usize::from(id.index))?.take_if(|row| row.id == id)?;
        self.free.push(id.index);
        self.index.remove(id.index);
        let changes = self.changes;
        self.refile(id.index, entity.bounds(), [entity.behaviours, Behaviours::NONE]);
        self.changes = changes;
        self.move_cache.lay_to_rest(id.index);
        Some(entity)
    }

    #[inline]
    pub(crate) fn row(&self, index: u16) -> Option<&Entity<Role>> {
        self.rows.get(usize::from(index))?.as_ref()
    }

    #[inline]
    pub(crate) fn get(&self, id: EntityId) -> Option<&Entity<Role>> {
        self.row(id.index).filter(|row| row.id == id)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: EntityId) -> Option<&mut Entity<Role>> {
        self.move_cache.wake(id.index);
        self.rows.get_mut(usize::from(id.index))?.as_mut().filter(|row| row.id == id)
    }

    #[inline]
    pub(crate) fn first_from(
        &self,
        index: u16,
        wanted: impl Fn(&Entity<Role>) -> bool,
    ) -> Option<&Entity<Role>> {
        self.rows
            .get(usize::from(index)..)?
            .iter()
            .filter_map(Option::as_ref)
            .find(|row| wanted(row))
    }

    /// The first from `index` on that has all of `wanted`.
    #[inline]
    pub(crate) fn first_with(&self, index: u16, wanted: Behaviours) -> Option<&Entity<Role>> {
        if self.index.is_small() && wanted != Behaviours::NONE {
            return self.row(self.roster.with_all(wanted).onward(index).next()?);
        }
        self.first_from(index, |row| row.has(wanted))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Entity<Role>> {
        self.rows.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entity<Role>> {
        self.move_cache.wake_all();
        self.rows.iter_mut().flatten()
    }

    /// The one way that a box changes, so the index is never stale.
    #[inline]
    pub(crate) fn set_box(&mut self, id: EntityId, centre: Vec2, half: Vec2) {
        let Some(entity) = self.get_mut(id).filter(|it| (it.centre, it.half()) != (centre, half))
        else {
            return;
        };
        let (before, was, carries) =
            (entity.bounds(), (entity.centre, entity.half()), entity.behaviours.carries());
        (entity.centre, entity.half) = (centre, NarrowPair::new(half));
        self.note_move(id.index, centre, half);
        if carries {
            let after = Aabb::around(centre, half);
            self.carrier_grids.add(half);
            if was.1 == half && is_within_berth(was.0, centre) {
                self.wake_around(before.union(&after));
            } else {
                [before, after].into_iter().for_each(|it| self.wake_around(it));
                self.clear_berth(after);
            }
        }
    }

    /// Moves a box by a little, and wakes no other. That is for the caller to do.
    #[inline]
    pub(super) fn shift(&mut self, index: u16, by: Vec2) -> Option<&mut Entity<Role>> {
        let body = self.rows.get_mut(usize::from(index))?.as_mut()?;
        let was = body.centre;
        body.centre = was.zip(by, Fx::plus_small);
        let (centre, half, carries) = (body.centre, body.half(), body.behaviours.carries());
        self.move_cache.wake(index);
        self.note_move(index, centre, half);
        if carries && !is_within_berth(was, centre) {
            self.clear_berth(Aabb::around(centre, half));
        }
        self.rows[usize::from(index)].as_mut()
    }

    #[inline]
    fn note_move(&mut self, index: u16, centre: Vec2, half: Vec2) {
        self.index.place(index, centre, half);
        self.move_cache.close_lane(index);
        self.changes = self.changes.wrapping_add(1);
    }

    /// Files a row in this `area` under its new behaviours, and forgets what was known of it.
    fn refile(&mut self, index: u16, area: Aabb, [old, new]: [Behaviours; 2]) {
        self.carriers =
            self.carriers.saturating_sub(old.carries().into()).saturating_add(new.carries().into());
        [old, new].into_iter().for_each(|it| self.roster.flip(index, it));
        self.move_cache.renew(index, new.carries());
        self.changes = self.changes.wrapping_add(1);
        if (old | new).carries() {
            self.carrier_grids.add(area.size() / 2);
            self.wake_around(area);
            self.clear_berth(area);
        }
    }

    /// Forgets what was known of all that touch `area`.
    fn wake_around(&mut self, area: Aabb) {
        let (rows, touched) = (&self.rows, area.grown(Vec2::int(1, 1)));
        self.index.each_near(touched, RowSet::ALL, Grids::ALL, |index| {
            if rows[usize::from(index)].as_ref().is_some_and(|it| it.bounds().overlaps(&touched)) {
                self.move_cache.close_lane(index);
                self.move_cache.wake(index);
            }
        });
    }

    /// Closes each lane that a carrier in `area` may get to before it does so again.
    fn clear_berth(&mut self, area: Aabb) {
        self.close_lanes(area.grown(Vec2::new(MoveCache::BERTH, MoveCache::BERTH)));
    }

    /// Closes each lane that comes within a pixel of `area`.
    pub(super) fn close_lanes(&mut self, area: Aabb) {
        let (rows, near) = (&self.rows, area.grown(Vec2::int(1, 1)));
        let reach = near.grown(Vec2::new(MoveCache::LANE_REACH, MoveCache::INCLINE_REACH));
        self.index.each_near(
            reach,
            self.roster.with_all(Behaviours::COLLIDER),
            Grids::ALL,
            |index| {
                let lane = rows[usize::from(index)]
                    .as_ref()
                    .and_then(|it| self.move_cache.lane_area(index, it.centre, it.half()));
                if lane.is_some_and(|it| it.overlaps(&near)) {
                    self.move_cache.close_lane(index);
                }
            },
        );
    }

    /// The first carrier from `from` on that is awake.
    #[inline]
    pub(crate) fn first_restless_carrier(&self, from: u16) -> Option<u16> {
        self.move_cache.stirring(from.into(), true).map(|it| it.start as u16)
    }

    /// Goes through the rows from `from` on that carry nothing. It passes over those at rest and those that `coast` moves along their
    /// lanes, and returns the first that needs more.
    #[inline]
    pub(crate) fn first_restless(
        &mut self,
        from: u16,
        coast: impl Fn(&mut Entity<Role>, RangeInclusive<Fx>) -> bool,
    ) -> Option<u16> {
        let mut from = usize::from(from);
        while let Some(stretch) = self.move_cache.stirring(from, false) {
            from = stretch.end;
            for (row, (turn, lane)) in
                self.rows[stretch.clone()].iter_mut().zip(self.move_cache.turns(stretch))
            {
                let Some(body) = row else { continue };
                let was = body.centre.x;
                let has_crossed = match turn {
                    Turn::Coast if coast(body, lane[0]..=lane[1]) => {
                        BroadPhase::parts(was, body.centre.x)
                    }
                    Turn::Climb if coast(body, lane[0]..=lane[1]) => {
                        let y = self.move_cache.incline(body.id.index).y_at(body.centre.x);
                        BroadPhase::parts(was, body.centre.x)
                            | BroadPhase::parts(core::mem::replace(&mut body.centre.y, y), y)
                    }
                    Turn::Skip => false,
                    _ => return Some(body.id.index),
                };
                if has_crossed {
                    self.index.place(body.id.index, body.centre, body.half());
                }
            }
        }
        None
    }

    /// Shows `see` each row that has any of `wanted` and overlaps `area`, in any order and perhaps twice.
    #[inline]
    pub(crate) fn each_in(
        &self,
        area: Aabb,
        wanted: Behaviours,
        mut see: impl FnMut(&Entity<Role>),
    ) {
        let grids = if wanted == Behaviours::CARRIER { self.carrier_grids } else { Grids::ALL };
        self.index.each_near(area, self.roster.with_any(wanted), grids, |index| {
            self.row(index)
                .filter(|it| it.behaviours.has_any(wanted) && it.bounds().overlaps(&area))
                .into_iter()
                .for_each(&mut see);
        });
    }

    #[inline]
    pub(crate) fn has_carrier_in(&self, area: Aabb) -> bool {
        let mut has_one = false;
        if self.has_carriers() {
            self.each_in(area, Behaviours::CARRIER, |_| has_one = true);
        }
        has_one
    }

    pub(crate) fn set_behaviours(&mut self, id: EntityId, behaviours: Behaviours) {
        if let Some(entity) = self.get_mut(id) {
            let (old, area) =
                (core::mem::replace(&mut entity.behaviours, behaviours), entity.bounds());
            self.refile(id.index, area, [old, behaviours]);
        }
    }

    /// The rows that overlap `area` and are `wanted`, in index order.
    pub(crate) fn overlapping(
        &self,
        area: Aabb,
        wanted: impl Fn(&Entity<Role>) -> bool,
    ) -> impl Iterator<Item = &Entity<Role>> {
        self.search(area, RowSet::ALL, wanted)
    }

    /// Those of them that have `all` of some behaviours.
    #[inline(always)]
    pub(crate) fn overlapping_with(
        &self,
        area: Aabb,
        all: Behaviours,
    ) -> impl Iterator<Item = &Entity<Role>> {
        self.search(area, self.roster.with_all(all), move |row| row.has(all))
    }

    /// Those of them that have `any` of some behaviours.
    #[inline(always)]
    pub(crate) fn overlapping_any(
        &self,
        area: Aabb,
        any: Behaviours,
    ) -> impl Iterator<Item = &Entity<Role>> {
        self.search(area, self.roster.with_any(any), move |row| row.behaviours.has_any(any))
    }

    #[inline(always)]
    fn search(
        &self,
        area: Aabb,
        among: RowSet,
        wanted: impl Fn(&Entity<Role>) -> bool,
    ) -> impl Iterator<Item = &Entity<Role>> {
        let hit = move |index| {
            self.row(index).is_some_and(|row| wanted(row) && row.bounds().overlaps(&area))
        };
        self.index.search(area, among, hit).filter_map(|index| self.row(index))
    }
}

/// Whether two centres are in one square of a grid as fine as a lane's berth.
#[inline]
fn is_within_berth(a: Vec2, b: Vec2) -> bool {
    let apart = (a.x.to_bits() ^ b.x.to_bits()) | (a.y.to_bits() ^ b.y.to_bits());
    (0..MoveCache::BERTH.to_bits()).contains(&apart)
}
