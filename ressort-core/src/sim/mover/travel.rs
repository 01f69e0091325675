//! Taking one body through a whole displacement, a stride at a time.

use super::sweep::{Slopes, Style, Sweep};
use super::{MAX_SPEED, WORLD_LIMIT};
use crate::math::{Fx, Vec2};
use crate::sim::{Behaviours, Contacts, Entity, EntityId, EntityState, Stance, World};

/// Why a body moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub(super) cause: Cause,
    /// How many carriers are passing this move on.
    pub(super) depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// Its own velocity.
    Own,
    /// What it rides on has moved.
    Carried,
    /// A carrier that is itself a collider needs its place.
    Nudged,
    /// A carrier that nothing but a pinned body can stop needs its place.
    Driven,
}

impl Effort {
    pub(super) const OWN: Self = Self { cause: Cause::Own, depth: 0 };

    pub(super) fn passed_on(self, cause: Cause) -> Self {
        Self { cause, depth: self.depth + 1 }
    }

    /// Whether ledges hold a body that goes `by`. One that is pressed down goes through them, since
    /// only a solid can pin it.
    pub(super) fn heeds_ledges(self, by: Vec2) -> bool {
        by.y <= Fx::ZERO || matches!(self.cause, Cause::Own | Cause::Carried)
    }
}

impl<Role: EntityState> World<Role> {
    /// Moves a body by `by` or as far as it can, and returns what it met.
    pub(super) fn travel(&mut self, id: EntityId, by: Vec2, effort: Effort) -> Contacts {
        let Some(&body) = self.get(id) else { return Contacts::empty() };
        let goal = body.centre + by.map(|part| part.within(MAX_SPEED));
        let by = goal.map(|part| part.within(WORLD_LIMIT)) - body.centre;
        if !body.has(Behaviours::COLLIDER) && !body.behaviours.carries() {
            self.entities.set_box(id, body.centre + by, body.half());
            return Contacts::empty();
        }

        let style = style_of(&body, by, effort);
        let strides = self.strides(&body, by);
        let mut hit = Contacts::empty();
        let mut planned = Vec2::ZERO;
        for stride in 1..=strides {
            let reached = if stride == strides { by } else { by * stride / strides };
            let mut part = reached - core::mem::replace(&mut planned, reached);
            if hit.intersects(Contacts::WALL) {
                part.x = Fx::ZERO;
            }
            if hit.intersects(Contacts::FLOOR | Contacts::CEILING) {
                part.y = Fx::ZERO;
            }
            let Some(&body) = self.get(id) else { break };
            hit |= if body.behaviours.carries() {
                self.haul(&body, part, style, effort)
            } else {
                let (moved, hit) = self.try_stride(&body, part, style, effort, |_| false);
                self.entities.set_box(id, body.centre + moved, body.half());
                hit
            };
            if stride < strides {
                hit |= self.get(id).map_or(hit, |body| self.tile_contacts(body) & Contacts::HAZARD);
            }
            if style.slopes == Slopes::Stop && hit.intersects(Contacts::BLOCKED) {
                break;
            }
        }
        hit
    }

    /// How many strides a displacement takes.
    ///
    /// A stride goes along one axis and then the other. Each sweep is exact, and the shorter one is
    /// at most half the box, so whatever the centre would cross on the straight line is hit.
    fn strides(&self, body: &Entity<Role>, by: Vec2) -> i32 {
        let (x, y) = (by.x.abs(), by.y.abs());
        let short = body.half().x.min(body.half().y).min(self.map.tile_size().length());
        let long = if body.behaviours.carries() { short } else { self.map.tile_size().length() };
        let count =
            |distance: Fx, most: Fx| if distance > most { (distance / most).ceil() } else { 1 };
        count(x.min(y), short).max(count(x.max(y), long))
    }

    /// Works out one stride without making it: how far the body gets, and what it meets.
    pub(super) fn try_stride(
        &mut self,
        body: &Entity<Role>,
        by: Vec2,
        style: Style,
        effort: Effort,
        gives_way: impl Fn(&Entity<Role>) -> bool,
    ) -> (Vec2, Contacts) {
        let area = body.bounds();
        // A slope turns sideways motion into vertical, and a steep one turns a fall sideways.
        let detour = Vec2::new(by.y.max(style.corner), by.x.abs()) + Vec2::int(1, 1);
        let region = area.swept(by).grown(detour);
        self.among_obstacles(body, region, effort.heeds_ledges(by), gives_way, |_, blocks| {
            let mut sweep = Sweep { body: area, blocks };
            let hit = sweep.stride(by, style);
            (sweep.body.min - area.min, hit)
        })
    }
}

fn style_of<Role>(body: &Entity<Role>, by: Vec2, effort: Effort) -> Style {
    let walks = body.has(Behaviours::GRAVITY) && body.stance == Stance::Free && !body.on_path;
    let slopes = if body.has(Behaviours::PROJECTILE) {
        Slopes::Stop
    } else if walks && by.y >= Fx::ZERO && body.velocity.y >= Fx::ZERO {
        Slopes::Follow
    } else {
        Slopes::Climb
    };
    let corner = if effort.cause == Cause::Own { body.corner_correction } else { 0 };
    Style { slopes, corner: Fx::int(corner.into()) }
}
