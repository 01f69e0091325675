//! Drawing a document's layers over each other.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::{format, vec, vec::Vec};

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use ressort_core::math::{Point, Size};
use ressort_core::view::Rgba;
use ressort_core::{Diagnostic, Excerpt};

use super::blend::blend;
use super::damaged;
use super::document::{Document, Layer};

/// Of one cel, and of all the tilesets.
const MOST_PIXELS: u64 = 1 << 24;
/// Of all the cels and groups that are drawn.
const MOST_WORK: u64 = 1 << 30;

struct Painter<'a> {
    document: &'a Document<'a>,
    shown: &'a [bool],
    /// The size of a tile, and the pixels of each in turn.
    tilesets: BTreeMap<u32, (Size, Cow<'a, [u8]>)>,
}

fn too_large() -> Diagnostic {
    Diagnostic::new(
        "its cels or tilesets are too large to draw",
        "crop them to the canvas, or merge layers",
    )
}

fn unpack(data: &[u8], is_packed: bool, length: u64) -> Result<Cow<'_, [u8]>, Diagnostic> {
    let bytes = match is_packed {
        true => decompress_to_vec_zlib_with_limit(data, length as usize).ok().map(Cow::Owned),
        false => data.get(..length as usize).map(Cow::Borrowed),
    };
    bytes
        .filter(|it| it.len() as u64 == length)
        .ok_or_else(|| damaged("a cel does not have its pixels"))
}

/// Gives `take` each frame of `document`, with the layers that are `shown`.
pub(super) fn frames(
    document: &Document<'_>,
    shown: &[bool],
    mut take: impl FnMut(Vec<Rgba>),
) -> Result<(), Diagnostic> {
    let mut painter = Painter { document, shown, tilesets: BTreeMap::new() };
    painter.check_work()?;
    let mut held = 0;
    for (&id, tileset) in &document.tilesets {
        let (size, Some(tiles)) = (Size::new(tileset.width, tileset.height), &tileset.tiles) else {
            continue;
        };
        let pixels = size.area() as u64 * u64::from(tileset.number_of_tiles);
        held += pixels.min(MOST_PIXELS + 1);
        if held > MOST_PIXELS {
            return Err(too_large());
        }
        painter
            .tilesets
            .insert(id, (size, unpack(tiles.data, true, pixels * document.depth as u64)?));
    }
    (0..document.frames.len()).try_for_each(|frame| painter.group(frame, None).map(&mut take))
}

