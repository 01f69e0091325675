//! Frames in full colour, with what their files said about them.

use alloc::{format, string::String, vec, vec::Vec};

use super::Image;
use crate::Diagnostic;
use crate::art::pixels::Bounds;
use crate::art::{Color, NamedBox, Sprite, Timing};
use crate::math::{Point, Size, Vec2};
use crate::sim::{Cell, Grid};

/// Pictures to import: frames of one size, and what their files said about them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pictures {
    /// There is at least one.
    pub frames: Vec<Image>,
    /// An indexed file's colours, in the order that the sprite should keep.
    pub order: Vec<Color>,
    /// If there are any, the only colours that the sprite may have.
    pub palette: Vec<Color>,
    /// In the frames' pixels.
    pub anchor: Option<Point>,
    /// How far each frame's own pivot is from that. It is empty if the pivot stays put.
    pub drift: Vec<Point>,
    /// Each is of one frame.
    pub boxes: Vec<NamedBox>,
    /// How the frames play.
    pub timing: Timing,
    /// The names of the layers that were drawn, from the bottom up.
    pub layers: Vec<String>,
    /// How many pixels were partly transparent.
    pub sheer: usize,
    /// What else the files held that a sprite cannot, in words.
    pub left_out: Vec<String>,
}

impl Pictures {
    /// The largest picture that is read.
    pub const MAX_SIZE: Size = Size::new(8192, 8192);

    /// One picture.
    pub fn new(image: Image) -> Self {
        Self { frames: vec![image], ..Self::default() }
    }

    /// Adds a frame of red, green, blue and alpha. Alpha of 128 or more is opaque.
    pub fn push(&mut self, size: Size, pixels: Vec<[u8; 4]>) {
        self.sheer += pixels.iter().filter(|pixel| (1..u8::MAX).contains(&pixel[3])).count();
        let pixel = |[r, g, b, alpha]: [u8; 4]| (alpha >= 128).then_some(Color::new(r, g, b));
        let image = Grid::from_vec(size, pixels.into_iter().map(pixel).collect());
        self.frames.push(image.unwrap_or_default());
    }

    /// The size of each frame.
    pub fn size(&self) -> Size {
        self.frames.first().map(Image::size).unwrap_or_default()
    }

    /// The middle of the bottom edge of the figure in the first frame.
    pub fn feet(&self) -> Option<Point> {
        let Bounds { first, last } =
            Bounds::of(self.frames.first()?.iter().filter(|it| it.1.is_some()).map(|it| it.0))?;
        Some(Point::new((first.column + last.column + 1) / 2, last.row + 1))
    }

    /// The first picture, cut into frames of `cell`, row by row. Blank cells are frames too.
    ///
    /// # Errors
    /// If the cells do not fill the picture exactly, or there are too many.
    pub fn cut(self, cell: Size) -> Result<Self, Diagnostic> {
        self.cut_spaced(cell, Size::default(), Size::default())
    }

    /// Cuts the first picture into cells that start a `margin` from its top left, with `spacing` between them.
    /// The last may be followed by either, by both or by nothing.
    ///
    /// # Errors
    /// If anything else is left over, or there are too many cells.
    pub fn cut_spaced(
        mut self,
        cell: Size,
        margin: Size,
        spacing: Size,
    ) -> Result<Self, Diagnostic> {
        let count = |side: fn(Size) -> u16| {
            let [whole, cell, margin, gap] =
                [self.size(), cell, margin, spacing].map(|it| i32::from(side(it)));
            let spans = [margin, 0, margin + gap, gap].map(|after| whole - margin - after + gap);
            spans
                .into_iter()
                .find(|&span| cell > 0 && span > 0 && span % (cell + gap) == 0)
                .map(|span| span / (cell + gap))
        };
        let Some((columns, rows)) = count(|it| it.width).zip(count(|it| it.height)) else {
            let problem = format!("cells of {cell} do not fill a picture of {}", self.size());
            return Err(Diagnostic::new(
                problem,
                "give the size of one cell, and any --margin and --spacing",
            ));
        };
        if (columns * rows) as usize > Sprite::MAX_FRAMES {
            return Err(Diagnostic::new(
                format!("cells of {cell} make {} frames", columns * rows),
                "give the size of one cell, for at most 1,024",
            ));
        }
        // From the bottom up, so that the sheet shrinks as the frames grow.
        let (first, step, had) = (margin.corner(), cell.corner() + spacing.corner(), self.opaque());
        let mut sheet = self.frames.swap_remove(0);
        self.frames.clear();
        for top in (0..rows).rev().map(|row| first.y + row * step.y) {
            let corners =
                (0..columns).rev().map(|column| Cell::new(first.x + column * step.x, top));
            self.frames.extend(corners.map(|corner| sheet.part(corner, cell)));
            sheet.truncate(top as u16);
        }
        self.frames.reverse();
        if self.opaque() < had {
            self.left_out.push(format!("{} pixels outside the cells", had - self.opaque()));
        }
        Ok(self)
    }

