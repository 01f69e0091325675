//! The open tiles that a body is in: water, currents, geysers and wind.

use crate::math::{Aabb, Fx, Vec2};
use crate::sim::{Behaviours, Entity, EntityState, Tick, Tile, TileFlags, World};

/// Speeds along one axis, taken together: the strongest one way plus the strongest the other way.
/// So two tiles of one conveyor push as one does, and opposite ones cancel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pull {
    least: Fx,
    most: Fx,
}

impl Pull {
    pub(super) const NONE: Self = Self { least: Fx::ZERO, most: Fx::ZERO };

    pub(super) fn with(self, speed: Fx) -> Self {
        Self { least: self.least.min(speed), most: self.most.max(speed) }
    }

    pub(super) fn sum(self) -> Fx {
        self.least + self.most
    }
}

/// Every open tile that any part of a box is in, taken together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Medium {
    push: [Pull; 2],
    flow: [Pull; 2],
    pub(super) drag: Fx,
    pub(crate) weight: Fx,
    pub(crate) pace: Fx,
}

impl Medium {
    const AIR: Self = Self {
        push: [Pull::NONE; 2],
        flow: [Pull::NONE; 2],
        drag: Fx::ZERO,
        weight: Fx::ONE,
        pace: Fx::ONE,
    };

    fn with(self, tile: &Tile) -> Self {
        let add = |[x, y]: [Pull; 2], speed: Vec2| [x.with(speed.x), y.with(speed.y)];
        // Of two factors, the one farther from 1 wins, so plain air never cancels anything.
        let stronger = |a: Fx, b: Fx| core::cmp::max_by_key(a, b, |&n| ((n - Fx::ONE).abs(), n));
        Self {
            push: add(self.push, tile.push),
            flow: add(self.flow, tile.flow),
            drag: self.drag.max(tile.drag.min(Fx::ONE)),
            weight: stronger(self.weight, tile.weight),
            pace: stronger(self.pace, tile.pace),
        }
    }

    /// In pixels a step.
    pub(super) fn push(&self) -> Vec2 {
        Vec2::new(self.push[0].sum(), self.push[1].sum()).map(Tick::speed)
    }

    /// In pixels a step.
    pub(super) fn flow(&self) -> Vec2 {
        Vec2::new(self.flow[0].sum(), self.flow[1].sum()).map(Tick::speed)
    }

    /// Whether it leaves a still body still.
    pub(super) fn is_calm(&self) -> bool {
        self.push() == Vec2::ZERO && self.flow() == Vec2::ZERO
    }

    /// Whether a body could hover here.
    pub(crate) fn lifts(&self) -> bool {
        self.drag > Fx::ZERO || self.weight < Fx::ONE || self.push().y < Fx::ZERO
    }
}

impl<Role: EntityState> World<Role> {
    pub(crate) fn medium(&self, area: Aabb) -> Medium {
        if self.map.is_plain(|| area) {
            return Medium::AIR;
        }
        let tiles = self.map.cells(area).map(|cell| self.map.tile(cell));
        let open = tiles.filter(|tile| !tile.has_any(TileFlags::GROUND) && **tile != Tile::EMPTY);
        open.fold(Medium::AIR, Medium::with)
    }

    /// The medium as it acts on `body`. Only colliders feel tiles.
    pub(crate) fn medium_of(&self, body: &Entity<Role>) -> Medium {
        if body.has(Behaviours::COLLIDER) { self.medium(body.bounds()) } else { Medium::AIR }
    }
}
