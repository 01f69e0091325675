//! A bot that plays any level through the ordinary buttons.

mod atlas;
mod combat;
mod manoeuvre;

use alloc::vec::Vec;

use atlas::Atlas;
use manoeuvre::{Manoeuvre, Move};
use ressort_core::prelude::*;
use ressort_core::replay::Driver;

use crate::controls::{DOWN, FIRE, JUMP};
use crate::rules::cast::{EXIT, HEALTH, HOSTAGE, PICKUPS};
use crate::rules::{Body, Demoman, Phase, tuning};

/// How far out of its way it goes for a pickup, in steps.
const DETOUR: u32 = 100;
/// After a fight this long with nothing to show for it, it moves on for a while.
const STALEMATE: u32 = 300;
const MOVING_ON: u32 = 90;
/// It cuts loose when it is this near the ground, and has hung for this long.
const SAFE_DROP: Fx = fx!(96);
const RIDE: Tick = Tick::seconds(3);

pub(crate) struct Bot {
    atlas: Atlas,
    manoeuvre: Option<Manoeuvre>,
    dice: Rng,
    /// For how many steps it has been held up by a fight since the score changed.
    held_up: u32,
    score: u32,
}

impl Bot {
    pub(crate) fn new(sim: &Sim<Demoman>) -> Self {
        const STREAM: u32 = 3;
        let dice = Rng::stream(sim.world().seed(), STREAM);
        Self { atlas: Atlas::new(sim), manoeuvre: None, dice, held_up: 0, score: 0 }
    }

    fn play(&mut self, sim: &Sim<Demoman>, body: &Body) -> Buttons {
        let (game, world) = (sim.game(), sim.world());
        if game.is_on_fast_rope(world) {
            let is_low = world.floor_below(body.feet(), SAFE_DROP).is_some();
            let is_time = sim.frame() > RIDE && (is_low || sim.frame() > RIDE + RIDE);
            return if is_time { JUMP } else { Buttons::NONE };
        }
        let is_stale = self.score == game.score && self.held_up < STALEMATE + MOVING_ON;
        (self.held_up, self.score) = (if is_stale { self.held_up } else { 0 }, game.score);
        let target = combat::target(sim, body);
        let can_stop = body.grounded()
            && body.stance() == Stance::Free
            && !body.touches(Contacts::HAZARD)
            && self.manoeuvre.is_none_or(|it| !it.is_committed());

        self.held_up += u32::from(self.held_up >= STALEMATE || can_stop && target.is_some());
        if can_stop && combat::must_duck(sim, body) {
            // Firing keeps it from going down a ladder instead.
            return DOWN | FIRE;
        } else if self.held_up < STALEMATE
            && let Some((target, way)) = target
        {
            if can_stop {
                self.manoeuvre = None;
                return combat::shoot(sim, body, target, way);
            } else if body.stance() == Stance::Hanging {
                return combat::shoot(sim, body, target, way);
            }
        }
        self.travel(sim, body)
    }

    fn travel(&mut self, sim: &Sim<Demoman>, body: &Body) -> Buttons {
        if let Some(buttons) = self.manoeuvre.as_mut().and_then(|it| it.buttons(body)) {
            return buttons;
        }
        let led = self.lead(sim, body).filter(|it| { *it }.buttons(body).is_some());
        let manoeuvre = led.unwrap_or_else(|| {
            // It is lost, or something is in the way.
            let ways: Vec<Move> = Move::all().collect();
            let way = self.dice.pick(&ways).copied().unwrap_or(Move::Drop);
            Manoeuvre::new(way, body.centre().x, sim.world().map().tile_size().length())
        });
        self.manoeuvre.insert(manoeuvre).buttons(body).unwrap_or_default()
    }

    fn lead(&mut self, sim: &Sim<Demoman>, body: &Body) -> Option<Manoeuvre> {
        let (game, world) = (sim.game(), sim.world());
        let duty = if game.exit_is_open() { EXIT } else { HOSTAGE };
        let is_hurt = body.hp + tuning::MEDKIT / 2 <= game.player.full_hp;
        let is_wanted = |kind| PICKUPS.contains(&kind) && (kind != HEALTH || is_hurt);
        let of = |wanted: &dyn Fn(Kind) -> bool| -> Vec<Body> {
            world.entities().filter(|it| wanted(it.kind)).copied().collect()
        };
        let pickups = self.atlas.lead(body, &of(&is_wanted), DETOUR);
        pickups.or_else(|| self.atlas.lead(body, &of(&|kind| kind == duty), u32::MAX))
    }
}

impl Driver<Demoman> for Bot {
    fn drive(&mut self, sim: &Sim<Demoman>) -> Inputs {
        let body = sim.world().get(sim.game().player.id);
        let buttons = match body {
            Some(body) if sim.game().phase == Phase::Fighting => self.play(sim, body),
            _ => {
                self.manoeuvre = None;
                // That takes a continue.
                JUMP - sim.inputs()[0].buttons
            }
        };
        buttons.into()
    }
}
