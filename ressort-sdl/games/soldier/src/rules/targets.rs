//! What there is to shoot, and what shooting it does.

use ressort_core::prelude::*;
use ressort_core::sim::{Flood, Gait, Struck};

use super::{Body, CRATE, DRONE, Event, LIMPER, SWITCH, TARGET, Yard, tuning};

/// The tiles that a switch clears.
const DOOR: char = 'D';
/// The steps between two looks at the map for a drone.
pub(super) const THINKING: u32 = 10;

/// Moves each limper by its animation, and turns it at a wall or on a conveyor's edge.
pub(super) fn limp(world: &mut Yard, gait: &Gait) {
    world.sweep(TARGET, |world, body| {
        let ahead =
            body.feet() + Vec2::across(body.half().x * body.facing.sign()) - Vec2::down(Fx::ONE);
        let is_plain = world.floor_below(ahead, fx!(4)).is_some()
            && world.map().tile(world.map().cell_at(ahead + Vec2::int(0, 2))).push == Vec2::ZERO;
        let Some(row) = world.get_mut(body.id()).filter(|row| row.kind == LIMPER && row.grounded())
        else {
            return;
        };
        let is_blocked = row.touches(Contacts::wall(row.facing)) || !is_plain;
        row.facing = if is_blocked { -row.facing } else { row.facing };
        row.velocity.x =
            row.role.0.advance(gait, tuning::LIMP_SPEED * row.facing.sign(), is_blocked);
    });
}

/// Has each drone descend a flood from the soldier, when that is near enough.
pub(super) fn fly(world: &mut Yard, soldier: EntityId, flood: &mut Flood) {
    if !world.frame().0.is_multiple_of(THINKING) {
        return;
    }
    let Some(soldier) = world.get(soldier) else {
        return;
    };
    let map = world.map();
    let home = map.cell_at(soldier.centre());
    let is_near = |cell: Cell| {
        cell.column.abs_diff(home.column).max(cell.row.abs_diff(home.row)) <= tuning::DRONE_NOTICE
    };
    let is_noticed = world.of_kind(DRONE).any(|drone| is_near(map.cell_at(drone.centre())));
    flood.fill(if is_noticed { map.size() } else { Size::default() }, [home], |cell| {
        is_near(cell) && !map.tile(cell).has_any(TileFlags::SOLID | TileFlags::WATER)
    });
    world.sweep(TARGET, |world, body| {
        let cell = world.map().cell_at(body.centre());
        let is_far = flood.distance(cell) > Some(tuning::DRONE_SHYNESS);
        let next = if is_far { flood.downhill(cell) } else { None };
        let way =
            next.map_or(Vec2::ZERO, |next| world.map().cell_bounds(next).centre() - body.centre());
        world
            .get_mut(body.id())
            .filter(|row| row.kind == DRONE)
            .into_iter()
            .for_each(|row| row.velocity = way.limited(tuning::DRONE_SPEED));
    });
}

/// Fires along `direction`. Returns whether that finished a target.
pub(super) fn shoot(
    world: &mut Yard,
    soldier: EntityId,
    direction: Angle,
    events: &mut Events<Event>,
) -> bool {
    let Some(from) = world.get(soldier).map(|body| body.centre() - Vec2::down(tuning::GUN_HEIGHT))
    else {
        return false;
    };
    let to = from + Vec2::polar(direction, tuning::RANGE);
    let hit = world.ray(from, to, |body: &Body| body.has(TARGET) || body.has(Behaviours::SOLID));
    events.push(Event::Shot(hit.map_or(to, |hit| hit.point)));
    let Some(Struck::Entity(id)) = hit.map(|hit| hit.struck) else { return false };
    let Some(body) = world.get_mut(id).filter(|body| body.has(TARGET) || body.kind == CRATE) else {
        return false;
    };
    body.hp -= 1;
    let Some(body) = (body.hp <= 0).then(|| world.despawn(id)).flatten() else { return false };
    events.push(Event::Broke(body.centre()));
    if body.kind == SWITCH {
        let cells = world.map().bounds().map(|all| world.map().cells(all));
        for cell in cells.into_iter().flatten() {
            if world.map().symbol(cell) == Some(DOOR) && world.set_tile(cell, '.').is_ok() {
                events.push(Event::Broke(world.map().cell_bounds(cell).centre()));
            }
        }
    }
    body.has(TARGET)
}
