//! One tune at a time, each fading into the next.

use super::{Cue, Mixer, VoiceId};
use crate::audio::Clip;
use crate::math::Fx;

/// How far a tune fades in a step: all the way in a second.
const FADE: Fx = Fx::ratio(1, 60);

pub(super) struct Tune {
    clip: Clip,
    voice: Option<VoiceId>,
    gain: Fx,
}

impl Mixer {
    /// Keeps `tune` going round, or else no music. Call it at every step. Each tune fades in and out over a second.
    pub fn play_music(&mut self, tune: Option<&Clip>) {
        let is_wanted = |it: &Tune| tune.is_some_and(|tune| tune.is_shared_with(&it.clip));
        if let Some(clip) = tune.filter(|_| !self.tunes.iter().any(is_wanted)) {
            self.tunes.push(Tune { clip: clip.clone(), voice: None, gain: Fx::ZERO });
        }
        for it in &mut self.tunes {
            it.gain = it.gain.approach(if is_wanted(it) { Fx::ONE } else { Fx::ZERO }, FADE);
        }
        self.set_music_volume(self.music_volume);
    }

    /// Sets the gain of [the music](Mixer::play_music), from 0 to 1.
    pub fn set_music_volume(&mut self, volume: Fx) {
        self.music_volume = volume.clamp(Fx::ZERO, Fx::ONE);
        let mut tunes = core::mem::take(&mut self.tunes);
        tunes.retain_mut(|it| {
            self.sustain(&mut it.voice, &it.clip, Cue::LOOP.scaled(it.gain * self.music_volume));
            it.gain > Fx::ZERO
        });
        self.tunes = tunes;
    }
}
