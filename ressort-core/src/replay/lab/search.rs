//! A search as a value: configure it, run it in slices, and ask it.

use alloc::vec::Vec;
use core::fmt;

use super::proof::{Proof, Prover};
use super::{Budget, Tally};
use crate::Diagnostic;
use crate::jobs::Executor;
use crate::replay::Tape;
use crate::sim::{Buttons, Game, Sim};

/// What is known of a question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Answer {
    /// There is input that shows it.
    Yes,
    /// Every move has been tried from every state.
    No,
    /// Neither.
    #[default]
    Unknown,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Yes => "yes",
            Self::No => "no",
            Self::Unknown => "unknown",
        })
    }
}

/// A search of a game's states, by playing its real rules. It finds the same on any [`Executor`].
pub struct Search<G: Game> {
    budget: Budget,
    prover: Prover<G>,
}

impl<G: Game> Search<G> {
    /// The search that tries every move from every state, nearest first.
    pub fn to_prove(start: &Sim<G>) -> Self {
        Self { budget: Budget::steps(u64::MAX), prover: Prover::new(start) }
    }

    /// Sets what it may spend, which is otherwise any number of steps in 256 MB.
    #[must_use]
    pub fn within(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Has a proof press only these. What it then says is about a player who does the same.
    #[must_use]
    pub fn with_buttons(mut self, buttons: Buttons) -> Self {
        self.prover.buttons = Some(buttons);
        self
    }

    /// Plays a round of up to about so many `steps`, and returns whether there is more to do.
    pub fn run(&mut self, steps: u64, executor: &impl Executor) -> bool {
        if self.tally().steps >= self.budget.steps {
            self.prover.stop(Diagnostic::new("it ran out of steps", "give it more"));
        }
        self.prover.round(
            steps.min(self.budget.steps.saturating_sub(self.tally().steps)),
            self.budget,
            executor,
        );
        !self.prover.is_done()
    }

    /// Has it look no further. Run it on, to finish what it has.
    pub fn stop(&mut self) {
        self.prover.stop(Diagnostic::new("it ran out of time", "give it longer"));
    }

    /// Runs it to its end.
    #[must_use]
    pub fn finish(mut self, executor: &impl Executor) -> Self {
        while self.run(u64::MAX, executor) {}
        self
    }

    /// How far it has got.
    pub fn tally(&self) -> Tally {
        let cells = self.prover.graph().map_or(0, |it| it.len() as u64);
        Tally { steps: self.prover.steps, cells, progress: 0 }
    }

    /// Whether the start can be won.
    pub fn winnable(&self) -> Answer {
        self.prover.winnable()
    }

    /// Whether `sim`, which has been played from the start, can be won. Only a finished search knows.
    pub fn winnable_from(&self, sim: &Sim<G>) -> Answer {
        self.prover.winnable_from(sim)
    }

    /// Input that wins from the start, if it has found some.
    pub fn win(&self) -> Option<Tape> {
        self.prover.win()
    }

    /// All that it has established.
    pub fn proof(&self) -> Proof {
        self.prover.proof()
    }

    /// The next record of what a proof has found, or `None` once it has given them all. Keep them to [`resume`](Self::resume) from.
    pub fn checkpoint(&mut self) -> Option<Vec<u8>> {
        self.prover.next_record()
    }

    /// Takes up the next `record` of a proof that the same program began in the same way. It cannot tell another's. If this
    /// returns `false` the record was out of turn, and the search is spoilt.
    #[must_use]
    pub fn resume(&mut self, record: &[u8], executor: &impl Executor) -> bool {
        self.prover.resume(record, self.budget.memory, executor).is_some()
    }
}

impl<G: Game> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("tally", &self.tally()).finish_non_exhaustive()
    }
}
