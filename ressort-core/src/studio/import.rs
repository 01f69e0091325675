//! Transcribing a picture as a sprite.

use alloc::string::ToString;
use alloc::{format, vec, vec::Vec};

use super::quantise::{Swatch, closest, quantise};
use super::upscale::Lattice;
use super::{Backdrop, Image};
use crate::Diagnostic;
use crate::art::pixels::Bounds;
use crate::art::{Color, Ink, Palette, Sprite, Timing};
use crate::math::{Fx, Point, Size, Vec2};
use crate::sim::Cell;

/// As many as one frame can have.
const MOST_COLORS: usize = 1 << 22;

/// Pictures to import: frames of one size, and what their files said about them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pictures {
    /// There is at least one.
    pub frames: Vec<Image>,
    /// An indexed file's colours, in the order that the sprite should keep.
    pub order: Vec<Color>,
    /// In the frames' pixels.
    pub anchor: Option<Point>,
    /// How the frames play.
    pub timing: Timing,
}

impl Pictures {
    /// The largest picture that is read.
    pub const MAX_SIZE: Size = Size::new(8192, 8192);

    /// One picture.
    pub fn new(image: Image) -> Self {
        Self { frames: vec![image], order: Vec::new(), anchor: None, timing: Timing::default() }
    }

    /// The size of each frame.
    pub fn size(&self) -> Size {
        self.frames.first().map(Image::size).unwrap_or_default()
    }

    /// The first picture, cut into frames of `cell`, row by row. Blank cells are frames too.
    ///
    /// # Errors
    /// If the cells do not fill the picture exactly, or there are too many.
    pub fn cut(mut self, cell: Size) -> Result<Self, Diagnostic> {
        let (size, step) = (self.size(), cell.corner());
        let count = |side: u16, cell: u16| {
            side.checked_div(cell).filter(|count| count * cell == side).map(i32::from)
        };
        let Some((columns, rows)) =
            count(size.width, cell.width).zip(count(size.height, cell.height))
        else {
            let fix = format!(
                "give the size of one cell: a width that divides {} and a height that divides {}",
                size.width, size.height
            );
            return Err(Diagnostic::new(
                format!("cells of {cell} do not fill a picture of {size}"),
                fix,
            ));
        };
        if (columns * rows) as usize > Sprite::MAX_FRAMES {
            return Err(Diagnostic::new(
                format!("cells of {cell} make {} frames", columns * rows),
                "give the size of one cell, for at most 1,024",
            ));
        }
        // From the bottom up, so that the sheet shrinks as the frames grow.
        let mut sheet = self.frames.swap_remove(0);
        self.frames.clear();
        for top in (0..rows).rev().map(|row| row * step.y) {
            let corners = (0..columns).rev().map(|column| Cell::new(column * step.x, top));
            self.frames.extend(corners.map(|corner| sheet.part(corner, cell)));
            sheet.truncate(top as u16);
        }
        self.frames.reverse();
        Ok(self)
    }
}

/// The size to resample a figure to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Native {
    /// This wide, and as high as keeps its shape.
    Width(u16),
    /// Exactly this.
    Size(Size),
}

/// How to import. The steps are in the order of the fields.
///
/// ```
/// use ressort_core::art::Color;
/// use ressort_core::math::Size;
/// use ressort_core::studio::{Image, Import, Pictures};
///
/// let red = Color::new(200, 0, 0);
/// let dot = Image::from_fn(Size::new(9, 9), |cell| (cell.column == 4 && cell.row > 5).then_some(red));
/// let imported = Import::default().run("dot", Pictures::new(dot))?;
/// assert_eq!(imported.sprite.size(), Size::new(1, 3));
/// # Ok::<(), ressort_core::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// An opaque background to remove.
    pub backdrop: Option<Backdrop>,
    /// The factor that the art was enlarged by, instead of the one that is detected. 1 leaves it.
    pub scale: Option<Fx>,
    /// Do not crop to the figure.
    pub keep_canvas: bool,
    /// The size to resample to, by area.
    pub native: Option<Native>,
    /// The most colours, from 1 to 32.
    pub colors: u8,
}

