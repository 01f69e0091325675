//! How new a sight is.

use core::cmp::Reverse;

use super::bearings::Bearings;
use super::sight::{Fact, Sight, Stand};
use super::tables::{Map, Set};
use crate::sim::{Sort, Tick, mix};

/// The first is the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// No run has been in this place, or has had one of these facts.
    First,
    /// None has been here with as much done, or in as good shape, or beside a thing that it has moved to just there, or with
    /// that gate open.
    Ahead,
    /// None has been here with one of these facts.
    Pair,
    /// None has been here with just these facts.
    Cell,
    /// None of those has been at quite this spot, at this speed or with a platform where it is.
    Variant,
    /// One has, and took longer.
    Sooner,
}

/// More is better.
pub(crate) type Worth = (i64, Reverse<Tick>);

pub(super) struct Place {
    /// The most progress that a run has had here, and the most merit with that.
    best: (u32, i64),
    pub(super) visits: u32,
}

#[derive(Default)]
pub(super) struct Novelty {
    pub(super) places: Map<u64, Place>,
    /// Facts, places with facts, and cells with variants.
    seen: Set,
    pub(super) bearings: Bearings,
    /// The game's whereabouts tell its progress, so that need not be guessed.
    is_told: bool,
}

impl Novelty {
    pub(super) fn bytes(&self) -> usize {
        80 * self.places.len() + 24 * self.seen.len() + self.bearings.bytes()
    }

    /// Makes room, at the price of taking some things for new again.
    pub(super) fn forget(&mut self) {
        self.seen = Set::default();
    }

    pub(super) fn progress(&self, sight: &Sight) -> u32 {
        if self.is_told || sight.stand.hinted > 0 { sight.stand.hinted } else { sight.lasting }
    }

    /// `is_known` says whether its cell is. What is in `own` has been seen too.
    pub(super) fn rank(&self, sight: &Sight, is_known: bool, own: &Set) -> Option<Rank> {
        let (Stand { place, merit, .. }, cell) = (sight.stand, sight.cell());
        let is_new = |mark: u64| mark != 0 && !self.seen.contains(&mark) && !own.contains(&mark);
        let (best, progress) = (self.places.get(&place).map(|it| it.best), self.progress(sight));
        let has_news = sight.facts.iter().any(|it| is_new(it.news));
        let is_pair = |fact: &Fact| fact.atom != 0 && is_new(mix(place, fact.atom));
        let is_better = best.is_some_and(|best| (progress, merit) > best)
            && is_new(Self::standing(sight, progress));
        if best.is_none() && is_new(place) || has_news && !self.is_told {
            Some(Rank::First)
        } else if is_better
            || !self.is_told
                && sight
                    .facts
                    .iter()
                    .any(|it| (it.is_at_hand || it.value.sort == Sort::Gap) && is_pair(it))
        {
            Some(Rank::Ahead)
        } else if has_news {
            Some(Rank::Pair)
        } else if is_known || own.contains(&cell) {
            sight.variants.iter().any(|&it| is_new(mix(cell, it))).then_some(Rank::Variant)
        } else if sight.facts.iter().any(is_pair) {
            Some(Rank::Pair)
        } else {
            Some(Rank::Cell)
        }
    }

    fn standing(sight: &Sight, progress: u32) -> u64 {
        mix(sight.stand.place ^ u64::from(progress), sight.stand.merit as u64)
    }

    fn marks(sight: &Sight) -> impl Iterator<Item = u64> {
        let (place, cell) = (sight.stand.place, sight.cell());
        let facts = sight.facts.iter().flat_map(move |it| [it.news, mix(place, it.atom)]);
        facts.chain(sight.variants.iter().map(move |&it| mix(cell, it)))
    }

    /// Notes a sight in a rollout's `own` set.
    pub(super) fn note(&self, sight: &Sight, own: &mut Set) {
        own.extend(Self::marks(sight));
        own.extend([sight.stand.place, sight.cell(), Self::standing(sight, self.progress(sight))]);
    }

    /// Returns whether it has just turned out that the game tells its progress, so that all that was guessed is void.
    pub(super) fn admit(&mut self, sight: &Sight) -> bool {
        let is_void = !self.is_told && sight.stand.hinted > 0;
        if is_void {
            self.is_told = true;
            self.places.values_mut().for_each(|it| it.best.0 = 0);
        }
        let now = (self.progress(sight), sight.stand.merit);
        let place = self.places.entry(sight.stand.place).or_insert(Place { best: now, visits: 0 });
        place.best = place.best.max(now);
        self.seen.extend(Self::marks(sight));
        is_void
    }
}
