//! What a tour's visits and its chart say is wrong. Each finding is borne out by play.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, sync::Arc, vec::Vec};

use super::chart::{Chart, Greed, Kit, Node};
use super::choice::{Bracket, Need, candidates};
use super::record::{Deed, Depth, Floor, Visit};
use super::visit::Errand;
use super::{MOST_STEPS, Tour};
use crate::replay::Tape;
use crate::replay::lab::any_sim::played;
use crate::replay::lab::audit::dead_ends::{Hunt, MOST_TRAPS};
use crate::replay::lab::audit::trap::TrapSort;
use crate::replay::lab::audit::{Audit, Auditor, Checks, Doubt, PATIENCE, Trouble, TroubleKind};
use crate::replay::lab::explorer::{Bounds, Explorer, FEW_ROOMS, Quest, Set};
use crate::replay::lab::goal::Subject;
use crate::replay::lab::shrink::shrink_for;
use crate::replay::lab::{Answer, Budget, Finding, Milestone};
use crate::sim::{Input, Tick};

/// The runs that are known to be able to win.
#[derive(Clone)]
struct Alive {
    chart: Arc<Chart>,
    kits: BTreeMap<Floor, Vec<Kit>>,
}

/// What comes of a run that the chart has no win from, with the floors that it can get to.
enum Fate {
    Free,
    Trapped(Vec<Floor>),
    Unsettled(Vec<Floor>),
}

impl Alive {
    fn has(&self, node: Node) -> bool {
        let known = self.kits.get(&node.floor).into_iter().flatten();
        node.floor == Floor::WON || { known }.any(|&it| self.chart.betters(node.kit, it))
    }

    fn add(&mut self, node: Node) {
        self.kits.entry(node.floor).or_default().push(node.kit);
    }

    /// Whether the chart has a win from `node`, or is too large to tell.
    fn settle(&mut self, node: Node) -> bool {
        let spread = self.chart.spread([(node, 0)], Greed::Greedy, |_, _| true, |it| self.has(it));
        spread.route().into_iter().flatten().for_each(|it| self.add(it.0));
        spread.is_at_goal || spread.is_cut
    }
}

impl Tour {
    /// Reports a `trouble` whose tape goes on from the walk with this `number`, unless it is known.
    pub(super) fn report(&self, auditor: &mut Auditor<'_>, number: usize, mut trouble: Trouble) {
        let before = self.walks[number].history.tape();
        if let TroubleKind::DeadEnd { avoidable_until, .. } = &mut trouble.kind {
            *avoidable_until = *avoidable_until + before.len();
        }
        (trouble.frame, trouble.tape) =
            (trouble.frame + before.len(), before.runs().chain(trouble.tape.runs()).collect());
        if !auditor.audit.troubles.iter().any(|it| it.is_like(&trouble)) {
            auditor.report(trouble);
        }
    }

