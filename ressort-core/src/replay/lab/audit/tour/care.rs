//! Looking for a forgiving win, one room at a time.
//!
//! Each leg of the chart's greediest win gets a short careful search. Where that fails, it looks for a win that goes another way, and
//! only if there is none does it search long.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::super::super::Budget;
use super::super::super::explorer::{Bounds, Explorer, Quest};
use super::super::tight::{OUT_OF_STEPS, STAGE};
use super::super::{Auditor, PATIENCE};
use super::Tour;
use super::chart::{Chart, Edge, Greed, Node};
use super::record::{Care, Floor, Place, Timing};
use crate::jobs::Serial;
use crate::math::{Digest, Seed, digest};

/// How long a short search goes on without finding anything.
const SHORT: u64 = 30_000;
/// No search takes more than so many times its patience.
const LONGEST: u64 = 32;
/// How many wins it tries.
const MOST_ROUTES: usize = 24;

/// What a careful search is asked, for an `edge` from a `node`.
fn key_of(chart: &Chart, node: Node, edge: &Edge) -> Digest {
    digest(&chart.place(Node { kit: edge.to.kit - node.kit, floor: node.floor, ..edge.to }))
}

impl Tour {
    fn timing(&self, key: Digest) -> Option<Timing> {
        self.record.cares.iter().rev().find(|it| it.key == key).map(|it| it.verdict)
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

    /// A careful search for the last leg of the walk with this `number`, which has run. A player could come with more health than that walk has.
    fn try_carefully(
        &self,
        number: usize,
        tolerance: u32,
        patience: u64,
        budget: Budget,
    ) -> Explorer {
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
        if self.walks[from].place.deeds == self.walks[number].place.deeds {
            search.senses.steer_along(&self.walks[from].sim, &self.record.legs[number - 1].tape);
        }
        search.run(&Serial, |it| it.is_dry(patience));
        search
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
                && let Some(&number) = legs.values().min_by_key(|&&it| self.walks[it].sim.frame())
            {
                return self.report_tight(auditor, number, tolerance);
            } else if is_whole && legs.is_empty() {
                ((legs, is_whole), is_long) =
                    (self.play_legs(auditor, &route, |it| it == Some(Timing::Hard)), true);
            }
            if is_whole && legs.is_empty() && !timings.contains(&Some(Timing::Unsettled)) {
                return;
            } else if is_whole && legs.is_empty() || !auditor.has_steps() {
                break;
            }
            let (legs, budget) = (Vec::from_iter(legs), auditor.budget);
            let patience = if is_long { PATIENCE } else { SHORT }.min(auditor.patience);
            let verdicts = auditor.executor.run(legs.len(), |job| {
                let search = self.try_carefully(legs[job].1, tolerance, patience, budget);
                let failure = if search.is_dry(patience) && patience == PATIENCE {
                    Timing::Tight
                } else {
                    Timing::Unsettled
                };
                let failure = if is_long { failure } else { Timing::Hard };
                (
                    if search.wins.is_empty() { failure } else { Timing::Forgiving },
                    search.tally.steps,
                )
            });
            for ((key, number), done) in legs.into_iter().zip(verdicts) {
                let (verdict, steps) = done.unwrap_or((Timing::Unsettled, 0));
                let rooms = [self.last_leg(number).0, number].map(|it| self.walks[it].place.room);
                self.record.cares.push(Care { key, rooms, verdict });
                auditor.spend(STAGE, steps);
            }
        }
        auditor.audit.unsettled.push(OUT_OF_STEPS.into());
    }

    /// Finds where the last leg of the walk with this `number` is tight, and how tight.
    fn report_tight(&self, auditor: &mut Auditor<'_>, number: usize, tolerance: u32) {
        let (from, bounds) = self.last_leg(number);
        let mut survey = self.search(from, Some(bounds), auditor.budget);
        survey.wins.push(self.record.legs[number - 1].tape.clone());
        let unsettled = self.within(auditor, from, survey, |own| {
            own.patience = own.patience.min(SHORT);
            own.find_tight_input(tolerance);
            core::mem::take(&mut own.audit.unsettled)
        });
        auditor.audit.unsettled.extend(unsettled);
    }
}
