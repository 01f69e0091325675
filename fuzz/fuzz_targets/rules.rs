#![no_main]

use ressort_formats::maps::Conversion;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ressort_fuzz::read(bytes, Conversion::parse, Conversion::write);
});
