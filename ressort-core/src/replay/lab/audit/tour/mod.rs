//! Auditing a world of many rooms, one room at a time.
//!
//! A *visit* searches one room from one real run, and notes where that can get to and what it can do for good on the way. The *chart* puts
//! those together, and says which runs are worth another visit, which cannot win and which can skip something. A *walk* plays what the chart
//! says, so that every visit and every finding comes of a real run.
//!
//! Visits do not depend on each other's rooms. So shards can share them out, and an edit leaves most of them true.

mod care;
mod chart;
mod choice;
mod edition;
mod lens;
mod record;
mod verdicts;
mod visit;
mod walk;

use alloc::collections::BTreeMap;
use alloc::{sync::Arc, vec::Vec};

use chart::{Chart, Edge, Greed, Kit, Node};
use lens::Lens;
pub(super) use record::Record;
use record::{Deed, Depth, Exit, Floor, Leg, Place, Visit, in_order};
use visit::Errand;
use walk::Walk;

use super::notes::Square;
use super::{Auditor, Checks, Doubt, Share};
use crate::jobs::{Jobs, Serial};
use crate::math::{Seed, digest};
use crate::replay::Tape;
use crate::replay::lab::explorer::Explorer;
use crate::replay::lab::{Answer, Budget};

/// The most steps of one visit's survey, and of a search for one exit.
const MOST_STEPS: u64 = 1_500_000;
const MOST_SOUGHT: u64 = 8_000_000;
/// How many visits are made between two words of progress.
const BATCH: usize = 64;
/// How often it looks for another way to one place.
const DETOURS: usize = 12;

pub(super) struct Tour {
    lens: Arc<Lens>,
    record: Record,
    chart: Chart,
    /// The first is the start, and each of the others has a leg in the record.
    walks: Vec<Walk>,
    /// The number of the first at each place.
    first_at: BTreeMap<Place, usize>,
}

impl Auditor<'_> {
    fn has_steps(&self) -> bool {
        self.audit.coverage.tally.steps < self.budget.steps
    }
}

impl Tour {
    fn new(auditor: &mut Auditor<'_>, checks: &Checks, record: Record) -> Self {
        let mut lens = Lens::new(
            &auditor.survey.start,
            auditor.new_senses(),
            &record.restless,
            &checks.requires,
        );
        lens.senses.hear(&record.lore);
        auditor.survey.senses = lens.senses.anew(&auditor.survey.start);
        auditor.expect(record.effort);
        let start = Walk::start(&lens, &auditor.survey.start);
        let first_at = [(start.place.clone(), 0)].into();
        Self {
            lens: Arc::new(lens),
            record,
            chart: Chart::default(),
            walks: [start].into(),
            first_at,
        }
    }

    /// Begins with what the `first` search of the whole world has learned.
    pub(super) fn begin(auditor: &mut Auditor<'_>, checks: &Checks, first: Explorer) -> Self {
        let mut record = Record {
            effort: first.tally.steps,
            lore: first.senses.lore(),
            restless: first.senses.restless(),
            keeps_crates: first.senses.keeps_crates(),
            ..Record::default()
        };
        record.cover(first.squares.values().map(Square::of));
        let mut tour = Self::new(auditor, checks, record);
        first.wins.first().into_iter().for_each(|win| tour.learn(auditor, win));
        tour.redraw();
        tour
    }

    fn redraw(&mut self) {
        self.chart = Chart::new(&self.record.visits);
    }

    fn start(&self) -> Node {
        self.chart.node(&self.walks[0].place)
    }

    fn required(&self) -> Vec<Kit> {
        self.lens.requires.iter().map(|it| self.chart.kit([&it.1])).collect()
    }

    /// Adds the `walk` that an `exit` has led to from the one with the number `after`, and returns its own.
    fn add_walk(&mut self, after: usize, exit: &Exit, walk: Walk) -> usize {
        let checksum = walk.sim.checksum();
        self.record.legs.push(Leg { after: after as u32, tape: exit.tape.clone(), checksum });
        self.first_at.entry(walk.place.clone()).or_insert(self.walks.len());
        self.walks.push(walk);
        self.walks.len() - 1
    }

    fn note_exit(&mut self, from: usize, exit: Exit) {
        self.record
            .visits
            .push(Visit { exits: [exit].into(), ..Visit::passing(&self.walks[from].place) });
    }

