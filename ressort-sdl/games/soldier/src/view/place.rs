//! Where he is: a firing range under the mountains, early in the morning. The sun is on the left.

use ressort_core::art::Color;
use ressort_core::math::digest;
use ressort_core::prelude::*;
use ressort_core::sim::{Floor, TileMap};
use ressort_core::view::{Camera, Canvas, Rect};

const SKY: [Color; 3] =
    [Color::new(74, 118, 184), Color::new(160, 186, 212), Color::new(252, 222, 180)];
const SUN: Color = Color::new(255, 246, 214);
const HAZE: Color = Color::new(226, 214, 200);
/// In the sun, and out of it.
const ROCK: [Color; 2] = [Color::new(178, 168, 186), Color::new(124, 134, 172)];
const SNOW: [Color; 2] = [Color::new(255, 240, 226), Color::new(190, 202, 230)];
const PINE: [Color; 2] = [Color::new(70, 110, 88), Color::new(38, 74, 78)];
const TIMBER: Color = Color::new(104, 84, 74);
const CANVAS: [Color; 2] = [Color::new(150, 150, 104), Color::new(98, 108, 86)];
const GRASS: [Color; 3] =
    [Color::new(190, 206, 98), Color::new(122, 164, 74), Color::new(66, 108, 66)];
const EARTH: Color = Color::new(128, 92, 68);
const SHADE: Color = Color::new(30, 30, 52);

/// From 0 to 255, and always the same for one place.
fn chance(salt: u8, x: i32, y: i32) -> i32 {
    (digest(&(salt, (x, y))).0 & 255) as i32
}

/// From 0 to `height`, in straight slopes with a corner at every `width`.
fn ridge(salt: u8, x: i32, width: i32, height: i32) -> i32 {
    let (corner, along) = (x.div_euclid(width), x.rem_euclid(width));
    let at = |it: i32| chance(salt, it, 0) / 2 + 128 * it.rem_euclid(2);
    (at(corner) * (width - along) + at(corner + 1) * along) * height / (256 * width)
}

/// How something that keeps this many percent of the camera's pace has scrolled: its left edge, and the row of its foot.
fn scrolled(camera: &Camera, percent: i32, ground: i32) -> (i32, i32) {
    const HORIZON: i32 = 246;
    (camera.scroll().x * percent / 100, HORIZON + (ground - HORIZON) * percent / 100)
}

/// All that is behind the map.
pub(super) fn draw_distance(canvas: &mut Canvas, camera: &Camera, map: &TileMap, age: u32) {
    let (end, floor) = (canvas.rect().max, map.bounds().map_or(Vec2::ZERO, |it| it.max));
    let ground = camera.to_canvas(floor).y - 96;
    canvas.gradient(Rect::new(0, 0, end.x, 120), SKY[0], SKY[1]);
    canvas.gradient(Rect::new(0, 120, end.x, 110), SKY[1], SKY[2]);
    canvas.fill(Rect::new(0, 230, end.x, end.y), SKY[2]);
    for (radius, opacity) in [(70, 20), (44, 30), (26, 60), (15, 255)] {
        canvas.disc(Point::new(96, 92), radius, SUN, opacity);
    }
    clouds(canvas, camera.scroll().x / 24 + (age / 20 % 100_000) as i32);
    mountains(canvas, scrolled(camera, 8, ground));
    for (percent, height, haze) in [(20, 16, 150), (35, 30, 105), (52, 52, 55)] {
        forest(canvas, scrolled(camera, percent, ground), height, haze);
    }
    camp(canvas, scrolled(camera, 76, ground), age);
}

fn clouds(canvas: &mut Canvas, left: i32) {
    for lot in left.div_euclid(170) - 1..left.div_euclid(170) + 5 {
        let (x, y) = (lot * 170 + chance(1, lot, 0) / 3 - left, 22 + chance(1, lot, 1) / 3);
        for row in 0..7 {
            let (width, inset) = (
                30 + chance(1, lot, 2) / 4,
                [22, 14, 16, 6, 0, 4, 18][row as usize] + chance(2, lot, row) / 48,
            );
            canvas.blend(
                Rect::new(x + inset, y + 2 * row, 2 * (width - inset), 2),
                if row < 5 { SUN } else { SKY[2] },
                120,
            );
        }
    }
}

