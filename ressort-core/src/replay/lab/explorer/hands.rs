//! Choosing what a rollout presses.

use alloc::vec::Vec;

use super::super::any_sim::AnySim;
use crate::math::Rng;
use crate::sim::{Axis, Buttons, Controls, Input, Inputs};

/// How long an input is held. Taps matter as much as long runs.
const HOLDS: [u32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 48];
/// How long a button that is tapped in rhythm is down, and then up.
const BEATS: [u32; 8] = [1, 1, 2, 3, 4, 6, 8, 12];

/// An input to hold, with a button that is tapped in rhythm.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habit {
    held: Inputs,
    tapped: Buttons,
    beat: u32,
}

impl Habit {
    /// Holds or taps any one.
    pub(super) fn of_one_button(controls: Controls, rng: &mut Rng) -> Self {
        let button = rng.pick(controls.buttons()).map_or(Buttons::NONE, |it| it.button);
        if rng.chance(2, 3) {
            Self { held: button.into(), ..Self::default() }
        } else {
            Self { tapped: button, beat: 2, ..Self::default() }
        }
    }
}

pub(super) struct Hands<'a> {
    pub(super) rng: Rng,
    pub(super) habit: Habit,
    /// The steps for which it keeps that.
    pub(super) left: u32,
    /// The fewest steps for which it holds anything.
    pub(super) least: u32,
    /// Those that have lately found something.
    pub(super) proven: &'a [Habit],
    /// The game's own, if it has any.
    pub(super) moves: &'a [Inputs],
}

pub(super) fn is_ready(sim: &AnySim) -> bool {
    sim.inputs().iter().all(|it| *it == Input::IDLE) && sim.is_at_rest()
}

impl Hands<'_> {
    pub(super) fn next(&mut self, sim: &AnySim, step: u32) -> Inputs {
        if !self.moves.is_empty() && !is_ready(sim) {
            return Inputs::IDLE;
        }
        if self.left == 0 {
            self.change(sim);
        }
        self.left -= 1;
        let Habit { mut held, tapped, beat } = self.habit;
        if beat > 0 && (step / beat).is_multiple_of(2) {
            held[0].buttons |= tapped;
        }
        held
    }

    fn change(&mut self, sim: &AnySim) {
        let (rng, before, controls) = (&mut self.rng, self.habit.held, sim.controls());
        if let Some(&held) = rng.pick(self.moves) {
            (self.habit, self.left) =
                (Habit { held, ..Habit::default() }, 1 + rng.below(2) * rng.below(4));
            return;
        }
        let button =
            |rng: &mut Rng| rng.pick(controls.buttons()).map_or(Buttons::NONE, |it| it.button);
        let mut habit = Habit::default();
        self.left = rng.pick(&HOLDS).copied().unwrap_or(1).max(self.least);
        match rng.below(16) {
            0 | 1 => {}
            2..=5 => habit.held = sim.experiment(rng),
            6..=8 => {
                habit.held = sim.mash(rng);
                let things = if controls.reads_pointer() { sim.bodies() } else { Vec::new() };
                for input in habit.held.iter_mut().take(controls.player_count()) {
                    input.buttons =
                        button(rng) | if rng.chance(1, 2) { button(rng) } else { Buttons::NONE };
                    input.axes =
                        [(); 2].map(|()| Axis::from_percent(Axis::FULL * (rng.int(-3..=3) / 2)));
                    input.pointer =
                        rng.pick(&things).map_or(input.pointer, |it| it.centre().floor());
                }
            }
            9..=12 => {
                let (player, other) =
                    (rng.below(controls.player_count() as u32) as usize, button(rng));
                habit.held = before;
                habit.held[player].buttons =
                    Buttons::from_bits(before[player].buttons.bits() ^ other.bits());
            }
            _ => habit = rng.pick(self.proven).copied().unwrap_or_default(),
        }
        let (pressed, count) = (habit.held[0].buttons, habit.held[0].buttons.bits().count_ones());
        if habit.beat == 0 && count > 0 && rng.chance(1, 8) {
            habit.tapped = pressed
                .letters()
                .nth(rng.below(count) as usize)
                .and_then(Buttons::from_letter)
                .unwrap_or_default();
            (habit.held[0].buttons, habit.beat) =
                (pressed - habit.tapped, rng.pick(&BEATS).copied().unwrap_or(1).max(self.least));
            self.left += 32;
        }
        self.habit = habit;
    }
}
