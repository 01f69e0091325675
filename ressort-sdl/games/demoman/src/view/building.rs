//! The map. Each cell is dressed by what it does and by its neighbours, so any level joins up.

use alloc::vec::Vec;

use ressort_core::art::{Collage, Color};
use ressort_core::math::digest;
use ressort_core::prelude::*;
use ressort_core::sim::{CableKind, Floor, TileMap};
use ressort_core::view::{Camera, Canvas, Lighting, Look, Rect, Reel, Stamp};

use super::art::Tiles;
use crate::rules::Battlefield;

/// The width of a tile's art, in pixels.
const ART: i32 = 48;
const SHADOW: Color = Color::new(14, 10, 22);
const ICE: Color = Color::new(150, 220, 255);
const FIRELIGHT: Color = Color::new(150, 56, 0);
const STRUT: Color = Color::new(58, 52, 60);
/// A fire that is more than a cell deep, from just under its flames downward.
const FURNACE: [Color; 4] = [
    Color::new(255, 210, 90),
    Color::new(250, 128, 32),
    Color::new(220, 58, 28),
    Color::new(220, 58, 28),
];
const CABLE: [Color; 2] = [Color::new(236, 220, 170), Color::new(96, 72, 60)];

/// The pictures of the scene's slopes, which are cut from those of a flat floor.
pub(super) struct Slopes(Vec<(Floor, Stamp)>);

impl Slopes {
    pub(super) fn new(world: &Battlefield, tiles: &Tiles) -> Result<Self, Diagnostic> {
        let (scene, size) = (world.scene(), world.map().tile_size());
        let standard =
            ['/', '\\'].into_iter().filter_map(|it| ressort_core::sim::Tile::standard(it, size));
        let floors =
            standard.chain(scene.legend.iter().map(|it| it.tile)).filter_map(|it| it.floor);
        let cut = |floor: Floor| {
            // The cap of a slope reaches into the cell below.
            let mut collage = Collage::new(Size::new(ART as u16, ART as u16 + 16));
            for (x, y) in (0..ART).flat_map(|x| (0..ART + 16).map(move |y| (x, y))) {
                let height = floor.left.lerp(floor.right, Fx::ratio(2 * x + 1, 2 * ART));
                let depth = y - ART + (height * ART / size.length()).round();
                let cap = tiles.cap.sprite().color_at(0, Cell::new(x, depth));
                let block = if depth < 0 {
                    None
                } else {
                    tiles.block.sprite().color_at(0, Cell::new(x, y))
                };
                collage.plot(Point::new(x, y), cap.or(block));
            }
            let mut sprite = collage.finish("slope")?;
            sprite.anchor = Point::ZERO;
            Ok((floor, Stamp::frame(&sprite, 0)))
        };
        floors.map(cut).collect::<Result<_, Diagnostic>>().map(Self)
    }
}

pub(super) struct Building<'a> {
    pub(super) tiles: &'a Tiles,
    pub(super) slopes: &'a Slopes,
    pub(super) map: &'a TileMap,
    /// Whether the level's own art shows a cell.
    pub(super) has_art: &'a dyn Fn(Cell) -> bool,
    pub(super) camera: &'a Camera,
    pub(super) age: usize,
}

/// A number that belongs to a cell.
fn lot(cell: Cell) -> usize {
    digest(&(cell.column, cell.row)).short() as usize >> 4
}

