//! Aseprite's own files.

use ressort_core::art::{Color, Direction, Tag};
use ressort_core::math::{Aabb, Point, Vec2};
use ressort_core::sim::Tick;
use ressort_core::view::Reel;
use ressort_formats::{Assets, ase};
use ressort_tests::ase::{cel, chunk, file, layer, longs, packed, palette, row, text, words};
use ressort_tests::picture::frame;
use ressort_tests::program::{Folder, ressort};
use ressort_tests::repository;

use super::import_file;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const PLAIN: [i32; 5] = [1, 0, 0, 0, 255];

/// Each frame as the initials of its pixels' colours.
fn seen(bytes: &[u8], layers: &[&str]) -> String {
    let letter = |pixel: &Option<Color>| match pixel.map(|it| [it.r, it.g, it.b, 255]) {
        None => '.',
        Some(RED) => 'r',
        Some(GREEN) => 'g',
        Some(BLUE) => 'b',
        Some(_) => '?',
    };
    let frames =
        ase::decode(bytes, &Vec::from_iter(layers.iter().map(|&it| it.into()))).unwrap().frames;
    Vec::from_iter(frames.iter().map(|it| String::from_iter(it.as_slice().iter().map(letter))))
        .join(" ")
}

fn first_pixel(bytes: &[u8]) -> [u8; 3] {
    ase::decode(bytes, &[]).unwrap().frames[0].as_slice()[0].map(|it| [it.r, it.g, it.b]).unwrap()
}

fn rabbit() -> String {
    repository("docs/sample/rabbit.aseprite").display().to_string()
}

#[test]
fn what_is_hidden_or_in_a_hidden_group_comes_in_only_by_name() {
    let layers = [
        ("body", PLAIN),
        ("kit", [0, 1, 0, 0, 0]),
        ("hat", [1, 0, 1, 0, 255]),
        ("pin", [0, 0, 1, 0, 255]),
        ("photo", [65, 0, 0, 0, 255]),
    ];
    let mut chunks = Vec::from(layers.map(|(name, how)| layer(name, how)));
    chunks.extend([
        row(0, -1, &[BLUE, RED]),
        row(2, 1, &[GREEN]),
        row(3, 2, &[BLUE; 9]),
        row(4, 0, &[BLUE; 3]),
    ]);
    for flags in [1, 3] {
        chunks[1] = layer("kit", [0, 1, 0, 0, if flags == 3 { 255 } else { 0 }]);
        let bytes = file([3, 1, 32, flags], &[chunks.clone()]);
        let cases: [&[&str]; 4] = [&[], &["kit"], &["kit/pin"], &["body", "hat"]];
        assert_eq!(cases.map(|it| seen(&bytes, it)), ["r..", ".g.", "..b", "rg."]);
        assert!(ase::decode(&bytes, &["bodi".into()]).unwrap_err().fix.contains("`body`"));
    }
}

#[test]
fn a_linked_cel_takes_its_frames_palette_and_only_the_background_shows_the_clear_index() {
    let mut colors = vec![BLUE, RED];
    colors.resize(300, GREEN);
    let frames = |flags| {
        let first =
            vec![palette(0, &colors), layer("a", [flags, 0, 0, 0, 255]), row(0, 0, &[[0], [1]])];
        let link = |to| cel([0, 0, 0, 255, 1, 0], &[&words(&[to])]);
        file([2, 1, 8, 1], &[first, vec![link(0)], vec![palette(1, &[GREEN]), link(1)], vec![]])
    };
    assert_eq!([1, 9].map(|flags| seen(&frames(flags), &[])), [".r .r .g ..", "br br bg .."]);
    assert_eq!(ase::decode(&frames(1), &[]).unwrap().timing.durations, [10, 20, 30, 40]);
    let old = chunk(0x11, &[&words(&[1]), &[1, 1, 63, 0, 0]]);
    assert_eq!(
        seen(
            &file([1, 1, 8, 0], &[vec![old, layer("a", [1, 0, 0, 0, 0]), row(0, 0, &[[1]])]]),
            &[]
        ),
        "r"
    );
    assert_eq!(
        first_pixel(&file([1, 1, 16, 1], &[vec![layer("a", PLAIN), row(0, 0, &[[77, 255]])]])),
        [77; 3]
    );
}

