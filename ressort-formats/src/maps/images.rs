//! Cutting a level's pictures out of the files that its editor names.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

use ressort_core::math::{Aabb, Angle, Fx, Point, Size, Vec2, digest};
use ressort_core::sim::{Cell, Grid};
use ressort_core::view::{Flip, Mark, Picture, Rect, Rgba, TileArt};
use ressort_core::{Diagnostic, Excerpt};

use super::{Image, Part, Placed, Source, around, pixel};
use crate::art::{LARGEST, OpenPicture};

/// Of all the files that one level names.
const MOST_OPENED: usize = 1 << 26;

pub(super) struct Images<'a> {
    open: OpenPicture<'a>,
    files: BTreeMap<String, Grid<Rgba>>,
    pub(super) pictures: Vec<Picture>,
    /// The position of the pictures with each digest, so that none is kept twice.
    known: BTreeMap<u64, u32>,
    /// The position of what has been asked for, by its description.
    added: BTreeMap<String, Option<u32>>,
    /// The pixels that have been made, kept or not.
    pixels: usize,
}

/// `pixels` at another `size`. Each takes the one under its middle.
fn stretched(pixels: &Grid<Rgba>, size: Size) -> Grid<Rgba> {
    let (from, to) = (pixels.size().corner(), size.corner());
    let under = |at: i32, from: i32, to: i32| ((2 * at + 1) * from - 1) / (2 * to);
    Grid::from_fn(size, |it| {
        pixels
            .get(Cell::new(under(it.column, from.x, to.x), under(it.row, from.y, to.y)))
            .copied()
            .unwrap_or_default()
    })
}

impl<'a> Images<'a> {
    pub(super) fn new(open: OpenPicture<'a>) -> Self {
        Self {
            open,
            files: BTreeMap::new(),
            pictures: Vec::new(),
            known: BTreeMap::new(),
            added: BTreeMap::new(),
            pixels: 0,
        }
    }

    /// Counts a picture that is about to be made.
    fn size(&mut self, extent: Point) -> Result<Size, Diagnostic> {
        let size = Size::new(extent.x.clamp(1, 16_384) as u16, extent.y.clamp(1, 16_384) as u16);
        self.pixels += size.area();
        if size.width > LARGEST.width || size.height > LARGEST.height {
            Err(Diagnostic::new(
                format!("a picture or a tile object is {}x{}", extent.x, extent.y),
                format!("keep it within {LARGEST}"),
            ))
        } else if self.pixels > 8 * TileArt::MAX_PIXELS {
            Err(too_many_pixels())
        } else {
            Ok(size)
        }
    }

    /// The pixels of a `source`, unless it is outside its file.
    fn cut(&mut self, source: &Source) -> Result<Option<Grid<Rgba>>, Diagnostic> {
        let name = source.file.as_ref().ok_or_else(|| {
            Diagnostic::new(
                "a picture is embedded in the map, or is the editor's own",
                "save it as a PNG beside the map, and use that",
            )
        })?;
        if !self.files.contains_key(name) {
            if self.files.values().map(|it| it.size().area()).sum::<usize>() > MOST_OPENED / 4 {
                self.files.clear();
            }
            let whole = (self.open)(name)?;
            self.size(whole.size().corner())?;
            self.files.insert(name.clone(), whole);
        }
        let end = self.files[name].size().corner();
        let whole = Rect { min: Point::ZERO, max: end };
        let rect = match source.part {
            Part::Whole => Some(whole),
            Part::Rect(rect) => Some(rect),
            #[cfg(feature = "tiled")]
            Part::Tile { number, size, margin, spacing } => {
                let count = |end: i32, side: i32| {
                    (end - margin + spacing).checked_div(side + spacing).unwrap_or(0).max(0) as u32
                };
                let (columns, rows) = (count(end.x, size.x), count(end.y, size.y));
                let at = |steps: u32, side: i32| margin + steps as i32 * (side + spacing);
                (number < columns * rows).then(|| {
                    Rect::new(
                        at(number % columns, size.x),
                        at(number / columns, size.y),
                        size.x,
                        size.y,
                    )
                })
            }
        };
        let Some(rect) = rect.filter(|it| it.within(whole).is_some()) else { return Ok(None) };
        let (size, whole) = (self.size(rect.extent())?, &self.files[name]);
        let shown = |it: &Rgba| it[3] > 0 && source.clear.is_none_or(|clear| clear[..3] != it[..3]);
        Ok(Some(Grid::from_fn(size, |it| {
            whole.get(it.offset(rect.min.x, rect.min.y)).copied().filter(shown).unwrap_or_default()
        })))
    }

