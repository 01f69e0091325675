//! What is written over the picture while the game is played.

use alloc::format;

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::sim::CableKind;
use ressort_core::view::{Align, Canvas, Look, Rect, Text};

use super::props::{GREEN, RED};
use super::{INK, Picture};
use crate::rules::{Body, Mood, Part, Phase, Weapon, cast};

pub(super) const GOLD: Color = Color::new(255, 206, 84);
pub(super) const DIM: Color = Color::new(168, 156, 204);
const PANEL: Color = Color::new(16, 10, 30);
const EDGE: Color = Color::new(96, 80, 140);
const EMPTY: Color = Color::new(52, 42, 76);

pub(super) fn words(color: Color, scale: u8) -> Text {
    Text::new(color).outlined(INK).scaled(scale).aligned(Align::Centre)
}

pub(super) fn panel(canvas: &mut Canvas, rect: Rect) {
    canvas.blend(rect, PANEL, 205);
    canvas.outline(rect, EDGE);
    canvas.outline(rect.grown(1), INK);
}

/// A row of `cells`, of which a `share` are lit.
fn gauge(canvas: &mut Canvas, at: Point, cells: i32, share: Fx, color: Color) {
    for cell in 0..cells {
        let paint = if cell < (share * cells).ceil() { color } else { EMPTY };
        canvas.gradient(
            Rect::new(at.x + cell * 5, at.y, 4, 10),
            paint.scaled(125),
            paint.scaled(70),
        );
    }
}

impl Picture<'_> {
    /// Words over a place in the world.
    pub(super) fn shout(&self, canvas: &mut Canvas, text: &str, at: Vec2, color: Color, scale: u8) {
        canvas.text(text, self.camera.to_canvas(at), words(color, scale));
    }

    pub(super) fn hud(&self, canvas: &mut Canvas, subtitle: Option<&str>) {
        let (game, world) = (self.sim.game(), self.sim.world());
        let Some(player) = world.get(game.player.id) else { return };
        let small = |color| Text::new(color).shadowed(INK);
        for label in &self.effects.labels {
            let (at, text) = &label.what;
            self.shout(
                canvas,
                text,
                *at - Vec2::down(Fx::int(24 + i32::from(label.age) / 5)),
                GREEN,
                1,
            );
        }

        panel(canvas, Rect::new(6, 6, 214, 30));
        let health = Fx::ratio(player.hp, game.player.full_hp);
        let is_low = health <= fx!(0.3);
        let color = if !is_low {
            GREEN
        } else if self.age % 30 < 15 {
            RED
        } else {
            GOLD
        };
        canvas.text("SPARTAN", Point::new(12, 10), small(DIM));
        canvas.text(
            &format!("LIVES {}", game.lives),
            Point::new(111, 10),
            small(Color::WHITE).aligned(Align::Right),
        );
        gauge(canvas, Point::new(12, 21), 20, health, color);

        let arsenal = game.player.arsenal;
        canvas.fill(Rect::new(120, 11, 32, 20), EDGE);
        self.icon(canvas, arsenal.weapon, Point::new(136, 21));
        canvas.text(&arsenal.weapon.name().to_uppercase(), Point::new(158, 10), small(DIM));
        let left =
            arsenal.ammunition(arsenal.weapon).map_or("--".into(), |left| format!("{left:02}"));
        canvas.text(&left, Point::new(158, 22), small(GOLD));
        for (x, weapon) in (178..).step_by(9).zip(Weapon::ALL) {
            let paint = if weapon == arsenal.weapon {
                GOLD
            } else if arsenal.can_fire(weapon) {
                DIM
            } else {
                EMPTY
            };
            canvas.fill(Rect::new(x, 23, 7, 6), paint);
        }

        let right = canvas.rect().max.x;
        panel(canvas, Rect::new(right - 166, 6, 160, 30));
        canvas.text("HOSTAGES", Point::new(right - 160, 10), small(DIM));
        if (1..=5).contains(&game.needed) {
            for number in 0..game.needed {
                let look =
                    if number < game.freed { Look::PLAIN } else { Look::PLAIN.tinted(EMPTY, 225) };
                canvas.draw(
                    self.art.things.captive.still(),
                    Point::new(right - 160 + number as i32 * 12, 21),
                    look,
                );
            }
        } else {
            canvas.text(
                &format!("{}/{}", game.freed, game.needed),
                Point::new(right - 160, 22),
                small(GOLD),
            );
        }
        canvas.text(
            &format!("{:06}", game.score),
            Point::new(right - 13, 13),
            small(GOLD).scaled(2).aligned(Align::Right),
        );

        self.rival(canvas);
        let hint = self.hint(player).map(|it| canvas.name_keys(it));
        let caption =
            subtitle.map(|it| (it, Color::WHITE)).or(hint.as_deref().map(|it| (it, GOLD)));
        if game.phase == Phase::Fighting
            && let Some((text, color)) = caption
        {
            let (half, bottom) = (small(color).width(text) / 2 + 8, canvas.rect().max.y);
            panel(canvas, Rect::new(right / 2 - half, bottom - 28, 2 * half, 18));
            canvas.text(
                text,
                Point::new(right / 2, bottom - 23),
                small(color).aligned(Align::Centre),
            );
        }
    }

    fn rival(&self, canvas: &mut Canvas) {
        let world = self.sim.world();
        let is_fighting = |it: &&Body| {
            matches!(it.role.0, Part::Enemy(enemy) if enemy.mood != Mood::Unaware)
                && it.kind == cast::PHOENIX
        };
        if let Some(phoenix) =
            world.overlapping(self.camera.visible(), cast::HURTBOX).find(is_fighting)
        {
            let (middle, full) =
                (canvas.rect().max.x / 2 + 27, world.prefab("phoenix").map_or(1, |it| it.hp));
            panel(canvas, Rect::new(middle - 66, 6, 131, 30));
            canvas.text("PHOENIX", Point::new(middle, 10), words(RED, 1));
            gauge(canvas, Point::new(middle - 60, 21), 24, Fx::ratio(phoenix.hp, full), RED);
        }
    }

    /// What the player can do here and might not guess.
    fn hint(&self, player: &Body) -> Option<&'static str> {
        let (game, world) = (self.sim.game(), self.sim.world());
        let near = player.bounds().grown(Vec2::int(24, 8));
        let is_near = |kind| world.overlapping(near, Behaviours::NONE).any(|it| it.kind == kind);
        let mut tops = world.cables().filter(|(_, it)| it.kind == CableKind::Zipline);
        if game.is_on_fast_rope(world) {
            Some("JUMP TO CUT LOOSE")
        } else if player.stance() == Stance::Free
            && tops.any(|(_, it)| near.contains(if it.from.y < it.to.y { it.from } else { it.to }))
        {
            Some("GRAB THE CABLE WITH {E} OR B")
        } else if is_near(cast::EXIT) && !game.exit_is_open() {
            Some("LOCKED UNTIL EVERY HOSTAGE IS FREE")
        } else {
            is_near(cast::NEST).then_some("ARMOURED: USE THE MAGNUM OR A BLAST")
        }
    }
}
