//! A picture of what a search reached.

use alloc::{format, vec::Vec};

use super::{Align, Camera, Canvas, Rect, Text};
use crate::art::Color;
use crate::math::{Aabb, Fx, Point, Size, Vec2};
use crate::replay::lab::Solution;
use crate::sim::{Entity, Game, Sim, TileFlags};

const AIR: Color = Color::new(24, 22, 34);
const TILES: [(TileFlags, Color); 5] = [
    (TileFlags::HAZARD, Color::new(214, 104, 36)),
    (TileFlags::SOLID, Color::new(122, 126, 142)),
    (TileFlags::LADDER, Color::new(150, 130, 60)),
    (TileFlags::LEDGE, Color::new(92, 88, 124)),
    (TileFlags::WATER, Color::new(40, 76, 150)),
];
const REACHED: Color = Color::new(50, 210, 110);
const MISSED: Color = Color::new(255, 64, 64);
const MET: Color = Color::new(150, 210, 255);
const WAY: Color = Color::new(255, 240, 90);
/// The most that the picture is each way, and the most that a world's pixel is in it.
const LARGEST: i32 = 1600;
const CLOSEST: Fx = Fx::ONE;
const KEY: i32 = 18;

impl Solution {
    /// The entities of `start` that the player never came within a square of.
    pub fn missed<'a, G: Game>(&self, start: &'a Sim<G>) -> Vec<&'a Entity<G::Role>> {
        let is_met = |body: &Entity<_>| {
            self.reached.iter().any(|it| it.grown(it.size() / 2).overlaps(&body.bounds()))
        };
        start.world().entities().filter(|body| !is_met(body)).collect()
    }

    /// The level from `start`, with what was reached in green, the way that wins in yellow, and
    /// what was [missed](Self::missed) in red.
    pub fn picture<G: Game>(&self, start: &Sim<G>) -> Canvas {
        let (world, map) = (start.world(), start.world().map());
        let parts = world.entities().map(Entity::bounds).chain(self.reached.iter().copied());
        let area = map.bounds().or(parts.reduce(|all, it| all.union(&it))).unwrap_or_default();
        let area = area.grown(Vec2::int(32, 32));
        let zoom =
            (Fx::int(LARGEST) / area.size().x.max(area.size().y)).min(CLOSEST).max(Fx::EPSILON);
        let extent = (area.size() * zoom).round();
        let size = Size::new(
            extent.x.clamp(520, LARGEST) as u16,
            (extent.y.clamp(64, LARGEST) + KEY) as u16,
        );
        let (mut canvas, mut camera) = (Canvas::new(size), Camera::new(size));
        (camera.zoom, camera.centre) = (zoom, area.centre() + Vec2::down(Fx::int(KEY / 2) / zoom));
        let rect = |it: Aabb| {
            let Rect { min, max } = camera.rect(it);
            Rect { min, max: Point::new(max.x.max(min.x + 1), max.y.max(min.y + 1)) }
        };

        canvas.clear(AIR);
        for cell in map.cells(area) {
            let found = TILES.iter().find(|it| map.tile(cell).has_any(it.0));
            found.into_iter().for_each(|it| canvas.fill(rect(map.cell_bounds(cell)), it.1));
        }
        self.reached.iter().for_each(|&it| canvas.blend(rect(it), REACHED, 90));
        let mut sim = start.clone();
        let mut from = sim.game().whereabouts(sim.world()).at;
        for inputs in self.tape.iter().flat_map(|tape| tape.steps()) {
            sim.step(inputs);
            let to = sim.game().whereabouts(sim.world()).at;
            let from = core::mem::replace(&mut from, to);
            if sim.world().scene_digest() == world.scene_digest() && sim.arrival().is_none() {
                canvas.line(camera.to_canvas(from), camera.to_canvas(to), WAY);
            }
        }
        world.entities().for_each(|body| canvas.outline(rect(body.bounds()), MET));
        for body in self.missed(start) {
            canvas.fill(rect(body.bounds()), MISSED);
            let words = Text::new(MISSED).outlined(Color::BLACK).aligned(Align::Centre);
            let above = camera.to_canvas(body.head()) - Point::new(0, Text::LINE);
            canvas.text(world.name(body.id()).unwrap_or_default(), above, words);
        }

        let verdict = if self.tape.is_some() { "won" } else { "not found" };
        let verdict = format!("{verdict} in {} steps", self.tally.steps);
        let mut pen = Point::new(6, size.corner().y - KEY + 5);
        for (words, color) in [
            (&*verdict, Color::WHITE),
            ("reached", REACHED),
            ("never reached", MISSED),
            ("the way that wins", WAY),
        ] {
            canvas.text(words, pen, Text::new(color));
            pen.x += Text::new(color).width(words) + 18;
        }
        canvas
    }
}
