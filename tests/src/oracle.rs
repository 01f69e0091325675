//! The mover's invariant, checked with none of the mover's code: every cell and every pair, in
//! plain integers.

use ressort_core::prelude::*;

/// Left, top, right and bottom, in 65,536ths of a pixel.
type Edges = [i128; 4];

fn edges(body: &Entity<()>) -> Edges {
    let [x, y, hw, hh] = [body.centre().x, body.centre().y, body.half().x, body.half().y].map(bits);
    [x - hw, y - hh, x + hw, y + hh]
}

fn bits(length: Fx) -> i128 {
    length.to_bits().into()
}

fn shared(a: Edges, b: Edges) -> Option<Edges> {
    let both = [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])];
    (both[0] < both[2] && both[1] < both[3]).then_some(both)
}

/// Says which collider overlaps which solid, if any does.
pub fn overlap(world: &World<()>) -> Option<String> {
    overlap_of(world, Behaviours::COLLIDER)
}

/// Says which body that has `wanted` overlaps which solid, if any does.
pub fn overlap_of(world: &World<()>, wanted: Behaviours) -> Option<String> {
    let (map, size) = (world.map(), i128::from(world.map().tile_size().pixels()) << 16);
    let (columns, rows) = (i32::from(map.size().width), i32::from(map.size().height));
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(column, row)));
    let solids: Vec<Cell> =
        cells.filter(|&cell| map.tile(cell).flags.contains(TileFlags::SOLID)).collect();

    for body in world.entities().filter(|body| body.has(wanted)) {
        let area = edges(body);
        if area[0] < 0 || area[2] > i128::from(columns) * size {
            return Some(format!("{} is past a side of the map", body.id()));
        }
        for &cell in &solids {
            let (left, top) = (i128::from(cell.column) * size, i128::from(cell.row) * size);
            let Some([from, _, to, bottom]) = shared(area, [left, top, left + size, top + size])
            else {
                continue;
            };
            // Under a straight line, a rectangle has area exactly if one of its lower corners is under it.
            let (first, last) =
                map.tile(cell).floor.map_or((size, size), |f| (bits(f.left), bits(f.right)));
            let is_under =
                |x: i128| (top + size - bottom) * size < first * size + (last - first) * (x - left);
            if is_under(from) || is_under(to) {
                return Some(format!("{} is inside the tile at {cell}", body.id()));
            }
        }
        let others = world
            .entities()
            .filter(|other| other.has(Behaviours::SOLID) && other.id() != body.id());
        if let Some(other) = others.into_iter().find(|other| shared(area, edges(other)).is_some()) {
            return Some(format!("{} is inside {}", body.id(), other.id()));
        }
    }
    None
}
