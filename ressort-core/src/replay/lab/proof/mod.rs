//! Playing every move from every state, nearest first.

mod blame;
mod checkpoint;
mod expansion;
mod moves;
mod space;
mod trial;

use alloc::{format, string::String, vec::Vec};

use expansion::{Expansion, Shelves};
pub(super) use moves::{Moves, Restless};
use space::Space;
use trial::Slip;

use super::any_sim::AnySim;
use super::graph::Graph;
use super::{Answer, Budget};
use crate::Diagnostic;
use crate::jobs::{Jobs, Panicked};
use crate::replay::Tape;
use crate::sim::{Buttons, Counted, Inputs, Keyer, Outcome};

/// The jobs of a round, the most moves in all, and the fewest that are worth a job.
const JOBS: usize = 32;
const ROUND: usize = 1 << 16;
const LEAST_JOB: usize = 256;

/// What a search has established. `None` is what it has not.
///
/// A state's distance is in moves. One that is won or lost has none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Proof {
    /// It has tried every move from every state.
    pub exhausted: bool,
    /// Whether some moves win.
    pub winnable: Answer,
    /// The fewest that do.
    pub shortest: Option<u32>,
    /// How many states can be reached, the start and the decided ones included.
    pub states: Option<u32>,
    /// How many of those are won.
    pub won_states: Option<u32>,
    /// How many lead to no win. One that is lost is among them.
    pub dead_states: Option<u32>,
    /// The fewest moves to one of those.
    pub first_dead: Option<u32>,
    /// The input of a win, which is a shortest if `shortest` is known.
    pub win: Option<Tape>,
    /// The input of a shortest way to a dead state.
    pub stuck: Option<Tape>,
    /// The input of each move that it covers.
    pub moves: Vec<Inputs>,
    /// Those are [the game's own](crate::sim::Game::moves). If not, each lasts one step.
    pub are_declared: bool,
    /// Why it is not exhausted, and what to do about that.
    pub obstacle: Option<Diagnostic>,
    /// What the game has declared wrongly: the path of a field, or a member of [`Game`](crate::sim::Game).
    pub wrong: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Expanding,
    /// It has played so many moves to test what the game declares.
    Testing(u64),
    Done,
}

/// What has ended a search that cannot be trusted, and the name of what is wrong if that is known.
struct Flaw(Diagnostic, Option<String>);

impl From<Panicked> for Flaw {
    fn from(panic: Panicked) -> Self {
        let problem = format!("the game panics: {}", panic.message);
        Self(Diagnostic::new(problem, "have `hunt` find the input"), None)
    }
}

impl From<Restless> for Flaw {
    fn from(_: Restless) -> Self {
        let fix = "have `Game::is_at_rest` say when the player can move again";
        Self(
            Diagnostic::new("a move is not at rest after a minute", fix),
            Some("is_at_rest".into()),
        )
    }
}

pub(super) struct Prover {
    start: AnySim,
    pub(super) buttons: Option<Buttons>,
    /// Missing until the first round, since making it plays the game.
    space: Option<Space>,
    shelves: Shelves,
    stage: Stage,
    pub(super) steps: u64,
    /// Why it stopped expanding early.
    limit: Option<Diagnostic>,
    flaw: Option<Flaw>,
    /// A win that was found before it had to begin again.
    earlier_win: Option<Tape>,
    /// For each node of a graph that is whole, whether it leads to a win.
    alive: Option<Vec<bool>>,
    /// How many nodes are in the checkpoint, and how many of those with their moves.
    saved: (usize, usize),
}

impl Prover {
    pub(super) fn new(start: &AnySim) -> Self {
        Self {
            start: start.clone(),
            buttons: None,
            space: None,
            shelves: Shelves::default(),
            stage: Stage::Expanding,
            steps: 0,
            limit: None,
            flaw: None,
            earlier_win: None,
            alive: None,
            saved: (1, 0),
        }
    }

    /// The proof from `start`, run to its end.
    pub(super) fn finished(start: &AnySim, budget: Budget, executor: &dyn Jobs) -> Self {
        let mut prover = Self::new(start);
        while !prover.is_done() {
            prover.round(u64::MAX, budget, executor);
        }
        prover
    }

    pub(super) fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    pub(super) fn graph(&self) -> Option<&Graph> {
        self.space.as_ref().map(|it| &it.graph)
    }

    /// Finds no more states. What it has is still to be tested.
    pub(super) fn stop(&mut self, why: Diagnostic) {
        if self.stage == Stage::Expanding {
            (self.stage, self.limit) = (Stage::Testing(0), Some(why));
            self.shelves = Shelves::default();
        }
    }

