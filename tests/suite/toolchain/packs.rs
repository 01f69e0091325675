//! GIFs, numbered frames, grids, Aseprite's exports and palettes.

use gif::DisposalMethod::{Background, Keep, Previous};
use ressort_core::art::{Color, Direction, Sprite, Tag, Timing};
use ressort_core::math::Size;
use ressort_core::sim::Tick;
use ressort_core::studio::Image;
use ressort_core::view::{Canvas, Reel};
use ressort_formats::{palette, spr};
use ressort_tests::picture::{drawn, enlarged, frame, png};
use ressort_tests::program::{Folder, ressort};
use serde_json::{Value, json};

use super::import_file;

fn frames(sprite: &Sprite) -> Vec<Image> {
    (0..sprite.frames().len()).map(|it| frame(sprite, it)).collect()
}

/// Frames of one row each.
fn strips(rows: &str) -> Vec<Image> {
    rows.split(' ').map(drawn).collect()
}

fn tags(sprite: &Sprite) -> String {
    Vec::from_iter(
        sprite.timing().tags.iter().map(|it| format!("{} {}-{}", it.name, it.from, it.to)),
    )
    .join(", ")
}

#[test]
fn a_gifs_frames_are_laid_over_each_other_and_disposed_of() {
    let colors =
        Vec::from_iter(drawn("abcd").as_slice().iter().flatten().flat_map(|it| [it.r, it.g, it.b]));
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &colors).unwrap();
    for (left, pixels, dispose, delay) in [
        (0, &[0, 0, 0][..], Keep, 7),
        (1, &[1, 3], Previous, 0),
        (0, &[2], Background, 2),
        (2, &[1, 1], Keep, 50),
    ] {
        let frame = gif::Frame::from_indexed_pixels(pixels.len() as u16, 1, pixels, Some(3));
        encoder.write_frame(&gif::Frame { left, dispose, delay, ..frame }).unwrap();
    }
    let bytes = encoder.into_inner().unwrap();
    let sprite = import_file(&Folder::default().write("a.gif", &bytes), &[]).0;
    assert_eq!(
        (frames(&sprite), &sprite.timing().durations[..]),
        (strips("aaa aba caa .ab"), &[70, 100, 20, 500][..])
    );
    assert!(
        (0..bytes.len() - 1).all(|length| ressort_formats::gif::decode(&bytes[..length]).is_err())
    );
    let vast = [&bytes[..6], &[255; 4], &bytes[10..]].concat();
    assert!(ressort_formats::gif::decode(&vast).unwrap_err().problem.contains("65535x65535"));
}

#[test]
fn a_gif_lasts_as_long_as_what_it_shows_and_no_delay_is_one_that_browsers_slow() {
    let lasts = |bytes: Vec<u8>| {
        let delays = Vec::from_iter(
            gif::Decoder::new(&bytes[..])
                .unwrap()
                .into_iter()
                .map(|it| u32::from(it.unwrap().delay)),
        );
        assert!(delays.iter().all(|&it| it >= 2), "{delays:?}");
        10 * delays.iter().sum::<u32>()
    };
    let sprite = |durations: Vec<u32>| {
        let frames = "frame\n0\nend\n".repeat(durations.len() - 1);
        let plain = spr::parse(&format!(
            "sprite a 1x1\ncolor 0 0,0,0\ncolor 1 9,9,9\n{frames}frame\n1\nend"
        ))
        .unwrap();
        plain.with_timing(Timing::new(durations, Vec::new())).unwrap()
    };
    for (each, count) in
        [1, 4, 8, 10, 16, 17, 19, 20, 33, 125].into_iter().flat_map(|each| [(each, 23), (each, 60)])
    {
        assert!(
            lasts(ressort_formats::gif::encode(&sprite(vec![each; count]), 1).unwrap())
                .abs_diff(each * count as u32)
                <= 5,
            "{each}"
        );
    }
    let held = ressort_formats::gif::decode(
        &ressort_formats::gif::encode(&sprite(vec![20, 10, 900]), 1).unwrap(),
    )
    .unwrap();
    assert_eq!(
        (held.frames[1].as_slice()[0], held.timing.durations),
        (Some(Color::new(9, 9, 9)), vec![20, 910])
    );
    for (every, count) in [(1, 60), (1, 61), (1, 62), (2, 31), (7, 5)] {
        let film = ressort_formats::gif::film(
            Size::new(1, 1),
            (0..count).map(|_| Canvas::new(Size::new(1, 1))),
            Tick(every),
        );
        assert!(lasts(film.unwrap()).abs_diff(every * count * 1000 / 60) <= 5);
    }
}

