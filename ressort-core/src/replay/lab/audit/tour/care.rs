//! Looking for a forgiving win, one room at a time.
//!
//! Each leg of the chart's greediest win gets a short careful search. That is good at plain jumps, and poor at what takes many presses in the air,
//! so only a plain jump can count against a leg. Then it looks for a win that goes another way, and only if there is none does it search long.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering};

use super::Tour;
use super::chart::{Chart, Edge, Greed, Node};
use super::record::{Care, Floor, Place, Timing};
use crate::jobs::Serial;
use crate::math::{Digest, Seed, digest};
use crate::replay::Tape;
use crate::replay::lab::Budget;
use crate::replay::lab::any_sim::{AnySim, played};
use crate::replay::lab::audit::tight::{STAGE, barrier};
use crate::replay::lab::audit::{Auditor, Doubt, PATIENCE};
use crate::replay::lab::explorer::{Bounds, Explorer, Quest};
use crate::replay::lab::goal::Subject;
use crate::replay::lab::shrink::shrink_for;
use crate::sim::{Input, Tick};

/// How long a short search goes on without finding anything.
const SHORT: u64 = 30_000;
/// No search takes more than so many times its patience.
const LONGEST: u64 = 32;
/// How much of the way to a jump is looked at with it.
const RUN_UP: Tick = Tick(30);
/// How many wins it tries.
const MOST_ROUTES: usize = 24;

/// What a careful search is asked, for an `edge` from a `node`.
fn key_of(chart: &Chart, node: Node, edge: &Edge) -> Digest {
    digest(&chart.place(Node { kit: edge.to.kit - node.kit, floor: node.floor, ..edge.to }))
}

/// Whether what has stopped a `careful` search from following a `tape` from `start` is a jump that needs no press once it has begun.
fn is_plain_jump(start: &AnySim, tape: &Tape, careful: &Explorer, steps: &mut u64) -> bool {
    let (frames, senses) = (barrier(start, tape, careful), &careful.senses);
    let part = |frames: Range<Tick>| Tape::from_iter(tape.runs_in(frames));
    let (mut sim, jump) = (
        played(start, &part(Tick::ZERO..frames.start - RUN_UP)),
        part(frames.start - RUN_UP..frames.end),
    );
    let (landing, tried) = (senses.stand(&played(&sim, &jump)).spot, AtomicU32::new(0));
    let judge = |subject: &mut Subject, inputs: &[Input]| {
        subject.step(inputs);
        tried.fetch_add(1, Ordering::Relaxed);
        let stand = senses.stand(&subject.sim);
        (stand.spot == landing && !stand.is_airborne).then_some(true)
    };
    let least = shrink_for(&sim, &jump, &judge, &Serial);
    *steps += u64::from(tried.into_inner());
    // Both are of its last time in the air.
    let (mut has_flown, mut has_pressed) = (false, false);
    for inputs in least.steps() {
        let is_pressed =
            sim.inputs().iter().zip(inputs).any(|(old, new)| !old.buttons.has(new.buttons));
        has_flown = senses.stand(&sim).is_airborne;
        has_pressed = has_flown && (has_pressed || is_pressed);
        sim.step(inputs);
    }
    has_flown && !has_pressed
}

impl Tour {
    fn timing(&self, key: Digest) -> Option<Timing> {
        self.record.cares.iter().rev().find(|it| it.key == key).map(|it| it.verdict)
    }

    fn note_care(&mut self, key: Digest, number: usize, verdict: Timing) {
        let rooms = [self.record.legs[number - 1].after as usize, number]
            .map(|it| self.walks[it].place.room);
        self.record.cares.push(Care { key, rooms, verdict });
    }

    /// The number of the walk that the one with this `number` goes on from, and bounds for coming to the same room with the same deeds.
    fn last_leg(&self, number: usize) -> (usize, Bounds) {
        let (from, lens) = (self.record.legs[number - 1].after as usize, self.lens.clone());
        let goal = self.walks[number].place.beyond(&self.walks[from].place);
        let is_goal = move |it: &Place| {
            Some(
                it.room == goal.room
                    && lens.is_at(&Place { floor: goal.floor, ..it.clone() }, &goal),
            )
        };
        (from, self.lens.bounds(&self.walks[from], is_goal))
    }

    /// What a careful search makes of the last leg of the walk with this `number`, and its steps. A player could come with more health than that walk has.
    fn try_carefully(
        &self,
        number: usize,
        tolerance: u32,
        patience: u64,
        budget: Budget,
    ) -> (Timing, u64) {
        let ((from, bounds), senses) = (self.last_leg(number), &self.lens.senses);
        let mut start = self.walks[from].sim.clone();
        if let Some((hero, fresh)) = senses.hero(&start).zip(senses.hero(&self.walks[0].sim)) {
            start.heal(hero.id(), fresh.hp);
        }
        let seed = Seed(digest(&(budget.seed, patience)).0);
        let budget = Budget { steps: LONGEST * patience, memory: budget.memory / 2, seed };
        let mut search = Explorer::with_lore(
            senses,
            &start,
            Quest { tolerance, bounds: Some(bounds), ..Quest::default() },
            budget,
        );
        search.senses.petty = Some(self.lens.petty().into());
        if self.walks[from].place.deeds == self.walks[number].place.deeds {
            search.senses.steer_along(&self.walks[from].sim, &self.record.legs[number - 1].tape);
        }
        search.run(&Serial, |it| it.is_dry(patience));
        let (tape, mut steps) = (&self.record.legs[number - 1].tape, search.tally.steps);
        let timing = if !search.wins.is_empty() {
            Timing::Forgiving
        } else if !is_plain_jump(&self.walks[from].sim, tape, &search, &mut steps) {
            Timing::Unsettled
        } else if patience < PATIENCE {
            Timing::Hard
        } else if search.is_dry(patience) {
            Timing::Tight
        } else {
            Timing::Unsettled
        };
        (timing, steps)
    }

