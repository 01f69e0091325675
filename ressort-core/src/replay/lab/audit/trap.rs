//! One trap: what tells it from another, the shortest way in, and its finding.

use alloc::collections::BTreeSet;
use alloc::{format, vec::Vec};

use super::super::Budget;
use super::super::any_sim::played;
use super::super::explorer::{Set, Sight, Stand};
use super::super::goal::Subject;
use super::super::shrink::shrink_for;
use super::cause::{self, Cause};
use super::dead_ends::{FIRST_TRY, Hunt};
use super::escape::{Escape, Exits};
use super::{Auditor, Trouble, TroubleKind, square};
use crate::replay::Tape;
use crate::sim::{Input, Outcome, Reading, Slot, Tick};

/// A hero that is left with less than one part in so many of the level is shut in.
const SHUT_IN: usize = 4;

/// What tells one trap from another.
pub(super) struct Trap {
    pub(super) sort: TrapSort,
    /// Where the hero can still stand.
    spots: BTreeSet<u64>,
}

#[derive(PartialEq, Eq)]
pub(super) enum TrapSort {
    /// A place that the hero is shut in.
    Pit,
    /// The hero cannot get back to where it came from, and is here too soon.
    OneWay,
    /// These fields have changed for the worse.
    State(Vec<Slot>),
}

impl Trap {
    /// That which an `escape` could not leave. It was entered with these `changes`, `alive` is the spots from which a win is known, and
    /// `behind` is some that the hero came by.
    pub(super) fn of(escape: &Escape, alive: &Set, behind: [u64; 2], changes: &[Slot]) -> Self {
        let spots = BTreeSet::from_iter(escape.stands.keys().copied());
        let common = spots.iter().filter(|it| alive.contains(*it)).count();
        let is_back = behind.iter().any(|it| spots.contains(it)) || 2 * common > alive.len();
        let sort = if !changes.is_empty() && SHUT_IN * spots.len() < alive.len() {
            TrapSort::Pit
        } else if !changes.is_empty() && is_back {
            TrapSort::State(changes.into())
        } else if !is_back && 2 * common < spots.len() {
            TrapSort::Pit
        } else {
            TrapSort::OneWay
        };
        Self { sort, spots }
    }

    pub(super) fn is_where(&self, other: &Self) -> bool {
        2 * self.spots.intersection(&other.spots).count() > self.spots.len().max(other.spots.len())
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        match (&self.sort, &other.sort) {
            (TrapSort::State(ours), TrapSort::State(theirs)) => {
                ours == theirs || ours.iter().any(|it| theirs.contains(it))
            }
            (ours, theirs) if ours == theirs => !self.spots.is_disjoint(&other.spots),
            _ => self.is_where(other),
        }
    }
}

impl Auditor<'_> {
    /// Cuts `tape` down to a way to the same square with these `atoms`, if that is as dead, or else to the very same cell.
    pub(super) fn shortest_way_in(
        &self,
        hunt: &Hunt,
        tape: &Tape,
        goal: &Sight,
        atoms: &[(Slot, u64)],
    ) -> Tape {
        let (start, senses) = (&self.survey.start, &self.survey.senses);
        for is_exact in [false, true] {
            let judge = |subject: &mut Subject, inputs: &[Input]| {
                subject.step(inputs);
                let stand = senses.stand(&subject.sim);
                if stand.spot != goal.stand.spot
                    || stand.is_airborne
                    || subject.sim.outcome() != Outcome::Running
                {
                    return None;
                }
                let sight = senses.see(&subject.sim, &mut Reading::default(), None);
                let atom = |slot| {
                    sight.facts.iter().find(|it| it.value.slot == slot).map_or(0, |it| it.atom)
                };
                let is_there = if is_exact {
                    sight.situation == goal.situation
                } else {
                    atoms.iter().all(|it| atom(it.0) == it.1)
                };
                is_there.then_some(true)
            };
            let shrunk = shrink_for(start, tape, &judge, self.executor);
            let end = played(start, &shrunk);
            if [false, true]
                .into_iter()
                .all(|it| !self.exits(hunt, it).escape(&end, self.executor).is_out)
            {
                return shrunk;
            }
        }
        tape.clone()
    }

    /// The last frame of a `tape` into a trap from which a search gets out. Short tries find it, unless a long one does better.
    fn last_safe_frame(&self, hunt: &Hunt, tape: &Tape) -> Tick {
        let gets_out = |frame: u32, patience: u64| {
            let exits = Exits {
                patience,
                budget: Budget { steps: 4 * self.patience, ..self.share(1) },
                ..self.exits(hunt, false)
            };
            exits.escape(&self.survey.at(tape, Tick(frame)), self.executor).is_out
        };
        let bisect = |mut safe: u32, patience: u64| {
            let mut fatal = tape.len().0;
            while fatal - safe > 1 {
                let middle = safe.midpoint(fatal);
                *if gets_out(middle, patience) { &mut safe } else { &mut fatal } = middle;
            }
            safe
        };
        let (safe, long) = (bisect(0, 4 * FIRST_TRY), self.patience / 2);
        Tick(if safe + 1 < tape.len().0 && gets_out(safe + 1, long) {
            bisect(safe + 1, long)
        } else {
            safe
        })
    }

    /// The finding, and what it comes of if that is not only its place.
    pub(super) fn dead_end(
        &self,
        hunt: &Hunt,
        tape: Tape,
        trap: &TrapSort,
        escape: &Escape,
    ) -> (Trouble, Option<Cause>) {
        let safe = self.last_safe_frame(hunt, &tape);
        let (before, after) = (self.survey.at(&tape, safe), played(&self.survey.start, &tape));
        let exits = Exits {
            patience: 2 * FIRST_TRY,
            budget: Budget { steps: 16 * FIRST_TRY, ..self.share(2) },
            ..self.exits(hunt, false)
        };
        let is_pit = *trap == TrapSort::Pit;
        let change = if is_pit { None } else { cause::of_change(&self.survey, &tape, safe) };
        let lack =
            || exits.lack(&after, [&self.survey.start, &before], self.executor).map(Cause::of_lack);
        // Two doors that each take the key are two traps, and all the ways to waste fuel are one.
        let cause = match trap {
            TrapSort::State(_) if change.as_ref().is_some_and(|it| it.is_thing) => change,
            TrapSort::State(_) => lack().or(change),
            _ => lack().or(change.filter(|it| it.is_thing)),
        };
        let detail = match (&cause, trap) {
            (Some(cause), _) => format!("the level cannot be won once {}", cause.words),
            (None, TrapSort::State(_)) => "the level cannot be won once this is done".into(),
            _ if is_pit => "there is no way out of here".into(),
            _ => {
                "there is no way back from here, and the run has not done all that it needs".into()
            }
        };
        let kind = TroubleKind::DeadEnd { can_lose: escape.loss.is_some(), avoidable_until: safe };
        let (frame, room) = (tape.len(), self.survey.senses.stand(&after).room);
        let mut trouble = self.trouble(kind, detail, tape, frame);
        if !matches!(trap, TrapSort::State(_)) {
            trouble.area =
                escape.stands.values().filter(|it: &&Stand| it.room == room).map(square).collect();
        }
        (trouble, cause)
    }
}
