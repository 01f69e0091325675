//! A level in its own pictures. `docs/maps.md` is the manual.

mod artwork;
mod brush;
mod sheet;

use alloc::collections::BTreeMap;
use alloc::{sync::Arc, vec, vec::Vec};
use core::ops::Range;

pub use artwork::{Around, ArtLayer, Artwork, Flip, Mark, Picture, Rgba, TileRule};
use brush::Brush;
use sheet::{Allowance, Drawing, Sheet, Tiles};

use super::{Camera, Canvas, Rect};
use crate::Diagnostic;
use crate::math::{Fx, Point, Size, Vec2};
use crate::sim::{Cell, EntityState, Grid, Scene, Tick, TileMap, World};

/// An [`Artwork`], ready to draw. It is no part of a run, so repainting a level breaks no replay.
///
/// ```
/// use ressort_core::prelude::*;
/// use ressort_core::view::{ArtLayer, Artwork, Camera, Canvas, Flip, Mark, Picture, TileArt};
///
/// // Most come from `ressort_formats::art::parse`, or with a scene from an editor.
/// let (mut artwork, mut layer) = (Artwork::new(Size::new(32, 32)), ArtLayer::new("Ground"));
/// let frames = vec![Grid::filled(Size::new(32, 32), [200, 0, 0, 255])];
/// artwork.pictures.push(Picture { name: "brick".into(), frames, millis: Vec::new() });
/// layer.marks.push(Mark { picture: 0, flip: Flip::empty(), at: [32, 32] });
/// artwork.layers.push(layer);
/// let mut scene = Scene::new("wall");
/// TileArt::new(artwork)?.dress(&mut scene);
///
/// let (world, size) = (World::<()>::new(&scene, Seed(0))?, Size::new(64, 32));
/// let mut canvas = Canvas::new(size);
/// if let Some(art) = TileArt::of(world.scene()) {
///     art.draw_behind(&mut canvas, &Camera::new(size), &world, Tick::ZERO);
/// }
/// assert_eq!(canvas.get(Point::new(40, 8)).map(|it| it.r), Some(200));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct TileArt {
    artwork: Artwork,
    brushes: Vec<Brush>,
    /// One for each layer.
    sheets: Vec<Sheet>,
}

impl TileArt {
    /// The most pixels in all its pictures. Each flip and tint that is used counts.
    pub const MAX_PIXELS: usize = 1 << 25;
    /// The farthest that a mark is from the map's corner, each way.
    pub const MAX_REACH: i32 = 1 << 28;

    /// Gets `artwork` ready.
    ///
    /// # Errors
    /// If a mark names no picture, a picture has no frames of one size, or it is past a limit.
    pub fn new(artwork: Artwork) -> Result<Self, Diagnostic> {
        let is_sound = |it: &Picture| {
            it.size().area() > 0 && it.frames.iter().all(|frame| frame.size() == it.size())
        };
        let mut marks = artwork
            .layers
            .iter()
            .flat_map(|it| it.marks.iter().chain(it.rules.iter().flat_map(|it| &it.choices)));
        let is_known = |it: &Mark| {
            (it.picture as usize) < artwork.pictures.len()
                && it.at.iter().all(|at| at.unsigned_abs() <= Self::MAX_REACH as u32)
        };
        if artwork.cell.area() == 0
            || !artwork.pictures.iter().all(is_sound)
            || !marks.all(is_known)
        {
            let fix = "give each picture frames of one size, and each mark a picture near the map";
            return Err(Diagnostic::new("this art cannot be drawn", fix));
        }
        let (mut brushes, mut known) = (Vec::<Brush>::new(), BTreeMap::new());
        let mut allowance = Allowance { pixels: Self::MAX_PIXELS, marks: 1 << 23 };
        let sheets = artwork.layers.iter().map(|layer| {
            Sheet::new(layer, &mut allowance, |mark, allowance| {
                let number =
                    *known.entry((mark.picture, mark.flip, layer.tint)).or_insert(brushes.len());
                if number == brushes.len() {
                    let picture = &artwork.pictures[mark.picture as usize];
                    allowance.pixels = allowance
                        .pixels
                        .checked_sub(picture.frames.len() * picture.size().area().max(64))?;
                    brushes.push(Brush::new(picture, mark.flip, layer.tint));
                }
                Some((number as u32, brushes[number].size))
            })
        });
        let sheets = sheets.collect::<Option<_>>().ok_or_else(|| {
            Diagnostic::new(
                "the art has over 32 million pixels of pictures, or 8 million tiles",
                "split the level, or use smaller pictures",
            )
        })?;
        Ok(Self { artwork, brushes, sheets })
    }

