//! A simple bot: it shoots what is level with it, and otherwise walks to the nearest goal.

mod route;

use alloc::vec::Vec;

use ressort_core::prelude::*;
use ressort_core::replay::{Driver, Random};
use route::{Move, Terrain};

use crate::controls::{DOWN, FIRE, JUMP, LEFT, RIGHT, UP};
use crate::rules::{AI, Body, Demoman, EXIT, HOSTAGE, HURTBOX, Phase, Stage};

/// How far along its floor it picks a fight, and how level the enemy must be, in pixels.
const FIGHT_RANGE: Vec2 = Vec2::int(220, 12);
/// How near the middle of a cell it must be to jump or to climb, in pixels.
const LINED_UP: Fx = Fx::int(5);
/// After this long in one cell it mashes buttons, for half as long.
const PATIENCE: u32 = 240;

pub(crate) struct Bot {
    /// The cell that it last planned from, and the first move from there.
    plan: Option<(Cell, Option<Move>)>,
    steps_in_cell: u32,
    masher: Random,
}

fn toward(side: Side) -> Buttons {
    if side == Side::Left { LEFT } else { RIGHT }
}

impl Bot {
    pub(crate) fn new(sim: &Sim<Demoman>) -> Self {
        Self { plan: None, steps_in_cell: 0, masher: Random::new(sim.world().seed()) }
    }

    fn travel(&mut self, sim: &Sim<Demoman>, body: &Body) -> Buttons {
        let (world, terrain) = (sim.world(), Terrain(sim.world().map()));
        let wanted = if sim.game().exit_is_open() { EXIT } else { HOSTAGE };
        let cell = terrain.cell_of(body);
        if self
            .plan
            .is_none_or(|(from, step)| from != cell || step.is_none() && self.steps_in_cell < 8)
        {
            if self.plan.is_none_or(|(from, _)| from != cell) {
                self.steps_in_cell = 0;
            }
            let goals: Vec<Cell> =
                world.of_kind(wanted).map(|goal| terrain.cell_of(goal)).collect();
            self.plan = Some((cell, terrain.first_move(cell, &goals)));
        }

        let off_centre = world.map().cell_bounds(cell).centre().x - body.centre().x;
        let line_up = Side::of(off_centre).filter(|_| off_centre.abs() > LINED_UP).map(toward);
        // The jump button must come up before it counts again.
        let jump = JUMP - sim.inputs()[0].buttons;
        match self.plan.and_then(|(_, step)| step) {
            Some(Move::Walk(side)) => toward(side),
            Some(Move::Up) => line_up.unwrap_or(UP),
            Some(Move::Down) => line_up.unwrap_or(DOWN),
            Some(Move::Drop) => line_up.unwrap_or(DOWN | jump),
            Some(Move::Leap) => line_up.unwrap_or(jump),
            Some(Move::Hop(side)) if off_centre * side.sign() > Fx::ZERO => toward(side),
            Some(Move::Hop(side)) => toward(side) | jump,
            None => {
                let goal = world.nearest(body.centre(), Fx::MAX, |other| other.kind == wanted);
                goal.and_then(|goal| Side::of(goal.centre().x - body.centre().x))
                    .map_or(Buttons::NONE, toward)
            }
        }
    }
}

impl Driver<Demoman> for Bot {
    fn drive(&mut self, sim: &Sim<Demoman>) -> Inputs {
        let body = sim.world().get(sim.game().player.id);
        let Some(body) = body.filter(|_| sim.game().phase == Phase::Fighting) else {
            return Inputs::IDLE;
        };
        if let Some(side) = enemy_side(sim.world(), body).filter(|_| body.grounded()) {
            return if body.facing == side { FIRE } else { toward(side) }.into();
        }
        self.steps_in_cell = (self.steps_in_cell + 1) % (PATIENCE + PATIENCE / 2);
        if self.steps_in_cell > PATIENCE {
            self.masher.drive(sim)
        } else if body.can_jump() {
            self.travel(sim, body).into()
        } else {
            Inputs::IDLE
        }
    }
}

/// The side that the nearest enemy in the line of fire is on.
fn enemy_side(world: &Stage, body: &Body) -> Option<Side> {
    let lane = Aabb::around(body.centre(), FIGHT_RANGE);
    let in_the_open = |other: &Body| {
        let level = Vec2::new(other.centre().x, body.centre().y);
        other.has(AI | HURTBOX)
            && lane.contains(other.centre())
            && world.line_of_sight(body.centre(), level)
    };
    let enemy = world.nearest(body.centre(), FIGHT_RANGE.x, in_the_open)?;
    Some(Side::of(enemy.centre().x - body.centre().x).unwrap_or(body.facing))
}
