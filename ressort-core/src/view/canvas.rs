//! The picture that everything is drawn on.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::labels::Labels;
use crate::art::Color;
use crate::math::{Point, Size};

/// Red, green, blue and a constant 255.
pub(super) type Pixel = [u8; 4];

#[inline]
pub(super) const fn pixel(color: Color) -> Pixel {
    [color.r, color.g, color.b, u8::MAX]
}

#[inline]
pub(super) const fn color([r, g, b, _]: Pixel) -> Color {
    Color::new(r, g, b)
}

/// Gives each channel of `row` what `change` makes of it and of its own one of `with`. Taking several
/// pixels at a time as plain bytes is what lets the compiler vectorise it.
#[inline(always)]
pub(super) fn each_channel(row: &mut [Pixel], with: [u16; 4], change: impl Fn(u16, u16) -> u16) {
    #[inline(always)]
    fn in_chunks<const BYTES: usize>(
        bytes: &mut [u8],
        with: [u16; 4],
        change: impl Fn(u16, u16) -> u16,
    ) -> &mut [u8] {
        let wide: [u16; BYTES] = core::array::from_fn(|at| with[at % 4]);
        let (chunks, rest) = bytes.as_chunks_mut::<BYTES>();
        for chunk in chunks {
            let old = *chunk;
            for at in 0..BYTES {
                chunk[at] = change(old[at].into(), wide[at]) as u8;
            }
        }
        rest
    }
    let rest = in_chunks::<32>(row.as_flattened_mut(), with, &change);
    in_chunks::<4>(in_chunks::<8>(rest, with, &change), with, &change);
}

/// What lays a colour over a row. It is [`Color::mix`], with all that is the same for each pixel worked
/// out first.
#[inline(always)]
fn wash(paint: Color, opacity: u8) -> impl Fn(&mut [Pixel]) {
    let kept = 255 - u16::from(opacity);
    let added = pixel(paint).map(|it| u16::from(it) * u16::from(opacity) + 127);
    move |row| each_channel(row, added, |old, added| (old * kept + added) / 255)
}

/// A rectangle of pixels. It includes `min` and stops short of `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The top left pixel.
    pub min: Point,
    /// Just past the bottom right pixel.
    pub max: Point,
}

impl Rect {
    /// The rectangle of `width` by `height` whose top left pixel is `x`, `y`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        let max = Point::new(x.saturating_add(width), y.saturating_add(height));
        Self { min: Point::new(x, y), max }
    }

    /// Width and height.
    pub fn extent(&self) -> Point {
        self.max - self.min
    }

    /// This rectangle, moved `by` so much.
    #[must_use]
    #[inline]
    pub fn shifted(&self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The part of it that is in `other`, if any is.
    #[inline]
    pub fn within(&self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x < max.x && min.y < max.y).then_some(Self { min, max })
    }

    /// The least rectangle around it and `other`.
    #[must_use]
    pub fn union(&self, other: Self) -> Self {
        let min = Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    /// This rectangle with `margin` added on every side.
    #[must_use]
    pub fn grown(&self, margin: i32) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }
}

/// An opaque picture in memory. Whatever is drawn outside it is cut off.
///
/// ```
/// use ressort_core::{art::Color, math::{Point, Size}, view::{Canvas, Rect}};
///
/// let mut canvas = Canvas::new(Size::new(640, 360));
/// canvas.fill(Rect::new(-10, -10, 20, 20), Color::WHITE);
/// assert_eq!(canvas.get(Point::new(9, 9)), Some(Color::WHITE));
/// assert_eq!(canvas.get(Point::new(10, 9)), Some(Color::BLACK));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Canvas {
    size: Size,
    pixels: Vec<Pixel>,
    pub(super) labels: Labels,
}

