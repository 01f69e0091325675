//! What a run sounds like, with no device.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Playable, Stage};
use crate::audio::{Clip, Mixer, SampleRate};
use crate::replay::Tape;
use crate::sim::Tick;

/// Each end is faded over this many frames, since a sound may be cut there.
const FADE: usize = 220;

/// Plays `tape` on `stage`, and gives the sound of these `steps`, levelled. It is exactly as long
/// as they are.
pub fn soundtrack<G: Playable>(stage: &mut Stage<G>, tape: &Tape, steps: Range<Tick>) -> Clip {
    let (mut mixer, mut frames) = (Mixer::default(), Vec::new());
    while let Some(inputs) =
        tape.at(stage.sim().frame()).filter(|_| stage.sim().frame() < steps.end)
    {
        let (is_heard, done) = (stage.sim().frame() >= steps.start, frames.len());
        stage.step(inputs);
        stage.sound(&mut mixer);
        if is_heard {
            frames.resize(done + Mixer::STEP, [0; 2]);
            mixer.mix(&mut frames[done..]);
        } else {
            mixer.skip_step();
        }
    }
    for _ in 0..2 {
        for (frame, gone) in frames.iter_mut().zip(0..FADE as i32) {
            *frame = frame.map(|sample| (i32::from(sample) * gone / FADE as i32) as i16);
        }
        frames.reverse();
    }
    Clip::stereo(SampleRate::ENGINE, frames).levelled()
}
