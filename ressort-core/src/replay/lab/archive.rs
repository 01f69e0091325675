//! The best run that is known for each place, and the choice of which to go on from.

use alloc::collections::BTreeMap;
use alloc::{boxed::Box, vec::Vec};
use core::cmp::Reverse;

use super::goal::Subject;
use super::history::History;
use crate::math::{Digest, Rng};
use crate::sim::{Game, Tick, Whereabouts};

pub(super) type Key = (u32, [Digest; 2], i32, i32);
/// More is better.
pub(super) type Worth = (i64, Reverse<Tick>);

pub(super) fn key(place: &Whereabouts) -> Key {
    (place.progress, [place.room, place.situation], place.square().column, place.square().row)
}

/// One thread sorts and files what all have found, so it moves no snapshot and reads none.
pub(super) struct Entry<G: Game> {
    pub(super) subject: Box<Subject<G>>,
    pub(super) history: History,
    pub(super) place: Whereabouts,
    frame: Tick,
    /// Of its snapshot.
    pub(super) bytes: usize,
}

impl<G: Game> Entry<G> {
    pub(super) fn new(subject: Subject<G>, history: History, place: Whereabouts) -> Self {
        let (frame, bytes) = (subject.sim.frame(), subject.sim.snapshot_bytes());
        Self { frame, bytes, subject: Box::new(subject), history, place }
    }

    pub(super) fn reached_by(self, history: History) -> Self {
        Self { history, ..self }
    }

    fn worth(&self) -> Worth {
        (self.place.merit, Reverse(self.frame))
    }
}

/// What the choice among entries goes by. Each round reads them all on one thread, so they are small.
#[derive(Clone, Copy, Default)]
struct Standing {
    progress: u32,
    /// How often a run has started here, and how often one has come by.
    tries: u32,
    visits: u32,
    promise: u64,
}

impl Standing {
    /// The edge of what is known is where few runs have started, and few have come by.
    fn count(&mut self, tries: u32, visits: u32) {
        (self.tries, self.visits) = (tries, visits);
        let tries = 1 + u64::from(tries.min(1 << 16));
        self.promise = 1 + (1 << 40) / (tries * tries.isqrt() * (1 + u64::from(visits)));
    }
}

pub(super) struct Archive<G: Game> {
    entries: Vec<Entry<G>>,
    standings: Vec<Standing>,
    index: BTreeMap<Key, usize>,
    /// The bytes that its snapshots may take, those that they do take, and those of the largest yet.
    capacity: usize,
    bytes: usize,
    pub(super) largest: usize,
}

impl<G: Game> Archive<G> {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            entries: Vec::new(),
            standings: Vec::new(),
            index: BTreeMap::new(),
            capacity,
            bytes: 0,
            largest: 1,
        }
    }

    pub(super) fn entries(&self) -> &[Entry<G>] {
        &self.entries
    }

    /// The number and the worth of the entry for a place.
    pub(super) fn find(&self, key: &Key) -> Option<(usize, Worth)> {
        self.index.get(key).map(|&number| (number, self.entries[number].worth()))
    }

    pub(super) fn note_visit(&mut self, number: usize) {
        let standing = &mut self.standings[number];
        standing.count(standing.tries, standing.visits.saturating_add(1));
    }

    /// Returns whether the place is new.
    pub(super) fn offer(&mut self, entry: Entry<G>) -> bool {
        self.largest = self.largest.max(entry.bytes);
        let Some(&number) = self.index.get(&key(&entry.place)) else {
            let mut standing = Standing { progress: entry.place.progress, ..Standing::default() };
            standing.count(0, 0);
            self.index.insert(key(&entry.place), self.entries.len());
            self.bytes += entry.bytes;
            self.entries.push(entry);
            self.standings.push(standing);
            return true;
        };
        let (known, standing) = (&mut self.entries[number], &mut self.standings[number]);
        // A run in better shape deserves some of its tries again.
        if entry.place.merit > known.place.merit {
            standing.count(standing.tries / 2, standing.visits);
        }
        if entry.worth() > known.worth() {
            self.bytes = self.bytes + entry.bytes - known.bytes;
            *known = entry;
        }
        false
    }

    /// Past its capacity, forgets the quarter that promises least. That renumbers the entries.
    pub(super) fn prune(&mut self, is_greedy: bool) {
        if self.bytes > self.capacity {
            let mut all: Vec<_> = self.standings.drain(..).zip(self.entries.drain(..)).collect();
            all.sort_by_cached_key(|(it, _)| {
                Reverse((if is_greedy { it.progress } else { 0 }, it.promise))
            });
            self.bytes = 0;
            for (standing, entry) in all {
                if self.bytes > 0 && self.bytes + entry.bytes > self.capacity / 4 * 3 {
                    break;
                }
                self.bytes += entry.bytes;
                self.standings.push(standing);
                self.entries.push(entry);
            }
            self.index = self.entries.iter().map(|it| key(&it.place)).zip(0..).collect();
        }
    }

    /// The numbers of `count` entries to go on from. If it `is_greedy`, each step of progress
    /// behind the best is chosen a quarter as often.
    pub(super) fn choose(&mut self, count: usize, is_greedy: bool, rng: &mut Rng) -> Vec<usize> {
        let mut tiers: BTreeMap<Reverse<u32>, Vec<(u64, usize)>> = BTreeMap::new();
        let mut numbers = 0..;
        for alike in self.standings.chunk_by(|a, b| !is_greedy || a.progress == b.progress) {
            let tier =
                tiers.entry(Reverse(if is_greedy { alike[0].progress } else { 0 })).or_default();
            let mut sum = tier.last().map_or(0, |last| last.0);
            tier.extend(alike.iter().zip(&mut numbers).map(|(standing, number)| {
                sum += standing.promise;
                (sum, number)
            }));
        }
        let tiers: Vec<_> = tiers.into_values().collect();
        let mut choose = |_| {
            let behind = (1..tiers.len()).take_while(|_| rng.chance(1, 4)).count();
            let tier = tiers.get(behind)?;
            let roll = (u64::from(rng.bits()) << 32 | u64::from(rng.bits())) % tier.last()?.0;
            let number = tier[tier.partition_point(|&(sum, _)| sum <= roll)].1;
            let standing = &mut self.standings[number];
            standing.count(standing.tries.saturating_add(1), standing.visits);
            Some(number)
        };
        (0..count).filter_map(&mut choose).collect()
    }
}
