#![no_main]

use ressort_core::studio::Import;
use ressort_formats::{ase, spr};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pictures) = ase::decode(bytes, &[]) else { return };
    if pictures.size().area() * pictures.frames.len() <= ressort_fuzz::MOST_PIXELS
        && let Ok(imported) = Import::default().run("fuzz", pictures)
    {
        assert_eq!(spr::parse(&spr::write(&imported.sprite)), Ok(imported.sprite));
    }
});
