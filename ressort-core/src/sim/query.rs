//! Finding entities. Every answer comes in index order, and ties go to the lower index.

use super::pairs::Pairs;
use super::{Behaviours, Entity, EntityId, EntityState, Kind, WORLD_LIMIT, World};
use crate::math::{Aabb, Fx, Vec2};

impl<Role: EntityState> World<Role> {
    /// The first entity with this [name](Self::name).
    pub fn find(&self, name: &str) -> Option<&Entity<Role>> {
        self.entities().find(|entity| self.name(entity.id) == Some(name))
    }

    /// The entities that have all of `wanted`.
    pub fn with(&self, wanted: Behaviours) -> impl Iterator<Item = &Entity<Role>> {
        let next = move |from| self.entities.first_with(from, wanted);
        core::iter::successors(next(0), move |it| next(it.id.index + 1))
    }

    /// The entities of one kind.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Entity<Role>> {
        self.entities().filter(move |entity| entity.kind == kind)
    }

    /// The entities that overlap `area` and have all of `wanted`. The cost follows what is near
    /// `area`, not the size of the world.
    #[inline]
    pub fn overlapping(
        &self,
        area: Aabb,
        wanted: Behaviours,
    ) -> impl Iterator<Item = &Entity<Role>> {
        self.entities.overlapping_with(area, wanted)
    }

    /// The `wanted` entity whose centre is closest to `point`, and no farther than `range`.
    pub fn nearest(
        &self,
        point: Vec2,
        range: Fx,
        wanted: impl Fn(&Entity<Role>) -> bool,
    ) -> Option<&Entity<Role>> {
        let distance = |entity: &Entity<Role>| (entity.centre - point).norm();
        let mut radius = Fx::int(64).min(range);
        while radius >= Fx::ZERO {
            let area = Aabb::around(point, Vec2::new(radius, radius));
            let near = |entity: &Entity<Role>| {
                distance(entity) <= Vec2::across(radius).norm() && wanted(entity)
            };
            let best = self.entities.overlapping(area, near).min_by_key(|entity| distance(entity));
            if best.is_some() || radius == range {
                return best;
            }
            radius = if radius > WORLD_LIMIT { range } else { (radius * 4).min(range) };
        }
        None
    }

    /// Runs `hit` for each entity with all of `first` and each other one with all of `second` that
    /// it overlaps, such as every bullet with every target.
    ///
    /// `hit` may change anything. It gets fresh copies of the two, and a pair is skipped once either
    /// is gone, so a bullet that is despawned on its first hit has no second.
    pub fn sweep_hits(
        &mut self,
        first: Behaviours,
        second: Behaviours,
        mut hit: impl FnMut(&mut Self, Entity<Role>, Entity<Role>),
    ) {
        let known = self.entities.spawned;
        let Some(from) = self.sweep_pairs([first, second], &mut hit) else { return };
        self.sweep_from(
            from,
            known,
            |table, from| table.first_with(from, first),
            |world, one| {
                let wanted = |other: &Entity<Role>| other.has(second) && other.id != one.id;
                world.for_each_near(one.bounds(), wanted, |world, other| {
                    if let Some((&one, &other)) = world.get(one.id).zip(world.get(other)) {
                        hit(world, one, other);
                    }
                });
            },
        );
    }

    /// In a crowd, finds all the pairs at once, and runs `hit` on them for as long as that changes no box. It returns the row that the
    /// sweep has to go on from, if there is one.
    #[inline]
    fn sweep_pairs(
        &mut self,
        wanted: [Behaviours; 2],
        hit: &mut impl FnMut(&mut Self, Entity<Role>, Entity<Role>),
    ) -> Option<u16> {
        let rows = usize::from(self.entities.rows());
        if rows <= Pairs::FEW || self.with(wanted[0]).nth(rows / 8).is_none() {
            return Some(0);
        }
        let (mut pairs, size) = (core::mem::take(&mut self.scratch.pairs), self.map.size());
        let (known, changes, crossings) =
            (self.entities.spawned, self.entities.changes, self.crossings.count);
        let found = pairs.find(&self.entities, wanted, size.height > size.width);
        let (mut rest, mut last) = (found.is_none().then_some(0), None);
        for &[one, other] in found.unwrap_or_default() {
            if self.crossings.count != crossings
                || self.entities.changes != changes && last != Some(one)
            {
                break;
            } else if let Some((&a, &b)) = self.entities.row(one).zip(self.entities.row(other))
                && self.is_among_first(known, a.id) & self.is_among_first(known, b.id)
            {
                hit(self, a, b);
            }
            last = Some(one);
        }
        if self.crossings.count == crossings && self.entities.changes != changes {
            rest = last.map(|it| it + 1);
        }
        self.scratch.pairs = pairs;
        rest
    }

    /// Lists the `wanted` entities that overlap `area`, and only then visits them, so that `visit`
    /// can change the world without changing the list.
    pub(crate) fn for_each_near(
        &mut self,
        area: Aabb,
        wanted: impl Fn(&Entity<Role>) -> bool,
        mut visit: impl FnMut(&mut Self, EntityId),
    ) {
        let listed = self.list_near(area, wanted, |_| Fx::ZERO);
        for at in listed.clone() {
            if let Some(&(_, id)) = self.scratch.listed.get(at) {
                visit(self, id);
            }
        }
        self.scratch.listed.truncate(listed.start);
    }

    /// Pushes the `wanted` entities that overlap `area` on the scratch list, sorted by `rank`, and
    /// returns where they are. The caller takes them off again.
    pub(crate) fn list_near(
        &mut self,
        area: Aabb,
        wanted: impl Fn(&Entity<Role>) -> bool,
        rank: impl Fn(&Entity<Role>) -> Fx,
    ) -> core::ops::Range<usize> {
        let listed = &mut self.scratch.listed;
        let start = listed.len();
        listed.extend(
            self.entities.overlapping(area, wanted).map(|entity| (rank(entity), entity.id)),
        );
        listed[start..].sort_unstable();
        start..listed.len()
    }
}
