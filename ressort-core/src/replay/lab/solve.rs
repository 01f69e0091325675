//! Playing a level to prove that it can be won.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;

use super::explorer::{Budget, Explorer, Sighting, Tally};
use super::goal::Subject;
use super::history::History;
use crate::jobs::Executor;
use crate::math::{Aabb, Vec2, digest};
use crate::replay::Tape;
use crate::sim::{Game, Outcome, Sim};

/// The most squares that are remembered for the map.
const MOST_SQUARES: usize = 1 << 20;

/// What [`solve`] found.
#[derive(Clone, Debug)]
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

/// Searches for input that wins from `start`, knowing only what [`Game::whereabouts`] and
/// [`Game::experiment`] say. `tell` hears of each round, and can stop it.
pub fn solve<G: Game>(
    start: &Sim<G>,
    budget: Budget,
    executor: &impl Executor,
    mut tell: impl FnMut(Tally) -> ControlFlow<()>,
) -> Solution {
    let is_won = |sim: &Sim<G>| sim.outcome() == Outcome::Won;
    let mut explorer = Explorer::new(start, budget, &is_won);
    explorer.plant(Subject::new(start, false), History::default());
    let (mut tape, mut panics) = (is_won(start).then(Tape::default), 0);
    let (mut squares, mut noted, mut is_stopped) = (BTreeMap::new(), 0, false);
    let (first, mut rooms) = (digest(&start.world().scene().name), BTreeSet::new());
    loop {
        // New entries go at the end, unless the archive has been pruned.
        let entries = explorer.archive.entries();
        for place in
            entries.iter().skip(if noted <= entries.len() { noted } else { 0 }).map(|it| it.place)
        {
            let (square, size) = (place.square(), Vec2::new(place.grain, place.grain));
            let corner = Vec2::int(square.column, square.row) * place.grain;
            rooms.insert(place.room);
            if squares.len() < MOST_SQUARES && place.room == first {
                squares.insert((square.row, square.column), Aabb::between(corner, corner + size));
            }
        }
        noted = entries.len();
        if tape.is_some() || is_stopped || !explorer.has_steps_left() {
            let all = start.world().atlas.sites().map(|it| &it.level.scene.name);
            let is_missed = |name: &&String| {
                !start.world().scene().passages.is_empty() && !rooms.contains(&digest(*name))
            };
            return Solution {
                missed_rooms: all.filter(is_missed).cloned().collect(),
                tape,
                tally: explorer.tally,
                reached: squares.into_values().collect(),
                panics,
            };
        }
        for sighting in explorer.round(executor) {
            match sighting {
                Sighting::Goal(win) => {
                    tape = tape.filter(|best| best.len() <= win.len()).or(Some(win))
                }
                Sighting::Panic(..) => panics += 1,
                Sighting::Broken(..) => {}
            }
        }
        is_stopped = tell(explorer.tally).is_break();
    }
}
