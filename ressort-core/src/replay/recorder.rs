//! Making a replay as a run is played.

use super::{Header, Replay, Tape};
use crate::sim::{Game, Input, Scene, Sim, Tick};

/// Builds a [`Replay`]. Make it at frame 0 and call [`record`](Recorder::record) after each step.
///
/// It takes the input from the simulation, after filtering, so what is recorded is exactly what was
/// played. At [`Tick::LONGEST_RUN`] it ends the replay and records no more.
#[derive(Clone, Debug)]
pub struct Recorder {
    replay: Replay,
    /// The steps since the last checkpoint.
    pending: Tape,
    interval: Tick,
}

impl Recorder {
    /// Starts recording `sim`, with a checkpoint each second. Unless its scene is one of `shipped`,
    /// the scene goes inside the replay.
    ///
    /// # Panics
    /// If `sim` is past frame 0, since the replay could never verify.
    pub fn new<G: Game>(sim: &Sim<G>, shipped: &[Scene]) -> Self {
        assert_eq!(sim.frame(), Tick::ZERO, "a recording starts at frame 0");
        let (world, scene) = (sim.world(), sim.world().scene());
        let mut header =
            Header::new(G::ID, world.rules(), world.seed(), &scene.name, world.scene_digest());
        header.scene = (!shipped.contains(scene)).then(|| scene.clone());
        Self { replay: Replay::new(header), pending: Tape::default(), interval: Tick::SECOND }
    }

    /// Has it make a checkpoint after each `interval`. With 1, a desync is found to the frame.
    #[must_use]
    pub fn every(self, interval: Tick) -> Self {
        Self { interval, ..self }
    }

    /// Marks the replay as played by a person.
    #[must_use]
    pub fn live(mut self) -> Self {
        self.replay.header.live = true;
        self
    }

    /// Notes the step that `sim` has just played.
    pub fn record<G: Game>(&mut self, sim: &Sim<G>) {
        if self.replay.end.is_some() {
            return;
        }
        self.pending.push(Tick(1), sim.inputs());
        if sim.frame() >= Tick::LONGEST_RUN {
            self.finish(sim);
        } else if self.pending.len() >= self.interval {
            self.replay.append(&self.pending, sim.checksum().short());
            self.pending.clear();
        }
    }

    /// Plays all of `tape` on `sim`, and notes each step.
    pub fn play<G: Game>(&mut self, sim: &mut Sim<G>, tape: &Tape) {
        for inputs in tape.steps() {
            sim.step(inputs);
            self.record(sim);
        }
    }

    /// Ends the recording on a step that panics. It has no checksum, so the replay is incomplete,
    /// and playing it panics again.
    pub fn finish_in_panic(&mut self, inputs: &[Input]) -> &Replay {
        if self.replay.end.is_none() {
            self.pending.push(Tick(1), inputs);
            self.replay.append(&core::mem::take(&mut self.pending), 0);
        }
        &self.replay
    }

    /// The run up to its last checkpoint.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Ends the recording where `sim` is, and returns the whole run.
    pub fn finish<G: Game>(&mut self, sim: &Sim<G>) -> &Replay {
        if self.replay.end.is_none() {
            let checksum = sim.checksum();
            self.replay.append(&self.pending, checksum.short());
            self.replay.end = Some(checksum);
        }
        &self.replay
    }
}
