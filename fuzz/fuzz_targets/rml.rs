#![no_main]

use demoman::Demoman;
use ressort_core::replay::{Driver, Random};
use ressort_core::sim::{Sim, Violation, Watch};
use ressort_formats::rml;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(scene) = ressort_fuzz::read(bytes, rml::parse, rml::write) else { return };
    let Ok(mut sim) = Sim::<Demoman>::new(&scene, scene.seed) else { return };
    let (mut masher, mut watch) = (Random::new(scene.seed), Watch::default());
    for _ in 0..20 {
        let inputs = masher.drive(&sim);
        sim.step(&inputs);
        assert!(watch.check(&sim).iter().all(|found| found.invariant != Violation::INSIDE_SOLID));
    }
});
