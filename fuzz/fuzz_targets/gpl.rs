#![no_main]

use ressort_formats::palette::{self, Kind};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(colors) = palette::decode(bytes) else { return };
    for kind in [Kind::Gpl, Kind::Hex, Kind::Pal] {
        let written = palette::encode(kind, "fuzz", &colors).unwrap();
        assert_eq!(palette::decode(&written).as_ref(), Ok(&colors));
    }
});
