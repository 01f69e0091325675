//! A bot that clicks its way to the nearest prize, around the chasers, and then to the next region.

use ressort_core::math::{Bearing, digest};
use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::sim::{Flood, Neighbours, Passage};

use crate::controls::GO;
use crate::rules::{CHASER, Event, PRIZE, Roam, is_open};

/// How many cells it keeps from a chaser, if it can, and how many it settles for.
const BERTHS: [u32; 3] = [3, 2, 0];
/// It clicks once in this many steps.
const CLICK_INTERVAL: u32 = 10;
/// How many steps it looks ahead for a bite.
const FORESIGHT: u32 = 48;

pub(crate) struct Bot(Flood);

impl Default for Bot {
    fn default() -> Self {
        Self(Flood::new(Neighbours::Eight))
    }
}

impl Bot {
    /// A cell a little way along the safest route from `here` to a prize, or else out of the region.
    fn waypoint(&mut self, sim: &Sim<Roam>, here: Cell) -> Option<Cell> {
        let (world, map) = (sim.world(), sim.world().map());
        let is_done = world.of_kind(PRIZE).next().is_none();
        let ways = || world.scene().passages.iter().filter(|it| is_done && it.to.is_some());
        let is_new = |way: &&Passage| {
            way.to.as_ref().is_some_and(|to| sim.game().unexplored.contains(&to.text))
        };
        // Where it has been everywhere near, each arrival has it try another way.
        let way = ways().find(is_new).or_else(|| {
            ways().nth(digest(&world.spawned()).short() as usize % ways().count().max(1))
        });
        let exits = || way.into_iter().flat_map(|it| map.cells(it.area(world.scene())));
        let cells = |kind| world.of_kind(kind).map(|it| map.cell_at(it.centre()));
        let apart = |a: Cell, b: Cell| a.column.abs_diff(b.column).max(a.row.abs_diff(b.row));
        let chasers: alloc::vec::Vec<Cell> =
            cells(CHASER).filter(|&it| apart(it, here) < 8).collect();
        BERTHS.into_iter().find_map(|berth| {
            // Where one is nearer than that already, it at least gets no nearer.
            let is_safe =
                |cell| chasers.iter().all(|&it| apart(it, cell) >= berth.min(apart(it, here)));
            self.0.fill(map.size(), cells(PRIZE).chain(exits()), |cell| {
                is_open(map, cell) && is_safe(cell)
            });
            self.0.distance(here).map(|_| self.0.route(here).take(3).last().unwrap_or(here))
        })
    }
}

/// For how many steps of its foresight nobody is bitten, after these `inputs` and no others.
fn steps_to_a_bite(sim: &Sim<Roam>, inputs: &Inputs) -> usize {
    let mut sim = sim.clone();
    let is_safe = |step: &u32| {
        let events = sim.step(if *step == 0 { inputs } else { &Inputs::IDLE });
        !events.iter().any(|it| matches!(it, Event::Bitten(_)))
    };
    (0..FORESIGHT).take_while(is_safe).count()
}

impl Driver<Roam> for Bot {
    fn drive(&mut self, sim: &Sim<Roam>) -> Inputs {
        let (world, mut inputs) = (sim.world(), Inputs::IDLE);
        if !sim.frame().0.is_multiple_of(CLICK_INTERVAL) {
            return inputs;
        }
        let map = world.map();
        let click = |cell| Input::from(GO).with_pointer(map.cell_bounds(cell).centre().floor());
        for (number, player) in sim.game().players.iter().enumerate() {
            let Some(body) = world.get(player.id) else { continue };
            let here = map.cell_at(body.centre());
            let goal = self.waypoint(sim, here).unwrap_or(here);
            inputs[number] = click(goal);
            if world
                .nearest(body.centre(), map.tile_size().length() * 4, |it| it.kind == CHASER)
                .is_none()
            {
                continue;
            }
            // With a chaser near, it plays each way out, and takes the one that is safe for longest.
            let mut dodges = Bearing::ALL.map(|it| {
                map.cell_at(body.centre() + Vec2::polar(it.angle(), map.tile_size().length() * 3))
            });
            dodges.sort_by_key(|&it| self.0.distance(it).unwrap_or(u32::MAX));
            let mut best = (0, goal);
            for cell in [goal].into_iter().chain(dodges.into_iter().filter(|&it| is_open(map, it)))
            {
                if best.0 < FORESIGHT as usize {
                    inputs[number] = click(cell);
                    best =
                        core::cmp::max_by_key((steps_to_a_bite(sim, &inputs), cell), best, |it| {
                            it.0
                        });
                }
            }
            inputs[number] = click(best.1);
        }
        inputs
    }
}