impl Painter<'_> {
    /// Refuses before anything is unpacked.
    fn check_work(&self) -> Result<(), Diagnostic> {
        let (document, canvas) = (self.document, self.document.size.area() as u64);
        let groups =
            document.layers.iter().filter(|it| it.is_group && document.are_groups_apart).count();
        let mut work = groups as u64 * document.frames.len() as u64 * canvas;
        for (number, frame) in document.frames.iter().enumerate() {
            for &layer in frame.cels.keys().filter(|&&it| self.shown[it]) {
                let (size, more) = match *document.content(layer, number)? {
                    CelContent::Image(ref image) => (Size::new(image.width, image.height), 0),
                    CelContent::CompressedTilemap { width, height, .. } => {
                        (Size::new(width, height), canvas)
                    }
                    _ => (Size::default(), 0),
                };
                work += size.area() as u64 + more;
                if size.area() as u64 > MOST_PIXELS {
                    return Err(too_large());
                }
            }
        }
        if work > MOST_WORK { Err(too_large()) } else { Ok(()) }
    }

    /// The picture of what is in `group`, or of the whole frame.
    fn group(&self, frame: usize, group: Option<usize>) -> Result<Vec<Rgba>, Diagnostic> {
        let Document { layers, frames, are_groups_apart, size, .. } = self.document;
        let cels = &frames[frame].cels;
        let is_member = |&it: &usize| {
            if *are_groups_apart { layers[it].parent == group } else { !layers[it].is_group }
        };
        let mut members = Vec::from_iter((0..layers.len()).filter(is_member));
        // A cel's z-index moves it by so many layers, and past the one that it comes to.
        members.sort_by_key(|layer| {
            let z = cels.get(layer).map_or(0, |cel| i32::from(cel.z_index));
            (*layer as i32 + z, z)
        });
        let mut canvas = vec![[0; 4]; size.area()];
        for number in members {
            let layer = &layers[number];
            if layer.is_group {
                for (under, over) in canvas.iter_mut().zip(self.group(frame, Some(number))?) {
                    *under = blend(layer.blend, *under, over, [layer.opacity, u8::MAX]);
                }
            } else if let Some(cel) = cels.get(&number).filter(|_| self.shown[number]) {
                self.cel(&mut canvas, frame, layer, cel)?;
            }
        }
        Ok(canvas)
    }

    fn cel(
        &self,
        canvas: &mut [Rgba],
        frame: usize,
        layer: &Layer<'_>,
        cel: &CelChunk<'_>,
    ) -> Result<(), Diagnostic> {
        let document = self.document;
        let color = |pixels: &[u8], at: usize| {
            Some(match *pixels.chunks_exact(document.depth).nth(at)? {
                [r, g, b, alpha] => [r, g, b, alpha],
                [grey, alpha] => [grey, grey, grey, alpha],
                [index] if index != document.clear_index || layer.is_background => {
                    document.frames[frame].palette[usize::from(index)]
                }
                _ => [0; 4],
            })
        };
        let mut draw = |[width, height]: [usize; 2],
                        pixel: &dyn Fn(usize, usize) -> Option<Rgba>| {
            let (corner, end) = (Point::new(cel.x.into(), cel.y.into()), document.size.corner());
            for y in (corner.y.max(0)..end.y).take_while(|y| ((y - corner.y) as usize) < height) {
                for x in (corner.x.max(0)..end.x).take_while(|x| ((x - corner.x) as usize) < width)
                {
                    let over =
                        pixel((x - corner.x) as usize, (y - corner.y) as usize).unwrap_or_default();
                    let under = &mut canvas[(y * end.x + x) as usize];
                    *under = blend(layer.blend, *under, over, [layer.opacity, cel.opacity]);
                }
            }
        };
        match *document.content(cel.layer_index.into(), frame)? {
            CelContent::Image(ref image) => {
                let [width, height] = [image.width, image.height].map(usize::from);
                let pixels =
                    unpack(image.data, image.compressed, (width * height * document.depth) as u64)?;
                draw([width, height], &|x, y| color(&pixels, y * width + x));
            }
            // The crate has the names of the first two flips the wrong way round.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip: upside_down,
                bitmask_y_flip: mirrored,
                bitmask_diagonal_flip,
                data,
            } => {
                let (size, pixels) =
                    layer.tileset.and_then(|it| self.tilesets.get(&it)).ok_or_else(|| {
                        Diagnostic::new(
                            format!(
                                "the tiles of layer `{}` are not in the file",
                                Excerpt(layer.name)
                            ),
                            "convert it to a plain layer",
                        )
                    })?;
                let [columns, rows, across, down] =
                    [width, height, size.width, size.height].map(usize::from);
                let tiles = unpack(data, true, 4 * (columns * rows) as u64)?;
                draw([columns * across, rows * down], &|x, y| {
                    let tile =
                        u32::from_le_bytes(tiles.as_chunks().0[y / down * columns + x / across]);
                    let x = if tile & mirrored != 0 { across - 1 - x % across } else { x % across };
                    let y = if tile & upside_down != 0 { down - 1 - y % down } else { y % down };
                    let (x, y) = if tile & bitmask_diagonal_flip != 0 { (y, x) } else { (x, y) };
                    let first = ((tile & bitmask_tile_id) as usize).checked_mul(size.area())?;
                    color(pixels, first.checked_add(y * across + x)?)
                        .filter(|_| x < across && y < down)
                });
            }
            _ => {
                return Err(Diagnostic::new(
                    format!("the layer `{}` is of an unknown kind", Excerpt(layer.name)),
                    "convert it to a plain layer",
                ));
            }
        }
        Ok(())
    }
}
