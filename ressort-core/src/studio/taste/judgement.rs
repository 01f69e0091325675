//! What was asked, and what was answered.

use alloc::vec::Vec;

use super::{Features, Style, Trait};
use crate::math::{Digest, Fx, Seed};
use crate::sim::Side;

/// A motion that was shown. It can be made again from its base and its style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// The digest of the motion that it is a style of.
    pub base: Digest,
    /// How it differs from that.
    pub style: Style,
    /// What it measured.
    pub features: Features,
}

impl Candidate {
    /// How many levels more of `axis` it has than `other`, from -2 to 2. Styles of one base differ
    /// only in what was varied; between bases, the measures say.
    pub(super) fn lead(&self, other: &Self, axis: Trait) -> i32 {
        if self.base == other.base {
            return self.style.level(axis) - other.style.level(axis);
        }
        let [own, other] = [self, other].map(|one| Fx::ratio(one.features.0[axis as usize], 100));
        (own - other).round().clamp(-2, 2)
    }

    pub(super) fn key(&self) -> (u64, [i32; 6]) {
        (self.base.0, Trait::ALL.map(|axis| self.style.level(axis)))
    }
}

/// What was wrong with the loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Flaw {
    Legs,
    Arms,
    Bouncy,
    Stiff,
    Posture,
}

impl Flaw {
    /// Each with its name, in the order of the keys 1 to 5.
    pub const NAMES: [(&'static str, Self); 5] = [
        ("legs", Self::Legs),
        ("arms", Self::Arms),
        ("bouncy", Self::Bouncy),
        ("stiff", Self::Stiff),
        ("posture", Self::Posture),
    ];
}

/// Who answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Voter {
    /// Somebody at the window.
    Person,
    /// A program.
    Auto,
}

/// The answer to one question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Who gave it.
    pub by: Voter,
    /// The better one, or none if the pair was skipped.
    pub pick: Option<Side>,
    /// What was wrong with the other.
    pub flaws: Vec<Flaw>,
}

/// A pair and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The left one and the right one.
    pub pair: [Candidate; 2],
    /// What the pair was drawn with.
    pub seed: Seed,
    /// The share of their pixels that differ.
    pub difference: Fx,
    /// What was said.
    pub answer: Answer,
}

/// How often the winner had more of something than the loser, and how often less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The winner had more.
    pub higher: i32,
    /// The winner had less.
    pub lower: i32,
}

impl Tally {
    /// The log of the odds that this is a preference held nine times in ten and not a coin, in units
    /// of 0.147. That keeps its meaning although the answers so far choose the next question.
    pub(super) fn evidence(self) -> i32 {
        4 * self.higher.max(self.lower) - 11 * self.higher.min(self.lower)
    }

    /// Whether those odds are 100 to 1: eight answers to none, eleven to one, fourteen to two.
    pub fn is_settled(self) -> bool {
        self.evidence() >= 32
    }

    /// How many answers it counts.
    pub fn count(self) -> i32 {
        self.higher + self.lower
    }

    pub(super) fn of(signs: impl Iterator<Item = i32>) -> Self {
        signs.fold(Self::default(), |Self { higher, lower }, sign| Self {
            higher: higher + i32::from(sign > 0),
            lower: lower + i32::from(sign < 0),
        })
    }
}

/// Every judgement of a file, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgements(pub Vec<Judgement>);

impl Judgements {
    /// The winner and the loser of each pair that was not skipped.
    pub fn decided(&self) -> impl Iterator<Item = [&Candidate; 2]> {
        self.0.iter().filter_map(|Judgement { pair: [left, right], answer, .. }| {
            answer.pick.map(|pick| if pick == Side::Left { [left, right] } else { [right, left] })
        })
    }

    /// The answers that bear on one axis.
    pub fn tally(&self, axis: Trait) -> Tally {
        Tally::of(self.decided().map(|[winner, loser]| winner.lead(loser, axis)))
    }

    /// The pick that won most often, less its losses, with its wins and losses. Among equals, it
    /// is the one that best suits the fitted taste.
    pub fn winner(&self) -> Option<(Candidate, Tally)> {
        let taste = self.taste();
        let mut records = alloc::collections::BTreeMap::new();
        for [winner, loser] in self.decided() {
            records.entry(winner.key()).or_insert((*winner, Tally::default())).1.higher += 1;
            records.entry(loser.key()).or_insert((*loser, Tally::default())).1.lower += 1;
        }
        records.into_values().max_by_key(|(candidate, record)| {
            let suits = Trait::ALL.map(|axis| taste.0[axis as usize] * candidate.style.level(axis));
            (record.higher - record.lower, suits.into_iter().sum::<Fx>())
        })
    }
}
