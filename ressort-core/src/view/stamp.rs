//! Sprites, prepared for drawing.

use alloc::vec::Vec;
use core::ops::Range;

use super::canvas::{Pixel, color, pixel};
use super::pieces::Pieces;
use super::{Canvas, Rect};
use crate::art::{Cel, Color, Ink, Palette, Sprite};
use crate::math::{Fx, Point, Size};
use crate::sim::{Grid, Side};

/// One frame of a sprite with its opaque runs worked out, so drawing never tests a clear pixel.
///
/// ```
/// # use ressort_core::art::{Color, Ink, Sprite};
/// # use ressort_core::prelude::*;
/// # let red = Color::new(200, 0, 0);
/// # let pixels = Grid::from_rows(["0.", "00"], '.').map(|&it| Ink::from_symbol(it).unwrap_or(Ink::CLEAR));
/// # let boot = Sprite::new("boot", [red].into_iter().collect(), vec![pixels])?;
/// use ressort_core::view::{Canvas, Look, Stamp};
///
/// // `boot` is 2×2, with its top right pixel clear.
/// let mut canvas = Canvas::new(Size::new(2, 2));
/// canvas.draw(&Stamp::frame(&boot, 0), boot.anchor, Look::facing(Side::Left));
/// assert_eq!(canvas.get(Point::new(1, 0)), Some(red));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stamp {
    pixels: Grid<Ink>,
    anchor: Point,
    palette: Palette,
    /// The opaque columns of every row, one row after the other.
    runs: Vec<Range<u16>>,
    /// The opaque pixels in its own colours, so that a plain draw only copies.
    pieces: Pieces,
    /// Where each row's runs start, and then where the last row's end.
    row_starts: Vec<u32>,
}

/// How a [`Stamp`] is drawn. The default is as it was made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Look<'a> {
    /// Mirrored left to right, about the anchor.
    pub mirrored: bool,
    /// Turned over top to bottom, about the anchor.
    pub upside_down: bool,
    /// A colour to mix in, and how much of it from 0 to 255.
    pub tint: Option<(Color, u8)>,
    /// Colours to use instead of its own, for the slots that this palette fills.
    pub palette: Option<&'a Palette>,
    /// Its size, where 1 is as it was made. Shrinking averages pixels rather than dropping them.
    pub scale: Fx,
}

impl<'a> Look<'a> {
    /// As it was made.
    pub const PLAIN: Self =
        Self { mirrored: false, upside_down: false, tint: None, palette: None, scale: Fx::ONE };

    /// A sprite that was drawn facing right, turned to face `side`.
    pub const fn facing(side: Side) -> Self {
        Self { mirrored: matches!(side, Side::Left), ..Self::PLAIN }
    }

    /// Turns the sprite upside down.
    #[must_use]
    pub const fn upside_down(self) -> Self {
        Self { upside_down: true, ..self }
    }

    /// Mixes `amount` of `color` into the sprite. 255 makes a silhouette.
    #[must_use]
    pub const fn tinted(self, color: Color, amount: u8) -> Self {
        Self { tint: Some((color, amount)), ..self }
    }

    /// Draws the sprite in the colours of `palette`.
    #[must_use]
    pub const fn swapped(self, palette: &'a Palette) -> Self {
        Self { palette: Some(palette), ..self }
    }

    /// Draws the sprite at another size.
    #[must_use]
    pub const fn scaled(self, scale: Fx) -> Self {
        Self { scale, ..self }
    }
}

impl Default for Look<'_> {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Stamp {
    /// One stamp for each frame of `sprite`.
    pub fn frames(sprite: &Sprite) -> Vec<Self> {
        (0..sprite.frames().len()).map(|frame| Self::frame(sprite, frame)).collect()
    }

    /// The stamp of one frame of `sprite`. Past the last, it counts on from the first.
    pub fn frame(sprite: &Sprite, frame: usize) -> Self {
        Self::new(&sprite.frames()[frame % sprite.frames().len()], sprite.anchor, sprite.palette())
    }

    /// The stamp of a posed frame.
    pub fn of_cel(cel: &Cel, palette: &Palette) -> Self {
        Self::new(&cel.pixels, cel.anchor, palette)
    }

    fn new(pixels: &Grid<Ink>, anchor: Point, palette: &Palette) -> Self {
        let (mut runs, mut row_starts, mut pieces) =
            (Vec::new(), alloc::vec![0], Pieces::default());
        let mut painted = Vec::new();
        for (row, y) in pixels.rows().zip(0..) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a == Ink::CLEAR) == (*b == Ink::CLEAR)) {
                let columns = x..x + run.len() as u16;
                x = columns.end;
                if run[0] != Ink::CLEAR {
                    painted.clear();
                    painted
                        .extend(run.iter().map(|&ink| pixel(palette.get(ink).unwrap_or_default())));
                    pieces.add(y, columns.start, &painted);
                    runs.push(columns);
                }
            }
            row_starts.push(runs.len() as u32);
        }
        Self { pixels: pixels.clone(), anchor, palette: palette.clone(), runs, pieces, row_starts }
    }

    /// Its size in pixels.
    pub fn size(&self) -> Size {
        self.pixels.size()
    }

    /// The pixels that it covers when its anchor is drawn `at` a point.
    pub fn rect(&self, at: Point, look: Look<'_>) -> Rect {
        let extent = self.size().corner();
        let flip = |flipped, anchor: i32, end: i32| {
            if flipped { end.saturating_sub(anchor) } else { anchor }
        };
        let anchor = Point::new(
            flip(look.mirrored, self.anchor.x, extent.x),
            flip(look.upside_down, self.anchor.y, extent.y),
        );
        let scale = |length: i32| (Fx::int(length) * look.scale).round();
        let min = at - Point::new(scale(anchor.x), scale(anchor.y));
        let side = |length| scale(length).max(look.scale.signum().min(length));
        Rect::new(min.x, min.y, side(extent.x), side(extent.y))
    }

    fn colors(&self, look: &Look<'_>) -> [Pixel; Palette::SLOTS] {
        let mut colors = [Pixel::default(); Palette::SLOTS];
        for (ink, own) in self.palette.iter() {
            let paint = look.palette.and_then(|palette| palette.get(ink)).unwrap_or(own);
            let paint = look.tint.map_or(paint, |(tint, amount)| paint.mix(tint, amount));
            colors[ink.slot().unwrap_or_default()] = pixel(paint);
        }
        colors
    }

    fn row(&self, y: usize) -> &[Ink] {
        let width = usize::from(self.size().width);
        &self.pixels.as_slice()[y * width..][..width]
    }
}

