#![no_main]

use ressort_formats::grid;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ressort_fuzz::read(bytes, grid::parse, grid::write);
});
