#![no_main]

use demoman::Demoman;
use ressort_core::sim::{Game, Tick};
use ressort_formats::rr;
use ressort_formats::rrz::{Packed, pack};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Any replay comes back as it was.
    if let Ok(packed) = pack(bytes, &Demoman::CONTROLS, Tick::ZERO) {
        assert_eq!(
            Packed::decode(&packed).unwrap().unpack(&mut |_| unreachable!()).unwrap(),
            bytes
        );
    }
    // Chance would never make the sum at the end right.
    let body = bytes.split_last_chunk::<4>().map_or(bytes, |it| it.0);
    if let Ok(packed) = Packed::decode(&[body, &crc32fast::hash(body).to_le_bytes()].concat()) {
        drop(packed.abridged().map(|it| rr::parse(&String::from_utf8_lossy(&it))));
        drop(packed.unpack(&mut |frame| frame.0));
    }
});
