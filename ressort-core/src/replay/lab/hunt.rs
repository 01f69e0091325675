//! Playing a level to find what breaks it.

use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;

use super::explorer::{Budget, Explorer, Sighting, Tally};
use super::goal::{Goal, Subject};
use super::history::History;
use super::shrink::shrink;
use crate::jobs::{Executor, Panicked};
use crate::replay::Tape;
use crate::sim::{Game, Sim};

/// No more kinds of fault than this are kept.
const MOST_FINDINGS: usize = 64;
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

impl Finding {
    /// The finding that [`Game::start`] panics, which no input is needed for.
    pub fn at_start(panic: Panicked) -> Self {
        let fault = Goal::of_panic(&panic.message);
        Self { fault, detail: panic.message, tape: Tape::default(), steps: 0 }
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
    let mut explorer = Explorer::new(start, budget, &|_| false);
    (explorer.is_greedy, explorer.remembers) = (false, tactic == Tactic::Explore);
    explorer.plant(Subject::new(start, true), History::default());
    let mut findings: Vec<Finding> = Vec::new();
    while explorer.has_steps_left() {
        let sightings = explorer.round(executor);
        let steps = explorer.tally.steps;
        // Of the ways to one fault, the shortest shrinks best.
        let mut note = |fault: Goal, detail: String, tape: &dyn Fn() -> Tape, is_cheap: bool| {
            if let Some(known) = findings.iter_mut().find(|it| it.fault == fault) {
                if is_cheap
                    && let tape = tape()
                    && tape.len() < known.tape.len()
                {
                    known.tape = tape;
                }
            } else if findings.len() < MOST_FINDINGS {
                findings.push(Finding { fault, detail, tape: tape(), steps });
            }
        };
        for sighting in sightings {
            match sighting {
                Sighting::Broken(violations, tape) => violations.into_iter().for_each(|it| {
                    note(Goal::Named(it.invariant.into()), it.detail, &|| tape.clone(), true);
                }),
                Sighting::Panic(panic, entry, seed) => {
                    note(
                        Goal::of_panic(&panic.message),
                        panic.message,
                        &|| explorer.retrace(entry, seed, executor),
                        false,
                    );
                }
                Sighting::Goal(_) => {}
            }
        }
        if tell(explorer.tally, &findings).is_break() {
            break;
        }
    }
    for finding in &mut findings {
        let shrunk = shrink(start, &finding.tape, &finding.fault, SHRINKING, executor, |_| {
            ControlFlow::Continue(())
        });
        finding.tape = shrunk.unwrap_or_else(|| core::mem::take(&mut finding.tape));
        if let Goal::Named(name) = &finding.fault {
            let mut subject = Subject::new(start, true);
            let last =
                finding.tape.steps().map(|inputs| subject.step(inputs)).last().unwrap_or_default();
            let own = last.into_iter().find(|it| it.invariant == name);
            finding.detail =
                own.map_or_else(|| core::mem::take(&mut finding.detail), |it| it.detail);
        }
    }
    Hunt { findings, tally: explorer.tally }
}