    /// Makes it the art of `scene`, and of every run in that.
    pub fn dress(self, scene: &mut Scene) {
        scene.art.loaded = Some(Arc::new(self));
    }

    /// The art that `scene` has been given.
    pub fn of(scene: &Scene) -> Option<&Self> {
        scene.art.loaded.as_ref()?.downcast_ref()
    }

    /// What it was made from.
    pub fn artwork(&self) -> &Artwork {
        &self.artwork
    }

    /// Draws the background and the layers that go behind the entities, as they look `age` steps into the run.
    pub fn draw_behind<Role: EntityState>(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        world: &World<Role>,
        age: Tick,
    ) {
        self.artwork.background.into_iter().for_each(|color| canvas.clear(color));
        self.draw(
            canvas,
            camera,
            Tiles { drawn: &world.scene().tiles, now: world.map() },
            age,
            false,
        );
    }

    /// Draws the layers that go over the entities.
    pub fn draw_in_front<Role: EntityState>(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        world: &World<Role>,
        age: Tick,
    ) {
        self.draw(
            canvas,
            camera,
            Tiles { drawn: &world.scene().tiles, now: world.map() },
            age,
            true,
        );
    }

    /// Whether it has a picture for the tile that is in `cell` now. Draw any other in your own way, so that no wall is invisible.
    pub fn shows<Role: EntityState>(&self, world: &World<Role>, cell: Cell) -> bool {
        let tiles = Tiles { drawn: &world.scene().tiles, now: world.map() };
        !tiles.has_changed(cell)
            && self.artwork.layers.iter().any(|it| {
                !it.marks.is_empty() && it.repeat == [0; 2] && it.parallax == Vec2::int(1, 1)
            })
            || tiles
                .now
                .symbol(cell)
                .is_some_and(|symbol| self.sheets.iter().any(|it| it.has_rule(symbol)))
    }

    /// The whole level at the art's own size, with no parallax. It is clear where nothing is drawn.
    pub(super) fn whole(
        &self,
        drawn: &Grid<char>,
        now: &TileMap,
        age: Tick,
    ) -> Result<Grid<Rgba>, Diagnostic> {
        let tiles = Tiles { drawn, now };
        let (cell, cells) = (self.artwork.cell.corner(), tiles.now.size().corner());
        let area = self.artwork.area.unwrap_or(Rect::new(0, 0, cells.x * cell.x, cells.y * cell.y));
        let size = Canvas::size_for(area.extent())?;
        let (mut pixels, width) = (vec![Rgba::default(); size.area()], usize::from(size.width));
        for drawing in self.drawings(tiles) {
            drawing.each(area, |brush, at, cut| {
                each_row(brush, at, cut, age, |start, from, _| {
                    let first =
                        (start.y - area.min.y) as usize * width + (start.x - area.min.x) as usize;
                    brush::lay_finely(
                        &mut pixels[first..][..from.len()],
                        from,
                        drawing.sheet.opacity,
                    );
                });
            });
        }
        Ok(Grid::from_vec(size, pixels).unwrap_or_default())
    }

    fn drawings<'a>(&'a self, tiles: Tiles<'a>) -> impl Iterator<Item = Drawing<'a>> {
        let (artwork, brushes) = (&self.artwork, &self.brushes[..]);
        let all = artwork.layers.iter().zip(&self.sheets).filter(|it| it.1.opacity > 0);
        all.map(move |(layer, sheet)| Drawing { artwork, layer, sheet, brushes, tiles })
    }

    fn draw(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        tiles: Tiles<'_>,
        age: Tick,
        is_in_front: bool,
    ) {
        let (end, width) = (canvas.size().corner(), usize::from(canvas.size().width));
        let pixels = canvas.pixels_mut();
        for drawing in self.drawings(tiles).filter(|it| it.layer.is_in_front == is_in_front) {
            let ([across, down], opacity) =
                (self.axes(drawing.layer, camera, tiles.now), drawing.sheet.opacity);
            if across.is_plain() && down.is_plain() {
                let view = Rect::new(across.source(0), down.source(0), end.x, end.y);
                drawing.each(view, |brush, at, cut| {
                    each_row(brush, at, cut, age, |start, from, cover| {
                        let first = (start.y - view.min.y) as usize * width
                            + (start.x - view.min.x) as usize;
                        brush::lay(&mut pixels[first..][..from.len()], from, cover, opacity);
                    });
                });
                continue;
            }
            let (columns, rows) = (across.sources(end.x), down.sources(end.y));
            let view = Rect {
                min: Point::new(across.source(0), down.source(0)),
                max: Point::new(across.source(end.x) + 1, down.source(end.y) + 1),
            };
            drawing.each(view, |brush, at, cut| {
                let (frame, shown) =
                    (brush.frame(millis(age)), showing(&columns, cut.min.x..cut.max.x));
                for y in showing(&rows, cut.min.y..cut.max.y) {
                    let from =
                        &frame.pixels.as_slice()[((rows[y] - at.y) * brush.size.x) as usize..];
                    for (to, x) in
                        pixels[y * width..][shown.clone()].iter_mut().zip(&columns[shown.clone()])
                    {
                        match from[(x - at.x) as usize] {
                            [.., 0] => {}
                            new if new[3] & opacity == u8::MAX => *to = new,
                            new => *to = brush::over(*to, new, opacity),
                        }
                    }
                }
            });
        }
    }

