//! Hearts, the count of prizes, and the last word.

use alloc::format;

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Canvas, Look, Rect, Text};

use super::field::Field;
use crate::rules::PRIZE;

const INK: Color = Color::new(20, 28, 30);
const LABEL: Text = Text::new(Color::WHITE).outlined(INK);
const HEART: Color = Color::new(232, 64, 72);
const HELP: &str = "CLICK or {WASD} walk   {E} cart   {P} pause   {R} restart";
const HELP_FOR_TWO: &str = "CLICK or {WASD}, {E} cart      ARROWS, RIGHT SHIFT cart";
/// The most pixels that a prize's picture takes each way.
const ICON: i32 = 22;
/// How long the help shows.
const HELPING: Tick = Tick::seconds(8);

fn heart(canvas: &mut Canvas, at: Point, color: Color) {
    for (grown, color) in [(1, INK), (0, color)] {
        [-2, 2]
            .into_iter()
            .for_each(|x| canvas.disc(at + Point::new(x, 0), 2 + grown, color, u8::MAX));
        for (down, half) in (2..).zip((0..4 + i32::from(grown)).rev()) {
            canvas.fill(Rect::new(at.x - half, at.y + down, 2 * half + 1, 1), color);
        }
    }
}

impl Field<'_> {
    /// `is_shared` says that two play at this keyboard.
    pub(super) fn draw_hud(&self, canvas: &mut Canvas, is_shared: bool) {
        let (world, game, end) = (self.sim.world(), self.sim.game(), canvas.rect().max);
        let middle = Point::new(end.x / 2, end.y / 2);
        // What is out of sight shows at the edge.
        let at_edge = |body: &crate::rules::Body| {
            let at = self.camera.to_canvas(body.centre());
            Some(Point::new(at.x.clamp(5, end.x - 6), at.y.clamp(5, end.y - 6)))
                .filter(|&it| it != at)
        };
        let mark = |canvas: &mut Canvas, at, radius, color| {
            canvas.disc(at, radius + 1, INK, u8::MAX);
            canvas.disc(at, radius, color, u8::MAX);
        };
        world
            .of_kind(PRIZE)
            .filter_map(at_edge)
            .for_each(|at| mark(canvas, at, 1, Color::new(255, 224, 96)));
        for (player, (first, step)) in game.players.iter().zip([(12, 13), (end.x - 12, -13)]) {
            let Some(body) = world.get(player.id) else { continue };
            let color =
                self.art.of(world, body).and_then(|it| it.paint.last().copied()).unwrap_or(HEART);
            (0..body.hp.min(20))
                .for_each(|number| heart(canvas, Point::new(first + number * step, 10), color));
            at_edge(body).into_iter().for_each(|at| mark(canvas, at, 4, color));
        }

        let more = if game.unexplored.is_empty() { "" } else { "+" };
        let (count, style) = (format!("{}/{}{more}", game.gathered, game.prizes), LABEL.scaled(2));
        canvas.blend(Rect::new(middle.x - 25, 3, style.width(&count) + 31, 24), INK, 190);
        canvas.text(&count, Point::new(middle.x, 8), style);
        let prize = world.of_kind(PRIZE).next().and_then(|it| self.art.of(world, it));
        for part in prize.into_iter().flat_map(|it| &it.parts) {
            let Point { x, y } = part.still().size().corner();
            let look = Look::PLAIN.scaled(Fx::ratio(ICON, x.max(y).max(ICON)));
            canvas.draw(part.still(), Point::new(middle.x - 13, 23), look);
        }
        let centred = LABEL.aligned(Align::Centre);
        let (verdict, hint) = match self.sim.outcome() {
            Outcome::Running if self.sim.frame() > HELPING => return,
            Outcome::Running => ("", if is_shared { HELP_FOR_TWO } else { HELP }),
            Outcome::Won => ("ALL GATHERED", "ENTER plays again"),
            _ => ("CAUGHT", "ENTER plays again"),
        };
        let hint = &canvas.name_keys(hint);
        canvas.text(verdict, middle - Point::new(0, 2 * Text::LINE), centred.scaled(4));
        canvas.text(hint, Point::new(middle.x, end.y - Text::LINE - 4), centred);
    }
}
