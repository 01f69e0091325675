#![no_main]

use ressort_core::prelude::*;
use ressort_formats::art;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(artwork) = ressort_fuzz::read(bytes, art::parse, art::write) else { return };
    let mut scene = Scene::new("fuzz");
    scene.tiles = Grid::from_rows([".#.", "###"], '.');
    ressort_fuzz::draw(scene, artwork);
});
