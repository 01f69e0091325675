//! Seeded random numbers.

use core::fmt;
use core::ops::RangeInclusive;

use super::{Angle, Fx};
use crate::state;

state! {
    /// What a generator starts from. The same seed gives the same numbers for ever.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Seed(pub u64);
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

state! {
    /// A PCG32 generator (XSH RR).
    ///
    /// The rules draw from the world's own, [`World::rng`](crate::sim::World::rng). A view, bot or
    /// search makes another with [`Rng::stream`], so that what it draws changes no run.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Rng {
        state: u64,
        increment: u64,
    }
}

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: Seed) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many unrelated generators for `seed`. Stream 0 is [`Rng::new`], and the engine's
    /// bots, views and searches use others below 256.
    pub fn stream(seed: Seed, stream: u32) -> Self {
        let increment = u64::from(stream) << 1 | 1;
        let mut rng = Self { state: increment.wrapping_add(seed.0), increment };
        rng.bits();
        rng
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(self.increment);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// A number below `bound`, each as likely as the others. A bound of 0 gives 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's method: redraw the few products that would favour some results.
        let unfair = bound.wrapping_neg().checked_rem(bound).unwrap_or(0);
        loop {
            let product = u64::from(self.bits()) * u64::from(bound);
            if product as u32 >= unfair {
                return (product >> 32) as u32;
            }
        }
    }

    /// A number in `range`. An empty range gives its start.
    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        let offset = match high.max(low).abs_diff(low).checked_add(1) {
            Some(count) => self.below(count),
            None => self.bits(),
        };
        low.wrapping_add_unsigned(offset)
    }

    /// A number from `low` up to, but not including, `high`.
    pub fn between(&mut self, low: Fx, high: Fx) -> Fx {
        low + (high - low).mul_div(Fx::from_bits(self.bits().into()), Fx::from_bits(1 << 32))
    }

    /// True `times` in `out_of`.
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of) < times
    }

    /// Any direction.
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits(self.bits() as i32)
    }

    /// One of `choices`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(u32::try_from(choices.len()).unwrap_or(u32::MAX)) as usize)
    }
}
