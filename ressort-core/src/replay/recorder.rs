//! Making a replay as a run is played.

use alloc::{string::String, vec::Vec};

use super::save::identify;
use super::{Ending, Header, Replay, RoomRecord, Save, Tape};
use crate::math::Digest;
use crate::sim::{Game, Input, Scene, Sim, Tick};

/// Builds a [`Replay`]. Make it at any frame, and call [`record`](Recorder::record) after each step.
///
/// It takes the input from the simulation, after filtering, so what is recorded is exactly what was
/// played. At [`Tick::LONGEST_RUN`] it ends the replay and records no more.
#[derive(Clone, Debug)]
pub struct Recorder {
    replay: Replay,
    /// The steps since the last checkpoint.
    pending: Tape,
    interval: Tick,
    /// The name and the digest of each scene that need not go inside the replay.
    shipped: Vec<(String, Digest)>,
}

impl Recorder {
    /// Starts recording `sim`, with a checkpoint each second. Each scene that the run needs goes inside the
    /// replay, unless it is one of `shipped` or of [`Game::rooms`]. So does a [`Save`] of a run that is under way.
    ///
    /// # Panics
    /// If that run is too large to save.
    pub fn new<G: Game>(sim: &Sim<G>, shipped: &[Scene]) -> Self {
        let (world, known) = (sim.world(), identify(shipped, sim.world().rules()));
        let first = RoomRecord::of(world, &world.level, &known);
        let mut header = Header::new(G::ID, world.rules(), world.seed(), &first.name, first.digest);
        header.types = Sim::<G>::schema(world.rules())
            .fingerprints()
            .chain(world.atlas.fingerprint())
            .collect();
        let is_under_way = sim.frame() > Tick::ZERO || sim.loaded_at().is_some();
        if is_under_way {
            header.save = Some(Save::of(sim, shipped).expect("the run can be saved"));
        } else {
            // `Game::start` may have gone on to another room.
            let start = world
                .atlas
                .room(&world.atlas.first)
                .map_or(first, |it| RoomRecord::of(world, &it.level, &known));
            (header.scene_name, header.scene_digest, header.scene) =
                (start.name, start.digest, start.scene);
        }
        let (replay, pending) = (Replay::new(header), Tape::default());
        let mut recorder = Self { replay, pending, interval: Tick::SECOND, shipped: known };
        if !is_under_way {
            recorder.note_rooms(sim);
        }
        recorder
    }

    /// Notes the rooms that the last step went into. [`record`](Recorder::record) does, so call it only after a
    /// step that has panicked.
    pub fn note_rooms<G: Game>(&mut self, sim: &Sim<G>) {
        for name in &sim.world().crossings.tried {
            let header = &self.replay.header;
            let mut known = header.rooms.iter().chain(header.save.iter().flat_map(|it| &it.rooms));
            if self.replay.end.is_none()
                && header.scene_name != *name
                && known.all(|it| it.name != *name)
            {
                let room = match sim.world().atlas.room(name) {
                    Ok(site) => RoomRecord::of(sim.world(), &site.level, &self.shipped),
                    Err(_) => RoomRecord::missing(name.clone()),
                };
                self.replay.header.rooms.push(RoomRecord { after: self.replay.frames(), ..room });
            }
        }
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
        self.note_rooms(sim);
        if self.replay.frames() + self.pending.len() >= Tick::LONGEST_RUN {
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
            (self.replay.end, self.replay.ending) = (Some(checksum), Some(Ending::of(sim)));
        }
        &self.replay
    }
}
