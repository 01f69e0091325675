//! One frame, from back to front.

use alloc::vec::Vec;

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Camera, Canvas, Lighting, Look, Scenery, TileArt, draw_layers};

use super::art::Art;
use super::building::Building;
use super::effects::Effects;
use crate::rules::{Body, Demoman, Mood, Part, cast};

const SKY: (Color, Color) = (Color::new(22, 14, 30), Color::new(104, 52, 72));
/// The art is grey, and this makes it purple.
const NIGHT: Color = Color::new(92, 80, 140);
const FIRE_BELOW: Color = Color::new(120, 44, 0);
const FLASH: Color = Color::new(110, 84, 30);

/// All that a frame is drawn from.
pub(super) struct Picture<'a> {
    pub(super) sim: &'a Sim<Demoman>,
    pub(super) art: &'a Art,
    pub(super) effects: &'a Effects,
    pub(super) camera: &'a Camera,
    pub(super) lighting: Lighting,
    /// Steps since the start. It goes on after the run has ended.
    pub(super) age: usize,
}

impl Picture<'_> {
    pub(super) fn unlit(size: Size) -> Lighting {
        Lighting::new(size, NIGHT)
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, building: &Building<'_>) {
        let (world, camera) = (self.sim.world(), self.camera);
        let in_view =
            world.overlapping(camera.visible().grown(Vec2::int(96, 64)), Behaviours::NONE);
        let bodies: Vec<&Body> =
            in_view.filter(|it| it.id() != self.sim.game().player.id).collect();
        canvas.gradient(canvas.rect(), SKY.0, SKY.1);
        draw_layers(canvas, &world.scene().layers, camera);
        let art = TileArt::of(world.scene());
        if art.is_none() {
            building.draw(canvas);
        }
        building.shine(&mut self.lighting);
        self.shine(canvas.rect().max, &bodies);
        canvas.light(&self.lighting);
        // It keeps its own colours, so it comes after the light.
        if let Some(art) = art {
            art.draw_behind(canvas, camera, world, Tick(self.age as u32));
            building.draw(canvas);
        }

        self.effects.smoke.draw(canvas, camera);
        bodies.iter().for_each(|body| self.fixture(canvas, body));
        building.draw_fixtures(canvas, world);
        self.effects.extras.iter().for_each(|extra| self.extra(canvas, extra));
        for body in &bodies {
            match (body.kind, body.role.0) {
                (cast::BULLET, _) => {}
                (cast::HOSTAGE, _) => self.hostage(canvas, body),
                (cast::DRONE, _) => self.prop(canvas, body),
                (_, Part::Enemy(enemy)) => self.enemy(canvas, body, Some(enemy)),
                (cast::GUNNER | cast::CHARGER | cast::PHOENIX, _) => self.enemy(canvas, body, None),
                _ => self.prop(canvas, body),
            }
        }
        world.get(self.sim.game().player.id).into_iter().for_each(|body| self.player(canvas, body));
        building.draw_fires(canvas);
        Scenery::draw_front(canvas, camera, world, self.age as u32);
        for blast in &self.effects.blasts {
            let frame = self.art.things.blast.frame(usize::from(blast.age) / 3);
            canvas.draw(frame, camera.to_canvas(blast.what), Look::PLAIN);
        }
        self.effects.sparks.draw(canvas, camera);
        for body in &bodies {
            match body.role.0 {
                Part::Bullet(bullet) => self.bullet(canvas, body, bullet.weapon, bullet.age),
                Part::Enemy(enemy) if enemy.mood == Mood::Warning => {
                    self.warning(canvas, body, enemy)
                }
                _ => {}
            }
        }
    }

    fn shine(&mut self, end: Point, bodies: &[&Body]) {
        const SPACING: i32 = 230;
        let (scroll, age) = (self.camera.scroll().x, (self.age % 3600) as i32);
        for number in -1..=end.x / SPACING + 2 {
            let phase = Angle::degrees((scroll.div_euclid(SPACING) + number) % 360 * 131 + age * 3);
            let swell = (phase.sin() * 12 + (phase + phase + phase).sin() * 6).round();
            let at = Point::new(number * SPACING - scroll.rem_euclid(SPACING), end.y + 60);
            self.lighting.add(at, 270 + swell, FIRE_BELOW);
        }
        for body in bodies {
            if let Some(color) = self.lamp(body) {
                self.lighting.add(self.camera.to_canvas(body.head()), 90, color.scaled(40));
            }
        }
        let flashes = self.effects.fired.iter().filter(|it| it.age < 3);
        for body in flashes.filter_map(|it| self.sim.world().get(it.what)) {
            let at = body.centre() + Vec2::int(20 * body.facing.sign(), -6);
            self.lighting.add(self.camera.to_canvas(at), 110, FLASH);
        }
        for blast in &self.effects.blasts {
            let color = FLASH.scaled(220_u16.saturating_sub(blast.age * 8));
            self.lighting.add(self.camera.to_canvas(blast.what), 220, color);
        }
    }
}
