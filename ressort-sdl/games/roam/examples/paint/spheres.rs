//! Models made of shaded spheres, seen from above and in front.

use ressort_core::art::Color;
use ressort_core::math::digest;
use ressort_core::prelude::*;
use ressort_core::studio::Image;

/// A material, from dark to light.
pub(crate) type Ramp = [Color; 3];

pub(crate) const OUTLINE: Color = Color::new(34, 26, 38);
/// The sine and the cosine of the camera's angle above the ground.
const TILT: (Fx, Fx) = (fx!(0.5), fx!(0.866));

pub(crate) const fn ramp(colors: [u32; 3]) -> Ramp {
    const fn color(rgb: u32) -> Color {
        Color::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }
    [color(colors[0]), color(colors[1]), color(colors[2])]
}

/// A number from 0 to `count - 1` that depends only on `key`.
pub(crate) fn scatter(key: [i32; 3], count: u32) -> i32 {
    (digest(&key).short() % count) as i32
}

#[derive(Clone, Copy)]
pub(crate) struct Sphere {
    /// Forward, to the right and up, in pixels from the anchor.
    pub(crate) at: [Fx; 3],
    pub(crate) radius: Fx,
    pub(crate) ramp: Ramp,
    /// How much its shading is speckled, as leaves and bristles are.
    pub(crate) grain: Fx,
}

/// A smooth one. Its place and its radius are in tenths of a pixel.
pub(crate) fn ball([forward, right, up]: [i32; 3], radius: i32, ramp: Ramp) -> Sphere {
    let tenths = |it| Fx::ratio(it, 10);
    Sphere { at: [forward, right, up].map(tenths), radius: tenths(radius), ramp, grain: Fx::ZERO }
}

impl Sphere {
    pub(crate) fn rough(self) -> Self {
        Self { grain: fx!(0.22), ..self }
    }

    /// How near it is at the pixel `from_anchor` when it faces `angle`, and its colour there.
    fn hit(&self, from_anchor: Point, angle: Angle) -> Option<(Fx, Color)> {
        let (ground, up) = (Vec2::new(self.at[0], self.at[1]).rotated(angle), self.at[2]);
        let (centre, depth) =
            (Vec2::new(ground.x, ground.y * TILT.0 - up * TILT.1), ground.y * TILT.1 + up * TILT.0);
        let away = Vec2::from(from_anchor) + Vec2::new(fx!(0.5), fx!(0.5)) - centre;
        if away.length() > self.radius {
            // A small feature, such as an eye, has no outline.
            let is_edge = away.length() <= self.radius + Fx::ONE && self.radius > fx!(1.25);
            return is_edge.then_some((depth - fx!(2.5), OUTLINE));
        }
        let bulge = (self.radius * self.radius - away.dot(away)).sqrt();
        let speckle = self.grain * (scatter([from_anchor.x / 2, from_anchor.y, 0], 3) - 1);
        let light =
            (bulge * fx!(0.6) - away.dot(Vec2::new(fx!(0.45), fx!(0.66)))) / self.radius + speckle;
        Some((
            depth + bulge,
            self.ramp[usize::from(light > fx!(0.25)) + usize::from(light > fx!(0.8))],
        ))
    }
}

/// The last of `parts`, without what the ones that are drawn before it hide. So the parts can always
/// be layered in one order, whichever way the figure faces.
pub(crate) fn picture(parts: &[Vec<Sphere>], angle: Angle, cell: Size, anchor: Point) -> Image {
    Image::from_fn(cell, |Cell { column, row }| {
        let hits = parts.iter().enumerate().flat_map(|(number, part)| {
            part.iter().filter_map(move |it| {
                Some((it.hit(Point::new(column, row) - anchor, angle)?, number))
            })
        });
        hits.max().filter(|&(_, number)| number + 1 == parts.len()).map(|((_, color), _)| color)
    })
}
