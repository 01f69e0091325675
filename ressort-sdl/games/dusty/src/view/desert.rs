//! The sky, the distance and the ground.

use ressort_core::art::Color;
use ressort_core::math::digest;
use ressort_core::prelude::*;
use ressort_core::sim::{Layer, LayerKind};
use ressort_core::view::{Camera, Canvas, Look, Rect, Reel};

use super::art::{ART_SCALE, Things};
use crate::rules::{Dusty, PAD, VILLAGE};

/// The row where things that are infinitely far away meet the ground.
const HORIZON: i32 = 226;
const SKY: [Color; 3] =
    [Color::new(92, 122, 142), Color::new(196, 172, 146), Color::new(244, 204, 150)];
const SUN: Color = Color::new(255, 244, 214);
pub(super) const HAZE: Color = Color::new(232, 190, 138);
/// The ground from its surface down: each band's depth in pixels, and its colour.
const STRATA: [(i32, Color); 5] = [
    (0, Color::new(250, 220, 156)),
    (2, Color::new(226, 176, 106)),
    (13, Color::new(200, 146, 88)),
    (28, Color::new(168, 114, 76)),
    (48, Color::new(134, 88, 68)),
];

fn dice(salt: u64, lot: i32) -> Rng {
    Rng::new(Seed(digest(&(salt, lot)).0))
}

/// Each lot of `width` that is in view or nearly, with its left edge and its own generator.
fn lots(camera: &Camera, width: Fx, salt: u64) -> impl Iterator<Item = (Fx, Rng)> {
    let view = camera.visible();
    let range = (view.min.x / width).floor() - 1..=(view.max.x / width).floor() + 1;
    range.take(1000).map(move |lot| (width * lot, dice(salt, lot)))
}

/// From 0 to 1, and smooth over a distance of 1.
fn noise(salt: u64, along: Fx) -> Fx {
    let (lot, corner) = (along.floor(), |lot| dice(salt, lot).between(Fx::ZERO, Fx::ONE));
    let share = along - Fx::int(lot);
    corner(lot).lerp(corner(lot.wrapping_add(1)), share * share * (Fx::int(3) - share * 2))
}

/// Draws art with its anchor at a place in the world, at its true size.
pub(super) fn stand(canvas: &mut Canvas, camera: &Camera, reel: &Reel, at: Vec2, look: Look<'_>) {
    canvas.draw(reel.still(), camera.to_canvas(at), look.scaled(camera.zoom / ART_SCALE));
}

pub(super) struct Desert<'a> {
    pub(super) sim: &'a Sim<Dusty>,
    pub(super) things: &'a Things,
    pub(super) camera: &'a Camera,
}

