#![no_main]

use demoman::Demoman;
use ressort_core::sim::Game;
use ressort_formats::rr;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ressort_fuzz::read(bytes, rr::parse, |replay| rr::write(replay, &Demoman::CONTROLS));
});
