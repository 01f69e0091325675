//! Choosing a round of rollouts, and filing what they find.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::cmp::Reverse;

use super::super::any_sim::AnySim;
use super::super::goal::{Goal, Subject};
use super::super::graph::Node;
use super::super::{Budget, Finding};
use super::agenda::{GREEDY, Standing};
use super::hands::Habit;
use super::rollout::{self, Errand, Find, Rollout};
use super::{Aim, Entry, Explorer, History, Quest, Rank, SHARE, Senses, Set, key};
use crate::jobs::{Jobs, Panicked};
use crate::math::{Rng, Seed, digest};
use crate::replay::Tape;
use crate::sim::{Outcome, Reading, Tick};

/// The rollouts of a round. They are few at first, when each should know what the last has found. The number of threads never
/// changes them.
const ROUND: core::ops::RangeInclusive<u64> = 12..=128;
const STEPS_A_ROLLOUT: u64 = 40_000;
/// The fewest steps between two looks at where the known ends.
const SURVEY: u64 = 3000;
/// The first steps only teach it the game's fields.
const LESSON: u64 = 12_000;
/// How many habits that have found something it remembers, and how many kinds of fault and wins it keeps.
const PROVEN: usize = 48;
const MOST_FAULTS: usize = 64;
const MOST_WINS: usize = 32;
const MOST_EXITS: usize = 256;
/// How many states it keeps when it has to begin again.
const MOST_SEEDS: usize = 256;

fn start_is_goal(start: &AnySim, quest: &Quest) -> bool {
    start.outcome() == Outcome::Won && !matches!(quest.aim, Aim::Ending(_))
}

impl Explorer {
    /// Forgets where it has been, and starts from its seeds.
    pub(super) fn begin(&mut self) {
        (
            self.entries,
            self.agenda,
            self.frontier,
            self.surveyed_at,
            self.novelty,
            self.graph,
            self.owners,
            self.links,
            self.bytes,
        ) = Default::default();
        self.rng = Rng::new(Seed(digest(&(self.budget.seed, self.start.seed())).0));
        let seeds = match self.is_learning() {
            _ if self.seeds.is_empty() => {
                [(Subject::new(&self.start, self.quest.is_watched), History::default())].into()
            }
            true => self.seeds.clone(),
            false => core::mem::take(&mut self.seeds),
        };
        for (subject, history) in seeds {
            let (sight, bytes) = (
                self.senses.see(&subject.sim, &mut Reading::default(), None),
                subject.sim.snapshot_bytes(),
            );
            let find = Find {
                sight,
                steps: Tick::ZERO,
                subject: Some(Box::new(subject)),
                bytes,
                habit: Habit::default(),
                cursor: None,
                after: 0,
            };
            self.admit(find, history, 0);
        }
    }

    pub(super) fn admit(&mut self, find: Find, history: History, before: Node) {
        let Find { sight, subject, bytes, habit, cursor, .. } = find;
        let (stand, frame) =
            (sight.stand, subject.as_ref().map_or(Tick(u32::MAX), |it| it.sim.frame()));
        let Some(rank) = self.rank(&sight, (stand.merit, Reverse(frame)), &Set::default()) else {
            return;
        };
        if self.novelty.admit(&sight) {
            self.agenda.standings.iter_mut().for_each(|it| it.progress = 0);
            self.tally.progress = 0;
        }
        let is_new_square = self.squares.insert((stand.room, stand.square), stand).is_none();
        let is_farther = match self.quest.bounds {
            // The floors of one room are soon gone over, where its air, or a fight in it, takes much longer.
            Some(_) => {
                is_new_square && !stand.is_airborne
                    || self.novelty.progress(&sight) > self.tally.progress
            }
            None => is_new_square || stand.hinted > self.tally.progress,
        };
        if is_farther {
            self.spread_at = self.tally.steps;
        }
        let (node, is_new) = self.graph.add(key(sight.cell()), Outcome::Running);
        self.owners.extend(is_new.then_some(None));
        self.tally.cells += u64::from(is_new);
        self.tally.progress = self.tally.progress.max(self.novelty.progress(&sight));
        // What is only passed through comes in endless sorts.
        if sight.is_steady || is_farther {
            self.found_at[rank as usize] = self.tally.steps;
        }
        if subject.is_none() {
            return;
        }
        (self.bytes, self.largest) = (self.bytes + bytes, self.largest.max(bytes));
        let entry = Entry {
            subject,
            bytes,
            history,
            stand,
            frame,
            habit,
            cursor,
            node,
            is_steady: sight.is_steady,
            situation: sight.situation,
            before,
        };
        match self.owners[node as usize].filter(|_| rank == Rank::Sooner) {
            Some(owner) => {
                self.bytes -= core::mem::replace(&mut self.entries[owner as usize], entry).bytes
            }
            None => {
                let owner = &mut self.owners[node as usize];
                if owner.is_none_or(|it| stand.merit > self.entries[it as usize].stand.merit) {
                    *owner = Some(self.entries.len() as u32);
                }
                if !stand.is_airborne {
                    self.frontier.add(
                        self.entries.len() as u32,
                        stand,
                        self.novelty.progress(&sight),
                    );
                }
                self.entries.push(entry);
                let standing = Standing {
                    rank,
                    place: stand.place,
                    spot: stand.spot,
                    room: stand.room,
                    taken: self.novelty.bearings.taken(&sight),
                    progress: self.novelty.progress(&sight),
                    tries: 0,
                    is_dropped: false,
                };
                self.agenda.add(standing, &self.novelty);
            }
        }
        if rank == Rank::First && self.proven.len() < PROVEN {
            self.proven.push(habit);
        } else if rank == Rank::First {
            self.proven[self.rng.below(PROVEN as u32) as usize] = habit;
        }
    }

