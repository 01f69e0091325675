//! A scene's background layers. Their shapes are computed from their names, so they never repeat
//! and need no art.

use super::{Camera, Canvas, Rect};
use crate::art::Color;
use crate::math::{Angle, Fx, Point, Rng, Seed, Vec2, digest};
use crate::sim::{Layer, LayerKind};

/// Draws `layers` in order, each scrolled by its depth.
pub fn draw_layers(canvas: &mut Canvas, layers: &[Layer], camera: &Camera) {
    for layer in layers {
        let scroll = (Vec2::from(camera.scroll()) * (Fx::ONE - layer.depth)).round();
        let top = layer.y.saturating_sub(scroll.y).clamp(-FAR, FAR);
        let band = Rect::new(0, top, canvas.size().width.into(), layer.height.into());
        let strip = Strip {
            band,
            scroll: scroll.x.clamp(-FAR, FAR),
            color: layer.color,
            seed: digest(&layer.name).0,
        };
        match layer.kind {
            LayerKind::Band => canvas.fill(band, layer.color),
            LayerKind::Skyline => strip.skyline(canvas),
            LayerKind::Hills => strip.hills(canvas),
            LayerKind::Stars => strip.stars(canvas),
            LayerKind::Glow => strip.glow(canvas),
        }
    }
}

/// Beyond any canvas, and small enough that no sum here overflows.
const FAR: i32 = 1 << 28;

/// One layer as it lies on the canvas.
struct Strip {
    band: Rect,
    scroll: i32,
    color: Color,
    seed: u64,
}

impl Strip {
    /// The lots of `width` that are in view: each one's left edge, and its own generator.
    fn lots(&self, width: i32) -> impl Iterator<Item = (i32, Rng)> {
        let lots =
            self.scroll.div_euclid(width)..=(self.scroll + self.band.max.x).div_euclid(width);
        lots.map(move |lot| (lot * width - self.scroll, self.dice(lot)))
    }

    fn dice(&self, lot: i32) -> Rng {
        Rng::new(Seed(digest(&(self.seed, lot)).0))
    }

    fn skyline(&self, canvas: &mut Canvas) {
        const LOT: i32 = 44;
        const WINDOW_PITCH: Point = Point::new(6, 9);
        const LAMPLIGHT: Color = Color::new(255, 190, 90);
        const BEACON: Color = Color::new(220, 60, 60);
        let skyline = (self.band.extent().y / 2).min(160);
        let base = Rect { min: self.band.min + Point::new(0, skyline), ..self.band };
        canvas.fill(base, self.color);
        for (left, mut dice) in self.lots(LOT) {
            let width = dice.int(LOT - 16..=LOT);
            let roof = Point::new(
                left + dice.int(0..=LOT - width),
                self.band.min.y + dice.int(0..=skyline),
            );
            canvas
                .fill(Rect { min: roof, max: Point::new(roof.x + width, base.min.y) }, self.color);
            let room = roof.y - self.band.min.y;
            let (crown, inset) = (dice.int(0..=14).min(room), dice.int(3..=width / 3));
            canvas.fill(
                Rect::new(roof.x + inset, roof.y - crown, width - 2 * inset, crown),
                self.color,
            );
            if dice.chance(1, 3) {
                let mast = dice.int(8..=26).min(room - crown);
                let tip = roof + Point::new(dice.int(inset..=width - inset - 1), -crown - mast);
                canvas.fill(Rect::new(tip.x, tip.y, 1, mast), self.color);
                canvas.plot(tip, BEACON);
            }
            let side = Rect { min: roof, max: Point::new(roof.x + 2, self.band.max.y) };
            canvas.fill(side, self.color.scaled(122));
            let storeys = (self.band.max.y.min(canvas.rect().max.y) - roof.y) / WINDOW_PITCH.y;
            for storey in 1..storeys.min(64) {
                let lit = if dice.chance(1, 5) { 6 } else { 1 };
                for bay in 1..width / WINDOW_PITCH.x {
                    let lamp = if dice.chance(lit, 10) { dice.int(30..=110) as u8 } else { 6 };
                    let at = roof + Point::new(bay * WINDOW_PITCH.x, storey * WINDOW_PITCH.y);
                    canvas.fill(Rect::new(at.x, at.y, 2, 3), self.color.mix(LAMPLIGHT, lamp));
                }
            }
        }
    }

    fn hills(&self, canvas: &mut Canvas) {
        /// The length of each wave in pixels, and its share of the relief.
        const WAVES: [(i64, Fx); 3] =
            [(613, Fx::ratio(5, 18)), (241, Fx::ratio(3, 18)), (97, Fx::ratio(1, 18))];
        let relief = (self.band.extent().y / 2).min(120);
        let mut dice = self.dice(0);
        let phases = WAVES.map(|_| dice.angle());
        for x in 0..self.band.max.x {
            let wave = |(&(length, share), phase): (&(i64, Fx), Angle)| {
                let turn = Angle::from_bits(((i64::from(x + self.scroll) << 32) / length) as i32);
                ((turn + phase).sin() + Fx::ONE) * share
            };
            let dip = (WAVES.iter().zip(phases).map(wave).sum::<Fx>() * relief).round();
            let (min, max) =
                (Point::new(x, self.band.min.y + dip), Point::new(x + 1, self.band.max.y));
            canvas.fill(Rect { min, max }, self.color);
        }
    }

    fn stars(&self, canvas: &mut Canvas) {
        const LOT: i32 = 32;
        let height = self.band.extent().y;
        for (left, mut dice) in self.lots(LOT) {
            for _ in 0..(height + 63) / 64 {
                let at = Point::new(
                    left + dice.int(0..=LOT - 1),
                    self.band.min.y + dice.int(0..=height - 1),
                );
                canvas.blend_pixel(at, self.color, dice.int(60..=255) as u8);
            }
        }
    }

    fn glow(&self, canvas: &mut Canvas) {
        for y in canvas.clip(self.band).1 {
            let nearness = (y - self.band.min.y + 1) * 255 / self.band.extent().y;
            canvas.blend(
                Rect::new(0, y, self.band.max.x, 1),
                self.color,
                (nearness * nearness / 255) as u8,
            );
        }
    }
}
