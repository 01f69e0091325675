//! Drawing things.

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Canvas, Look, Rect, Text};

use super::figure::LEVEL;
use super::{INK, Picture};
use crate::rules::{Body, Part, Weapon, cast, tuning};

pub(super) const RED: Color = Color::new(255, 64, 56);
pub(super) const GREEN: Color = Color::new(96, 240, 130);
const TRACER: Color = Color::new(255, 226, 120);
const PIERCING: Color = Color::new(140, 230, 255);
const HOSTILE: Color = Color::new(255, 60, 150);
const ROTOR: Color = Color::new(190, 186, 210);

impl Picture<'_> {
    /// Doors and lamps, which go behind everybody.
    pub(super) fn fixture(&self, canvas: &mut Canvas, body: &Body) {
        let (things, feet) = (&self.art.things, self.feet(body));
        let mut look = self.look(body, feet);
        look.mirrored = false;
        let lamp = self.lamp(body).unwrap_or(INK);
        match (body.kind, body.role.0) {
            (cast::EXIT, _) => {
                canvas.draw(things.door.still(), feet, look.tinted(lamp, 60));
                canvas.text(
                    "EXIT",
                    feet - Point::new(0, 64),
                    Text::new(lamp).aligned(Align::Centre),
                );
                canvas.glow(feet - Point::new(0, 60), 30, lamp.scaled(30));
            }
            (cast::CHECKPOINT, _) => {
                canvas.draw(things.beacon.still(), feet, look);
                canvas.fill(Rect::new(feet.x - 3, feet.y - 42, 6, 7), lamp);
                canvas.glow(feet - Point::new(0, 38), 16, lamp.scaled(45));
            }
            (_, Part::Nest(nest)) => {
                canvas.draw(things.nest.still(), feet, look);
                canvas.draw(things.shutter.still(), feet, look);
                let risen = i32::from(tuning::NEST_WARNING.saturating_sub(nest.wait)).min(44);
                let gap = Rect::new(feet.x - 17, feet.y - risen, 34, risen);
                canvas.gradient(gap, INK, RED.scaled(45));
                canvas.fill(Rect::new(feet.x - 4, feet.y - 52, 8, 4), lamp);
            }
            (cast::CHOPPER, _) => {
                let at = self.camera.to_canvas(body.centre());
                canvas.draw(things.chopper.still(), at, look.tinted(Color::new(50, 24, 70), 80));
                self.rotor(canvas, at + Point::new(-82, -46), 92);
                self.rotor(canvas, at + Point::new(65, -37), 92);
            }
            _ => {}
        }
    }

    /// The colour that it shines in.
    pub(super) fn lamp(&self, body: &Body) -> Option<Color> {
        Some(match (body.kind, body.role.0) {
            (cast::EXIT, _) if self.sim.game().exit_is_open() => GREEN,
            (_, Part::Lit) => GREEN,
            (cast::CHECKPOINT, _) => Color::new(110, 100, 130),
            (_, Part::Nest(nest)) if nest.wait <= tuning::NEST_WARNING && self.age % 8 < 4 => {
                TRACER
            }
            (cast::EXIT | cast::NEST, _) => RED,
            _ => return None,
        })
    }

    /// A blur, and the blades as they are at this moment.
    fn rotor(&self, canvas: &mut Canvas, hub: Point, span: i32) {
        canvas.blend(Rect::new(hub.x - span, hub.y, 2 * span, 2), ROTOR, 60);
        let turned = Angle::degrees((self.age % 360) as i32 * 47 + span + hub.y);
        for blade in [0, 120, 240] {
            let reach = ((turned + Angle::degrees(blade)).cos() * span).round();
            canvas.line(hub, hub + Point::new(reach, 0), ROTOR);
        }
    }

    pub(super) fn prop(&self, canvas: &mut Canvas, body: &Body) {
        let (things, feet) = (&self.art.things, self.feet(body));
        let (look, middle) = (self.look(body, feet), self.camera.to_canvas(body.centre()));
        let bob = (Angle::degrees((self.age % 60) as i32 * 6).sin() * 2).round();
        match body.kind {
            cast::CRATE => {
                canvas.draw(things.wooden_crate.still(), feet, look.scaled(body.half().x / 14))
            }
            cast::BARREL => canvas.draw(things.barrel.still(), feet, look),
            cast::GRENADE => {
                let glow = if self.age % 8 < 4 { 0 } else { 150 };
                canvas.draw(things.grenade.still(), middle, look.tinted(TRACER, glow));
            }
            cast::DRONE => {
                let at = middle + Point::new(0, bob);
                canvas.draw(things.drone.still(), at, look);
                for side in [-15, 15] {
                    self.rotor(canvas, at + Point::new(side, -14), 9);
                }
            }
            kind if cast::PICKUPS.contains(&kind) => {
                let at = feet + Point::new(0, bob - 4);
                canvas.glow(at - Point::new(0, 11), 26, Color::new(50, 90, 100));
                let Some((weapon, _)) = Weapon::of_pickup(kind) else {
                    let reel = if kind == cast::LIFE { &things.life } else { &things.health };
                    return canvas.draw(reel.still(), at, Look::PLAIN);
                };
                let plate = Rect::new(at.x - 15, at.y - 19, 30, 18);
                canvas.fill(plate, Color::new(70, 130, 160));
                canvas.outline(plate, if self.age % 30 < 15 { Color::WHITE } else { PIERCING });
                canvas.outline(plate.grown(1), INK);
                self.icon(canvas, weapon, at - Point::new(0, 10));
            }
            cast::EXIT | cast::CHECKPOINT | cast::NEST | cast::CHOPPER => {}
            _ => {
                let rect = self.camera.rect(body.bounds());
                canvas.gradient(rect, Color::new(150, 160, 176), Color::new(66, 64, 92));
                canvas
                    .fill(Rect::new(rect.min.x, rect.min.y, rect.extent().x, 3), TRACER.scaled(85));
                canvas.outline(rect, INK);
            }
        }
    }

    /// A weapon, with its middle `at` a point.
    pub(super) fn icon(&self, canvas: &mut Canvas, weapon: Weapon, at: Point) {
        let things = &self.art.things;
        let sprite = [&things.pistol, &things.shotgun, &things.magnum, &things.grenade]
            [weapon as usize]
            .sprite();
        let middle = Point::new(sprite.size().corner().x / 2, sprite.size().corner().y / 2);
        canvas.draw(
            self.art.weapon(weapon).turned.frame(LEVEL),
            at + sprite.anchor - middle,
            Look::PLAIN,
        );
    }

    pub(super) fn bullet(
        &self,
        canvas: &mut Canvas,
        body: &Body,
        weapon: Option<Weapon>,
        age: u16,
    ) {
        // It starts inside whoever fired it, and shows from the muzzle on.
        if body.velocity.length() * i32::from(age) < fx!(16)
            || self.sim.outcome() != Outcome::Running
        {
            return;
        }
        let head = self.camera.to_canvas(body.centre());
        if weapon.is_none() {
            canvas.glow(head, 12, HOSTILE.scaled(55));
            canvas.disc(head, 4, INK, u8::MAX);
            canvas.disc(head, 3, HOSTILE, u8::MAX);
            return canvas.disc(head, 1 + (self.age / 3 % 2) as u8, Color::WHITE, u8::MAX);
        }
        let color = if weapon == Some(Weapon::Magnum) { PIERCING } else { TRACER };
        let tail = self.camera.to_canvas(body.centre() - body.velocity);
        let rows = if weapon == Some(Weapon::Shotgun) { 0..1 } else { -1..1 };
        for aside in rows.map(|it| Point::new(it, it)) {
            canvas.line(tail + aside, head + aside, color);
        }
        canvas.disc(head, 1, Color::WHITE, u8::MAX);
    }
}
