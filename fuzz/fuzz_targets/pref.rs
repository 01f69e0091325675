#![no_main]

use ressort_formats::frontend::TasteReport;
use ressort_formats::{pref, taste};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(taste::parse(&String::from_utf8_lossy(bytes)));
    let Some(judgements) = ressort_fuzz::read(bytes, pref::parse, pref::write) else { return };
    TasteReport::weights(&judgements);
    judgements.winner();
    taste::parse(&taste::write(&judgements)).expect("what was written is refused");
});