    /// The frames of all `parts` in turn, lined up by their anchors, or else by the middles of their bottom edges.
    ///
    /// # Errors
    /// If they are too many or too large together.
    pub fn join(parts: Vec<Self>) -> Result<Self, Diagnostic> {
        let (mut all, mut anchors) = (Self::default(), Vec::new());
        for mut part in parts {
            let (before, count) = (all.frames.len(), part.frames.len());
            Self::check_size(Point::new(1, 1), before + count)?;
            let moved = |from: u16, to: u16| (from + before as u16, to + before as u16);
            for mut tag in part.timing.tags {
                (tag.from, tag.to) = moved(tag.from, tag.to);
                all.timing.tags.push(tag);
            }
            for mut it in part.boxes {
                (it.from, it.to) = moved(it.from, it.to);
                all.boxes.push(it);
            }
            part.timing.durations.resize(count, Timing::USUAL_DURATION);
            part.drift.resize(count, Point::ZERO);
            anchors.resize(before + count, part.anchor);
            all.timing.durations.extend(part.timing.durations);
            all.drift.extend(part.drift);
            all.frames.extend(part.frames);
            all.order.extend(part.order);
            all.layers.extend(part.layers);
            all.left_out.extend(part.left_out);
            all.sheer += part.sheer;
        }
        all.line_up(&anchors).map(|()| all)
    }

    /// Refuses so many frames that reach this far, if they would be empty or too large to hold.
    ///
    /// # Errors
    /// Past 1,024 frames, or the pixels of one picture of [`Pictures::MAX_SIZE`].
    pub fn check_size(extent: Point, frames: usize) -> Result<Size, Diagnostic> {
        let side = |pixels: i32| {
            u16::try_from(pixels).ok().filter(|it| (1..=Self::MAX_SIZE.width).contains(it))
        };
        let size =
            side(extent.x).zip(side(extent.y)).map(|(width, height)| Size::new(width, height));
        size.filter(|it| frames <= Sprite::MAX_FRAMES.min(Self::MAX_SIZE.area() / it.area()))
            .ok_or_else(|| {
                let problem = match frames > Sprite::MAX_FRAMES {
                    true => "there are more than 1,024 frames".into(),
                    false => format!(
                        "{frames} frames of {}x{} are empty or too large",
                        extent.x, extent.y
                    ),
                };
                Diagnostic::new(problem, "give fewer frames, or smaller ones")
            })
    }

    /// Pads the frames, which may differ in size, until their `anchors` are at one place. A frame with none has the middle of its bottom edge.
    ///
    /// # Errors
    /// If that would make them too large.
    pub fn line_up(&mut self, anchors: &[Option<Point>]) -> Result<(), Diagnostic> {
        let (mut shared, mut beyond, mut places) = (None::<Point>, None::<Point>, Vec::new());
        let most =
            |a: Option<Point>, b: Point| a.map_or(b, |a| Point::new(a.x.max(b.x), a.y.max(b.y)));
        for (frame, anchor) in self.frames.iter().zip(anchors) {
            let end = frame.size().corner();
            let anchor = anchor.unwrap_or(Point::new(end.x / 2, end.y));
            (shared, beyond) = (Some(most(shared, anchor)), Some(most(beyond, end - anchor)));
            places.push(anchor);
        }
        let shared = shared.unwrap_or_default();
        let size = Self::check_size(shared + beyond.unwrap_or_default(), self.frames.len())?;
        for (frame, &place) in self.frames.iter_mut().zip(&places) {
            if frame.size() != size {
                *frame = frame.part(Cell::from(place - shared), size);
            }
        }
        for it in &mut self.boxes {
            it.corner =
                it.corner + shared - places.get(usize::from(it.from)).copied().unwrap_or(shared);
        }
        self.anchor = anchors.iter().any(Option::is_some).then_some(shared);
        Ok(())
    }

    /// Replaces each frame with one of another size, and takes the anchor and the boxes along.
    pub(super) fn rescale(&mut self, change: impl FnMut(&mut Image)) {
        let before = Vec2::from(self.size().corner());
        self.frames.iter_mut().for_each(change);
        let after = Vec2::from(self.size().corner());
        let stretched =
            |it: Point| Vec2::from(it).zip(after, |a, b| a * b).zip(before, |a, b| a / b).round();
        self.anchor = self.anchor.map(stretched);
        for it in &mut self.boxes {
            let size = stretched(it.corner + it.size.corner()) - stretched(it.corner);
            let [width, height] =
                [size.x, size.y].map(|side| side.clamp(1, NamedBox::MAX_SIZE.width.into()) as u16);
            (it.corner, it.size) = (stretched(it.corner), Size::new(width, height));
        }
    }

    pub(super) fn opaque(&self) -> usize {
        self.frames.iter().flat_map(Image::as_slice).flatten().count()
    }

    pub(super) fn crop(&mut self) {
        let opaque = self.frames.iter().flat_map(Image::iter).filter(|(_, pixel)| pixel.is_some());
        let Some(figure) = Bounds::of(opaque.map(|(cell, _)| cell)) else { return };
        let (first, size) =
            (Point::new(figure.first.column, figure.first.row), figure.size().corner());
        for frame in &mut self.frames {
            frame.keep(first.x..first.x + size.x, first.y..first.y + size.y);
        }
        self.anchor = self.anchor.map(|anchor| anchor - first);
        for it in &mut self.boxes {
            it.corner = it.corner - first;
        }
    }
}
