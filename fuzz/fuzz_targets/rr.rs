#![no_main]

use demoman::Demoman;
use ressort_core::replay::verify;
use ressort_core::sim::{Game, Tick};
use ressort_formats::rr;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let replay =
        ressort_fuzz::read(bytes, rr::parse, |replay| rr::write(replay, &Demoman::CONTROLS));
    if let Some(replay) = replay.filter(|it| it.frames() < Tick(300)) {
        drop(verify::<Demoman>(&replay, &[]));
    }
});
