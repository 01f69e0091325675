//! `ressort scene import`.

mod against_tiled;
mod art;
mod collision;
mod settings;
mod worlds;

use ressort_core::prelude::*;
use ressort_formats::rml;
use ressort_tests::program::{Folder, Ran, ressort};
use ressort_tests::repository;
use serde_json::{Value, json};

fn sample(name: &str) -> String {
    std::fs::read_to_string(repository("tests/maps").join(name)).unwrap()
}

fn attempt(folder: &Folder, text: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    let (map, out) = (folder.write("map", text), folder.path("out.rml"));
    ressort(&[&["scene", "import", &map, "--out", &out, "--force"], flags].concat())
}

fn import_in(folder: &Folder, text: impl AsRef<[u8]>, flags: &[&str]) -> (Scene, Value) {
    let report = attempt(folder, text, flags).facts(0);
    (rml::parse(&folder.read("out.rml")).unwrap(), report)
}

fn import(text: impl AsRef<[u8]>, flags: &[&str]) -> (Scene, Value) {
    import_in(&Folder::default(), text, flags)
}

/// A map with tiles of 16 pixels, and this in it.
fn map(width: i32, height: i32, inner: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">{inner}</map>"#
    )
}

fn pixels(path: &str) -> Grid<[u8; 4]> {
    ressort_formats::png::decode_rgba(&std::fs::read(path).unwrap()).unwrap()
}

fn rows(scene: &Scene) -> String {
    scene.tiles.to_string().trim_end().replace('\n', " ")
}

fn spawns(scene: &Scene) -> Vec<String> {
    scene
        .spawns
        .iter()
        .map(|it| format!("{} {}", it.prefab.as_ref().unwrap().text, it.at))
        .collect()
}

const CAVE: &str = r"........ ......T# ./\...H# ####^###";

#[test]
fn by_default_what_collides_is_solid_unless_its_name_says_otherwise_and_objects_are_only_listed() {
    let (scene, report) = import(sample("cave.tmx"), &[]);
    assert_eq!((&*rows(&scene), scene.tile.pixels(), scene.spawns.len()), (CAVE, 16, 0));
    let listed = report["unmapped"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["name"], it["at"][0]));
    assert_eq!(
        listed.collect::<String>().replace('"', "|"),
        "|Crate| |5,2||Exit| |7,1||Pond| |4,2||Start| |0,2|"
    );
    assert_eq!(report["unused_layers"], json!(["Moss"]));
}

#[test]
fn a_rule_turns_a_layer_a_value_or_an_object_into_a_tile_or_a_prefab_and_the_closest_holds() {
    let rules = [
        "moss=backdrop",
        "Rock:0==",
        "Rock=solid",
        "isLethal=coin",
        "Pond=~",
        "Start=hero",
        "Things=none",
        "Crate=spawn:ladder",
    ];
    let flags: Vec<&str> =
        rules.into_iter().flat_map(|rule| ["--map", rule]).chain(["--tile", "32"]).collect();
    let (scene, report) = import(sample("cave.tmx"), &flags);
    assert_eq!((&*rows(&scene), scene.tile.pixels()), (r",....... .,....#= ./\~~.#= ====.===", 32));
    assert_eq!(spawns(&scene), ["coin 4,3", "hero 0,2", "ladder 5,2"]);
    assert_eq!((&report["unmapped"], &report["unused_layers"]), (&json!([]), &json!([])));
}

#[test]
fn a_tile_object_with_no_name_class_or_property_is_scenery_until_a_rule_names_its_layer() {
    let trees = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="t.png" width="16" height="16"/></tileset>
        <objectgroup name="Trees"><object id="1" gid="1" x="0" y="16" width="16" height="16"/><object id="2" gid="1" x="16" y="16" width="16" height="16"/></objectgroup>
        <objectgroup name="Things"><object id="3" name="Well" gid="1" x="0" y="16" width="16" height="16"/></objectgroup>"#;
    let (_, report) = import(map(2, 1, trees), &[]);
    assert_eq!(report["unused_layers"], json!(["Trees"]));
    assert_eq!(
        (&report["unmapped"][0]["name"], &report["unmapped"][1]),
        (&json!("Well"), &json!(null))
    );
    assert_eq!(
        spawns(&import(map(2, 1, trees), &["--map", "Trees=tree"]).0),
        ["tree 0,0", "tree 1,0"]
    );
}

#[test]
fn what_would_start_in_a_solid_is_raised_out_of_it() {
    assert_eq!(spawns(&import(sample("cave.tmx"), &["--map", "Exit=exit"]).0), ["exit 7,0"]);
}

