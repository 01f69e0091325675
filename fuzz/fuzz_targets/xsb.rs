#![no_main]

use depot::{Depot, Level, xsb};
use ressort_core::prelude::*;
use ressort_formats::rml;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for level in xsb::parse(text).flatten().take(4) {
        let scene = Level::scene("level", &[level]).unwrap();
        assert_eq!(rml::parse(&rml::write(&scene)).unwrap(), scene);
        let mut sim = Sim::<Depot>::new(&scene, Seed(0)).unwrap();
        for byte in text.bytes().take(64) {
            sim.step(&[Buttons::letter(['L', 'R', 'U', 'D', 'Z'][usize::from(byte % 5)]).into()]);
        }
    }
});