fn mountains(canvas: &mut Canvas, (left, foot): (i32, i32)) {
    for column in 0..canvas.rect().max.x {
        let x = column + left;
        let height = 30 + ridge(3, x, 95, 120) + ridge(4, x, 23, 18) + ridge(5, x, 7, 5);
        let snow = 96 + ridge(6, x, 5, 14) + ridge(7, x, 17, 14);
        // The line between the two faces of a peak wanders as it comes down.
        for up in (0..height).step_by(2) {
            let is_lit =
                (x - (height - up) / 4 + ridge(8, up, 9, 16) - 8).div_euclid(95).rem_euclid(2) == 0;
            let color = if up > snow { SNOW } else { ROCK }[usize::from(!is_lit)];
            canvas.fill(
                Rect::new(column, foot - up - 2, 1, 2),
                color.mix(HAZE, (220 - 2 * up).max(0) as u8 / 8 * 8),
            );
        }
    }
}

fn forest(canvas: &mut Canvas, (left, foot): (i32, i32), height: i32, haze: u8) {
    let ([lit, dark], width, salt) = (PINE.map(|it| it.mix(HAZE, haze)), height / 3, height as u8);
    let hill = |x: i32| foot - ridge(salt, x, 160, 22);
    canvas.skyline(|column| hill(column + left), |_| dark);
    for lot in left.div_euclid(width) - 2..(left + canvas.rect().max.x).div_euclid(width) + 2 {
        let (x, tall) = (
            lot * width + chance(salt, lot, 1) * width / 256,
            height * (170 + chance(salt, lot, 2) / 2) / 256,
        );
        if ridge(salt + 1, x, 90, 100) < 25 {
            continue;
        }
        for down in 0..tall + 3 {
            let (half, row) = (down / 5 + down % (height / 8 + 2) / 2, hill(x) - tall + down);
            canvas.fill(Rect::new(x - left - half, row, 2 * half + 1, 1), dark);
            canvas.fill(Rect::new(x - left - half, row, half * 2 / 3 + 1, 1), lit);
        }
    }
}

fn camp(canvas: &mut Canvas, (left, foot): (i32, i32), age: u32) {
    let (end, timber) = (canvas.rect().max, TIMBER.mix(HAZE, 40));
    canvas.gradient(
        Rect::new(0, foot - 8, end.x, 30),
        GRASS[1].mix(HAZE, 90),
        GRASS[2].mix(HAZE, 50),
    );
    canvas.fill(Rect::new(0, foot + 22, end.x, end.y), GRASS[2].mix(HAZE, 50));
    for lot in left.div_euclid(230) - 1..(left + end.x).div_euclid(230) + 1 {
        let x = lot * 230 + 60 + chance(9, lot, 0) / 3 - left;
        if lot.rem_euclid(3) == 1 {
            tower(canvas, Point::new(x, foot - 3), timber, age);
            continue;
        }
        for down in 0..24 {
            let (row, half) = (foot - 27 + down, down * 3 / 4);
            canvas.fill(Rect::new(x, row, 34 + half, 1), CANVAS[1].mix(HAZE, 30));
            canvas.fill(Rect::new(x - half, row, 2 * half + 1, 1), CANVAS[0].mix(HAZE, 30));
            canvas.fill(
                Rect::new(x - (down - 7) / 3, row, 2 * ((down - 7) / 3), 1),
                SHADE.mix(HAZE, 70),
            );
        }
    }
    for post in left.div_euclid(26) - 1..=(left + end.x).div_euclid(26) {
        canvas.fill(Rect::new(post * 26 - left, foot - 13, 2, 14), timber);
    }
    for up in [5, 10] {
        canvas.blend(Rect::new(0, foot - up, end.x, 1), timber, 150);
    }
}

fn tower(canvas: &mut Canvas, foot: Point, timber: Color, age: u32) {
    let at = |x: i32, up: i32| foot + Point::new(x, -up);
    for side in [-1, 1] {
        for thick in 0..2 {
            canvas.line(at(side * 15 + thick, 0), at(side * 10 + thick, 86), timber);
        }
        for storey in 0..3 {
            canvas.line(
                at(side * (14 - storey), 20 * storey),
                at(-side * (13 - storey), 20 * storey + 20),
                timber,
            );
        }
    }
    canvas.fill(Rect::new(foot.x - 15, foot.y - 72, 32, 12), timber);
    canvas.fill(Rect::new(foot.x - 15, foot.y - 72, 9, 12), timber.scaled(130));
    for down in 0..7 {
        canvas.fill(
            Rect::new(foot.x - 3 * down, foot.y - 92 + down, 6 * down + 2, 1),
            timber.scaled(80),
        );
    }
    canvas.line(at(0, 92), at(0, 108), timber);
    for along in 0..12 {
        let ripple =
            (Angle::degrees(along * 40 - (age % 360) as i32 * 8).sin() * along / 8).round();
        canvas.fill(
            Rect::new(foot.x + 1 + along, foot.y - 108 + ripple, 1, 6),
            Color::new(204, 70, 58),
        );
    }
}

