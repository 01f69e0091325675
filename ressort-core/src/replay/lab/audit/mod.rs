//! A level's whole check: dead ends, sequence breaks, tight inputs and faults.

mod cause;
mod dead_ends;
mod doubt;
mod escape;
mod notes;
mod order;
mod shards;
mod tight;
mod tour;
mod trap;

use alloc::{string::String, vec::Vec};
use core::fmt;

pub use doubt::Doubt;
pub use notes::Notes;
use shards::Seeded;
pub use shards::Share;
use tour::Tour;

use super::any_sim::{AnySim, erased};
use super::explorer::{Explorer, FEW_ROOMS, Quest, Stand};
use super::proof::Prover;
use super::{Answer, Budget, Goal, Milestone, Solution};
use crate::jobs::{Executor, Jobs};
use crate::math::{Aabb, Vec2, digest};
use crate::replay::Tape;
use crate::sim::{Cell, Game, Scene, Sim, Tick};

/// The fewest steps in which a search that finds nothing is taken to have nothing left to find.
const PATIENCE: u64 = 250_000;
/// The steps that a proof is given.
const PROOF: u64 = 400_000;

/// What an [`audit`] holds a level to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checks {
    /// No win may skip any of these.
    pub requires: Vec<Milestone>,
    /// Some win must give each press a window of this many frames. It is 3 by default, and 1 asks for nothing.
    pub tolerance: u32,
    /// All that it may spend. It stops sooner once it finds nothing new.
    pub budget: Budget,
    /// What an earlier audit knew. Whatever of it no longer holds is left out.
    pub notes: Notes,
    /// Which part of the work to do.
    pub share: Share,
}

impl Checks {
    /// The usual checks. They have more steps for a world of many rooms, and fewer where a room is so crowded that each takes long.
    pub fn of<G: Game>(start: &Sim<G>) -> Self {
        const ROOMY: u64 = 64;
        let world = start.world();
        let rooms = || world.atlas.sites().filter(|_| !world.scene().passages.is_empty());
        let steps = 12_500_000 * rooms().count().max(8) as u64;
        let crowd = rooms().map(|it| it.level.scene.spawns.len()).fold(world.count(), usize::max);
        let crowd = (crowd as u64).clamp(ROOMY, 16 * ROOMY);
        Self {
            requires: Vec::new(),
            tolerance: 3,
            budget: Budget::steps(steps * ROOMY / crowd),
            notes: Notes::default(),
            share: Share::All,
        }
    }
}

crate::state! {
    /// What sort of thing is wrong.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum TroubleKind {
        /// The game goes on, and can no longer be won.
        DeadEnd {
            /// The player can at least lose it.
            can_lose: bool,
            /// The last frame from which a search could still win.
            avoidable_until: Tick,
        },
        /// A win skips this.
        SequenceBreak(Milestone),
        /// The most forgiving win has a change of input with a window of only so many frames.
        TightInput(u32),
        /// An invariant breaks, or the game panics.
        Fault(Goal),
    }
}

impl fmt::Display for TroubleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DeadEnd { .. } => f.write_str("dead_end"),
            Self::SequenceBreak(_) => f.write_str("sequence_break"),
            Self::TightInput(_) => f.write_str("tight_input"),
            Self::Fault(goal) => goal.fmt(f),
        }
    }
}

crate::state! {
    /// One thing that is wrong with a level.
    #[derive(Clone, Debug)]
    #[non_exhaustive]
    pub struct Trouble {
        /// What sort of thing.
        pub kind: TroubleKind,
        /// The same in words.
        pub detail: String,
        /// It is certain, and not only what a long search suggests.
        pub is_proved: bool,
        /// Shrunk input that shows it.
        pub tape: Tape,
        /// The frame of that input at which to look.
        pub frame: Tick,
        /// The room that the hero is in then.
        pub room: String,
        /// Its tile.
        pub at: Cell,
        /// The squares of that room that it is about.
        pub area: Vec<Aabb>,
    }
}

/// What an [`audit`] has found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Audit {
    /// Whether the level can be won.
    pub winnable: Answer,
    /// In the order found.
    pub troubles: Vec<Trouble>,
    /// Where play has been, a win, and all the steps that it took.
    pub coverage: Solution,
    /// Each room that play has been in, with the squares that it reached.
    pub rooms: Vec<(Scene, Vec<Aabb>)>,
    /// The spawns that every win touched. Each group always came before the next.
    pub order: Vec<Vec<String>>,
    /// Those that play touched, and some win did not.
    pub optional: Vec<String>,
    /// What it could not settle within its budget.
    pub unsettled: Vec<Doubt>,
    /// In a world of many rooms, how many visits to a room have had a thorough search.
    pub visits: usize,
    /// How many of those it had from its notes.
    pub kept: usize,
    /// The numbers of the shards that it was merged from.
    pub shards: Vec<u32>,
    /// What it knows at its end, for a later audit or a merge.
    pub notes: Notes,
}

