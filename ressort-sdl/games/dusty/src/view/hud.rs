//! The instruments, the way to go, and the ending.

use alloc::{format, string::String};

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Camera, Canvas, Rect, Text};

use crate::rules::tuning::{self, METRE};
use crate::rules::{Dusty, Fate, Phase, cargoes, count};

const INK: Color = Color::new(38, 26, 24);
const LABEL: Color = Color::new(214, 186, 146);
const VALUE: Color = Color::new(255, 246, 220);
const GOOD: Color = Color::new(150, 226, 120);
const DANGER: Color = Color::new(255, 96, 64);
/// For how long the controls are shown.
const BRIEFING: Tick = Tick::seconds(12);

fn panel(canvas: &mut Canvas, rect: Rect) {
    canvas.blend(rect, INK, 200);
    canvas.outline(rect, LABEL.scaled(60));
}

fn centred(color: Color) -> Text {
    Text::new(color).aligned(Align::Centre)
}

/// To one decimal place, with its sign.
fn tenths(value: Fx) -> String {
    let tenths = (value * 10).round();
    format!("{}{}.{}", if tenths < 0 { '-' } else { '+' }, tenths.abs() / 10, tenths.abs() % 10)
}

fn clock(time: Tick) -> String {
    format!("{}:{:02}", time.0 / Tick::RATE / 60, time.0 / Tick::RATE % 60)
}

pub(super) fn draw(canvas: &mut Canvas, camera: &Camera, sim: &Sim<Dusty>, news: Option<&str>) {
    let (game, world, end) = (sim.game(), sim.world(), canvas.rect().max);
    let (helo, slung) = (game.helo, game.slung(world));
    let sink_limit = if slung.is_some() { tuning::SET_DOWN } else { tuning::SAFE_SINK };
    let is_sinking = helo.velocity.y > sink_limit && game.height() < Fx::int(40 * METRE);
    let delivered = format!("{}/{}", count(world, Fate::Delivered), cargoes(world).count());
    let dials = [
        (34, "HEIGHT", format!("{} m", (game.height() / METRE).round()), VALUE),
        (88, "SPEED", format!("{} m/s", (helo.velocity.x.abs() / METRE).round()), VALUE),
        (
            146,
            "CLIMB",
            format!("{} m/s", tenths(-helo.velocity.y / METRE)),
            if is_sinking { DANGER } else { VALUE },
        ),
        (end.x - 126, "CRATES", delivered, VALUE),
        (end.x - 78, "TIME", clock(game.time), VALUE),
        (end.x - 32, "SCORE", format!("{}", game.score), VALUE),
    ];
    panel(canvas, Rect::new(6, 6, 254, 27));
    panel(canvas, Rect::new(end.x - 154, 6, 148, 27));
    for (x, label, value, color) in dials {
        canvas.text(label, Point::new(x, 10), centred(LABEL));
        canvas.text(&value, Point::new(x, 21), centred(color));
    }

    let swing = slung.map(|cargo| cargo.load.swing(helo.hook()));
    let percent =
        swing.map_or("SWING".into(), |sine| format!("SWING {}%", (sine * 100).round().abs()));
    canvas.text(&percent, Point::new(218, 10), centred(LABEL));
    canvas.fill(Rect::new(186, 24, 65, 1), LABEL.scaled(70));
    canvas.fill(Rect::new(218, 21, 1, 7), LABEL);
    if let Some(sine) = swing {
        let color = if sine.abs() < fx!(0.15) { GOOD } else { DANGER };
        canvas.fill(Rect::new(217 + (sine * 32).round(), 21, 3, 7), color);
    }

    if game.phase == Phase::Flying {
        way(canvas, camera, sim);
    }
    let hint = if game.phase != Phase::Flying {
        None
    } else if slung.is_none() && game.within_reach(world).is_some() {
        Some("ENTER hooks up")
    } else {
        (game.time < BRIEFING).then_some(
            "{A}/{D} tilt   SPACE climbs   CTRL descends   ENTER hooks and releases   {R} resets",
        )
    };
    if !ending(canvas, sim)
        && let Some(text) = news.or(hint)
    {
        let text = &canvas.name_keys(text);
        let half = centred(VALUE).width(text) / 2 + 7;
        panel(canvas, Rect::new(end.x / 2 - half, end.y - 22, 2 * half, 16));
        canvas.text(text, Point::new(end.x / 2, end.y - 18), centred(VALUE));
    }
}

/// Names the target, and points at it.
fn way(canvas: &mut Canvas, camera: &Camera, sim: &Sim<Dusty>) {
    let (game, world, middle) = (sim.game(), sim.world(), canvas.rect().max.x / 2 + 53);
    let Some(target) = game.target(world) else { return };
    let away = ((target.x - game.helo.at.x) / METRE).round();
    let name = game.slung(world).map_or(Some("crate"), |cargo| world.name(cargo.village));
    let distance = match away.abs() {
        metres @ ..1000 => format!("{metres} m"),
        metres => format!("{}.{} km", metres / 1000, metres % 1000 / 100),
    };
    let [left, right] = [away < -1, away > 1].map(|is_so| usize::from(is_so) * 2);
    panel(canvas, Rect::new(middle - 56, 6, 112, 27));
    canvas.text(&name.unwrap_or_default().to_uppercase(), Point::new(middle, 10), centred(LABEL));
    canvas.text(
        &format!("{:>2} {distance} {:<2}", &"<<"[..left], &">>"[..right]),
        Point::new(middle, 21),
        centred(GOOD),
    );

    let tip = camera.to_canvas(Vec2::new(target.x, game.ground(target.x))) + Point::new(0, 9);
    for row in 0..6 {
        canvas.fill(Rect::new(tip.x - row - 1, tip.y + row, 2 * row + 3, 2), INK);
        canvas.fill(Rect::new(tip.x - row, tip.y + row, 2 * row + 1, 1), GOOD);
    }
}

/// Returns whether there is one to show yet.
fn ending(canvas: &mut Canvas, sim: &Sim<Dusty>) -> bool {
    let (game, world, middle) = (sim.game(), sim.world(), canvas.rect().max.x / 2);
    let (title, color) = match game.phase {
        Phase::Flying => return false,
        Phase::Finished(left) if left > tuning::EPILOGUE / 2 => return false,
        Phase::Wrecked(_) => ("WRECKED", DANGER),
        Phase::Finished(_) if count(world, Fate::Smashed) > 0 => ("A VILLAGE GOES WITHOUT", DANGER),
        Phase::Finished(_) => ("EVERYBODY EATS TONIGHT", GOOD),
    };
    let delivered = count(world, Fate::Delivered);
    let top = canvas.rect().max.y - 42;
    panel(canvas, Rect::new(middle - 170, top, 340, 38));
    canvas.text(title, Point::new(middle, top + 5), centred(color).scaled(2));
    let (time, score) = (clock(game.time), game.score);
    let tally = format!("{delivered} delivered in {time}, for {score} points. {{R}} flies again");
    let tally = canvas.name_keys(&tally);
    canvas.text(&tally, Point::new(middle, top + 25), centred(VALUE));
    true
}
