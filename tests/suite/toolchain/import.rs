//! Importing pictures that the tests make.

use png::{BitDepth, ColorType};
use proptest::prelude::*;
use ressort_core::art::{Color, Sprite};
use ressort_core::math::{Point, Rng, Seed, Size};
use ressort_core::sim::Cell;
use ressort_core::studio::{Image, Import, Pictures};
use ressort_tests::picture::{cropped, drawn, enlarged, frame, padded, png, png_of, rms_error};
use ressort_tests::program::{Folder, ressort};
use ressort_tests::seeded;
use serde_json::{Value, json};

use super::{import_file, slots};

const MAN: &str = "........ ...ab... ..aWWb.. ...cc... .bcacab. ...ac.a. ..c..b.. ........";

fn import(bytes: &[u8], flags: &[&str]) -> (Sprite, Value) {
    import_file(&Folder::default().write("in.png", bytes), flags)
}

fn refusal(bytes: &[u8], flags: &[&str]) -> String {
    ressort(&[&["sprite", "import", &Folder::default().write("in.png", bytes)], flags].concat())
        .error(1)
}

#[test]
fn few_colours_stay_exact_and_the_figure_is_cropped_unless_the_canvas_is_kept() {
    let (sprite, report) = import(&png(&drawn(MAN)), &["--name", "un \"héros\"\n"]);
    assert_eq!((frame(&sprite, 0), sprite.anchor), (cropped(&drawn(MAN)), Point::new(3, 6)));
    let expected = json!({"sprite": "un \"héros\"\n", "source": "8x8", "detected_scale": 0, "native": "6x6", "opaque_px": 19, "palette": 4, "rms_error": 0, "sum": sprite.digest().to_string()});
    assert!(
        expected.as_object().unwrap().iter().all(|(key, value)| report[key] == *value),
        "{report}"
    );
    assert_eq!(frame(&import(&png(&drawn(MAN)), &["--keep-canvas"]).0, 0), drawn(MAN));
}

#[test]
fn alpha_of_128_is_opaque_and_a_hidden_colour_is_ignored_at_either_depth() {
    let samples = [9, 9, 9, 0, 8, 8, 8, 127, 1, 2, 3, 128, 4, 5, 6, 254];
    let deep: Vec<u8> = samples.iter().flat_map(|&sample| [sample; 2]).collect();
    for (depth, samples) in [(BitDepth::Eight, &samples[..]), (BitDepth::Sixteen, &deep)] {
        let (sprite, _) = import(
            &png_of(Size::new(4, 1), (ColorType::Rgba, depth), samples, |_| ()),
            &["--keep-canvas"],
        );
        assert_eq!(
            frame(&sprite, 0).as_slice(),
            [None, None, Some(Color::new(1, 2, 3)), Some(Color::new(4, 5, 6))]
        );
        assert_eq!(sprite.palette().iter().count(), 2);
    }
}

#[test]
fn an_indexed_file_keeps_its_order_and_import_export_import_changes_nothing() {
    let indexed =
        png_of(Size::new(4, 1), (ColorType::Indexed, BitDepth::Eight), &[3, 1, 0, 2], |encoder| {
            encoder.set_palette(vec![0, 0, 0, 250, 250, 250, 0, 0, 0, 90, 90, 90]);
            encoder.set_trns(vec![0]);
        });
    let folder = Folder::default();
    let (sprite, _) = import(&indexed, &[]);
    assert_eq!(slots(&sprite, 0), "20.1");
    ressort(&[
        "sprite",
        "export",
        &folder.write("a.spr", ressort_formats::spr::write(&sprite)),
        &folder.path("in.png"),
    ])
    .expect(0);
    assert_eq!(import_file(&folder.path("in.png"), &[]).0, sprite);
}

#[test]
fn a_key_clears_the_backdrop_from_the_edges_and_leaves_the_eyes() {
    let face = "WWWWWW WaaaaW WaWWaW WaaaaW WWaWWW";
    let keyed = cropped(&drawn("...... .aaaa. .aWWa. .aaaa. ..a..."));
    for flags in [
        &["--key"][..],
        &["--key", "#FFFFFF"],
        &["--key", "255, 255, 255"],
        &["--key=white"],
        &["--key", "ffffff"],
    ] {
        assert_eq!(frame(&import(&png(&drawn(face)), flags).0, 0), keyed);
    }
    assert_eq!(frame(&import(&png(&drawn(face)), &["--key", "black"]).0, 0), drawn(face));
}