impl Trouble {
    /// Whether two searches have found the same thing.
    fn is_like(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (TroubleKind::DeadEnd { .. }, TroubleKind::DeadEnd { .. }) => {
                let names_a_cause = self.detail.contains('`') && self.detail == other.detail;
                names_a_cause
                    || self.room == other.room && self.area.iter().any(|it| other.area.contains(it))
            }
            (TroubleKind::TightInput(_), TroubleKind::TightInput(_)) => true,
            (ours, theirs) => ours == theirs,
        }
    }
}

fn square(stand: &Stand) -> Aabb {
    let corner = Vec2::int(stand.square.column, stand.square.row) * stand.grain;
    Aabb::between(corner, corner + Vec2::new(stand.grain, stand.grain))
}

/// An audit that is under way.
struct Auditor<'a> {
    /// The search that has been everywhere.
    survey: Explorer,
    executor: &'a dyn Jobs,
    budget: Budget,
    /// The steps that the first win took.
    effort: u64,
    /// How long a search goes on without finding anything.
    patience: u64,
    audit: Audit,
    tell: &'a mut dyn FnMut(&str, &Audit),
}

impl Auditor<'_> {
    /// A search that may take one part in so many of all the steps.
    fn share(&self, parts: u64) -> Budget {
        Budget { steps: self.budget.steps / parts, memory: self.budget.memory / 2, ..self.budget }
    }

    /// Takes it that the first win took so much `effort`. A level that is hard to win is hard to get out of.
    fn expect(&mut self, effort: u64) {
        (self.effort, self.patience) =
            (effort, PATIENCE.max(2 * effort).min(self.budget.steps / 64));
    }

    fn spend(&mut self, stage: &str, steps: u64) {
        self.audit.coverage.tally.steps += steps;
        (self.tell)(stage, &self.audit);
    }

    /// A search from the start that may take one part in so many of all the steps.
    fn search(&self, quest: Quest, parts: u64) -> Explorer {
        self.survey.sibling(&self.survey.start, quest, self.share(parts))
    }

    /// Runs a `search` until it wins or is dry.
    fn attempt(&mut self, stage: &str, mut search: Explorer, patience: u64) -> Explorer {
        search.run(self.executor, |it| it.is_dry(patience));
        self.spend(stage, search.tally.steps);
        search
    }

    /// A trouble where the hero is at that `frame` of `tape`.
    fn trouble(&self, kind: TroubleKind, detail: String, tape: Tape, frame: Tick) -> Trouble {
        let sim = self.survey.at(&tape, frame);
        let (stand, room) = (self.survey.senses.stand(&sim), sim.level().scene.name.clone());
        let (at, area) = (sim.map().cell_at(stand.at), [square(&stand)].into());
        Trouble { kind, detail, is_proved: true, tape, frame, room, at, area }
    }

    fn report(&mut self, trouble: Trouble) {
        self.audit.troubles.push(trouble);
        self.spend("reporting", 0);
    }

    /// The search that has won the level, or has given up.
    fn look_for_a_win(&mut self) -> Explorer {
        let mut first = Explorer::new(&self.survey.start, Quest::default(), self.share(3));
        while first.goes_on() && !first.is_dry(8 * PATIENCE) {
            let before = first.tally.steps;
            first.round(self.executor);
            self.spend("looking for a win", first.tally.steps - before);
        }
        self.expect(first.tally.steps);
        first
    }

    /// Goes everywhere, with what the `first` search has learned.
    fn explore(&mut self, mut first: Explorer) {
        let (quest, mut wins) = (
            Quest { is_broad: true, is_watched: true, ..Quest::default() },
            core::mem::take(&mut first.wins),
        );
        self.survey = first.sibling(&first.start, quest, self.share(6));
        self.survey.learns = true;
        self.survey.budget.steps =
            self.survey.budget.steps.min(8 * self.patience + 2 * self.effort);
        // It starts from all along the win, so that it is sure to know the way.
        wins.first().into_iter().for_each(|win| self.survey.follow(win));
        self.survey.squares = core::mem::take(&mut first.squares);
        drop(first);
        while self.survey.goes_on() && !self.survey.is_dry(self.patience) {
            let before = self.survey.tally.steps;
            self.survey.round(self.executor);
            self.spend("going everywhere", self.survey.tally.steps - before);
        }
        if self.survey.is_full() {
            self.audit.unsettled.push(Doubt::Memory);
        }
        self.survey.wins.append(&mut wins);
        self.survey.wins.sort_by_key(Tape::len);
        if self.survey.wins.is_empty() {
            let budget = Budget { steps: self.share(10).steps.min(25 * PROOF), ..self.share(1) };
            let proof = Prover::finished(&self.survey.start, budget, self.executor);
            self.audit.winnable = proof.winnable();
            self.survey.wins.extend(proof.win());
            self.spend("proving", proof.steps);
        }
        if !self.survey.wins.is_empty() {
            self.audit.winnable = Answer::Yes;
        }
    }

    fn report_faults(&mut self) {
        for mut finding in core::mem::take(&mut self.survey.faults) {
            finding.shrink(&self.survey.start, self.executor);
            let frame = finding.tape.len() - Tick(matches!(finding.fault, Goal::Panic(_)).into());
            self.report(self.trouble(
                TroubleKind::Fault(finding.fault),
                finding.detail,
                finding.tape,
                frame,
            ));
        }
    }

    /// Asks each question of a level of a few rooms.
    fn ask(&mut self, first: Explorer, checks: &Checks) {
        self.explore(first);
        self.report_faults();
        if self.audit.winnable == Answer::Yes {
            self.find_dead_ends();
            checks.requires.iter().for_each(|it| self.find_break(it));
            self.find_tight_input(checks.tolerance);
            self.find_order(order::MOST_SHUNNED);
        }
    }

    fn finish(mut self) -> Audit {
        let steps = self.audit.coverage.tally.steps;
        self.audit.coverage = Solution::of(&self.survey);
        self.audit.coverage.tally.steps = steps;
        for scene in self.survey.start.atlas().sites().map(|it| &it.level.scene) {
            let room = digest(&scene.name);
            let squares = Vec::from_iter(
                self.survey
                    .squares
                    .range((room, Cell::new(i32::MIN, i32::MIN))..)
                    .take_while(|it| it.0.0 == room)
                    .map(|it| square(it.1)),
            );
            self.audit.rooms.extend((!squares.is_empty()).then(|| (scene.clone(), squares)));
        }
        self.audit
    }
}

