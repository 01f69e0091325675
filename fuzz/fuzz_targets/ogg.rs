#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(ressort_formats::ogg::decode(bytes)));
