//! Grading rigs, exporting animations, and proving recipes.

use ressort_core::art::{Cel, Color};
use ressort_core::math::Size;
use ressort_formats::{mot, rust};
use ressort_tests::picture::{frame, open};
use ressort_tests::program::{Folder, ressort};
use ressort_tests::{files_in, repository};
use serde_json::{Value, json};

use super::{FIGURE, RIG, import_file};

/// A folder with the sample gunman as `hero.spr` and `hero.rig`.
fn hero() -> Folder {
    let folder = Folder::default();
    for extension in ["spr", "rig"] {
        folder.write(
            &format!("hero.{extension}"),
            std::fs::read(repository(&format!("docs/sample/assets/gunman.{extension}"))).unwrap(),
        );
    }
    folder
}

fn anim(folder: &Folder, flags: &str) -> Value {
    folder.shell(&format!("ressort sprite anim hero.spr --rig hero.rig {flags}")).facts(0)
}

#[test]
fn a_rig_that_leaves_pixels_out_is_told_the_box_that_would_cover_them() {
    let folder = Folder::default();
    folder.write("a.sil", FIGURE);
    folder.write("a.rig", RIG.replace("x=4,8 y=6,10", "x=4,8 y=6,9"));
    let report = folder.shell("ressort sprite rig a.sil --rig a.rig --overlay parts.png").facts(90);
    let expected = json!({"ok": false, "parts": 4, "covered": 46, "opaque": 48, "coverage_pct": 95, "first_uncovered_row": 9, "cover": "x=5,7 y=9,10"});
    assert!(
        expected.as_object().unwrap().iter().all(|(key, value)| report[key] == *value),
        "{report}"
    );
    assert!(report["pose"].as_str().unwrap().starts_with("declined: under 200 pixels"));
    let magenta = open(&folder.path("parts.png"))
        .as_slice()
        .iter()
        .filter(|&&pixel| pixel == Some(Color::new(255, 0, 255)))
        .count();
    assert_eq!(magenta, 2 * 16 * 16 + 8 * 8, "the two pixels, and their key");

    folder.write(
        "a.rig",
        format!(
            "{}part leg_back_toe {} pivot=6,6",
            folder.read("a.rig"),
            report["cover"].as_str().unwrap()
        ),
    );
    assert_eq!(folder.shell("ressort sprite rig a.sil").expect(0)["first_uncovered_row"], -1);
    folder.write("a.rig", RIG.replace("8x10", "9x10"));
    assert_eq!(folder.shell("ressort sprite rig a.sil").expect(90)["problems"][0]["what"], "size");
    assert!(
        folder
            .shell("ressort sprite anim a.sil --rig a.rig")
            .error(1)
            .starts_with("a.rig: the rig is for a drawing of 9x10")
    );
}

#[test]
fn check_finds_a_loose_shin_a_shin_on_the_hip_an_empty_part_and_a_pivot_that_tears() {
    let (folder, good) = (hero(), hero().read("hero.rig"));
    assert!(
        folder.shell("ressort sprite check hero.spr").expect(0)["pose"]
            .as_str()
            .unwrap()
            .starts_with("tried")
    );
    let faults = [
        (" parent=leg_back", "", "limb", "parent=leg_back"),
        ("pivot=20,38", "pivot=19.5,29", "limb", "down to its own joint"),
        ("pivot=14,17 z=7", "pivot=14,17 z=0", "part", "minus=arm_front"),
        ("pivot=20,25.5", "pivot=0,45", "pivot", "on the joint"),
        ("part leg_back_lower", "part leg_back_lowr", "role", "did you mean `leg_back_lower`?"),
        ("part coat", "part left_arm", "role", "arm_back"),
        ("pivot=20,25.5", "pivot=31,37 angle=150 limit=0,0", "pose", "on the joint"),
    ];
    for (from, to, what, fix) in faults {
        folder.write("hero.rig", good.replace(from, to));
        let problem = &folder.shell("ressort sprite check hero.spr").expect(90)["problems"][0];
        assert!(
            problem["what"] == what && problem["fix"].as_str().unwrap().contains(fix),
            "{to}: {problem}"
        );
    }
}

#[test]
fn the_brief_has_the_tone_map_between_rulers_the_grammar_and_the_lessons() {
    let brief = hero().shell("ressort sprite brief hero.spr --for Run");
    assert_eq!(
        (&brief.facts(0)["task"], &brief.facts(0)["for"], &brief.facts(0)["size"]),
        (&json!("rig"), &json!("run"), &json!("32x48"))
    );
    for said in [
        "\n     01234567890123456789012345678901\n",
        "\n  47          .......",
        "rig NAME 32x48",
        "Legs stay roots",
        "diagonal rifle",
        "head overlap the torso",
    ] {
        assert!(brief.out.contains(said), "{said}\n{}", brief.out);
    }
}

