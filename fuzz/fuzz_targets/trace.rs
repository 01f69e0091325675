#![no_main]

use ressort_core::replay::RunDiff;
use ressort_formats::trace;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(read) = trace::parse(text) else { return };
    assert_eq!(trace::parse(&trace::write(read.frames.clone()).unwrap()).as_ref(), Ok(&read));
    assert_eq!(RunDiff::of_traces([&read, &read]), None);
});
