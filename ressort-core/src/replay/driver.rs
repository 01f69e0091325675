//! Input that comes from no person.

use super::Tape;
use crate::math::{Aabb, Rng, Seed, Vec2};
use crate::sim::{Axis, Game, Input, Inputs, Sim, Tick};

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
        self.at(sim.frame()).map_or(Inputs::IDLE, Inputs::new)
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
    /// The same seed mashes the same way.
    pub fn new(seed: Seed) -> Self {
        const STREAM: u32 = 1;
        Self { rng: Rng::stream(seed, STREAM), held: Inputs::IDLE, until: Tick::ZERO }
    }

    fn choose<G: Game>(&mut self, reach: Aabb) -> Input {
        let rng = &mut self.rng;
        let mut input = Input::IDLE;
        for button in G::CONTROLS.buttons().iter().filter(|_| rng.chance(1, 3)) {
            input.buttons |= button.button;
        }
        input.axes = [(); 2].map(|()| Axis::from_percent(rng.int(-Axis::FULL..=Axis::FULL)));
        input.pointer =
            Vec2::new(rng.between(reach.min.x, reach.max.x), rng.between(reach.min.y, reach.max.y))
                .floor();
        G::CONTROLS.filter(input)
    }
}

impl<G: Game> Driver<G> for Random {
    fn drive(&mut self, sim: &Sim<G>) -> Inputs {
        if sim.frame() >= self.until {
            let anywhere = Aabb::around(Vec2::ZERO, Vec2::int(1024, 1024));
            let reach = sim.world().map().bounds().unwrap_or(anywhere);
            for player in 0..G::CONTROLS.player_count() {
                self.held[player] = self.choose::<G>(reach);
            }
            self.until = sim.frame() + Tick(1 + self.rng.below(Tick::RATE / 2));
        }
        self.held
    }
}
