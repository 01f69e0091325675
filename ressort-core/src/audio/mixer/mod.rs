//! Many voices in, two channels out.

mod cue;
mod limiter;
mod music;
mod speech;
mod voice;

use alloc::{boxed::Box, string::String, vec::Vec};

pub use cue::{Cue, Listener, Priority};
pub use voice::Stream;

use self::limiter::{BLOCK, Block, Limiter};
use self::speech::Speech;
use self::voice::{Source, Voice};
use super::{Clip, Frame, SampleRate};
use crate::fx;
use crate::math::Fx;
use crate::sim::Tick;

/// What is left of everything else while somebody speaks: 10 dB less.
const DUCKED: Fx = fx!(0.316);
/// How far a gain moves in one block: to duck in 40 ms, and to pause or mute in 10.
const DUCKING: Fx = fx!(0.02);
const FADING: Fx = fx!(0.125);

/// One playing of a clip. No id is used twice, so an old one is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceId(u64);

/// Plays any number of clips at once, at [`SampleRate::ENGINE`] in stereo.
///
/// Every start, stop and change of gain is a short ramp, and a limiter keeps the sum under -1 dB. What
/// comes out does not depend on how much is asked for at a time. It is `Send`, for an audio thread.
pub struct Mixer {
    /// From the oldest to the newest.
    voices: Vec<(VoiceId, Voice)>,
    started: u64,
    speech: Speech,
    tunes: Vec<music::Tune>,
    music_volume: Fx,
    limiter: Limiter,
    ducking: Fx,
    /// The gain of everything, once a block has been mixed.
    fade: Option<Fx>,
    volume: Fx,
    is_muted: bool,
    is_paused: bool,
    /// The last block, and how much of it has been handed out.
    ready: [Frame; BLOCK],
    handed: usize,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            voices: Vec::with_capacity(2 * Self::VOICES),
            started: 0,
            speech: Speech::default(),
            tunes: Vec::new(),
            music_volume: Fx::ONE,
            limiter: Limiter::new(),
            ducking: Fx::ONE,
            fade: None,
            volume: Fx::ONE,
            is_muted: false,
            is_paused: false,
            ready: [[0; 2]; BLOCK],
            handed: BLOCK,
        }
    }
}

impl Mixer {
    /// How many voices play at once, besides speech.
    pub const VOICES: usize = 64;
    /// How many frames one step of the game lasts.
    pub const STEP: usize = (SampleRate::ENGINE.hertz() / Tick::RATE) as usize;
    /// How many frames the limiter holds everything back by.
    pub const DELAY: usize = BLOCK;

    /// Starts `clip`. One that is already playing goes on beside it.
    ///
    /// With every voice taken, the oldest of the lowest priority fades out, unless all outrank `cue`.
    /// Then, or if it would not be heard, nothing starts.
    pub fn play(&mut self, clip: &Clip, cue: Cue) -> Option<VoiceId> {
        self.start(Source::Clip(clip.clone()), cue)
    }

    /// As [`Mixer::play`], for sound that is read as it goes.
    pub fn stream(&mut self, stream: impl Stream + 'static, cue: Cue) -> Option<VoiceId> {
        self.start(Source::Stream(Box::new(stream)), cue)
    }

    fn start(&mut self, source: Source, cue: Cue) -> Option<VoiceId> {
        if cue.gain <= Fx::ZERO && !cue.looped {
            return None;
        } else if self.voices() >= Self::VOICES {
            let sounding =
                self.voices.iter_mut().map(|(_, voice)| voice).filter(|voice| !voice.is_stopping);
            let weakest = sounding.min_by_key(|voice| voice.cue.priority);
            weakest.filter(|voice| voice.cue.priority <= cue.priority)?.is_stopping = true;
            self.voices.retain(|(_, voice)| !voice.is_over());
        }
        self.started += 1;
        self.voices.push((VoiceId(self.started), Voice::new(source, cue)));
        Some(VoiceId(self.started))
    }

    fn voice(&mut self, id: VoiceId) -> Option<&mut Voice> {
        let found =
            self.voices.iter_mut().find(|(known, voice)| *known == id && !voice.is_stopping);
        found.map(|(_, voice)| voice)
    }