/// A sprite, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The sprite.
    pub sprite: Sprite,
    /// The first frame before it was resampled and its colours were cut.
    pub original: Image,
    /// The factor that the art had been enlarged by, if it has a grid.
    pub detected_scale: Option<Fx>,
    /// How many pixels of backdrop were cleared.
    pub keyed: usize,
    /// The factor that was undone, which is 1 for none.
    pub scale: Fx,
    /// How many colours there were before the cut.
    pub source_colors: usize,
    /// What the cut cost: the root of the mean squared difference of a channel, over opaque pixels.
    pub rms_error: Fx,
}

impl Default for Import {
    fn default() -> Self {
        Self {
            backdrop: None,
            scale: None,
            keep_canvas: false,
            native: None,
            colors: Palette::SLOTS as u8,
        }
    }
}

impl Import {
    /// One that keeps every pixel where it is, as the parts of a figure need.
    pub fn exact() -> Self {
        Self { scale: Some(Fx::ONE), keep_canvas: true, ..Self::default() }
    }

    /// Makes a sprite of `source`. All its frames share one crop and one palette.
    ///
    /// # Errors
    /// If the result would be empty or too large, or the timing does not fit the frames.
    pub fn run(&self, name: &str, mut source: Pictures) -> Result<Imported, Diagnostic> {
        let refuse = |error: crate::art::SpriteError| {
            Diagnostic::new(
                error.to_string(),
                "give a smaller size with --native, or cut a sheet up with --grid",
            )
        };
        if source.size().area() == 0
            || source.frames.iter().any(|frame| frame.size() != source.size())
        {
            return Err(Diagnostic::new(
                "the frames are empty or differ in size",
                "give frames of one size",
            ));
        }
        let had = source.opaque();
        if let Some(backdrop) = self.backdrop {
            source.frames.iter_mut().for_each(|frame| frame.remove(backdrop));
        }
        let keyed = had - source.opaque();
        let detected = Lattice::detect(&source.frames);
        let detected_scale = detected.as_ref().map(|lattice| lattice.scale);
        let scale = self.scale.or(detected_scale).unwrap_or(Fx::ONE).max(Fx::ONE);
        if let Some(lattice) =
            self.scale.map(|_| Lattice::forced(&source.frames, scale)).or(detected)
        {
            source.rescale(|frame| lattice.reduce(frame));
        }
        if !self.keep_canvas {
            source.crop();
        }
        let size = self.native.map_or(source.size(), |native| native.for_figure(source.size()));
        Sprite::check_size(size, source.frames.len()).map_err(refuse)?;
        let mut original = None;
        if size != source.size() {
            source.rescale(|frame| {
                original.get_or_insert(core::mem::replace(frame, frame.resampled(size)));
            });
        }
        let original = original.unwrap_or_else(|| source.frames[0].clone());

        let swatches = source.histogram()?;
        if swatches.is_empty() && had > keyed {
            return Err(Diagnostic::new(
                "nothing of the figure is left at that size",
                "give a smaller --scale, or a larger --native",
            ));
        }
        let colors = self.choose_colors(&swatches, &source.order);
        let (mut inks, mut error) = (Vec::with_capacity(swatches.len()), 0);
        for &(color, count) in &swatches {
            let (slot, apart) = closest(&colors, color);
            inks.push(Ink::new(slot));
            error += count * apart;
        }
        let ink_of = |pixel: &Option<Color>| {
            inks[swatches.binary_search_by_key(&(*pixel)?, |swatch| swatch.0).ok()?]
        };
        let frames = source
            .frames
            .into_iter()
            .map(|frame| frame.map(|pixel| ink_of(pixel).unwrap_or(Ink::CLEAR)));
        let sprite = Sprite::new(name, colors.into_iter().collect(), frames.collect());
        let mut sprite =
            sprite.and_then(|sprite| sprite.with_timing(source.timing)).map_err(refuse)?;
        sprite.anchor = source.anchor.unwrap_or(sprite.anchor);

        let rms_error = Fx::from_bits(
            (u128::from(error) << 32)
                .checked_div(3 * sprite.opaque_count() as u128)
                .unwrap_or(0)
                .isqrt() as i64,
        );
        Ok(Imported {
            sprite,
            original,
            detected_scale,
            keyed,
            scale,
            source_colors: swatches.len(),
            rms_error,
        })
    }

