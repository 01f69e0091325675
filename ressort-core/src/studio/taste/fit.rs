//! From judgements to weights, and to what the judgements cannot show.

use alloc::{collections::BTreeMap, vec::Vec};

use super::{Features, Judgements, Survey, Tally, Trait, Voter};
use crate::fx;
use crate::math::Fx;

/// How much somebody wants of each [`Trait`]. Below 0 they want less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Taste(pub [Fx; 6]);

impl Taste {
    /// The most that a taste adds to a score or takes from it.
    pub const SHARE: i32 = 2;

    /// How much better `features` suit it than `usual` ones. Nobody judged more than one level
    /// away, so nothing is earned beyond that.
    pub fn liking(&self, features: Features, usual: Features) -> Fx {
        let more = |axis: usize| (Fx::int(features.0[axis]) - Fx::int(usual.0[axis])) / 100;
        let sum: Fx = (0..6).map(|axis| self.0[axis] * more(axis).within(Fx::ONE)).sum();
        sum * Self::SHARE / self.0.iter().map(|weight| weight.abs()).sum::<Fx>().max(Fx::ONE)
    }
}

/// How far a weight can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Confidence {
    /// A coin would hardly give these answers.
    Confirmed,
    /// The answers go this way, and a coin might have too.
    Leaning,
    /// The answers are split, or go against the fit. The weight is 0.
    Unstable,
}

/// What the judgements say of one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The axis.
    pub axis: Trait,
    /// The fitted weight, shrunk by how evenly the answers were split.
    pub weight: Fx,
    /// The answers themselves.
    pub tally: Tally,
    /// How many levels more the winner had than the loser, on average, where they differed.
    pub mean_lead: Fx,
    /// How far to trust it.
    pub confidence: Confidence,
}

/// A reason to doubt a set of judgements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// One candidate was shown this often.
    #[error(
        "one candidate is in {0} judgements, so the tallies are a verdict on it and not a taste"
    )]
    Spread(usize),
    /// The picks of the left and of the right are too uneven for chance.
    #[error("the picks went {0} left to {1} right, so the side decided them; raise --min-diff")]
    Side(i32, i32),
    /// There are this many judgements for this many weights.
    #[error("{0} judgements are thin for {1} weights; give four for each before trusting a sign")]
    Thin(usize, usize),
    /// This many answers are no person's.
    #[error("{0} of the answers are a program's, not a person's")]
    Auto(usize),
}

/// The chance that the logistic curve leaves to an upset, when the winner led by `lead`.
fn upset(lead: Fx) -> Fx {
    let exponential =
        (0..8).fold(Fx::ONE + lead.abs().min(fx!(10)) / 256, |power, _| power * power);
    let lesser = Fx::ONE / (Fx::ONE + exponential);
    if lead < Fx::ZERO { Fx::ONE - lesser } else { lesser }
}

impl Judgements {
    /// Bradley and Terry's model, on the winner's lead in each axis that varied.
    ///
    /// It has no constant term. That is the same as also training on each pair mirrored, so it cannot
    /// learn a side.
    pub fn fit(&self) -> Vec<Reading> {
        let mut rows = BTreeMap::<[i32; 6], i32>::new();
        for [winner, loser] in self.decided() {
            *rows.entry(Trait::ALL.map(|axis| winner.lead(loser, axis))).or_default() += 1;
        }
        let mut weights = [Fx::ZERO; 6];
        for axis in (0..6).cycle().take(6 * 100) {
            // A unit normal prior keeps a weight finite when every answer goes one way.
            let (mut slope, mut steepest) = (-weights[axis], Fx::ONE);
            for (row, &times) in &rows {
                let lead = weights.iter().zip(row).map(|(&weight, &lead)| weight * lead).sum();
                slope += upset(lead) * row[axis] * times;
                steepest += Fx::ratio(row[axis] * row[axis], 4) * times;
            }
            weights[axis] += slope / steepest;
        }
        let reading = |axis: Trait| {
            let tally = Some(self.tally(axis)).filter(|tally| tally.count() > 0)?;
            let agreement = Fx::ratio(tally.higher - tally.lower, tally.count());
            let fitted = weights[axis as usize];
            let (weight, confidence) = match fitted.signum() * agreement.signum() {
                1 if tally.is_settled() => (fitted * agreement.abs(), Confidence::Confirmed),
                1 => (fitted * agreement.abs(), Confidence::Leaning),
                _ => (Fx::ZERO, Confidence::Unstable),
            };
            let lead = rows.iter().map(|(row, times)| row[axis as usize] * times).sum();
            let mean_lead = Fx::ratio(lead, tally.count());
            Some(Reading { axis, weight, tally, mean_lead, confidence })
        };
        Trait::ALL.into_iter().filter_map(reading).collect()
    }

    /// The weights of [`Judgements::fit`].
    pub fn taste(&self) -> Taste {
        let mut taste = Taste::default();
        self.fit().iter().for_each(|reading| taste.0[reading.axis as usize] = reading.weight);
        taste
    }

    /// How many of the answers are no person's.
    pub fn automatic(&self) -> usize {
        self.0.iter().filter(|judgement| judgement.answer.by != Voter::Person).count()
    }

    /// Every reason to doubt them.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut uses = BTreeMap::<_, usize>::new();
        self.decided().flatten().for_each(|one| *uses.entry(one.key()).or_default() += 1);
        let most = uses.into_values().max().unwrap_or(0);
        let sides = Tally::of(self.0.iter().filter_map(|old| Some(old.answer.pick?.sign())));
        let varied = Trait::ALL.iter().filter(|&&axis| self.tally(axis).count() > 0).count();
        let (decided, automatic) = (self.decided().count(), self.automatic());
        // More than two standard deviations from even.
        let is_biased = i64::from(sides.higher - sides.lower).pow(2) > 4 * i64::from(sides.count());
        [
            (most > Survey::MOST_USES).then_some(Warning::Spread(most)),
            is_biased.then_some(Warning::Side(sides.lower, sides.higher)),
            (decided < 4 * varied).then_some(Warning::Thin(decided, varied)),
            (automatic > 0).then_some(Warning::Auto(automatic)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