    /// Plays up to about so many `steps`.
    pub(super) fn round(&mut self, steps: u64, budget: Budget, executor: &dyn Jobs) {
        if self.steps >= budget.steps {
            self.stop(Diagnostic::new("it ran out of steps", "give it more"));
        }
        let steps = steps.min(budget.steps.saturating_sub(self.steps));
        let played = match (self.stage, &self.space) {
            (Stage::Done, _) => Ok(()),
            (_, None) => self.begin(Counted::empty(), false, executor),
            (Stage::Expanding, _) => self.expand(steps, budget.memory, executor),
            (Stage::Testing(moves), _) => self.test(moves, budget, executor),
        };
        if let Err(flaw) = played {
            (self.stage, self.flaw, self.alive) = (Stage::Done, Some(flaw), None);
        }
    }

    /// Starts with an empty graph, whose keys hold what is `counted`. If it `waits`, that is one of the moves.
    fn begin(&mut self, counted: Counted, waits: bool, executor: &dyn Jobs) -> Result<(), Flaw> {
        self.earlier_win = self.win();
        (self.space, self.alive, self.shelves, self.saved) =
            (None, None, Shelves::default(), (1, 0));
        let (start, allowed) = (&self.start, self.buttons.unwrap_or(Buttons::from_bits(u32::MAX)));
        let begun = executor.run(1, |_| {
            let mut moves = Moves::of(start, allowed).map_err(|it| Flaw(it, None))?;
            if waits && !moves.waits() {
                moves.inputs.push(Inputs::IDLE);
            }
            Ok::<_, Flaw>(Space::new(start, moves, counted)?)
        });
        for space in begun {
            self.space = Some(space??);
        }
        Ok(())
    }

    fn expand(&mut self, steps: u64, memory: usize, executor: &dyn Jobs) -> Result<(), Flaw> {
        let Some(space) = &mut self.space else { return Ok(()) };
        let (each, first) = (space.moves.len().max(1), space.expanded);
        let pace = self.steps / (space.graph.move_count() as u64).max(1);
        let affordable = (memory / 2 / space.snapshot_bytes)
            .min((steps / pace.max(1)).min(ROUND as u64) as usize);
        let count = (affordable / each).max(1).min(space.graph.len() - first);
        if count == 0 {
            (self.stage, self.shelves) = (Stage::Testing(0), Shelves::default());
            return Ok(());
        }
        let Some(spare) = space.spare(memory, count * each) else {
            self.stop(Self::out_of_memory());
            return Ok(());
        };
        self.shelves.keep(space.parent(first as u32), spare);

        let share = count.div_ceil(JOBS).max(LEAST_JOB.div_ceil(each * pace.max(1) as usize));
        let (shared, shelves) = (&*space, &self.shelves);
        let jobs = executor.run(count.div_ceil(share), |job| {
            let from = first + job * share;
            Expansion::of(shared, shelves, from as u32..(from + share).min(first + count) as u32)
        });
        for job in jobs {
            let job = job??;
            self.steps += job.steps;
            let missing = space.missing(job.reads);
            if !missing.is_empty() {
                let (counted, waits) = (space.counted | missing, space.moves.waits());
                return self.begin(counted, waits, executor);
            }
            job.file(space, &mut self.shelves);
        }
        Ok(())
    }

    fn out_of_memory() -> Diagnostic {
        Diagnostic::new("it ran out of memory", "give it more, or fewer buttons")
    }

    fn test(&mut self, played: u64, budget: Budget, executor: &dyn Jobs) -> Result<(), Flaw> {
        let Some(space) = &self.space else { return Ok(()) };
        let due = trial::moves_due(space);
        if played >= due.max(1) {
            self.stage = Stage::Done;
            return Ok(());
        }
        let trials = executor.run(JOBS, |job| {
            // This takes about as long as the trials, so it goes beside them.
            let is_due = (played, job) == (0, 0) && space.expanded == space.graph.len();
            let alive = is_due.then(|| space.graph.reaching(space.graph.wins()));
            let result = trial::run(space, played, job, budget).map_err(|slip| match slip {
                Slip::Differs(way) => blame::explain(space, &way),
                other => other,
            });
            (alive, result)
        });
        let (mut more, mut counted, mut waits) = (0, space.counted, space.moves.waits());
        for trial in trials {
            let (alive, result) = trial?;
            self.alive = alive.or(self.alive.take());
            match result {
                Ok(moves) => more += moves,
                Err(Slip::Needs(missing)) => counted |= missing,
                Err(Slip::Waiting) => waits = true,
                Err(Slip::Flaw(flaw))
                    if (counted, waits) == (space.counted, space.moves.waits()) =>
                {
                    return Err(flaw);
                }
                Err(_) => {}
            }
        }
        self.stage = Stage::Testing(played + more.max(1));
        if (counted, waits) == (space.counted, space.moves.waits()) {
            return Ok(());
        }
        self.stage = if self.limit.is_some() { Stage::Done } else { Stage::Expanding };
        self.begin(counted, waits, executor)
    }

