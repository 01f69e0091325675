#![no_main]

use ressort_core::replay::lab::Notes;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = bytes.splitn(2, |&it| it == b'\n').last().unwrap_or_default();
    if let Some(notes) = Notes::read(body) {
        assert!(Notes::read(&notes.to_bytes()).is_some());
    }
});
