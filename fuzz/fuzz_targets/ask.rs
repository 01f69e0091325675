#![no_main]

use ressort_formats::ask;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ressort_fuzz::read(bytes, ask::parse, ask::write);
});
