//! The title and the ending.

use alloc::format;

use ressort_core::art::Color;
use ressort_core::kit::Show;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Camera, Canvas, Look, Playable, Rect, Text, TileArt};

use crate::{ASSETS, THEME, Warren};

/// How many there are to find.
const CARROTS: u32 = 4;

fn put(canvas: &mut Canvas, show: &Show, sprite: &str, at: Point, look: Look<'_>) {
    show.stamp(sprite, "idle").into_iter().for_each(|it| canvas.draw(it, at, look));
}

/// The cliff of the barley field, with nobody on it.
pub(super) fn dusk() -> Result<Canvas, Diagnostic> {
    let world = World::of_room::<Warren>(&ASSETS.rooms("field")?[0], &[])?;
    let (mut canvas, mut camera) = (Canvas::new(Warren::CANVAS), Camera::new(Warren::CANVAS));
    camera.centre = Vec2::int(232, 98);
    TileArt::of(world.scene())
        .into_iter()
        .for_each(|it| it.draw_behind(&mut canvas, &camera, &world, Tick::ZERO));
    Ok(canvas)
}

pub(super) fn title(canvas: &mut Canvas, show: &Show, dusk: &Canvas) {
    canvas.clone_from(dusk);
    put(canvas, show, "hero", Point::new(292, 106), Look::facing(Side::Left));
    put(canvas, show, "gran", Point::new(70, 186), Look::PLAIN);
    put(canvas, show, "logo", Point::new(168, 82), Look::PLAIN);
}

/// It comes up over a second, once the nest has been seen for as long.
pub(super) fn ending(canvas: &mut Canvas, show: &Show, sim: &Sim<Warren>, age: u32) {
    let Some(age) = age.checked_sub(60) else { return };
    canvas.blend(canvas.rect(), THEME.paper, (age * 5).min(255) as u8);
    if age < 55 {
        return;
    }
    canvas.gradient(Rect::new(0, 84, 384, 76), THEME.paper, Color::new(214, 122, 108));
    canvas.disc(Point::new(192, 160), 46, Color::new(255, 214, 140), 70);
    canvas.disc(Point::new(192, 160), 36, Color::new(255, 222, 150), 255);
    canvas.skyline(
        |x| 156 + (x - 192).pow(2) / 1400,
        |y| Color::new(42, 84, 70).mix(THEME.paper, ((y - 156) * 7).min(255) as u8),
    );
    put(canvas, show, "hero", Point::new(160, 158), Look::PLAIN);
    put(canvas, show, "kits", Point::new(192, 158), Look::PLAIN);
    put(canvas, show, "gran", Point::new(226, 158), Look::facing(Side::Left));

    let (ink, seconds) = (Text::new(THEME.ink).aligned(Align::Centre), sim.frame().0 / Tick::RATE);
    let story = "By sunrise all three were home,\nand asleep in a heap.";
    canvas.text(
        "The End",
        Point::new(192, 26),
        Text::new(THEME.accent).scaled(3).aligned(Align::Centre),
    );
    canvas.text(story, Point::new(192, 62), ink);
    let tally = format!(
        "{}:{:02}  ·  {} of {CARROTS} carrots",
        seconds / 60,
        seconds % 60,
        sim.game().bag.count("carrot")
    );
    canvas.text(&tally, Point::new(192, 196), ink);
}
