//! Input over time.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Diagnostic;
use crate::math::{Reader, State, Visitor};
use crate::sim::{Input, MAX_PLAYERS, Tick};

/// Every player's input for each step of a run, kept as runs of equal steps.
///
/// Two tapes are equal if they play the same, however they were put together.
///
/// ```
/// use ressort_core::{replay::Tape, sim::{Buttons, Input, Tick}};
///
/// let right = Input::from(Buttons::letter('R'));
/// let mut tape = Tape::default();
/// tape.push(Tick(20), &[right]);
/// tape.push(Tick(10), &[right, Input::IDLE]);
/// assert_eq!(tape.runs().count(), 1);
/// assert_eq!(tape.at(Tick(29)), Some(&[right][..]));
/// assert_eq!(tape.at(Tick(30)), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    runs: Vec<Run>,
    /// Each run's players in turn, without the idle ones at the end.
    inputs: Vec<Input>,
}

/// Where a run stops, in time and in [`Tape::inputs`]. It starts where the one before stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Run {
    end: Tick,
    inputs_end: u32,
}

impl Tape {
    /// How many steps it holds.
    pub fn len(&self) -> Tick {
        self.runs.last().map_or(Tick::ZERO, |run| run.end)
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Adds `steps` steps of the same `inputs`, one for each player.
    pub fn push(&mut self, steps: Tick, inputs: &[Input]) {
        let active = inputs.iter().take(MAX_PLAYERS).rposition(|input| *input != Input::IDLE);
        let inputs = &inputs[..active.map_or(0, |last| last + 1)];
        let (end, count) = (self.len() + steps, self.runs.len());
        if end == self.len() {
        } else if count > 0 && self.run(count - 1).1 == inputs {
            self.runs[count - 1].end = end;
        } else {
            self.inputs.extend_from_slice(inputs);
            self.runs.push(Run { end, inputs_end: self.inputs.len() as u32 });
        }
    }

    /// Removes every step, keeping the memory.
    pub fn clear(&mut self) {
        self.runs.clear();
        self.inputs.clear();
    }

    /// The input that leads from `frame` to the next. Players past its end are idle.
    pub fn at(&self, frame: Tick) -> Option<&[Input]> {
        self.runs_in(frame..frame + Tick(1)).next().map(|(_, inputs)| inputs)
    }

    /// Each run's length and input.
    pub fn runs(&self) -> impl Iterator<Item = (Tick, &[Input])> {
        self.runs_in(Tick::ZERO..self.len())
    }

    /// The input of each step.
    pub fn steps(&self) -> impl Iterator<Item = &[Input]> {
        self.runs().flat_map(|(steps, inputs)| core::iter::repeat_n(inputs, steps.0 as usize))
    }

    /// Each run's length and input, cut to `frames`.
    pub fn runs_in(&self, frames: Range<Tick>) -> impl Iterator<Item = (Tick, &[Input])> {
        let first = self.runs.partition_point(|run| run.end <= frames.start);
        let cut = (first..self.runs.len()).map(move |index| {
            let (steps, inputs) = self.run(index);
            (steps.end.min(frames.end) - steps.start.max(frames.start), inputs)
        });
        cut.take_while(|&(steps, _)| steps > Tick::ZERO)
    }

    fn run(&self, index: usize) -> (Range<Tick>, &[Input]) {
        let before = index.checked_sub(1).map_or(Run::default(), |before| self.runs[before]);
        let run = self.runs[index];
        (before.end..run.end, &self.inputs[before.inputs_end as usize..run.inputs_end as usize])
    }
}

impl<'a> FromIterator<(Tick, &'a [Input])> for Tape {
    fn from_iter<Runs: IntoIterator<Item = (Tick, &'a [Input])>>(runs: Runs) -> Self {
        let mut tape = Self::default();
        runs.into_iter().for_each(|(steps, inputs)| tape.push(steps, inputs));
        tape
    }
}

impl State for Tape {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        Vec::from_iter(self.runs().map(|(steps, inputs)| (steps, inputs.to_vec()))).visit(visitor);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let runs = Vec::<(Tick, Vec<Input>)>::read(reader)?;
        Ok(runs.iter().map(|(steps, inputs)| (*steps, &inputs[..])).collect())
    }
}
