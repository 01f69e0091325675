#![no_main]

use ressort_core::studio::{Backdrop, Import};
use ressort_formats::png;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pictures) = png::decode(bytes) else { return };
    if pictures.size().area() <= ressort_fuzz::MOST_PIXELS {
        let mut import = Import::default();
        (import.backdrop, import.colors) = (Some(Backdrop::Commonest), 4);
        drop(import.run("fuzz", pictures));
    }
});
