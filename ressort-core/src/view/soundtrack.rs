//! What a run sounds like, with no device.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Playable, Stage};
use crate::Diagnostic;
use crate::audio::{Clip, Frame, Hearing, Mixer, SampleRate, level, peak};
use crate::replay::{Driver, Playback, Tape};
use crate::sim::{Sim, Tick};

/// Each end is faded over this many frames, since a sound may be cut there.
const FADE: usize = 220;

/// Plays `stage` to the end of `steps`, and gives `hear` the sound of each of them.
fn mix<G: Playable>(
    stage: &mut Stage<G>,
    driver: &mut dyn Driver<G>,
    steps: Range<Tick>,
    hear: &mut dyn FnMut(&mut [Frame]),
) {
    let (mut mixer, first) = (Mixer::default(), steps.start.max(stage.sim().played()));
    while stage.sim().played() < steps.end {
        let step = stage.sim().played();
        stage.step(&driver.drive(stage.sim()));
        stage.sound(&mut mixer);
        if step + Tick(1) < first {
            mixer.skip_step();
            continue;
        }
        // The limiter looks ahead, so it needs the step before the first, or the sound would break in after a silence.
        let mut frames = [[0; 2]; Mixer::STEP];
        mixer.mix(&mut frames);
        if step < first {
            continue;
        } else if step == first {
            fade_in(frames.iter_mut());
        }
        if stage.sim().played() == steps.end {
            fade_in(frames.iter_mut().rev());
        }
        hear(&mut frames);
    }
}

fn fade_in<'a>(frames: impl Iterator<Item = &'a mut Frame>) {
    for (frame, gone) in frames.zip(0..FADE as i32) {
        *frame = frame.map(|sample| (i32::from(sample) * gone / FADE as i32) as i16);
    }
}

/// Plays `tape` on `stage`, and gives the sound of these `steps`, levelled. It is exactly as long
/// as they are. A [`Soundtrack`] gives a long one without holding it.
pub fn soundtrack<G: Playable>(stage: &mut Stage<G>, tape: &Tape, steps: Range<Tick>) -> Clip {
    let (mut frames, steps) = (Vec::new(), steps.start..steps.end.min(tape.len()));
    mix(stage, &mut tape.clone(), steps, &mut |step| frames.extend_from_slice(step));
    Clip::stereo(SampleRate::ENGINE, frames).levelled()
}

/// The sound of some steps of a replay, levelled. It holds no samples, and plays the run again
/// whenever they are asked for.
#[derive(Debug)]
pub struct Soundtrack<'a, G: Playable> {
    start: Sim<G>,
    playback: Playback<'a>,
    steps: Range<Tick>,
    peak: i32,
}

impl<'a, G: Playable> Soundtrack<'a, G> {
    /// Plays `sim` and `playback` to the end of `steps`, to find how loud those are.
    ///
    /// # Errors
    /// If the view's art does not load.
    pub fn new(
        sim: &mut Sim<G>,
        playback: &mut Playback<'a>,
        steps: Range<Tick>,
    ) -> Result<Self, Diagnostic> {
        let mut track = Self { start: sim.clone(), playback: playback.clone(), steps, peak: 0 };
        let mut stage = Stage::new(sim.clone())?;
        mix(&mut stage, playback, track.steps.clone(), &mut |step| {
            track.peak = track.peak.max(peak(step.as_flattened()));
        });
        sim.restore(stage.sim());
        Ok(track)
    }

    /// How many frames it has, at [`SampleRate::ENGINE`].
    pub fn frame_count(&self) -> usize {
        (self.steps.end - self.steps.start.max(self.start.played())).0 as usize * Mixer::STEP
    }

    /// Gives `hear` all of it, a step at a time.
    pub fn play(&self, hear: &mut dyn FnMut(&[Frame])) {
        // The view has loaded once already, from the same run.
        let Ok(mut stage) = Stage::new(self.start.clone()) else { return };
        mix(&mut stage, &mut self.playback.clone(), self.steps.clone(), &mut |step| {
            level(step.as_flattened_mut(), self.peak);
            hear(step);
        });
    }

    /// Measures it, as [`Hearing::of`] does a clip.
    pub fn hearing(&self) -> Hearing {
        Hearing::of_recital(SampleRate::ENGINE, 2, false, &|hear| self.play(hear))
    }
}
