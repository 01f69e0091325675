//! Whether input still works when a person's timing is a little off.

use alloc::{sync::Arc, vec::Vec};

use super::super::any_sim::AnySim;
use super::senses::Senses;
use super::sight::Sight;
use super::{Entry, Explorer};
use crate::replay::Tape;
use crate::sim::{Inputs, Outcome, Reading, Tick};

/// How far before the last firm footing a change of input is still held to account, in runs and in steps. Without them, a
/// jump that needs one exact frame would pass as a standing jump from one exact pixel.
const LEAD_RUNS: usize = 5;
const LEAD: Tick = Tick::seconds(4);
/// How long the last input is held on, for a run that has fallen behind.
const GRACE: u32 = 24;

/// A stretch of input, and what it comes to.
pub(crate) struct Stretch<'a> {
    senses: &'a Senses,
    from: AnySim,
    runs: Vec<(u32, Inputs)>,
    /// With none, it wins.
    end: Option<&'a Sight>,
    pub(crate) steps: u64,
}

impl<'a> Stretch<'a> {
    /// The frame that the stretch starts at, of a `tape` whose last firm footing was at `footing`.
    pub(crate) fn start(tape: &Tape, footing: Tick) -> Tick {
        let lead = Vec::from_iter(tape.runs_in(footing - LEAD..footing).map(|it| it.0));
        lead.iter().rev().take(LEAD_RUNS).fold(footing, |start, &steps| start - steps)
    }

    pub(crate) fn new<'t>(
        senses: &'a Senses,
        from: AnySim,
        runs: impl Iterator<Item = (Tick, &'t [crate::sim::Input])>,
        end: Option<&'a Sight>,
    ) -> Self {
        let runs = runs.map(|(steps, inputs)| (steps.0, Inputs::new(inputs))).collect();
        Self { senses, from, runs, end, steps: 0 }
    }

    /// Whether it comes to about the same if what follows the run with this `number` comes after `steps` of that, from `sim`.
    fn works(&mut self, mut sim: AnySim, number: usize, steps: u32, tolerance: u32) -> bool {
        let last = self.runs.last().map(|it| (GRACE + tolerance, it.1));
        let runs = Vec::from_iter(
            [(steps, self.runs[number].1)]
                .into_iter()
                .chain(self.runs[number + 1..].iter().copied())
                .chain(last),
        );
        let mut left = runs.iter().map(|it| it.0).sum::<u32>();
        for inputs in
            runs.iter().flat_map(|(steps, inputs)| core::iter::repeat_n(inputs, *steps as usize))
        {
            sim.step(inputs);
            (left, self.steps) = (left - 1, self.steps + 1);
            if sim.outcome() != Outcome::Running {
                return sim.outcome() == Outcome::Won;
            } else if let Some(end) = self.end.filter(|_| left <= GRACE + 3 * tolerance) {
                let (own, goal) = (self.senses.stand(&sim), end.stand);
                let (off, is_alike) = (
                    own.at - goal.at,
                    own.room == goal.room && !own.is_airborne && own.merit >= goal.merit,
                );
                let is_near =
                    is_alike && off.x.abs() <= goal.grain && off.y.abs() <= goal.grain * 3 / 4;
                if is_near
                    && self.senses.see(&sim, &mut Reading::default(), None).situation
                        == end.situation
                {
                    return true;
                }
            }
        }
        false
    }

    /// The first change of input that has a window of under `tolerance` frames: how far into the stretch it is, and that window.
    pub(crate) fn tightest(&mut self, tolerance: u32) -> Option<(Tick, u32)> {
        let (mut sim, mut frame) = (self.from.clone(), 0);
        for number in 0..self.runs.len().saturating_sub(1) {
            let ((steps, inputs), mut window) = (self.runs[number], 1);
            // All the trials have the first part of a long run in common.
            let common = steps.saturating_sub(tolerance);
            (0..common).for_each(|_| sim.step(&inputs));
            let own = steps - common;
            window += (1..tolerance)
                .take_while(|more| self.works(sim.clone(), number, own + more, tolerance))
                .count() as u32;
            let sooner = (1..=(tolerance - window).min(own))
                .take_while(|less| self.works(sim.clone(), number, own - less, tolerance));
            window += sooner.count() as u32;
            (frame, self.steps) = (frame + steps, self.steps + u64::from(steps));
            if window < tolerance {
                return Some((Tick(frame), window));
            }
            (0..own).for_each(|_| sim.step(&inputs));
        }
        None
    }
}

/// Holds one rollout to its search's tolerance.
pub(super) struct Leeway<'a> {
    explorer: &'a Explorer,
    entry: &'a Entry,
    /// How much of the rollout has passed.
    passed: Tick,
    /// The run at the start of the last stretch, once there has been one.
    pub(super) cursor: Option<Cursor>,
}

/// A run some way back, and the frame of its history that it is at. It saves playing all of that again.
pub(super) type Cursor = Arc<(AnySim, Tick)>;

impl<'a> Leeway<'a> {
    pub(super) fn new(explorer: &'a Explorer, entry: &'a Entry) -> Self {
        Self { explorer, entry, passed: Tick::ZERO, cursor: entry.cursor.clone() }
    }

    /// Whether the rollout's `tape` is a forgiving way to `end`, or else to the win. It adds what it plays to `steps`.
    pub(super) fn allows(&mut self, tape: &Tape, end: Option<&Sight>, steps: &mut u64) -> bool {
        let Explorer { quest, senses, start, .. } = self.explorer;
        if quest.tolerance <= 1 {
            return true;
        }
        let whole = self.entry.history.then(tape.clone()).tape();
        let first = Stretch::start(&whole, whole.len() - tape.len() + self.passed);
        let (sim, frame) =
            Arc::make_mut(self.cursor.get_or_insert_with(|| Arc::new((start.clone(), Tick::ZERO))));
        for (count, inputs) in whole.runs_in(*frame..first) {
            (0..count.0).for_each(|_| sim.step(inputs));
            (*frame, *steps) = (*frame + count, *steps + u64::from(count.0));
        }
        let mut stretch =
            Stretch::new(senses, sim.clone(), whole.runs_in(*frame..whole.len()), end);
        let is_forgiving = stretch.tightest(quest.tolerance).is_none();
        (self.passed, *steps) = (tape.len(), *steps + stretch.steps);
        is_forgiving
    }
}
