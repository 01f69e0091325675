#![no_main]

use ressort_core::art::{Animation, MotionSource, Pacing};
use ressort_core::studio::motion_in_words;
use ressort_formats::mot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(motion) = ressort_fuzz::read(bytes, mot::parse, mot::write) else { return };
    motion_in_words(&motion);
    for changed in [motion.split(bytes.len() % 4), motion.resampled(3), Ok(motion.flipped())]
        .into_iter()
        .flatten()
    {
        assert_eq!(mot::parse(&mot::write(&changed)), Ok(changed));
    }
    let ((sprite, rig), mut pacing) = (ressort_fuzz::figure(), Pacing::default());
    pacing.frames = Some(2);
    drop(Animation::new(&sprite, Some(&rig), &[MotionSource::Table(motion)], pacing));
});
