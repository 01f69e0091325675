#![no_main]

use ressort_core::audio::{Hearing, Synth};
use ressort_core::fx;
use ressort_formats::sfx;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut sound) = ressort_fuzz::read(bytes, sfx::parse, sfx::write) else { return };
    // A long sound would only slow the search.
    (sound.tempo, sound.seconds) = (sound.tempo.max(fx!(400)), sound.seconds.min(fx!(0.2)));
    sound.echo.iter_mut().for_each(|echo| echo.gap = echo.gap.min(fx!(0.01)));
    for layer in &mut sound.layers {
        let envelope = &mut layer.envelope;
        let times = [&mut layer.delay, &mut envelope.attack, &mut envelope.decay];
        times.into_iter().chain(&mut envelope.hold).for_each(|time| *time = fx!(0.1).min(*time));
        layer.notes.truncate(8);
    }
    if let Ok(clip) = Synth::default().render(&sound) {
        assert!((fx!(0.251)..=fx!(0.892)).contains(&Hearing::of(&clip, sound.looped).peak));
    }
});
