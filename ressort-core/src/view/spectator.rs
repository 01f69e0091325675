//! Who hears of the runs of a session.

use alloc::{format, string::String, vec::Vec};

use super::{Preferences, Slot};
use crate::replay::{Recorder, Replay, Verdict};
use crate::sim::{Game, Input, Scene, Sim, Tick};

/// Follows the runs of a [`Session`](super::Session), to record or to check them. `()` does nothing.
pub trait Spectator<G: Game> {
    /// A run starts, or a recording has jumped.
    fn began(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// It is about to play a step on these `inputs`. If [`Spectator::stepped`] does not follow, that step panicked.
    fn stepping(&mut self, inputs: &[Input]) {
        let _ = inputs;
    }

    /// It has played a step.
    fn stepped(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// It will play no more. This comes once for each run, however the run or the loop ends.
    fn ended(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// The person or a save point has asked for `sim` to be saved. Return whether it was. The session then
    /// keeps it too, until it ends.
    fn save(&mut self, sim: &Sim<G>) -> bool {
        let _ = sim;
        true
    }

    /// The run that an earlier session saved. It is asked for if the person loads before anything is saved.
    fn load(&mut self) -> Option<Sim<G>> {
        None
    }

    /// What each save slot holds, for a game with [menus](super::Playable::MENUS). With none, the title only starts a new game.
    fn slots(&mut self) -> Vec<Slot> {
        Vec::new()
    }

    /// From now on, [`save`](Spectator::save) and [`load`](Spectator::load) are about this one of those.
    fn use_slot(&mut self, slot: usize) {
        let _ = slot;
    }

    /// What the player had set in the menus when an earlier session ended.
    fn preferences(&mut self) -> Preferences {
        Preferences::default()
    }

    /// The player has changed those.
    fn keep(&mut self, preferences: &Preferences) {
        let _ = preferences;
    }

    /// A run to play in place of this one, such as that of a scene that has been edited. It is
    /// asked at each refresh.
    fn replacement(&mut self) -> Option<Sim<G>> {
        None
    }

    /// Something that the person should read, shown along the bottom of the picture.
    fn notice(&self) -> Option<&str> {
        None
    }
}

impl<G: Game> Spectator<G> for () {}

/// A spectator that records each run in memory.
#[derive(Clone, Debug)]
pub struct Recordings {
    shipped: Vec<Scene>,
    current: Option<Recorder>,
    /// The runs that have ended, for you to take.
    pub finished: Vec<Replay>,
}

impl Recordings {
    /// Records nothing yet. `shipped` is as for [`Recorder::new`].
    pub fn new(shipped: Vec<Scene>) -> Self {
        Self { shipped, current: None, finished: Vec::new() }
    }

    /// The run that is being played, up to its last checkpoint.
    pub fn current(&self) -> Option<&Replay> {
        self.current.as_ref().map(Recorder::replay)
    }
}

impl<G: Game> Spectator<G> for Recordings {
    fn began(&mut self, sim: &Sim<G>) {
        self.current = Some(Recorder::new(sim, &self.shipped).live());
    }

    fn stepped(&mut self, sim: &Sim<G>) {
        self.current.iter_mut().for_each(|recorder| recorder.record(sim));
    }

    fn ended(&mut self, sim: &Sim<G>) {
        self.finished.extend(self.current.take().map(|mut recorder| recorder.finish(sim).clone()));
    }
}

/// A spectator for a recording. It says when what is on screen stops being the recorded run, and when that run is over.
#[derive(Clone, Debug)]
pub struct Commentary {
    verdict: Verdict,
    notice: Option<String>,
}

impl Commentary {
    /// For a recording that has had this `verdict`.
    pub fn new(verdict: Verdict) -> Self {
        Self { verdict, notice: None }
    }

    fn note(&mut self, frame: Tick) {
        let passed = self.verdict.divergence.filter(|found| found.first_divergent_frame <= frame);
        self.notice = passed.map(|found| {
            let (good, bad) = (found.last_good_frame, found.first_divergent_frame);
            format!("This run left the recording between frames {good} and {bad}.")
        });
    }
}

impl<G: Game> Spectator<G> for Commentary {
    fn began(&mut self, sim: &Sim<G>) {
        self.note(sim.played());
    }

    fn stepped(&mut self, sim: &Sim<G>) {
        self.note(sim.played());
    }

    fn ended(&mut self, sim: &Sim<G>) {
        let is_whole = self.verdict.complete && self.verdict.divergence.is_none();
        let how = if is_whole { "ends" } else { "was cut off" };
        self.notice
            .get_or_insert_with(|| format!("The recording {how} here, at frame {}.", sim.played()));
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }
}
