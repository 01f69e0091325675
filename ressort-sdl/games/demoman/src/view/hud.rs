//! Health, lives, hostages, score, and the words at the end of a run.

use alloc::format;

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Canvas, Rect, Text};

use crate::rules::{Demoman, Phase, Weapon};

const LABEL: Text = Text::new(Color::new(232, 226, 240)).shadowed(Color::BLACK);
const GOOD: Color = Color::new(110, 230, 130);
const BAD: Color = Color::new(240, 70, 60);
const BAR_WIDTH: i32 = 100;
/// For how long the controls are shown.
const HINT_TIME: Tick = Tick::seconds(6);

pub(super) fn draw(canvas: &mut Canvas, sim: &Sim<Demoman>) {
    let (game, end) = (sim.game(), canvas.rect().max);
    canvas.blend(Rect::new(0, 0, end.x, 18), Color::BLACK, 150);

    let hp = sim.world().get(game.player.id).map_or(0, |body| body.hp);
    let width = (Fx::ratio(hp, game.player.full_hp) * BAR_WIDTH).ceil();
    canvas.outline(Rect::new(8, 5, BAR_WIDTH, 8).grown(1), LABEL.color);
    canvas.fill(Rect::new(8, 5, width, 8), if width > BAR_WIDTH * 3 / 10 { GOOD } else { BAD });

    let weapon = match game.player.weapon {
        Weapon::Pistol => "PISTOL",
        Weapon::Shotgun => "SHOTGUN",
    };
    canvas.text(&format!("LIVES {}   {weapon}", game.lives), Point::new(BAR_WIDTH + 20, 5), LABEL);
    let mut goal = LABEL.aligned(Align::Centre);
    goal.color = if game.exit_is_open() { GOOD } else { LABEL.color };
    canvas.text(
        &format!("HOSTAGES {}/{}", game.freed, game.needed),
        Point::new(end.x / 2 + 40, 5),
        goal,
    );
    canvas.text(
        &format!("SCORE {:06}", game.score),
        Point::new(end.x - 8, 5),
        LABEL.aligned(Align::Right),
    );

    match game.phase {
        Phase::Clear => banner(canvas, "STAGE CLEAR", GOOD),
        Phase::GameOver => banner(canvas, "GAME OVER", BAD),
        _ if sim.frame() < HINT_TIME => {
            let hint = "ARROWS or WASD move   SPACE jump   J or CTRL fire   TAB weapon   ESC quit";
            canvas.text(hint, Point::new(end.x / 2, 26), LABEL.aligned(Align::Centre));
        }
        _ => {}
    }
}

fn banner(canvas: &mut Canvas, words: &str, color: Color) {
    let end = canvas.rect().max;
    canvas.blend(Rect::new(0, end.y / 2 - 40, end.x, 76), Color::BLACK, 170);
    let title = Text::new(color).scaled(4).aligned(Align::Centre);
    canvas.text(words, Point::new(end.x / 2, end.y / 2 - 26), title);
    canvas.text(
        "R plays again   ESC quits",
        Point::new(end.x / 2, end.y / 2 + 16),
        LABEL.aligned(Align::Centre),
    );
}
