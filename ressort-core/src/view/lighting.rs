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
    points: Vec<Glint>,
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

/// The light at one point: red, green, blue and 128, in 16 bits each, so that one sum adds to them all.
#[derive(Clone, Copy, Debug)]
struct Glint(u64);

impl Glint {
    const ONES: u64 = 0x0001_0001_0001;
    /// The bits that show a channel to be past 255.
    const OVER: u64 = Self::ONES << 8;

    #[inline]
    fn of(channels: [u8; 4]) -> Self {
        Self(channels.iter().rfold(0, |all, &it| all << 16 | u64::from(it)))
    }

    #[inline]
    fn channels(self) -> [u16; 4] {
        [0, 16, 32, 48].map(|shift| (self.0 >> shift) as u16)
    }

    /// This with `share` out of 256 of `paint` added, whatever that comes to.
    #[inline]
    fn plus(self, paint: Self, share: u32) -> Self {
        Self(self.0 + ((paint.0 * u64::from(share)) >> 8 & (Self::ONES * 255)))
    }

    /// Adds `share` out of 256 of `paint` until any channel is full, so many orange lights never add up to yellow.
    #[inline]
    fn brightened(self, paint: Self, share: u32) -> Self {
        let sum = self.plus(paint, share);
        if (sum.0 + Self::ONES) & Self::OVER == 0 {
            return sum;
        }
        let channels = self.channels().into_iter().zip(paint.channels()).take(3);
        let fitting = channels.fold(share, |share, (now, by)| {
            let (room, by) = (u32::from(255 - now) << 8, u32::from(by));
            if by * share <= room { share } else { room / by }
        });
        self.plus(paint, fitting)
    }
}

impl Lighting {
    /// The `ambient` light alone, for a canvas of `size`.
    pub fn new(size: Size, ambient: Color) -> Self {
        let extent = Point::new(size.corner().x / PITCH + 2, size.corner().y / PITCH + 2);
        let points =
            vec![Glint::of([ambient.r, ambient.g, ambient.b, 128]); (extent.x * extent.y) as usize];
        Self { extent, points }
    }

    /// Adds a light that is `color` at a pixel, and fades to nothing at `radius`.
    pub fn add(&mut self, at: Point, radius: i32, color: Color) {
        let radius = radius.clamp(1, WIDEST);
        let span = |middle: i32, count: i32| {
            (middle.saturating_sub(radius) / PITCH).max(0)
                ..(middle.saturating_add(radius).div_euclid(PITCH) + 1).min(count)
        };
        let (falloff, paint) = (falloff(radius), [color.r, color.g, color.b, 0]);
        let (paint, raised) = (Glint::of(paint), Glint::of(paint.map(|it| 2 * it.min(1))));
        let columns = span(at.x, self.extent.x);
        if columns.is_empty() {
            return;
        }
        for row in span(at.y, self.extent.y) {
            let points = &mut self.points[(row * self.extent.x + columns.start) as usize..];
            for (point, column) in points.iter_mut().zip(columns.clone()) {
                // Among many lights, most points are full already, or within 1 of it.
                if (point.0 + raised.0) & Glint::OVER == 0 {
                    let share = falloff(column * PITCH - at.x, row * PITCH - at.y);
                    *point = point.brightened(paint, share);
                }
            }
        }
    }

    /// The light near a pixel, to tint what is drawn after the canvas has been lit.
    pub fn at(&self, pixel: Point) -> Color {
        let index = |at: i32, count: i32| (at / PITCH).clamp(0, count - 1);
        let at = index(pixel.y, self.extent.y) * self.extent.x + index(pixel.x, self.extent.x);
        super::canvas::color(self.points[at as usize].channels().map(|it| it as u8))
    }

    /// One row of points, blended out to every pixel.
    fn spread(&self, row: i32, out: &mut [[u16; 4]]) {
        let first = (row.min(self.extent.y - 1) * self.extent.x) as usize;
        let points = &self.points[first..][..self.extent.x as usize];
        for (pixels, pair) in
            out.as_chunks_mut::<{ PITCH as usize }>().0.iter_mut().zip(points.windows(2))
        {
            let [from, to]: [[u16; 8]; 2] =
                [pair[0], pair[1]].map(|it| core::array::from_fn(|at| it.channels()[at % 4]));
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
                let share = falloff(x - at.x, y - at.y);
                for (channel, by) in pixel.iter_mut().zip([color.r, color.g, color.b]) {
                    *channel = channel.saturating_add(((u32::from(by) * share) >> 8) as u8);
                }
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
