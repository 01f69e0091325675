//! The entity table: rows, ids, and an index of where each row is.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::RangeInclusive;

use super::broad_phase::BroadPhase;
use super::move_cache::MoveCache;
use super::rows::Rows;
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
    pub(super) move_cache: MoveCache,
}

impl<Role: State> State for Table<Role> {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        let Self { rows, free, spawned, carriers, index: _, move_cache: _ } = self;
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
        self.move_cache.restore(&saved.move_cache);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let mut table = Self {
            rows: reader.part::<Vec<_>>(Member::Field("rows"))?.into(),
            free: reader.part(Member::Field("free"))?,
            spawned: reader.part(Member::Field("spawned"))?,
            carriers: reader.part(Member::Field("carriers"))?,
            index: BroadPhase::default(),
            move_cache: MoveCache::default(),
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
            move_cache: MoveCache::default(),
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
        (self.index, self.move_cache) = Default::default();
        for (index, row) in (0..u16::MAX).zip(self.rows.iter()) {
            self.move_cache.add_row();
            match row {
                Some(body) => self.index.place(index, body.centre, body.half()),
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
        self.carriers = self.carriers.saturating_add(template.behaviours.carries().into());
        self.index.place(index, centre, template.half);
        self.wake(id.index, Aabb::around(centre, template.half), template.behaviours);
        Some(id)
    }

    pub(crate) fn remove(&mut self, id: EntityId) -> Option<Entity<Role>> {
        let entity = self.rows.get_mut(usize::from(id.index))?.take_if(|row| row.id == id)?;
        self.free.push(id.index);
        self.carriers = self.carriers.saturating_sub(entity.behaviours.carries().into());
        self.index.remove(id.index);
        self.wake(id.index, entity.bounds(), entity.behaviours);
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
        let before = entity.behaviours.carries().then(|| (entity.bounds(), entity.behaviours));
        (entity.centre, entity.half) = (centre, NarrowPair::new(half));
        self.index.place(id.index, centre, half);
        self.move_cache.close_lane(id.index);
        if let Some((area, behaviours)) = before {
            self.wake(id.index, area, behaviours);
            self.wake(id.index, Aabb::around(centre, half), behaviours);
        }
    }

    /// Forgets what was known of a row, and if it carries, of all that are near `area`.
    fn wake(&mut self, index: u16, area: Aabb, behaviours: Behaviours) {
        self.move_cache.wake(index);
        self.move_cache.close_lane(index);
        if behaviours.carries() {
            let (rows, touched) = (&self.rows, area.grown(Vec2::int(1, 1)));
            let near = touched.grown(Vec2::across(MoveCache::LANE_REACH));
            let is_in = |area, index| {
                rows[usize::from(index)].as_ref().is_some_and(|it| it.bounds().overlaps(area))
            };
            for index in self.index.search(near, |index| is_in(&near, index)) {
                self.move_cache.close_lane(index);
                if is_in(&touched, index) {
                    self.move_cache.wake(index);
                }
            }
        }
    }

    /// Goes through the rows from `from` on that are carriers, or that are not. It passes over those at
    /// rest and those that `coast` moves along their lanes, and returns the first that needs more. No carrier
    /// has a lane.
    #[inline]
    pub(crate) fn first_restless(
        &mut self,
        from: u16,
        carriers: bool,
        lanes_hold: bool,
        coast: impl Fn(&mut Entity<Role>, RangeInclusive<Fx>) -> bool,
    ) -> Option<u16> {
        let mut from = usize::from(from);
        while let Some(stretch) = self.move_cache.stirring(from) {
            from = stretch.end;
            let known = self.move_cache.rows(stretch.clone(), lanes_hold && !carriers);
            for (row, (lane, is_at_rest)) in self.rows[stretch].iter_mut().zip(known) {
                let Some(body) = row else { continue };
                let was = body.centre.x;
                if let Some(lane) = lane {
                    if !coast(body, lane) {
                        return Some(body.id.index);
                    } else if BroadPhase::parts(was, body.centre.x) {
                        self.index.place(body.id.index, body.centre, body.half());
                    }
                } else if !is_at_rest && body.behaviours.carries() == carriers {
                    return Some(body.id.index);
                }
            }
        }
        None
    }

    pub(crate) fn has_carrier_in(&self, area: Aabb) -> bool {
        self.overlapping(area, |row| row.behaviours.carries()).next().is_some()
    }

    pub(crate) fn set_behaviours(&mut self, id: EntityId, behaviours: Behaviours) {
        if let Some(entity) = self.get_mut(id) {
            let (old, area) =
                (core::mem::replace(&mut entity.behaviours, behaviours), entity.bounds());
            self.wake(id.index, area, old | behaviours);
            self.carriers = self.carriers.saturating_sub(old.carries().into());
            self.carriers = self.carriers.saturating_add(behaviours.carries().into());
        }
    }

    /// The rows that overlap `area` and are `wanted`, in index order.
    pub(crate) fn overlapping(
        &self,
        area: Aabb,
        wanted: impl Fn(&Entity<Role>) -> bool,
    ) -> impl Iterator<Item = &Entity<Role>> {
        let hit = move |index| {
            self.row(index).is_some_and(|row| wanted(row) && row.bounds().overlaps(&area))
        };
        self.index.search(area, hit).filter_map(|index| self.row(index))
    }
}