#[test]
fn every_export_of_several_kinds_has_the_same_frames_in_one_box() {
    let folder = hero();
    let ran = folder.shell("ressort sprite anim hero.spr --rig hero.rig --kind walk,death --frames 12 --out-spr a.spr --out-png art/a.png --out-json data/a.json --out-src a.rs --out-gif a.gif --sheet s.png");
    let (sprite, lines) = (folder.sprite("a.spr"), ran.lines());
    assert_eq!(
        (&lines[0]["kind"], &lines[0]["loop"], &lines[1]["kind"], &lines[1]["loop"]),
        (&json!("walk"), &json!(1), &json!("death"), &json!(0))
    );
    assert_eq!(
        (&lines[1]["box"], &lines[1]["anchor"]),
        (&json!(sprite.size().to_string()), &json!(sprite.anchor.to_string()))
    );
    assert_eq!(
        Cel::of_sprite(&sprite, 12),
        Cel::of_sprite(&folder.sprite("hero.spr"), 0),
        "a death starts as the drawing, on its anchor"
    );
    assert_eq!(sprite.timing().durations[..12].iter().sum::<u32>(), 1000);
    assert!(folder.read("a.rs").starts_with(&rust::write(&sprite)));

    let (rebuilt, _) = import_file(
        &folder.path("art/a.png"),
        &["--json", &folder.path("data/a.json"), "--keep-canvas"],
    );
    assert!((0..24).all(|number| frame(&rebuilt, number) == frame(&sprite, number)));
    assert_eq!((rebuilt.anchor, rebuilt.timing()), (sprite.anchor, sprite.timing()));

    let sheet: aseprite::SpritesheetData =
        serde_json::from_str(&folder.read("data/a.json")).unwrap();
    let (tags, size) = (sheet.meta.frame_tags.unwrap(), sprite.size());
    assert_eq!(
        (
            sheet.frames.len(),
            &*sheet.frames[13].filename,
            sheet.frames[13].frame.x,
            sheet.frames[1].duration
        ),
        (24, "13", 13 * u32::from(size.width), 84)
    );
    assert_eq!(
        (&*tags[1].name, tags[1].from, tags[1].to, sheet.meta.image.as_deref()),
        ("death", 12, 23, Some("../art/a.png"))
    );

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let shown: Vec<_> = options
        .read_info(std::fs::File::open(folder.path("a.gif")).unwrap())
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        (
            shown.len(),
            shown[..12].iter().map(|frame| frame.delay).sum::<u16>(),
            Size::new(shown[0].width, shown[0].height)
        ),
        (24, 100, size)
    );
    let pixels = shown[20]
        .buffer
        .chunks(4)
        .map(|rgba| (rgba[3] > 0).then(|| Color::new(rgba[0], rgba[1], rgba[2])));
    assert!(pixels.eq(frame(&sprite, 20).as_slice().iter().copied()));
}

#[test]
fn a_blank_frame_and_a_repeated_one_keep_their_places() {
    let folder = hero();
    folder.write(
        "blink.mot",
        "motion \"é \\\"x\\\"\" frames=4 loop=no\nscale_x root 100 0 100 100\ny root 0 0 0 -900",
    );
    folder.shell("ressort sprite anim hero.spr --mot blink.mot --out-spr a.spr --out-png a.png --out-json a.json").facts(0);
    let (sprite, (rebuilt, _)) =
        (folder.sprite("a.spr"), import_file(&folder.path("a.png"), &["--json"]));
    let cels = Vec::from_iter((0..4).map(|number| Cel::of_sprite(&rebuilt, number)));
    assert!(
        cels[1] == Cel::default() && cels[2] == cels[0] && cels[3].anchor.y == cels[0].anchor.y + 9
    );
    assert_eq!((rebuilt.timing(), &*rebuilt.timing().tags[0].name), (sprite.timing(), "é \"x\""));
}

