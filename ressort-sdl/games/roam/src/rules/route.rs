//! Finding the way, and going it.

use ressort_core::math::Bearing;
use ressort_core::prelude::*;
use ressort_core::sim::{Border, Flood, Neighbours, TileMap, sight_line};

use super::{Body, PLAYER, Region};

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

    /// Leads from `here` to a cell that was clicked on. For a solid one, that is as near as a walk can get.
    pub(super) fn follow_click(&mut self, world: &Region, here: Cell, goal: Cell) {
        let map = world.map();
        if world.rules().game < 2 || is_open(map, goal) || map.symbol(goal).is_none() {
            self.lead_to(map, goal);
        } else if self.goal.replace(goal) != Some(goal) {
            let apart = |a: Cell, b: Cell| (a.column - b.column).pow(2) + (a.row - b.row).pow(2);
            self.flood.fill(map.size(), [here], |cell| is_open(map, cell));
            let cells = map.bounds().into_iter().flat_map(|all| map.cells(all));
            let shore =
                cells.filter_map(|it| Some((apart(it, goal), self.flood.distance(it)?, it))).min();
            self.flood.fill(map.size(), shore.map(|it| it.2), |cell| is_open(map, cell));
        }
    }

    /// From `at` to the middle of the next cell, or of the last one. `None` if there is no way.
    pub(super) fn ahead(&self, map: &TileMap, at: Vec2) -> Option<Vec2> {
        let here =
            self.goal.map(|_| map.cell_at(at)).filter(|&it| self.flood.distance(it).is_some())?;
        Some(map.cell_bounds(self.flood.downhill(here).unwrap_or(here)).centre() - at)
    }
}

/// The side of the map by which `cell` lies beside another region, if it does.
pub(super) fn border_at(world: &Region, cell: Cell) -> Option<Border> {
    let (scene, middle) = (world.scene(), world.map().cell_bounds(cell).centre());
    scene.passages.iter().filter(|it| it.area(scene).contains(middle)).find_map(|it| it.border())
}

/// Lines a body up with its cell, if that is what gets it past a corner.
fn round_corner(world: &Region, body: &Body, velocity: Vec2) -> Vec2 {
    let (map, area) = (world.map(), body.bounds());
    let off = map.cell_bounds(map.cell_at(body.centre())).centre() - body.centre();
    let (ahead, aside) = if velocity.x.abs() >= velocity.y.abs() {
        (Vec2::across(velocity.x), Vec2::down(off.y))
    } else {
        (Vec2::down(velocity.y), Vec2::across(off.x))
    };
    let is_blocked = |by| world.is_solid(area.shifted(by), Some(body.id()));
    if is_blocked(ahead) && !is_blocked(ahead + aside) {
        aside.limited(velocity.length())
    } else {
        velocity
    }
}

/// Sets a body going at `velocity`, as fast as the ground lets it. Only a player can leave the map, and only
/// for another.
pub(super) fn go(world: &mut Region, body: &Body, velocity: Vec2) {
    let (map, area) = (world.map(), body.bounds());
    let here = map.cell_at(body.centre());
    let mut velocity = velocity * map.tile(here).pace.min(Fx::ONE);
    if world.rules().game >= 2 && velocity != Vec2::ZERO {
        velocity = round_corner(world, body, velocity);
    }
    let is_leaving = body.kind == PLAYER
        && border_at(world, here).is_some_and(|it| it.outward().y * velocity.y > Fx::ZERO);
    if let Some(all) = map.bounds().filter(|_| !is_leaving) {
        let (down, up) = (all.max.y - area.max.y, all.min.y - area.min.y);
        velocity.y = velocity.y.min(down).max(up);
    }
    if let Some(body) = world.get_mut(body.id()) {
        body.velocity = velocity;
        body.role.bearing = Bearing::of(velocity).unwrap_or(body.role.bearing);
    }
}
