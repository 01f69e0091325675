//! The search that plays by chance, in the manner of Go-Explore: go back to a snapshot of somewhere that is little known, and
//! play on from there. What counts as somewhere is learned as it goes, and how new it is follows the idea of width in planning.

mod agenda;
mod bearings;
mod field;
mod frontier;
mod hands;
mod hero;
mod history;
mod leeway;
mod lessons;
mod lore;
mod novelty;
mod rollout;
mod round;
mod senses;
mod sight;
mod sweeps;
mod tables;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::cmp::Reverse;

use agenda::Agenda;
use frontier::Frontier;
use hands::Habit;
pub(super) use history::History;
pub(super) use leeway::Stretch;
pub(super) use lore::Lore;
use novelty::Novelty;
pub(super) use novelty::Rank;
pub(super) use novelty::Worth;
use rollout::Find;
pub(super) use senses::Senses;
pub(super) use sight::{Sight, Stand, side_by_side};
pub(super) use sweeps::FEW_ROOMS;
pub(super) use tables::{Map, Set};

use super::any_sim::{AnySim, played};
use super::goal::Subject;
use super::graph::{Graph, Node};
use super::{Budget, Finding, Milestone, Tally};
use crate::jobs::Jobs;
use crate::math::{Digest, Rng, Seed, digest};
use crate::replay::{Ending, Tape};
use crate::sim::{Cell, Inputs, Key, Outcome, Reading, Tick, mix};

/// A round has one part in this many of the memory, and so have the tables. The snapshots have the rest.
const SHARE: usize = 4;
const GOAL: Key = Key(u128::MAX);

/// What ends a rollout well.
#[derive(Clone, Default)]
pub(super) enum Aim {
    #[default]
    Win,
    Ending(Ending),
    /// A win, or one of these steady cells.
    Cells(Arc<Set>),
}

/// How a run ends that has come to stand in another room.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    /// It is the same for runs that count as having come to the same.
    pub(super) key: u64,
    pub(super) is_goal: bool,
}

/// The landing of a run that stands in another room, unless it is to go on.
type Umpire = dyn Fn(&AnySim, &Stand) -> Option<Landing> + Send + Sync;

/// Keeps a search to one room.
#[derive(Clone)]
pub(super) struct Bounds {
    /// The digest of its level.
    pub(super) room: Digest,
    pub(super) umpire: Arc<Umpire>,
}

impl Bounds {
    pub(super) fn landing(&self, sim: &AnySim, senses: &Senses) -> Option<Landing> {
        let stand = (sim.level().digest != self.room).then(|| senses.stand(sim));
        (self.umpire)(sim, &stand.filter(|it| !it.is_airborne)?)
    }
}

/// What a search is after.
#[derive(Clone, Default)]
pub(super) struct Quest {
    pub(super) aim: Aim,
    /// It wants to have been everywhere, and not only to get ahead.
    pub(super) is_broad: bool,
    /// It checks the invariants.
    pub(super) is_watched: bool,
    /// What no run may do.
    pub(super) shunned: Vec<Milestone>,
    pub(super) bounds: Option<Bounds>,
    /// The window that each change of input must have, in frames, unless this is 0.
    pub(super) tolerance: u32,
}

/// A place, whatever the situation: its progress, its room and its square.
pub(super) type Landmark = (u32, Digest, Cell);

/// A known state.
pub(super) struct Entry {
    subject: Option<Box<Subject>>,
    bytes: usize,
    pub(super) history: History,
    pub(super) stand: Stand,
    pub(super) frame: Tick,
    habit: Habit,
    cursor: Option<leeway::Cursor>,
    pub(super) node: Node,
    pub(super) is_steady: bool,
    pub(super) situation: u64,
    /// The last steady cell that its run was in before this one.
    pub(super) before: Node,
}

impl Entry {
    /// Its state, unless that has been dropped.
    pub(super) fn sim(&self) -> Option<&AnySim> {
        self.subject.as_ref().map(|it| &it.sim)
    }
}

pub(super) struct Explorer {
    pub(super) start: AnySim,
    pub(super) quest: Quest,
    pub(super) budget: Budget,
    /// A recording to follow, and the frame at which it was in each place.
    pub(super) guide: Option<(Tape, BTreeMap<Landmark, Tick>)>,
    /// Whether it keeps snapshots at all. Without them it is plain random play.
    pub(super) remembers: bool,
    /// Whether its senses still change.
    pub(super) learns: bool,
    pub(super) senses: Senses,
    /// It has yet to make its senses, or to finish its first lesson.
    pub(super) is_new: bool,
    moves: Vec<Inputs>,
    rng: Rng,
    proven: Vec<Habit>,
    /// The states that it was given, to begin from again.
    seeds: Vec<(Subject, History)>,

    pub(super) entries: Vec<Entry>,
    agenda: Agenda,
    frontier: Frontier,
    sweeps: sweeps::Sweeps,
    novelty: Novelty,
    /// Each cell, and the moves between the steady ones.
    pub(super) graph: Graph,
    /// The entry of each node, if it has one.
    pub(super) owners: Vec<Option<u32>>,
    links: Set,
    /// Of the snapshots: all together, and the largest yet.
    bytes: usize,
    largest: usize,

