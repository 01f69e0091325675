//! Carrying a recording across an edit to its level, or to the rules.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use super::any_sim::{AnySim, erased};
use super::explorer::{Aim, Explorer, History, Quest};
use super::{Budget, Tally};
use crate::jobs::{Executor, Jobs};
use crate::replay::{Ending, Tape};
use crate::sim::{Game, Outcome, Sim, Summary, Tick, Whereabouts};

/// A repair starts no longer than this before the run went wrong.
const LEAD: Tick = Tick::seconds(5);

/// It starts from no more of the recording's states than this.
const MOST_SEEDS: usize = 1024;

/// How a recording fits the edited level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// The player is in the same place at every step, and the summary is the same.
    Identical,
    /// It goes differently, and ends as it did.
    SameOutcome,
    /// A search found other input for the part that went wrong.
    Repaired,
    /// It found none within its budget.
    Broken,
}

/// What [`rebase`] made of a recording.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rebased {
    /// How it fits.
    pub fit: Fit,
    /// Its input for the edited level, unless it is broken.
    pub tape: Option<Tape>,
    /// The first frame at which the player was somewhere else, if that is known.
    pub departure: Option<Tick>,
    /// What the search took, if there was one.
    pub tally: Tally,
}

/// The run's whereabouts at each frame, until it or the tape ends.
fn follow(start: &AnySim, tape: &Tape) -> (Vec<Whereabouts>, AnySim) {
    let (mut sim, mut path) = (start.clone(), alloc::vec![start.whereabouts()]);
    for inputs in tape.steps() {
        if sim.outcome() == Outcome::Running {
            sim.step(inputs);
            path.push(sim.whereabouts());
        }
    }
    (path, sim)
}

/// What is known of the run as it was recorded.
struct Before {
    path: Vec<Whereabouts>,
    summary: Summary,
}

/// Finds input that does from `new` what `tape` did from `old`: win, lose, or else get to the same
/// square with the same progress. With no `old`, it is asked to win. `tell` hears of each round, and
/// can stop it.
///
/// [`verify`](crate::replay::verify) the recording first: under changed rules, `tape` no longer does from
/// `old` what was recorded.
pub fn rebase<G: Game>(
    old: Option<&Sim<G>>,
    new: &Sim<G>,
    tape: &Tape,
    budget: Budget,
    executor: &impl Executor,
    mut tell: impl FnMut(Tally) -> ControlFlow<()>,
) -> Rebased {
    let Some((path, end)) = old.map(|old| follow(&erased(old), tape)) else {
        let won = Ending { outcome: Outcome::Won, ..Ending::of(new) };
        return recheck(&won, new, tape, budget, executor, tell);
    };
    let before = Some(Before { path, summary: end.summary() });
    carry((&end.ending(), before), &erased(new), tape, budget, executor, &mut tell)
}

/// Finds input that comes from `new` to the `ending` that `tape` came to under rules that are gone. It is
/// never [`Fit::Identical`], since nothing tells what the run did on its way.
pub fn recheck<G: Game>(
    ending: &Ending,
    new: &Sim<G>,
    tape: &Tape,
    budget: Budget,
    executor: &impl Executor,
    mut tell: impl FnMut(Tally) -> ControlFlow<()>,
) -> Rebased {
    carry((ending, None), &erased(new), tape, budget, executor, &mut tell)
}

fn carry(
    (ending, before): (&Ending, Option<Before>),
    new: &AnySim,
    tape: &Tape,
    budget: Budget,
    executor: &dyn Jobs,
    tell: &mut dyn FnMut(Tally) -> ControlFlow<()>,
) -> Rebased {
    let (path, end) = follow(new, tape);
    let length = end.frame() - new.frame();
    let departure = before.as_ref().and_then(|Before { path: before, .. }| {
        let same =
            before.iter().zip(&path).take_while(|(a, b)| (a.room, a.at) == (b.room, b.at)).count();
        (same < before.len().max(path.len())).then_some(Tick(same as u32))
    });
    if ending.is_met_by(end.outcome(), || end.ending()) {
        let is_same = before.is_some_and(|it| it.summary == end.summary()) && departure.is_none();
        let fit = if is_same { Fit::Identical } else { Fit::SameOutcome };
        let tape = Some(tape.runs_in(Tick::ZERO..length).collect());
        return Rebased { fit, tape, departure, tally: Tally::default() };
    }

    let mut explorer =
        Explorer::new(new, Quest { aim: Aim::Ending(ending.clone()), ..Quest::default() }, budget);
    let known = before.as_ref().map_or(&path, |it| &it.path);
    let frames: BTreeMap<_, _> =
        (0..known.len()).rev().map(|frame| (known[frame].landmark(), Tick(frame as u32))).collect();
    explorer.guide = Some((tape.clone(), frames));
    let sound = departure.map_or(Tick::ZERO..length, |it| it - LEAD..it.min(length));
    let (mut sim, history) = (new.clone(), History::default().then(tape.clone()));
    let seeds = (budget.memory / 8 / new.snapshot_bytes()).clamp(1, MOST_SEEDS) as u32;
    let every = (sound.end - sound.start).0.div_ceil(seeds).max(1);
    for frame in (0..sound.end.0.max(1)).map(Tick) {
        if frame >= sound.start && (frame - sound.start).0.is_multiple_of(every) {
            explorer.plant(&sim, history.cut(frame));
        }
        sim.step(tape.at(frame).unwrap_or_default());
    }
    while explorer.goes_on() {
        explorer.round(executor);
        if tell(explorer.tally).is_break() {
            break;
        }
    }
    let tape = explorer.wins.first().cloned();
    Rebased {
        fit: if tape.is_some() { Fit::Repaired } else { Fit::Broken },
        tape,
        departure,
        tally: explorer.tally,
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Identical => "identical",
            Self::SameOutcome => "same outcome",
            Self::Repaired => "repaired",
            Self::Broken => "broken",
        })
    }
}
