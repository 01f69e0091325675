//! Playing a level to find what breaks it.

use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;

use super::any_sim::{AnySim, erased};
use super::goal::{Goal, Subject};
use super::{Budget, Search, Solution, Tally};

use super::shrink::shrink_to;
use crate::jobs::{Executor, Jobs, Panicked};
use crate::replay::Tape;
use crate::sim::{Game, Sim};

/// What shrinking one may spend.
const SHRINKING: Budget = Budget::steps(20_000_000);

/// How [`hunt`] plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactic {
    /// It goes on from snapshots of the places that it knows least.
    #[default]
    Explore,
    /// It plays a minute from the start, over and over. That is for comparison.
    Mash,
}

crate::state! {
    /// One kind of fault.
    #[derive(Clone, Debug)]
    #[non_exhaustive]
    pub struct Finding {
        /// The invariant that breaks, or the panic.
        pub fault: Goal,
        /// What the game said of it.
        pub detail: String,
        /// Input whose last step shows it. It is shrunk when the search is over.
        pub tape: Tape,
        /// How many steps the search had played when it first saw it.
        pub steps: u64,
    }
}

impl Finding {
    /// The finding that [`Game::start`] panics, which no input is needed for.
    pub fn at_start(panic: Panicked) -> Self {
        let fault = Goal::of_panic(&panic.message);
        Self { fault, detail: panic.message, tape: Tape::default(), steps: 0 }
    }

    /// Cuts its input down, and takes what the game says at the end of that.
    pub(super) fn shrink(&mut self, start: &AnySim, executor: &dyn Jobs) {
        let shrunk = shrink_to(start, &self.tape, &self.fault, SHRINKING, executor, &mut |_| {
            ControlFlow::Continue(())
        });
        self.tape = shrunk.unwrap_or_else(|| core::mem::take(&mut self.tape));
        if let Goal::Named(name) = &self.fault {
            let mut subject = Subject::new(start, true);
            let last =
                self.tape.steps().map(|inputs| subject.step(inputs)).last().unwrap_or_default();
            let own = last.into_iter().find(|it| it.invariant == name);
            self.detail = own.map_or_else(|| core::mem::take(&mut self.detail), |it| it.detail);
        }
    }
}

/// What [`hunt`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hunt {
    /// One for each invariant that broke and each message of a panic, in the order found.
    pub findings: Vec<Finding>,
    /// What it took, apart from the shrinking.
    pub tally: Tally,
    /// Where it has been, and so what it has [missed](Solution::missed).
    pub coverage: Solution,
}

/// Searches for broken invariants and panics, until the budget is spent. `tell` hears of each round, and can stop it.
///
/// Panics are found only on an executor that catches them.
pub fn hunt<G: Game>(
    start: &Sim<G>,
    tactic: Tactic,
    budget: Budget,
    executor: &impl Executor,
    mut tell: impl FnMut(Tally, &[Finding]) -> ControlFlow<()>,
) -> Hunt {
    let mut search = Search::to_hunt(start, tactic).within(budget);
    while search.run(u64::MAX, executor) & tell(search.tally(), search.findings()).is_continue() {}
    let mut findings = search.findings().to_vec();
    findings.iter_mut().for_each(|it| it.shrink(&erased(start), executor));
    Hunt { findings, tally: search.tally(), coverage: search.solution() }
}
