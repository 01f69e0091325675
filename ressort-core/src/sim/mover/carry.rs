//! Moving an entity that others stand on or are blocked by.
//!
//! A carrier moves along one axis at a time. It asks the bodies in its way to move first, goes as
//! far as it then can, and takes its riders by what it really moved.

use super::sweep::{Slopes, Style};
use super::terrain::TOUCH;
use super::travel::{Cause, Effort};
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::{Behaviours, Contacts, Entity, EntityId, EntityState, Incident, Stance, World};

/// The tallest stack that is carried, and the longest row that is pushed.
const MOST_DEPTH: u8 = 64;
/// The most moves of other carriers that one stride can cause. It bounds the work in a jammed heap.
const MOST_PASSED_ON: u16 = 4096;

/// Straight along an axis, stopping at anything.
const RIGID: Style = Style { slopes: Slopes::Stop, corner: Fx::ZERO };

/// How far `other` is ahead of `body` along the one axis of `by`. Negative if it is not ahead.
fn gap(body: &Aabb, other: &Aabb, by: Vec2) -> Fx {
    match (by.x.signum(), by.y.signum()) {
        (1, _) => other.min.x - body.max.x,
        (-1, _) => body.min.x - other.max.x,
        (_, 1) => other.min.y - body.max.y,
        _ => body.min.y - other.max.y,
    }
}

/// Whether `carrier`, going along the one axis of `by`, makes `other` move instead of stopping.
fn pushes<Role>(carrier: &Entity<Role>, other: &Entity<Role>, by: Vec2, cause: Cause) -> bool {
    let rising = by.y < Fx::ZERO;
    let gives_way = if carrier.has(Behaviours::SOLID) {
        // Crates rest on each other and bump into each other. Only a lift or a ram shoves one.
        rising || cause == Cause::Driven || !other.has(Behaviours::SOLID)
    } else {
        rising && other.stance == Stance::Free && !other.has(Behaviours::PROJECTILE)
    };
    gives_way
        && by != Vec2::ZERO
        && other.has(Behaviours::COLLIDER)
        && gap(&carrier.bounds(), &other.bounds(), by) >= Fx::ZERO
}

impl<Role: EntityState> World<Role> {
    /// Makes one stride of a carrier.
    pub(super) fn haul(
        &mut self,
        carrier: &Entity<Role>,
        by: Vec2,
        style: Style,
        effort: Effort,
    ) -> Contacts {
        if effort.depth == 0 {
            self.scratch.shoves_left = MOST_PASSED_ON;
        } else if effort.depth > MOST_DEPTH || self.scratch.shoves_left == 0 {
            return Contacts::empty();
        }
        self.scratch.shoves_left -= 1;

        let unstoppable = effort.cause == Cause::Driven || !carrier.has(Behaviours::COLLIDER);
        let cause = if unstoppable { Cause::Driven } else { Cause::Nudged };
        let (plan, mut hit) = if carrier.has(Behaviours::COLLIDER) {
            let ways = [Vec2::int(0, -1), Vec2::across(by.x), Vec2::down(by.y)];
            let gives_way = |other: &Entity<Role>| {
                carrier.has(Behaviours::SOLID)
                    && ways.iter().any(|&way| pushes(carrier, other, way, cause))
            };
            self.try_stride(carrier, by, style, effort, gives_way)
        } else {
            (by, Contacts::empty())
        };
        let (up, down) = (plan.y.min(Fx::ZERO), plan.y.max(Fx::ZERO));
        hit |= self.shove(carrier.id, Vec2::down(up), effort, cause);
        let stopped = self.shove(carrier.id, Vec2::across(plan.x), effort, cause);
        let now = self.get(carrier.id).copied().unwrap_or(*carrier);
        if stopped.is_empty() || !carrier.has(Behaviours::COLLIDER) {
            return hit | stopped | self.shove(carrier.id, Vec2::down(down), effort, cause);
        }
        // It is not where the plan put it, so the floor there is no guide to how far it falls.
        let fall = Vec2::down((carrier.centre.y + by.y - now.centre.y).max(Fx::ZERO));
        (hit - Contacts::FLOOR - Contacts::SLIDING)
            | stopped
            | self.shove(carrier.id, fall, effort, cause)
    }

    /// Moves a carrier along the one axis of `by`.
    fn shove(&mut self, id: EntityId, by: Vec2, effort: Effort, cause: Cause) -> Contacts {
        let carrier = match self.get(id) {
            Some(&carrier) if by != Vec2::ZERO => carrier,
            _ => return Contacts::empty(),
        };
        let (area, distance) = (carrier.bounds(), by.x.abs() + by.y.abs());

        // Riders go front first, so that none is blocked by one that has yet to move.
        let behind = |rider: &Entity<Role>| -rider.centre.x * by.x.signum();
        let rides =
            |other: &Entity<Role>| other.carrier == Some(id) && other.feet().y == area.min.y;
        let riders = self.list_near(area.grown(TOUCH), rides, behind);
        let in_the_way = self.list_near(
            area.swept(by),
            |other| pushes(&carrier, other, by, cause),
            |other| gap(&area, &other.bounds(), by),
        );

        for at in in_the_way.clone() {
            let other = self.scratch.listed[at].1;
            let Some(there) = self.get(other).map(Entity::bounds) else { continue };
            if area.swept(by).overlaps(&there) {
                let needed = distance - gap(&area, &there, by);
                let push = by.map(|part| needed * part.signum());
                self.travel(other, push, effort.passed_on(cause));
            }
        }

        // A chain of pushes can come back round and move the carrier itself.
        let carrier = self.get(id).copied().unwrap_or(carrier);
        let (moved, hit) = self.try_stride(&carrier, by, RIGID, effort, |_| false);
        self.entities.set_box(id, carrier.centre + moved, carrier.half());
        let area = carrier.bounds().shifted(moved);

        let was_heard = effort.depth < MOST_DEPTH && self.scratch.shoves_left > 0;
        let blocking = if moved == by { 0..0 } else { in_the_way.clone() };
        for at in blocking {
            let (gap_before, other) = self.scratch.listed[at];
            let Some(there) = self.get(other).map(Entity::bounds) else { continue };
            let pressed = area.swept(by.map(|part| Fx::EPSILON * part.signum()));
            if there.overlaps(&pressed) && carrier.has(Behaviours::SOLID) && was_heard {
                self.incidents.push(Incident::Crushed { body: other, by: id });
            }
            // One that made room which the carrier never took goes back, or it would hover there.
            let unused =
                gap(&area, &there, by) - (gap_before - moved.x.abs() - moved.y.abs()).max(Fx::ZERO);
            if unused > Fx::ZERO {
                self.travel(
                    other,
                    by.map(|part| -unused * part.signum()),
                    effort.passed_on(Cause::Carried),
                );
            }
        }
        for at in riders.clone() {
            let (was_behind, rider) = self.scratch.listed[at];
            let Some(body) = self.get(rider) else { continue };
            // A rider may already have been pushed part of the way.
            let owed = if by.x == Fx::ZERO {
                Vec2::down((area.min.y - body.feet().y).max(Fx::ZERO))
            } else {
                let gone = was_behind - behind(body);
                Vec2::across((moved.x.abs() - gone).max(Fx::ZERO) * by.x.signum())
            };
            if owed != Vec2::ZERO {
                self.travel(rider, owed, effort.passed_on(Cause::Carried));
            }
        }
        for at in riders.start..in_the_way.end {
            self.sense_keeping(self.scratch.listed[at].1, (at < riders.end).then_some(id));
        }
        self.scratch.listed.truncate(riders.start);
        hit
    }
}
