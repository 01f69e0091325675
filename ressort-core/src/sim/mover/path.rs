//! Entities that travel a scene's paths by themselves.

use crate::math::Vec2;
use crate::sim::scene::Route;
use crate::sim::{EntityId, EntityState, PathMode, Tick, World};
use crate::state;

state! {
    /// It aims at a stop from wherever it is, so one that was held up just goes on from there.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Follower {
        body: EntityId,
        route: u16,
        /// The stop that it is going to.
        stop: u32,
        returning: bool,
        resting: Tick,
    }
}

impl Follower {
    pub(crate) fn new(body: EntityId, route: u16) -> Self {
        Self { body, route, stop: 0, returning: false, resting: Tick::ZERO }
    }

    /// The velocity for this step of a body whose feet are at `feet`.
    fn steer(&mut self, route: &Route, feet: Vec2) -> Vec2 {
        if route.stops.get(self.stop as usize) == Some(&feet) {
            if self.resting < route.wait {
                self.resting = self.resting + Tick(1);
                return Vec2::ZERO;
            }
            self.resting = Tick::ZERO;
            self.aim_at_next(route);
        }
        let stop = route.stops.get(self.stop as usize);
        stop.map_or(Vec2::ZERO, |&stop| (stop - feet).limited(route.speed))
    }

    fn aim_at_next(&mut self, route: &Route) {
        let last = route.stops.len() as u32 - 1;
        if route.mode == PathMode::Bounce && self.stop == if self.returning { 0 } else { last } {
            self.returning = !self.returning;
        }
        self.stop = match route.mode {
            PathMode::Loop if self.stop == last => 0,
            _ if self.returning => self.stop.saturating_sub(1),
            _ => (self.stop + 1).min(last),
        };
    }
}

impl<Role: EntityState> World<Role> {
    /// Sets a body on the scene's path with this name, heading for its first stop. Returns whether
    /// there is such a path and such a body.
    pub fn take_path(&mut self, id: EntityId, name: &str) -> bool {
        let route = self.scene().paths.iter().position(|path| path.name.text == name);
        let route = route.and_then(|route| u16::try_from(route).ok());
        let Some(route) = route.filter(|_| self.get(id).is_some()) else { return false };
        self.leave_path(id);
        self.followers.push(Follower::new(id, route));
        true
    }

    /// Takes a body off its path. It keeps its velocity.
    pub fn leave_path(&mut self, id: EntityId) {
        self.followers.retain(|follower| follower.body != id);
    }

    /// Whether a path sets this body's velocity.
    pub fn is_on_path(&self, id: EntityId) -> bool {
        self.followers.iter().any(|follower| follower.body == id)
    }

    pub(super) fn steer_followers(&mut self) {
        for follower in &mut self.followers {
            let route = self.level.routes.get(usize::from(follower.route));
            if let Some((route, body)) = route.zip(self.entities.get_mut(follower.body)) {
                body.velocity = follower.steer(route, body.feet());
            }
        }
    }
}
