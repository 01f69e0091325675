//! A search as a value: configure it, run it in slices, and ask it.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, marker::PhantomData};

use super::any_sim::erased;
use super::explorer::{Explorer, Quest};
use super::proof::{Proof, Prover};
use super::{Budget, Finding, Solution, Tactic, Tally};
use crate::Diagnostic;
use crate::jobs::Executor;
use crate::replay::Tape;
use crate::sim::{Buttons, Game, Sim};

crate::state! {
    /// What is known of a question.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Answer {
        /// There is input that shows it.
        Yes,
        /// Every move has been tried from every state.
        No,
        /// Neither.
        #[default]
        Unknown,
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Yes => "yes",
            Self::No => "no",
            Self::Unknown => "unknown",
        })
    }
}

/// A search of a game's states, by playing its real rules. It keeps the graph of what it finds, and finds the same on any [`Executor`].
///
/// `Dash` is a game whose `x` grows while `RIGHT` is down, and that is won at 20.
///
/// ```
/// # use ressort_core::prelude::*;
/// # const RIGHT: Buttons = Buttons::letter('R');
/// # state! { #[derive(Clone)] struct Dash { x: i32 } }
/// # impl Game for Dash {
/// #     const ID: &str = "dash";
/// #     const CONTROLS: Controls = Controls::new(&[Button::new(RIGHT, "right")]);
/// #     type Role = ();
/// #     type Event = ();
/// #     fn start(_: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> { Ok(Self { x: 0 }) }
/// #     fn step(&mut self, _: &mut World<()>, inputs: &[Input], _: &mut Events<()>) { self.x += i32::from(inputs[0].buttons.has(RIGHT)); }
/// #     fn outcome(&self, _: &World<()>) -> Outcome { if self.x < 20 { Outcome::Running } else { Outcome::Won } }
/// # }
/// use ressort_core::{jobs::Serial, replay::lab::{Answer, Search}};
///
/// let start = Sim::<Dash>::new(&Scene::new("track"), Seed(0))?;
/// let proof = Search::to_prove(&start).finish(&Serial).proof();
/// assert_eq!((proof.winnable, proof.dead_states), (Answer::Yes, Some(0)));
///
/// let mut search = Search::to_solve(&start);
/// while search.run(1000, &Serial) {
///     println!("{} steps", search.tally().steps);
/// }
/// assert!(search.win().is_some_and(|tape| tape.len() >= Tick(20)));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Search<G: Game>(Method, PhantomData<G>);

enum Method {
    Proving(Box<Prover>, Budget),
    Playing(Box<Explorer>),
}

impl<G: Game> Search<G> {
    /// The search that tries every move from every state, nearest first. `docs/proofs.md` says what a game can do for it.
    pub fn to_prove(start: &Sim<G>) -> Self {
        Self(
            Method::Proving(Box::new(Prover::new(&erased(start))), Budget::steps(u64::MAX)),
            PhantomData,
        )
    }

    /// The search that plays by chance from whatever is new to it, until it wins.
    pub fn to_solve(start: &Sim<G>) -> Self {
        Self::playing(start, Quest::default())
    }

    /// The search that plays in that way for broken invariants and panics, and does not stop at a win.
    pub fn to_hunt(start: &Sim<G>, tactic: Tactic) -> Self {
        let mut search =
            Self::playing(start, Quest { is_broad: true, is_watched: true, ..Quest::default() });
        if let Method::Playing(explorer) = &mut search.0 {
            explorer.remembers = tactic == Tactic::Explore;
        }
        search
    }

    fn playing(start: &Sim<G>, quest: Quest) -> Self {
        Self(
            Method::Playing(Box::new(Explorer::new(
                &erased(start),
                quest,
                Budget::steps(10_000_000),
            ))),
            PhantomData,
        )
    }

    /// Sets what it may spend. That is otherwise 256 MB, and 10 million steps unless it is a proof.
    #[must_use]
    pub fn within(mut self, budget: Budget) -> Self {
        match &mut self.0 {
            Method::Proving(_, own) => *own = budget,
            Method::Playing(explorer) => explorer.budget = budget,
        }
        self
    }

