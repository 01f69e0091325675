//! Playing a level to prove that it can be won.

use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;

use super::explorer::Explorer;
use super::{Budget, Search, Tally};
use crate::jobs::Executor;
use crate::math::{Aabb, Vec2, digest};
use crate::replay::Tape;
use crate::sim::{Game, Sim};

/// What [`solve`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// Input that wins from the start. `None` proves nothing: a longer search may find some.
    pub tape: Option<Tape>,
    /// What it took.
    pub tally: Tally,
    /// The squares of the first room that the player got to.
    pub reached: Vec<Aabb>,
    /// The names of the run's rooms that the player never got to.
    pub missed_rooms: Vec<String>,
    /// How many rollouts were lost to a panic in the game. [`hunt`](super::hunt) finds those.
    pub panics: u64,
}

impl Solution {
    pub(super) fn of(explorer: &Explorer) -> Self {
        let first = digest(&explorer.start.level().scene.name);
        let reached = explorer.squares.values().filter(|it| it.room == first).map(|it| {
            let corner = Vec2::int(it.square.column, it.square.row) * it.grain;
            Aabb::between(corner, corner + Vec2::new(it.grain, it.grain))
        });
        Self {
            tape: explorer.wins.first().cloned(),
            tally: explorer.tally,
            reached: reached.collect(),
            missed_rooms: explorer.missed_rooms(),
            panics: explorer.panics,
        }
    }
}

/// Searches for input that wins from `start`. `tell` hears of each round, and can stop it.
pub fn solve<G: Game>(
    start: &Sim<G>,
    budget: Budget,
    executor: &impl Executor,
    mut tell: impl FnMut(Tally) -> ControlFlow<()>,
) -> Solution {
    let mut search = Search::to_solve(start).within(budget);
    while search.run(u64::MAX, executor) && tell(search.tally()).is_continue() {}
    search.solution()
}
