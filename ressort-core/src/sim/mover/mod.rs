//! The mover. Its invariant: no collider ever overlaps a solid.
//!
//! That holds by construction. Tiles, map edges and carriers all become [`Block`]s. A position
//! changes only through a [`Sweep`](sweep::Sweep) among the blocks near it, or after
//! [`World::check_room`]. Pushing is just asking the other body to move first.
//!
//! `docs/movement.md` states the rules as a game sees them.

mod block;
mod cable;
mod carry;
mod comeback;
mod glide;
mod ladder;
mod medium;
mod path;
mod placement;
mod plain;
mod sense;
mod stroll;
mod sweep;
mod terrain;
mod travel;

use alloc::vec::Vec;

pub(crate) use block::Block;
pub(crate) use cable::Hold;
pub use cable::{Cable, CableId, CableKind};
pub(crate) use path::Follower;
pub use placement::PlaceError;
use travel::Effort;

use super::{Behaviours, Contacts, Entity, EntityId, EntityState, Incident, Side, Stance, World};
use crate::math::{Fx, Vec2};
use crate::sim::narrow::Narrow;

/// The farthest that anything moves along either axis in one step, in pixels.
pub const MAX_SPEED: Fx = Fx::int(4096);

/// The farthest that a centre gets from the origin along either axis, in pixels.
pub const WORLD_LIMIT: Fx = Fx::int(1 << 22);

/// How much of a conveyor's drag on a body is left after each step in the air.
const DRIFT_FADE: Fx = Fx::ratio(7, 8);

/// Working memory. Nothing depends on what it holds between calls.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    blocks: Vec<Block>,
    /// A stack of lists of entities, each sorted by its number.
    pub(crate) listed: Vec<(Fx, EntityId)>,
    /// How many more carriers may be moved on behalf of the one whose turn it is.
    shoves_left: u16,
    pub(crate) pairs: super::pairs::Pairs,
}

impl<Role: EntityState> World<Role> {
    /// Moves every entity by one step: the carriers in index order, and then the rest. Call it once
    /// in each step, after setting velocities and before reading [`Entity::contacts`] and
    /// [`World::incidents`].
    pub fn move_bodies(&mut self) {
        self.move_all(|world, carriers| {
            let mut from = 0;
            while carriers && let Some(index) = world.entities.first_restless_carrier(from) {
                if world.glide(index).is_none() {
                    world.move_and_watch(index);
                }
                from = index + 1;
            }
            while !carriers && let Some(index) = world.entities.first_restless(from, plain::coast) {
                world.move_quickly(index);
                from = index + 1;
            }
        });
    }

    /// Moves the bodies with no short cut, for the tests that hold the two ways together.
    #[doc(hidden)]
    pub fn move_bodies_in_full(&mut self) {
        self.move_all(|world, carriers| {
            for index in 0..world.entities.rows() {
                let row =
                    world.entities.row(index).filter(|body| body.behaviours.carries() == carriers);
                row.copied().into_iter().for_each(|body| world.move_body(body));
            }
        });
    }

    /// `pass` moves the carriers, or the rest.
    fn move_all(&mut self, pass: impl Fn(&mut Self, bool)) {
        self.moves = self.moves.wrapping_add(1);
        self.entities.changes = self.entities.changes.wrapping_add(1);
        self.incidents.clear();
        self.steer_followers();
        self.entities.move_cache.begin([self.gravity, self.max_fall]);
        if self.entities.has_carriers() {
            pass(self, true);
        }
        pass(self, false);
        if self.incidents.len() > 1 {
            self.incidents.sort_unstable();
            self.incidents.dedup();
        }
        self.clear_doorways();
    }

    /// Who was crushed or fell out in the last [`move_bodies`](Self::move_bodies).
    pub fn incidents(&self) -> &[Incident] {
        &self.incidents
    }

    /// Runs `react` on each of the [`incidents`](Self::incidents). It may change the world.
    pub fn sweep_incidents(&mut self, mut react: impl FnMut(&mut Self, Incident)) {
        for index in 0..self.incidents.len() {
            if let Some(&incident) = self.incidents.get(index) {
                react(self, incident);
            }
        }
    }

