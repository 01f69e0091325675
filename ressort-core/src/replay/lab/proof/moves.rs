//! What a player can do next.

use alloc::{format, vec, vec::Vec};

use super::super::any_sim::{AnySim, Erased};
use crate::Diagnostic;

use crate::sim::{Buttons, Input, Inputs, Outcome, Tick};

/// The most moves that an exhaustive search tries from each state.
const MOST: usize = 4096;
/// The longest that a move may take to come to rest.
const LONGEST: Tick = Tick::seconds(60);

/// A move has gone on for too long.
pub(crate) struct Restless;

/// Every move that a search covers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    pub(super) inputs: Vec<Inputs>,
    /// They are the game's own, so each goes on until all is at rest.
    pub(super) are_declared: bool,
}

impl Moves {
    /// Those of the game, or else each set of buttons for one step. None presses more than `allowed`.
    pub(super) fn of(start: &AnySim, allowed: Buttons) -> Result<Self, Diagnostic> {
        let (declared, controls) = (start.moves(), start.controls());
        let too_many = || {
            let problem = format!("a player has over {MOST} moves");
            Diagnostic::new(problem, "narrow the buttons, or declare `Game::moves`")
        };
        if !declared.is_empty() {
            let is_allowed =
                |it: &Inputs| it.iter().all(|it| allowed.has(controls.filter(*it).buttons));
            let mut inputs = Vec::from_iter(declared.into_iter().filter(is_allowed));
            inputs
                .iter_mut()
                .flat_map(|it| it.iter_mut())
                .for_each(|it| *it = controls.filter(*it));
            return (inputs.len() < MOST)
                .then_some(Self { inputs, are_declared: true })
                .ok_or_else(too_many);
        }
        let buttons = controls.filter(allowed.into()).buttons;
        let mut inputs = vec![Inputs::IDLE];
        for player in 0..controls.player_count() {
            for button in controls.spell(buttons).filter_map(Buttons::from_letter) {
                if inputs.len() * 2 > MOST {
                    return Err(too_many());
                }
                let without = inputs.len();
                inputs.extend_from_within(..);
                inputs[without..].iter_mut().for_each(|it| it[player].buttons |= button);
            }
        }
        Ok(Self { inputs, are_declared: false })
    }

    pub(crate) fn len(&self) -> usize {
        self.inputs.len()
    }

    /// Whether doing nothing is one of them.
    pub(super) fn waits(&self) -> bool {
        self.inputs.contains(&Inputs::IDLE)
    }

    /// Plays the move with this `number`, and returns how many steps it took and how the run then stands.
    #[inline]
    pub(crate) fn play(
        &self,
        number: usize,
        sim: &mut impl Erased,
    ) -> Result<(Tick, Outcome), Restless> {
        sim.step(&self.inputs[number][..sim.controls().player_count()]);
        let (idle, outcome) = self.settle(sim)?;
        Ok((idle + Tick(1), outcome))
    }

    /// Lets go, and waits until the next move can be made.
    #[inline]
    pub(super) fn settle(
        &self,
        sim: &mut (impl Erased + ?Sized),
    ) -> Result<(Tick, Outcome), Restless> {
        for steps in 0..LONGEST.0 {
            let outcome = sim.outcome();
            let is_ready = || sim.inputs().iter().all(|it| *it == Input::IDLE) && sim.is_at_rest();
            if outcome != Outcome::Running || !self.are_declared || is_ready() {
                return Ok((Tick(steps), outcome));
            }
            sim.step(&[]);
        }
        Err(Restless)
    }
}
