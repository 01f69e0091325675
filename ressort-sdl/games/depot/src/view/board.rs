//! The warehouse, and what moves in it.

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Burst, Camera, Canvas, Look, Particles, Playable, Rect};

use super::hud::BAR;
use crate::controls::WAYS;
use crate::level::{OUTSIDE, WALL};
use crate::rules::is_bay;
use crate::{Depot, Event, Level};

/// The side of a cell in the art's pixels, and the most that it is enlarged.
const CELL: i32 = 16;
const CLOSEST: Fx = fx!(3);
/// The steps that a move takes to show.
const GLIDE: i32 = 7;
const NIGHT: [Color; 2] = [Color::new(34, 32, 54), Color::new(20, 18, 32)];
const EDGE: Color = Color::new(96, 84, 98);
const GLITTER: Burst = Burst {
    count: 14,
    speed: fx!(1.4),
    gravity: fx!(0.03),
    life: 34,
    size: 3,
    colors: (Color::new(240, 255, 200), Color::new(92, 196, 116)),
    ..Burst::SPARKS
};

ressort_formats::sprites!(pub(super) struct Art in "assets/art" {
    front.spr, back.spr, side.spr, load.spr, floor.spr, bay.spr, wall.spr, arrow.spr,
});

pub(super) struct Board {
    pub(super) level: Level,
    camera: Camera,
    glitter: Particles,
    /// Toward which cell, from its own, the keeper looks.
    facing: Point,
    /// Where the keeper has come from, and where a crate has come from and gone to.
    walked: Option<Cell>,
    pushed: Option<(Cell, Cell)>,
    /// The steps since that, and since the level began.
    since: i32,
    pub(super) age: u32,
}

fn corner(cell: Cell) -> Vec2 {
    Vec2::int(cell.column, cell.row) * CELL
}

fn way(from: Cell, to: Cell) -> Point {
    Point::new(to.column - from.column, to.row - from.row)
}

impl Board {
    pub(super) fn new(sim: &Sim<Depot>) -> Self {
        let (level, mut camera) =
            (Level::at(sim.world().scene(), sim.game().top), Camera::new(Depot::CANVAS));
        let (size, room) = (
            Vec2::from(level.cells.size().corner()) * CELL,
            Depot::CANVAS.corner() - Point::new(0, 2 * BAR),
        );
        let fit = (Fx::int(room.x) / size.x).min(Fx::int(room.y) / size.y).min(CLOSEST);
        // A cell is a whole number of pixels, and of the art's own where there is room.
        camera.zoom = if fit >= Fx::ONE {
            Fx::int(fit.floor())
        } else {
            Fx::ratio((fit * CELL).floor().max(1), CELL)
        };
        camera.centre = corner(Cell::new(0, sim.game().top)) + size / 2;
        let (glitter, facing) = (Particles::new(sim.world().seed()), Point::new(0, 1));
        Self { level, camera, glitter, facing, walked: None, pushed: None, since: GLIDE, age: 0 }
    }

    pub(super) fn update(&mut self, sim: &Sim<Depot>, events: &[Event]) {
        let (game, middle) = (sim.game(), |cell| corner(cell) + Vec2::int(CELL, CELL) / 2);
        (self.since, self.age) = ((self.since + 1).min(GLIDE), self.age + 1);
        self.glitter.update();
        for &event in events {
            match event {
                Event::Walked(from) => {
                    (self.walked, self.pushed, self.since) = (Some(from), None, 1);
                    let is_undone = events.contains(&Event::Undone);
                    self.facing =
                        if is_undone { way(game.keeper(), from) } else { way(from, game.keeper()) };
                }
                Event::Pushed(from, to) => self.pushed = Some((from, to)),
                Event::Blocked(to) => self.facing = way(game.keeper(), to),
                Event::Placed(at) => self.glitter.burst(middle(at), &GLITTER),
                Event::Cleared => {
                    let shower = Burst { count: 30, speed: fx!(2.4), life: 70, ..GLITTER };
                    game.crates().for_each(|it| self.glitter.burst(middle(it), &shower));
                }
                Event::Undone | Event::Began => {}
            }
        }
    }

    /// Where the corner is of something that has come to a cell `from` another.
    fn gliding(&self, from: Option<Cell>, to: Cell) -> Vec2 {
        let left = (corner(from.unwrap_or(to)) - corner(to)) * (GLIDE - self.since) / GLIDE;
        corner(to) + Vec2::from(left.round())
    }

    /// The pixels of a part of the cell whose corner is `at`.
    fn part(&self, at: Vec2, [x, y, width, height]: [i32; 4]) -> Rect {
        self.camera.rect(Aabb::between(at + Vec2::int(x, y), at + Vec2::int(x + width, y + height)))
    }

