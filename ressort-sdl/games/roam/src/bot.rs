//! A bot that clicks its way to the nearest prize, around the chasers.

use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::sim::{Flood, Neighbours};

use crate::controls::GO;
use crate::rules::{CHASER, PRIZE, Region, Roam, is_open};

/// How many cells it keeps from a chaser, if it can, and how many it settles for.
const BERTHS: [u32; 3] = [3, 2, 0];
/// It clicks once in this many steps.
const CLICK_INTERVAL: u32 = 10;

pub(crate) struct Bot(Flood);

impl Default for Bot {
    fn default() -> Self {
        Self(Flood::new(Neighbours::Eight))
    }
}

impl Bot {
    /// A cell a little way along the safest route from `here` to a prize.
    fn waypoint(&mut self, world: &Region, here: Cell) -> Option<Cell> {
        let map = world.map();
        let cells = |kind| world.of_kind(kind).map(|it| map.cell_at(it.centre()));
        let apart = |a: Cell, b: Cell| a.column.abs_diff(b.column).max(a.row.abs_diff(b.row));
        let chasers: alloc::vec::Vec<Cell> =
            cells(CHASER).filter(|&it| apart(it, here) < 8).collect();
        BERTHS.into_iter().find_map(|berth| {
            // Where one is nearer than that already, it at least gets no nearer.
            let is_safe =
                |cell| chasers.iter().all(|&it| apart(it, cell) >= berth.min(apart(it, here)));
            self.0.fill(map.size(), cells(PRIZE), |cell| is_open(map, cell) && is_safe(cell));
            self.0.distance(here).map(|_| self.0.route(here).take(2).last().unwrap_or(here))
        })
    }
}

impl Driver<Roam> for Bot {
    fn drive(&mut self, sim: &Sim<Roam>) -> Inputs {
        let (world, mut inputs) = (sim.world(), Inputs::IDLE);
        if !sim.frame().0.is_multiple_of(CLICK_INTERVAL) {
            return inputs;
        }
        for (input, player) in inputs.iter_mut().zip(&sim.game().players) {
            let here = world.get(player.id).map(|body| world.map().cell_at(body.centre()));
            if let Some(cell) = here.and_then(|here| self.waypoint(world, here)) {
                *input =
                    Input::from(GO).with_pointer(world.map().cell_bounds(cell).centre().floor());
            }
        }
        inputs
    }
}
