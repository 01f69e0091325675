//! Which passage a body is at.

use alloc::sync::Arc;
use core::ops::Deref;

use crate::math::{Fx, Vec2};
use crate::sim::scene::Level;
use crate::sim::{Border, Contacts, Entity, EntityId, EntityState, Passage, World};

/// A [`Passage`] that a body is at, for [`World::go_through`].
#[derive(Clone, Debug)]
pub struct Way {
    pub(super) level: Arc<Level>,
    position: usize,
}

impl Deref for Way {
    type Target = Passage;

    fn deref(&self) -> &Passage {
        &self.level.scene.passages[self.position]
    }
}

impl<Role: EntityState> World<Role> {
    /// The way that a body is leaving the room by: a shared edge that it is crossing, or a door to another
    /// room that it touches. The door that it has arrived at counts once it has stepped out of that.
    pub fn way_out(&self, id: EntityId) -> Option<Way> {
        let body = self.get(id)?;
        let is_crossed = |it: &Passage| {
            it.border().is_some_and(|border| {
                it.shares(self.scene(), border, body.centre) && self.is_crossing(body, border)
            })
        };
        let is_entered = |it: &Passage| {
            it.to.is_some() && self.is_in_door(body, it) && !self.rooms.in_doorway.contains(&id)
        };
        self.way(is_crossed).or_else(|| self.way(is_entered))
    }

    /// The door that a body touches, wherever that leads. It is for a door that takes a button, or a save point.
    pub fn door_at(&self, id: EntityId) -> Option<Way> {
        let body = self.get(id)?;
        self.way(|it| self.is_in_door(body, it))
    }

    fn way(&self, wanted: impl Fn(&Passage) -> bool) -> Option<Way> {
        let position = self.scene().passages.iter().position(wanted)?;
        Some(Way { level: self.level.clone(), position })
    }

    fn is_in_door(&self, body: &Entity<Role>, passage: &Passage) -> bool {
        passage.border().is_none() && passage.area(self.scene()).overlaps(&body.bounds())
    }

    fn is_crossing(&self, body: &Entity<Role>, border: Border) -> bool {
        let Some(map) = self.map.bounds() else { return false };
        let (area, speed) = (body.bounds(), body.velocity.dot(border.outward()));
        let (gap, wall) = match border {
            Border::Top => return body.centre.y < map.min.y && speed >= Fx::ZERO,
            Border::Bottom => return body.centre.y > map.max.y && speed >= Fx::ZERO,
            Border::Left => (area.min.x - map.min.x, Contacts::LEFT),
            Border::Right => (map.max.x - area.max.x, Contacts::RIGHT),
        };
        // A side is a wall, so a body goes just before it would lose its speed against that.
        let is_about_to = speed > Fx::ZERO && gap <= speed * 2;
        let rest = area.swept(Vec2::across(gap * border.outward().x));
        gap <= Fx::ZERO && body.touches(wall) || is_about_to && !self.is_solid(rest, Some(body.id))
    }

    /// Whether there is another room under a body.
    pub(in crate::sim) fn is_over_a_room(&self, body: &Entity<Role>) -> bool {
        self.scene().passages.iter().any(|it| it.shares(self.scene(), Border::Bottom, body.centre))
    }

    /// Lets those that have stepped out of the door that they came by go through it again.
    #[inline]
    pub(in crate::sim) fn clear_doorways(&mut self) {
        if !self.rooms.in_doorway.is_empty() {
            let mut ids = core::mem::take(&mut self.rooms.in_doorway);
            ids.retain(|&id| {
                self.get(id)
                    .is_some_and(|body| self.scene().doors().any(|it| self.is_in_door(body, it)))
            });
            self.rooms.in_doorway = ids;
        }
    }
}