    pub(super) tally: Tally,
    /// The steps that it had played when it last found something of each rank.
    found_at: [u64; 6],
    /// Those when the hero was last in a new square, or by the game's own word nearer to a win.
    spread_at: u64,
    /// Those when it last measured the ways.
    surveyed_at: u64,
    /// Every square that the hero has been in, by room.
    pub(super) squares: BTreeMap<(Digest, Cell), Stand>,
    /// The shortest way to its aim, and some others.
    pub(super) wins: Vec<Tape>,
    /// The best way to each landing beyond its bounds, by its key.
    pub(super) exits: BTreeMap<u64, (Worth, History)>,
    pub(super) loss: Option<Tape>,
    pub(super) faults: Vec<Finding>,
    pub(super) panics: u64,
}

impl Explorer {
    pub(super) fn new(start: &AnySim, quest: Quest, budget: Budget) -> Self {
        let (senses, agenda, novelty, graph, links, tally, squares) = Default::default();
        Self {
            start: start.clone(),
            quest,
            budget,
            guide: None,
            remembers: true,
            learns: true,
            senses,
            is_new: true,
            moves: Vec::new(),
            rng: Rng::new(Seed(0)),
            proven: Vec::new(),
            seeds: Vec::new(),
            entries: Vec::new(),
            agenda,
            frontier: Frontier::default(),
            sweeps: Default::default(),
            novelty,
            graph,
            owners: Vec::new(),
            links,
            bytes: 0,
            largest: 1,
            tally,
            found_at: [0; 6],
            spread_at: 0,
            surveyed_at: 0,
            squares,
            wins: Vec::new(),
            exits: BTreeMap::new(),
            loss: None,
            faults: Vec::new(),
            panics: 0,
        }
    }

    /// One that has the hero and the lore of these `senses`, and so needs no first lesson.
    pub(super) fn with_lore(senses: &Senses, start: &AnySim, quest: Quest, budget: Budget) -> Self {
        let (senses, moves) = (senses.anew(start), start.moves());
        Self { senses, moves, is_new: false, ..Self::new(start, quest, budget) }
    }

    /// Another search, from `start`, that sees as this one does, has its bounds, and learns no more.
    pub(super) fn sibling(&self, start: &AnySim, quest: Quest, budget: Budget) -> Self {
        let quest = Quest { bounds: self.quest.bounds.clone(), ..quest };
        let (senses, proven, mut moves) =
            (self.senses.clone(), self.proven.clone(), self.moves.clone());
        // What is no move of a proof, such as an undo, is still a way out.
        if matches!(quest.aim, Aim::Cells(_)) && !moves.is_empty() {
            let buttons = start.controls().buttons().iter().map(|it| Inputs::from(it.button));
            moves.extend(buttons.filter(|it| !self.moves.contains(it)));
        }
        Self {
            senses,
            proven,
            moves,
            learns: false,
            is_new: false,
            ..Self::new(start, quest, budget)
        }
    }

    /// Has it go on from `sim`, which `history` leads to, instead of from the start.
    pub(super) fn plant(&mut self, sim: &AnySim, history: History) {
        self.seeds.push((Subject::new(sim, self.quest.is_watched), history));
    }

    /// Has it know each place along a `win`, and that they lead there.
    pub(super) fn follow(&mut self, win: &Tape) {
        self.begin();
        let (mut subject, mut reading) =
            (Subject::new(&self.start, self.quest.is_watched), Reading::default());
        let (mut before, history, mut anchor) = (None, History::default().then(win.clone()), 0);
        for (frame, inputs) in (1..win.len().0).zip(win.steps()) {
            subject.step(inputs);
            if !frame.is_multiple_of(rollout::GLANCE) {
                continue;
            }
            let sight = self.senses.see(&subject.sim, &mut reading, before.as_ref());
            let (bytes, subject, habit) =
                (subject.sim.snapshot_bytes(), Some(Box::new(subject.clone())), Habit::default());
            self.admit(
                Find {
                    sight: sight.clone(),
                    steps: Tick(frame),
                    subject,
                    bytes,
                    habit,
                    cursor: None,
                    after: 0,
                },
                history.cut(Tick(frame)),
                anchor,
            );
            self.prune();
            let node = self.graph.find(key(sight.cell())).filter(|_| sight.is_steady);
            (anchor, before) = (self.link(anchor, node), Some(sight));
        }
        let goal = self.goal();
        self.link(anchor, Some(goal));
    }

    /// Has some rollouts play on as `tape` does from `start`, from where they are on its way.
    pub(super) fn guide_by(&mut self, start: &AnySim, tape: &Tape) {
        let (mut sim, mut frames) = (start.clone(), BTreeMap::new());
        for (frame, inputs) in (0..).map(Tick).zip(tape.steps()) {
            frames.entry(self.senses.stand(&sim).landmark()).or_insert(frame);
            sim.step(inputs);
        }
        self.guide = Some((tape.clone(), frames));
    }

