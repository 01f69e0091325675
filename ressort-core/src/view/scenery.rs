//! A map and its cables, drawn from what each tile does, so that a scene's own legend needs no art.

use super::{Camera, Canvas, Rect, Rgba, TileArt};
use crate::Diagnostic;
use crate::art::Color;
use crate::math::{Angle, Fx, Vec2};
use crate::sim::{
    CableKind, Cell, EntityState, Floor, Grid, Scene, Stance, Tick, Tile, TileFlags, TileMap, World,
};

const ICE: Color = Color::new(130, 180, 215);
const RUNG: Color = Color::new(226, 190, 84);
const FLAME: (Color, Color) = (Color::new(255, 222, 110), Color::new(226, 60, 28));
const WATER: Color = Color::new(50, 110, 210);
const STREAK: Color = Color::new(226, 226, 240);
/// The thickness of a ledge, in pixels.
const LEDGE_DEPTH: i32 = 7;

const CABLE: Color = Color::new(196, 178, 140);

/// A scene's [own art](TileArt), and plain art in a game's colours for any tile that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scenery {
    solid: Color,
    ledge: Color,
    backdrop: Color,
}

impl Scenery {
    /// The colours of solids, of one-way ledges and of backdrop tiles.
    pub const fn new(solid: Color, ledge: Color, backdrop: Color) -> Self {
        Self { solid, ledge, backdrop }
    }

    /// Draws all that goes behind the figures, as it looks `age` steps into the run.
    pub fn draw<Role: EntityState>(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        world: &World<Role>,
        age: u32,
    ) {
        let art = TileArt::of(world.scene());
        art.into_iter().for_each(|art| art.draw_behind(canvas, camera, world, Tick(age)));
        self.draw_tiles(canvas, camera, world.map(), age, &|cell| {
            art.is_some_and(|it| it.shows(world, cell))
        });
        for (id, cable) in world.cables() {
            let mut hanging = world
                .entities()
                .filter(|body| cable.kind == CableKind::Rope && body.stance() == Stance::Hanging);
            let holder = hanging.find(|body| world.held_cable(body.id()) == Some(id));
            let end = holder.map_or(cable.to, |holder| {
                cable.from
                    + (holder.head() - cable.from).with_length((cable.to - cable.from).length())
            });
            canvas.line(camera.to_canvas(cable.from), camera.to_canvas(end), CABLE);
        }
    }

    fn draw_tiles(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        map: &TileMap,
        age: u32,
        has_art: &dyn Fn(Cell) -> bool,
    ) {
        let age = (age % 3600) as i32;
        for cell in map.cells(camera.visible()).filter(|&it| !has_art(it)) {
            let (tile, rect) = (map.tile(cell), camera.rect(map.cell_bounds(cell)));
            let indoors =
                |columns, rows| map.tile(cell.offset(columns, rows)).has_any(TileFlags::BACKDROP);
            let beside_backdrop =
                !tile.flags.is_empty() && (indoors(-1, 0) || indoors(1, 0) || indoors(0, -1));
            if indoors(0, 0) || beside_backdrop {
                canvas.fill(rect, self.backdrop);
                canvas.fill(
                    Rect::new(rect.min.x, rect.min.y, 1, rect.extent().y),
                    self.backdrop.scaled(85),
                );
            }
            if tile.has_any(TileFlags::LADDER) {
                ladder(canvas, rect);
            }
            if tile.has_any(TileFlags::GROUND) {
                self.ground(
                    canvas,
                    rect,
                    tile,
                    !map.tile(cell.offset(0, -1)).has_any(TileFlags::SOLID),
                    age,
                );
            } else if tile.push != Vec2::ZERO || tile.flow != Vec2::ZERO {
                streaks(canvas, rect, tile.push + tile.flow, age);
            }
            if tile.has_any(TileFlags::HAZARD) {
                flames(canvas, rect, cell.column * 7 + age / 5);
            }
        }
    }

    /// Draws all that goes over the figures: the front layers of the scene's art, or if it has none, its water.
    pub fn draw_front<Role: EntityState>(
        canvas: &mut Canvas,
        camera: &Camera,
        world: &World<Role>,
        age: u32,
    ) {
        match TileArt::of(world.scene()) {
            Some(art) => art.draw_in_front(canvas, camera, world, Tick(age)),
            None => Self::draw_water(canvas, camera, world.map()),
        }
    }