impl Canvas {
    /// Draws `stamp` with its anchor `at` a point.
    pub fn draw(&mut self, stamp: &Stamp, at: Point, look: Look<'_>) {
        let rect = stamp.rect(at, look);
        let (columns, rows) = self.clip(rect);
        if columns.is_empty() || rows.is_empty() {
        } else if rect.extent() != stamp.size().corner() {
            self.draw_scaled(stamp, rect, &look);
        } else if look.mirrored
            || look.upside_down
            || look.palette.is_some()
            || look.tint.is_some_and(|it| it.1 > 0)
        {
            self.draw_runs(stamp, rect, &look);
        } else {
            stamp.pieces.copy(self, rect);
        }
    }

    fn draw_runs(&mut self, stamp: &Stamp, rect: Rect, look: &Look<'_>) {
        let colors = stamp.colors(look);
        let paint = |(to, ink): (&mut Pixel, &Ink)| {
            *to = colors[ink.slot().unwrap_or_default() % Palette::SLOTS];
        };
        let width = usize::from(stamp.size().width);
        // The columns of the picture as drawn that are cut off on the left.
        let hidden = rect.min.x.min(0).unsigned_abs() as usize;
        for (y, row) in self.rows_mut(rect) {
            let source =
                if look.upside_down { rect.max.y - 1 - y } else { y - rect.min.y } as usize;
            let inks = stamp.row(source);
            let runs = stamp.row_starts[source] as usize..stamp.row_starts[source + 1] as usize;
            for run in &stamp.runs[runs] {
                let (start, end) = (usize::from(run.start), usize::from(run.end));
                let (start, end) =
                    if look.mirrored { (width - end, width - start) } else { (start, end) };
                let (start, end) = (start.max(hidden), end.min(hidden + row.len()));
                if start >= end {
                    continue;
                }
                let to = row[start - hidden..end - hidden].iter_mut();
                if look.mirrored {
                    to.zip(inks[width - end..width - start].iter().rev()).for_each(paint);
                } else {
                    to.zip(&inks[start..end]).for_each(paint);
                }
            }
        }
    }

    fn draw_scaled(&mut self, stamp: &Stamp, rect: Rect, look: &Look<'_>) {
        let colors = stamp.colors(look);
        let (source, drawn) = (stamp.size().corner(), rect.extent());
        let first_column = self.clip(rect).0.start;
        for (y, row) in self.rows_mut(rect) {
            let rows = covered(y - rect.min.y, drawn.y, source.y, look.upside_down);
            for (x, to) in (first_column..).zip(row) {
                let columns = covered(x - rect.min.x, drawn.x, source.x, look.mirrored);
                let inks = rows.clone().flat_map(|y| &stamp.row(y)[columns.clone()]);
                let (mut sum, mut opaque) = ([0_u32; 3], 0);
                for slot in inks.filter_map(|ink| ink.slot()) {
                    sum.iter_mut()
                        .zip(colors[slot])
                        .for_each(|(sum, value)| *sum += u32::from(value));
                    opaque += 1;
                }
                let [r, g, b] = sum.map(|sum| ((sum + opaque / 2) / opaque.max(1)) as u8);
                let opacity = opaque * 255 / (rows.len() * columns.len()) as u32;
                *to = pixel(color(*to).mix(Color::new(r, g, b), opacity as u8));
            }
        }
    }
}

/// The source pixels under pixel `at` of a line that is `drawn` long instead of `source`. When
/// shrinking, each source pixel is under exactly one.
fn covered(at: i32, drawn: i32, source: i32, flipped: bool) -> Range<usize> {
    let at = i64::from(if flipped { drawn - 1 - at } else { at });
    let position = |halves: i64| (halves * i64::from(source) / (2 * i64::from(drawn))) as usize;
    if drawn >= source {
        position(2 * at + 1)..position(2 * at + 1) + 1
    } else {
        position(2 * at)..position(2 * at + 2)
    }
}
