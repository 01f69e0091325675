#![no_main]

use ressort_formats::settings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ressort_fuzz::read(bytes, settings::parse, settings::write);
});
