//! Input that comes from no person.

use super::Tape;
use crate::math::{Rng, Seed};
use crate::sim::{Game, Inputs, Sim, Tick};

/// Chooses each step's input: a bot, a tape, or chance. It can read the run and cannot change it.
pub trait Driver<G: Game> {
    /// The input for the step that `sim` plays next.
    fn drive(&mut self, sim: &Sim<G>) -> Inputs;
}

/// Keeps its hands off.
#[derive(Clone, Copy, Debug, Default)]
pub struct Idle;

impl<G: Game> Driver<G> for Idle {
    fn drive(&mut self, _: &Sim<G>) -> Inputs {
        Inputs::IDLE
    }
}

impl<G: Game> Driver<G> for Tape {
    /// Plays the tape, and is idle after its end.
    fn drive(&mut self, sim: &Sim<G>) -> Inputs {
        self.at(sim.played()).map_or(Inputs::IDLE, Inputs::new)
    }
}

/// Mashes whatever the game reads, holding each choice for up to half a second.
#[derive(Clone, Debug)]
pub struct Random {
    rng: Rng,
    held: Inputs,
    until: Tick,
}

impl Random {
    /// A masher whose every choice follows from `seed`.
    pub fn new(seed: Seed) -> Self {
        const STREAM: u32 = 1;
        Self { rng: Rng::stream(seed, STREAM), held: Inputs::IDLE, until: Tick::ZERO }
    }
}

impl<G: Game> Driver<G> for Random {
    fn drive(&mut self, sim: &Sim<G>) -> Inputs {
        // In a run that was loaded, it first catches up with the choices that it would have made.
        while sim.frame().min(Tick::LONGEST_RUN) >= self.until {
            self.held = G::CONTROLS.mash(sim.world().map().bounds(), &mut self.rng);
            self.until = self.until + Tick(1 + self.rng.below(Tick::RATE / 2));
        }
        self.held
    }
}
