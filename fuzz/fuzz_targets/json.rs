#![no_main]

use ressort_core::art::Color;
use ressort_core::math::Size;
use ressort_core::studio::{Image, Import, Pictures};
use ressort_formats::aseprite;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sheet = Pictures::new(Image::filled(Size::new(8, 4), Some(Color::WHITE)));
    let Ok(pictures) = aseprite::parse(text).and_then(|atlas| atlas.cut(sheet)) else { return };
    if pictures.size().area() <= ressort_fuzz::MOST_PIXELS
        && let Ok(imported) = Import::default().run("fuzz", pictures)
    {
        aseprite::parse(&aseprite::write(&imported.sprite, ""))
            .expect("what was written is refused");
    }
});