#[test]
fn a_recipe_is_small_moves_with_its_folder_and_names_what_changed() {
    let folder = hero();
    anim(&folder, "--kind aim --out-mot aim.mot --out-anm out/aim.anm");
    anim(&folder, "--kind walk --mot aim.mot --out-anm out/both.anm");
    assert!(folder.read("out/aim.anm").len() < 600);
    folder
        .write("hero.rig", format!("; a note\n{}", folder.read("hero.rig")).replace('\n', "\r\n"));
    let report = folder.shell("mkdir new && cp -R hero.* aim.mot out new && cd new/out && ressort sprite verify aim.anm").expect(0);
    assert_eq!(
        (&report["verified"], &report["kind"], &report["frames"]),
        (&json!(true), &json!("aim"), &json!(8))
    );

    let diverges = |file: &str, edit: &dyn Fn(String) -> String| {
        let before = folder.read(file);
        folder.write(file, edit(before.clone()));
        let report = folder.shell("ressort sprite verify out/both.anm").expect(90);
        folder.write(file, before);
        json!([report["first_divergent_frame"], report["changed"]])
    };
    assert_eq!(
        diverges("hero.spr", &|text| text.replace("color 0 24,", "color 0 25,")),
        json!([0, ["sprite"]])
    );
    assert_eq!(
        diverges("hero.rig", &|text| text.replace("pivot=20,38", "pivot=20,35")),
        json!([0, ["rig"]])
    );
    assert_eq!(diverges("hero.rig", &|text| text.replace("32x48", "32x49")), json!([0, ["rig"]]));
    assert_eq!(
        diverges("aim.mot", &|text| text + "x root 0 0 0 100 0 0 0 0"),
        json!([11, ["motion"]])
    );
    let third = folder.read("out/both.anm").lines().nth(6).unwrap()[6..22].to_owned();
    assert_eq!(
        diverges("out/both.anm", &|text| text.replace(&third, "0000000000000000")),
        json!([2, ["recipe"]])
    );

    assert!(folder.shell("sed 's/poser=2/poser=3/' out/aim.anm > out/new.anm; ressort sprite verify out/new.anm").error(1).contains("poser 3"));
    assert!(
        folder
            .shell("rm hero.rig; ressort sprite verify out/aim.anm")
            .error(1)
            .contains("aim.anm:3:5: there is no file `../hero.rig`")
    );
}

#[test]
fn the_golden_recipes_verify() {
    for recipe in files_in(repository("tests/golden"), "anm") {
        ressort(&["sprite", "verify", &recipe]).expect(0);
    }
}

#[test]
fn a_table_is_read_in_words_split_retimed_and_mirrored() {
    let folder = hero();
    folder.write(
        "a.mot",
        "motion nod frames=2 fps=4\ntravel 300 100\nangle leg_front 0 -5236\ny root 0 150",
    );
    let edited =
        |verb: &str| mot::parse(&folder.shell(&format!("ressort motion {verb}")).out).unwrap();
    assert!(folder.shell("ressort motion show a.mot").out.contains("frame 1: 250 ms, and the body goes 1 px\n  leg_front: swung 30° forward\n  root: 1.5 px down\n"));
    let split = edited("split a.mot --at 0");
    assert_eq!(
        (split.durations(), split.travel(), &split.rows()[0].values[..]),
        (vec![125, 125, 250], &[150, 150, 100][..], &[0, -2618, -5236][..])
    );
    assert_eq!(
        (edited("retime a.mot --by 1.5").durations(), edited("retime a.mot --ms 70").durations()),
        (vec![375; 2], vec![35; 2])
    );
    assert!(folder.shell("ressort motion split a.mot --at 2").error(1).contains("from 0 to 1"));

    folder.shell("ressort motion mirror a.mot --out b.mot").facts(0);
    let [right, left] = ["a", "b"].map(|name| {
        (
            anim(&folder, &format!("--mot {name}.mot --frames 4 --out-spr {name}.spr")),
            folder.sprite(&format!("{name}.spr")),
        )
    });
    assert_eq!(
        (&right.0["duration_ms"], &right.0["travel"], &left.0["travel"][0]),
        (&json!(500), &json!([1.5, 1.5, 0.5, 0.5]), &json!(-1.5))
    );
    assert_eq!(Cel::of_sprite(&left.1, 1), Cel::of_sprite(&right.1, 1).mirrored());
}

#[test]
fn tilt_turns_about_the_flag_or_the_hull_or_the_anchor() {
    let folder = hero();
    let pivot = |flags: &str| {
        folder.shell(&format!("ressort sprite tilt hero.spr --steps 3 --range 30 {flags}")).facts(0)
            ["pivot"]
            .clone()
    };
    assert_eq!(
        [pivot(""), pivot("--rig hero.rig"), pivot("--rig hero.rig --pivot -1,2")],
        ["16,48", "17,28", "-1,2"]
    );
    let report = folder
        .shell("ressort sprite tilt hero.spr --steps 4 --range 180 --out-spr round.spr")
        .facts(0);
    assert_eq!(
        (&report["degrees"], folder.sprite("round.spr").frames().len()),
        (&json!([0, 90, -180, -90]), 4)
    );
}
