//! The title, the pause and the endings.

use alloc::{format, string::ToString};

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Canvas, Look, Rect};

use super::hud::{DIM, GOLD, panel, words};
use super::props::{GREEN, RED};
use super::{INK, Picture};
use crate::rules::Phase;

const CONTROLS: [[&str; 3]; 8] = [
    ["MOVE, AIM", "ARROWS, {WASD}", "STICK"],
    ["JUMP", "SPACE", "A"],
    ["FIRE", "{J}, CTRL", "X, RT"],
    ["STAND AND AIM", "{K}, SHIFT", "LB, LT"],
    ["WEAPON", "TAB", "Y"],
    ["GRAB", "{E}", "B"],
    ["PAUSE, RESTART", "{P}, {R}", "START, BACK"],
    ["SOUND, SCANLINES", "{M}, {L}", "L3, R3"],
];

fn line(canvas: &mut Canvas, text: &str, y: i32, color: Color, scale: u8) {
    canvas.text(text, Point::new(canvas.rect().max.x / 2, y), words(color, scale));
}

fn controls(canvas: &mut Canvas, top: i32) {
    let left = canvas.rect().max.x / 2 - 146;
    panel(canvas, Rect::new(left, top, 292, 92));
    for (y, row) in (top + 7..).step_by(10).zip(CONTROLS) {
        for ((x, color), text) in [(10, DIM), (122, Color::WHITE), (214, GOLD)].into_iter().zip(row)
        {
            canvas.text(
                &canvas.name_keys(text),
                Point::new(left + x, y),
                words(color, 1).aligned(Align::Left),
            );
        }
    }
}

pub(super) fn pause(canvas: &mut Canvas) {
    canvas.blend(canvas.rect(), INK, 140);
    line(canvas, "PAUSED", 100, Color::WHITE, 4);
    controls(canvas, 150);
}

impl Picture<'_> {
    pub(super) fn title(&self, canvas: &mut Canvas) {
        let end = canvas.rect().max;
        for y in 0..end.y {
            let shade = 40 + ((y - end.y / 2).abs() * 150 / (end.y / 2)) as u8;
            canvas.blend(Rect::new(0, y, end.x, 1), INK, shade);
        }
        canvas.draw(self.art.things.logo.still(), Point::new(end.x / 2, 22), Look::PLAIN);
        line(canvas, "FOUR HOSTAGES. ONE BURNING TOWER. NO BACKUP.", 96, GOLD, 1);
        if self.age % 60 < 44 {
            line(canvas, "PRESS ENTER OR START", 120, Color::WHITE, 2);
        }
        controls(canvas, 260);
    }

    pub(super) fn verdict(&self, canvas: &mut Canvas) {
        let game = self.sim.game();
        match game.phase {
            Phase::Fighting | Phase::Down(_) => return,
            Phase::Continue(left) => {
                canvas.blend(canvas.rect(), INK, 150);
                line(canvas, "CONTINUE?", 90, Color::WHITE, 4);
                line(canvas, &(left.saturating_sub(1) / 60).to_string(), 140, GOLD, 8);
                return line(canvas, &format!("PRESS JUMP   {} LEFT", game.continues), 224, DIM, 2);
            }
            Phase::GameOver => {
                canvas.blend(canvas.rect(), Color::new(40, 0, 10), 160);
                line(canvas, "GAME OVER", 52, RED, 4);
            }
            Phase::Clear => line(canvas, "STAGE CLEAR", 52, GREEN, 4),
        }
        let (middle, seconds) = (canvas.rect().max.x / 2, self.sim.frame().0 / Tick::RATE);
        let rows = [
            ("TIME", format!("{}:{:02}", seconds / 60, seconds % 60)),
            ("HOSTAGES", format!("{}/{}", game.freed, game.needed)),
            ("ENEMIES", game.kills.to_string()),
            ("SCORE", game.score.to_string()),
        ];
        panel(canvas, Rect::new(middle - 70, 94, 140, 56));
        for (y, (name, value)) in (100..).step_by(12).zip(rows) {
            canvas.text(name, Point::new(middle - 60, y), words(DIM, 1).aligned(Align::Left));
            canvas.text(&value, Point::new(middle + 60, y), words(GOLD, 1).aligned(Align::Right));
        }
        line(canvas, "ENTER OR BACK PLAYS AGAIN", canvas.rect().max.y - 44, Color::WHITE, 1);
    }
}
