//! Going to any frame of a recording at once.

use alloc::{vec, vec::Vec};

use super::Tape;
use crate::sim::{Game, Sim, Tick};

const MOST_KEYFRAMES: u32 = 512;
const MOST_BYTES: usize = 128 << 20;

/// A tape, and snapshots along it, which are a second apart or more. However long the tape and
/// however large the world, it keeps at most 512 of them, in about 128 MB.
#[derive(Debug)]
pub struct Timeline<'a, G: Game> {
    tape: &'a Tape,
    keyframes: Vec<Sim<G>>,
    stride: u32,
}

impl<'a, G: Game> Timeline<'a, G> {
    /// Plays all of `tape` once from `start`.
    pub fn new(start: &Sim<G>, tape: &'a Tape) -> Self {
        let mut stride = tape.len().0.div_ceil(MOST_KEYFRAMES - 1).max(Tick::RATE);
        let (mut sim, mut keyframes) = (start.clone(), vec![start.clone()]);
        let mut bytes = start.snapshot_bytes();
        for (frame, inputs) in (1_u32..).zip(tape.steps()) {
            sim.step(inputs);
            if frame.is_multiple_of(stride) {
                keyframes.push(sim.clone());
                bytes += sim.snapshot_bytes();
            }
            if bytes > MOST_BYTES && keyframes.len() > 1 {
                keyframes = keyframes.into_iter().step_by(2).collect();
                (stride, bytes) = (stride * 2, keyframes.iter().map(Sim::snapshot_bytes).sum());
            }
        }
        Self { tape, keyframes, stride }
    }

    /// Its input.
    pub fn tape(&self) -> &'a Tape {
        self.tape
    }

    /// The run after `frame` steps of the tape, or at the tape's end: exactly as playing there would leave it.
    pub fn at(&self, frame: Tick) -> Sim<G> {
        let frame = frame.min(self.tape.len());
        let mut sim = self.keyframes[(frame.0 / self.stride) as usize].clone();
        for (steps, inputs) in self.tape.runs_in(Tick(frame.0 - frame.0 % self.stride)..frame) {
            (0..steps.0).for_each(|_| _ = sim.step(inputs));
        }
        sim
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    state! {
        /// Its state has as many parts as its seed says.
        #[derive(Clone)]
        struct Ballast { parts: Vec<u8> }
    }

    impl Game for Ballast {
        const ID: &str = "ballast";
        const CONTROLS: Controls = Controls::new(&[]);
        type Role = ();
        type Event = ();

        fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
            Ok(Self { parts: vec![0; world.seed().0 as usize] })
        }

        fn step(&mut self, _: &mut World<()>, _: &[Input], _: &mut Events<()>) {}
    }

    #[test]
    fn a_long_tape_or_a_large_world_gets_fewer_keyframes_and_every_frame_is_still_there() {
        for (parts, seconds, kept) in [(0, 10, 11), (0, 3600, 511), (1 << 20, 20, 6)] {
            let start = Sim::<Ballast>::new(&Scene::new("void"), Seed(parts)).unwrap();
            let tape = Tape::from_iter([(Tick::seconds(seconds), &[][..])]);
            let timeline = Timeline::new(&start, &tape);
            assert_eq!(timeline.keyframes.len(), kept);
            for frame in [0, 239, 240, tape.len().0 - 1, tape.len().0].map(Tick) {
                assert_eq!(timeline.at(frame).frame(), frame);
            }
        }
    }
}