    fn goal(&mut self) -> Node {
        let (node, is_new) = self.graph.add(GOAL, Outcome::Won);
        self.owners.extend(is_new.then_some(None));
        node
    }

    /// Adds a move to `next`, if there is one, and returns where the run then is.
    fn link(&mut self, from: Node, next: Option<Node>) -> Node {
        let to = next.unwrap_or(from);
        if to != from && self.links.insert(mix(from.into(), to.into())) {
            self.graph.link(from, &[to]);
        }
        to
    }

    fn is_learning(&self) -> bool {
        self.is_new && self.remembers
    }

    /// Whether `sim` has won, or has landed where that counts as a win.
    pub(super) fn is_won(&self, sim: &AnySim) -> bool {
        let landing = self.quest.bounds.as_ref().and_then(|it| it.landing(sim, &self.senses));
        sim.outcome() == Outcome::Won || landing.is_some_and(|it| it.is_goal)
    }

    /// Whether it has steps left, and something to look for.
    pub(super) fn goes_on(&self) -> bool {
        self.tally.steps < self.budget.steps && (self.quest.is_broad || self.wins.is_empty())
    }

    /// Plays until it is at its aim or out of steps, or `is_spent`.
    pub(super) fn run(&mut self, executor: &dyn Jobs, is_spent: impl Fn(&Self) -> bool) {
        while self.goes_on() && !is_spent(self) {
            self.round(executor);
        }
    }

    /// Whether it has stopped finding anything for about so many `steps`, as it does when there is nothing more to find.
    pub(super) fn is_dry(&self, steps: u64) -> bool {
        !self.sweeps.is_narrowed() && self.has_run_dry(steps)
    }

    fn has_run_dry(&self, steps: u64) -> bool {
        self.quiet(Rank::Cell) >= steps
            || self.quiet(Rank::Pair) >= 3 * steps
            || self.quiet(Rank::Ahead) >= 8 * steps
            || self.tally.steps - self.spread_at >= 12 * steps
    }

    /// How many steps it has played since it last found something of this `rank` or a newer one, once it has tried them all.
    fn quiet(&self, rank: Rank) -> u64 {
        let last = self.found_at[..=rank as usize].iter().max().copied().unwrap_or_default();
        if self.agenda.has_tried(rank) { self.tally.steps - last } else { 0 }
    }

    pub(super) fn rank_of(&self, entry: u32) -> Rank {
        self.agenda.standings[entry as usize].rank
    }

    /// Where the first so many `frames` of a `tape` lead from its start.
    pub(super) fn at(&self, tape: &Tape, frames: Tick) -> AnySim {
        played(&self.start, &tape.runs_in(Tick::ZERO..frames).collect())
    }

    /// The state of an entry.
    pub(super) fn recall(&self, entry: u32) -> AnySim {
        let Entry { subject, history, .. } = &self.entries[entry as usize];
        subject.as_ref().map_or_else(|| played(&self.start, &history.tape()), |it| it.sim.clone())
    }

    /// For each node, whether known moves lead from it to the aim.
    pub(super) fn alive(&self) -> Vec<bool> {
        self.graph.reaching(self.graph.wins())
    }

    /// Whether it has no room for anywhere new.
    pub(super) fn is_full(&self) -> bool {
        self.table_bytes() >= self.budget.memory / SHARE
    }

    fn table_bytes(&self) -> usize {
        self.novelty.bytes() + 400 * self.entries.len() + 64 * (self.graph.len() + self.links.len())
    }

    /// How new a sight is, if it is at all and there is room for it.
    fn rank(&self, sight: &Sight, worth: Worth, own: &Set) -> Option<Rank> {
        let node = self.graph.find(key(sight.cell()));
        let owner =
            node.and_then(|it| self.owners[it as usize]).map(|it| &self.entries[it as usize]);
        let is_sooner = || {
            owner.is_some_and(|it| worth > (it.stand.merit, Reverse(it.frame - Tick(8))))
                && !own.contains(&sight.cell())
        };
        let has_room = |rank| {
            self.table_bytes()
                < self.budget.memory / SHARE / if rank <= Rank::Ahead { 1 } else { 2 }
        };
        match self.novelty.rank(sight, node.is_some(), own) {
            None | Some(Rank::Variant) if is_sooner() => Some(Rank::Sooner),
            rank => rank
                .filter(|&it| self.agenda.wants(it) && (has_room(it) || self.entries.is_empty())),
        }
    }

    /// The names of the rooms that the hero has never been in.
    pub(super) fn missed_rooms(&self) -> Vec<String> {
        let seen = BTreeSet::from_iter(self.squares.keys().map(|it| it.0));
        let names = self
            .start
            .atlas()
            .sites()
            .map(|it| &it.level.scene.name)
            .filter(|_| !self.start.level().scene.passages.is_empty());
        names.filter(|name| !seen.contains(&digest(*name))).cloned().collect()
    }
}

pub(super) fn key(cell: u64) -> Key {
    Key(u128::from(cell) << 64 | u128::from(cell.rotate_right(1)))
}

/// The cell of a node that is one.
pub(super) fn cell_of(key: Key) -> u64 {
    (key.0 >> 64) as u64
}