    pub(super) fn win(&self) -> Option<Tape> {
        let found = self.space.as_ref().and_then(|space| Some((space, space.first_win?)));
        let real = found
            .map(|(space, node)| space.tape(&space.way_to(node)))
            .filter(|it| it.1 == Outcome::Won);
        real.map(|it| it.0).or_else(|| self.earlier_win.clone())
    }

    /// Whether its moves are all that a player has, or all that was asked for.
    fn covers_all(&self) -> bool {
        let is_analogue =
            self.start.controls().reads_axes() || self.start.controls().reads_pointer();
        !is_analogue
            || self.buttons.is_some()
            || self.space.as_ref().is_some_and(|it| it.moves.are_declared)
    }

    pub(super) fn winnable(&self) -> Answer {
        match &self.space {
            _ if self.earlier_win.is_some() => Answer::Yes,
            Some(space)
                if space.first_win.is_some() && (self.flaw.is_none() || self.win().is_some()) =>
            {
                Answer::Yes
            }
            _ if self.alive.is_some() && self.is_done() && self.covers_all() => Answer::No,
            _ => Answer::Unknown,
        }
    }

    pub(super) fn winnable_from(&self, sim: &AnySim) -> Answer {
        let known =
            self.space.as_ref().zip(self.alive.as_ref().filter(|_| self.is_done())).and_then(
                |(space, alive)| {
                    let mut sim = sim.clone();
                    let (_, outcome) = space.moves.settle(&mut *sim).ok()?;
                    space
                        .graph
                        .find(sim.key(&mut Keyer::new(space.counted), outcome))
                        .map(|node| alive[node as usize])
                },
            );
        match known {
            Some(true) => Answer::Yes,
            Some(false) if self.covers_all() => Answer::No,
            _ => Answer::Unknown,
        }
    }

    pub(super) fn proof(&self) -> Proof {
        let mut proof = Proof { winnable: self.winnable(), win: self.win(), ..Proof::default() };
        proof.obstacle = self.obstacle();
        proof.wrong = self.flaw.as_ref().and_then(|it| it.1.clone());
        let Some(space) = &self.space else { return proof };
        (proof.moves, proof.are_declared) = (space.moves.inputs.clone(), space.moves.are_declared);
        if !self.is_done() || self.flaw.is_some() || !self.covers_all() {
            return proof;
        }
        proof.shortest = space.first_win.map(|node| space.way_to(node).len() as u32);
        if let Some(alive) = &self.alive {
            let way = alive.iter().position(|&it| !it).map(|node| space.way_to(node as u32));
            proof.exhausted = true;
            proof.states = Some(alive.len() as u32);
            proof.won_states = Some(space.graph.wins().count() as u32);
            proof.dead_states = Some(alive.iter().filter(|&&it| !it).count() as u32);
            proof.first_dead = way.as_ref().map(|way| way.len() as u32);
            proof.stuck = way.map(|way| space.tape(&way).0);
        }
        proof
    }

    /// The ways to up to `most` of the states that go on, and that a move has just made dead. The nearest is first.
    pub(super) fn pitfalls(&self, most: usize) -> Vec<Tape> {
        let (Some(space), Some(alive), true) = (&self.space, &self.alive, self.covers_all()) else {
            return Vec::new();
        };
        // A button that is in no move, such as an undo, may be a way out.
        let is_tried = |button| space.moves.inputs.iter().any(|it| it[0].buttons.has(button));
        if !self.start.controls().buttons().iter().all(|it| is_tried(it.button)) {
            return Vec::new();
        }
        let is_pitfall = |&node: &u32| {
            !alive[node as usize]
                && alive[space.parent(node) as usize]
                && space.graph.outcome(node) == Outcome::Running
        };
        let all = Vec::from_iter((1..alive.len() as u32).filter(is_pitfall));
        all.iter()
            .step_by(all.len() / most + 1)
            .map(|&it| space.tape(&space.way_to(it)).0)
            .collect()
    }

    fn obstacle(&self) -> Option<Diagnostic> {
        let reads_the_frame =
            self.space.as_ref().is_some_and(|it| it.counted.contains(Counted::FRAME));
        match (&self.flaw, &self.limit) {
            (Some(flaw), _) => Some(flaw.0.clone()),
            (None, Some(limit)) if reads_the_frame => Some(Diagnostic::new(
                format!(
                    "{}, and the rules read `world.frame`, so every frame is new",
                    limit.problem
                ),
                "if they repeat themselves, give `Game::PERIOD`",
            )),
            (None, Some(limit)) => Some(limit.clone()),
            (None, None) if !self.is_done() => {
                Some(Diagnostic::new("it has not finished", "run it on"))
            }
            (None, None) => (!self.covers_all()).then(|| {
                Diagnostic::new(
                    "the game reads a stick or a pointer, and only its buttons were tried",
                    "name the buttons for a proof about those alone, or declare `Game::moves`",
                )
            }),
        }
    }
}
