//! Going from one room to another.

use alloc::{string::String, vec::Vec};

use super::edition::missing;
use super::{Elsewhere, Guest, Room, Way};
use crate::Diagnostic;
use crate::math::{Fx, Reader, Shared, State, Vec2, Visitor};
use crate::sim::scene::{BlueprintId, Site};
use crate::sim::{
    Behaviours, Border, Entity, EntityId, EntityState, Opening, PlaceError, Stance, Template, World,
};

/// What becomes of a room that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    /// It stands still, and is found as it was left.
    Keep,
    /// It is made anew from its scene.
    Reset,
    /// It is made anew, but the spawns that are gone stay so, unless they have one of these behaviours. So enemies can come
    /// back and crates go home, while a key stays taken. Roles start again from their default.
    Refill(Behaviours),
}

/// How a run came into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// The room has just been made from its scene, so its entities have the default role.
    pub is_new: bool,
    /// The side by which the room before was left, unless that was by a door.
    pub over: Option<Border>,
}

/// What the last step did about rooms. Like its events, that is no part of the state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings {
    /// The names of those that it entered, found no space in, or did not find. A replay depends on them.
    pub(crate) tried: Vec<String>,
    pub(crate) last: Option<Arrival>,
    /// The ids that its travellers had before.
    pub(crate) departed: Vec<EntityId>,
    /// It only has to differ after each.
    pub(crate) count: u32,
}

impl State for Crossings {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn read(_: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Self::default())
    }
}

/// Where in a room the first traveller comes in.
#[derive(Clone, Copy)]
enum Landing<'a> {
    Door(&'a str),
    /// With its feet at or near this point.
    Place(Vec2),
    /// Across from this side of the room before, so many pixels farther along it.
    Edge(Border, Fx),
}