/// Plays the level that `start` is in, across its rooms, for all that a player could find wrong with it. It needs no hints.
/// `tell` hears what it is doing, and all that it has found so far.
pub fn audit<G: Game>(
    start: &Sim<G>,
    checks: &Checks,
    executor: &impl Executor,
    mut tell: impl FnMut(&str, &Audit),
) -> Audit {
    run(&erased(start), checks, executor, &mut tell)
}

fn run(
    start: &AnySim,
    checks: &Checks,
    executor: &dyn Jobs,
    tell: &mut dyn FnMut(&str, &Audit),
) -> Audit {
    let (survey, budget) = (Explorer::new(start, Quest::default(), checks.budget), checks.budget);
    let mut auditor =
        Auditor { survey, executor, budget, effort: 0, patience: 0, audit: Audit::default(), tell };
    let mut notes = Notes::blank(start, checks);
    if checks.share == Share::Merge && !checks.notes.seeded.is_empty() {
        auditor.gather(&checks.notes.seeded);
    } else if let Some(tour) = Tour::resume(&mut auditor, checks) {
        notes.record = Some(tour.run(&mut auditor, checks));
    } else {
        let first = auditor.look_for_a_win();
        if first.room_count() > FEW_ROOMS {
            notes.record = Some(Tour::begin(&mut auditor, checks, first).run(&mut auditor, checks));
        } else if checks.share != Share::Plan {
            if let Share::Shard { number, .. } = checks.share {
                auditor.budget.seed.0 = budget.seed.0.wrapping_add(number.saturating_sub(1).into());
            }
            auditor.ask(first, checks);
            notes.seeded.push(Seeded::of(&auditor));
        }
    }
    if auditor.audit.winnable == Answer::Unknown && checks.share != Share::Plan {
        auditor.audit.unsettled.push(Doubt::Win);
    }
    if checks.share == Share::Merge {
        auditor.count_shards(&checks.notes);
    }
    notes.steps = auditor.audit.coverage.tally.steps;
    Audit { notes, ..auditor.finish() }
}