    /// The whole of a scene's map at its own size: its art with no parallax, or else plain art. The art is clear where nothing is drawn.
    ///
    /// # Errors
    /// If its map is not valid, or the picture would be over 16,384 pixels either way or 64 million in all.
    pub fn whole(&self, scene: &Scene, age: u32) -> Result<Grid<Rgba>, Diagnostic> {
        let mut bare = Scene::new("");
        (bare.tile, bare.tiles, bare.legend, bare.cables) =
            (scene.tile, scene.tiles.clone(), scene.legend.clone(), scene.cables.clone());
        let world = World::<()>::new(&bare, scene.seed)?;
        if let Some(art) = TileArt::of(scene) {
            return art.whole(&scene.tiles, world.map(), Tick(age));
        }
        let size = Canvas::size_for(world.map().bounds().unwrap_or_default().max.floor())?;
        let (mut canvas, camera) = (Canvas::new(size), Camera::new(size));
        self.draw(&mut canvas, &camera, &world, age);
        Self::draw_water(&mut canvas, &camera, world.map());
        Ok(Grid::from_vec(size, canvas.into_pixels()).unwrap_or_default())
    }

    /// Draws the water, which goes over the figures that are in it.
    pub fn draw_water(canvas: &mut Canvas, camera: &Camera, map: &TileMap) {
        for cell in
            map.cells(camera.visible()).filter(|&cell| map.tile(cell).has_any(TileFlags::WATER))
        {
            let rect = camera.rect(map.cell_bounds(cell));
            canvas.blend(rect, WATER, 120);
            if !map.tile(cell.offset(0, -1)).has_any(TileFlags::WATER) {
                canvas.blend(Rect::new(rect.min.x, rect.min.y, rect.extent().x, 2), STREAK, 150);
            }
        }
    }

    fn ground(&self, canvas: &mut Canvas, rect: Rect, tile: &Tile, open_above: bool, age: i32) {
        let size = rect.extent().x;
        let Floor { left, right } =
            tile.floor.unwrap_or(Floor { left: size.into(), right: size.into() });
        let solid = tile.has_any(TileFlags::SOLID);
        let color = match solid {
            _ if tile.grip < Fx::ONE || tile.has_any(TileFlags::SLIDE) => ICE,
            true => self.solid,
            false => self.ledge,
        };
        let belt = (Tick::speed(tile.push.x) * age).floor();
        for x in 0..size {
            let height = left.lerp(right, Fx::ratio(2 * x + 1, 2 * size)).round();
            let top = rect.max.y - height.clamp(0, size);
            let bottom = if solid { rect.max.y } else { (top + LEDGE_DEPTH).min(rect.max.y) };
            let mut paint = |from: i32, depth: i32, color| {
                canvas.fill(Rect::new(rect.min.x + x, from, 1, depth.min(bottom - from)), color);
            };
            paint(top, size, color.scaled(if x == 0 && solid { 80 } else { 100 }));
            paint((bottom - 1).max(top), 1, color.scaled(70));
            if height < size || open_above && height == size {
                paint(top, 2, color.scaled(175));
            }
            if tile.push.x != Fx::ZERO && height <= size {
                paint(top, 5, if (x - belt).rem_euclid(16) < 8 { RUNG } else { self.backdrop });
            }
        }
    }
}

fn ladder(canvas: &mut Canvas, rect: Rect) {
    let size = rect.extent().x;
    let (left, width) = (rect.min.x + size / 5, size - 2 * (size / 5));
    for y in (rect.min.y + 3..rect.max.y).step_by(8) {
        canvas.fill(Rect::new(left, y, width, 2), RUNG.scaled(75));
    }
    for x in [left, left + width - 2] {
        canvas.fill(Rect::new(x, rect.min.y, 2, size), RUNG);
    }
}

fn flames(canvas: &mut Canvas, rect: Rect, flicker: i32) {
    let size = rect.extent().x;
    for x in (0..size).step_by(2) {
        let wave = |degrees: i32| Angle::degrees(degrees).sin();
        let lick = (wave(x * 34 + flicker * 70) + wave(x * 13 - flicker * 47)) / 5;
        let height = ((Fx::ratio(3, 5) + lick) * size).round();
        canvas.gradient(
            Rect::new(rect.min.x + x, rect.max.y - height, 2, height),
            FLAME.1,
            FLAME.0,
        );
    }
}

/// Specks that drift with a wind or a current.
fn streaks(canvas: &mut Canvas, rect: Rect, per_second: Vec2, age: i32) {
    let (size, drift) = (rect.extent().x, (per_second.map(Tick::speed) * age).floor());
    for (x, y) in [(3, 5), (19, 13), (11, 25)] {
        let wrap = |offset: i32| offset.rem_euclid(size.max(1));
        canvas.blend(
            Rect::new(rect.min.x + wrap(x + drift.x), rect.min.y + wrap(y + drift.y), 2, 2),
            STREAK,
            150,
        );
    }
}
