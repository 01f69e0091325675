//! The map of the rooms that have been seen, at a pixel for each tile.

use alloc::{format, vec, vec::Vec};

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::sim::{Border, Opening};
use ressort_core::view::{Align, Canvas, Rect, Text};

use crate::{THEME, Warren};

/// The colour of the rooms that have each music.
const AREAS: [(&str, Color); 2] =
    [("burrows", Color::new(104, 100, 200)), ("mill", Color::new(190, 110, 84))];
const LANTERN: Color = Color::new(255, 222, 100);
const MEADOW: Color = Color::new(92, 168, 92);

pub(super) struct Map {
    /// Each with its top left corner, in tiles.
    rooms: Vec<(Scene, Point)>,
    bounds: Rect,
}

fn extent(room: &Scene) -> Point {
    room.tiles.size().corner()
}

impl Map {
    /// Lays the rooms out by the edges that they share, from the first.
    pub(super) fn new(mut waiting: Vec<Scene>) -> Self {
        let mut rooms =
            if waiting.is_empty() { Vec::new() } else { vec![(waiting.remove(0), Point::ZERO)] };
        let mut next = 0;
        while let Some((room, at)) = rooms.get(next).cloned() {
            for passage in &room.passages {
                let beyond = waiting
                    .iter()
                    .position(|it| passage.to.as_ref().is_some_and(|to| to.text == it.name));
                let (Opening::Edge { border, shift, .. }, Some(beyond)) =
                    (&passage.opening, beyond)
                else {
                    continue;
                };
                let (other, shift) = (waiting.remove(beyond), shift.round());
                let offset = match border {
                    Border::Left => Point::new(-extent(&other).x, shift),
                    Border::Right => Point::new(extent(&room).x, shift),
                    Border::Top => Point::new(shift, -extent(&other).y),
                    Border::Bottom => Point::new(shift, extent(&room).y),
                };
                rooms.push((other, at + offset));
            }
            next += 1;
        }
        let bounds = rooms.iter().fold(Rect::default(), |all, (room, at)| {
            all.union(Rect { min: *at, max: *at + extent(room) })
        });
        Self { rooms, bounds }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, sim: &Sim<Warren>, age: Tick) {
        let (world, size, end) = (sim.world(), self.bounds.extent(), canvas.size().corner());
        let frame = Rect::new((end.x - size.x) / 2, (end.y - size.y) / 2 + 6, size.x, size.y);
        THEME.draw_panel(
            canvas,
            Rect { min: frame.min - Point::new(10, 26), max: frame.max + Point::new(10, 24) },
        );
        let title =
            world.scene().settings.get("title").and_then(|it| it.text().ok()).unwrap_or_default();
        canvas.text(
            title,
            Point::new(end.x / 2, frame.min.y - 17),
            Text::new(THEME.accent).aligned(Align::Centre),
        );
        let seen = self.rooms.iter().filter(|it| world.has_been_in(&it.0.name)).count();
        let (key, ink) = (Point::new(frame.min.x + 4, frame.max.y + 9), Text::new(THEME.ink));
        for (across, color, name) in [(0, Color::WHITE, "You"), (42, LANTERN, "Lantern")] {
            canvas.disc(key + Point::new(across, 3), 2, color, 255);
            canvas.text(name, key + Point::new(across + 7, 0), ink);
        }
        let share = format!("{}% explored", seen * 100 / self.rooms.len().max(1));
        canvas.text(&share, Point::new(frame.max.x, key.y), ink.aligned(Align::Right));
        for (room, at) in self.rooms.iter().filter(|it| world.has_been_in(&it.0.name)) {
            let pixel = |cell: Point| frame.min - self.bounds.min + *at + cell;
            let music = room.settings.get("music").and_then(|it| it.text().ok());
            let color = AREAS.iter().find(|it| Some(it.0) == music).map_or(MEADOW, |it| it.1);
            for (cell, &symbol) in room.tiles.iter() {
                let is_open =
                    |(x, y)| room.tiles.get(cell.offset(x, y)).is_some_and(|&it| it != '#');
                let paint = match symbol {
                    '~' => Color::new(72, 130, 200),
                    '#' if [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().any(is_open) => {
                        color.scaled(130)
                    }
                    '#' => continue,
                    _ => THEME.paper.mix(color, 80),
                };
                canvas.plot(pixel(Point::new(cell.column, cell.row)), paint);
            }
            for lantern in room
                .spawns
                .iter()
                .filter(|it| it.prefab.as_ref().is_some_and(|it| it.text == "lantern"))
            {
                canvas.disc(pixel(lantern.at.floor()), 1, LANTERN, 255);
            }
            if let Some(hero) =
                world.get(sim.game().hero).filter(|_| room.name == world.scene().name)
            {
                let cell = world.map().cell_at(hero.centre());
                let at = pixel(Point::new(cell.column, cell.row));
                canvas.disc(at, 3 + (age.0 / 20 % 2) as u8, THEME.paper, 255);
                canvas.disc(at, 2, Color::WHITE, 255);
            }
        }
    }
}
