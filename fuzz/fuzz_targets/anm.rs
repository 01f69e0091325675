#![no_main]

use ressort_formats::anm;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(recipe) = ressort_fuzz::read(bytes, anm::parse, anm::write) {
        assert_eq!(recipe.compare(&recipe), None);
    }
});
