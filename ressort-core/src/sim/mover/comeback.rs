//! Where a body can safely come back.

use super::sweep::{Footing, Sweep};
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::{Behaviours, Contacts, Entity, EntityId, EntityState, PlaceError, Stance, World};

/// How far from its place a body may come back, in tiles: to a side or up, and then down to a floor.
const REACH: i32 = 8;
const DROP: i32 = 4;
/// A side with less room than this many tiles, behind what has taken the place, is a trap.
const POCKET: i32 = 3;
/// Places are tried this many to a tile.
const TRIES: i32 = 8;

/// How good a place is. Less is better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// How far short of a way on the room there falls, in tries.
    cramp: i32,
    /// On a conveyor, or on something that moves.
    is_unsteady: bool,
    /// What has taken the place now stands between there and the body.
    is_cut_off: bool,
    distance: Fx,
    from_body: u128,
}

impl<Role: EntityState> World<Role> {
    /// Puts a body back with its feet at the first of `places` that will do, at rest. It is for a new life.
    ///
    /// The body gets a spot that is free, that touches no hazard, and that has a firm floor under it if it
    /// falls. Where the place itself has none, it gets the best within eight tiles to a side or straight up,
    /// such as the rim of a pit or the top of a crate. It never goes through a solid tile, nor through a solid
    /// entity that is not on the place.
    ///
    /// # Errors
    /// If the body is gone, or no place will do.
    pub fn bring_back(
        &mut self,
        id: EntityId,
        places: impl IntoIterator<Item = Vec2>,
    ) -> Result<(), PlaceError> {
        let body = *self.get(id).ok_or(PlaceError::Gone)?;
        let centre = places.into_iter().find_map(|feet| self.safe_place(&body, feet));
        let centre = centre.ok_or(PlaceError::NoSafePlace)?;
        self.get_mut(id).into_iter().for_each(|body| body.velocity = Vec2::ZERO);
        self.teleport(id, centre)
    }

    /// The centre of the best safe spot for a body near `feet`.
    pub(in crate::sim) fn safe_place(&mut self, body: &Entity<Role>, feet: Vec2) -> Option<Vec2> {
        let body = Entity { stance: Stance::Free, ..*body };
        let (home, tile) = (feet - Vec2::down(body.half().y), self.map.tile_size().length());
        let is_taken = self
            .overlapping(Aabb::around(home, body.half()), Behaviours::SOLID)
            .any(|it| it.id != body.id);
        let depth = self.map.bounds().map_or(tile * DROP, |map| map.max.y - feet.y);
        let straight = self.rest_at(&body, home, depth.max(Fx::ZERO));
        if let Some((centre, false)) = straight {
            return Some(centre);
        }
        let rank = |centre: Vec2, is_unsteady, cramp, is_cut_off| {
            let distance = (centre.x - home.x).abs() + (centre.y - home.y).abs();
            let from_body = (centre - body.centre).norm();
            (Rank { cramp, is_unsteady, is_cut_off, distance, from_body }, centre)
        };
        let mut best = straight.map(|(centre, is_unsteady)| rank(centre, is_unsteady, 0, false));
        for way in [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| Vec2::int(x, y)) {
            let (mut at, mut found, mut free) = (home, None::<(Vec2, bool)>, 0);
            let is_open = (0..REACH * TRIES).all(|_| {
                let Some(next) = self.next_try(&body, home, at, way * tile / TRIES) else {
                    return false;
                };
                at = next;
                free += i32::from(!self.is_solid(Aabb::around(at, body.half()), Some(body.id)));
                if found.is_none_or(|(_, is_unsteady)| is_unsteady) {
                    found = self
                        .rest_at(&body, at, tile * DROP)
                        .filter(|it| found.is_none() || !it.1)
                        .or(found);
                }
                true
            });
            let is_on_top = way.y < Fx::ZERO && self.falls(&body);
            let cramp =
                if is_taken && !is_open && !is_on_top { (POCKET * TRIES - free).max(0) } else { 0 };
            let is_cut_off = is_taken && !is_on_top && way.dot(body.centre - home) < Fx::ZERO;
            let found =
                found.map(|(centre, is_unsteady)| rank(centre, is_unsteady, cramp, is_cut_off));
            best = best.into_iter().chain(found).min_by_key(|it| it.0);
        }
        best.map(|it| it.1)
    }

    fn falls(&self, body: &Entity<Role>) -> bool {
        body.has(Behaviours::GRAVITY | Behaviours::COLLIDER) && self.gravity > Fx::ZERO
    }

    /// One `step` on from `at`, up a slope if need be, unless a wall is there.
    fn next_try(&self, body: &Entity<Role>, home: Vec2, at: Vec2, step: Vec2) -> Option<Vec2> {
        let (half, place) = (body.half(), Aabb::around(home, body.half()));
        let is_walled = |centre: Vec2| {
            // A place may be too near a wall for the body, which then starts out as a point.
            let is_near = (centre - home).length() < half.x.max(half.y) && self.is_walled(place);
            let area = if is_near {
                Aabb::around(
                    centre + Vec2::down(half.y - Fx::ONE),
                    Vec2::new(Fx::EPSILON, Fx::EPSILON),
                )
            } else {
                Aabb::around(centre, half)
            };
            let is_other = |it: &Entity<Role>| it.id != body.id && !it.bounds().overlaps(&place);
            self.is_walled(area) || self.overlapping(area, Behaviours::SOLID).any(is_other)
        };
        let rise = Vec2::down(if self.falls(body) { -step.x.abs() } else { Fx::ZERO });
        [at + step, at + step + rise].into_iter().find(|&it| !is_walled(it))
    }

    /// Where a body that is let go at `centre` comes to rest within `depth`, if that is safe, and whether
    /// it is unsteady there.
    fn rest_at(&mut self, body: &Entity<Role>, centre: Vec2, depth: Fx) -> Option<(Vec2, bool)> {
        self.check_room(Some(body.id), centre, body.half(), body.behaviours).ok()?;
        let falls = self.falls(body);
        let centre = if falls { self.lowered(body, centre, body.half(), depth)? } else { centre };
        let trial = Entity { centre, ..*body };
        if self.tile_contacts(&trial).contains(Contacts::HAZARD) {
            return None;
        } else if !falls {
            return self
                .map
                .bounds()
                .is_none_or(|map| map.contains(centre))
                .then_some((centre, false));
        }
        let area = trial.bounds();
        let is_unsteady = self.among_obstacles(
            &trial,
            area.grown(Vec2::int(1, 1)),
            true,
            |_| false,
            |world, blocks| {
                let under = || blocks.iter().filter(|block| block.supports(&area));
                let ground = world.ground_of(under().copied());
                let carrier = world.carrier_among(&area, under()).and_then(|id| world.get(id));
                let is_firm = matches!(Sweep { body: area, blocks }.footing(), Footing::Firm)
                    && !ground.slide;
                is_firm.then(|| {
                    ground.push.sum() != Fx::ZERO || carrier.is_some_and(|it| it.is_travelling())
                })
            },
        )?;
        // It must not be left with only its heel on a rim.
        self.floor_below(trial.feet(), body.half().x + Fx::ONE).map(|_| (centre, is_unsteady))
    }
}
