//! In a world of many rooms, beginning again from the run that has done most.
//!
//! What one run has gained may open any room, but to the search those rooms are old, and are full of runs that have gained other things.
//! Once it forgets them and keeps only that run, it goes through them again as fast as it first did. That run may be in a dead end, so
//! when it has nowhere to go the search goes back to an earlier one. When it only gets no further, the search goes back to the start, and does
//! without for twice as long as it has played.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::super::any_sim::AnySim;
use super::{Aim, Explorer, History, Set};
use crate::sim::Reading;

/// It takes a world of more rooms than this.
pub(crate) const FEW_ROOMS: usize = 4;
/// A sweep is over once nobody has stood anywhere new for so many steps.
const LULL: u64 = 120_000;
/// It gives a run up after at least so many steps with no gain.
const PATIENCE: u64 = 8_000_000;
/// How many of the states with the most progress it looks at.
const CANDIDATES: usize = 64;

/// A run that a sweep began from.
struct Kept {
    sim: AnySim,
    history: History,
    /// How much it had done for good.
    done: u32,
}

#[derive(Default)]
pub(super) struct Sweeps {
    /// The last is that of this sweep, which began after so many steps of the search.
    kept: Vec<Kept>,
    since: u64,
    /// The spots of those that had nowhere to go.
    traps: Set,
    /// How many spots had been stood in, and since when.
    spread: (usize, u64),
    not_before: u64,
}

impl Sweeps {
    /// Whether the search leaves out runs, so that to find nothing shows nothing.
    pub(super) fn is_narrowed(&self) -> bool {
        !self.kept.is_empty()
    }
}

impl Explorer {
    pub(crate) fn room_count(&self) -> usize {
        self.frontier.room_count()
    }

    pub(super) fn sweep_again(&mut self) {
        let (steps, spots) = (self.tally.steps, self.frontier.spot_count());
        if spots != self.sweeps.spread.0 {
            self.sweeps.spread = (spots, steps);
        }
        let is_wide = self.sweeps.is_narrowed() || self.frontier.room_count() > FEW_ROOMS;
        let is_apt = is_wide
            && matches!(self.quest.aim, Aim::Win)
            && !self.quest.is_broad
            && self.tally.progress > 0;
        if !is_apt || steps < self.sweeps.not_before.max(self.sweeps.spread.1 + LULL) {
            return;
        }
        self.sweeps.spread.1 = steps;
        let (done, since) = (self.sweeps.kept.last().map_or(0, |it| it.done), self.sweeps.since);
        match self.leader().filter(|it| it.0 > done) {
            Some((done, entry)) => {
                let (sim, history) =
                    (self.recall(entry), self.entries[entry as usize].history.clone());
                self.sweeps.kept.push(Kept { sim, history, done });
            }
            None if !self.sweeps.is_narrowed() => return,
            None if self.frontier.room_count() <= FEW_ROOMS && self.has_run_dry(LULL) => {
                let Sweeps { kept, traps, .. } = &mut self.sweeps;
                traps.extend(self.entries.iter().map(|it| it.stand.spot));
                kept.pop();
            }
            None if steps - since > PATIENCE.max(since) => {
                self.sweeps.kept.clear();
                self.sweeps.not_before = 3 * steps;
            }
            None => return,
        }
        let seed = self.sweeps.kept.last().map_or((self.start.clone(), History::default()), |it| {
            (it.sim.clone(), it.history.clone())
        });
        self.sweeps.since = steps;
        let bearings = core::mem::take(&mut self.novelty.bearings);
        self.plant(&seed.0, seed.1);
        self.begin();
        (self.novelty.bearings, self.spread_at) = (bearings, steps);
    }

    /// The entry that has done most for good, and how much that is.
    fn leader(&self) -> Option<(u32, u32)> {
        let is_apt = |it: &u32| {
            let entry = &self.entries[*it as usize];
            entry.is_steady
                && entry.subject.is_some()
                && !self.sweeps.traps.contains(&entry.stand.spot)
        };
        let mut all = Vec::from_iter((0..self.entries.len() as u32).filter(is_apt));
        all.sort_by_key(|&it| Reverse(self.agenda.standings[it as usize].progress));
        let done = |entry| {
            (self.senses.see(&self.recall(entry), &mut Reading::default(), None).for_good, entry)
        };
        all.into_iter()
            .take(CANDIDATES)
            .map(done)
            .max_by_key(|it| (it.0, Reverse(self.entries[it.1 as usize].frame)))
    }
}
