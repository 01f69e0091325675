#![no_main]

use ressort_core::audio::{Cue, Hearing, Mixer, distance};
use ressort_formats::wav;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(clip) = wav::decode(bytes) else { return };
    assert_eq!(wav::decode(&wav::encode(&clip).unwrap()).as_ref(), Ok(&clip));
    Hearing::of(&clip, bytes.len().is_multiple_of(2));
    assert_eq!(distance(&clip, &clip), Default::default());
    let mut mixer = Mixer::default();
    mixer.play(&clip, Cue::PLAIN);
    mixer.stream(wav::WavStream::new(std::io::Cursor::new(bytes.to_vec())).unwrap(), Cue::LOOP);
    mixer.mix(&mut [[0; 2]; 500]);
    mixer.skip_step();
});