#[test]
fn frames_go_in_natural_order_and_each_run_of_them_is_a_tag() {
    let folder = Folder::default();
    for (name, rows) in [("walk-10", "d"), ("walk-9", "c"), ("walk-1", "b"), ("idle", "aaa")] {
        folder.write(&format!("pack/fox-{name}.png"), png(&drawn(rows)));
    }
    folder.write("pack/preview.gif", "GIF89a");
    let (sprite, report) = import_file(&folder.path("pack"), &["--fps", "30"]);
    assert_eq!(
        (frames(&sprite), tags(&sprite)),
        (strips("aaa .b. .c. .d."), "idle 0-0, walk 1-3".into())
    );
    assert_eq!((&*sprite.name, &sprite.timing().durations[..]), ("fox", &[33, 34, 33, 33][..]));
    assert!(report["left_out"][0].as_str().unwrap().ends_with("preview.gif"));
    folder.shell("ressort sprite import pack/*walk* --spr walk.spr").expect(0);
    assert_eq!(frames(&folder.sprite("walk.spr")), strips("b c d"));

    let large = enlarged(&drawn("abab cdcd baba dcdc"), 300, false);
    for name in ["run/1", "run/2", "die/1"] {
        folder.write(&format!("cat/{name}.png"), png(&large));
    }
    let (sprite, report) = import_file(&folder.path("cat"), &[]);
    assert_eq!(
        (&*sprite.name, tags(&sprite), frame(&sprite, 2)),
        ("cat", "die 0-0, run 1-2".into(), large)
    );
    assert_eq!(report["detected_scale"], 3);
}

#[test]
fn a_grid_has_a_margin_and_spacing_and_what_is_between_its_cells_is_counted() {
    for rows in ["...... .ab.cd ...W.. .ba.dc", "....... .ab.cd. ...W... .ba.dc. ......."] {
        let path = Folder::default();
        let (sprite, report) = import_file(
            &path.write("a.png", png(&drawn(rows))),
            &["--grid", "2x1", "--margin", "1", "--spacing", "1,1"],
        );
        assert_eq!(
            (frames(&sprite), &report["left_out"]),
            (strips("ab cd ba dc"), &json!(["1 pixels outside the cells"]))
        );
    }
}

/// Imports a sheet of one row whose entries, of these names, are two pixels each.
fn export(picture: &str, names: &[&str], meta: Value, flags: &[&str]) -> Result<Sprite, String> {
    let entry = |(name, at): (&&str, i32)| json!({"filename": name, "frame": {"x": 2 * at, "y": 0, "w": 2, "h": 1}, "duration": 50});
    let folder = Folder::default();
    folder.write(
        "a.json",
        json!({"frames": Vec::from_iter(names.iter().zip(0..).map(entry)), "meta": meta})
            .to_string(),
    );
    let (path, out) = (folder.write("a.png", png(&drawn(picture))), folder.path("a.spr"));
    let ran = ressort(&[&["sprite", "import", &path, "--spr", &out, "--json"], flags].concat());
    if ran.code == 0 { Ok(folder.sprite("a.spr")) } else { Err(ran.error(1)) }
}

