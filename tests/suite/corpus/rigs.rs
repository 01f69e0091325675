//! Our rigs of two artists' figures, on pictures that are imported afresh.

use ressort_core::studio::RigGrade;
use ressort_formats::rig;
use ressort_tests::{corpus, repository};

use crate::posing::figures::Figure;
use crate::toolchain::import_file;

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn the_hunter_and_the_hat_man_hold_to_everything() {
    for name in ["hunter", "hatman"] {
        let (sprite, _) = import_file(&corpus(&format!("art/{name}.png")), &[]);
        let rig = rig::parse(
            &std::fs::read_to_string(repository(&format!("tests/rigs/{name}.rig"))).unwrap(),
        )
        .unwrap();
        assert_eq!(RigGrade::of(&sprite, &rig).unwrap().problems, []);
        crate::skeletons::feet_hold_at_any_speed(&sprite, &rig);
        crate::soldier::plays_and_records(&sprite, &rig);
        crate::evolving::evolves(&sprite, &rig);
        Figure::new(sprite, rig).holds_to_everything();
    }
}
