//! What a search may spend, and what it has.

use crate::math::Seed;

/// What a search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// It stops after the round in which it passes this many steps of the game.
    pub steps: u64,
    /// Roughly the most bytes that it takes. It needs room for [`Budget::LEAST_SNAPSHOTS`].
    pub memory: usize,
    /// Of its own choices. The run's seed is the run's.
    pub seed: Seed,
}

impl Budget {
    /// A search holds this many snapshots, however little memory it is given.
    pub const LEAST_SNAPSHOTS: usize = 4;

    /// So many steps, in 256 MB.
    pub const fn steps(steps: u64) -> Self {
        Self { steps, memory: 256 << 20, seed: Seed(0) }
    }
}

crate::state! {
    /// How far a search has got.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Tally {
        /// The steps that it has played.
        pub steps: u64,
        /// How often it has found somewhere new. For a proof, that is a state.
        pub cells: u64,
        /// The highest [progress](crate::sim::Whereabouts::progress) that it has seen, or else the most that has changed for good.
        pub progress: u32,
    }
}
