#![no_main]

use ressort_formats::maps::ldtk;

// A level that is saved apart is what follows a form feed.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (project, level) = text.split_once('\x0c').unwrap_or((text, ""));
    ressort_fuzz::convert(ldtk::parse("fuzz.ldtk", project, None, |_| Ok(level.into())));
});
