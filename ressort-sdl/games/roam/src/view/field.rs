//! The ground, and all that stands on it.

use alloc::vec::Vec;

use ressort_core::art::Color;
use ressort_core::math::{Bearing, digest};
use ressort_core::prelude::*;
use ressort_core::view::{Align, Camera, Canvas, Look, Rect, Reel, Stamp, Text, TileArt};

use super::art::{Art, Figure};
use crate::package::ground_number;
use crate::rules::{Body, CART, CHASER, Mood, PLAYER, Player, Roam};

const VOID: Color = Color::new(24, 44, 36);
const SHADOW: Color = Color::new(16, 30, 34);
const WALL: Color = Color::new(112, 108, 116);
const ALARM: Text = Text::new(Color::new(255, 224, 96)).outlined(SHADOW).aligned(Align::Centre);
/// How far a driver sinks into a cart, in pixels.
const SEAT: i32 = 4;

/// One frame's drawing.
pub(super) struct Field<'a> {
    pub(super) art: &'a Art,
    pub(super) sim: &'a Sim<Roam>,
    pub(super) camera: &'a Camera,
    pub(super) age: Tick,
}

impl Field<'_> {
    /// A sheet with an interval plays, and one without has a variant for each `place`.
    fn frame<'r>(&self, reel: &'r Reel, place: Cell) -> &'r Stamp {
        match reel.sprite().timing().durations[..] {
            [] => reel.frame(digest(&place).short() as usize),
            _ => reel.after(self.age),
        }
    }

    pub(super) fn draw_ground(&self, canvas: &mut Canvas) {
        let (world, map) = (self.sim.world(), self.sim.world().map());
        let own = TileArt::of(world.scene());
        let look = Look::PLAIN.scaled(map.tile_size().length() / self.art.tile);
        let near = self.camera.visible().grown(Vec2::new(self.art.tile, self.art.tile));
        let cells = || {
            map.cells(near)
                .filter(|&it| !own.is_some_and(|art| art.shows(world, it)))
                .filter_map(|cell| Some((cell, map.symbol(cell)?)))
        };
        let is_known =
            |symbol| self.art.grounds.iter().any(|it| Some(it.0) == ground_number(symbol));
        canvas.clear(VOID);
        own.into_iter().for_each(|art| art.draw_behind(canvas, self.camera, world, self.age));
        for (cell, _) in cells().filter(|&(_, symbol)| !is_known(symbol)) {
            let color = if crate::rules::is_open(map, cell) { VOID.scaled(260) } else { WALL };
            canvas.fill(self.camera.rect(map.cell_bounds(cell)), color);
        }
        // A sheet is larger than its tile, so each ground laps over those that were drawn before it.
        for (number, reel) in &self.art.grounds {
            for (cell, _) in cells().filter(|&(_, symbol)| ground_number(symbol) == Some(*number)) {
                canvas.draw(
                    self.frame(reel, cell),
                    self.camera.to_canvas(map.cell_bounds(cell).centre()),
                    look,
                );
            }
        }
        self.art
            .edges
            .iter()
            .filter(|_| own.is_none())
            .for_each(|it| it.draw_behind(canvas, self.camera, world, self.age));
    }

    /// Dots along each player's errand.
    pub(super) fn draw_errands(&self, canvas: &mut Canvas) {
        let (world, map) = (self.sim.world(), self.sim.world().map());
        for player in self.sim.game().players.iter().filter(|it| it.errand.goal.is_some()) {
            let here = world.get(player.id).map(|body| map.cell_at(body.centre()));
            for cell in here.into_iter().flat_map(|here| player.errand.flood.route(here)) {
                let radius = if player.errand.flood.distance(cell) == Some(0) { 4 } else { 1 };
                canvas.disc(
                    self.camera.to_canvas(map.cell_bounds(cell).centre()),
                    radius,
                    Color::WHITE,
                    170,
                );
            }
        }
    }

    pub(super) fn draw_actors(&self, canvas: &mut Canvas) {
        let world = self.sim.world();
        let near = self.camera.visible().grown(Vec2::new(self.art.overhang, self.art.overhang));
        let bodies = world.overlapping(near, Behaviours::NONE);
        let mut actors: Vec<(&Body, &Figure)> =
            bodies.filter_map(|it| Some((it, self.art.of(world, it)?))).collect();
        actors.sort_by_key(|(body, _)| (body.centre().y, body.kind != CART));
        for (body, figure) in actors.iter().filter(|(body, _)| body.kind != CART) {
            let width =
                figure.parts.iter().map(|part| part.still().size().corner().x).max().unwrap_or(0);
            shade(canvas, self.camera.to_canvas(body.centre()), width * 3 / 10);
        }
        for (body, figure) in actors {
            let (at, players) = (self.camera.to_canvas(body.centre()), &self.sim.game().players);
            let player = players.iter().find(|it| it.id == body.id() || it.cart == Some(body.id()));
            match (body.kind, player) {
                (CART, driver) => self.draw_cart(canvas, at, body, figure, driver),
                (PLAYER, Some(player)) => self.draw_player(canvas, at, body, figure, player),
                (CHASER, _) => self.draw_chaser(canvas, at, body, figure),
                _ => {
                    let place = world.map().cell_at(body.centre());
                    figure
                        .parts
                        .iter()
                        .for_each(|part| canvas.draw(self.frame(part, place), at, Look::PLAIN));
                }
            }
        }
    }

    /// How far into its walk a body is. One that stands is at the first frame.
    fn stride(&self, body: &Body) -> Tick {
        if body.velocity == Vec2::ZERO { Tick::ZERO } else { self.sim.frame() }
    }

    fn draw_player(
        &self,
        canvas: &mut Canvas,
        at: Point,
        body: &Body,
        figure: &Figure,
        player: &Player,
    ) {
        let is_hurt = self.sim.frame() < player.safe_until && self.age.0 % 8 < 4;
        let look = match body.hp {
            ..=0 => Look::PLAIN.tinted(WALL, 170),
            _ => Look::PLAIN.tinted(Color::WHITE, if is_hurt { 170 } else { 0 }),
        };
        // In a cart, the first of several parts is out of sight.
        let (hidden, at, time) = match player.cart {
            Some(_) => (usize::from(figure.parts.len() > 1), at + Point::new(0, SEAT), Tick::ZERO),
            None => (0, at, self.stride(body)),
        };
        layer(canvas, &figure.parts[hidden..], at, body.role.bearing, time, look);
    }

    fn draw_chaser(&self, canvas: &mut Canvas, at: Point, body: &Body, figure: &Figure) {
        let (time, sign) = match body.role.mood {
            Mood::Hunting(_) => (self.stride(body), "!"),
            Mood::Resting { .. } => (Tick::ZERO, ["z", "zZ"][self.age.0 as usize / 20 % 2]),
            _ => (Tick(self.stride(body).0 / 2), ""),
        };
        layer(canvas, &figure.parts, at, body.role.bearing, time, Look::PLAIN);
        let height = figure.parts.iter().map(|part| part.sprite().anchor.y).max().unwrap_or(0);
        canvas.text(
            sign,
            at - Point::new(0, height.saturating_add(Text::LINE)),
            ALARM.scaled(if sign == "!" { 2 } else { 1 }),
        );
    }

    fn draw_cart(
        &self,
        canvas: &mut Canvas,
        at: Point,
        body: &Body,
        figure: &Figure,
        driver: Option<&Player>,
    ) {
        let world = self.sim.world();
        let driver = driver.and_then(|it| self.art.of(world, world.get(it.id)?));
        for part in &figure.parts {
            let (stamp, paint) = (
                part.frame(Figure::turn(body.role.heading)),
                figure.repainted(part, driver.unwrap_or(figure)),
            );
            canvas.draw(stamp, at + Point::new(0, 2), Look::PLAIN.tinted(SHADOW, 210));
            canvas.draw(stamp, at, Look::PLAIN.swapped(&paint));
        }
    }
}

/// Draws the parts of a figure, all with their anchors on one point.
fn layer(
    canvas: &mut Canvas,
    parts: &[Reel],
    at: Point,
    bearing: Bearing,
    time: Tick,
    look: Look<'_>,
) {
    parts.iter().for_each(|part| canvas.draw(part.toward(bearing, time), at, look));
}

/// A shadow that is twice as wide as it is high.
fn shade(canvas: &mut Canvas, at: Point, radius: i32) {
    for down in -radius / 2..=radius / 2 {
        let half = (radius * radius - 4 * down * down).isqrt();
        canvas.blend(Rect::new(at.x - half + 1, at.y + down + 1, 2 * half, 1), SHADOW, 70);
    }
}