    /// Has an auditor of the room of one walk do some `work`, and reports what it finds.
    pub(super) fn within<T>(
        &self,
        auditor: &mut Auditor<'_>,
        number: usize,
        survey: Explorer,
        work: impl FnOnce(&mut Auditor<'_>) -> T,
    ) -> T {
        let (tell, patience) = (&mut |_: &str, _: &Audit| (), PATIENCE.min(auditor.patience));
        let mut own = Auditor::of_room(survey, auditor.executor, auditor.budget, patience, tell);
        let result = work(&mut own);
        auditor.spend("trying to get out", own.audit.coverage.tally.steps + own.survey.tally.steps);
        own.audit.troubles.into_iter().for_each(|it| self.report(auditor, number, it));
        result
    }

    /// A search from the walk with this `number` that has yet to begin.
    pub(super) fn search(&self, number: usize, bounds: Option<Bounds>, budget: Budget) -> Explorer {
        Explorer::with_lore(
            &self.lens.senses,
            &self.walks[number].sim,
            Quest { bounds, ..Quest::default() },
            budget,
        )
    }

    /// The number of each visit that `has` something, and that of its walk. The poorest come first.
    fn visits_with(&self, has: impl Fn(&Visit) -> bool) -> Vec<(usize, usize)> {
        let all = self.record.visits.iter().enumerate().filter(|it| has(it.1));
        let mut all = Vec::from_iter(
            all.filter_map(|(number, it)| Some((number, *self.first_at.get(&it.from)?))),
        );
        all.sort_by_key(|it| self.walks[it.1].sim.frame());
        all
    }

    fn report_faults(&self, auditor: &mut Auditor<'_>) {
        for (visit, walk) in self.visits_with(|it| !it.faults.is_empty()) {
            let mut survey = self.search(walk, None, auditor.budget);
            let is_new = |it: &&Finding| {
                auditor
                    .audit
                    .troubles
                    .iter()
                    .all(|old| old.kind != TroubleKind::Fault(it.fault.clone()))
            };
            survey.faults =
                self.record.visits[visit].faults.iter().filter(is_new).cloned().collect();
            self.within(auditor, walk, survey, |own| own.report_faults());
        }
    }

    /// Examines the places in a room that a visit did not get out of. It returns how many it leaves unsettled.
    fn find_pits(&mut self, auditor: &mut Auditor<'_>) -> u32 {
        let (mut closed, mut unsettled) = (Set::default(), 0);
        for (visit, number) in self.visits_with(|it| !it.leads.is_empty()) {
            let (walk, senses) = (&self.walks[number], &self.lens.senses);
            let spot = |lead: &Tape| senses.stand(&played(&walk.sim, lead)).spot;
            let mut leads = self.record.visits[visit].leads.clone();
            if leads.iter().all(|it| closed.contains(&spot(it))) {
                continue;
            } else if !auditor.has_steps() || auditor.audit.troubles.len() >= MOST_TRAPS {
                unsettled += leads.len() as u32;
                continue;
            }
            let budget = Budget { steps: MOST_STEPS, ..auditor.share(1) };
            let errand = Errand {
                lens: &self.lens,
                walk,
                visits: &self.record.visits,
                depth: Depth::Brief,
                budget,
            };
            let survey =
                errand.survey(Quest::default(), &self.record.visits[visit].exits, auditor.executor);
            unsettled += self.within(auditor, number, survey, |own| {
                let mut hunt = Hunt::default();
                own.try_suspects(&mut hunt, 0);
                hunt.unsettled = 0;
                leads.retain(|lead| {
                    if closed.contains(&spot(lead)) {
                        return true;
                    }
                    let [before, sim] =
                        [lead.len() - Tick::SECOND, lead.len()].map(|it| own.survey.at(lead, it));
                    let first = own.exits(&hunt, false).escape(&sim, own.executor);
                    let last = if first.is_out {
                        first
                    } else {
                        own.examine(&mut hunt, [&before, &sim], lead, first)
                    };
                    closed.extend(last.stands.keys().filter(|_| !last.is_out));
                    !last.is_out
                });
                hunt.unsettled
            });
            self.record.visits[visit].leads = leads;
        }
        unsettled
    }

    /// Tries to win from the walk with this `number`, which the chart says cannot, and reports it if that fails.
    fn examine(&self, auditor: &mut Auditor<'_>, alive: &Alive, number: usize) -> Fate {
        let leg = &self.record.legs[number - 1];
        let (before, from, sim) = (
            leg.after as usize,
            self.walks[leg.after as usize].place.clone(),
            &self.walks[number].sim,
        );
        let (known, goal) = (alive.clone(), self.walks[number].place.beyond(&from));
        let bounds = self.lens.bounds(&self.walks[before], move |it| {
            known.has(known.chart.node(&it.after(&from))).then_some(true)
        });
        // These runs go on in other rooms, where to look at each step would take longer than the step.
        let Bounds { room, umpire } = bounds;
        let bounds = Bounds {
            room,
            umpire: Arc::new(move |sim, stand| {
                sim.frame().0.is_multiple_of(16).then(|| umpire(sim, stand))?
            }),
        };
        let is_state = alive.chart.kit(&goal.deeds) & alive.chart.weighty != Kit::NONE;
        let (lens, effort) = (self.lens.clone(), auditor.effort);
        let there = self.lens.bounds(&self.walks[before], move |it| Some(lens.is_at(it, &goal)));
        self.within(auditor, before, self.search(before, Some(bounds), auditor.budget), |own| {
            let hunt = Hunt::default();
            let escape = own.exits(&hunt, true).escape(sim, own.executor);
            own.spend("", escape.steps);
            let is_wide =
                BTreeSet::from_iter(escape.stands.values().map(|it| it.room)).len() > FEW_ROOMS;
            own.effort = if is_wide || !escape.is_dry { effort } else { own.effort };
            let lacks_lives = |own: &Auditor<'_>| {
                escape.loss.as_ref().is_some_and(|it| {
                    own.exits(&hunt, false).lacks_only_lives(sim, it, own.executor)
                })
            };
            if escape.is_out
                || escape.is_dry && !escape.goes_on
                || lacks_lives(own)
                || own.wins_from(sim)
            {
                return Fate::Free;
            }
            let floors = escape.stands.values().map(|it| self.lens.floor(it)).collect();
            if !escape.is_dry && 3 * effort > own.share(4).steps {
                return Fate::Unsettled(floors);
            }
            let judge = |subject: &mut Subject, inputs: &[Input]| {
                subject.step(inputs);
                there.landing(&subject.sim, &own.survey.senses).map(|it| it.is_goal)
            };
            let tape = shrink_for(&own.survey.start, &leg.tape, &judge, own.executor);
            let sort = if is_state { TrapSort::State(Vec::new()) } else { TrapSort::OneWay };
            let (trouble, _) = own.dead_end(&hunt, tape, &sort, &escape);
            own.report(Trouble { is_proved: false, ..trouble });
            Fate::Trapped(floors)
        })
    }