fn listed(tags: &[(&str, u16, u16)]) -> Value {
    json!({"frameTags": Vec::from_iter(tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to})))})
}

#[test]
fn tags_count_the_frames_of_their_own_source_however_it_was_exported() {
    let two = [("walk", 0, 1), ("fly", 0, 1)];
    for (names, own, shown, wanted) in [
        (
            ["a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"],
            &two[..],
            "aa bb cc dd",
            "walk 0-1, fly 2-3",
        ),
        (["a_0", "a_1", "b_0", "b_1"], &two, "aa bb cc dd", "walk 0-1, fly 2-3"),
        (
            ["a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"],
            &[("go", 0, 1); 2],
            "aa bb cc dd",
            "go 0-1, b_go 2-3",
        ),
        (["a 0.ase", "a 1.ase", "a 2.ase", "b.ase"], &[], "aa bb cc dd", "a 0-2, b 3-3"),
        (
            ["a 1.ase", "a 2.ase", "a 4.ase", "a 5.ase"],
            &[("blink", 0, 2), ("die", 3, 6)],
            ".. aa bb .. cc dd ..",
            "blink 0-2, die 3-6",
        ),
        (
            ["0", "2", "3", "4"],
            &[("blink", 0, 1), ("walk", 2, 3)],
            "aa .. bb cc dd",
            "blink 0-1, walk 2-3",
        ),
        (
            ["a #run 0.ase", "a #run 1.ase", "a #die 0.ase", "a #die 1.ase"],
            &[("sit", 0, 3), ("run", 4, 5), ("die", 9, 10)],
            "aa bb cc dd",
            "run 0-1, die 2-3",
        ),
        (
            ["run_0", "run_1", "die_0", "die_1"],
            &[("run", 0, 1), ("die", 2, 3)],
            "aa bb cc dd",
            "run 0-1, die 2-3",
        ),
    ] {
        let sprite = export("aabbccdd", &names, listed(own), &[]).unwrap();
        assert_eq!((frames(&sprite), &*tags(&sprite)), (strips(shown), wanted), "{names:?}");
    }
    let unclear =
        export("aabbccdd", &["a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"], listed(&two[..1]), &[]);
    assert!(unclear.unwrap_err().contains("which has which tags"));
}

#[test]
fn split_layers_are_merged_in_their_order_or_taken_alone() {
    let names = ["a (hat) 1.ase", "a (fur) 0.ase", "a (fur) 1.ase"];
    let layers = |mode| json!({"layers": [{"name": "fur"}, {"name": "hat", "blendMode": mode}]});
    assert_eq!(frames(&export(".cbbaa", &names, layers("normal"), &[]).unwrap()), strips("bb ac"));
    assert_eq!(
        frames(&export(".cbbaa", &names, layers("screen"), &["--layer", "hat"]).unwrap()),
        strips(". c")
    );
    assert!(export(".cbbaa", &names, layers("screen"), &[]).unwrap_err().contains("`hat` blends"));
}

