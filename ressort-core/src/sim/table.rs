//! The entity table: rows, ids, and an index of where each row is.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use super::broad_phase::BroadPhase;
use super::{Behaviours, Entity, EntityId, Template};
use crate::math::{Aabb, Fx, State, Vec2, Visitor};
use crate::state;

/// The most entities that can be alive at once.
pub const MAX_ENTITIES: usize = u16::MAX as usize;

state! {
    #[derive(Clone, Debug)]
    pub(crate) struct Table<Role> {
        rows: Vec<Option<Entity<Role>>>,
        /// Empty rows. The last is used first.
        free: Vec<u16>,
        spawned: u32,
        /// How many rows are solid or a ledge. With none, the mover need not look for any.
        carriers: u16,
        index: BroadPhase,
        rest: Rest,
    }
}

/// For how many moves each row has been known to stay exactly as it is. The mover passes such a row
/// over. It is only a cache: any way to change a row, and any carrier that comes near, wakes it.
#[derive(Clone, Debug, Default)]
struct Rest {
    moves: Vec<u8>,
    /// The gravity and the fastest fall that this holds for.
    weather: [Fx; 2],
}

impl State for Rest {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn restore(&mut self, saved: &Self) {
        self.moves.clone_from(&saved.moves);
        self.weather = saved.weather;
    }
}

impl<Role> Table<Role> {
    pub(crate) fn new() -> Self {
        let index = BroadPhase::default();
        Self {
            rows: Vec::new(),
            free: Vec::new(),
            spawned: 0,
            carriers: 0,
            index,
            rest: Rest::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len() - self.free.len()
    }

    /// One more than the highest row that has ever been used.
    pub(crate) fn rows(&self) -> u16 {
        self.rows.len() as u16
    }

    pub(crate) fn spawned(&self) -> u32 {
        self.spawned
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
            self.rest.moves.push(0);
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
        *self.rest.moves.get_mut(usize::from(id.index))? = 0;
        self.rows.get_mut(usize::from(id.index))?.as_mut().filter(|row| row.id == id)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Entity<Role>> {
        self.rows.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entity<Role>> {
        self.rest.moves.fill(0);
        self.rows.iter_mut().flatten()
    }

    /// The one way that a box changes, so the index is never stale.
    #[inline]
    pub(crate) fn set_box(&mut self, id: EntityId, centre: Vec2, half: Vec2) {
        let Some(entity) = self.get_mut(id).filter(|it| (it.centre, it.half) != (centre, half))
        else {
            return;
        };
        let before = entity.behaviours.carries().then(|| (entity.bounds(), entity.behaviours));
        (entity.centre, entity.half) = (centre, half);
        self.index.place(id.index, centre, half);
        if let Some((area, behaviours)) = before {
            self.wake(id.index, area, behaviours);
            self.wake(id.index, Aabb::around(centre, half), behaviours);
        }
    }

    /// Wakes a row, and if it carries, all that are in or beside `area`.
    fn wake(&mut self, index: u16, area: Aabb, behaviours: Behaviours) {
        self.rest.moves[usize::from(index)] = 0;
        if behaviours.carries() {
            let (rows, area) = (&self.rows, area.grown(Vec2::int(1, 1)));
            let is_near = |index| {
                rows[usize::from(index)].as_ref().is_some_and(|it| it.bounds().overlaps(&area))
            };
            self.index
                .search(area, is_near)
                .for_each(|index| self.rest.moves[usize::from(index)] = 0);
        }
    }

    /// Starts a round of moves.
    pub(crate) fn rest_under(&mut self, weather: [Fx; 2]) {
        if core::mem::replace(&mut self.rest.weather, weather) != weather {
            self.rest.moves.fill(0);
        }
        self.rest
            .moves
            .iter_mut()
            .for_each(|moves| *moves = moves.saturating_add((*moves > 0).into()));
    }

    /// For how many moves a row has been at rest.
    #[inline]
    pub(crate) fn rested(&self, index: u16) -> u8 {
        self.rest.moves[usize::from(index)]
    }

    #[inline]
    pub(crate) fn lay_to_rest(&mut self, index: u16) {
        self.rest.moves[usize::from(index)] = 1;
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
