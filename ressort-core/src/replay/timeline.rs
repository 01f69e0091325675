//! Going to any frame of a recording at once.

use alloc::{vec, vec::Vec};

use super::Tape;
use crate::sim::{Game, Sim, Tick};

/// A tape, and snapshots along it.
#[derive(Debug)]
pub struct Timeline<'a, G: Game> {
    tape: &'a Tape,
    keyframes: Vec<Sim<G>>,
    stride: u32,
}

impl<'a, G: Game> Timeline<'a, G> {
    /// However long the tape, it keeps no more snapshots than this. They are a second apart, or more.
    #[doc(hidden)]
    pub const MOST_KEYFRAMES: usize = 512;

    /// Plays all of `tape` once from `start`.
    ///
    /// # Panics
    /// If that is past frame 0.
    pub fn new(start: &Sim<G>, tape: &'a Tape) -> Self {
        assert_eq!(start.frame(), Tick::ZERO, "a tape starts at frame 0");
        let stride = tape.len().0.div_ceil(Self::MOST_KEYFRAMES as u32 - 1).max(Tick::RATE);
        let (mut sim, mut keyframes) = (start.clone(), vec![start.clone()]);
        for (frame, inputs) in (1_u32..).zip(tape.steps()) {
            sim.step(inputs);
            keyframes.extend(frame.is_multiple_of(stride).then(|| sim.clone()));
        }
        Self { tape, keyframes, stride }
    }

    /// Its input.
    pub fn tape(&self) -> &'a Tape {
        self.tape
    }

    /// How many snapshots it keeps.
    #[doc(hidden)]
    pub fn keyframes(&self) -> usize {
        self.keyframes.len()
    }

    /// The run at `frame`, or at the tape's end: exactly as playing there would leave it.
    pub fn at(&self, frame: Tick) -> Sim<G> {
        let frame = frame.min(self.tape.len());
        let mut sim = self.keyframes[(frame.0 / self.stride) as usize].clone();
        for (steps, inputs) in self.tape.runs_in(sim.frame()..frame) {
            (0..steps.0).for_each(|_| _ = sim.step(inputs));
        }
        sim
    }
}