    /// Brings a body's horizontal velocity toward `speed`, by at most `acceleration`, as the tiles
    /// allow: ice lowers the acceleration, water the speed, and a current adds its own.
    ///
    /// Both are in pixels and steps. Call it in each step, with a speed of 0 to stand still.
    #[inline]
    pub fn walk(&mut self, id: EntityId, speed: Fx, acceleration: Fx) {
        let Some(body) = self.get(id) else { return };
        let is_plain = self.map.is_plain(|| body.bounds().grown(Vec2::int(1, 1)));
        let (target, change) =
            if is_plain { (speed, acceleration) } else { self.traction(body, speed, acceleration) };
        let wanted = body.velocity.x.approach(target, change);
        // One that stays as it is can stay at rest.
        if wanted != body.velocity.x
            && let Some(body) = self.get_mut(id)
        {
            body.velocity.x = wanted;
        }
    }

    /// What the tiles make of a walk's speed and acceleration.
    fn traction(&self, body: &Entity<Role>, speed: Fx, acceleration: Fx) -> (Fx, Fx) {
        let (medium, ground) = (self.medium(body.bounds()), self.ground(body));
        (medium.flow().x + speed * medium.pace.min(ground.pace), acceleration * ground.grip)
    }

    /// Sends a body upward at `speed`, off whatever it stands on or holds.
    pub fn jump(&mut self, id: EntityId, speed: Fx) {
        self.let_go(id);
        if let Some(body) = self.get_mut(id) {
            body.velocity.y = -speed;
            body.contacts -= Contacts::FLOOR;
            body.carrier = None;
            self.entities.move_cache.close_lane(id.index);
        }
    }

    /// The speed at which a [`jump`](Self::jump) rises `height` pixels in open air.
    pub fn jump_speed(&self, height: Fx) -> Fx {
        // Gravity acts before each move, which costs half a step of it.
        (self.gravity * height * 2).sqrt() + self.gravity / 2
    }

    /// Lets go of a ladder or a cable, keeping the body's speed.
    pub fn let_go(&mut self, id: EntityId) {
        if let Some(body) = self.get_mut(id)
            && core::mem::take(&mut body.stance) == Stance::Hanging
        {
            self.holds.retain(|hold| hold.body != id);
        }
    }

    /// Takes the short way with a body among plain tiles.
    #[inline(never)]
    fn move_quickly(&mut self, index: u16) {
        let Some(body) = self.entities.row(index) else { return };
        let plain = self.move_plainly(body);
        let is_level = plain.is_some();
        let Some(moved) = plain.or_else(|| self.stroll(body)) else {
            return self.move_and_watch(index);
        };
        let (id, half, drop) = (body.id, body.half(), moved.centre.y - body.centre.y);
        let is_still = (moved.centre, moved.velocity, moved.contacts, None)
            == (body.centre, body.velocity, body.contacts, body.carrier);
        if is_still && moved.velocity == Vec2::ZERO {
            return self.entities.move_cache.lay_to_rest(index);
        } else if let Some(row) = self.get_mut(id) {
            row.face_ahead();
            (row.velocity, row.contacts, row.carrier) = (moved.velocity, moved.contacts, None);
        }
        self.entities.set_box(id, moved.centre, half);
        if moved.contacts != Contacts::FLOOR {
            return;
        }
        let lane = if is_level {
            self.lane(id).map(|it| (it, None))
        } else {
            self.lane_on_slopes(id, drop)
        };
        lane.into_iter()
            .for_each(|(lane, incline)| self.entities.move_cache.open_lane(index, lane, incline));
    }

    /// Moves a body the general way, and lays it to rest if that changed nothing and never will.
    #[inline(never)]
    fn move_and_watch(&mut self, index: u16) {
        let Some(&body) = self.entities.row(index) else { return };
        self.entities.move_cache.close_lane(index);
        let incidents = self.incidents.len();
        self.move_body(body);
        let motion = |it: &Entity<Role>| {
            (it.centre, it.velocity, it.drift, it.contacts, it.stance, it.carrier)
        };
        let is_idle = body.velocity == Vec2::ZERO
            && body.drift == Narrow::ZERO
            && body.stance == Stance::Free
            && !body.on_path;
        if !is_idle
            || self.incidents.len() != incidents
            || self.get(body.id).map(motion) != Some(motion(&body))
        {
            return;
        }
        // What a wind, a steep floor or a carrier presses against can give way without waking it.
        let is_pressed = body.touches(Contacts::WALL | Contacts::CEILING | Contacts::SLIDING);
        let is_plain = body.carrier.is_none() && !body.behaviours.carries();
        if !is_pressed && (is_plain || self.medium_of(&body).is_calm() && self.is_settled(&body)) {
            self.entities.move_cache.lay_to_rest(body.id.index);
        }
    }

