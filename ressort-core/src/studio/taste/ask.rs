//! Choosing the next pair.

use alloc::vec::Vec;

use super::{Answer, Candidate, Features, Judgement, Judgements, Style, Trait, Voter};
use crate::art::{Cel, Motion};
use crate::math::{Fx, Rng, Seed};
use crate::sim::Side;
use crate::studio::Judge;
use crate::{Diagnostic, fx};

/// How many pairs of one kind are drawn before that kind is given up.
const TRIES: usize = 24;

/// Two motions to choose between. Each array has the left one, then the right one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// What they are.
    pub pair: [Candidate; 2],
    /// Their tables.
    pub motions: [Motion; 2],
    /// Their pictures.
    pub frames: [Vec<Cel>; 2],
    /// The share of their pixels that differ, frame for frame.
    pub difference: Fx,
    seed: Seed,
}

impl Question {
    /// The record of it with `answer`.
    pub fn answered(&self, answer: Answer) -> Judgement {
        Judgement { pair: self.pair, seed: self.seed, difference: self.difference, answer }
    }

    /// What the fitness says, marked as no person's answer. It skips a tie.
    pub fn by_fitness(&self, judge: &Judge<'_>) -> Answer {
        let [left, right] = self.motions.each_ref().map(|motion| judge.mark(motion).total());
        let pick = (left != right).then_some(if left > right { Side::Left } else { Side::Right });
        Answer { by: Voter::Auto, pick, flaws: Vec::new() }
    }
}

/// Makes the questions about one figure.
#[non_exhaustive]
#[derive(Debug)]
pub struct Survey<'a> {
    /// Of its choices. With the answers so far, it decides each question.
    pub seed: Seed,
    /// No pair that differs less is asked about: a person would only pick a side.
    pub least_difference: Fx,
    judge: &'a Judge<'a>,
    bases: &'a [Motion],
}

fn difference([left, right]: &[Vec<Cel>; 2]) -> Fx {
    let (mut differing, mut all) = (0i64, 0i64);
    for (frame, one) in left.iter().enumerate() {
        let other = &right[frame * right.len() / left.len()];
        let extra = other.opaque().filter(|&(cell, _)| one.ink(cell).slot().is_none()).count();
        differing +=
            (one.opaque().filter(|&(cell, ink)| other.ink(cell) != ink).count() + extra) as i64;
        all += (one.opaque().count() + extra) as i64;
    }
    // The nearest number to a whole thousandth, which is short in a file.
    Fx::from_bits((differing * 1000 / all.max(1) * Fx::ONE.to_bits() + 500) / 1000)
}

impl<'a> Survey<'a> {
    /// The usual [`Survey::least_difference`].
    pub const LEAST_DIFFERENCE: Fx = fx!(0.12);
    /// How often one candidate is shown at most, so that no tally is a verdict on it alone.
    pub const MOST_USES: usize = 2;

    /// A survey of the styles of `bases`.
    pub fn new(judge: &'a Judge<'a>, bases: &'a [Motion], seed: Seed) -> Self {
        Self { seed, least_difference: Self::LEAST_DIFFERENCE, judge, bases }
    }

    /// The question to ask after `so_far`, or none if no pair that is left differs enough.
    ///
    /// Each axis is tried twice. Then the questions go to the one that is nearest to being settled.
    /// With several bases, every fourth pair sets two of them against each other.
    ///
    /// # Errors
    /// If a candidate is too large to draw.
    pub fn next(&self, so_far: &Judgements) -> Result<Option<Question>, Diagnostic> {
        let (count, mut rng) = (self.bases.len(), Rng::stream(self.seed, so_far.0.len() as u32));
        let mut axes = Trait::ALL.map(|axis| (axis, so_far.tally(axis), rng.bits()));
        axes.sort_by_key(|&(axis, tally, lot)| {
            // A skipped pair counts against its axis, or it would be asked about for ever.
            let shown = so_far.0.iter().filter(|old| old.pair[0].lead(&old.pair[1], axis) != 0);
            let skipped = shown.filter(|old| old.answer.pick.is_none()).count() as i32;
            let tried = tally.count() + skipped;
            let settled = if tally.is_settled() { tried } else { 0 };
            (tried.min(2), settled, 7 * skipped - tally.evidence(), lot)
        });
        let across = (count > 1 && so_far.0.len() % 4 == 3).then_some(Kind::Bases);
        let kinds = across.into_iter().chain(axes.map(|(axis, ..)| Kind::Axis(axis)));
        if count == 0 {
            return Ok(None);
        }
        for kind in kinds.chain([Kind::Any]).flat_map(|kind| [kind; TRIES]) {
            let (base, style) = (rng.below(count as u32) as usize, Style::random(&mut rng));
            let mut pair = match kind {
                Kind::Axis(axis) => style.ends(axis).map(|style| (base, style)),
                Kind::Bases => {
                    let other = (base + 1 + rng.below(count as u32 - 1) as usize) % count;
                    [(base, style), (other, style)]
                }
                Kind::Any => [(base, style), (base, Style::random(&mut rng))],
            };
            pair.rotate_left(rng.below(2) as usize);
            if let Some(question) = self.question(pair, so_far)? {
                return Ok(Some(question));
            }
        }
        Ok(None)
    }

    fn question(
        &self,
        pair: [(usize, Style); 2],
        so_far: &Judgements,
    ) -> Result<Option<Question>, Diagnostic> {
        let keys = pair.map(|(base, style)| (self.bases[base].digest(), style));
        let shows = |old: &Judgement, key| old.pair.iter().any(|one| (one.base, one.style) == key);
        let uses = |key| so_far.0.iter().filter(|old| shows(old, key)).count();
        if keys[0] == keys[1]
            || keys.into_iter().any(|key| uses(key) >= Self::MOST_USES)
            || so_far.0.iter().any(|old| keys.into_iter().all(|key| shows(old, key)))
        {
            return Ok(None);
        }
        let [left, right] = pair.map(|(base, style)| style.apply(self.judge, &self.bases[base]));
        let (motions, puppet) = ([left?, right?], self.judge.puppet());
        let [left, right] = motions.each_ref().map(|motion| {
            let frames =
                (0..motion.frame_count()).map(|frame| puppet.draw(&puppet.pose(motion, frame)));
            frames.collect::<Result<Vec<_>, _>>()
        });
        let frames = [left?, right?];
        let difference = difference(&frames);
        let pair = [0, 1].map(|side| Candidate {
            base: keys[side].0,
            style: keys[side].1,
            features: Features::of(self.judge, &motions[side]),
        });
        let question = Question { pair, motions, frames, difference, seed: self.seed };
        Ok((difference >= self.least_difference).then_some(question))
    }
}

/// What the two of a pair differ in.
#[derive(Clone, Copy)]
enum Kind {
    Axis(Trait),
    Bases,
    Any,
}
