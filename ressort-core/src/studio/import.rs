//! Transcribing a picture as a sprite.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::quantise::{Swatch, closest, quantise};
use super::upscale::Lattice;
use super::{Backdrop, Image, Pictures};
use crate::Diagnostic;
use crate::art::{Color, Ink, NamedBox, Palette, Sprite};
use crate::math::{Fx, Point, Size};

/// As many as one frame can have.
const MOST_COLORS: usize = 1 << 22;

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
    /// How many pixels the cut gave another colour.
    pub recolored: usize,
    /// How many pixels of the source were partly transparent, and are now opaque or clear.
    pub sheer: usize,
    /// What else could not be kept, in words.
    pub left_out: Vec<String>,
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
        source.steady(self.keep_canvas)?;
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
        let colors = match &source.palette[..] {
            [] => self.choose_colors(&swatches, &source.order),
            palette => self.choose_among(&swatches, palette),
        };
        let (mut inks, mut error, mut recolored) = (Vec::with_capacity(swatches.len()), 0, 0);
        for &(color, count) in &swatches {
            let (slot, apart) = closest(&colors, color);
            inks.push(Ink::new(slot));
            error += count * apart;
            recolored += (count * apart.min(1)) as usize;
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
        sprite.boxes = merged(source.boxes);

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
            recolored,
            sheer: source.sheer,
            left_out: source.left_out,
        })
    }

    /// All of `palette` if it fits, so that sprites share its slots. Otherwise those of its colours that serve best, in its order.
    fn choose_among(&self, swatches: &[Swatch], palette: &[Color]) -> Vec<Color> {
        let (most, palette) =
            (usize::from(self.colors).clamp(1, Palette::SLOTS), &palette[..palette.len().min(256)]);
        if palette.len() <= most {
            return palette.into();
        }
        let mut used = Vec::from_iter(palette.iter().map(|&color| (color, 0)));
        for &(color, count) in swatches {
            used[closest(palette, color).0].1 += count;
        }
        used.retain(|it| it.1 > 0);
        let mut slots =
            Vec::from_iter(quantise(&used, most).into_iter().map(|it| closest(palette, it).0));
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().map(|slot| palette[slot]).collect()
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

/// One box for each run of frames in which it stays put.
fn merged(mut boxes: Vec<NamedBox>) -> Vec<NamedBox> {
    boxes.dedup_by(|next, kept| {
        let goes_on = (&next.name, next.corner, next.size, next.from)
            == (&kept.name, kept.corner, kept.size, kept.to.wrapping_add(1));
        if goes_on {
            kept.to = next.to;
        }
        goes_on
    });
    boxes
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
    /// Lines the frames up by a pivot that moves, unless that would change the canvas.
    fn steady(&mut self, keep_canvas: bool) -> Result<(), Diagnostic> {
        let Some(anchor) = self.anchor.filter(|_| self.drift.iter().any(|&it| it != Point::ZERO))
        else {
            return Ok(());
        };
        if keep_canvas {
            self.left_out.push("how the pivot moves, since the canvas is kept".into());
            return Ok(());
        }
        let drift =
            self.drift.iter().chain(core::iter::repeat(&Point::ZERO)).take(self.frames.len());
        self.line_up(&Vec::from_iter(drift.map(|&it| Some(anchor + it))))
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
