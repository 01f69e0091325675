//! Directional sheets.

use ressort_core::art::{Cel, Color, Ink, Sheet, Sprite};
use ressort_core::math::Bearing;
use ressort_core::prelude::*;
use ressort_core::view::{Canvas, Look, Reel};
use ressort_formats::png;
use ressort_tests::picture::open;
use ressort_tests::program::{Folder, ressort, unsealed};
use ressort_tests::repository;

use super::import_file;

/// A sheet of 2×2 cells in which frame N is red N, with a clear margin that an import would crop.
fn numbered(folder: &Folder, columns: usize, rows: usize, ini: &str) -> String {
    let dot = |frame| {
        Grid::from_fn(Size::new(2, 2), |it| {
            if it == Cell::new(0, 0) { Ink::new(frame).unwrap() } else { Ink::CLEAR }
        })
    };
    let palette = (0..32).map(|it| Color::new(it, 9, 9)).collect();
    let sprite = Sprite::new("dots", palette, (0..columns * rows).map(dot).collect()).unwrap();
    folder.write(
        "dots.png",
        png::encode_sheet(Sheet::in_columns(&sprite, columns).unwrap()).unwrap(),
    );
    folder.write("dots.ini", ini)
}

fn shown(reel: &Reel, bearing: Bearing, steps: u32) -> u8 {
    let mut canvas = Canvas::new(Size::new(1, 1));
    canvas.draw(reel.toward(bearing, Tick(steps)), reel.sprite().anchor, Look::PLAIN);
    canvas.get(Point::ZERO).unwrap().r
}

#[test]
fn each_row_is_a_direction_and_plays_at_its_interval() {
    let folder = Folder::default();
    let (sprite, _) = import_file(
        &numbered(&folder, 3, 4, "cell = 2 x 2\nframes = 3\ninterval = 100\nanchor = 1, -4"),
        &[],
    );
    assert_eq!((sprite.size(), sprite.anchor), (Size::new(2, 2), Point::new(1, -4)));
    let reel = Reel::new(sprite);
    assert_eq!(Bearing::ALL.map(|it| shown(&reel, it, 0)), [0, 3, 3, 3, 9, 6, 6, 6]);
    assert_eq!([5, 6, 12, 18].map(|steps| shown(&reel, Bearing::North, steps)), [9, 10, 11, 9]);

    let once =
        "[Sheet]\nCell: 2,2\nframes=2\ninterval=\"50, 200\"\nloop=no\ndirections=Up, south-east, W";
    let reel = Reel::new(import_file(&numbered(&folder, 2, 3, once), &[]).0);
    assert_eq!([2, 3, 15, 9999].map(|steps| shown(&reel, Bearing::SouthEast, steps)), [2, 3, 3, 3]);
}

#[test]
fn a_bearing_is_the_nearest_of_eight_on_every_side() {
    for bearing in Bearing::ALL {
        let around = [-22, 0, 22]
            .map(|it| Bearing::of(Vec2::polar(bearing.angle() + Angle::degrees(it), fx!(50))));
        assert_eq!((around, Bearing::named(bearing.name())), ([Some(bearing); 3], Some(bearing)));
    }
    assert_eq!(
        [(0, 1), (1, 0), (0, 0)].map(|(x, y)| Bearing::of(Vec2::int(x, y))),
        [Some(Bearing::South), Some(Bearing::East), None]
    );
}

#[test]
fn importing_and_exporting_a_sheet_changes_no_word_and_no_pixel() {
    let (folder, art) = (Folder::default(), repository("ressort-sdl/games/roam/package/art"));
    for name in ["snout", "water", "oak"] {
        ressort(&[
            "sprite",
            "import",
            art.join(format!("{name}.ini")).to_str().unwrap(),
            "--spr",
            &folder.path("a.spr"),
        ])
        .expect(0);
        ressort(&[
            "sprite",
            "export",
            &folder.path("a.spr"),
            &folder.path(&format!("{name}.png")),
            "--ini",
        ])
        .expect(0);
        let (ini, picture) = (format!("{name}.ini"), format!("{name}.png"));
        assert_eq!(unsealed(&folder.read(&ini)), std::fs::read_to_string(art.join(&ini)).unwrap());
        assert_eq!(
            open(&folder.path(&picture)),
            open(art.join(&picture).to_str().unwrap()),
            "{name}"
        );
    }
}

