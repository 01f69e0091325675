//! Every change to a box or a tile that is not a move. Each is made only where there is room.

use super::sweep::Sweep;
use super::{Block, WORLD_LIMIT};
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::narrow::{Narrow, NarrowPair};
use crate::sim::{
    Behaviours, Cell, Contacts, Entity, EntityId, EntityState, Template, TileFlags, TileMap, World,
};

/// Why the world refused a change. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The collider would be in a solid tile, in a solid entity, or past a side of the map.
    #[error("it would be inside a solid")]
    InsideSolid,
    /// The solid would cover this collider.
    #[error("it would bury entity {0}")]
    Buries(EntityId),
    /// A half width or height is outside [`Template::HALF`].
    #[error("a half width or height is not from 0.5 to 1024 pixels")]
    BadSize,
    /// The place is beyond [`WORLD_LIMIT`], or the cell is not on the map.
    #[error("it would be out of the world")]
    OutOfWorld,
    /// There are already [`MAX_ENTITIES`](crate::sim::MAX_ENTITIES).
    #[error("there is no room for another entity")]
    Full,
    /// The entity is gone.
    #[error("there is no such entity")]
    Gone,
    /// The scene has no tile with this symbol.
    #[error("there is no tile `{0}`")]
    UnknownTile(char),
    /// No place that was given has a safe spot near it.
    #[error("there is no safe place")]
    NoSafePlace,
    /// The run has no room of that name, or it does not load.
    #[error("there is no such room")]
    NoSuchRoom,
    /// The room has no door of that name.
    #[error("there is no such door")]
    NoSuchDoor,
}

impl<Role: EntityState> World<Role> {
    /// Puts an entity somewhere else at once. It keeps its velocity, and lets go of what it held.
    ///
    /// # Errors
    /// If there is no room for it there.
    pub fn teleport(&mut self, id: EntityId, centre: Vec2) -> Result<(), PlaceError> {
        let body = *self.get(id).ok_or(PlaceError::Gone)?;
        self.check_room(Some(id), centre, body.half(), body.behaviours)?;
        self.let_go(id);
        if let Some(row) = self.get_mut(id) {
            (row.contacts, row.drift) = (Contacts::empty(), Narrow::ZERO);
        }
        self.reshape(&body, centre, body.half());
        Ok(())
    }

    /// Gives an entity another size, with its feet where they are.
    ///
    /// It grows only into free space. Beside a wall it grows away from the wall, and on a slope it
    /// stays on the slope.
    ///
    /// # Errors
    /// If there is no room, such as for standing up in a low tunnel.
    pub fn resize(&mut self, id: EntityId, half: Vec2) -> Result<(), PlaceError> {
        let body = *self.get(id).ok_or(PlaceError::Gone)?;
        let centre = body.feet() - Vec2::down(half.y);
        let refusal = match self.check_room(Some(id), centre, half, body.behaviours) {
            Err(refusal @ (PlaceError::InsideSolid | PlaceError::Buries(_))) => Some(refusal),
            other => other.map(|()| None)?,
        };
        let widening = half.x - body.half().x;
        let centre = match refusal {
            None if body.grounded() && widening < Fx::ZERO => {
                self.lowered(&body, centre, half, -widening).unwrap_or(centre)
            }
            None => centre,
            Some(refusal) => self.room_to_widen(&body, centre, half).ok_or(refusal)?,
        };
        self.reshape(&body, centre, half);
        Ok(())
    }

    /// Changes what an entity takes part in.
    ///
    /// # Errors
    /// If that would make it a collider inside a solid, or a solid over a collider.
    pub fn set_behaviours(
        &mut self,
        id: EntityId,
        behaviours: Behaviours,
    ) -> Result<(), PlaceError> {
        let body = *self.get(id).ok_or(PlaceError::Gone)?;
        self.check_room(Some(id), body.centre, body.half(), behaviours)?;
        self.entities.set_behaviours(id, behaviours);
        if !behaviours.has(Behaviours::COLLIDER) {
            self.let_go(id);
            if let Some(row) = self.get_mut(id) {
                (row.contacts, row.carrier, row.drift) = (Contacts::empty(), None, Narrow::ZERO);
            }
        }
        self.reshape(&body, body.centre, body.half());
        Ok(())
    }

