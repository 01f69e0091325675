//! The one shape that bodies collide with.

use crate::math::{Aabb, Fx, Vec2};
use crate::sim::tile_map::TileId;
use crate::sim::{Cell, Entity, EntityId, Floor, Side, TileFlags, TileMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Edge,
    Tile(TileId),
    Entity(EntityId),
}

/// The part of a box that lies under a straight line.
///
/// A body rests on the highest point that is under any part of it, so on a slope it stands on one
/// corner. Heights round up, the same from either side, so rounding never lets a body in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(super) area: Aabb,
    floor: Floor,
    /// Otherwise it is a ledge, and only its top exists.
    pub(super) solid: bool,
    pub(super) owner: Owner,
}

impl Block {
    #[inline]
    fn full(area: Aabb, solid: bool, owner: Owner) -> Self {
        let depth = area.size().y;
        Self { area, floor: Floor { left: depth, right: depth }, solid, owner }
    }

    pub(super) fn edge(area: Aabb) -> Self {
        Self::full(area, true, Owner::Edge)
    }

    pub(crate) fn entity<Role>(entity: &Entity<Role>, solid: bool) -> Self {
        Self::full(entity.bounds(), solid, Owner::Entity(entity.id))
    }

    #[inline]
    pub(crate) fn tile(map: &TileMap, cell: Cell, id: TileId) -> Self {
        let tile = map.kind(id);
        let full =
            Self::full(map.cell_bounds(cell), tile.has_any(TileFlags::SOLID), Owner::Tile(id));
        Self { floor: tile.floor.unwrap_or(full.floor), ..full }
    }

    /// The side that the line rises toward.
    #[inline]
    pub(super) fn uphill(&self) -> Option<Side> {
        Side::of(self.floor.right - self.floor.left)
    }

    /// Whether the line is steeper than 45°.
    pub(super) fn is_steep(&self) -> bool {
        (self.floor.right - self.floor.left).abs() > self.area.size().x
    }

    /// How far sideways a body must go to drop by `drop` along the line. It rounds up.
    pub(super) fn run_for(&self, drop: Fx) -> Fx {
        drop.mul_div(self.area.size().x, (self.floor.right - self.floor.left).abs()) + Fx::EPSILON
    }

    /// The greatest height of the line under `body`, which may be outside the box.
    #[inline]
    fn peak(&self, body: &Aabb) -> Fx {
        let x = match self.uphill() {
            None => return self.floor.left,
            Some(Side::Left) => body.min.x,
            Some(Side::Right) => body.max.x,
        };
        let width = self.area.size().x.to_bits();
        let along = (x - self.area.min.x).to_bits().clamp(0, width);
        let sum = self.floor.left.to_bits() * (width - along) + self.floor.right.to_bits() * along;
        Fx::from_bits(-(-sum).div_euclid(width))
    }

    /// The y that the feet of `body` would rest at, or `None` over the block's empty part.
    #[inline]
    pub(super) fn top(&self, body: &Aabb) -> Option<Fx> {
        let peak = self.peak(body);
        (peak >= Fx::ZERO).then(|| (self.area.max.y - peak).max(self.area.min.y))
    }

    /// Whether the feet of `body` are on or above the line, even where that is outside the box.
    pub(super) fn is_below(&self, body: &Aabb) -> bool {
        body.max.y <= self.area.max.y - self.peak(body)
    }

    /// Whether `body`, resting on this block, has only a steep part of it underfoot.
    pub(super) fn is_steep_under(&self, body: &Aabb) -> bool {
        let on_the_face = match self.uphill() {
            None => return false,
            Some(Side::Left) => body.min.x >= self.area.min.x,
            Some(Side::Right) => body.max.x <= self.area.max.x,
        };
        on_the_face && self.is_steep() && self.peak(body) <= self.area.size().y
    }

    /// How much width the block shares with `body`. It is 0 or less if they share none.
    #[inline]
    pub(super) fn shared_width(&self, body: &Aabb) -> Fx {
        body.max.x.min(self.area.max.x) - body.min.x.max(self.area.min.x)
    }

    #[inline]
    pub(super) fn spans(&self, body: &Aabb) -> bool {
        body.min.x < self.area.max.x && self.area.min.x < body.max.x
    }

    /// Whether there is something solid directly above or below `body`, or in it.
    #[inline]
    pub(super) fn is_solid_in_line_with(&self, body: &Aabb) -> bool {
        self.solid && self.spans(body) && self.peak(body) > Fx::ZERO
    }

    /// Whether `body` shares any area with something solid.
    #[inline]
    pub(super) fn overlaps(&self, body: &Aabb) -> bool {
        self.area.overlaps(body) && self.is_solid_in_line_with(body) && !self.is_below(body)
    }

    /// Whether `body` rests on this block.
    #[inline]
    pub(super) fn supports(&self, body: &Aabb) -> bool {
        self.spans(body) && self.top(body) == Some(body.max.y)
    }

    /// How far `body` must go toward `side` to reach the block's columns, and to leave them.
    #[inline]
    pub(super) fn ahead(&self, body: &Aabb, side: Side) -> (Fx, Fx) {
        match side {
            Side::Right => (self.area.min.x - body.max.x, self.area.max.x - body.min.x),
            Side::Left => (body.min.x - self.area.max.x, body.max.x - self.area.min.x),
        }
    }

    /// For each of the block's five sides, a linear measure that is negative beyond it.
    pub(crate) fn sides(&self, point: Vec2) -> [i128; 5] {
        let bits = |length: Fx| i128::from(length.to_bits());
        let (near, far) = (point - self.area.min, self.area.max - point);
        let under_the_line = match self.uphill() {
            None => bits(self.floor.left - far.y),
            Some(_) => {
                bits(self.floor.left) * bits(far.x) + bits(self.floor.right) * bits(near.x)
                    - bits(far.y) * bits(self.area.size().x)
            }
        };
        [bits(near.x), bits(far.x), bits(near.y), bits(far.y), under_the_line]
    }
}
