//! Trying to get from one state back to where the level can be won.

use alloc::collections::BTreeMap;
use alloc::{sync::Arc, vec::Vec};

use super::super::Budget;
use super::super::explorer::{Aim, Explorer, Quest, Set, Stand, cell_of, played};
use super::super::graft::{fields, graft};
use crate::jobs::Executor;
use crate::replay::Tape;
use crate::sim::{Game, Outcome, Sim, Tick};

/// A run that is lost within this long, whatever is pressed, does not go on.
const LINGERING: Tick = Tick::seconds(15);

pub(super) struct Escape {
    pub(super) is_out: bool,
    /// It stopped because there was nothing more to find.
    pub(super) is_dry: bool,
    pub(super) steps: u64,
    /// The steady cells that lead out, or else all that it was in.
    pub(super) cells: Vec<u64>,
    /// Where the hero stood, by spot.
    pub(super) stands: BTreeMap<u64, Stand>,
    pub(super) loss: Option<Tape>,
    /// Some run from there lasts.
    pub(super) goes_on: bool,
}

/// What an escape needs.
pub(super) struct Exits<'a, G: Game> {
    pub(super) survey: &'a Explorer<G>,
    /// The steady cells from which a win is known.
    pub(super) alive: &'a Arc<Set>,
    pub(super) budget: Budget,
    pub(super) patience: u64,
}

impl<G: Game> Exits<'_, G> {
    pub(super) fn escape(&self, from: &Sim<G>, executor: &impl Executor) -> Escape {
        let quest = Quest { aim: Aim::Cells(self.alive.clone()), ..Quest::default() };
        let mut search = self.survey.sibling(from, quest, self.budget);
        // A larger place takes longer to go over.
        let is_dry = |it: &Explorer<G>| it.is_dry(self.patience + 20 * it.squares.len() as u64);
        search.run(executor, is_dry);
        let is_out = !search.wins.is_empty();
        let leads_out = if is_out { search.alive() } else { Vec::new() };
        let steady = search
            .entries
            .iter()
            .filter(|it| it.is_steady && (!is_out || leads_out[it.node as usize]));
        let lasts = |entry: usize| {
            let mut sim = search.recall(entry as u32);
            while sim.outcome() == Outcome::Running && sim.frame() < from.frame() + LINGERING {
                sim.step(&[]);
            }
            sim.outcome() == Outcome::Running
        };
        let count = search.entries.len();
        Escape {
            is_out,
            is_dry: is_dry(&search),
            steps: search.tally.steps,
            cells: steady.map(|it| cell_of(search.graph.key(it.node))).collect(),
            stands: search
                .entries
                .iter()
                .filter(|it| !it.stand.is_airborne)
                .map(|it| (it.stand.spot, it.stand))
                .collect(),
            goes_on: !is_out && (0..count).step_by(count / 24 + 1).any(lasts),
            loss: search.loss,
        }
    }

    /// Whether `sim` would get out with all the lives, the health or the time that the run began with. Those are the counts
    /// that, once they are given back, have the input of its `loss` go the same way and not lose.
    pub(super) fn lacks_only_lives(
        &self,
        sim: &Sim<G>,
        loss: &Tape,
        executor: &impl Executor,
    ) -> bool {
        const MOST_TRIED: usize = 48;
        let (first, own) = (fields(&self.survey.start), BTreeMap::from_iter(fields(sim)));
        let is_count = |words: &str| words.parse::<crate::math::Fx>().is_ok();
        let is_games = |path: &str| {
            path.starts_with("game") || path.ends_with(".hp") || path.contains("].role")
        };
        let spent = first.iter().filter(|(path, was)| {
            is_games(path) && is_count(was) && own.get(path).is_some_and(|it| it != was)
        });
        let way: Tape = loss.runs_in(Tick::ZERO..Tick(loss.len().0 / 2)).collect();
        let place = |sim: &Sim<G>| self.survey.senses.stand(&played(sim, &way)).spot;
        let is_vital = |path: &alloc::string::String| {
            let trial = graft(sim, &first, core::slice::from_ref(path));
            trial.is_some_and(|it| {
                self.survey.senses.stand(&it).at == self.survey.senses.stand(sim).at
                    && place(&it) == place(sim)
                    && played(&it, loss).outcome() != Outcome::Lost
            })
        };
        let paths = Vec::from_iter(spent.map(|it| it.0.clone()).take(MOST_TRIED));
        // A state that no run has may make the game panic, which says nothing.
        let verdicts = executor.run(paths.len(), |job| is_vital(&paths[job]));
        let vital = Vec::from_iter(
            paths.into_iter().zip(verdicts).filter(|it| it.1 == Ok(true)).map(|it| it.0),
        );
        let Some(restored) = graft(sim, &first, &vital).filter(|_| !vital.is_empty()) else {
            return false;
        };
        executor.run(1, |_| self.escape(&restored, &crate::jobs::Serial).is_out).contains(&Ok(true))
    }
}