    /// Where a `layer` is under `camera`, across and down.
    fn axes(&self, layer: &ArtLayer, camera: &Camera, map: &TileMap) -> [Axis; 2] {
        let (cell, scroll, size) =
            (self.artwork.cell.corner(), camera.scroll(), camera.size.corner());
        let (tile, scale) =
            (map.tile_size().length() * camera.zoom, layer.scale.max(Fx::ratio(1, 256)));
        let axis = |cell: i32, scroll: i32, size: i32, parallax: Fx, anchor: Fx| {
            let lag = (Fx::int(scroll) + Fx::ratio(size, 2) - anchor * tile / cell)
                * (Fx::ONE - parallax);
            Axis {
                scroll: scroll.saturating_sub(lag.round()),
                cell,
                shown: (tile * scale).max(Fx::ratio(1, 16)),
            }
        };
        [
            axis(cell.x, scroll.x, size.x, layer.parallax.x, layer.anchor.x),
            axis(cell.y, scroll.y, size.y, layer.parallax.y, layer.anchor.y),
        ]
    }
}

/// How a layer lies along one side of the canvas.
struct Axis {
    /// In the canvas's pixels.
    scroll: i32,
    /// A cell's length in the art, and on the canvas.
    cell: i32,
    shown: Fx,
}

impl Axis {
    fn is_plain(&self) -> bool {
        self.shown == Fx::int(self.cell)
    }

    /// The pixel of the art that is under the middle of one of the canvas.
    fn source(&self, at: i32) -> i32 {
        let halves = 2 * (i128::from(at) + i128::from(self.scroll)) + 1;
        let source =
            ((halves * i128::from(self.cell)) << 15).div_euclid(self.shown.to_bits().into());
        source.clamp((-2 * TileArt::MAX_REACH).into(), (2 * TileArt::MAX_REACH).into()) as i32
    }

    fn sources(&self, end: i32) -> Vec<i32> {
        (0..end).map(|at| self.source(at)).collect()
    }
}

/// The pixels of the canvas whose `sources` are within a `range`.
fn showing(sources: &[i32], range: Range<i32>) -> Range<usize> {
    sources.partition_point(|&it| it < range.start)..sources.partition_point(|&it| it < range.end)
}

fn millis(age: Tick) -> u64 {
    u64::from(age.0) * 1000 / u64::from(Tick::RATE)
}

/// Gives `lay` what shows of each row of a brush that is `at` a place and is `cut`, with where that starts.
#[inline(always)]
fn each_row(
    brush: &Brush,
    at: Point,
    cut: Rect,
    age: Tick,
    mut lay: impl FnMut(Point, &[Rgba], brush::Cover),
) {
    let (frame, own) = (brush.frame(millis(age)), cut.shifted(Point::ZERO - at));
    let rows = frame
        .pixels
        .as_slice()
        .chunks_exact(brush.size.x as usize)
        .zip(&frame.rows)
        .skip(own.min.y as usize);
    for (y, (pixels, (shown, cover))) in (cut.min.y..cut.max.y).zip(rows) {
        let (start, end) = (own.min.x.max(shown.start.into()), own.max.x.min(shown.end.into()));
        if start < end {
            lay(Point::new(at.x + start, y), &pixels[start as usize..end as usize], *cover);
        }
    }
}

impl Canvas {
    /// The size of a picture of a whole level, unless that is too large.
    pub(super) fn size_for(extent: Point) -> Result<Size, Diagnostic> {
        let side = |it: i32| u16::try_from(it).ok().filter(|it| (1..=16_384).contains(it));
        let size = side(extent.x).zip(side(extent.y)).map(|it| Size::new(it.0, it.1));
        size.filter(|it| it.area() <= 1 << 26).ok_or_else(|| {
            let fix = "keep it from 1 to 16,384 pixels each way, and to 64 million in all";
            Diagnostic::new(alloc::format!("the picture would be {}x{}", extent.x, extent.y), fix)
        })
    }
}

impl core::fmt::Debug for TileArt {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "TileArt of {} layers", self.sheets.len())
    }
}