impl<Role: EntityState> World<Role> {
    /// Takes the run through a `way` of this room, at once. The first of the `travellers` is the one that is at it.
    ///
    /// They keep their role, health, speed, name and keys, and each is given its new id. Every other id names
    /// nothing until the run is back in its room. A new room leaves out what is named as the first traveller, or as
    /// one that has `camtarget`, so each room can spawn a player of its own to start with.
    ///
    /// ```
    /// # use ressort_core::{prelude::*, sim::Leave};
    /// fn wander(world: &mut World<()>, hero: &mut EntityId) {
    ///     if let Some(way) = world.way_out(*hero) {
    ///         world.go_through(&way, [hero], Leave::Keep).ok();
    ///     }
    /// }
    /// ```
    ///
    /// # Errors
    /// If the room or its door is missing, a traveller is gone, or there is no space for one. Nothing has
    /// changed then.
    pub fn go_through<'a>(
        &mut self,
        way: &Way,
        travellers: impl IntoIterator<Item = &'a mut EntityId>,
        leave: Leave,
    ) -> Result<Arrival, PlaceError> {
        let landing = match &way.opening {
            Opening::Door { arrives, .. } => Landing::Door(&arrives.text),
            &Opening::Edge { border, shift, .. } => {
                Landing::Edge(border, -shift * way.level.scene.tile.pixels())
            }
        };
        let room = way.to.as_ref().ok_or(PlaceError::NoSuchRoom)?;
        self.travel_to(&room.text, landing, travellers.into_iter().collect(), leave)
    }

    /// Takes the run to a `door` of any `room`, as [`go_through`](Self::go_through) does. It is for coming
    /// back at a save point.
    ///
    /// # Errors
    /// As for that.
    pub fn go_to<'a>(
        &mut self,
        room: &str,
        door: &str,
        travellers: impl IntoIterator<Item = &'a mut EntityId>,
        leave: Leave,
    ) -> Result<Arrival, PlaceError> {
        self.travel_to(room, Landing::Door(door), travellers.into_iter().collect(), leave)
    }

    /// Takes the run to any `room`, with the first traveller's `feet` at a point there, or at the nearest that is
    /// [safe](Self::bring_back). Otherwise it does as [`go_through`](Self::go_through) does.
    ///
    /// # Errors
    /// As for that.
    pub fn go_to_place<'a>(
        &mut self,
        room: &str,
        feet: Vec2,
        travellers: impl IntoIterator<Item = &'a mut EntityId>,
        leave: Leave,
    ) -> Result<Arrival, PlaceError> {
        self.travel_to(room, Landing::Place(feet), travellers.into_iter().collect(), leave)
    }

    fn travel_to(
        &mut self,
        room: &str,
        landing: Landing<'_>,
        travellers: Vec<&mut EntityId>,
        leave: Leave,
    ) -> Result<Arrival, PlaceError> {
        let atlas = self.atlas.clone();
        if self.crossings.tried.iter().all(|it| it != room) {
            self.crossings.tried.push(room.into());
        }
        let site = atlas.room(room).map_err(|_| PlaceError::NoSuchRoom)?;
        let (mut next, ids) = (self.clone(), Vec::from_iter(travellers.iter().map(|id| **id)));
        let before = self.map.bounds().unwrap_or_default().max;
        let (bodies, is_new) = next.change_room(site, &ids, leave)?;
        next.crossings.departed = ids;
        let ids = next.let_in(&bodies, landing, before)?;
        let over = if let Landing::Edge(border, _) = landing { Some(border) } else { None };
        let arrival = Arrival { is_new, over };
        (next.crossings.last, next.crossings.count) =
            (Some(arrival), next.crossings.count.wrapping_add(1));
        // A query that this was called from may still be going through its list.
        core::mem::swap(&mut next.scratch, &mut self.scratch);
        *self = next;
        travellers.into_iter().zip(ids).for_each(|(traveller, id)| *traveller = id);
        Ok(arrival)
    }

    /// Takes the travellers out, and makes `site` the world's room. It also returns whether that is new.
    fn change_room(
        &mut self,
        site: &Site,
        travellers: &[EntityId],
        leave: Leave,
    ) -> Result<(Vec<Entity<Role>>, bool), PlaceError> {
        let (mut left, mut guests) = (self.rooms.left().to_vec(), self.rooms.guests().to_vec());
        let (mut bodies, mut players) = (Vec::new(), Vec::new());
        for &id in travellers {
            let body = *self.get(id).ok_or(PlaceError::Gone)?;
            if bodies.is_empty() || body.has(Behaviours::CAMTARGET) {
                players.extend(self.name(id).map(String::from));
            }
            bodies.push(Entity {
                blueprint: body.blueprint.and_then(|it| self.as_guest(it, &mut guests)),
                ..body
            });
            self.despawn(id);
        }

        let find = |left: &[Shared<super::Left<Role>>], name: &String| {
            left.binary_search_by(|it| it.name.cmp(name))
        };
        let before = self.swap_room(Room::bare(site));
        match (leave, find(&left, &before.level.scene.name)) {
            (Leave::Keep, Err(gap)) => {
                left.insert(gap, self.put_away(before, self.rooms.made_after))
            }
            (Leave::Refill(returning), Err(gap)) => {
                let mut gone = missing(&before.level, &before.entities);
                let returns = Vec::from_iter(
                    before.level.placements().map(|it| it.1.template.behaviours.has_any(returning)),
                );
                gone.retain(|&row| !returns[usize::from(row)]);
                left.insert(gap, self.refilled(before.level, gone));
            }
            _ => {}
        }
        let kept = find(&left, &site.level.scene.name).ok().map(|found| left.remove(found));
        if let Some(kept) = &kept {
            let room = self.take_out(kept).map_err(|_| PlaceError::NoSuchRoom)?;
            self.swap_room(room);
            self.rooms.made_after = kept.made_after;
        } else {
            self.rooms.made_after = self.entities.spawned;
            self.furnish().map_err(|_| PlaceError::NoSuchRoom)?;
            let is_player = |id: &EntityId| players.iter().any(|it| Some(&**it) == self.name(*id));
            for id in Vec::from_iter(self.entities().map(Entity::id).filter(is_player)) {
                self.despawn(id);
            }
        }
        self.incidents.clear();
        self.rooms.elsewhere = Some(Shared::under(Elsewhere { left, guests }, self.rules.game));
        Ok((bodies, kept.is_none()))
    }

    /// An id for a blueprint of this room that holds in any other.
    fn as_guest(&self, blueprint: BlueprintId, guests: &mut Vec<Guest>) -> Option<BlueprintId> {
        if blueprint.as_guest().is_some() {
            return Some(blueprint);
        }
        let is_known =
            |it: &Guest| (it.home.digest, it.blueprint) == (self.level.digest, blueprint);
        BlueprintId::of_guest(guests.iter().position(is_known).unwrap_or_else(|| {
            guests.push(Guest { home: self.level.clone(), blueprint });
            guests.len() - 1
        }))
    }

    /// Spawns the travellers, from a room whose map ended at `before`.
    fn let_in(
        &mut self,
        bodies: &[Entity<Role>],
        landing: Landing<'_>,
        before: Vec2,
    ) -> Result<Vec<EntityId>, PlaceError> {
        let lead = bodies.first().ok_or(PlaceError::Gone)?;
        let at = match landing {
            Landing::Door(name) => {
                let area =
                    self.scene().door(name).ok_or(PlaceError::NoSuchDoor)?.area(self.scene());
                let feet = Vec2::new(area.centre().x, area.max.y);
                let centre = self.map.stand(feet, lead.half());
                if self.fits(lead, centre) { Some(centre) } else { self.safe_place(lead, feet) }
            }
            Landing::Place(feet) => self.safe_place(lead, feet),
            Landing::Edge(border, shift) => self.across(lead, border, shift, before),
        };
        let at = at.ok_or(PlaceError::InsideSolid)?;
        let (feet, near) = (at + Vec2::down(lead.half().y), self.map.tile_size().length() * 2);
        let mut ids = Vec::new();
        for body in bodies {
            // One that was beside the first, or riding it, still is.
            let offset = body.centre - lead.centre;
            let is_along = offset.length() <= near && self.line_of_sight(at, at + offset);
            let spots = is_along
                .then_some(at + offset)
                .into_iter()
                .chain([feet - Vec2::down(body.half().y)]);
            let centre =
                { spots }.find(|&it| self.fits(body, it)).or_else(|| self.safe_place(body, feet));
            let Entity {
                kind, behaviours, hp, facing, velocity, corner_correction, blueprint, ..
            } = *body;
            let half = body.half();
            let template = Template {
                kind,
                half,
                behaviours,
                hp,
                facing,
                velocity,
                corner_correction,
                blueprint,
            };
            let id = self.spawn(&template, centre.ok_or(PlaceError::InsideSolid)?, body.role)?;
            if body.stance == Stance::Climbing {
                self.climb(id, body.velocity.y);
            }
            ids.push(id);
        }
        self.rooms.in_doorway.clone_from(&ids);
        self.clear_doorways();
        Ok(ids)
    }

    pub(super) fn fits(&self, body: &Entity<Role>, centre: Vec2) -> bool {
        self.check_room(None, centre, body.half(), body.behaviours).is_ok()
    }

    /// Where a body comes in that left a map by `border`. It can step up by half a tile.
    fn across(&self, body: &Entity<Role>, border: Border, shift: Fx, before: Vec2) -> Option<Vec2> {
        let (end, half, along) =
            (self.map.bounds()?.max, body.half(), border.along(body.centre) + shift);
        let centre = match border {
            Border::Left => Vec2::new(end.x - half.x, along),
            Border::Right => Vec2::new(half.x, along),
            Border::Top => Vec2::new(along, end.y + body.centre.y.max(-half.y)),
            Border::Bottom => Vec2::new(along, (body.centre.y - before.y).min(half.y)),
        };
        let is_beside = (Fx::ZERO..=border.along(end)).contains(&along)
            || border.outward().x != Fx::ZERO && along < Fx::ZERO;
        let most = if border == Border::Bottom { 0 } else { self.map.tile_size().pixels() / 2 };
        (0..=most).map(|up| centre - Vec2::int(0, up)).find(|&it| is_beside && self.fits(body, it))
    }
}
