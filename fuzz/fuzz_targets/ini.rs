#![no_main]

use ressort_core::art::Color;
use ressort_core::math::Size;
use ressort_core::studio::{Image, Import, Pictures};
use ressort_formats::directional::{self, Layout};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(layout) = ressort_fuzz::read(bytes, directional::parse, directional::write) else {
        return;
    };
    let rows = layout.directions.len().max(1) as u16;
    let size =
        Size::new(layout.cell.width.saturating_mul(layout.frames), layout.cell.height * rows);
    if size.area() <= ressort_fuzz::MOST_PIXELS
        && let Ok(frames) = layout.cut(Pictures::new(Image::filled(size, Some(Color::WHITE))))
    {
        let sprite = Import::exact().run("fuzz", frames).unwrap().sprite;
        let Ok((again, sheet)) = Layout::of(&sprite) else {
            return assert!(size.width > 8192 || size.height > 8192);
        };
        assert_eq!(
            (sheet.size(), again.anchor, again.looped),
            (size, layout.anchor.or(again.anchor), layout.looped)
        );
    }
});