/// Paints turf and earth over the plain ground. Ice, belts and doors keep their own look.
pub(super) fn draw_ground(canvas: &mut Canvas, camera: &Camera, map: &TileMap) {
    let is_solid = |cell| map.tile(cell).has_any(TileFlags::SOLID);
    for cell in map.cells(camera.visible()).filter(|&it| is_solid(it)) {
        let (tile, rect) = (map.tile(cell), camera.rect(map.cell_bounds(cell)));
        if tile.grip < Fx::ONE
            || tile.push != Vec2::ZERO
            || tile.has_any(TileFlags::SLIDE)
            || map.symbol(cell) == Some('D')
        {
            continue;
        }
        let size = rect.extent().x;
        let rows_above = (1..4).take_while(|&it| is_solid(cell.offset(0, -it))).count() as i32;
        let is_wet = map.tile(cell.offset(0, -rows_above - 1)).has_any(TileFlags::WATER);
        for column in 0..size {
            let height = |cell: Cell| {
                let Floor { left, right } =
                    map.tile(cell).floor.unwrap_or(Floor { left: size.into(), right: size.into() });
                left.lerp(right, Fx::ratio(2 * column + 1, 2 * size)).round().clamp(0, size)
            };
            let (x, top) = (cell.column * size + column, size - height(cell));
            let surface = size - height(cell.offset(0, -rows_above)) - rows_above * size;
            let turf = if is_wet { 0 } else { 5 + ridge(10, x, 3, 5) };
            let side = [(-1, column, 118), (1, size - 1 - column, 72)]
                .into_iter()
                .find(|it| it.1 < 2 && !is_solid(cell.offset(it.0, 0)));
            for row in top..size {
                let color = match row - surface {
                    down if down < turf => {
                        GRASS[usize::from(down > 1) + usize::from(down > turf - 2)]
                    }
                    down => earth(x, cell.row * size + row, down - turf),
                };
                canvas.plot(
                    rect.min + Point::new(column, row),
                    side.map_or(color, |it| color.scaled(it.2)),
                );
            }
            if rows_above == 0 && !is_wet && top < size {
                let blade = (chance(11, x, 0) - 170).max(0) / 22;
                canvas.fill(
                    Rect::new(rect.min.x + column, rect.min.y + top - blade, 1, blade),
                    GRASS[x.rem_euclid(2) as usize],
                );
            }
        }
    }
}

/// The earth at a place that is so far `down` from the turf: strata, and stones that are lit from above.
fn earth(x: i32, y: i32, down: i32) -> Color {
    let (lot, within) = (
        (x + y.div_euclid(11) * 7).div_euclid(17),
        Point::new((x + y.div_euclid(11) * 7).rem_euclid(17) - 8, y.rem_euclid(11) - 5),
    );
    // A digest for each pixel would be too slow.
    let stone = (lot.wrapping_mul(73) ^ y.div_euclid(11).wrapping_mul(151)).wrapping_mul(2_654_435)
        >> 12
        & 15;
    let reach = within.x * within.x + 3 * within.y * within.y;
    let light = match () {
        () if down < 2 => 62,
        () if stone < 5 && reach < 6 + 9 * stone => 118 - 9 * within.y,
        () if stone < 5 && reach < 16 + 9 * stone && within.y > 0 => 70,
        () => [100, 92, 97, 85][((y + (x / 9 % 6 - 3).abs()) / 7).rem_euclid(4) as usize],
    };
    EARTH.scaled(light as u16).mix(SHADE, (down / 12 * 18).min(120) as u8)
}

/// The long shadow of something this many pixels wide, whose `feet` are so far above the ground.
pub(super) fn draw_shadow(canvas: &mut Canvas, feet: Point, width: i32, height: i32) {
    for (row, length) in [(0, 2 * width), (1, 5 * width / 2), (2, 3 * width / 2)] {
        let rect =
            Rect::new(feet.x - width / 2 + 2 * row + height / 2, feet.y + height + row, length, 1);
        canvas.blend(rect, SHADE, (100 - height).max(0) as u8);
    }
}
