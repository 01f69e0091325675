//! Light and glow.

use alloc::{vec, vec::Vec};

use super::canvas::each_channel;
use super::{Canvas, Rect};
use crate::art::Color;
use crate::math::{Point, Size};

/// Light is worked out at every eighth pixel, and blended in between.
const PITCH: i32 = 8;
/// No light is larger, which keeps its sums small.
const WIDEST: i32 = 2048;

/// The light on each part of a canvas. A channel at 128 leaves a picture as it is, and one at 255
/// doubles it.
///
/// ```
/// use ressort_core::{art::Color, math::{Point, Size}, view::{Canvas, Lighting}};
///
/// let mut canvas = Canvas::new(Size::new(64, 64));
/// canvas.clear(Color::new(100, 100, 100));
/// let mut lighting = Lighting::new(canvas.size(), Color::new(64, 64, 128));
/// lighting.add(Point::new(8, 8), 24, Color::new(128, 64, 0));
/// canvas.light(&lighting);
/// assert_eq!(canvas.get(Point::new(8, 8)), Some(Color::new(150, 100, 100)));
/// assert_eq!(canvas.get(Point::new(63, 63)), Some(Color::new(50, 50, 100)));
/// ```
#[derive(Clone, Debug)]
pub struct Lighting {
    /// How many points there are each way.
    extent: Point,
    points: Vec<[u8; 4]>,
}

/// How much of a light is left at some way from it, out of 256.
#[inline]
fn falloff(radius: i32) -> impl Fn(i32, i32) -> u32 {
    let reciprocal = (1_u64 << 40).div_ceil((radius * radius) as u64);
    move |across, down| {
        let near = (radius * radius - across * across - down * down).max(0);
        let share = ((near as u64 * reciprocal) >> 32) as u32;
        (share * share) >> 8
    }
}

#[inline]
fn brighten(channels: &mut [u8; 4], color: Color, share: u32) {
    for (channel, by) in channels.iter_mut().zip([color.r, color.g, color.b]) {
        *channel = channel.saturating_add(((u32::from(by) * share) >> 8) as u8);
    }
}

impl Lighting {
    /// The `ambient` light alone, for a canvas of `size`.
    pub fn new(size: Size, ambient: Color) -> Self {
        let extent = Point::new(size.corner().x / PITCH + 2, size.corner().y / PITCH + 2);
        let points = vec![[ambient.r, ambient.g, ambient.b, 128]; (extent.x * extent.y) as usize];
        Self { extent, points }
    }

    /// Adds a light that is `color` at a pixel, and fades to nothing at `radius`.
    pub fn add(&mut self, at: Point, radius: i32, color: Color) {
        let radius = radius.clamp(1, WIDEST);
        let span = |middle: i32, count: i32| {
            (middle.saturating_sub(radius) / PITCH).max(0)
                ..(middle.saturating_add(radius).div_euclid(PITCH) + 1).min(count)
        };
        let (falloff, paint) = (falloff(radius), [color.r, color.g, color.b].map(u32::from));
        for row in span(at.y, self.extent.y) {
            for column in span(at.x, self.extent.x) {
                let mut share = falloff(column * PITCH - at.x, row * PITCH - at.y);
                let point = &mut self.points[(row * self.extent.x + column) as usize];
                // It stops when any channel is full, so many orange lights never add up to yellow.
                for (&now, by) in point.iter().zip(paint) {
                    let room = u32::from(u8::MAX - now) << 8;
                    share = if by * share <= room {
                        share
                    } else if room == 0 {
                        0
                    } else {
                        room / by
                    };
                }
                brighten(point, color, share);
            }
        }
    }

    /// The light near a pixel, to tint what is drawn after the canvas has been lit.
    pub fn at(&self, pixel: Point) -> Color {
        let index = |at: i32, count: i32| (at / PITCH).clamp(0, count - 1);
        let at = index(pixel.y, self.extent.y) * self.extent.x + index(pixel.x, self.extent.x);
        super::canvas::color(self.points[at as usize])
    }

    /// One row of points, blended out to every pixel.
    fn spread(&self, row: i32, out: &mut [[u16; 4]]) {
        let first = (row.min(self.extent.y - 1) * self.extent.x) as usize;
        let points = &self.points[first..][..self.extent.x as usize];
        for (pixels, pair) in
            out.as_chunks_mut::<{ PITCH as usize }>().0.iter_mut().zip(points.windows(2))
        {
            let [from, to]: [[u16; 8]; 2] =
                [pair[0], pair[1]].map(|it| core::array::from_fn(|at| it[at % 4].into()));
            // Two pixels fill a vector.
            for (two, first) in
                pixels.as_flattened_mut().as_chunks_mut().0.iter_mut().zip([0, 2, 4, 6])
            {
                *two = core::array::from_fn::<_, 8, _>(|at| {
                    let gone = first + at as u16 / 4;
                    from[at] * (8 - gone) + to[at] * gone
                });
            }
        }
    }
}

impl Canvas {
    /// Lights all that has been drawn so far.
    #[inline(never)]
    pub fn light(&mut self, lighting: &Lighting) {
        let mut above =
            vec![[1024; 4]; usize::from(self.size().width).next_multiple_of(PITCH as usize)];
        let mut below = above.clone();
        lighting.spread(0, &mut below);
        for (y, row) in self.rows_mut(self.rect()) {
            let gone = (y % PITCH) as u16;
            if gone == 0 {
                core::mem::swap(&mut above, &mut below);
                lighting.spread(y / PITCH + 1, &mut below);
            }
            let lights = above.as_flattened().iter().zip(below.as_flattened());
            for (channel, (&above, &below)) in row.as_flattened_mut().iter_mut().zip(lights) {
                let light = (above * (8 - gone) + below * gone) >> 6;
                *channel = (((u16::from(*channel) * light) >> 7) as i16).clamp(0, 255) as u8;
            }
        }
    }

    /// Adds `color` at a pixel, and less of it out to `radius`, as a flame or a flash does.
    pub fn glow(&mut self, at: Point, radius: i32, color: Color) {
        let radius = radius.clamp(1, WIDEST);
        let rect = Rect::new(at.x, at.y, 1, 1).grown(radius);
        let (first, falloff) = (self.clip(rect).0.start, falloff(radius));
        for (y, row) in self.rows_mut(rect) {
            for (x, pixel) in (first..).zip(row) {
                brighten(pixel, color, falloff(x - at.x, y - at.y));
            }
        }
    }

    /// Darkens every second row by `depth` out of 255, as a picture tube does.
    #[inline(never)]
    pub fn scanlines(&mut self, depth: u8) {
        let kept = 256 - u16::from(depth);
        // If the compiler sees that alpha stays as it is, it leaves that out and goes byte by byte.
        let kept = core::hint::black_box([kept, kept, kept, 256]);
        for (_, row) in self.rows_mut(self.rect()).skip(1).step_by(2) {
            each_channel(row, kept, |old, kept| (old * kept) >> 8);
        }
    }
}
