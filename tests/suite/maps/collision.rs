//! A map collides where its editor shows it.

use ressort_tests::program::Folder;
use ressort_tests::{files_in, repository};

use super::{import, import_in, map, rows, sample, spawns};

#[test]
fn offsets_large_tiles_turned_shapes_and_stacks_are_where_the_editor_has_them() {
    let folder = Folder::default();
    for extension in ["tsx", "tx", "tsj"] {
        for file in files_in(repository("tests/maps/faults"), extension) {
            folder.write(file.rsplit('/').next().unwrap(), std::fs::read(&file).unwrap());
        }
    }
    let cases = [
        ("infinite-offset.tmx", "", "....## ...... ####.."),
        ("tileoffset.tmx", "", "..#. .... ####"),
        ("bit29.tmx", "", "###"),
        // A quarter turn clockwise leaves its upright side on the left, as `tmxrasterizer` draws it.
        ("rotated-slope.tmx", "", r"\# ##"),
        ("big-tile.tmx", "", ".##. .##. ####"),
        ("polygon.tmx", "Ramp=solid", "../ ./# /## ###"),
        ("collision-template.tmx", "", "/# ##"),
        ("json-tileset.tmx", "", "..# ###"),
        ("empty-collection.tmx", "", "..# ###"),
        ("zstd-streamed.tmx", "", "..# ###"),
        ("stacked-tiles.ldtk", "5=solid", ".... ####"),
        ("tile-tags.ldtk", "Solid=solid", ".... #^.."),
    ];
    for (name, rule, expected) in cases {
        let flags = if rule.is_empty() { vec![] } else { vec!["--map", rule] };
        assert_eq!(
            rows(&import_in(&folder, sample(&format!("faults/{name}")), &flags).0),
            expected,
            "{name}"
        );
    }
    assert_eq!(
        spawns(&import(sample("faults/tie-24px.tmx"), &["--map", "Start=hero"]).0),
        ["hero 2,0"]
    );
}

#[test]
fn an_object_outside_a_map_is_named_and_one_above_an_infinite_map_makes_it_taller() {
    let (scene, report) =
        import(sample("faults/parked.tmx"), &["--map", "Start=hero", "--map", "Exit=exit"]);
    assert_eq!(
        (spawns(&scene), &report["left_out"][0]),
        (vec!["hero 0,1".into()], &"`Exit` at -10,1 is outside the map".into())
    );
    let (scene, _) = import(
        sample("endless.tmx").replace(r#"y="0"><point"#, r#"y="-32"><point"#),
        &["--map", "Start=hero"],
    );
    assert_eq!((&*rows(&scene), spawns(&scene)), ("... ... #.. ###", vec!["hero 2,0".into()]));
}

#[test]
fn a_shape_paints_what_it_covers_and_a_gentle_slope_gets_floors_of_its_own() {
    let shape = |keys: &str, inner: &str, to: &str| {
        let objects = format!(
            r#"<objectgroup><object id="1" name="It" {keys}>{inner}</object></objectgroup>"#
        );
        import(map(4, 3, &objects), &["--map", &format!("It={to}")])
    };
    let (ramp, _) = shape(r#"x="0" y="48""#, r#"<polygon points="0,0 64,-32 64,0"/>"#, "solid");
    let floors = Vec::from_iter(
        ramp.legend.iter().map(|it| it.tile.floor.map(|it| [it.left.round(), it.right.round()])),
    );
    assert_eq!((&*rows(&ramp), floors), (".... ..ab ab##", vec![Some([0, 8]), Some([8, 16])]));
    assert_eq!(
        rows(&shape(r#"x="16" y="0" width="48" height="16" rotation="90""#, "", "solid").0),
        "#... #... #..."
    );
    assert_eq!(
        rows(&shape(r#"x="0" y="16""#, r#"<polyline points="0,0 48,0"/>"#, "ledge").0),
        ".... ===. ...."
    );
    let (roof, report) = shape(r#"x="0" y="0""#, r#"<polygon points="0,0 32,0 0,32"/>"#, "solid");
    assert!(
        rows(&roof) == "##.. #... ...."
            && report["left_out"][0].as_str().unwrap().contains("rounded to whole cells")
    );
}

#[test]
fn a_group_of_values_is_a_name_for_each() {
    let yard = sample("yard.ldtk").replace(
        r#""identifier": null}]"#,
        r#""groupUid": 7}], "intGridValuesGroups": [{"uid": 7, "identifier": "soft"}]"#,
    );
    assert_eq!(rows(&import(yard, &["--map", "soft=water"]).0), "...H .~.H ##~#");
}

#[test]
fn json_reads_as_xml_does_however_old_it_is() {
    let xml = std::fs::read_to_string(repository("docs/sample/maps/glade.tmx")).unwrap();
    let flags = ["--map", "Box=crate"];
    assert_eq!(import(sample("glade.tmj"), &flags).0, import(xml, &flags).0);
    let old = r#"{"orientation":"orthogonal","width":2,"height":1,"tilewidth":16,"tileheight":16,"properties":{"lives":"3"},
        "tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"tileproperties":{"0":{"collides":true}},"tiles":{"1":{"type":"Lava"}}}],
        "layers":[{"type":"tilelayer","name":"a","width":2,"height":1,"encoding":"base64","data":"AQAAAAIAAAA="}]}"#;
    let (scene, _) = import(old, &[]);
    assert_eq!((&*rows(&scene), scene.settings.get("lives").unwrap().whole(0..=9)), ("#^", Ok(3)));
    let error = super::attempt(
        &Folder::default(),
        old.replace(r#""name":"a","width":2"#, r#""width":-2"#),
        &[],
    )
    .error(1);
    assert!(error.contains("map:3:19: `width` cannot be `-2`"), "{error}");
}

#[test]
fn a_groups_name_makes_no_hazard_of_walls_and_entities_set_no_grid() {
    let cave = sample("cave.tmx")
        .replacen("<layer", r#"<group name="Lava Caves"><layer"#, 1)
        .replace("<group id=\"3\"", "</group><group id=\"3\"");
    assert!(rows(&import(cave, &["--map", "Moss=none"]).0).ends_with("####^###"));
    let yard = sample("yard.ldtk")
        .replace("[0, 0, 0, 2, 0, 4, 0, 2, 1, 1, 3, 1]", "[]")
        .replace("gridTiles", r#"__tilesetDefUid": 1, "autoLayerTiles"#);
    assert_eq!(
        [&[][..], &["--map", "Sky=solid"]].map(|flags| rows(&import(&yard, flags).0)),
        [".. ..", "#. .."]
    );
}