    /// Moves a voice to the gain, pan, pitch and priority of `cue`. It is `false` if the voice has ended.
    pub fn adjust(&mut self, id: VoiceId, cue: Cue) -> bool {
        self.voice(id).map(|voice| voice.cue = Cue { looped: voice.cue.looped, ..cue }).is_some()
    }

    /// Keeps a loop going as `cue` says, starting it if need be. Call it at every step, with a place
    /// to keep its id. At a gain of 0 the loop stops.
    pub fn sustain(&mut self, id: &mut Option<VoiceId>, clip: &Clip, cue: Cue) {
        if cue.gain <= Fx::ZERO {
            id.take().into_iter().for_each(|id| self.stop(id));
        } else if !id.is_some_and(|id| self.adjust(id, cue)) {
            *id = self.play(clip, Cue { looped: true, ..cue });
        }
    }

    /// Fades a voice out.
    pub fn stop(&mut self, id: VoiceId) {
        self.voice(id).into_iter().for_each(|voice| voice.is_stopping = true);
    }

    /// Fades everything out, and forgets the lines that were waiting to be spoken.
    pub fn stop_all(&mut self) {
        self.voices.iter_mut().for_each(|(_, voice)| voice.is_stopping = true);
        self.speech.stop();
        self.tunes.clear();
    }

    /// How many voices are playing, besides speech.
    pub fn voices(&self) -> usize {
        self.voices.iter().filter(|(_, voice)| !voice.is_stopping).count()
    }

    /// Speaks `clip` once the lines before it are over, with everything else turned down. It is
    /// `false` if eight are waiting already.
    pub fn say(&mut self, clip: &Clip, subtitle: impl Into<String>) -> bool {
        self.speech.say(clip, subtitle.into())
    }

    /// The words of the line that is being spoken.
    pub fn subtitle(&self) -> Option<&str> {
        self.speech.subtitle()
    }

    /// Sets the gain of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: Fx) {
        self.volume = volume.clamp(Fx::ZERO, Fx::ONE);
    }

    /// Silences it. The voices and the subtitles go on.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
    }

    /// Whether it is silenced.
    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Silences it, and holds every voice where it is.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Fills `out` with what comes next.
    pub fn mix(&mut self, out: &mut [Frame]) {
        for frame in out {
            if self.handed == BLOCK {
                let block = self.block();
                (self.ready, self.handed) = (self.limiter.pass(block), 0);
            }
            *frame = self.ready[self.handed];
            self.handed += 1;
        }
    }

    /// Lets one step of the game pass unheard, which costs far less than mixing it.
    pub fn skip_step(&mut self) {
        if !self.is_paused {
            let voices = self.voices.iter_mut().map(|(_, voice)| voice);
            voices
                .chain(self.speech.advance(Self::STEP))
                .for_each(|voice| voice.skip(Self::STEP as u64));
            self.voices.retain(|(_, voice)| !voice.is_over());
        }
    }

    fn block(&mut self) -> Block {
        let mut block = [[0; 2]; BLOCK];
        let wanted = if self.is_muted || self.is_paused { Fx::ZERO } else { self.volume };
        let faded = self.fade.unwrap_or(wanted);
        let fade = *self.fade.insert(faded.approach(wanted, FADING));
        if self.is_paused && faded == Fx::ZERO {
            return block;
        }
        self.voices.iter_mut().for_each(|(_, voice)| voice.add_to(&mut block));
        self.voices.retain(|(_, voice)| !voice.is_over());

        let ducked = self.ducking;
        self.ducking = match self.speech.subtitle() {
            Some(_) => ducked.approach(DUCKED, DUCKING),
            None => ducked.approach(Fx::ONE, DUCKING / 8),
        };
        ramp(&mut block, ducked, self.ducking);
        self.speech.advance(BLOCK).into_iter().for_each(|voice| voice.add_to(&mut block));
        ramp(&mut block, faded, fade);
        block
    }
}

fn ramp(block: &mut Block, from: Fx, to: Fx) {
    for (frame, gone) in block.iter_mut().zip(1..) {
        let gain = from.to_bits() + (to - from).to_bits() * gone / BLOCK as i64;
        *frame = frame.map(|sample| sample * gain / (1 << 16));
    }
}

impl core::fmt::Debug for Mixer {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Mixer").field("voices", &self.voices()).finish_non_exhaustive()
    }
}
