//! The audio device.

use ressort_core::audio::{Mixer, SampleRate};
use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// The frames in one of the device's buffers: 11.6 ms. A sound waits for at most two of them.
const BUFFER: u16 = 512;

pub(crate) struct Feed(pub(crate) Mixer);

impl AudioCallback for Feed {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        self.0.mix(samples.as_chunks_mut().0);
    }
}

/// Starts a mixer on SDL's audio thread. SDL converts it to whatever the device takes.
pub(crate) fn open(sdl: &Sdl) -> Result<AudioDevice<Feed>, String> {
    let (audio, freq) = (sdl.audio()?, SampleRate::ENGINE.hertz() as i32);
    let wanted = AudioSpecDesired { freq: Some(freq), channels: Some(2), samples: Some(BUFFER) };
    let device = audio.open_playback(None, &wanted, |_| Feed(Mixer::default()))?;
    device.resume();
    Ok(device)
}
