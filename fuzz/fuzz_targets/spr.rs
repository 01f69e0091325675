#![no_main]

use ressort_core::math::{Point, Size};
use ressort_core::view::{Canvas, Look, Stamp};
use ressort_formats::spr;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(sprite) = ressort_fuzz::read(bytes, spr::parse, spr::write) else { return };
    let mut canvas = Canvas::new(Size::new(8, 8));
    for stamp in Stamp::frames(&sprite) {
        canvas.draw(&stamp, Point::new(4, 4), Look::PLAIN);
    }
});