    /// Takes in each room's part of a `tape` from the start.
    fn learn(&mut self, auditor: &mut Auditor<'_>, tape: &Tape) {
        let (mut at, mut steps) = (0, 0);
        loop {
            let played = self.walks[at].sim.frame() - self.walks[0].sim.frame();
            let rest = tape.runs_in(played..tape.len()).collect();
            let Some((exit, walk)) = self.walks[at].cross(&self.lens, &rest, &mut steps) else {
                break;
            };
            self.record
                .fights
                .extend(exit.is_fight.then(|| (self.walks[at].place.clone(), exit.clone())));
            self.note_exit(at, exit.clone());
            at = self.add_walk(at, &exit, walk);
        }
        auditor.spend("looking for a win", steps);
    }

    /// Plays an `edge` from the walk with the number `at`. If that fails, the chart is drawn again without it.
    fn take(&mut self, auditor: &mut Auditor<'_>, at: usize, edge: &Edge) -> Option<usize> {
        let (walk, lens, visits) = (&self.walks[at], &self.lens, &self.record.visits);
        let (own, from) = (&visits[edge.visit].exits[edge.exit], &walk.place);
        let wanted = own.to.beyond(from);
        let all = visits
            .iter()
            .filter(|it| it.from.floor == from.floor)
            .flat_map(|visit| visit.exits.iter().map(move |it| (&visit.from, it)));
        let mut guides = Vec::from_iter(
            all.filter(|it| it.1.to.beyond(from) == wanted && it.1.is_return == own.is_return),
        );
        guides.sort_by_key(|(start, it)| {
            (*start != from, !from.has_all(start), it.to.deeds.len(), it.tape.len())
        });
        guides.push((&visits[edge.visit].from, own));
        let budget = Budget {
            steps: MOST_SOUGHT.min(auditor.share(8).steps),
            seed: Seed(digest(&(auditor.budget.seed, from.clone())).0),
            ..auditor.share(1)
        };
        let follow = |_| {
            let mut steps = 0;
            let found = guides.iter().take(2).find_map(|&(start, guide)| {
                let same =
                    (start == from).then(|| walk.cross(lens, &guide.tape, &mut steps)).flatten();
                same.filter(|it| it.0.to == wanted)
                    .or_else(|| walk.follow(lens, guide, budget.seed, &mut steps))
            });
            (found, steps)
        };
        let (followed, mut steps) =
            auditor.executor.run(1, follow).pop().and_then(Result::ok).unwrap_or_default();
        let is_new = followed.is_none();
        let found = match followed {
            Some(found) => Ok(found),
            // No search would help a run that comes back somewhere else.
            None if own.is_return => Err(Vec::new()),
            None => walk.seek(lens, own, budget, auditor.executor, &mut steps),
        };
        auditor.spend("going from room to room", steps);
        let (exit, next) = match found {
            Ok(found) => found,
            Err(reached) => {
                // It has tried for every landing in that room at once.
                let others = self
                    .chart
                    .edges(self.chart.node(from))
                    .map(|it| &visits[it.visit].exits[it.exit]);
                let others = others
                    .filter(|it| (it.next, it.is_return) == (own.next, own.is_return))
                    .map(|it| it.to.beyond(from));
                let missed = others
                    .filter(|it| it.deeds == wanted.deeds && !reached.contains(&lens.key(it)));
                let miss = Visit {
                    misses: in_order(missed.chain([wanted.clone()])),
                    ..Visit::passing(from)
                };
                let is_return = own.is_return;
                for visit in self.record.visits.iter_mut().filter(|it| it.from == miss.from) {
                    visit.exits.retain(|it| it.to != wanted);
                }
                self.record.visits.extend((!is_return).then_some(miss));
                self.redraw();
                return None;
            }
        };
        if is_new {
            self.note_exit(at, exit.clone());
        }
        Some(self.add_walk(at, &exit, next))
    }

    /// The number of a walk that is at `place`. It goes on from the one that has least left to do.
    fn walk_to(&mut self, auditor: &mut Auditor<'_>, place: &Place) -> Option<usize> {
        for _ in 0..DETOURS {
            let (chart, goal) = (&self.chart, self.chart.node(place));
            let apt = self.first_at.iter().filter(|it| place.has_all(it.0));
            let seeds =
                BTreeMap::from_iter(apt.map(|(place, &number)| (chart.node(place), number)));
            let frames = seeds.iter().map(|(&node, &it)| (node, self.walks[it].sim.frame().0 / 4));
            let may = |node, edge: &Edge| edge.is_sure_for(node) && goal.kit.has(edge.to.kit);
            let route = match seeds.get(&goal) {
                Some(&number) => return Some(number),
                None => chart.spread(frames, Greed::Greedy, may, |it| it == goal).route()?,
            };
            let end = route
                .iter()
                .try_fold(seeds[&route[0].0], |at, (_, edge)| self.take(auditor, at, edge));
            if end.is_some() || !auditor.has_steps() {
                return end;
            }
        }
        None
    }

