//! The best run that is known for each place, and the choice of which to go on from.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::goal::Subject;
use super::trail::Trail;
use crate::math::{Digest, Rng};
use crate::sim::{Game, Tick, Whereabouts};

pub(super) type Key = (u32, Digest, i32, i32);
/// More is better.
pub(super) type Worth = (i64, Reverse<Tick>);

pub(super) fn key(place: &Whereabouts) -> Key {
    (place.progress, place.situation, place.square().column, place.square().row)
}

pub(super) struct Entry<G: Game> {
    pub(super) subject: Subject<G>,
    pub(super) trail: Trail,
    pub(super) place: Whereabouts,
    /// How often a run has started here, and how often one has come by.
    tries: u32,
    visits: u32,
}

impl<G: Game> Entry<G> {
    pub(super) fn new(subject: Subject<G>, trail: Trail, place: Whereabouts) -> Self {
        Self { subject, trail, place, tries: 0, visits: 0 }
    }

    fn worth(&self) -> Worth {
        (self.place.merit, Reverse(self.subject.sim.frame()))
    }

    /// The edge of what is known is where few runs have started, and few have come by.
    fn promise(&self) -> u64 {
        let (tries, visits) = (u64::from(self.tries.min(1 << 16)), u64::from(self.visits));
        1 + (1 << 40) / ((1 + tries) * (1 + tries).isqrt() * (1 + visits))
    }
}

pub(super) struct Archive<G: Game> {
    entries: Vec<Entry<G>>,
    index: BTreeMap<Key, usize>,
    capacity: usize,
}

impl<G: Game> Archive<G> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { entries: Vec::new(), index: BTreeMap::new(), capacity: capacity.max(8) }
    }

    pub(super) fn entries(&self) -> &[Entry<G>] {
        &self.entries
    }

    /// The number and the worth of the entry for a place.
    pub(super) fn find(&self, key: &Key) -> Option<(usize, Worth)> {
        self.index.get(key).map(|&number| (number, self.entries[number].worth()))
    }

    pub(super) fn note_visit(&mut self, number: usize) {
        self.entries[number].visits = self.entries[number].visits.saturating_add(1);
    }

    /// Returns whether the place is new.
    pub(super) fn offer(&mut self, entry: Entry<G>) -> bool {
        let Some(&number) = self.index.get(&key(&entry.place)) else {
            self.index.insert(key(&entry.place), self.entries.len());
            self.entries.push(entry);
            return true;
        };
        let known = &mut self.entries[number];
        if entry.worth() > known.worth() {
            // A run in better shape deserves some of its tries again.
            let tries =
                if entry.place.merit > known.place.merit { known.tries / 2 } else { known.tries };
            *known = Entry { tries, visits: known.visits, ..entry };
        }
        false
    }

    /// Past its capacity, forgets the quarter that promises least. That renumbers the entries.
    pub(super) fn prune(&mut self, is_greedy: bool) {
        if self.entries.len() > self.capacity {
            let rank =
                |it: &Entry<G>| (if is_greedy { it.place.progress } else { 0 }, it.promise());
            self.entries.sort_by_key(|entry| Reverse(rank(entry)));
            self.entries.truncate(self.capacity * 3 / 4);
            self.index = self.entries.iter().map(|it| key(&it.place)).zip(0..).collect();
        }
    }

    /// The numbers of `count` entries to go on from. If it `is_greedy`, each step of progress
    /// behind the best is chosen a quarter as often.
    pub(super) fn choose(&mut self, count: usize, is_greedy: bool, rng: &mut Rng) -> Vec<usize> {
        let mut tiers: BTreeMap<Reverse<u32>, Vec<(u64, usize)>> = BTreeMap::new();
        for (number, entry) in self.entries.iter().enumerate() {
            let tier =
                tiers.entry(Reverse(if is_greedy { entry.place.progress } else { 0 })).or_default();
            tier.push((tier.last().map_or(0, |last| last.0) + entry.promise(), number));
        }
        let tiers: Vec<_> = tiers.into_values().collect();
        let mut choose = |_| {
            let behind = (1..tiers.len()).take_while(|_| rng.chance(1, 4)).count();
            let tier = tiers.get(behind)?;
            let roll = (u64::from(rng.bits()) << 32 | u64::from(rng.bits())) % tier.last()?.0;
            let number = tier[tier.partition_point(|&(sum, _)| sum <= roll)].1;
            self.entries[number].tries = self.entries[number].tries.saturating_add(1);
            Some(number)
        };
        (0..count).filter_map(&mut choose).collect()
    }
}
