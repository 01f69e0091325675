//! Importing real pictures.

use ressort_core::art::{Color, Direction, Sprite};
use ressort_core::math::Size;
use ressort_core::sim::Cell;
use ressort_core::studio::{Image, Import, Pictures};
use ressort_tests::picture::{cropped, enlarged, frame, open, padded, rms_error};
use ressort_tests::{corpus, files_in};
use serde_json::Value;

use crate::toolchain::import_file;

fn import(path: &str, flags: &[&str]) -> (Sprite, Value) {
    import_file(&corpus(path), flags)
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn all_of_pngsuite_imports_with_a_true_error_and_interlaced_files_equal_their_twins() {
    let files = files_in(corpus("pngsuite"), "png");
    let mut twins = 0;
    for file in &files {
        let (sprite, report) = import_file(file, &["--keep-canvas", "--scale", "1"]);
        let error = rms_error(&open(file), &frame(&sprite, 0));
        assert!((report["rms_error"].as_f64().unwrap() - error).abs() < 0.001, "{file}: {report}");
        let (folder, name) = file.rsplit_once('/').unwrap();
        let plain = format!("{folder}/{}n{}", &name[..3], &name[4..]);
        if &name[3..4] == "i" && files.contains(&plain) {
            assert_eq!(
                import_file(file, &[]).0.digest(),
                import_file(&plain, &[]).0.digest(),
                "{file}"
            );
            twins += 1;
        }
    }
    assert_eq!((files.len(), twins), (161, 33));
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn a_colour_key_is_transparent_at_every_depth() {
    let shape = |name: &str| open(&corpus(&format!("pngsuite/{name}.png"))).map(Option::is_some);
    let indexed = shape("tbbn3p08");
    assert_eq!(
        (indexed.get(Cell::new(0, 0)), indexed.get(Cell::new(16, 16))),
        (Some(&false), Some(&true))
    );
    for name in ["tbrn2c08", "tbbn0g04", "tbbn2c16", "tbgn2c16", "tbwn0g16"] {
        let differing =
            shape(name).as_slice().iter().zip(indexed.as_slice()).filter(|(a, b)| a != b).count();
        assert!(differing <= 10, "{name}: {differing}");
    }
    assert!(shape("tp0n2c08").as_slice().iter().all(|&opaque| opaque));
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn the_cut_to_32_colours_is_no_worse_than_the_best_peer_and_keeps_rare_eyes() {
    for (name, peer) in [("dcss_ignacio", 5.09), ("toon_adventurer", 3.23), ("toon_robot", 2.94)] {
        let path = format!("art/{name}.png");
        let (before, after) =
            (open(&corpus(&path)), frame(&import(&path, &["--keep-canvas"]).0, 0));
        assert!(rms_error(&before, &after) <= peer, "{name}");
        if name == "dcss_ignacio" {
            let green = |image: &Image| {
                image.map(|pixel| {
                    pixel.is_some_and(|Color { r, g, b }| g > 200 && r < 120 && b < 120)
                })
            };
            assert_eq!(green(&before).as_slice().iter().filter(|&&eye| eye).count(), 4);
            assert_eq!(green(&before), green(&after));
        }
    }
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn every_figure_comes_back_from_whole_and_fractional_upscales() {
    let mut figures = 0;
    for file in files_in(corpus("art"), "png")
        .iter()
        .filter(|file| !file.contains("/scene_") && !file.contains("/sheet_"))
    {
        let (original, run) =
            (open(file), |image| Import::default().run("", Pictures::new(image)).unwrap());
        let plain = run(original.clone());
        if plain.source_colors > 32 {
            continue;
        }
        figures += 1;
        assert_eq!(
            (plain.detected_scale, frame(&plain.sprite, 0)),
            (None, cropped(&original)),
            "{file}"
        );
        for hundredths in [200, 300, 400, 500, 600, 700, 800, 250, 318, 220, 320, 333, 475] {
            let [centred, cornered] =
                [true, false].map(|centre| enlarged(&original, hundredths, centre));
            for picture in [
                padded(&centred, [7, 3]),
                cropped(&cornered),
                centred,
                cornered,
                enlarged(&cropped(&original), hundredths, true),
            ] {
                let back = run(picture);
                assert!(frame(&back.sprite, 0) == cropped(&original), "{file} at {hundredths}%");
                let detected = (back.detected_scale.unwrap() * 100).round();
                assert!(
                    (detected - hundredths).abs() <= if hundredths % 100 == 0 { 0 } else { 20 },
                    "{file}: {detected}"
                );
            }
        }
    }
    assert_eq!(figures, 9);
    assert_eq!(frame(&import("art/scene_x2.png", &[]).0, 0), open(&corpus("art/scene_x1.png")));
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn a_white_backdrop_goes_and_white_eyes_stay() {
    let (sprite, _) = import("art/lineup_white_bg.png", &["--key", "--keep-canvas"]);
    let (before, after) = (open(&corpus("art/lineup_white_bg.png")), frame(&sprite, 0));
    let whites: Vec<bool> = before
        .iter()
        .filter(|(_, pixel)| **pixel == Some(Color::WHITE))
        .map(|(cell, _)| after.get(cell).unwrap().is_some())
        .collect();
    let kept = whites.iter().filter(|&&kept| kept).count();
    assert!(kept > 50 && kept < whites.len() / 20, "{kept} of {}", whites.len());
    assert_eq!(cropped(&after).size(), Size::new(493, 61));
    assert_eq!(sprite.opaque_count(), before.size().area() - whites.len() + kept);
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn real_grids_and_aseprite_exports_become_frames() {
    let (caveman, _) = import("art/sheet_caveman.png", &["--grid", "97x71", "--keep-canvas"]);
    assert_eq!(
        (caveman.frames().len(), frame(&caveman, 0)),
        (42, open(&corpus("art/caveman.png")))
    );

    let (courier, _) = import("aseprite/16x16Deliveryman.png", &["--json", "--keep-canvas"]);
    let sheet = open(&corpus("aseprite/16x16Deliveryman.png"));
    assert_eq!(frame(&courier, 4), sheet.part(Cell::new(64, 0), Size::new(16, 16)));
    let walk = &courier.timing().tags[1];
    assert_eq!(
        (courier.timing().durations[0], &*walk.name, walk.from, walk.to),
        (1000, "walk", 2, 5)
    );

    let (count, _) = import("aseprite/countAndColours.png", &["--json"]);
    assert_eq!((count.frames().len(), count.timing().tags[3].direction), (19, Direction::PingPong));
}
