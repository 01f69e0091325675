//! Searching one room, from one run that has come into it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{sync::Arc, vec::Vec};

use super::lens::Lens;
use super::record::{Depth, Exit, Floor, Visit, in_order};
use super::walk::Walk;
use crate::jobs::Jobs;
use crate::math::{Seed, digest};
use crate::replay::Tape;
use crate::replay::lab::Budget;
use crate::replay::lab::any_sim::AnySim;
use crate::replay::lab::audit::dead_ends::Hunt;
use crate::replay::lab::audit::notes::Square;
use crate::replay::lab::audit::{Audit, Auditor, PATIENCE};
use crate::replay::lab::explorer::{Explorer, History, Lore, Quest};
use crate::sim::{Behaviours, Outcome, Tick};

/// How long a brief search and a thorough one go on without finding anything.
const BRIEF: u64 = 3000;
const THOROUGH: u64 = 20_000;
/// The steps that a thorough one has for its suspects.
const SUSPECTS: u64 = 150_000;
const MOST_LEADS: usize = 8;
/// It starts from the ways that it knows, every so many steps along them.
const SEEDS_EVERY: u32 = 45;

/// All that a visit depends on. So it gives the same in any shard.
#[derive(Clone, Copy)]
pub(super) struct Errand<'a> {
    pub(super) lens: &'a Arc<Lens>,
    pub(super) walk: &'a Walk,
    /// Those of all rooms.
    pub(super) visits: &'a [Visit],
    pub(super) depth: Depth,
    pub(super) budget: Budget,
}

/// What it brings back.
pub(super) struct Report {
    pub(super) visit: Visit,
    pub(super) squares: Vec<Square>,
    pub(super) lore: Vec<Lore>,
    pub(super) steps: u64,
    pub(super) cells: u64,
}

/// Of the exits to each floor it keeps the one that does most, and those that do least: at all, and with each deed. It leaves out a
/// landing on what moves, where that gate has one on the ground.
fn trimmed(mut exits: Vec<Exit>) -> Vec<Exit> {
    exits.sort_by_key(|it| (it.to.floor, it.is_return, it.to.deeds.len(), it.tape.len()));
    let mut kept = Vec::new();
    for alike in exits.chunk_by(|a, b| a.to.floor == b.to.floor) {
        let (mut deeds, most) = (
            BTreeSet::new(),
            alike.iter().rev().max_by_key(|it| (!it.is_return, it.to.deeds.len())),
        );
        for (number, exit) in alike.iter().enumerate() {
            let is_least = !alike[..number].iter().any(|it| exit.to.has_all(&it.to));
            let is_first = exit.to.deeds.iter().filter(|&&it| deeds.insert(it)).count() > 0;
            let is_bettered = |it: &Exit| {
                it.to.floor.is_firm() && it.gate == exit.gate && it.to.deeds == exit.to.deeds
            };
            let is_most = most.is_some_and(|it| core::ptr::eq(it, exit));
            if (is_least || is_first || is_most)
                && (exit.to.floor.is_firm() || !exits.iter().any(is_bettered))
            {
                kept.push(exit.clone());
            }
        }
    }
    kept
}

