//! The audio device, as it comes and goes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ressort_core::audio::{Mixer, SampleRate};
use ressort_core::sim::Tick;
use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};

/// The frames in one of the device's buffers: 11.6 ms. A sound waits for at most two of them.
const BUFFER: u16 = 512;
/// How often it looks for a device while it has none.
const RETRY: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
struct Feed(Arc<Mutex<Mixer>>);

impl Feed {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AudioCallback for Feed {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        self.mixer().mix(samples.as_chunks_mut().0);
    }
}

/// One mixer, which outlives any device, so that its volumes and its music go on.
pub(crate) struct Speaker<'a> {
    sdl: &'a Sdl,
    feed: Feed,
    device: Option<AudioDevice<Feed>>,
    /// When it last looked for one.
    tried: Option<Instant>,
    /// Up to when the mixer has been played or moved on.
    mixed: Instant,
}

impl<'a> Speaker<'a> {
    /// It opens nothing until it is asked for the mixer.
    pub(crate) fn new(sdl: &'a Sdl) -> Self {
        Self { sdl, feed: Feed::default(), device: None, tried: None, mixed: Instant::now() }
    }

    /// Lends the mixer. It fails only the first time, to say why there is no device.
    pub(crate) fn lend(&mut self, steer: &mut dyn FnMut(&mut Mixer)) -> Result<(), String> {
        // SDL stops a device that has been pulled out, and never starts it again.
        self.device.take_if(|it| it.status() == AudioStatus::Stopped);
        if self.device.is_none() && self.tried.is_none_or(|it| it.elapsed() >= RETRY) {
            let is_first = self.tried.replace(Instant::now()).is_none();
            match self.open() {
                Err(why) if is_first => return Err(why),
                opened => self.device = opened.ok(),
            }
        }
        let (mut mixer, step) = (self.feed.mixer(), Duration::from_secs(1) / Tick::RATE);
        if self.device.is_some() || self.mixed.elapsed() > RETRY {
            self.mixed = Instant::now();
        }
        while self.mixed.elapsed() >= step {
            mixer.skip_step();
            self.mixed += step;
        }
        steer(&mut mixer);
        Ok(())
    }

    /// Plays the mixer on SDL's audio thread. SDL converts it to whatever the device takes.
    fn open(&self) -> Result<AudioDevice<Feed>, String> {
        let (audio, freq) = (self.sdl.audio()?, SampleRate::ENGINE.hertz() as i32);
        let wanted =
            AudioSpecDesired { freq: Some(freq), channels: Some(2), samples: Some(BUFFER) };
        let device = audio.open_playback(None, &wanted, |_| self.feed.clone())?;
        device.resume();
        Ok(device)
    }
}