    /// Past its memory, drops the quarter of its snapshots that promises least.
    pub(super) fn prune(&mut self) {
        let room = self.budget.memory - 2 * (self.budget.memory / SHARE);
        if self.bytes <= room {
            return;
        }
        let mut kept = Vec::from_iter(
            (0..self.entries.len() as u32)
                .filter(|&it| self.entries[it as usize].subject.is_some()),
        );
        let queue = usize::from(self.quest.is_broad);
        kept.sort_by_cached_key(|&it| {
            (self.rank_of(it) > Rank::Ahead, self.agenda.cost(it, queue, &self.novelty))
        });
        while let Some(worst) = kept.pop().filter(|_| self.bytes > room / 4 * 3 && !kept.is_empty())
        {
            let entry = &mut self.entries[worst as usize];
            (self.bytes, entry.subject) = (self.bytes - core::mem::take(&mut entry.bytes), None);
            entry.cursor = None;
            self.agenda.drop(worst);
        }
    }

    /// With full tables it could find nothing more. It forgets which facts it has seen where, and if that is not enough and it
    /// is no survey, all but the states that promise most.
    fn make_room(&mut self) {
        let room = self.budget.memory / SHARE;
        if !self.is_full() {
            return;
        }
        self.novelty.forget();
        if self.table_bytes() < room / 2 || self.quest.is_broad {
            return;
        }
        let mut best = Vec::from_iter(0..self.entries.len() as u32);
        best.sort_by_cached_key(|&it| self.agenda.cost(it, GREEDY, &self.novelty));
        self.plant(&self.start.clone(), History::default());
        let kept = best.into_iter().filter_map(|it| {
            let entry = &mut self.entries[it as usize];
            Some((*entry.subject.take()?, entry.history.clone()))
        });
        self.seeds.extend(kept.take(MOST_SEEDS.min(room / 4096)));
        self.begin();
    }

    /// Plays one round.
    pub(in super::super) fn round(&mut self, executor: &dyn Jobs) {
        if self.entries.is_empty() {
            let start = &self.start;
            let is_blank = self.is_new && self.senses.is_blank();
            let made = executor.run(is_blank.into(), |_| (Senses::new(start), start.moves()));
            made.into_iter().flatten().for_each(|it| (self.senses, self.moves) = it);
            self.begin();
            if start_is_goal(&self.start, &self.quest) {
                self.wins.push(Tape::default());
            }
        } else if self.is_learning() && self.tally.steps >= LESSON {
            self.is_new = false;
            self.begin();
        }
        self.sweep_again();
        self.make_room();
        self.prune();
        if self.tally.steps
            >= self.surveyed_at + SURVEY.max(self.tally.steps / 128).max(self.frontier.effort())
        {
            self.surveyed_at = self.tally.steps;
            self.frontier.survey(|entry| Some(self.entries[entry as usize].sim()?.map()));
            if !self.quest.is_broad {
                let (rooms, spots): (_, Vec<_>) =
                    self.frontier.outposts(self.start.atlas()).into_iter().unzip();
                self.novelty.bearings.survey(self.frontier.leaders(), &spots);
                self.agenda.aim(&self.novelty, rooms);
            }
        }
        let count =
            (self.tally.steps / STEPS_A_ROLLOUT).clamp(*ROUND.start(), *ROUND.end()) as usize;
        let count =
            count.min(self.budget.memory / SHARE / Budget::LEAST_SNAPSHOTS / self.largest).max(1);
        let mut errands = Vec::new();
        for _ in 0..count {
            let called = self.frontier.choose(|tries| self.rng.chance(12, 28 + tries / 2));
            let chosen = called.map(|(entry, tries)| (entry, tries / 16, false));
            let Some((entry, tries, is_aimed)) = chosen
                .or_else(|| self.agenda.choose(self.quest.is_broad, &self.novelty, &mut self.rng))
            else {
                break;
            };
            let seed = Seed(self.rng.bits().into());
            errands.push(Errand {
                entry,
                is_aimed,
                tries,
                seed,
                room: self.budget.memory / SHARE / count,
            });
        }
        let mut rollouts = Vec::new();
        for (result, &errand) in executor
            .run(errands.len(), |job| self.roll_out(errands[job], u32::MAX))
            .into_iter()
            .zip(&errands)
        {
            let entry = &self.entries[errand.entry as usize];
            let from =
                (entry.history.clone(), if entry.is_steady { entry.node } else { entry.before });
            match result {
                Ok(rollout) => rollouts.push((rollout, from)),
                Err(panic) => self.note_panic(panic, errand, executor),
            }
        }
        self.tally.steps += 1 + (errands.len() - rollouts.len()) as u64;
        rollouts
            .into_iter()
            .for_each(|(rollout, (history, anchor))| self.file(rollout, &history, anchor));
    }

