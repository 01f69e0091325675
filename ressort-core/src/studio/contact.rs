//! Pictures for a person to judge.

use alloc::{format, string::String, vec::Vec};

use super::Image;
use crate::Diagnostic;
use crate::art::{Color, Sprite};
use crate::math::{Fx, Point, Size};
use crate::sim::Cell;
use crate::view::{Align, Canvas, Look, Rect, Stamp, Text};

/// A mid-tone, because a dark ground eats outlines and a light one eats highlights.
pub(super) const GROUND: Color = Color::new(122, 128, 140);
pub(super) const LABEL: Text =
    Text::new(Color::WHITE).shadowed(Color::new(50, 52, 64)).aligned(Align::Centre);
pub(super) const MARGIN: i32 = 12;
/// A row of a sheet wraps at this many pixels.
const ROW_WIDTH: i32 = 2048;
const LONGEST_LABEL: usize = 24;
/// How far above the floor a hanging sprite ends, in its own pixels.
const HOVER: i32 = 6;

pub(super) fn canvas(width: i32, height: i32) -> Result<Canvas, Diagnostic> {
    let side = |pixels: i32| u16::try_from(pixels).ok().filter(|&pixels| pixels <= 16_384);
    let size = side(width).zip(side(height)).map(|(width, height)| Size::new(width, height));
    let size = size.filter(|size| size.area() <= Sprite::MAX_PIXELS).ok_or_else(|| {
        Diagnostic::new(
            format!("the picture would be {width}x{height}, which is too large"),
            "lower --scale, or show fewer sprites",
        )
    })?;
    let mut canvas = Canvas::new(size);
    canvas.clear(GROUND);
    Ok(canvas)
}

/// One frame on a sheet.
struct Exhibit<'a> {
    sprite: &'a Sprite,
    frame: usize,
    label: String,
    left: i32,
    width: i32,
}

/// How many of a sprite's rows are above the floor. It stands on its anchor, unless that is in its
/// top half: then it hangs from it, clear of the floor.
fn rows_above_the_floor(sprite: &Sprite) -> i32 {
    let height = sprite.size().corner().y;
    if sprite.anchor.y < (height + 1) / 2 {
        height + HOVER
    } else {
        sprite.anchor.y.min(height + HOVER)
    }
}

/// A scale at which `sprites` are easy to look at: 4, or less for large ones.
pub fn fitting_scale(sprites: &[Sprite]) -> u8 {
    let longest = sprites
        .iter()
        .map(|sprite| sprite.size().width.max(sprite.size().height))
        .max()
        .unwrap_or(1);
    (512 / longest).clamp(1, 4) as u8
}

/// Every frame of `sprites`, enlarged by `scale`, standing on shared floors above their names.
///
/// # Errors
/// If the picture would be too large.
pub fn contact_sheet(sprites: &[Sprite], scale: u8) -> Result<Canvas, Diagnostic> {
    let (scale, mut rows) = (i32::from(scale.max(1)), Vec::<Vec<Exhibit<'_>>>::new());
    let (mut left, mut widest) = (ROW_WIDTH, MARGIN);
    for (sprite, frame) in sprites
        .iter()
        .flat_map(|sprite| (0..sprite.frames().len()).map(move |frame| (sprite, frame)))
    {
        // In an animation, each tag starts a row and names its frames.
        let tag =
            sprite.timing().tags.iter().find(|tag| (tag.from..=tag.to).contains(&(frame as u16)));
        let (name, number) =
            tag.map_or((&sprite.name, frame), |tag| (&tag.name, frame - usize::from(tag.from)));
        let name: String = name.chars().filter(|c| !c.is_control()).take(LONGEST_LABEL).collect();
        let label = if sprite.frames().len() > 1 { format!("{name} {number}") } else { name };
        let width = (sprite.size().corner().x * scale).max(LABEL.width(&label));
        if left + width > ROW_WIDTH || tag.is_some() && number == 0 {
            rows.push(Vec::new());
            left = MARGIN;
        }
        rows.last_mut()
            .into_iter()
            .for_each(|row| row.push(Exhibit { sprite, frame, label: label.clone(), left, width }));
        left += width + MARGIN;
        widest = widest.max(left);
    }

    // For each row: where its floor is, and where its labels are.
    let mut bottom = 0_i32;
    let levels: Vec<(i32, i32)> = (rows.iter())
        .map(|row| {
            let most = |rows: fn(&Sprite) -> i32| {
                row.iter().map(|shown| rows(shown.sprite).max(0) * scale).max().unwrap_or(0)
            };
            let floor = bottom.saturating_add(MARGIN + most(rows_above_the_floor));
            let labels = floor.saturating_add(
                most(|sprite| sprite.size().corner().y - rows_above_the_floor(sprite)) + MARGIN / 2,
            );
            bottom = labels.saturating_add(Text::LINE);
            (floor, labels)
        })
        .collect();
    let mut sheet = canvas(widest, bottom.saturating_add(MARGIN / 2))?;
    for (row, (floor, labels)) in rows.iter().zip(levels) {
        sheet.fill(Rect::new(0, floor, widest, 1), GROUND.scaled(75));
        for Exhibit { sprite, frame, label, left, width } in row {
            let (stamp, look) = (Stamp::frame(sprite, *frame), Look::PLAIN.scaled(Fx::int(scale)));
            let corner = Point::new(
                left + (width - sprite.size().corner().x * scale) / 2,
                floor - rows_above_the_floor(sprite) * scale,
            );
            sheet.draw(&stamp, corner - stamp.rect(Point::ZERO, look).min, look);
            sheet.text(label, Point::new(left + width / 2, labels), LABEL);
        }
    }
    Ok(sheet)
}

/// A picture beside the first frame of the sprite that was made of it, at one size.
///
/// # Errors
/// If the picture would be too large.
pub fn comparison(original: &Image, sprite: &Sprite) -> Result<Canvas, Diagnostic> {
    const TARGET: i32 = 384;
    const LARGEST: i32 = 2048;
    let source = original.size().corner();
    let longest = source.x.max(source.y).max(1);
    let shown = if longest > LARGEST { LARGEST } else { longest * (TARGET / longest).max(1) };
    let size = Point::new((source.x * shown / longest).max(1), (source.y * shown / longest).max(1));
    let panel = size.x.max(LABEL.width("original")) + MARGIN;
    let mut picture = canvas(2 * panel + MARGIN, size.y + 2 * MARGIN + Text::LINE)?;

    let mut paint = |left: i32, label: &str, from: Size, color: &dyn Fn(Cell) -> Option<Color>| {
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            let cell = Cell::new(x * from.corner().x / size.x, y * from.corner().y / size.y);
            color(cell)
                .into_iter()
                .for_each(|color| picture.plot(Point::new(left + x, MARGIN + y), color));
        }
        picture.text(
            label,
            Point::new(left + (panel - MARGIN) / 2, size.y + MARGIN * 3 / 2),
            LABEL,
        );
    };
    paint(MARGIN, "original", original.size(), &|cell| *original.get(cell)?);
    paint(MARGIN + panel, "sprite", sprite.size(), &|cell| sprite.color_at(0, cell));
    Ok(picture)
}