    /// The palette, with no colour unused: in the file's own order if it has one, or else dark to light.
    fn choose_colors(&self, swatches: &[Swatch], order: &[Color]) -> Vec<Color> {
        let most = usize::from(self.colors).clamp(1, Palette::SLOTS);
        let mut colors = quantise(swatches, most);
        let order = if swatches.len() <= most { order } else { &[] };
        colors.sort_by_key(|&color| {
            (order.iter().position(|&listed| listed == color), color.luma(), color)
        });
        let used =
            swatches.iter().fold(0_u32, |used, &(color, _)| used | 1 << closest(&colors, color).0);
        (0..)
            .zip(colors)
            .filter_map(|(slot, color)| (used >> slot & 1 == 1).then_some(color))
            .collect()
    }
}

impl Native {
    fn for_figure(self, figure: Size) -> Size {
        match self {
            Self::Size(size) => size,
            Self::Width(width) => {
                let height =
                    Fx::ratio(width.into(), figure.width.into()) * i32::from(figure.height);
                Size::new(width, height.round().clamp(1, u16::MAX.into()) as u16)
            }
        }
    }
}

impl Pictures {
    /// Replaces each frame with one of another size, and takes the anchor along.
    fn rescale(&mut self, change: impl FnMut(&mut Image)) {
        let before = Vec2::from(self.size().corner());
        self.frames.iter_mut().for_each(change);
        let stretch = Vec2::from(self.size().corner());
        self.anchor = self.anchor.map(|anchor| {
            Vec2::from(anchor).zip(stretch, |a, b| a * b).zip(before, |a, b| a / b).round()
        });
    }

    fn opaque(&self) -> usize {
        self.frames.iter().flat_map(Image::as_slice).flatten().count()
    }

    fn crop(&mut self) {
        let opaque = self.frames.iter().flat_map(Image::iter).filter(|(_, pixel)| pixel.is_some());
        let Some(figure) = Bounds::of(opaque.map(|(cell, _)| cell)) else { return };
        let (first, size) = (figure.first, figure.size().corner());
        for frame in &mut self.frames {
            frame.keep(first.column..first.column + size.x, first.row..first.row + size.y);
        }
        self.anchor =
            self.anchor.map(|anchor| anchor - Point::new(figure.first.column, figure.first.row));
    }

    /// Each colour with its count, in the colours' own order.
    fn histogram(&self) -> Result<Vec<Swatch>, Diagnostic> {
        let rank = |color: &Color| u32::from_be_bytes([0, color.r, color.g, color.b]);
        let mut pixels = self.frames.iter().flat_map(Image::as_slice).flatten().copied().peekable();
        let mut swatches: Vec<Swatch> = Vec::new();
        while pixels.peek().is_some() {
            let mut batch: Vec<Color> = pixels.by_ref().take(MOST_COLORS / 4).collect();
            batch.sort_unstable_by_key(rank);
            swatches.reserve_exact(batch.len());
            swatches.extend(batch.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as u64)));
            swatches.sort_by_key(|swatch| rank(&swatch.0));
            swatches.dedup_by(|next, kept| {
                kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
                next.0 == kept.0
            });
            if swatches.len() > MOST_COLORS {
                let fix = "import fewer frames at once, or give a smaller size with --native";
                return Err(Diagnostic::new("the frames have over 4 million colours", fix));
            }
        }
        Ok(swatches)
    }
}
