//! The words above and below the warehouse.

use alloc::{format, string::String};

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Canvas, Rect, Text};

use super::board::Board;
use crate::advice::Advice;
use crate::{Depot, Level};

/// The height of each bar.
pub(super) const BAR: i32 = 20;
const INK: Color = Color::new(14, 12, 22);
const PLAIN: Color = Color::new(226, 220, 208);
const DIM: Color = Color::new(140, 138, 164);
const YELLOW: Color = Color::new(255, 206, 64);
const GREEN: Color = Color::new(140, 232, 150);
const BLUE: Color = Color::new(120, 240, 255);
const RED: Color = Color::new(255, 120, 104);

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn message(sim: &Sim<Depot>, advice: Option<&Advice>) -> (String, Color) {
    let (game, moves) = (sim.game(), |count: u32| counted(count as usize, "move"));
    match advice {
        _ if sim.outcome() == Outcome::Won => (
            format!(
                "All stowed, in {}. Enter plays again",
                moves(game.earlier.saturating_add(game.moves()))
            ),
            GREEN,
        ),
        _ if game.astray == 0 => {
            (format!("Stowed, in {}. Any arrow goes on", moves(game.moves())), GREEN)
        }
        Some(Advice::Thinking(search)) => {
            (format!("Thinking: {} positions", search.tally().cells), DIM)
        }
        Some(Advice::Way(presses)) => {
            (format!("It can be won in {} more", counted(presses.len(), "move")), BLUE)
        }
        Some(Advice::Lost) => ("No moves win from here. {Z} takes one back".into(), RED),
        Some(Advice::Unknown) => ("There are too many positions to tell".into(), YELLOW),
        None => ("Arrows move    {Z} undo    {R} start again    {H} hint".into(), DIM),
    }
}

pub(super) fn draw(sim: &Sim<Depot>, board: &Board, advice: Option<&Advice>, canvas: &mut Canvas) {
    let (game, scene, Point { x: width, y: height }) =
        (sim.game(), sim.world().scene(), canvas.rect().max);
    for top in [0, height - BAR] {
        canvas.fill(Rect::new(0, top, width, BAR), INK);
    }
    let name =
        match (Level::tops(scene).filter(|&it| it <= game.top).count(), Level::tops(scene).count())
        {
            (_, 1) => format!("Level {}", scene.name),
            (number, count) => format!("Level {number} of {count}"),
        };
    let style = Text::new(YELLOW);
    canvas.text(&name, Point::new(8, 6), style);
    canvas.text(&board.level.title, Point::new(20 + style.width(&name), 6), Text::new(PLAIN));
    let stowed = game.crates().len().saturating_sub(game.astray.into());
    let counts = format!(
        "Crates {stowed}/{}    Moves {}    Pushes {}",
        game.crates().len(),
        game.moves(),
        game.pushes()
    );
    canvas.text(&counts, Point::new(width - 8, 6), Text::new(PLAIN).aligned(Align::Right));
    let (words, color) = message(sim, advice);
    let words = canvas.name_keys(&words);
    canvas.text(
        &words,
        Point::new(width / 2, height - BAR + 6),
        Text::new(color).aligned(Align::Centre),
    );
}

pub(super) fn draw_title(canvas: &mut Canvas) {
    let middle = canvas.rect().max.x / 2;
    canvas.blend(canvas.rect(), INK, 150);
    for (words, top, scale, color) in [
        ("DEPOT", 24, 6, YELLOW),
        ("Push each crate into a bay", 292, 2, PLAIN),
        ("PRESS ENTER", 324, 2, GREEN),
    ] {
        canvas.text(
            words,
            Point::new(middle, top),
            Text::new(color).outlined(INK).scaled(scale).aligned(Align::Centre),
        );
    }
}