impl Desert<'_> {
    pub(super) fn draw_distance(&self, canvas: &mut Canvas) {
        let end = canvas.rect().max;
        canvas.gradient(Rect::new(0, 0, end.x, 130), SKY[0], SKY[1]);
        canvas.gradient(Rect::new(0, 130, end.x, HORIZON - 130), SKY[1], SKY[2]);
        canvas.fill(Rect::new(0, HORIZON, end.x, end.y), HAZE);
        let sun = Point::new(end.x * 4 / 5, 96);
        canvas.glow(sun, 120, Color::new(56, 44, 20));
        canvas.disc(sun, 17, SUN, 230);
        let ground = self.sim.game().ground(self.camera.centre.x);
        for layer in &self.sim.world().scene().layers {
            self.layer(canvas, layer, ground + Fx::int(layer.y));
        }
    }

    /// A layer stands on the ground, far behind. Its `h` is its height in the world.
    fn layer(&self, canvas: &mut Canvas, layer: &Layer, ground: Fx) {
        let (camera, salt) = (self.camera.behind(layer.depth, HORIZON), digest(&layer.name).0);
        let (relief, end) = (Fx::int(layer.height.max(1).into()), canvas.rect().max);
        let foot = camera.to_canvas(Vec2::down(ground)).y;
        let low = layer.color.mix(HAZE, 150);
        if layer.kind == LayerKind::Skyline {
            return lots(&camera, relief / 3, salt).for_each(|(left, dice)| {
                tower(canvas, &camera, layer, Vec2::new(left, ground), dice)
            });
        }
        let rise = |x: Fx| {
            let (broad, fine) = (noise(salt, x / (relief * 5)), noise(salt ^ 1, x / relief));
            // High ground wears down to flat tops.
            let mesa = ((broad - fx!(0.3)) * fx!(2.2)).clamp(Fx::ZERO, fx!(0.8));
            relief * (if layer.depth > fx!(0.9) { mesa } else { broad * fx!(0.8) } + fine / 5)
        };
        let top = |x: i32| {
            camera.to_canvas(Vec2::down(ground - rise(camera.to_world(Point::new(x, 0)).x))).y
        };
        let crest = camera.to_canvas(Vec2::down(ground - relief)).y;
        let shade = |y: i32| {
            let share = (i64::from(y) - i64::from(crest)) * 255
                / (i64::from(foot) + 12 - i64::from(crest)).max(1);
            layer.color.mix(low, share.clamp(0, 255) as u8)
        };
        canvas.skyline(top, shade);
        for x in 0..end.x {
            canvas.plot(Point::new(x, top(x)), layer.color.scaled(112));
        }
        if layer.depth < fx!(0.9) {
            let look =
                Look::PLAIN.tinted(layer.color.scaled(88), (layer.depth * 150).round() as u8 + 90);
            let far =
                [&self.things.pylon, &self.things.ruin, &self.things.tree, &self.things.tower];
            for (left, mut dice) in lots(&camera, fx!(420), salt) {
                let x = left + dice.between(Fx::ZERO, fx!(380));
                if let Some(reel) = far.get(dice.below(7) as usize) {
                    stand(canvas, &camera, reel, Vec2::new(x, ground - rise(x) + fx!(4)), look);
                }
            }
        }
    }

    pub(super) fn draw_ground(&self, canvas: &mut Canvas) {
        let (game, camera, things) = (self.sim.game(), self.camera, self.things);
        let litter = [
            &things.rocks,
            &things.rocks,
            &things.tree,
            &things.wreck,
            &things.ruin,
            &things.pylon,
        ];
        for (left, mut dice) in lots(camera, fx!(190), 1) {
            let x = left + dice.between(Fx::ZERO, fx!(130));
            let is_taken = |it: &Entity<_>| {
                [VILLAGE, PAD].contains(&it.kind)
                    && (it.centre().x - x).abs() < it.half().x + fx!(110)
            };
            let look = Look::facing(if dice.chance(1, 2) { Side::Left } else { Side::Right })
                .tinted(HAZE, 50);
            if let Some(reel) = litter.get(dice.below(9) as usize)
                && !self.sim.world().entities().any(is_taken)
            {
                let lowest = game.ground(x - fx!(20)).max(game.ground(x + fx!(20)));
                stand(canvas, camera, reel, Vec2::new(x, lowest + Fx::ONE), look);
            }
        }

        let across = |x: i32| camera.to_world(Point::new(x, 0)).x;
        let thickness = (camera.zoom / ART_SCALE).sqrt();
        for x in 0..canvas.rect().max.x {
            let (surface, mut bottom) =
                (camera.to_canvas(Vec2::down(game.ground(across(x)))).y, canvas.rect().max.y);
            for (salt, &(depth, color)) in (0..).zip(STRATA.iter().rev()) {
                let wave = if depth > 2 { noise(salt, across(x) / 90) * 9 } else { Fx::ZERO };
                let top = surface + ((Fx::int(depth) + wave) * thickness).ceil();
                canvas
                    .fill(Rect { min: Point::new(x, top), max: Point::new(x + 1, bottom) }, color);
                bottom = top.min(bottom);
            }
        }
        // Stones give the eye something to judge speed by, at any zoom.
        for pitch in [9, 60].into_iter().filter(|&pitch| camera.zoom * pitch > fx!(4)) {
            for (left, mut dice) in lots(camera, Fx::int(pitch), 2) {
                let x = left + dice.between(Fx::ZERO, Fx::int(pitch));
                let at = camera.to_canvas(Vec2::new(
                    x,
                    game.ground(x) + dice.between(fx!(2), Fx::int(pitch * 3 + 10)),
                ));
                let width = (camera.zoom * dice.int(1..=3)).ceil().max(pitch / 30);
                canvas.blend(
                    Rect::new(at.x, at.y, width, (width + 2) / 3),
                    Color::new(90, 56, 50),
                    110,
                );
            }
        }
    }
}

/// One lot of a dead city: a tower with its top gone, and the sky showing through its windows.
fn tower(canvas: &mut Canvas, camera: &Camera, layer: &Layer, corner: Vec2, mut dice: Rng) {
    let relief = Fx::int(layer.height.into());
    let height = relief * dice.between(fx!(0.2), Fx::ONE) * noise(7, corner.x / (relief * 3));
    let size = Vec2::new(relief * dice.between(fx!(0.16), fx!(0.3)), -height);
    let (rect, lean) = (camera.rect(Aabb::between(corner, corner + size)), dice.int(-2..=2));
    let color = layer.color.mix(HAZE, dice.int(30..=90) as u8);
    let Point { x: width, y: height } = rect.extent();
    let mut broken = 0;
    for x in 0..width.min(200) {
        broken = if x % 3 == 0 { dice.int(0..=5) } else { broken };
        let top = rect.min.y + broken + (lean * x).rem_euclid(2 * width.max(1)) / 3;
        let paint = if x >= width - 2 { color.scaled(112) } else { color };
        let column = Rect {
            min: Point::new(rect.min.x + x, top),
            max: Point::new(rect.min.x + x + 1, rect.max.y + 3),
        };
        canvas.gradient(column, paint, paint.mix(HAZE, 110));
        let storeys = if x % 3 == 1 && x < width - 2 { height.min(300) / 5 } else { 0 };
        for storey in 1..storeys {
            let y = rect.max.y - storey * 5;
            if dice.chance(1, 2) && y > top + 1 {
                canvas.fill(Rect::new(rect.min.x + x, y, 1, 2), color.scaled(84));
            }
        }
    }
}