    /// Visits with each of these walks, to this `depth`.
    fn visit(&mut self, auditor: &mut Auditor<'_>, walks: &[usize], depth: Depth, steps: u64) {
        let (budget, visits) = (
            Budget { steps, memory: auditor.budget.memory / 4, ..auditor.budget },
            &self.record.visits,
        );
        let earlier = |walk: usize| {
            visits
                .iter()
                .position(|it| it.depth > Depth::Passing && it.from == self.walks[walk].place)
        };
        let run = |walk: usize, executor: &dyn Jobs| {
            let errand =
                Errand { lens: &self.lens, walk: &self.walks[walk], visits, depth, budget };
            (earlier(walk), errand.run(earlier(walk).map(|it| &visits[it]), executor))
        };
        let mut reports = Vec::new();
        for batch in walks.chunks(BATCH) {
            for (done, &walk) in auditor
                .executor
                .run(batch.len(), |job| run(batch[job], &Serial))
                .into_iter()
                .zip(batch)
            {
                // Where the game has panicked, each rollout needs a job of its own.
                let done = done.unwrap_or_else(|_| run(walk, auditor.executor));
                auditor.spend(
                    if depth == Depth::Brief {
                        "visiting each room"
                    } else {
                        "searching each room"
                    },
                    done.1.steps,
                );
                reports.push(done);
            }
        }
        self.record.cover(reports.iter().flat_map(|it| it.1.squares.iter().copied()));
        for (earlier, report) in reports {
            auditor.survey.tally.cells += report.cells;
            if depth == Depth::Brief {
                Arc::make_mut(&mut self.lens).senses.hear(&report.lore);
                self.record.lore.extend(report.lore);
            }
            match earlier {
                Some(number) => self.record.visits[number] = report.visit,
                None => self.record.visits.push(report.visit),
            }
        }
        self.redraw();
    }

    /// Makes brief visits until none is needed.
    fn plan(&mut self, auditor: &mut Auditor<'_>) {
        while auditor.has_steps() {
            let given_up =
                Vec::from_iter(self.record.given_up.iter().map(|it| self.chart.node(it)));
            let stale = Vec::from_iter(
                self.record.visits.iter().filter(|it| it.stale.is_some()).map(|it| it.from.clone()),
            );
            let mut walks = Vec::from_iter(stale.iter().filter_map(|it| self.walk_to(auditor, it)));
            if walks.is_empty() {
                let nodes = choice::next_visits(
                    &self.chart,
                    &self.record.visits,
                    self.start(),
                    &self.required(),
                    |it| !given_up.contains(&it),
                );
                if nodes.is_empty() {
                    break;
                }
                for place in Vec::from_iter(nodes.into_iter().map(|it| self.chart.place(it))) {
                    let walk = self.walk_to(auditor, &place);
                    walks.extend(walk);
                    self.record.given_up.extend(walk.is_none().then_some(place));
                }
            }
            self.visit(auditor, &walks, Depth::Brief, MOST_STEPS.min(auditor.share(64).steps));
        }
        // What no run comes to any more is of no use, and would say that ways are shut that it has not tried.
        self.record.visits.retain(|it| it.stale.is_none());
        self.redraw();
    }

    /// Makes each brief visit again thoroughly, if it `is_ours` by its number among those, and returns whether there was one.
    fn deepen(&mut self, auditor: &mut Auditor<'_>, is_ours: impl Fn(usize) -> bool) -> bool {
        let brief = self.record.visits.iter().filter(|it| it.depth == Depth::Brief);
        let walks = Vec::from_iter(brief.filter_map(|it| self.first_at.get(&it.from).copied()));
        let count = self.record.visits.iter().filter(|it| it.depth > Depth::Passing).count();
        let steps = MOST_STEPS.min(auditor.budget.steps / count.max(1) as u64);
        let ours =
            Vec::from_iter(walks.iter().enumerate().filter(|it| is_ours(it.0)).map(|it| *it.1));
        self.visit(auditor, &ours, Depth::Thorough, steps);
        !ours.is_empty()
    }

    /// Has a walk at the place of each brief visit, or drops that.
    fn gather_walks(&mut self, auditor: &mut Auditor<'_>) {
        let brief = Vec::from_iter(
            self.record
                .visits
                .iter()
                .filter(|it| it.depth == Depth::Brief)
                .map(|it| it.from.clone()),
        );
        let lost =
            Vec::from_iter(brief.into_iter().filter(|it| self.walk_to(auditor, it).is_none()));
        self.record.visits.retain(|it| it.depth != Depth::Brief || !lost.contains(&it.from));
        self.redraw();
    }