impl Canvas {
    /// A black canvas.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![pixel(Color::BLACK); size.area()], labels: Labels::default() }
    }

    /// Width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The whole canvas as a rectangle.
    pub fn rect(&self) -> Rect {
        Rect { min: Point::ZERO, max: self.size.corner() }
    }

    /// Red, green, blue and 255 for each pixel, row by row, in that order on every CPU.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(super) fn into_pixels(self) -> Vec<Pixel> {
        self.pixels
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    /// Copies all of `picture`, with its top left corner at `at`.
    pub(super) fn paste(&mut self, picture: &Self, at: Point) {
        let (width, skipped) = (usize::from(picture.size.width), (-at.x).max(0) as usize);
        for (y, row) in self.rows_mut(Rect { min: at, max: at + picture.size.corner() }) {
            let from = picture.pixels[(y - at.y) as usize * width..].iter().skip(skipped);
            row.iter_mut().zip(from).for_each(|(pixel, from)| *pixel = *from);
        }
    }

    /// The colour of one pixel.
    pub fn get(&self, at: Point) -> Option<Color> {
        self.size.offset(at.x, at.y).map(|offset| color(self.pixels[offset]))
    }

    /// Paints one pixel.
    #[inline]
    pub fn plot(&mut self, at: Point, paint: Color) {
        self.blend_pixel(at, paint, u8::MAX);
    }

    #[inline]
    pub(super) fn blend_pixel(&mut self, at: Point, paint: Color, opacity: u8) {
        if let Some(offset) = self.size.offset(at.x, at.y) {
            self.pixels[offset] = pixel(color(self.pixels[offset]).mix(paint, opacity));
        }
    }

    /// Paints everything.
    pub fn clear(&mut self, paint: Color) {
        self.pixels.fill(pixel(paint));
    }

    /// Paints a rectangle.
    pub fn fill(&mut self, rect: Rect, paint: Color) {
        let (columns, rows) = self.clip(rect);
        match columns.len() {
            0 => {}
            // Setting up a wide loop costs more than a few pixels do.
            1..4 => columns.for_each(|x| {
                rows.clone().for_each(|y| self.stretch_mut(y, x..x + 1)[0] = pixel(paint))
            }),
            _ => rows.for_each(|y| self.stretch_mut(y, columns.clone()).fill(pixel(paint))),
        }
    }

    /// Lays a colour over a rectangle, from invisible at `opacity` 0 to solid at 255.
    pub fn blend(&mut self, rect: Rect, paint: Color, opacity: u8) {
        let ((columns, rows), wash) = (self.clip(rect), wash(paint, opacity));
        if opacity > 0 {
            rows.for_each(|y| wash(self.stretch_mut(y, columns.clone())));
        }
    }

    /// Lays a colour over the pixels within `radius` of one.
    pub fn disc(&mut self, at: Point, radius: u8, paint: Color, opacity: u8) {
        let (radius, wash) = (i32::from(radius), wash(paint, opacity));
        let (columns, rows) = self.clip(Rect::new(at.x, at.y, 1, 1).grown(radius));
        if columns.is_empty() {
            return;
        }
        for y in rows {
            let half = (radius * (radius + 1) - (y - at.y).pow(2)).isqrt();
            let [from, to] =
                [-half, half + 1].map(|it| (at.x + it).clamp(columns.start, columns.end));
            wash(self.stretch_mut(y, from..to));
        }
    }

    /// Paints a rectangle that goes from one colour at its top to another at its bottom.
    pub fn gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        let span = (i64::from(rect.max.y) - i64::from(rect.min.y) - 1).max(1);
        for (y, row) in self.rows_mut(rect) {
            let amount = (i64::from(y) - i64::from(rect.min.y)) * 255 / span;
            row.fill(pixel(top.mix(bottom, amount as u8)));
        }
    }

    /// Paints all that is below a line. `top` gives the line's row in each column, and `paint` the
    /// colour of each row.
    pub fn skyline(&mut self, top: impl Fn(i32) -> i32, paint: impl Fn(i32) -> Color) {
        let tops: Vec<i32> = (0..self.size.corner().x).map(top).collect();
        let highest = tops.iter().copied().min().unwrap_or(0);
        for (y, row) in self.rows_mut(Rect { min: Point::new(0, highest), ..self.rect() }) {
            let paint = pixel(paint(y));
            row.iter_mut()
                .zip(&tops)
                .for_each(|(old, &top)| *old = if y >= top { paint } else { *old });
        }
    }

    /// Paints the outermost pixels of a rectangle.
    pub fn outline(&mut self, rect: Rect, paint: Color) {
        let (Rect { min, max }, inner) = (rect, rect.grown(-1));
        if min.x < max.x && min.y < max.y {
            self.fill(Rect { min, max: Point::new(max.x, inner.min.y) }, paint);
            self.fill(Rect { min, max: Point::new(inner.min.x, max.y) }, paint);
            self.fill(Rect { min: Point::new(min.x, inner.max.y), max }, paint);
            self.fill(Rect { min: Point::new(inner.max.x, min.y), max }, paint);
        }
    }

    /// Paints a line one pixel wide, with both its ends.
    pub fn line(&mut self, from: Point, to: Point, paint: Color) {
        let steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
        let turn = |point: Point| if steep { Point::new(point.y, point.x) } else { point };
        let [first, last] =
            if turn(from).x <= turn(to).x { [from, to] } else { [to, from] }.map(turn);
        let run = i128::from(last.x.abs_diff(first.x)).max(1);
        let rise = i128::from(last.y) - i128::from(first.y);
        for x in first.x.max(0)..=last.x.min(turn(self.size.corner()).x) {
            let climbed = (2 * rise * i128::from(x.abs_diff(first.x)) + run).div_euclid(2 * run);
            self.plot(turn(Point::new(x, (i128::from(first.y) + climbed) as i32)), paint);
        }
    }

    /// A copy with each pixel made a square of `factor`, or `None` if that would be empty or more
    /// than 16,384 pixels either way.
    pub fn enlarged(&self, factor: u16) -> Option<Self> {
        let grow = |side: u16| side.checked_mul(factor).filter(|side| (1..=16_384).contains(side));
        let size = Size::new(grow(self.size.width)?, grow(self.size.height)?);
        let times = usize::from(factor);
        let rows = self.pixels.chunks(self.size.width.into());
        let pixels = rows.flat_map(|row| core::iter::repeat_n(row, times)).flatten();
        Some(Self {
            size,
            pixels: pixels.flat_map(|&dot| core::iter::repeat_n(dot, times)).collect(),
            labels: Labels::default(),
        })
    }

    /// The columns and rows of `rect` that are on the canvas.
    #[inline]
    pub(super) fn clip(&self, rect: Rect) -> (Range<i32>, Range<i32>) {
        let cut = |from: i32, to: i32, end: i32| from.clamp(0, end)..to.max(from).clamp(0, end);
        let end = self.size.corner();
        (cut(rect.min.x, rect.max.x, end.x), cut(rect.min.y, rect.max.y, end.y))
    }

    /// Part of a row. Both are [clipped](Self::clip) already.
    #[inline]
    fn stretch_mut(&mut self, y: i32, columns: Range<i32>) -> &mut [Pixel] {
        let first = y as usize * usize::from(self.size.width);
        &mut self.pixels[first + columns.start as usize..first + columns.end as usize]
    }

    /// The part of each row of `rect` that is on the canvas, with its y.
    #[inline]
    pub(super) fn rows_mut(&mut self, rect: Rect) -> impl Iterator<Item = (i32, &mut [Pixel])> {
        let (columns, rows) = self.clip(rect);
        let all = self.pixels.chunks_exact_mut(usize::from(self.size.width).max(1));
        let cut = all
            .skip(rows.start as usize)
            .map(move |row| &mut row[columns.start as usize..columns.end as usize]);
        rows.zip(cut)
    }
}

impl core::fmt::Debug for Canvas {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Canvas of {}", self.size)
    }
}