    /// Takes in a rollout from a state with this `history`, whose last steady cell was `anchor`.
    fn file(&mut self, rollout: Rollout, history: &History, mut anchor: Node) {
        self.tally.steps += u64::from(rollout.tape.len().0) + rollout.other_steps;
        if !self.quest.is_broad {
            self.novelty.bearings.learn(&rollout.trail, &rollout.tape);
        }
        for (place, _) in &rollout.places {
            self.novelty
                .places
                .get_mut(place)
                .into_iter()
                .for_each(|it| it.visits = it.visits.saturating_add(1));
        }
        self.senses.learn(rollout.lessons, rollout.places.iter().map(|it| it.1));
        let (history, mut finds) =
            (history.then(rollout.tape), rollout.finds.into_iter().peekable());
        for after in 0..=rollout.cells.len() {
            while let Some(find) = finds.next_if(|it| it.after == after) {
                let own = history.cut(find.steps);
                self.admit(find, own, anchor);
            }
            let next = match rollout.cells.get(after) {
                Some(&cell) => self.graph.find(key(cell)),
                None => rollout.is_at_goal.then(|| self.goal()),
            };
            anchor = self.link(anchor, next);
        }
        if let Some((key, worth)) = rollout.exit {
            let is_better =
                self.exits.get(&key).map_or(self.exits.len() < MOST_EXITS, |it| worth > it.0);
            self.exits.extend(is_better.then(|| (key, (worth, history.clone()))));
        }
        if rollout.is_at_goal {
            self.note_win(history.tape());
        } else if rollout.is_lost && self.loss.is_none() {
            self.loss = Some(history.tape());
        }
        for violation in rollout.broken {
            self.note_fault(
                Goal::Named(violation.invariant.into()),
                violation.detail,
                history.tape(),
            );
        }
    }

    fn note_win(&mut self, tape: Tape) {
        if self.wins.len() == MOST_WINS {
            self.wins.swap_remove(1 + self.rng.below(MOST_WINS as u32 - 1) as usize);
        }
        self.wins.push(tape);
        let last = self.wins.len() - 1;
        if self.wins[last].len() < self.wins[0].len() {
            self.wins.swap(0, last);
        }
    }

    /// Of the ways to one fault, the shortest shrinks best.
    fn note_fault(&mut self, fault: Goal, detail: String, tape: Tape) {
        match self.faults.iter().position(|it| it.fault == fault) {
            Some(known) if tape.len() < self.faults[known].tape.len() => {
                self.faults[known].tape = tape
            }
            None if self.faults.len() < MOST_FAULTS => {
                self.faults.push(Finding { fault, detail, tape, steps: self.tally.steps })
            }
            _ => {}
        }
    }

    /// Finds the input from the start up to the step of a rollout that panics.
    fn note_panic(&mut self, panic: Panicked, errand: Errand, executor: &dyn Jobs) {
        let fault = Goal::of_panic(&panic.message);
        self.panics += 1;
        if !self.quest.is_watched
            || self.faults.len() == MOST_FAULTS
            || self.faults.iter().any(|it| it.fault == fault)
        {
            return;
        }
        let attempt = |steps| {
            executor.run(1, |_| self.roll_out(errand, steps).tape).pop().and_then(Result::ok)
        };
        let (mut tape, mut safe, mut fatal) =
            (attempt(0).unwrap_or_default(), 0, rollout::LONGEST + 1);
        while fatal - safe > 1 {
            let middle = safe.midpoint(fatal);
            match attempt(middle) {
                Some(played) => (tape, safe) = (played, middle),
                None => fatal = middle,
            }
        }
        self.note_fault(
            fault,
            panic.message,
            self.entries[errand.entry as usize].history.then(tape).tape(),
        );
    }
}
