//! A picture of a rig.

use alloc::{string::String, vec::Vec};

use super::contact::{MARGIN, canvas};
use crate::Diagnostic;
use crate::art::{Claims, Color, Rig, Sprite};
use crate::math::{Point, Vec2};
use crate::view::{Canvas, Rect, Text};

/// A pixel that no part claims. No part has a colour near it.
const UNCOVERED: Color = Color::new(255, 0, 255);
const TINTS: [u32; 14] = [
    0xe6_3c32, 0x3c_b44b, 0xff_dc1e, 0x32_64e6, 0xf5_8c28, 0x46_e6e6, 0x82_3cc8, 0xbe_f046,
    0xfa_bebe, 0x00_8278, 0x96_5a23, 0xff_fad2, 0x78_1428, 0x14_2878,
];

/// The drawing beside itself with each bone in a colour, its pivot as a cross, and a key.
///
/// # Errors
/// If the picture would be too large, and as for [`Rig::check`].
pub fn rig_overlay(sprite: &Sprite, rig: &Rig) -> Result<Canvas, Diagnostic> {
    let (claims, end) = (Claims::with_layers(sprite, rig)?, sprite.size().corner());
    let leaders: Vec<usize> =
        (0..rig.parts.len()).filter(|&part| rig.leader(part) == part).collect();
    let tint = |bone: usize| {
        TINTS.map(u32::to_be_bytes).map(|[_, r, g, b]| Color::new(r, g, b))[bone % TINTS.len()]
    };
    let tints: Vec<Color> = (0..rig.parts.len())
        .map(|part| tint(leaders.partition_point(|&leader| leader < rig.leader(part))))
        .collect();
    let name = |part: usize| {
        String::from_iter(rig.parts[part].name.text.chars().filter(|c| !c.is_control()).take(24))
    };
    let key: Vec<(String, Color)> = leaders
        .iter()
        .map(|&leader| (name(leader), tints[leader]))
        .chain([("no part".into(), UNCOVERED)])
        .collect();

    let (scale, line) = ((576 / end.x.max(end.y)).clamp(1, 16), Text::LINE + 4);
    let panel = end.x * scale + MARGIN;
    let mut picture = canvas(
        2 * panel + 26 * Text::ADVANCE + 2 * MARGIN,
        (end.y * scale).max(key.len() as i32 * line) + 2 * MARGIN,
    )?;
    for (cell, color) in sprite.frames()[0]
        .iter()
        .filter_map(|(cell, &ink)| Some((cell, sprite.palette().get(ink)?)))
    {
        let tinted = claims
            .owner(cell)
            .map_or(UNCOVERED, |part| tints[part].scaled(60 + u16::from(color.luma()) / 5));
        for (left, color) in [(MARGIN, color), (MARGIN + panel, tinted)] {
            picture.fill(
                Rect::new(left + cell.column * scale, MARGIN + cell.row * scale, scale, scale),
                color,
            );
        }
    }
    for &leader in &leaders {
        let Point { x, y } =
            (rig.parts[leader].pivot * scale + Vec2::int(MARGIN + panel, MARGIN)).round();
        let arms = [Rect::new(x - 4, y - 1, 8, 2), Rect::new(x - 1, y - 4, 2, 8)];
        arms.iter().for_each(|arm| picture.fill(arm.grown(1), Color::BLACK));
        arms.iter().for_each(|&arm| picture.fill(arm, Color::WHITE));
    }
    for (row, (name, color)) in (0..).zip(&key) {
        let corner = Point::new(2 * panel + MARGIN, MARGIN + row * line);
        picture.fill(Rect::new(corner.x, corner.y, 8, 8), *color);
        picture.text(name, corner + Point::new(12, 0), Text::new(Color::WHITE));
    }
    Ok(picture)
}