    fn count(&self, depth: Depth) -> usize {
        self.record.visits.iter().filter(|it| it.depth == depth).count()
    }

    /// The numbers of the walks that have won.
    fn wins(&self) -> impl Iterator<Item = usize> {
        (0..self.walks.len()).filter(|&it| self.walks[it].place.floor == Floor::WON)
    }

    /// A walk that wins without the `banned` deed, if the chart has one.
    fn win(&mut self, auditor: &mut Auditor<'_>, banned: Option<Deed>) -> Option<usize> {
        for _ in 0..DETOURS {
            if let Some(win) =
                self.wins().find(|&it| banned.is_none_or(|deed| !self.walks[it].place.has(deed)))
            {
                return Some(win);
            }
            let flood = |greed| {
                self.chart
                    .flood(self.start(), greed, self.chart.kit(&banned))
                    .best()
                    .find(|it| it.floor == Floor::WON)
            };
            let place = self.chart.place(flood(Greed::Frugal).or_else(|| flood(Greed::Greedy))?);
            self.walk_to(auditor, &place);
        }
        None
    }

    /// Sees that there is a win after an edit. It fights each known fight again where it has to, and only then searches the whole world.
    fn win_again(&mut self, auditor: &mut Auditor<'_>) {
        for (place, exit) in self.record.fights.clone() {
            if self.win(auditor, None).is_some() {
                return;
            }
            let flood =
                self.chart.flood(self.start(), Greed::Greedy, self.chart.kit(&exit.to.deeds));
            let node = flood
                .best()
                .filter(|it| it.room == place.room)
                .max_by_key(|it| (it.floor == place.floor, it.kit.count()));
            let Some(at) =
                node.map(|it| self.chart.place(it)).and_then(|it| self.walk_to(auditor, &it))
            else {
                continue;
            };
            let (budget, mut steps) = (Budget { steps: MOST_SOUGHT, ..auditor.share(1) }, 0);
            if let Ok((exit, walk)) =
                self.walks[at].seek(&self.lens, &exit, budget, auditor.executor, &mut steps)
            {
                self.add_walk(at, &exit, walk);
                self.note_exit(at, exit);
                self.redraw();
                self.plan(auditor);
            }
            auditor.spend("looking for a win", steps);
        }
        if self.win(auditor, None).is_none() {
            self.record.fights.clear();
            auditor
                .look_for_a_win()
                .wins
                .first()
                .into_iter()
                .for_each(|win| self.learn(auditor, win));
            self.redraw();
            self.plan(auditor);
        }
    }

    /// Does its share of the audit, and returns what it then knows.
    pub(super) fn run(mut self, auditor: &mut Auditor<'_>, checks: &Checks) -> Record {
        let is_merge = checks.share == Share::Merge;
        if !is_merge {
            self.plan(auditor);
            if auditor.audit.kept > 0 {
                self.win_again(auditor);
            }
            self.gather_walks(auditor);
            auditor.audit.kept = self.count(Depth::Thorough);
            self.record.plan = digest(&(self.record.visits.clone(), auditor.budget.steps));
        }
        match checks.share {
            Share::Plan => {}
            Share::Shard { number, of } => {
                _ = self.deepen(auditor, |it| it as u32 % of.max(1) + 1 == number)
            }
            _ => {
                // What a lost shard was to do is left undone.
                let owed = if is_merge { self.count(Depth::Brief) } else { 0 };
                self.deepen(auditor, |_| !is_merge);
                self.plan(auditor);
                while auditor.has_steps() && self.deepen(auditor, |it| it >= owed) {
                    self.plan(auditor);
                }
                self.judge(auditor, checks);
                let (brief, cut) = (
                    self.count(Depth::Brief),
                    self.record.visits.iter().filter(|it| it.is_cut).count(),
                );
                let (short, of) =
                    ((brief + cut) as u32, (brief + self.count(Depth::Thorough)) as u32);
                auditor.audit.unsettled.extend((short > 0).then_some(Doubt::Visits { short, of }));
            }
        }
        auditor.survey.wins = self.wins().map(|it| self.walks[it].history.tape()).collect();
        auditor.survey.wins.sort_by_key(Tape::len);
        if !auditor.survey.wins.is_empty() {
            auditor.audit.winnable = Answer::Yes;
            auditor.find_order(0);
        }
        auditor.cover(&self.record.squares);
        auditor.audit.visits = self.count(Depth::Thorough);
        self.record
    }
}