#[test]
fn a_z_index_moves_a_cel_past_the_layer_that_it_comes_to() {
    let stack = |z| {
        let low = cel([0, 0, 0, 255, 0, z], &[&words(&[1, 1]), &RED]);
        seen(
            &file(
                [1, 1, 32, 1],
                &[vec![layer("a", PLAIN), layer("b", PLAIN), low, row(1, 0, &[GREEN])]],
            ),
            &[],
        )
    };
    assert_eq!([0, 1].map(stack), ["g", "r"]);
}

#[test]
fn tiles_are_mirrored_and_turned() {
    let tiles = packed([[[0; 4]; 4], [RED, GREEN, BLUE, [0; 4]]].as_flattened().as_flattened());
    let set = chunk(
        0x2023,
        &[
            &longs(&[0, 6, 2]),
            &words(&[2, 2, 1]),
            &[0; 14],
            &text(""),
            &longs(&[tiles.len() as i64]),
            &tiles,
        ],
    );
    let one = |tile: i64| {
        let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        let map = cel(
            [0, 0, 0, 255, 3, 0],
            &[&words(&[1, 1, 32]), &masks, &[0; 10], &packed(&longs(&[tile]))],
        );
        seen(&file([2, 2, 32, 1], &[vec![set.clone(), layer("map", [1, 2, 0, 0, 255]), map]]), &[])
    };
    assert_eq!(
        [1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 5 << 29, 0, 99].map(one),
        ["rgb.", "gr.b", "b.rg", "rbg.", "br.g", "....", "...."]
    );
}

#[test]
fn each_blend_mode_follows_its_formula_and_opacities_multiply() {
    let mixed = |blend, opacity, of_cel| {
        let over = cel([1, 0, 0, of_cel, 0, 0], &[&words(&[1, 1]), &[51, 204, 153, 255]]);
        first_pixel(&file(
            [1, 1, 32, 1],
            &[vec![
                layer("a", PLAIN),
                layer("b", [1, 0, 0, blend, opacity]),
                row(0, 0, &[[204, 102, 51, 255]]),
                over,
            ]],
        ))
    };
    // In percent, of (20, 80, 60) on (80, 40, 20).
    #[rustfmt::skip]
    let by_formula = [
        [20, 80, 60], [16, 32, 12], [84, 88, 68], [68, 64, 24], [20, 40, 20], [80, 80, 60], [100, 100, 50], [0, 25, 0], [32, 76, 36], [70, 54, 25],
        [60, 40, 40], [68, 56, 56], [10, 70, 50], [80, 40, 20], [10, 70, 50], [90, 50, 30], [100, 100, 80], [60, 0, 0], [100, 50, 33],
    ];
    for (blend, wanted) in (0..).zip(by_formula) {
        let got = mixed(blend, 255, 255);
        assert!(
            got.iter()
                .zip(wanted)
                .all(|(&got, it)| (f64::from(got) / 2.55 - f64::from(it)).abs() < 0.8),
            "{blend}: {got:?}"
        );
    }
    assert_eq!(mixed(0, 128, 128), [166, 127, 76]);
}

#[test]
fn a_group_has_its_own_opacity_only_where_the_file_says_so_and_what_is_sheer_is_counted() {
    let grouped = |flags| {
        let layers =
            [layer("a", PLAIN), layer("g", [1, 1, 0, 0, 51]), layer("b", [1, 0, 1, 0, 255])];
        file(
            [2, 1, 32, flags],
            &[[&layers[..], &[row(0, 0, &[RED]), row(2, 0, &[BLUE; 2])]].concat()],
        )
    };
    assert_eq!([1, 3].map(|it| first_pixel(&grouped(it))), [[0, 0, 255], [204, 0, 51]]);
    let report = import_file(&Folder::default().write("a.ase", grouped(3)), &[]).1;
    assert!(report["sheer_px"] == 1 && report["opaque_px"] == 1, "{report}");
}