#[test]
fn an_upscale_by_4_is_4_even_when_shifted_and_flat_native_art_is_left_alone() {
    let large = enlarged(&drawn(MAN), 400, true);
    let shifted = large.part(Cell::new(-3, 1), Size::new(37, 30));
    for picture in [&large, &shifted] {
        let (sprite, report) = import(&png(picture), &[]);
        assert_eq!(
            (frame(&sprite, 0), &report["detected_scale"]),
            (cropped(&drawn(MAN)), &json!(4))
        );
    }
    assert_eq!(import(&png(&large), &["--scale", "2"]).1["native"], "12x12");
    assert_eq!(import(&png(&shifted), &["--scale", "1"]).1["native"], "24x24");
    for flat in [
        "aaaa aaaa aaaa aaaa",
        "aabb aabb ccdd ccdd",
        "aaaaaaaa aaaaaaaa aabbbbaa aabbbbaa aabbbbaa aabbbbaa aaaaaaaa aaaaaaaa",
    ] {
        assert_eq!(frame(&import(&png(&drawn(flat)), &[]).0, 0), drawn(flat));
    }
}

#[test]
fn native_resamples_by_area_and_a_clear_pixel_darkens_nothing() {
    let grey = |level| Some(Color::new(level, level, level));
    let picture = Image::from_vec(
        Size::new(3, 2),
        vec![grey(30), grey(90), grey(210), grey(30), grey(90), None],
    )
    .unwrap();
    assert_eq!(
        frame(&import(&png(&picture), &["--native", "2"]).0, 0).as_slice(),
        [grey(50), grey(150)]
    );
    assert_eq!(import(&png(&picture), &["--native", "6X2"]).1["native"], "6x2");
}

#[test]
fn a_few_pixels_of_a_rare_colour_survive_among_thousands() {
    let (mut rng, eye) = (Rng::new(Seed(4)), Some(Color::new(0, 255, 0)));
    let mut skin = Image::from_fn(Size::new(200, 200), |_| {
        Some(Color::new(120 + rng.below(130) as u8, rng.below(90) as u8, rng.below(90) as u8))
    });
    *skin.get_mut(Cell::new(9, 9)).unwrap() = eye;
    assert_eq!(import(&png(&skin), &[]).0.color_at(0, Cell::new(9, 9)), eye);
}

#[test]
fn another_format_a_cut_file_and_a_huge_one_are_named() {
    assert!(refusal(b"\xff\xd8\xff\xe0..JFIF", &[]).contains("this is a JPEG image, not a PNG"));
    assert!(
        refusal(&png(&drawn("a... .... ...a")), &["--native", "1"])
            .contains("nothing of the figure is left")
    );
    assert!(refusal(b"GIF89a", &[]).contains("the GIF is damaged or cut short"));
    let whole = png(&drawn(MAN));
    assert!(
        (8..whole.len() - 20)
            .all(|length| refusal(&whole[..length], &[]).contains("damaged or cut short"))
    );
    assert!(
        refusal(&png(&Image::filled(Size::new(8193, 1), None)), &[])
            .contains("8193x1; crop or shrink it to within 8192x8192")
    );
    assert!(
        refusal(&png(&Image::filled(Size::new(2049, 1), Some(Color::WHITE))), &[])
            .contains("--native")
    );
    assert!(
        refusal(&whole, &["--grid", "3x8"]).contains("cells of 3x8 do not fill a picture of 8x8")
    );
}

#[test]
fn a_grid_becomes_frames_that_share_one_crop_and_one_palette() {
    let (sprite, _) = import(&png(&drawn("...... .a...b ...... ....c.")), &["--grid", "3x2"]);
    assert_eq!(
        (0..4).map(|number| frame(&sprite, number)).collect::<Vec<_>>(),
        ["a.", ".b", "..", "c."].map(drawn)
    );
}

