//! Proving that a replay reproduces.

use super::{Replay, ReplayError};
use crate::math::Digest;
use crate::sim::{Game, Scene, Tick};

/// Where a run stopped agreeing with its replay. The cause lies between the two frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// How many checkpoints disagree. The end counts with the last one.
    pub mismatched: u32,
    /// The checkpoint before the first that disagrees, or 0.
    pub last_good_frame: Tick,
    /// The first that disagrees.
    pub first_divergent_frame: Tick,
}

/// What playing a replay showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The replay has its end.
    pub complete: bool,
    /// How many steps were played.
    pub frames: Tick,
    /// How many checkpoints were compared.
    pub checkpoints: u32,
    /// The checksum that the run arrived at.
    pub checksum: Digest,
    /// `None` if every checkpoint agreed.
    pub divergence: Option<Divergence>,
}

impl Verdict {
    /// Whether the whole run reproduced.
    pub fn verified(&self) -> bool {
        self.complete && self.divergence.is_none()
    }
}

/// Plays `replay` with no view and compares every checkpoint. `shipped` are the game's own scenes.
///
/// # Errors
/// If it cannot be played at all. A run that plays and disagrees is a [`Verdict`], not an error.
pub fn verify<G: Game>(replay: &Replay, shipped: &[Scene]) -> Result<Verdict, ReplayError> {
    let mut sim = replay.header.start::<G>(shipped)?;
    replay.tape().runs().try_for_each(|(_, inputs)| G::CONTROLS.check(inputs))?;

    let mut divergence: Option<Divergence> = None;
    let mut diverge = |last_good_frame, first_divergent_frame| {
        let first = Divergence { mismatched: 0, last_good_frame, first_divergent_frame };
        divergence.get_or_insert(first).mismatched += 1;
    };
    let bad_end =
        |frame, checksum| frame == replay.frames() && replay.end.is_some_and(|end| end != checksum);
    let mut checksum = sim.checksum();
    if bad_end(Tick::ZERO, checksum) {
        diverge(Tick::ZERO, Tick::ZERO);
    }
    for checkpoint in replay.checkpoints() {
        let from = sim.frame();
        for (steps, inputs) in replay.tape().runs_in(from..checkpoint.frame) {
            for _ in 0..steps.0 {
                sim.step(inputs);
            }
        }
        checksum = sim.checksum();
        if checkpoint.check != checksum.short() || bad_end(checkpoint.frame, checksum) {
            diverge(from, checkpoint.frame);
        }
    }
    let checkpoints = replay.checkpoints().len() as u32;
    Ok(Verdict {
        complete: replay.end.is_some(),
        frames: sim.frame(),
        checkpoints,
        checksum,
        divergence,
    })
}
