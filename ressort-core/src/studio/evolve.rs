//! Finding a walk instead of writing one.
//!
//! A tiny net reads the phase of a leg and gives a [`Manner`]. Its weights are bred against a
//! [`Judge`], and the best is baked to a table, so nothing at run time needs the net. With every
//! weight at 0 it gives the built-in motion, which is therefore in the first generation.

use alloc::vec::Vec;

use super::taste::{Features, Taste};
use super::{Fitness, Judge};
use crate::art::{Manner, Motion, Move};
use crate::jobs::Executor;
use crate::math::{Angle, Fx, Rng, Seed};
use crate::{Diagnostic, fx};

/// The cosine and the sine of the phase, and 1.
const INPUTS: usize = 3;
const HIDDEN: usize = 3;
const OUTPUTS: usize = 8;
/// Each output reads the hidden cells and, directly, the inputs.
const WEIGHTS: usize = HIDDEN * INPUTS + OUTPUTS * (HIDDEN + INPUTS);
/// How many of the best go on unchanged, and how many compete to be each parent.
const ELITE: usize = 2;
const TOURNAMENT: usize = 3;

#[derive(Clone)]
struct Net([Fx; WEIGHTS]);

/// From -1 to 1, and steepest at 0.
fn squashed(value: Fx) -> Fx {
    value / (Fx::ONE + value.abs())
}

impl Net {
    fn manner(&self, phase: Fx) -> Manner {
        let (turn, mut weights) = (Angle::from_degrees(phase * 360), self.0.iter());
        let mut cell = |inputs: &[Fx]| {
            squashed(inputs.iter().zip(&mut weights).map(|(&input, &weight)| input * weight).sum())
        };
        let inputs = [turn.cos(), turn.sin(), Fx::ONE];
        let [a, b, c] = [(); HIDDEN].map(|()| cell(&inputs));
        let mut output = |most: Fx| cell(&[a, b, c, inputs[0], inputs[1], inputs[2]]) * most;
        Manner {
            stride: output(fx!(0.4)),
            lift: output(fx!(0.2)),
            advance: output(fx!(0.25)),
            roll: output(fx!(0.6)),
            shoulder: output(fx!(0.6)),
            elbow: output(fx!(0.5)),
            sink: output(fx!(0.06)),
            lean: output(fx!(0.12)),
        }
    }

    /// A child with each weight from either parent, and a few of them nudged by up to `reach`.
    fn bred(&self, other: &Self, reach: Fx, rng: &mut Rng) -> Self {
        Self(core::array::from_fn(|at| {
            let inherited = if rng.chance(1, 2) { self.0[at] } else { other.0[at] };
            inherited + if rng.chance(1, 6) { rng.between(-reach, reach) } else { Fx::ZERO }
        }))
    }
}

/// A motion and its marks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contender {
    /// The table.
    pub motion: Motion,
    /// Its marks.
    pub fitness: Fitness,
    /// What it is ranked by: its fitness, or under a taste, half of that and the taste's liking.
    pub score: Fx,
}

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evolved {
    /// The built-in motion.
    pub incumbent: Contender,
    /// The best that was found of those that skate no more than it. It may be the same.
    pub champion: Contender,
}

impl Evolved {
    /// By how much the champion is better.
    pub fn margin(&self) -> Fx {
        self.champion.score - self.incumbent.score
    }
}

/// How long and how widely to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evolution {
    /// Of its choices. One seed gives one champion, with any executor on any CPU.
    pub seed: Seed,
    /// How many times the population is bred.
    pub generations: u32,
    /// How many nets each generation has.
    pub population: u16,
    /// How many frames each motion has.
    pub frames: u16,
    /// Whose liking counts too.
    pub taste: Option<Taste>,
}

impl Default for Evolution {
    fn default() -> Self {
        Self {
            seed: Seed(1),
            generations: 24,
            population: 36,
            frames: Move::FRAMES as u16,
            taste: None,
        }
    }
}

impl Evolution {
    /// Searches. `progress` hears of each generation as it ends, from 1, and of the best so far.
    ///
    /// # Errors
    /// If no motion can have that many frames, or a job panics.
    pub fn run(
        &self,
        judge: &Judge<'_>,
        executor: &impl Executor,
        mut progress: impl FnMut(u32, &Contender),
    ) -> Result<Evolved, Diagnostic> {
        let features = |taste| {
            let usual = judge.kind().motion(judge.puppet(), self.frames.into());
            usual.map(|usual| (taste, Features::of(judge, &usual)))
        };
        let taste = self.taste.map(features).transpose()?;
        let try_out = |net: &Net| {
            let motion = judge
                .kind()
                .mannered(judge.puppet(), self.frames.into(), &|phase| net.manner(phase))?;
            let fitness = judge.mark(&motion);
            let score = taste.map_or(fitness.total(), |(taste, usual)| {
                fitness.total() / 2 + taste.liking(Features::of(judge, &motion), usual)
            });
            Ok::<_, Diagnostic>(Contender { motion, fitness, score })
        };
        let (plain, mut rng) = (Net([Fx::ZERO; WEIGHTS]), Rng::new(self.seed));
        let incumbent = try_out(&plain)?;
        let mut ranked = alloc::vec![(plain, incumbent.clone())];
        for generation in 1..=self.generations {
            // Wide steps first, and finer ones as it closes in.
            let reach =
                fx!(0.9).lerp(fx!(0.2), Fx::int(generation as i32) / self.generations as i32);
            let parent = |rng: &mut Rng| {
                &ranked[(0..TOURNAMENT).map(|_| rng.below(ranked.len() as u32)).min().unwrap_or(0)
                    as usize]
                    .0
            };
            let brood = usize::from(self.population).saturating_sub(ELITE).max(1);
            let nets: Vec<Net> = (0..brood)
                .map(|_| parent(&mut rng).bred(parent(&mut rng), reach, &mut rng))
                .collect();
            let results = executor.run(nets.len(), |number| try_out(&nets[number]));

            ranked.truncate(ELITE);
            for (net, result) in nets.into_iter().zip(results) {
                ranked.push((
                    net,
                    result.map_err(|panic| {
                        Diagnostic::new(alloc::format!("{panic}"), "report this as a bug")
                    })??,
                ));
            }
            ranked.sort_by_key(|(_, Contender { fitness, score, .. })| {
                (fitness.skated > incumbent.fitness.skated, -*score)
            });
            progress(generation, &ranked[0].1);
        }
        Ok(Evolved { incumbent, champion: ranked.swap_remove(0).1 })
    }
}