#[test]
fn inner_padding_is_no_part_of_a_frame() {
    let folder = Folder::default();
    let entry = json!({"frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 1}});
    folder.write("a.json", json!({"frames": [entry]}).to_string());
    let sprite = import_file(
        &folder.write("a.png", png(&drawn(".... .ab. ...."))),
        &["--json", "--keep-canvas"],
    )
    .0;
    assert_eq!(frames(&sprite), strips(".ab"));
}

#[test]
fn each_way_of_a_ping_pong_is_one_repeat_in_play_and_in_an_export() {
    let plain = export("aabbccdd", &["0", "1", "2", "3"], json!({}), &[]).unwrap();
    for (direction, repeat, order) in [
        (Direction::PingPong, 1, "0123"),
        (Direction::PingPong, 2, "0123210"),
        (Direction::PingPongReverse, 3, "3210123210"),
        (Direction::Reverse, 2, "32103210"),
    ] {
        let timing =
            Timing::new(vec![50; 4], vec![Tag::new("swing", 0, 3).played(direction, repeat)]);
        let reel = Reel::new(plain.clone().with_timing(timing).unwrap());
        let shown = |at: u32| {
            (0..4)
                .position(|it| {
                    std::ptr::eq(reel.frame(it), reel.tagged("swing", Tick(3 * at)).unwrap())
                })
                .unwrap()
                .to_string()
        };
        assert_eq!(String::from_iter((0..order.len() as u32).map(shown)), order);
        assert!(order.ends_with(&shown(9999)));
        let exported: Value =
            serde_json::from_str(&ressort_formats::aseprite::write(reel.sprite(), "a.png"))
                .unwrap();
        assert_eq!(exported["animations"]["swing"], json!(Vec::from_iter(order.chars())));
    }
}

#[test]
fn a_palette_reads_as_each_program_saves_it_and_goes_from_any_kind_to_any_other() {
    let colors = [Color::new(26, 28, 44), Color::new(255, 0, 9)];
    let saved: [&[u8]; 6] = [
        b"\xef\xbb\xbfGIMP Palette\r\nName: Dusk 2\r\nColumns: 4\r\n#a: b\r\n 26  28  44\t1 dark: blue\r\n255\t0\t9\r\n",
        b"GIMP Palette\nChannels: RGBA\n#\n0 0 0 0 Clear\n26 28 44 255 Untitled\n255 0 9 255 Untitled",
        b"#1A1C2C\r\n\r\nff0009 ",
        b"JASC-PAL\r\n0100\r\n2\r\n26 28 44\r\n255 0 9\r\n",
        b"RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\x03\x02\0\x1a\x1c\x2c\0\xff\0\x09\0",
        &png(&enlarged(&Image::from_vec(Size::new(3, 1), vec![None, Some(colors[0]), Some(colors[1])]).unwrap(), 800, false)),
    ];
    for bytes in saved {
        assert_eq!(palette::decode(bytes).unwrap(), colors);
    }
    assert_eq!(palette::decode(b"GIMP Palette\n1 2 300").unwrap_err().place.unwrap().line, 2);
    assert!(
        palette::decode(b"JASC-PAL\n0100\n3\n1 2 3")
            .unwrap_err()
            .problem
            .contains("1 colours, not `3`")
    );

    let folder = Folder::default();
    folder.write("a.hex", "1a1c2c\nff0009\n");
    for (from, to) in
        [("a.hex", "a.gpl"), ("a.gpl", "a.pal"), ("a.pal", "a.png"), ("a.png", "b.hex")]
    {
        folder.shell(&format!("ressort sprite palette {from} --out {to}")).expect(0);
    }
    assert_eq!(folder.read("b.hex"), folder.read("a.hex"));
    folder.write("mine.gpl", "GIMP Palette\n1 2 3");
    assert!(
        folder.shell("ressort sprite palette a.hex --out mine.gpl").error(1).contains("--force")
    );
}

#[test]
fn an_import_is_painted_in_a_palettes_own_slots_and_counts_what_that_changed() {
    let (folder, grey) = (Folder::default(), |level| Some(Color::new(level, level, level)));
    let picture = folder.write(
        "a.png",
        png(&Image::from_vec(Size::new(3, 1), vec![grey(0), grey(201), grey(200)]).unwrap()),
    );
    let (sprite, report) =
        import_file(&picture, &["--palette", &folder.write("few.hex", "c8c8c8\nff0000\n000000")]);
    assert_eq!((&*super::slots(&sprite, 0), &report["recolored_px"]), ("200", &json!(1)));
    let many = String::from_iter((0..64).map(|it| format!("{:06x}\n", it * 0x040404)));
    let sprite = import_file(&picture, &["--palette", &folder.write("many.hex", many)]).0;
    assert_eq!(frame(&sprite, 0).as_slice(), [grey(0), grey(200), grey(200)]);
}