    /// Examines the runs that the chart has no win from. It returns how many it leaves unsettled.
    fn find_lost_runs(&mut self, auditor: &mut Auditor<'_>) -> u32 {
        let chart = Arc::new(self.chart.clone());
        let mut nodes = Vec::from_iter(
            candidates(&chart, self.start(), &self.required()).into_iter().map(|it| it.0),
        );
        nodes.sort_by_key(|it| it.kit.count());
        let mut alive = Alive { chart: chart.clone(), kits: BTreeMap::new() };
        alive.settle(self.start());
        alive.add(self.start());
        nodes.retain(|&it| !alive.settle(it));
        // Each trap is either a deed, or the floors that it leaves a run.
        let (mut fatal, mut floors, mut unsettled) = (Kit::NONE, BTreeSet::new(), 0);
        for node in nodes {
            let left = || {
                BTreeSet::from_iter(
                    chart.flood(node, Greed::Greedy, Kit::NONE).best().map(|it| it.floor),
                )
            };
            if node.kit & fatal != Kit::NONE
                || floors.contains(&node.floor)
                || !left().is_disjoint(&floors)
                || alive.settle(node)
            {
                continue;
            } else if !auditor.has_steps() || auditor.audit.troubles.len() >= MOST_TRAPS {
                unsettled += 1;
                continue;
            }
            let Some(mut number) = self.walk_to(auditor, &chart.place(node)) else { continue };
            let before = |number: usize| self.record.legs[number - 1].after as usize;
            while !alive.settle(chart.node(&self.walks[before(number)].place)) {
                number = before(number);
            }
            let [was, now] = [before(number), number].map(|it| chart.node(&self.walks[it].place));
            let fate = self.examine(auditor, &alive, number);
            unsettled += u32::from(matches!(fate, Fate::Unsettled(_)));
            let (Fate::Trapped(stood) | Fate::Unsettled(stood)) = fate else {
                alive.add(now);
                continue;
            };
            match (now.kit - was.kit) & chart.weighty {
                Kit::NONE => floors.extend(
                    chart
                        .flood(now, Greed::Greedy, Kit::NONE)
                        .best()
                        .map(|it| it.floor)
                        .chain(stood),
                ),
                deeds => fatal = fatal | deeds,
            }
        }
        unsettled
    }

    fn find_break(&mut self, auditor: &mut Auditor<'_>, required: &Milestone, deed: Deed) {
        if self.walks[0].place.has(deed) {
            return;
        } else if let Some(win) = self.win(auditor, Some(deed)) {
            let (kind, tape) =
                (TroubleKind::SequenceBreak(required.clone()), self.walks[win].history.tape());
            let frame = tape.len();
            return auditor.report(auditor.trouble(
                kind,
                format!("this wins without `{required}`"),
                tape,
                frame,
            ));
        }
        let (chart, visits) = (&self.chart, &self.record.visits);
        let flood = chart.flood(self.start(), Greed::Greedy, chart.kit([&deed]));
        let is_open = |node: Node| {
            let is_sure = |it: &Visit| {
                it.depth == Depth::Thorough && !it.is_cut && it.floors.contains(&node.floor)
            };
            let need = Bracket::new(chart, visits, node.room).need(node);
            need.is_some_and(|it| it <= Need::Way)
                || !visits.iter().zip(&chart.kits).any(|it| is_sure(it.0) && it.1.has(node.kit))
        };
        if flood.is_cut || flood.best().any(is_open) {
            auditor.audit.unsettled.push(Doubt::Skip(required.clone()));
        }
    }

    /// Where a crate stays once its room is left is no deed, so it takes a survey of the whole world to see what comes of that.
    fn find_spoilt_puzzles(&self, auditor: &mut Auditor<'_>, win: usize) {
        let mut first = self.search(0, None, auditor.budget);
        first.wins.push(self.walks[win].history.tape());
        let (effort, patience) = (auditor.effort, auditor.patience);
        let unsettled = self.within(auditor, 0, self.search(0, None, auditor.budget), |own| {
            (own.effort, own.patience) = (effort, patience);
            own.explore(first);
            own.find_dead_ends();
            core::mem::take(&mut own.audit.unsettled)
        });
        auditor.audit.unsettled.extend(unsettled);
    }

    pub(super) fn judge(&mut self, auditor: &mut Auditor<'_>, checks: &Checks) {
        self.report_faults(auditor);
        let Some(win) = self.win(auditor, None) else { return };
        auditor.audit.winnable = Answer::Yes;
        let unsettled = self.find_pits(auditor) + self.find_lost_runs(auditor);
        auditor.audit.unsettled.extend(Doubt::of_suspects(unsettled));
        if self.record.keeps_crates {
            self.find_spoilt_puzzles(auditor, win);
        }
        for (required, deed) in self.lens.requires.clone() {
            self.find_break(auditor, &required, deed);
        }
        // The win that does least tells most about what is optional.
        let least = self
            .chart
            .flood(self.start(), Greed::Frugal, Kit::NONE)
            .best()
            .find(|it| it.floor == Floor::WON);
        least.map(|it| self.chart.place(it)).and_then(|it| self.walk_to(auditor, &it));
        if checks.tolerance > 1 && self.walks[0].sim.moves().is_empty() {
            self.find_tight_input(auditor, checks.tolerance);
        }
    }
}
