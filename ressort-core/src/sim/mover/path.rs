//! Entities that travel a scene's paths by themselves.

use crate::math::Vec2;
use crate::sim::scene::Route;
use crate::sim::{Entity, EntityId, EntityState, PathMode, Tick, TileMap, World};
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
    /// The velocity for this step of `body`.
    fn steer<Role>(&mut self, route: &Route, map: &TileMap, body: &Entity<Role>) -> Vec2 {
        let way_to = |stop: u32| {
            Some(map.stand(*route.stops.get(stop as usize)?, body.half()) - body.centre)
        };
        let mut way = way_to(self.stop);
        if way == Some(Vec2::ZERO) {
            if self.resting < route.wait {
                self.resting = self.resting + Tick(1);
                return Vec2::ZERO;
            }
            self.resting = Tick::ZERO;
            self.aim_at_next(route);
            way = way_to(self.stop);
        }
        way.unwrap_or_default().limited(route.speed)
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
        let (Some(route), Some(_)) = (route, self.get(id)) else { return false };
        self.leave_path(id);
        self.take_route(id, route);
        true
    }

    pub(crate) fn take_route(&mut self, id: EntityId, route: u16) {
        if let Some(body) = self.entities.get_mut(id) {
            body.on_path = true;
            self.followers.push(Follower {
                body: id,
                route,
                stop: 0,
                returning: false,
                resting: Tick::ZERO,
            });
        }
    }

    /// Takes a body off its path. It keeps its velocity.
    pub fn leave_path(&mut self, id: EntityId) {
        if self.get_mut(id).is_some_and(|body| core::mem::take(&mut body.on_path)) {
            self.followers.retain(|follower| follower.body != id);
        }
    }

    pub(super) fn steer_followers(&mut self) {
        for follower in &mut self.followers {
            let route = self.level.routes.get(usize::from(follower.route));
            if let Some((route, body)) = route.zip(self.entities.get_mut(follower.body)) {
                body.velocity = follower.steer(route, &self.map, body);
            }
        }
    }
}
