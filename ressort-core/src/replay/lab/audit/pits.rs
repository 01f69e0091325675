//! Finding the places of a wide world that there is no way out of.
//!
//! There a survey meets too few of the situations for its graph to say much. So each spot is tried, by the first run that stood on it, which
//! as a rule has had least. It is out once it has come to a spot that a run with no more than it has is known to get on from.

use alloc::vec::Vec;

use super::super::explorer::{Explorer, FEW_ROOMS, Map, Pioneer};
use super::Auditor;
use super::dead_ends::{BATCH, Hunt, MOST_TRAPS};
use crate::jobs::Serial;
use crate::sim::{Reading, Tick};

/// For each spot, how little a run has had done that got on from there.
#[derive(Default)]
pub(super) struct Ways(Map<u64, u32>);

impl Ways {
    fn add(&mut self, spot: u64, done: u32) {
        self.0.entry(spot).and_modify(|it| *it = done.min(*it)).or_insert(done);
    }

    /// Whether a `search` from a run that had so much `done` has got out.
    pub(super) fn lead_on(&self, search: &Explorer, done: u32) -> bool {
        let is_known = |spot| self.0.get(&spot).is_some_and(|&it| it <= done);
        search.room_count() > FEW_ROOMS
            || search.entries.iter().any(|it| !it.stand.is_airborne && is_known(it.stand.spot))
    }
}

impl Auditor<'_> {
    fn ways_of_a_win(&self) -> Ways {
        let (mut ways, mut sim, mut reading) =
            (Ways::default(), self.survey.start.clone(), Reading::default());
        for inputs in self.survey.wins[0].steps() {
            let sight = self.survey.senses.see(&sim, &mut reading, None);
            if !sight.stand.is_airborne {
                ways.add(sight.stand.spot, sight.for_good);
            }
            sim.step(inputs);
        }
        ways
    }

    pub(super) fn find_pits(&mut self, hunt: &mut Hunt, pioneers: Vec<Pioneer>) {
        let end = self.audit.coverage.tally.steps + self.share(4).steps;
        hunt.ways = (!pioneers.is_empty()).then(|| self.ways_of_a_win());
        for (number, batch) in pioneers.chunks(BATCH).enumerate() {
            if self.audit.coverage.tally.steps >= end || hunt.traps.len() >= MOST_TRAPS {
                hunt.unsettled += (pioneers.len() - number * BATCH) as u32;
                break;
            }
            let exits = self.exits(hunt, false);
            let tries =
                self.executor.run(batch.len(), |job| exits.escape(&batch[job].sim, &Serial));
            for (Pioneer { sim, history }, first) in batch.iter().zip(tries) {
                let Ok(first) = first else {
                    hunt.unsettled += 1;
                    continue;
                };
                self.spend("looking for pits", first.steps + 100);
                let is_out = first.is_out || {
                    let tape = history.tape();
                    let before = self.survey.at(&tape, tape.len() - Tick::SECOND);
                    self.examine(hunt, [&before, sim], &tape, first).is_out
                };
                if is_out && let Some(ways) = &mut hunt.ways {
                    let sight = self.sight(sim);
                    ways.add(sight.stand.spot, sight.for_good);
                }
            }
        }
        hunt.ways = None;
    }
}
