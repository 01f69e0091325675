//! Finding the way, and going it.

use ressort_core::math::Bearing;
use ressort_core::prelude::*;
use ressort_core::sim::{Flood, Neighbours, TileMap, sight_line};

use super::{Body, Region};

state! {
    /// The way from everywhere to one cell.
    #[derive(Clone, Debug)]
    pub(crate) struct Route {
        pub(crate) goal: Option<Cell>,
        pub(crate) flood: Flood,
    }
}

pub(crate) fn is_open(map: &TileMap, cell: Cell) -> bool {
    map.symbol(cell).is_some() && !map.tile(cell).has_any(TileFlags::SOLID)
}

/// A solid that is also a backdrop, such as a river, is seen across.
pub(super) fn can_see(map: &TileMap, from: Vec2, to: Vec2) -> bool {
    let hides =
        |cell| map.tile(cell).flags & (TileFlags::SOLID | TileFlags::BACKDROP) == TileFlags::SOLID;
    sight_line(map.cell_at(from), map.cell_at(to), hides)
}

impl Route {
    pub(super) fn new() -> Self {
        Self { goal: None, flood: Flood::new(Neighbours::Eight) }
    }

    /// Leads to `goal`, or if that is solid, to beside it.
    pub(super) fn lead_to(&mut self, map: &TileMap, goal: Cell) {
        if self.goal.replace(goal) != Some(goal) {
            let reach = i32::from(!is_open(map, goal));
            let around = (-reach..=reach)
                .flat_map(|row| (-reach..=reach).map(move |column| goal.offset(column, row)));
            self.flood.fill(map.size(), around, |cell| is_open(map, cell));
        }
    }

    /// From `at` to the middle of the next cell, or of the last one. `None` if there is no way.
    pub(super) fn ahead(&self, map: &TileMap, at: Vec2) -> Option<Vec2> {
        let here =
            self.goal.map(|_| map.cell_at(at)).filter(|&it| self.flood.distance(it).is_some())?;
        Some(map.cell_bounds(self.flood.downhill(here).unwrap_or(here)).centre() - at)
    }
}

/// Sets a body going at `velocity`, as fast as the ground lets it and never off the map.
pub(super) fn go(world: &mut Region, body: &Body, velocity: Vec2) {
    let (map, area) = (world.map(), body.bounds());
    let mut velocity = velocity * map.tile(map.cell_at(body.centre())).pace.min(Fx::ONE);
    if let Some(all) = map.bounds() {
        velocity.y = velocity.y.min(all.max.y - area.max.y).max(all.min.y - area.min.y);
    }
    if let Some(body) = world.get_mut(body.id()) {
        body.velocity = velocity;
        body.role.bearing = Bearing::of(velocity).unwrap_or(body.role.bearing);
    }
}