#[test]
fn tags_a_moving_pivot_and_boxes_come_in_and_survive_an_export() {
    let tags = chunk(
        0x2018,
        &[&words(&[1]), &[0; 8], &words(&[0, 9]), &[3], &words(&[2]), &[0; 10], &text("Hop")],
    );
    let pivot = chunk(
        0x2022,
        &[&longs(&[2, 2, 0]), &text("Pivot"), &longs(&[0, 0, 0, 1, 1, 1, 1, 1, 2, 0, 1, 1, 1, 1])],
    );
    let blow = chunk(
        0x2022,
        &[&longs(&[2, 0, 0]), &text("blow"), &longs(&[1, 3, 0, 2, 1, 2, 0, 0, 0, 0])],
    );
    let frames = [
        vec![layer("a", PLAIN), tags, blow, pivot, row(0, 0, &[RED])],
        vec![row(0, 2, &[GREEN])],
        vec![row(0, 2, &[BLUE])],
    ];
    let folder = Folder::default();
    let path = folder.write("hop.aseprite", file([4, 1, 32, 1], &frames));
    let (sprite, report) = import_file(&path, &[]);
    assert!(
        report["native"] == "1x1" && report["anchor"] == "1,1" && report["boxes"][0] == "blow",
        "{report}"
    );
    assert_eq!(sprite.timing().tags, [Tag::new("Hop", 0, 2).played(Direction::PingPongReverse, 2)]);
    let at = |step| Reel::new(sprite.clone()).box_at("blow", "hop", Tick(step));
    assert_eq!(
        [0, 2, 3].map(at),
        [None, Some(Aabb::between(Vec2::int(0, -1), Vec2::int(2, 0))), None]
    );

    folder.write("hop.spr", ressort_formats::spr::write(&sprite));
    folder.shell("ressort sprite export hop.spr hop.png --json hop.json").expect(0);
    assert_eq!(import_file(&folder.path("hop.png"), &["--json"]).0, sprite);
    let (kept, report) = import_file(&path, &["--keep-canvas"]);
    assert!(
        kept.size().width == 4 && report["left_out"][0].as_str().unwrap().contains("pivot moves")
    );
}

#[test]
fn a_layer_alone_stays_where_it_is_on_the_figure() {
    let [whole, scarf] =
        [&[][..], &["--layer", "scarf"]].map(|flags| import_file(&rabbit(), flags).0);
    let Point { x, y } = whole.anchor - scarf.anchor;
    assert!(scarf.palette().iter().count() == 2 && scarf.opaque_count() > 50);
    for (cell, pixel) in frame(&scarf, 9).iter().filter(|it| it.1.is_some()) {
        assert_eq!(whole.color_at(9, cell.offset(x, y)), *pixel);
    }
}

#[test]
fn a_cut_file_and_one_that_claims_too_much_are_refused() {
    let whole = std::fs::read(rabbit()).unwrap();
    assert!((0..whole.len()).all(|length| ase::decode(&whole[..length], &[]).is_err()));
    let with = |cel| file([8, 8, 32, 1], &[vec![layer("a", PLAIN), cel]]);
    let sized =
        |side| with(cel([0, 0, 0, 255, 2, 0], &[&words(&[side, side]), &packed(&[0; 4096])]));
    for (bytes, words) in [
        (file([65_535, 65_535, 32, 1], &[vec![]]), "2048x2048"),
        (file([2048, 2048, 32, 1], &vec![vec![]; 16]), "64 million"),
        (sized(65_535), "too large"),
        (sized(4000), "does not have its pixels"),
        (sized(2), "does not have its pixels"),
        (with(cel([0, 0, 0, 255, 1, 0], &[&[0; 2]])), "linked to nothing"),
        (with(row(1, 0, &[RED])), "frame 1 cannot be read"),
        (Vec::new(), "not an Aseprite file"),
    ] {
        let error =
            ressort(&["sprite", "import", &Folder::default().write("a.ase", bytes)]).error(1);
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_save_in_the_editor_is_taken_up_and_a_cut_one_changes_nothing() {
    let (folder, assets) = (Folder::default(), Assets::new(&[]));
    let reload = |bytes: &[u8]| {
        let files = [
            folder.write("assets/prefabs.rml", "scene"),
            folder.write("assets/hero.aseprite", bytes),
        ];
        assets.reload(folder.path("").as_ref(), &files.map(Into::into))
    };
    let whole = std::fs::read(rabbit()).unwrap();
    reload(&whole).unwrap();
    assert!(reload(&whole[..999]).unwrap_err().headline().contains("hero.aseprite"));
    assert_eq!(
        assets.media().unwrap().sprites["hero"].sprite().digest(),
        import_file(&rabbit(), &[]).0.digest()
    );
}