    /// Changes a tile to the one with this symbol, such as a door to `.`. Snapshots hold only the
    /// cells that differ from the scene.
    ///
    /// # Errors
    /// If the tile would bury a collider, or there is no such symbol or cell.
    pub fn set_tile(&mut self, cell: Cell, symbol: char) -> Result<(), PlaceError> {
        let tile = self.map.id_of(symbol).ok_or(PlaceError::UnknownTile(symbol))?;
        self.map.id_at(cell).ok_or(PlaceError::OutOfWorld)?;
        let block = Block::tile(&self.map, cell, tile);
        let buried =
            |body: &Entity<Role>| body.has(Behaviours::COLLIDER) && block.overlaps(&body.bounds());
        if let Some(body) = self.entities.overlapping(block.area, buried).next() {
            return Err(PlaceError::Buries(body.id));
        }
        self.map.set(cell, tile);
        self.entities.close_lanes(block.area);
        self.settle_around(block.area);
        Ok(())
    }

    /// Checks that entity `id`, or a new one, could have this box and these behaviours.
    pub(crate) fn check_room(
        &self,
        id: Option<EntityId>,
        centre: Vec2,
        half: Vec2,
        behaviours: Behaviours,
    ) -> Result<(), PlaceError> {
        let area = Aabb::around(centre, half);
        if !Template::HALF.contains(&half.x) || !Template::HALF.contains(&half.y) {
            return Err(PlaceError::BadSize);
        } else if centre.x.abs().max(centre.y.abs()) > WORLD_LIMIT {
            return Err(PlaceError::OutOfWorld);
        } else if behaviours.has(Behaviours::COLLIDER) && self.is_solid(area, id) {
            return Err(PlaceError::InsideSolid);
        } else if !behaviours.has(Behaviours::SOLID) {
            return Ok(());
        }
        let mut covered = self.overlapping(area, Behaviours::COLLIDER).map(Entity::id);
        covered
            .find(|&other| Some(other) != id)
            .map_or(Ok(()), |other| Err(PlaceError::Buries(other)))
    }

    fn reshape(&mut self, before: &Entity<Role>, centre: Vec2, half: Vec2) {
        self.entities.set_box(before.id, centre, half);
        self.settle(before.id);
        if before.behaviours.carries() {
            self.settle_around(before.bounds());
        }
    }

    /// Where a box that does not fit at `centre` fits instead, by having grown to one side only or
    /// by standing higher on its slope.
    fn room_to_widen(&mut self, body: &Entity<Role>, centre: Vec2, half: Vec2) -> Option<Vec2> {
        let widening = Some(half.x - body.half().x).filter(|&more| more > Fx::ZERO)?;
        let fits =
            |world: &Self, at| world.check_room(Some(body.id), at, half, body.behaviours).is_ok();
        let aside = [-widening, widening].map(|shift| centre + Vec2::across(shift));
        // Both sides fit only if the middle does, so trying left first favours neither.
        if let Some(at) = aside.into_iter().find(|&at| fits(self, at)) {
            return Some(at);
        }
        let raised = centre - Vec2::down(widening);
        let in_a_dip = body.grounded() && widening <= body.half().y && fits(self, raised);
        in_a_dip.then(|| self.lowered(body, raised, half, widening))?
    }

    /// The centre of a box after it is set down on a floor within `depth`, if there is one.
    pub(super) fn lowered(
        &mut self,
        body: &Entity<Role>,
        centre: Vec2,
        half: Vec2,
        depth: Fx,
    ) -> Option<Vec2> {
        let trial = Entity { centre, half: NarrowPair::new(half), ..*body };
        let (area, reach) = (trial.bounds(), depth + Fx::EPSILON);
        let left = self.among_obstacles(
            &trial,
            area.swept(Vec2::down(reach)),
            true,
            |_| false,
            |_, blocks| Sweep { body: area, blocks }.fall(reach),
        );
        (left > Fx::ZERO).then_some(centre + Vec2::down(reach - left))
    }
}

impl TileMap {
    /// The centre of a box that a scene puts with its `feet` on a cell's bottom edge. In a cell
    /// that is partly filled, such as a slope, it stands on the floor instead. From above, it is in the middle.
    pub(crate) fn stand(&self, feet: Vec2, half: Vec2) -> Vec2 {
        if self.is_top_down() {
            return feet - Vec2::down(self.tile_size().length() / 2);
        }
        let centre = feet - Vec2::down(half.y);
        let floor = |inside: Vec2| {
            let cell = self.cell_at(feet - inside);
            let tile = self.tile(cell);
            if tile.floor.is_none() || !tile.has_any(TileFlags::SOLID) {
                return None;
            }
            Block::tile(self, cell, self.id_at(cell)?).top(&Aabb::around(centre, half))
        };
        // Feet on the line between two cells are in both.
        let floors = [Fx::ZERO, Fx::EPSILON].map(|left| floor(Vec2::new(left, Fx::EPSILON)));
        floors.into_iter().flatten().min().map_or(centre, |top| Vec2::new(centre.x, top - half.y))
    }
}