    fn draw_rooms(&self, sim: &Sim<Depot>, art: &Art, canvas: &mut Canvas) {
        let (cells, look) = (&self.level.cells, Look::PLAIN.scaled(self.camera.zoom));
        for (own, &symbol) in cells.iter().filter(|it| *it.1 != OUTSIDE) {
            let (cell, is_wall) =
                (own.offset(0, sim.game().top), |x, y| cells.get(own.offset(x, y)) == Some(&WALL));
            let (at, pixel) = (corner(cell), self.camera.to_canvas(corner(cell)));
            if symbol == WALL {
                let has_face = !is_wall(0, 1);
                canvas.draw(art.wall.frame(has_face.into()), pixel, look);
                let edges = [
                    ((0, -1), [0, 0, CELL, 1]),
                    ((-1, 0), [0, 0, 1, CELL]),
                    ((1, 0), [CELL - 1, 0, 1, CELL]),
                ];
                for (_, edge) in edges.into_iter().filter(|&((x, y), _)| !is_wall(x, y)) {
                    canvas.blend(self.part(at, edge), EDGE, 200);
                }
                continue;
            }
            let wear = ressort_core::math::digest(&cell).short() % 7;
            canvas.draw(art.floor.frame(wear.saturating_sub(3) as usize), pixel, look);
            if is_bay(sim.world().scene(), cell) {
                canvas.draw(art.bay.still(), pixel, look);
            }
            for (_, shadow) in [((0, -1), [0, 0, CELL, 3]), ((-1, 0), [0, 0, 2, CELL])]
                .into_iter()
                .filter(|&((x, y), _)| is_wall(x, y))
            {
                canvas.blend(self.part(at, shadow), Color::BLACK, 60);
            }
        }
    }

    fn draw_keeper(&self, game: &Depot, art: &Art, canvas: &mut Canvas) {
        let (at, look) =
            (self.gliding(self.walked, game.keeper()), Look::PLAIN.scaled(self.camera.zoom));
        let stride = if self.since < GLIDE { 1 + game.moves() as usize % 2 } else { 0 };
        canvas.blend(self.part(at, [3, 12, 10, 3]), Color::BLACK, 70);
        let (stamp, at, look) = match Side::of(self.facing.x) {
            Some(side) => {
                let arms = if stride > 0 && self.pushed.is_some() { 2 } else { 0 };
                (
                    art.side.frame(stride + arms),
                    at + Vec2::int(CELL / 2, 0),
                    Look::facing(side).scaled(self.camera.zoom),
                )
            }
            None => {
                (if self.facing.y < 0 { &art.back } else { &art.front }.frame(stride), at, look)
            }
        };
        canvas.draw(stamp, self.camera.to_canvas(at), look);
    }

    /// `hint` is the button to point the way of.
    pub(super) fn draw(
        &self,
        sim: &Sim<Depot>,
        art: &Art,
        hint: Option<Buttons>,
        canvas: &mut Canvas,
    ) {
        let (game, look) = (sim.game(), Look::PLAIN.scaled(self.camera.zoom));
        canvas.gradient(canvas.rect(), NIGHT[0], NIGHT[1]);
        self.draw_rooms(sim, art, canvas);
        let draw_crates = |canvas: &mut Canvas, are_behind: bool| {
            for cell in game.crates().filter(|it| (it.row <= game.keeper().row) == are_behind) {
                let at = self.gliding(self.pushed.filter(|it| it.1 == cell).map(|it| it.0), cell);
                canvas.blend(self.part(at, [1, 14, CELL - 1, 2]), Color::BLACK, 70);
                let is_placed = at == corner(cell) && is_bay(sim.world().scene(), cell);
                canvas.draw(art.load.frame(is_placed.into()), self.camera.to_canvas(at), look);
            }
        };
        draw_crates(canvas, true);
        self.draw_keeper(game, art, canvas);
        draw_crates(canvas, false);
        if let Some(way) = WAYS.iter().position(|&it| Some(it) == hint) {
            let (reach, is_back) = (CELL - 1 + (self.age / 15 % 2) as i32, way % 2 == 0);
            let ahead = if way < 2 { Vec2::int(reach, 0) } else { Vec2::int(0, reach) };
            let at = corner(game.keeper())
                + Vec2::int(CELL, CELL) / 2
                + if is_back { -ahead } else { ahead };
            let turned =
                [Look::facing(Side::Left), Look::PLAIN, Look::PLAIN.upside_down(), Look::PLAIN]
                    [way];
            canvas.draw(
                art.arrow.frame(way / 2),
                self.camera.to_canvas(at),
                turned.scaled(self.camera.zoom),
            );
        }
        self.glitter.draw(canvas, &self.camera);
    }
}
