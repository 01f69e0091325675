#![no_main]

use ressort_core::studio::{Project, check};
use ressort_formats::sil;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(silhouette) = ressort_fuzz::read(bytes, sil::parse, sil::write) else { return };
    let project = Project::new("fuzz", Project::DEFAULT_CANVAS);
    if let Ok(sprite) = project.shade(&silhouette, "fuzz", &project.contracts[0], None) {
        check(&sprite, &project.contracts[0]);
    }
});
