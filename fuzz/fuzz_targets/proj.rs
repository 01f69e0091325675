#![no_main]

use ressort_core::art::Silhouette;
use ressort_core::sim::Grid;
use ressort_core::studio::{check, drawing_brief};
use ressort_formats::proj;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(project) = ressort_fuzz::read(bytes, proj::parse, proj::write) else { return };
    let block = Silhouette::new(Grid::from_rows(["#####"; 5], '.'));
    for contract in &project.contracts {
        drawing_brief(&project, contract);
        check(&project.shade(&block, "fuzz", contract, None).expect("`#` always shades"), contract);
    }
});