#[test]
fn a_trimmed_hash_is_untrimmed_and_put_in_the_order_of_its_numbers() {
    let folder = Folder::default();
    let entry = |n: i32| {
        let frame = json!({"frame": {"x": n % 3, "y": 0, "w": 1, "h": 1}, "trimmed": true, "spriteSourceSize": {"x": n, "y": 1, "w": 1, "h": 1}, "sourceSize": {"w": 12, "h": 3}, "duration": 10 + n});
        (format!("hero {n}.aseprite"), frame)
    };
    let meta = json!({"frameTags": [{"name": "run", "from": 2, "to": 11, "direction": "reverse", "repeat": "3"}], "slices": [{"keys": [{"bounds": {"x": 1, "y": 1, "w": 2, "h": 2}, "pivot": {"x": 4, "y": 2}}]}]});
    let text =
        json!({"frames": Value::Object((0..12).map(entry).collect()), "meta": meta}).to_string();
    let (picture, json) = (
        folder.write("hero.png", png(&drawn("abc"))),
        folder.write("hero.json", format!("\u{feff}{text}")),
    );
    let (sprite, _) = import_file(&picture, &["--json", &json]);
    assert_eq!((frame(&sprite, 10), sprite.anchor), (drawn("..........b."), Point::new(5, 2)));
    assert_eq!(sprite.timing().durations, Vec::from_iter(10..22));
    assert_eq!(
        (sprite.timing().tags[0].order().next(), sprite.timing().tags[0].repeat),
        (Some(11), 3)
    );

    let refusal = |text: String| {
        ressort(&["sprite", "import", &picture, "--json", &folder.write("bad.json", text)]).error(1)
    };
    assert!(
        refusal(text.replace("\"to\":11", "\"to\":12"))
            .contains("the tag `run` goes from frame 2 to 12, of 12")
    );
    assert!(
        refusal(text.replace("\"x\":2,\"y\":0", "\"x\":3,\"y\":0"))
            .contains("frame 2 is 1x1 at 3,0, and the picture is 3x1")
    );
    assert!(
        refusal(text.replace("\"w\":12", "\"w\":8000").replace("\"h\":3", "\"h\":8000"))
            .contains("too large")
    );
    let other_size = text.replace("\"meta\":{", "\"meta\":{\"size\":{\"w\":6,\"h\":2},");
    assert!(refusal(other_size).contains("for a picture of 6x2, and the picture is 3x1"));
    assert!(refusal("{\n \"frames\": 7}".into()).contains("bad.json:2:12: invalid type"));
}

fn random_picture(seed: u64, colors: u32) -> Image {
    let mut rng = Rng::new(Seed(seed));
    let pixel = |pick: u8| {
        (pick > 0).then(|| Color::new(pick, pick.wrapping_mul(37), pick.wrapping_mul(101)))
    };
    let size = Size::new(8 + rng.below(12) as u16, 8 + rng.below(12) as u16);
    Image::from_fn(size, |_| pixel(rng.below(colors + 1) as u8))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn busy_art_comes_back_from_any_enlargement_of_2_or_more(seed: u64, hundredths in 200..900, centre: bool, margin in [0..9, 0..9]) {
        let picture = random_picture(seed, 5);
        let back = Import::default().run("", Pictures::new(padded(&enlarged(&picture, hundredths, centre), margin))).unwrap();
        prop_assert!(frame(&back.sprite, 0) == cropped(&picture), "{} became {} at {:?}", picture.size(), back.sprite.size(), back.detected_scale);
    }

    #[test]
    fn the_reported_error_is_the_true_one_and_the_palette_is_within_its_limit(seed: u64, colors in 1..=32_u8) {
        let picture = random_picture(seed, 200);
        let mut import = Import::default();
        (import.colors, import.keep_canvas) = (colors, true);
        let imported = import.run("", Pictures::new(picture.clone())).unwrap();
        prop_assert!(imported.sprite.palette().iter().count() <= usize::from(colors));
        prop_assert!((imported.rms_error.to_bits() as f64 / 65536.0 - rms_error(&picture, &frame(&imported.sprite, 0))).abs() < 0.001);
    }
}