impl<'a> Errand<'a> {
    fn others(self) -> impl Iterator<Item = &'a Visit> {
        self.visits.iter().filter(move |it| it.from.room == self.walk.place.room)
    }

    /// Tries one way of each sort that other runs have taken from here.
    fn follow_others(self, known: &[Exit], executor: &dyn Jobs, steps: &mut u64) -> Vec<Exit> {
        let from = &self.walk.place;
        let sort = |it: &Exit| (it.gate, it.to.beyond(from).deeds);
        let mut guides = Vec::from_iter(
            self.others().flat_map(|visit| visit.exits.iter().map(move |it| (visit, it))),
        );
        guides
            .retain(|(visit, it)| !it.is_return && !it.is_fight && visit.from.floor == from.floor);
        guides.sort_by_key(|(visit, it)| (!from.has_all(&visit.from), it.tape.len()));
        let mut tried = BTreeSet::from_iter(known.iter().map(sort));
        guides.retain(|it| tried.insert(sort(it.1)));
        let follow = |job: usize| {
            let mut steps = 0;
            (
                self.walk
                    .follow(self.lens, guides[job].1, self.budget.seed, &mut steps)
                    .map(|it| it.0),
                steps,
            )
        };
        let all = executor.run(guides.len(), follow).into_iter().flatten();
        all.inspect(|it| *steps += it.1).filter_map(|it| it.0).collect()
    }

    /// Some states along a `tape`, for as long as it stays in the room. That of another run may go anywhere, but they are real all the same.
    fn seeds(self, tape: &Tape) -> Vec<(AnySim, History)> {
        let (mut sim, history, mut seeds) =
            (self.walk.sim.clone(), History::default().then(tape.clone()), Vec::new());
        for (frame, inputs) in (1..tape.len().0).zip(tape.steps()) {
            sim.step(inputs);
            if sim.level().digest != self.walk.sim.level().digest
                || sim.outcome() != Outcome::Running
            {
                break;
            }
            seeds.extend(
                frame.is_multiple_of(SEEDS_EVERY).then(|| (sim.clone(), history.cut(Tick(frame)))),
            );
        }
        seeds
    }

    /// Goes all over the room, from along the `known` ways.
    pub(super) fn survey(self, quest: Quest, known: &[Exit], executor: &dyn Jobs) -> Explorer {
        let quest = Quest {
            is_broad: true,
            bounds: Some(self.lens.bounds(self.walk, |_| Some(true))),
            ..quest
        };
        let mut survey = Explorer::with_lore(&self.lens.senses, &self.walk.sim, quest, self.budget);
        survey.is_new = self.others().all(|it| it.depth == Depth::Passing);
        survey.plant(&self.walk.sim, History::default());
        let mut gates = BTreeSet::new();
        let ways = Vec::from_iter(
            known.iter().filter(|it| !it.is_return && gates.insert((it.gate, &it.to.deeds))),
        );
        let seeds = executor.run(ways.len(), |job| self.seeds(&ways[job].tape));
        seeds.into_iter().flatten().flatten().for_each(|it| survey.plant(&it.0, it.1));
        survey.run(executor, |it| it.is_dry(self.patience()));
        survey
    }

    fn patience(self) -> u64 {
        if self.depth == Depth::Thorough { THOROUGH } else { BRIEF }
    }

    /// The floors from which a `survey` has got back to where it began, with the room as it was.
    fn home(self, survey: &Explorer) -> Vec<Floor> {
        let phase_of = self.lens.phases(&self.walk.sim);
        let floor_of = |owner: &Option<u32>| {
            let entry = &survey.entries[(*owner)? as usize];
            let is_as_it_was = entry.is_steady && phase_of(entry.sim()?).0 == 0;
            is_as_it_was.then(|| self.lens.floor(&entry.stand))
        };
        let (floors, mut ways_in) =
            (Vec::from_iter(survey.owners.iter().map(floor_of)), BTreeMap::<_, Vec<_>>::new());
        survey.graph.each_move(|from, to| {
            if let Some((from, to)) = floors[from as usize].zip(floors[to as usize]) {
                ways_in.entry(to).or_default().push(from);
            }
        });
        let (mut home, mut open) = (BTreeSet::new(), Vec::from([self.walk.place.floor]));
        while let Some(floor) = open.pop() {
            home.insert(floor);
            open.extend(ways_in.remove(&floor).unwrap_or_default());
        }
        home.into_iter().collect()
    }

    /// Has a `visit` try hard for each room and deed that a run with less gets to, and it has not.
    fn check_losses(self, visit: &mut Visit, executor: &dyn Jobs, steps: &mut u64) {
        let from = &self.walk.place;
        let poorer =
            self.others().filter(|it| it.holds_for(from) && it.from.deeds.len() < from.deeds.len());
        let owed = Vec::from_iter(
            poorer.flat_map(|it| &it.exits).filter(|it| !it.is_return && !it.is_fight),
        );
        for exit in &owed {
            let wanted = exit.to.beyond(from);
            let is_had =
                |it: &Exit| !it.is_return && it.next == exit.next && it.to.has_all(&wanted);
            if visit.exits.iter().any(is_had) || visit.misses.contains(&wanted) {
                continue;
            }
            match self.walk.seek(self.lens, exit, self.budget, executor, steps) {
                Ok(found) => visit.exits.push(found.0),
                Err(_) => {
                    let alike = owed
                        .iter()
                        .map(|it| it.to.beyond(from))
                        .filter(|it| it.room == wanted.room && it.deeds == wanted.deeds);
                    visit.misses = in_order(visit.misses.drain(..).chain(alike));
                }
            }
        }
    }

    /// Makes the visit, and adds it to what an `earlier` one from the same place has found.
    pub(super) fn run(mut self, earlier: Option<&Visit>, executor: &dyn Jobs) -> Report {
        let (walk, lens, is_thorough) = (self.walk, self.lens, self.depth == Depth::Thorough);
        self.budget.seed = Seed(digest(&(self.budget.seed, (walk.place.clone(), self.depth))).0);
        let (mut visit, mut steps) =
            (earlier.cloned().unwrap_or_else(|| Visit::passing(&walk.place)), 0);
        let mut known = self.follow_others(&visit.exits, executor, &mut steps);
        known.append(&mut visit.exits);
        let survey =
            self.survey(Quest { is_watched: is_thorough, ..Quest::default() }, &known, executor);
        let exits_of = |survey: &Explorer, steps: &mut u64| {
            *steps += survey.tally.steps;
            Vec::from_iter(
                survey
                    .exits
                    .values()
                    .filter_map(|it| walk.cross(lens, &it.1.tape(), steps))
                    .map(|it| it.0),
            )
        };
        known.extend(exits_of(&survey, &mut steps));
        // To have touched something need not change the state, so the survey does not try to do without.
        for (milestone, deed) in &lens.requires {
            let without =
                Vec::from_iter(known.iter().filter(|it| !it.to.has(*deed)).map(|it| it.next));
            if known.iter().any(|it| !without.contains(&it.next)) {
                let quest = Quest { shunned: [milestone.clone()].into(), ..Quest::default() };
                known.extend(exits_of(&self.survey(quest, &[], executor), &mut steps));
            }
        }
        let stands = survey.entries.iter().map(|it| &it.stand).filter(|it| !it.is_airborne);
        visit.floors =
            in_order(stands.map(|it| lens.floor(it)).chain(visit.floors).chain([walk.place.floor]));
        visit.home = in_order(visit.home.into_iter().chain(self.home(&survey)));
        visit.is_locked =
            walk.sim.bodies().iter().any(|it| it.has(Behaviours::SOLID) && !it.is_on_path());
        visit.exits = trimmed(known);
        let has_lost_a_gate = visit
            .stale
            .take()
            .into_iter()
            .flatten()
            .any(|gate| visit.exits.iter().all(|it| it.gate != gate));
        visit.depth = if has_lost_a_gate { self.depth } else { visit.depth.max(self.depth) };

        let (squares, lore) =
            (survey.squares.values().map(Square::of).collect(), survey.senses.lore());
        let cells = survey.tally.cells;
        if is_thorough {
            self.check_losses(&mut visit, executor, &mut steps);
            (visit.is_cut, visit.faults) = (!survey.is_dry(THOROUGH / 4), survey.faults.clone());
            if !survey.wins.is_empty() {
                let (mut hunt, tell) = (Hunt::default(), &mut |_: &str, _: &Audit| ());
                hunt.leads = Some(Vec::new());
                let mut auditor = Auditor::of_room(survey, executor, self.budget, THOROUGH, tell);
                auditor.try_suspects(&mut hunt, SUSPECTS.min(self.budget.steps));
                visit.leads = hunt.leads.into_iter().flatten().take(MOST_LEADS).collect();
                steps += auditor.audit.coverage.tally.steps;
            }
        }
        Report { visit, squares, lore, steps, cells }
    }
}

impl<'a> Auditor<'a> {
    /// One for the room that a `survey` is kept to, where to get out of that is to win.
    pub(super) fn of_room(
        survey: Explorer,
        executor: &'a dyn Jobs,
        budget: Budget,
        patience: u64,
        tell: &'a mut dyn FnMut(&str, &Audit),
    ) -> Self {
        Self { survey, executor, budget, effort: PATIENCE, patience, audit: Audit::default(), tell }
    }
}