#[test]
fn an_infinite_map_is_cut_to_what_is_painted_and_its_objects_go_along() {
    let (scene, _) = import(sample("endless.tmx"), &["--map", "Start=hero"]);
    assert_eq!((&*rows(&scene), spawns(&scene)), ("#.. ###", vec!["hero 2,0".into()]));
}

#[test]
fn a_tileset_and_a_template_can_be_files_of_their_own_and_a_missing_one_is_named() {
    let (folder, cave) = (Folder::default(), sample("cave.tmx"));
    let set = &cave[cave.find("<tileset").unwrap()..cave.find("<layer").unwrap()];
    let map = cave
        .replace(set, r#"<tileset firstgid="1" source="sets/cave.tsx"></tileset>"#)
        .replace(r#"name="Start""#, r#"template=".\Start.TX""#);
    assert!(attempt(&folder, &map, &[]).error(1).contains("sets/cave.tsx`, which is not there"));
    folder.write("sets/cave.tsx", set.replace(r#"firstgid="1""#, ""));
    folder.write("start.tx", r#"<template><object name="Start"><point/></object></template>"#);
    let (scene, _) = import_in(&folder, &map, &["--map", "Start=hero"]);
    assert_eq!((&*rows(&scene), spawns(&scene)), (CAVE, vec!["hero 0,2".into()]));

    folder.write("start.tx", "<template>\n<object template=\"start.tx\"/></template>");
    assert!(
        attempt(&folder, &map, &[])
            .error(1)
            .contains("Start.TX:2:1: a template cannot use a template")
    );
}

#[test]
fn every_tile_layer_format_reads_the_same() {
    let cave = sample("cave.tmx");
    let from = cave.find(r#"<data encoding="csv">"#).unwrap();
    let data = &cave[from..cave.rfind("</data>").unwrap()];
    let numbers = data.split_once('>').unwrap().1.split(',').map(str::trim);
    let elements = numbers.map(|it| format!("<tile gid='{it}'/>").replace(" gid='0'", ""));
    let base64 = |how, text: &str| format!(r#"<data encoding="base64" compression="{how}">{text}"#);
    let spellings = [
        format!("<data>{}", elements.collect::<String>()),
        data.replace("2147483650", "<!-- flipped -->-2147483646") + ",",
        base64(
            "",
            "
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD
AAAAAQAAAAAAAAACAAAAAgAAgAAAAAAAAAAAAAAAAAMAAAABAAAAAQAAAAEAAAABAAAAAQAAAAQA
AAABAAAAAQAAAAEAAAA=",
        ),
        base64("gzip", "H4sIAAAAAAACA2NgIA8wAzEjlM0EwQ3Y5NExCxofAE30OLKAAAAA"),
        base64("zstd", "KLUv/SCAPQEAoAAAAwAAAAEAAoABBAEAAAABAAAABwAgk5V+Q4lgAr/dYGCAO0Eb"),
    ];
    for spelling in spellings {
        assert_eq!(rows(&import(cave.replace(data, &spelling), &[]).0), CAVE, "{spelling}");
    }
}

#[test]
fn what_an_import_has_no_use_for_cannot_stop_it() {
    let (cave, flags) = (sample("cave.tmx"), ["--map", "Exit=exit"]);
    let unset = r#"<properties><property name="tint" type="color" value=""/>"#;
    let others = r#"<imagelayer name="Sky"><image/></imagelayer><layer width="8" height="4"><data/></layer><group"#;
    let edits = [
        (r#" tilecount="6" columns="6""#, ""),
        (r#"tilecount="6""#, r#"tilecount="4000000000""#),
        (r#" width="96" height="16""#, ""),
        (r#"source="missing.png""#, r#"format="png""#),
        (r#"version="1.10""#, ""),
        ("<properties>", unset),
        ("<group", others),
        (r#"type="Exit""#, r#"class="Exit""#),
        (r#""collides" type="bool" value="true""#, r#""Collides" type="int" value="1""#),
        ("<point/>", r#"<text halign="new">a sign</text>"#),
    ];
    for (old, new) in edits {
        assert!(cave.contains(old), "{old}");
        assert_eq!(import(cave.replace(old, new), &flags).0, import(&cave, &flags).0, "{old}");
    }
}

#[test]
fn a_tile_in_a_collection_of_pictures_is_measured_by_its_own_and_never_by_the_largest() {
    let slope = r#"<objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>"#;
    let set = format!(
        r#"<tileset firstgid="1" tilewidth="64" tileheight="64"><tile id="0"><image width="16" height="16" source="a.png"/>{slope}</tile>
        <tile id="1"><image source="b.png"/></tile></tileset>"#
    );
    let layer = r#"<layer name="a" width="4" height="2"><data encoding="csv">0,0,0,0,1,2,0,0</data></layer>"#;
    let object = r#"<objectgroup name="a"><object gid="2147483649" x="48" y="32"/></objectgroup>"#;
    assert_eq!(
        rows(&import(map(4, 2, &[&set, layer, object].concat()), &["--map", "a=solid"]).0),
        r".... /#.\"
    );
}

#[test]
fn an_ldtk_level_is_chosen_by_name_or_number_and_can_be_saved_apart() {
    let (folder, yard) = (Folder::default(), sample("yard.ldtk"));
    let (scene, report) = import_in(&folder, &yard, &[]);
    assert_eq!((&*scene.name, &*rows(&scene)), ("Yard", "...H .#.H ##~#"));
    assert_eq!(
        (&report["levels"], &report["unused_layers"]),
        (&json!(["Yard", "Far_away"]), &json!(["Sky"]))
    );
    let (scene, _) = import(
        &yard,
        &["--map", "4=ledge", "--map", "Sky=,", "--map", "Start=hero", "--map", "Pond=hazard"],
    );
    assert_eq!((&*rows(&scene), spawns(&scene)), (",,.H ,=^H ##~#", vec!["hero 0,1".into()]));

    let mut level = serde_json::from_str::<Value>(&yard).unwrap()["levels"][0].take();
    level["identifier"] = "Far_away".into();
    folder.write("yard/far.ldtkl", level.to_string());
    for name in ["1", "far away"] {
        assert_eq!(import_in(&folder, &yard, &["--level", name]).0.name, "Far_away");
    }
}

#[test]
fn a_map_as_windows_saves_it_reads_the_same() {
    for text in [sample("cave.tmx"), sample("yard.ldtk")] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(
            [import(windows, &[]).0, import(utf16, &[]).0],
            [(); 2].map(|()| import(&text, &[]).0)
        );
    }
}

#[test]
fn a_bad_map_is_refused_with_its_place_and_nothing_is_written() {
    let (cave, yard, folder) = (sample("cave.tmx"), sample("yard.ldtk"), Folder::default());
    let cases = [
        (
            cave.replace("1,1,1,1,4,1,1,1", "1,1"),
            &[][..],
            "23:3: this layer has fewer than its 32 cells",
        ),
        (
            cave.replace(r#"Moss" width="8""#, r#"Moss" width="2""#),
            &[],
            "this layer has more than its 8 cells",
        ),
        (
            cave.replace(r#"Rock" width="8""#, r#"Rock" width="99999""#),
            &[],
            "22:2: `width` cannot be `99999`",
        ),
        (cave.replace(r#"x="96""#, r#"x="9,6""#), &[], "35:4: `x` cannot be `9,6`; give a number"),
        (cave.replace(r#"<tile id="2""#, "<tile"), &[], "10:3: this `tile` has no `id`"),
        (cave.replace("zlib", "zstd"), &[], "20:3: this layer's cells are damaged"),
        (cave.replace("zlib", "lzma"), &[], "stored as `lzma`; in the map's properties"),
        (cave.replace("orthogonal", "isometric"), &[], "2:1: the map is not orthogonal"),
        (cave.replace("</group>", "</grup>"), &[], "not well-formed XML"),
        (cave[..cave.find("<group").unwrap()].into(), &[], "the file is cut short"),
        (cave.replacen(r#"tileheight="16""#, r#"tileheight="8""#, 1), &[], "16x8 pixels"),
        (
            cave.clone(),
            &["--map", "Strat=hero"],
            "unknown layer, value or object `Strat`; did you mean `Start`?",
        ),
        (yard.clone(), &["--level", "Yrad"], "did you mean `Yard`?"),
        (yard.replace("1, 1, 3, 1]", "1]"), &[], "`Walls` has 9 values for 12 cells"),
        (yard.replacen("64", "640000", 1), &[], "the map is 40000x3 tiles"),
        (yard.replace("\"pxWid\"", "\"wide\""), &[], "missing field `pxWid`"),
        ("scene name=done".into(), &[], "this is a scene already"),
    ];
    for (text, flags, expected) in cases {
        let error = attempt(&folder, text, flags).error(1);
        assert!(error.contains(expected), "{expected}: {error}");
        assert_eq!(folder.names(), ["map"]);
    }
    assert!(attempt(&folder, cave, &["--map", "Start"]).error(2).contains("write FROM=TO"));
}

#[test]
fn an_import_keeps_a_scene_that_has_been_edited() {
    let folder = Folder::default();
    let line = [
        "scene",
        "import",
        &folder.write("cave.tmx", sample("cave.tmx")),
        "--out",
        &folder.path("cave.rml"),
    ];
    (0..2).for_each(|_| _ = ressort(&line).expect(0));
    folder.write("cave.rml", folder.read("cave.rml") + "spawn hero at=0,0\n");
    assert!(ressort(&line).error(1).contains("is already there"));
}
