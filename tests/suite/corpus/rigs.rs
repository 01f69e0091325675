//! Our rigs of artists' figures, on pictures that are imported afresh.

use ressort_core::art::{Move, Poser, Puppet, Rig, Sprite};
use ressort_core::jobs::Serial;
use ressort_core::prelude::*;
use ressort_core::studio::{DrawnCycle, Judge, RigGrade};
use ressort_formats::rig;
use ressort_tests::program::Folder;
use ressort_tests::{corpus, repository};

use crate::posing::figures::Figure;
use crate::toolchain::import_file;

fn figure(name: &str, picture: &str) -> (Sprite, Rig) {
    let text = std::fs::read_to_string(repository(&format!("tests/rigs/{name}.rig"))).unwrap();
    (import_file(&corpus(&format!("art/{picture}")), &[]).0, rig::parse(&text).unwrap())
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn the_hunter_and_the_hat_man_hold_to_everything() {
    for name in ["hunter", "hatman"] {
        let (sprite, rig) = figure(name, &format!("{name}.png"));
        assert_eq!(RigGrade::of(&sprite, &rig).unwrap().problems, []);
        crate::skeletons::feet_hold_at_any_speed(&sprite, &rig);
        crate::soldier::plays_and_records(&sprite, &rig);
        crate::evolving::evolves(&sprite, &rig);
        Figure::new(sprite, rig).holds_to_everything();
    }
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn an_old_man_and_a_stubby_caveman_stay_whole() {
    for (name, picture) in [("oldman", "frames/oldman-idle-1.png"), ("caveman", "caveman.png")] {
        let (sprite, rig) = figure(name, picture);
        Figure::new(sprite, rig).stays_whole();
    }
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn a_fitted_walk_is_nearer_to_the_drawn_one_and_fitter_than_the_built_in_walk() {
    let walks = [
        ("hatman", "hatman.png", "hat-man-walk.gif"),
        ("oldman", "frames/oldman-idle-1.png", "oldman-walk-*.png"),
    ];
    for (name, picture, frames) in walks {
        let ((sprite, rig), folder) = (figure(name, picture), Folder::default());
        let from = corpus("art/frames");
        folder.shell(&format!("ressort sprite import '{from}'/{frames} --spr a.spr")).facts(0);
        let drawn = DrawnCycle::new(&folder.sprite("a.spr"), "walk").unwrap();
        let puppets =
            [Poser::V1, Poser::V2].map(|it| Puppet::with_poser(&sprite, &rig, it).unwrap());
        let judges = puppets.each_ref().map(|it| Judge::new(it, Move::Walk).unwrap());
        let built_in = judges
            .each_ref()
            .map(|it| drawn.overlap(it, &Move::Walk.motion(it.puppet(), 8).unwrap()).unwrap());
        let found = drawn.fit(&judges[1], &Serial).unwrap();
        let [ours, theirs] =
            [&Move::Walk.motion(&puppets[1], 8).unwrap(), &found].map(|it| judges[1].mark(it));
        assert!(theirs.total() > ours.total(), "{name}: {theirs:?} and {ours:?}");
        let fitted = drawn.overlap(&judges[1], &found).unwrap();
        println!("{name}: {built_in:?}, fitted {fitted}");
        assert!(built_in.iter().all(|&it| fitted > it + fx!(0.04)));
    }
}