impl Building<'_> {
    /// The cells in view, and those near enough to reach into it.
    fn cells(&self, margin: i32) -> impl Iterator<Item = Cell> {
        let margin = Vec2::int(margin, margin) * self.map.tile_size().length();
        let cells = self.map.cells(self.camera.visible().grown(margin));
        cells.filter(|&cell| self.map.symbol(cell).is_some() && !(self.has_art)(cell))
    }

    fn is(&self, cell: Cell, flags: TileFlags) -> bool {
        self.map.tile(cell).has_any(flags)
    }

    fn is_block(&self, cell: Cell) -> bool {
        self.is(cell, TileFlags::SOLID) && self.map.tile(cell).floor.is_none()
    }

    /// A ladder, a ledge, a fire or a slope is indoors if the backdrop is near it in its row.
    fn has_wall(&self, cell: Cell) -> bool {
        let first_plain = |step: i32| {
            let mut flags = (1..8).map(|far| self.map.tile(cell.offset(step * far, 0)).flags);
            flags.find(|it| it.is_empty() || it.contains(TileFlags::BACKDROP)).unwrap_or_default()
        };
        let is_between_floors = self.is(cell, TileFlags::LEDGE)
            && [-1, 1].iter().any(|&step| self.is(cell.offset(step, 0), TileFlags::SOLID));
        self.is(cell, TileFlags::BACKDROP)
            || !self.map.tile(cell).flags.is_empty()
                && (is_between_floors && self.has_wall(cell.offset(0, 1))
                    || !(first_plain(-1) | first_plain(1)).is_empty())
    }

    fn put(&self, canvas: &mut Canvas, stamp: &Stamp, cell: Cell, look: Look<'_>) {
        let rect = self.camera.rect(self.map.cell_bounds(cell));
        let corner = Point::new(if look.mirrored { rect.max.x } else { rect.min.x }, rect.min.y);
        canvas.draw(stamp, corner, look.scaled(Fx::ratio(rect.extent().x, ART)));
    }

    fn dress(&self, canvas: &mut Canvas, reel: &Reel, cell: Cell) {
        self.put(canvas, reel.frame(lot(cell)), cell, Look::PLAIN);
    }

    /// All that the light falls on.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        self.cells(9).for_each(|cell| self.strut(canvas, cell));
        self.cells(2)
            .filter(|&cell| !self.is_block(cell))
            .for_each(|cell| self.backdrop(canvas, cell));
        self.cells(0)
            .filter(|&cell| !self.is_block(cell))
            .for_each(|cell| self.opening(canvas, cell));
        self.cells(0).filter(|&cell| self.is_block(cell)).for_each(|cell| self.block(canvas, cell));
        for cell in self.cells(1) {
            let floor = self.map.tile(cell).floor;
            if let Some((_, slope)) = self.slopes.0.iter().find(|(known, _)| Some(*known) == floor)
            {
                self.put(canvas, slope, cell, Look::PLAIN);
            }
        }
    }

    fn backdrop(&self, canvas: &mut Canvas, cell: Cell) {
        let (tiles, dice) = (self.tiles, lot(cell) >> 8);
        let (above, below) = (cell.offset(0, -1), cell.offset(0, 1));
        // The top of a step or a mound is no floor.
        let is_long = |step: &i32| (0..5).all(|far| self.is_block(below.offset(far * step, 0)));
        let is_on_a_floor = [-1, 1].iter().any(is_long);
        if !self.has_wall(cell) {
            let is_roofed = (1..8).any(|up| self.is(cell.offset(0, -up), TileFlags::SOLID));
            if is_on_a_floor && !is_roofed {
                let frame = if cell.column % 4 == 1 { dice } else { 0 };
                self.put(canvas, tiles.rooftop.frame(frame), cell, Look::PLAIN);
            }
            return;
        }
        self.dress(canvas, &tiles.wall, cell);
        let is_bare = self.map.tile(cell).flags == TileFlags::BACKDROP;
        let has_column = cell.column % 8 == 3;
        if is_on_a_floor {
            self.dress(canvas, &tiles.dado, cell);
        }
        if has_column {
            self.dress(canvas, &tiles.column, cell);
        }
        if self.is_block(above) {
            self.dress(canvas, &tiles.pipes, cell);
        } else if is_bare && !has_column && is_on_a_floor && cell.column % 2 == 1 && dice % 2 == 0 {
            self.dress(canvas, &tiles.furniture, cell);
        } else if is_bare
            && !has_column
            && !self.is_block(below)
            && cell.column % 2 == 0
            && dice % 3 == 0
        {
            self.dress(canvas, &tiles.fittings, cell);
        }
    }

    /// Out of doors, each end of a ledge stands on a leg.
    fn strut(&self, canvas: &mut Canvas, cell: Cell) {
        let is_ledge = |x| self.is(cell.offset(x, 0), TileFlags::LEDGE);
        let is_end = |x: &i32| is_ledge(0) && !self.is(cell.offset(*x, 0), TileFlags::GROUND);
        let ground = || (1..10).map(|down| cell.offset(0, down)).find(|&it| self.is_block(it));
        for side in [-1, 1].into_iter().filter(|side| is_end(side) && !self.has_wall(cell)) {
            let Some(ground) = ground() else { return };
            let [top, foot] = [cell, ground].map(|it| self.camera.rect(self.map.cell_bounds(it)));
            let x = top.min.x + top.extent().x * (2 + side) / 4 - 2;
            canvas.fill(Rect::new(x, top.min.y, 4, foot.min.y - top.min.y), STRUT);
            canvas.fill(Rect::new(x, top.min.y, 1, foot.min.y - top.min.y), STRUT.scaled(160));
        }
    }

    /// Frames the open air where it meets a wall.
    fn opening(&self, canvas: &mut Canvas, cell: Cell) {
        if self.has_wall(cell) {
            return;
        }
        let walled = |x, y| !self.is_block(cell.offset(x, y)) && self.has_wall(cell.offset(x, y));
        if walled(0, -1) || walled(0, 1) {
            self.dress(canvas, &self.tiles.pane, cell);
        }
        for side in [Side::Left, Side::Right].into_iter().filter(|side| walled(side.sign(), 0)) {
            self.put(canvas, self.tiles.jamb.still(), cell, Look::facing(-side));
        }
        for (_, row) in [(-1, 0), (1, 1)].into_iter().filter(|&(y, _)| walled(0, y)) {
            self.dress(canvas, &self.tiles.sill, cell.offset(0, row));
        }
    }

    fn block(&self, canvas: &mut Canvas, cell: Cell) {
        let (tiles, tile) = (self.tiles, self.map.tile(cell));
        let is_open = |x, y| {
            let next = cell.offset(x, y);
            self.map.symbol(next).map_or(y < 0, |_| !self.is(next, TileFlags::SOLID))
        };
        self.dress(canvas, &tiles.block, cell);
        for side in [Side::Left, Side::Right].into_iter().filter(|side| is_open(side.sign(), 0)) {
            self.put(canvas, tiles.flank.still(), cell, Look::facing(-side));
        }
        if is_open(0, 1) {
            self.dress(canvas, &tiles.beam, cell);
        }
        let is_slippery = tile.grip < Fx::ONE || tile.has_any(TileFlags::SLIDE);
        if is_open(0, -1) {
            let look = Look::PLAIN.tinted(ICE, if is_slippery { 130 } else { 0 });
            self.put(canvas, tiles.cap.frame(lot(cell)), cell, look);
        }
    }

    pub(super) fn fires(&self, margin: i32) -> impl Iterator<Item = (Cell, Aabb)> {
        let fires = self.cells(margin).filter(|&cell| self.is(cell, TileFlags::HAZARD));
        fires.map(|cell| (cell, self.map.cell_bounds(cell)))
    }

    pub(super) fn shine(&self, lighting: &mut Lighting) {
        for (cell, bounds) in self.fires(4) {
            let flicker = lot(cell.offset(0, (self.age / 4 % 64) as i32)) % 24;
            let neighbours =
                [-1, 1].iter().filter(|&&x| self.is(cell.offset(x, 0), TileFlags::HAZARD));
            let strength = 100 - 30 * neighbours.count() as u16;
            let at = self.camera.to_canvas(bounds.centre());
            lighting.add(at, 180 + flicker as i32, FIRELIGHT.scaled(strength));
        }
    }

    /// What a player uses keeps its colours, so that it reads in any light.
    pub(super) fn draw_fixtures(&self, canvas: &mut Canvas, world: &Battlefield) {
        for cell in self.cells(0) {
            let tile = self.map.tile(cell);
            if tile.has_any(TileFlags::LEDGE) && tile.floor.is_none() {
                self.dress(canvas, &self.tiles.ledge, cell);
            }
            if tile.has_any(TileFlags::LADDER) {
                self.dress(canvas, &self.tiles.ladder, cell);
            }
            if self.is_block(cell)
                && let Some(side) = Side::of(tile.push.x)
            {
                self.put(canvas, self.tiles.belt.frame(self.age * 3 / 4), cell, Look::facing(side));
            }
        }
        for (id, cable) in world.cables() {
            let holder = world.entities().find(|body| world.held_cable(body.id()) == Some(id));
            let swinger = if cable.kind == CableKind::Rope { holder } else { None };
            let end = swinger.map_or(cable.to, |holder| {
                cable.from
                    + (holder.head() - cable.from).with_length((cable.to - cable.from).length())
            });
            let [from, to] = [cable.from, end].map(|it| self.camera.to_canvas(it));
            let aside =
                if cable.kind == CableKind::Rope { Point::new(1, 0) } else { Point::new(0, 1) };
            canvas.line(from + aside, to + aside, CABLE[1]);
            canvas.line(from, to, CABLE[0]);
            if cable.kind == CableKind::Zipline {
                self.post(canvas, world, cable.from);
                self.post(canvas, world, cable.to);
            }
        }
    }

    fn post(&self, canvas: &mut Canvas, world: &Battlefield, top: Vec2) {
        let floor = world.floor_below(top, fx!(96)).unwrap_or(top.y);
        let [top, foot] = [top, Vec2::new(top.x, floor)].map(|it| self.camera.to_canvas(it));
        let pole = Rect { min: top - Point::new(2, 4), max: foot + Point::new(3, 0) };
        canvas.fill(pole, CABLE[1]);
        canvas.outline(pole, SHADOW);
        canvas.disc(top, 4, SHADOW, u8::MAX);
        canvas.disc(top, 3, CABLE[0], u8::MAX);
    }

    pub(super) fn draw_fires(&self, canvas: &mut Canvas) {
        for (cell, bounds) in self.fires(1) {
            let rect = self.camera.rect(bounds);
            let burns = |x, y| self.is(cell.offset(x, y), TileFlags::HAZARD);
            let depth = (1..FURNACE.len() as i32).take_while(|&up| burns(0, -up)).count();
            let look = Look::PLAIN.scaled(Fx::ratio(rect.extent().x, ART));
            let flame = |lag| self.tiles.flame.frame(self.age / 4 + lot(cell) + lag);
            let middle = Point::new(rect.min.x / 2 + rect.max.x / 2, rect.max.y);
            if depth > 0 {
                canvas.gradient(rect, FURNACE[depth - 1], FURNACE[depth]);
                canvas.draw(flame(0), middle, look.tinted(FURNACE[depth], 170));
                continue;
            } else if burns(1, 0) {
                canvas.draw(flame(4), Point::new(rect.max.x, rect.max.y), look);
            }
            canvas.draw(flame(0), middle, look);
        }
    }
}