    /// Whether nothing around a carrier or a rider can change what becomes of it, without waking it. A carrier that moves does wake it.
    fn is_settled(&self, body: &Entity<Role>) -> bool {
        let (area, mut is_settled) = (body.bounds(), true);
        self.entities.each_in(
            area.grown(Vec2::int(1, 1)),
            Behaviours::COLLIDER | Behaviours::CARRIER,
            |other| {
                let under = other.bounds();
                let is_under = under.min.y == area.max.y
                    && under.min.x < area.max.x
                    && area.min.x < under.max.x;
                is_settled &= match other.behaviours.carries() {
                    _ if other.id == body.id => true,
                    false => !body.behaviours.carries(),
                    // Which it rides depends on who else is under it, and on which of those have set off.
                    true if is_under && body.has(Behaviours::SOLID) => {
                        other.has(Behaviours::SOLID)
                            && under.min.x <= area.min.x
                            && area.max.x <= under.max.x
                            && body.carrier == Some(other.id)
                    }
                    true => !is_under || body.carrier == Some(other.id),
                };
            },
        );
        is_settled
    }

    fn move_body(&mut self, mut body: Entity<Role>) {
        let id = body.id;
        body.face_ahead();
        let shift = match body.stance {
            _ if body.on_path => Vec2::ZERO,
            Stance::Free => self.accelerate(&mut body),
            Stance::Climbing => self.climb_shift(&mut body),
            Stance::Hanging => self.hang_shift(&mut body),
        };
        body.velocity = body.velocity.map(|part| part.within(MAX_SPEED));
        let Some(row) = self.entities.get_mut(id) else { return };
        *row = Entity { contacts: Contacts::empty(), ..body };

        let hit = self.travel(id, body.velocity + shift, Effort::OWN);
        let Some(row) = self.get_mut(id) else { return };
        row.contacts |= hit;
        row.velocity = stopped(row.velocity, hit, row.has(Behaviours::PROJECTILE));
        self.sense(id);
        match body.stance {
            Stance::Free => {}
            Stance::Climbing => self.finish_climb(id, body.velocity.y),
            Stance::Hanging => self.finish_hang(id),
        }
        self.check_fall(id);
    }

    /// Applies gravity and the tiles to a free body's velocity, and returns their push on it.
    fn accelerate(&self, body: &mut Entity<Role>) -> Vec2 {
        let medium = self.medium_of(body);
        if body.has(Behaviours::GRAVITY) {
            let pull = self.gravity * medium.weight;
            let limit = self.max_fall.abs().max(body.velocity.y * pull.signum());
            let onward = (body.velocity.y * pull.signum() + pull.abs()).min(limit);
            body.velocity.y =
                if pull == Fx::ZERO { body.velocity.y } else { onward * pull.signum() };
        }
        body.velocity += (medium.flow() - body.velocity) * medium.drag;

        let against = body.velocity.x.signum() * body.drift.get().signum() < 0;
        if !body.grounded() || body.velocity.y < Fx::ZERO {
            // Losing a conveyor's drag all at once would be a burst of speed, so it fades. Its help
            // just ends.
            let fading = (body.drift.get() * DRIFT_FADE).within(body.velocity.x);
            body.drift = if against { Narrow::new(fading) } else { Narrow::ZERO };
        } else if against && body.touches(Contacts::SLIDING) {
            body.velocity.x = Fx::ZERO;
        }
        medium.push() + Vec2::across(body.drift.get())
    }

    fn check_fall(&mut self, id: EntityId) {
        let Some(map) = self.map.bounds() else { return };
        let Some(body) = self.get(id).filter(|body| body.head().y >= map.max.y) else { return };
        let falls = body.has(Behaviours::COLLIDER) || body.has(Behaviours::GRAVITY);
        // The game gets a step in which to take it to the room below.
        let has_just_left =
            body.head().y - body.velocity.y < map.max.y && self.is_over_a_room(body);
        if falls
            && !has_just_left
            && let Some(body) = self.entities.get_mut(id)
        {
            body.hp = body.hp.min(0);
            self.incidents.push(Incident::FellOut(id));
        }
    }
}

/// `velocity` without the parts that run into what was `hit`.
fn stopped(mut velocity: Vec2, hit: Contacts, projectile: bool) -> Vec2 {
    if projectile && hit.intersects(Contacts::BLOCKED) {
        return Vec2::ZERO;
    }
    if Side::of(velocity.x).is_some_and(|side| hit.contains(Contacts::wall(side))) {
        velocity.x = Fx::ZERO;
    }
    if hit.contains(if velocity.y < Fx::ZERO { Contacts::CEILING } else { Contacts::FLOOR }) {
        velocity.y = Fx::ZERO;
    }
    velocity
}