    /// It is `None` where the file has no such tile.
    fn picture(&mut self, image: &Image) -> Result<Option<Picture>, Diagnostic> {
        let (mut frames, mut millis) = (Vec::<Grid<Rgba>>::new(), Vec::new());
        for (source, time) in &image.frames {
            let Some(mut pixels) = self.cut(source)? else { return Ok(None) };
            if let Some(size) = frames
                .first()
                .map(|it| it.size().corner())
                .or(image.size)
                .filter(|&it| it != pixels.size().corner())
            {
                pixels = stretched(&pixels, self.size(size)?);
            }
            if image.opacity < Fx::ONE {
                let faded = |&[r, g, b, alpha]: &Rgba| {
                    Some([r, g, b, (image.opacity * i32::from(alpha)).round().max(0) as u8])
                        .filter(|it| it[3] > 0)
                };
                pixels = pixels.map(|it| faded(it).unwrap_or_default());
            }
            if (frames.len() + 1) * pixels.size().area() > TileArt::MAX_PIXELS {
                return Err(too_many_pixels());
            }
            frames.push(pixels);
            millis.extend((image.frames.len() > 1).then_some(*time));
        }
        Ok((!frames.is_empty()).then(|| Picture { name: String::new(), frames, millis }))
    }

    /// The position of `picture`, once it is among the others.
    fn keep(&mut self, picture: Picture) -> Result<u32, Diagnostic> {
        let key = picture.frames.iter().fold(
            digest(&(picture.size(), picture.millis.clone())),
            |all, it| {
                it.rows().fold(all, |all, row| {
                    digest(&(all, Vec::from_iter(row.iter().map(|&it| u32::from_le_bytes(it)))))
                })
            },
        );
        let number = *self.known.entry(key.0).or_insert(self.pictures.len() as u32);
        if number as usize == self.pictures.len() {
            self.pixels += 6 * picture.frames.len() * picture.size().area();
            self.size(Point::ZERO)?;
            self.pictures.push(Picture { name: format!("p{}", number + 1), ..picture });
        }
        Ok(number)
    }

    /// Many objects have one image, which is cut once.
    pub(super) fn add(&mut self, image: &Image) -> Result<Option<u32>, Diagnostic> {
        let key = format!("{image:?}");
        if let Some(&known) = self.added.get(&key) {
            return Ok(known);
        }
        let number = self.picture(image)?.map(|it| self.keep(it)).transpose()?;
        Ok(*self.added.entry(key).or_insert(number))
    }

    /// The mark of a tile object. One that is stretched or turned gets a picture of its own.
    pub(super) fn place(&mut self, placed: &Placed) -> Result<Option<Mark>, Diagnostic> {
        let Placed { image, flip, pivot, mut area, alignment, turn } = placed.clone();
        let Some(number) = self.add(&image)? else { return Ok(None) };
        let own = flip.size_of(self.pictures[number as usize].size()).corner();
        if let Some(halves) = alignment {
            let min = area.min - Vec2::from(own).zip(halves, |size, halves| size * halves / 2);
            area = Aabb { min, max: min + own.into() };
        }
        if turn == Angle::ZERO && area.size() == own.into() {
            let at = pixel(pivot + area.min);
            return Ok(Some(Mark {
                picture: number,
                flip,
                at: [at.x, at.y.saturating_add(own.y)],
            }));
        }
        let corners = [
            area.min,
            area.max,
            Vec2::new(area.min.x, area.max.y),
            Vec2::new(area.max.x, area.min.y),
        ];
        let reach = around(&corners.map(|it| it.rotated(turn) + pivot));
        let (min, max) = (pixel(reach.min), pixel(reach.max));
        let (corner, at) =
            (Vec2::from(min) - pivot, [min.x, min.y.saturating_add((max.y - min.y).max(1))]);
        let key = format!("{:?}", (number, flip, corner, area, turn));
        if !self.added.contains_key(&key) {
            let (picture, mut frames) = (self.pictures[number as usize].clone(), Vec::new());
            for frame in picture.frames.iter().map(|it| flip.apply(it)) {
                self.pixels += frame.size().area();
                frames.push(Grid::from_fn(self.size(max - min)?, |cell| {
                    let within = (Vec2::int(cell.column, cell.row) + Vec2::int(1, 1) / 2 + corner)
                        .rotated(-turn)
                        - area.min;
                    let under = |at: Fx, side: i32, shown: Fx| {
                        at.mul_div(Fx::int(side), shown).ceil().saturating_sub(1)
                    };
                    frame
                        .get(Cell::new(
                            under(within.x, own.x, area.size().x),
                            under(within.y, own.y, area.size().y),
                        ))
                        .copied()
                        .unwrap_or_default()
                }));
            }
            let made = self.keep(Picture { frames, ..picture })?;
            self.added.insert(key.clone(), Some(made));
        }
        Ok(self.added[&key].map(|picture| Mark { picture, flip: Flip::empty(), at }))
    }
}

fn too_many_pixels() -> Diagnostic {
    Diagnostic::new(
        "the pictures have over 32 million pixels",
        "split the level, or use smaller ones",
    )
}

/// The error for a tile that its file does not have.
pub(super) fn missing(image: &Image, layer: &str) -> Option<Diagnostic> {
    let file = image.frames.first()?.0.file.as_deref()?;
    let problem =
        format!("the layer `{}` has a tile that is outside `{}`", Excerpt(layer), Excerpt(file));
    Some(Diagnostic::new(
        problem,
        "paint over it in the editor, or make the picture as large as it was",
    ))
}