#[test]
fn an_animation_goes_out_facing_east_and_mirrored_facing_west_whichever_way_it_was_drawn() {
    let folder = Folder::default();
    folder.write("a.sil", super::FIGURE.replacen("..####..", "..######", 1));
    for (face, own_row) in [("", 0), (" face=left", 8)] {
        folder.write("a.rig", super::RIG.replacen("8x10", &format!("8x10{face}"), 1));
        folder
            .shell("ressort sprite anim a.sil --rig a.rig --out-ini out/a.ini --out-spr walk.spr")
            .facts(0);
        let (sheet, walk) =
            (import_file(&folder.path("out/a.ini"), &[]).0, folder.sprite("walk.spr"));
        let looks = |cel: Cel, sprite: &Sprite| cel.digest(sprite.palette());
        for frame in 0..8 {
            let posed = Cel::of_sprite(&walk, frame);
            assert_eq!(
                looks(Cel::of_sprite(&sheet, 8 - own_row + frame), &sheet),
                looks(posed.mirrored(), &walk)
            );
            assert_eq!(looks(Cel::of_sprite(&sheet, own_row + frame), &sheet), looks(posed, &walk));
        }
        assert_eq!(sheet.timing().durations[8..], walk.timing().durations);
    }
    assert!(
        folder
            .shell("ressort sprite anim a.sil --kind walk,run --out-ini b.ini")
            .error(1)
            .contains("one motion")
    );
}

#[test]
fn the_picture_beside_an_ini_replaces_only_a_sheet_and_is_never_what_the_json_describes() {
    let folder = Folder::default();
    folder.write("a.sil", super::FIGURE);
    folder.write("a.png", "the artist's drawing");
    let anim = |flags| folder.shell(&format!("ressort sprite anim a.sil --out-ini {flags}"));
    assert!(anim("a.ini").error(1).contains("is already there"));
    assert!(anim("b.ini --out-json b.json").error(1).contains("two different files"));
    assert_eq!(folder.names(), ["a.png", "a.sil"]);
    anim("c").facts(0);
    anim("c.ini --frames 4").facts(0);
    assert_eq!(import_file(&folder.path("c.ini"), &[]).0.frames().len(), 8);
}

#[test]
fn an_ini_that_does_not_fit_its_picture_says_how() {
    let folder = Folder::default();
    for (ini, expected) in [
        ("cell=2x2\nframes=4", "no grid of 4 frames across in cells of 2x2; write frames = 3"),
        ("cell=2x2\nframes=3", "has 3 rows for 0 directions; name each row"),
        ("cell=2x2\nframs=3", "2:1: unknown key `frams`; did you mean `frames`?"),
        ("cell=2x2\ncell=2x2", "2:1: `cell` is given twice"),
        ("cell=2x2\ndirections=n,sooth", "2:14: unknown direction `sooth`; did you mean `south`?"),
        ("cell=2x2\ndirections=n,up", "two rows face north"),
        ("cell=2x2\nframes=3\ninterval=83,3", "there are 2 intervals for 3 frames"),
        ("[sheet]\nversion=2\ncolour=1", "of version 2, and this build reads up to version 1"),
        ("[sheet]\nframes=3", "needs `cell`; add cell = 24x32"),
        ("sprite lamp 4x2", "this is a sprite, not an .ini file"),
    ] {
        let error = ressort(&["sprite", "import", &numbered(&folder, 3, 3, ini)]).error(1);
        assert!(error.contains(expected), "{expected}: {error}");
    }
}
