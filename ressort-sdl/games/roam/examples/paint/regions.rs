//! The maps: a river, a path that bridges it, woods, and things where they can be reached.

use ressort_core::prelude::*;
use ressort_core::sim::{Flood, Neighbours};

// The numbers in the catalogs.
const GRASS: i32 = 0;
const PATH: i32 = 1;
const MUD: i32 = 2;
const WATER: i32 = 3;
const BRIDGE: i32 = 4;
const NOBODY: i32 = 0;
const RED: i32 = 1;
const BLUE: i32 = 2;
const BOAR: i32 = 3;
const CART: i32 = 4;
const APPLE: i32 = 5;
const OBSTACLES: [i32; 3] = [6, 7, 8];
const FLOWERS: i32 = 9;

pub(crate) struct Region {
    pub(crate) name: &'static str,
    size: Size,
    seed: Seed,
    groves: u32,
    boars: u32,
    apples: u32,
}

pub(crate) const REGIONS: [Region; 2] = [
    Region {
        name: "meadow",
        size: Size::new(32, 18),
        seed: Seed(4),
        groves: 7,
        boars: 3,
        apples: 8,
    },
    Region {
        name: "woods",
        size: Size::new(64, 40),
        seed: Seed(7),
        groves: 60,
        boars: 8,
        apples: 14,
    },
];

fn apart(a: Cell, b: Cell) -> i32 {
    (a.column - b.column).pow(2) + (a.row - b.row).pow(2)
}

fn wave(at: i32, degrees: i32, height: i32) -> i32 {
    (Angle::degrees(at * degrees).sin() * height).round()
}

impl Region {
    /// Its ground and its actors.
    pub(crate) fn grids(&self) -> [Grid<i32>; 2] {
        let (end, mut rng) = (self.size.corner(), Rng::new(self.seed));
        let mut spots = |count| {
            Vec::from_iter((0..count).map(|_| Cell::new(rng.int(0..=end.x), rng.int(0..=end.y))))
        };
        let (bogs, groves) = (spots(self.groves / 4 + 2), spots(self.groves));
        // It is straight where it crosses the river.
        let ford = end.x * 9 / 16;
        let road = |column: i32| end.y / 2 + wave(column - (column - ford).clamp(-4, 4), 16, 2);
        let ground = Grid::from_fn(self.size, |cell| {
            let is_wet = (cell.column - ford - wave(cell.row, 24, 2)).abs() <= 1;
            match ((0..2).contains(&(cell.row - road(cell.column))), is_wet) {
                (true, true) => BRIDGE,
                (true, false) => PATH,
                (false, true) => WATER,
                _ if bogs.iter().any(|&bog| apart(bog, cell) <= 5) => MUD,
                _ => GRASS,
            }
        });
        let mut actors = Grid::from_fn(self.size, |cell| {
            let is_edge = cell.row == 0 || [0, end.x - 1].contains(&cell.column);
            let grove = groves.iter().position(|&grove| apart(grove, cell) <= 3);
            let grove = if grove.is_some() && rng.chance(3, 5) { grove } else { None };
            match (ground.get(cell), grove) {
                (Some(&GRASS), _) if is_edge && rng.chance(2, 3) => {
                    OBSTACLES[rng.below(2) as usize]
                }
                (Some(&GRASS), Some(grove)) => OBSTACLES[grove % 2],
                (Some(&GRASS), _) if rng.chance(1, 45) => OBSTACLES[2],
                (Some(&GRASS), _) if rng.chance(1, 16) => FLOWERS,
                _ => NOBODY,
            }
        });
        let start = Cell::new(2, road(2));
        let mut placed =
            vec![(start, RED), (start.offset(0, 1), BLUE), (Cell::new(6, road(6) + 1), CART)];

        let is_blocked = |cell| actors.get(cell).is_some_and(|it| OBSTACLES.contains(it));
        let mut flood = Flood::new(Neighbours::Eight);
        flood
            .fill(self.size, [start], |cell| ground.get(cell) != Some(&WATER) && !is_blocked(cell));
        let is_in_view = |cell: Cell| (0..9).all(|it| !is_blocked(cell.offset(it % 3 - 1, it / 3)));
        let is_inside = |cell: Cell| {
            (2..end.y - 1).contains(&cell.row) && (2..end.x - 2).contains(&cell.column)
        };
        let free = ground
            .iter()
            .map(|(cell, _)| cell)
            .filter(|&it| flood.distance(it).is_some() && is_in_view(it) && is_inside(it));
        let free: Vec<Cell> = free.collect();
        // Each goes as far from the others as it can, and no boar sees the start.
        for (actor, count, least) in [(APPLE, self.apples, 0), (BOAR, self.boars, 150)] {
            for _ in 0..count {
                let room =
                    |cell: &&Cell| placed.iter().map(|&(other, _)| apart(other, **cell)).min();
                let best = free.iter().filter(|&&it| apart(it, start) > least).max_by_key(room);
                placed.extend(best.map(|&cell| (cell, actor)));
            }
        }
        for (cell, actor) in placed {
            actors.get_mut(cell).into_iter().for_each(|it| *it = actor);
        }
        [ground, actors]
    }
}
