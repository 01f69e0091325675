#![no_main]

use ressort_formats::maps::tmx;

// Any file that the map names is what follows a form feed.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (map, other) = text.split_once('\x0c').unwrap_or((text, ""));
    ressort_fuzz::convert(tmx::parse("fuzz.tmx".as_ref(), map, |_| Ok(other.into())));
});
