//! Proving that a replay reproduces.

use super::{Driver, Replay, ReplayError};
use crate::math::Digest;
use crate::sim::{Game, Input, Inputs, Scene, Sim, Tick};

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

/// A place in a replay. It hands out the input step by step, and compares each checkpoint that the
/// run passes, so whatever plays a replay through it has verified that replay too.
///
/// It is a [`Driver`], which is idle after the replay's end.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    replay: &'a Replay,
    /// How many steps have been handed out, and how many of those the run is known to have survived.
    handed_out: Tick,
    played: Tick,
    /// How many checkpoints are behind it, and the checksum at the last of them.
    compared: usize,
    checksum: Digest,
    divergence: Option<Divergence>,
}

impl<'a> Playback<'a> {
    /// The start of `replay`, for the run that [`Header::start`](super::Header::start) gave.
    ///
    /// # Errors
    /// If the replay has input that the game does not read.
    pub fn new<G: Game>(replay: &'a Replay, start: &Sim<G>) -> Result<Self, ReplayError> {
        replay.tape().runs().try_for_each(|(_, inputs)| G::CONTROLS.check(inputs))?;
        let mut playback = Self {
            replay,
            handed_out: Tick::ZERO,
            played: Tick::ZERO,
            compared: 0,
            checksum: start.checksum(),
            divergence: None,
        };
        if playback.has_wrong_end() {
            playback.diverge(Tick::ZERO);
        }
        Ok(playback)
    }

    /// What it plays.
    pub fn replay(&self) -> &'a Replay {
        self.replay
    }

    /// The input for the step that `sim` plays next, or `None` at the end. `sim` must have played all
    /// that was handed out before.
    pub fn next_inputs<G: Game>(&mut self, sim: &Sim<G>) -> Option<&'a [Input]> {
        self.compare(sim);
        let inputs = self.replay.tape().at(self.handed_out)?;
        self.handed_out = self.handed_out + Tick(1);
        Some(inputs)
    }

    /// Plays `sim` on until it has had `end` steps of the replay, or all of them.
    pub fn play_to<G: Game>(&mut self, sim: &mut Sim<G>, end: Tick) {
        self.compare(sim);
        for (steps, inputs) in self.replay.tape().runs_in(self.handed_out..end) {
            for _ in 0..steps.0 {
                self.handed_out = self.handed_out + Tick(1);
                sim.step(inputs);
                self.compare(sim);
            }
        }
    }

    /// Plays the rest on `sim`, and gives the verdict on the whole replay.
    pub fn finish<G: Game>(&mut self, sim: &mut Sim<G>) -> Verdict {
        self.play_to(sim, self.replay.frames());
        self.verdict()
    }

    /// The verdict if the run goes no further, as after a panic. A checkpoint that it has not
    /// reached counts against it, except that of the step on which a recording of a panic ends.
    pub fn verdict(&self) -> Verdict {
        let mut last = self.clone();
        let ends_in_panic = self.replay.end.is_none() && self.handed_out == self.replay.frames();
        if !ends_in_panic && let Some(missed) = self.replay.checkpoints().get(self.compared) {
            last.diverge(missed.frame);
        }
        Verdict {
            complete: self.replay.end.is_some(),
            frames: self.played,
            checkpoints: self.compared as u32,
            checksum: self.checksum,
            divergence: last.divergence,
        }
    }

    #[inline]
    fn compare<G: Game>(&mut self, sim: &Sim<G>) {
        self.played = self.handed_out;
        let Some(checkpoint) = self.replay.checkpoints().get(self.compared) else { return };
        if checkpoint.frame == self.played {
            self.checksum = sim.checksum();
            if checkpoint.check != self.checksum.short() || self.has_wrong_end() {
                self.diverge(checkpoint.frame);
            }
            self.compared += 1;
        }
    }

    fn has_wrong_end(&self) -> bool {
        self.played == self.replay.frames()
            && self.replay.end.is_some_and(|end| end != self.checksum)
    }

    fn diverge(&mut self, first_divergent_frame: Tick) {
        let last_good = self.replay.checkpoints()[..self.compared].last();
        let last_good_frame = last_good.map_or(Tick::ZERO, |checkpoint| checkpoint.frame);
        let first = Divergence { mismatched: 0, last_good_frame, first_divergent_frame };
        self.divergence.get_or_insert(first).mismatched += 1;
    }
}

impl<G: Game> Driver<G> for Playback<'_> {
    fn drive(&mut self, sim: &Sim<G>) -> Inputs {
        self.next_inputs(sim).map_or(Inputs::IDLE, Inputs::new)
    }
}

/// Plays `replay` with no view and compares every checkpoint. `shipped` are the game's own scenes.
///
/// # Errors
/// If it cannot be played at all. A run that plays and disagrees is a [`Verdict`], not an error, unless
/// [a change to the game](super::Header::undeclared_change) explains that.
pub fn verify<G: Game>(replay: &Replay, shipped: &[Scene]) -> Result<Verdict, ReplayError> {
    let mut sim = replay.header.start::<G>(shipped)?;
    let verdict = Playback::new(replay, &sim)?.finish(&mut sim);
    match verdict.divergence.and_then(|_| replay.header.undeclared_change::<G>()) {
        Some(change) => Err(ReplayError::Undeclared(change)),
        None => Ok(verdict),
    }
}