    /// Has a proof press only these. What it then says is about a player who does the same.
    #[must_use]
    pub fn with_buttons(mut self, buttons: Buttons) -> Self {
        if let Method::Proving(prover, _) = &mut self.0 {
            prover.buttons = Some(buttons);
        }
        self
    }

    /// Plays a round, which for a proof is of up to about so many `steps`, and returns whether there is more to do.
    pub fn run(&mut self, steps: u64, executor: &impl Executor) -> bool {
        match &mut self.0 {
            Method::Proving(prover, budget) => {
                prover.round(steps, *budget, executor);
                !prover.is_done()
            }
            Method::Playing(explorer) => {
                if explorer.goes_on() {
                    explorer.round(executor);
                }
                explorer.goes_on()
            }
        }
    }

    /// Has it look no further. Run it on, to finish what it has.
    pub fn stop(&mut self) {
        match &mut self.0 {
            Method::Proving(prover, _) => {
                prover.stop(Diagnostic::new("it ran out of time", "give it longer"))
            }
            Method::Playing(explorer) => explorer.budget.steps = 0,
        }
    }

    /// Runs it to its end.
    #[must_use]
    pub fn finish(mut self, executor: &impl Executor) -> Self {
        while self.run(u64::MAX, executor) {}
        self
    }

    /// How far it has got.
    pub fn tally(&self) -> Tally {
        match &self.0 {
            Method::Proving(prover, _) => Tally {
                steps: prover.steps,
                cells: prover.graph().map_or(0, |it| it.len() as u64),
                progress: 0,
            },
            Method::Playing(explorer) => explorer.tally,
        }
    }

    /// Whether the start can be won. Only a proof can say no.
    pub fn winnable(&self) -> Answer {
        match &self.0 {
            Method::Proving(prover, _) => prover.winnable(),
            Method::Playing(explorer) if explorer.wins.is_empty() => Answer::Unknown,
            Method::Playing(_) => Answer::Yes,
        }
    }

    /// Whether `sim`, which has been played from the start, can be won. Only a finished proof knows.
    pub fn winnable_from(&self, sim: &Sim<G>) -> Answer {
        match &self.0 {
            Method::Proving(prover, _) => prover.winnable_from(&erased(sim)),
            Method::Playing(_) => Answer::Unknown,
        }
    }

    /// The shortest input that it has found to win from the start.
    pub fn win(&self) -> Option<Tape> {
        match &self.0 {
            Method::Proving(prover, _) => prover.win(),
            Method::Playing(explorer) => explorer.wins.first().cloned(),
        }
    }

    /// The broken invariants and the panics that a hunt has found, not yet [shrunk](super::shrink).
    pub fn findings(&self) -> &[Finding] {
        self.explorer().map_or(&[], |it| &it.faults)
    }

    /// All that it has established.
    pub fn proof(&self) -> Proof {
        match &self.0 {
            Method::Proving(prover, _) => prover.proof(),
            Method::Playing(_) => {
                Proof { winnable: self.winnable(), win: self.win(), ..Proof::default() }
            }
        }
    }

    /// Where a search that plays by chance has been, and its win.
    pub fn solution(&self) -> Solution {
        self.explorer().map_or_else(
            || Solution { tape: self.win(), tally: self.tally(), ..Solution::default() },
            Solution::of,
        )
    }

    fn explorer(&self) -> Option<&Explorer> {
        if let Method::Playing(explorer) = &self.0 { Some(explorer) } else { None }
    }

    /// The next record of what a proof has found, or `None` once it has given them all. Keep them to [`resume`](Self::resume) from.
    pub fn checkpoint(&mut self) -> Option<Vec<u8>> {
        if let Method::Proving(prover, _) = &mut self.0 { prover.next_record() } else { None }
    }

    /// Takes up the next `record` of a proof that the same program began in the same way. It cannot tell another's. If this
    /// returns `false` the record was out of turn, and the search is spoilt.
    #[must_use]
    pub fn resume(&mut self, record: &[u8], executor: &impl Executor) -> bool {
        let Method::Proving(prover, budget) = &mut self.0 else { return false };
        prover.resume(record, budget.memory, executor).is_some()
    }
}

impl<G: Game> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("tally", &self.tally()).finish_non_exhaustive()
    }
}
