//! How early and how late each press of a run could come.

use alloc::vec::Vec;
use core::ops::Range;

use super::any_sim::{AnySim, erased, played};
use crate::jobs::{Executor, Jobs};
use crate::replay::{Ending, Tape};
use crate::sim::{Buttons, Counted, Game, Inputs, Key, Keyer, Outcome, Sim, Tick};

/// The farthest that a press is moved, and how long the last input is held on for a run that is behind.
const FARTHEST: u32 = 600;
const GRACE: u32 = 600;
/// How often a trial looks whether it has come back to the recorded run.
const LOOK: u32 = 32;
/// About the most that the snapshots of the run take.
const SNAPSHOT_BYTES: usize = 32 << 20;

/// One press of one button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Press {
    /// Whose it is, from 0.
    pub player: usize,
    /// The button.
    pub button: Buttons,
    /// The steps before it, and those for which it is down.
    pub frame: Tick,
    /// See `frame`.
    pub held: Tick,
    /// It can come up to this many frames sooner.
    pub early: u32,
    /// It can come up to this many frames later.
    pub late: u32,
}

struct Run<'a> {
    tape: &'a Tape,
    /// The run from its start, after `every` so many steps.
    snapshots: Vec<AnySim>,
    every: u32,
    ending: Ending,
    /// The key after each [`LOOK`] steps.
    keys: Vec<Key>,
}

fn key(sim: &AnySim) -> Key {
    sim.key(&mut Keyer::new(Counted::all()), sim.outcome())
}

impl Run<'_> {
    /// Whether it still ends as it did with `press` down for these `frames` instead.
    fn survives(&self, press: &Press, frames: Range<Tick>) -> bool {
        let (end, was) = (self.tape.len(), press.frame..press.frame + press.held);
        let grace = if self.ending.outcome == Outcome::Running { 0 } else { GRACE };
        let first = frames.start.min(was.start);
        let (kept, since) = (first.0 / self.every, first - Tick(first.0 % self.every));
        let mut sim =
            played(&self.snapshots[kept as usize], &self.tape.runs_in(since..first).collect());
        for frame in (first.0..end.0 + grace).map(Tick) {
            let own = frame.min(end - Tick(1));
            let mut inputs = Inputs::new(self.tape.at(own).unwrap_or_default());
            let buttons = &mut inputs[press.player].buttons;
            *buttons = if was.contains(&own) { *buttons - press.button } else { *buttons };
            *buttons |= if frames.contains(&frame) { press.button } else { Buttons::NONE };
            sim.step(&inputs);
            let is_due = (frame.0 + 1).is_multiple_of(LOOK) && frame >= frames.end.max(was.end);
            if sim.outcome() != Outcome::Running {
                break;
            } else if is_due && self.keys.get((frame.0 / LOOK) as usize) == Some(&key(&sim)) {
                return true;
            }
        }
        self.ending.is_met_by(sim.outcome(), || sim.ending())
    }

    /// `free` is the frames in which the press would not touch the one before or after it.
    fn measure(&self, press: Press, free: Range<Tick>) -> Press {
        let (start, end) = (press.frame, press.frame + press.held);
        // What is down at the end stays down.
        let is_last = end == self.tape.len();
        let moved = |from: Tick| from..if is_last { Tick(u32::MAX) } else { from + press.held };
        let room = if is_last { press.held - Tick(1) } else { free.end - end };
        let sooner = (1..=(start - free.start).0.min(FARTHEST))
            .take_while(|&by| self.survives(&press, moved(start - Tick(by))));
        let later = (1..=room.0.min(FARTHEST))
            .take_while(|&by| self.survives(&press, moved(start + Tick(by))));
        Press { early: sooner.count() as u32, late: later.count() as u32, ..press }
    }
}

/// For each press of `tape`, how far it can be moved with all other input left as it is, so that the run from `start` still ends
/// as it does: won, lost, or in the same square. A press is moved by 600 frames at most, and never into another of its button.
pub fn timing<G: Game>(start: &Sim<G>, tape: &Tape, executor: &impl Executor) -> Vec<Press> {
    measure(erased(start), tape, executor)
}

fn measure(mut sim: AnySim, tape: &Tape, executor: &dyn Jobs) -> Vec<Press> {
    let (mut keys, mut snapshots, controls) =
        (Vec::new(), Vec::from([sim.clone()]), sim.controls());
    let every = tape
        .len()
        .0
        .div_ceil((SNAPSHOT_BYTES / sim.snapshot_bytes()).clamp(1, 1024) as u32)
        .max(LOOK);
    for (frame, inputs) in (1_u32..).zip(tape.steps()) {
        sim.step(inputs);
        keys.extend(frame.is_multiple_of(LOOK).then(|| key(&sim)));
        snapshots.extend(frame.is_multiple_of(every).then(|| sim.clone()));
    }
    let run = Run { tape, snapshots, every, ending: sim.ending(), keys };

    let mut presses: Vec<(Press, Range<Tick>)> = Vec::new();
    for player in 0..controls.player_count() {
        for button in controls
            .spell(controls.filter(Buttons::from_bits(u32::MAX).into()).buttons)
            .filter_map(Buttons::from_letter)
        {
            let (first, mut frame) = (presses.len(), Tick::ZERO);
            for (steps, inputs) in tape.runs() {
                let is_down = inputs.get(player).is_some_and(|it| it.buttons.has(button));
                match presses[first..].last_mut() {
                    Some((last, _)) if is_down && last.frame + last.held == frame => {
                        last.held = last.held + steps
                    }
                    last if is_down => {
                        let free = last.map_or(Tick::ZERO, |(last, free)| {
                            free.end = frame - Tick(1);
                            last.frame + last.held + Tick(1)
                        });
                        presses.push((
                            Press { player, button, frame, held: steps, early: 0, late: 0 },
                            free..tape.len(),
                        ));
                    }
                    _ => {}
                }
                frame = frame + steps;
            }
        }
    }
    presses.sort_by_key(|it| it.0.frame);
    let measured =
        executor.run(presses.len(), |job| run.measure(presses[job].0, presses[job].1.clone()));
    // A press that makes the game panic when it is moved has no room.
    measured.into_iter().zip(&presses).map(|(it, plain)| it.unwrap_or(plain.0)).collect()
}