    /// Plays each edge of a `route` that `is_wanted`, as far as it can. It gives their keys and the walks at their ends, and whether that is all.
    fn play_legs(
        &mut self,
        auditor: &mut Auditor<'_>,
        route: &[(Node, Edge)],
        is_wanted: impl Fn(Option<Timing>) -> bool,
    ) -> (BTreeMap<Digest, usize>, bool) {
        let (chart, mut legs) = (self.chart.clone(), BTreeMap::new());
        let misses =
            |tour: &Self| tour.record.visits.iter().filter(|it| !it.misses.is_empty()).count();
        for (node, edge) in route {
            let key = key_of(&chart, *node, edge);
            if legs.contains_key(&key)
                || !is_wanted(self.timing(key))
                || self.record.visits[edge.visit].exits[edge.exit].is_fight
            {
                continue;
            }
            let (known, at) = (misses(self), self.walk_to(auditor, &chart.place(*node)));
            // After a miss the chart is another, and the edge may be gone.
            let Some(next) =
                at.filter(|_| misses(self) == known).and_then(|at| self.take(auditor, at, edge))
            else {
                return (legs, false);
            };
            legs.insert(key, next);
        }
        (legs, true)
    }

    pub(super) fn find_tight_input(&mut self, auditor: &mut Auditor<'_>, tolerance: u32) {
        for _ in 0..MOST_ROUTES {
            let chart = &self.chart;
            let route = |shunned: &[Timing]| {
                let keys = BTreeSet::from_iter(
                    self.record
                        .cares
                        .iter()
                        .map(|it| it.key)
                        .filter(|&it| self.timing(it).is_some_and(|it| shunned.contains(&it))),
                );
                let may = |node, edge: &Edge| {
                    edge.is_sure_for(node)
                        && (keys.is_empty() || !keys.contains(&key_of(chart, node, edge)))
                };
                chart
                    .spread([(self.start(), 0)], Greed::Greedy, may, |it| it.floor == Floor::WON)
                    .route()
            };
            let Some(route) = [&[Timing::Hard, Timing::Tight][..], &[Timing::Tight], &[]]
                .into_iter()
                .find_map(route)
            else {
                break;
            };
            let timings =
                Vec::from_iter(route.iter().map(|it| self.timing(key_of(chart, it.0, &it.1))));
            let (is_tight, mut is_long) = (timings.contains(&Some(Timing::Tight)), false);
            let (mut legs, mut is_whole) =
                self.play_legs(auditor, &route, |it| it == is_tight.then_some(Timing::Tight));
            if is_tight
                && let Some((&key, &number)) =
                    legs.iter().min_by_key(|it| self.walks[*it.1].sim.frame())
            {
                let Some(verdict) = self.report_tight(auditor, number, tolerance) else { return };
                self.note_care(key, number, verdict);
                continue;
            } else if is_whole && legs.is_empty() {
                ((legs, is_whole), is_long) =
                    (self.play_legs(auditor, &route, |it| it == Some(Timing::Hard)), true);
            }
            if is_whole && legs.is_empty() {
                return auditor.audit.unsettled.extend(self.doubts(&route, &timings));
            } else if !auditor.has_steps() {
                break;
            }
            let (legs, budget, patience) =
                (Vec::from_iter(legs), auditor.budget, if is_long { PATIENCE } else { SHORT });
            let verdicts = auditor.executor.run(legs.len(), |job| {
                self.try_carefully(legs[job].1, tolerance, patience, budget)
            });
            for ((key, number), done) in legs.into_iter().zip(verdicts) {
                let (verdict, steps) = done.unwrap_or((Timing::Unsettled, 0));
                self.note_care(key, number, verdict);
                auditor.spend(STAGE, steps);
            }
        }
        auditor.audit.unsettled.push(Doubt::Forgiveness);
    }

    /// What to say of the legs of a `route` whose `timings` are unsettled.
    fn doubts(&self, route: &[(Node, Edge)], timings: &[Option<Timing>]) -> Option<Doubt> {
        let open = Vec::from_iter(
            route
                .iter()
                .zip(timings)
                .filter(|it| *it.1 == Some(Timing::Unsettled))
                .map(|it| it.0.0.room),
        );
        let names = self.walks[0]
            .sim
            .atlas()
            .sites()
            .map(|it| &it.level.scene.name)
            .filter(|&it| open.contains(&digest(it)));
        (!open.is_empty()).then(|| Doubt::Rooms(names.cloned().collect()))
    }

    /// Finds where the last leg of the walk with this `number` is tight, and how tight. If it is not after all, that gives what it is.
    fn report_tight(
        &self,
        auditor: &mut Auditor<'_>,
        number: usize,
        tolerance: u32,
    ) -> Option<Timing> {
        let (from, bounds) = self.last_leg(number);
        let mut survey = self.search(from, Some(bounds), auditor.budget);
        survey.senses.petty = Some(self.lens.petty().into());
        survey.wins.push(self.record.legs[number - 1].tape.clone());
        self.within(auditor, from, survey, |own| {
            own.patience = own.patience.min(SHORT);
            own.find_tight_input(tolerance);
            let timing =
                if own.audit.unsettled.is_empty() { Timing::Forgiving } else { Timing::Unsettled };
            own.audit.troubles.is_empty().then_some(timing)
        })
    }
}
