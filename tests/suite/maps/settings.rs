//! What designers type reaches the game.

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_formats::rml;
use ressort_tests::program::{Folder, ressort, run};

use super::{import, map, sample};

fn lines(scene: &Scene) -> Vec<String> {
    rml::write(scene).lines().skip(1).take_while(|&it| it != "tiles").map(Into::into).collect()
}

const OBJECTS: &str = r#"<properties><property name="gravity" type="int" value="900"/><property name="Music" value="slow waltz"/></properties>
<objectgroup name="Things">
 <object id="1" name="gate" type="Door" x="0" y="16" width="16" height="16"><properties>
  <property name="Locked" type="bool" value="true"/><property name="HP" type="int" value="3"/><property name="kind" value="oak"/>
  <property name="stats" type="class"><properties><property name="top speed" type="float" value="1.5"/></properties></property>
  <property name="sign">two
lines</property></properties></object>
 <object id="2" type="Lever" x="24" y="32"><point/><properties><property name="opens" type="object" value="1"/><property name="spare" type="object" value="0"/></properties></object>
 <object id="3" type="Lift" x="32" y="16" width="16" height="16"><properties><property name="route" type="object" value="4"/><property name="wait" value="2"/></properties></object>
 <object id="4" x="40" y="24"><polygon points="0,0 16,0 16,-16"/><properties><property name="speed" value="30"/></properties></object>
 <object id="5" type="Lift" x="8" y="16"><polyline points="0,0 32,0"/></object>
</objectgroup>"#;

#[test]
fn properties_become_keys_references_names_and_lines_paths() {
    let rules = ["Door=door", "Lever=lever", "Lift=lift", "Lift:route=key:path", "Music=key:tune"];
    let flags =
        Vec::from_iter(rules.into_iter().flat_map(|it| ["--map", it]).chain(["--tile", "32"]));
    let (scene, report) = import(map(4, 3, OBJECTS), &flags);
    let expected = [
        "optional locked opens sign stats.top_speed tune",
        r#"set tune="slow waltz""#,
        "path path1 2,1 3,1 3,0 speed=60 wait=2 mode=loop",
        "path path2 0,0 2,0 speed=64",
        r#"spawn door name=gate at=0,1 hp=3 locked=true sign="two\nlines" stats.top_speed=1.5"#,
        "spawn lever at=1,1 opens=gate",
        "spawn lift at=2,1 path=path1",
        "spawn lift at=0,0 path=path2",
    ];
    assert_eq!((lines(&scene), scene.gravity), (expected.map(String::from).into(), fx!(900)));
    assert_eq!(scene.spawns[0].traits.settings.get("locked").unwrap().flag(), Ok(true));
    assert!(
        report["left_out"][0].as_str().unwrap().starts_with("`kind` of `gate`")
            && report["unmapped"][0].is_null()
    );
}

#[test]
fn an_entitys_fields_do_too() {
    let fields = r#""iid": "a", "fieldInstances": [{"__identifier": "items", "__value": ["Gem", null, "Key"]}, {"__identifier": "none", "__value": null},
        {"__identifier": "path", "__value": [{"cx": 2, "cy": 0}]}, {"__identifier": "home", "__value": {"cx": 3, "cy": 1}},
        {"__identifier": "drinks", "__value": {"entityIid": "b"}}], "px": [8, 32]"#;
    let yard = sample("yard.ldtk")
        .replace(r#""px": [8, 32]"#, fields)
        .replace(r#""px": [40"#, r#""iid": "b", "px": [40"#);
    let (scene, _) = import(yard, &["--map", "Start=hero", "--map", "Pond=well"]);
    assert_eq!(
        lines(&scene)[1..],
        [
            "path path1 0,1 2,0 speed=32",
            "spawn hero at=0,1 path=path1 drinks=Pond home=3,1 items=Gem,Key",
            "spawn well name=Pond at=2,1"
        ]
    );
}

#[test]
fn rules_are_typed_once_and_a_game_takes_the_editors_file_with_a_warning_for_what_it_cannot_use() {
    let folder = Folder::default();
    let cave = sample("cave.tmx").replace(
        "<point/>",
        r#"<point/><properties><property name="mood" value="grim"/></properties>"#,
    );
    let cave = folder.write("cave.tmx", cave);
    let sim = || run::<Demoman>(&["sim", "--scene", &cave, "--frames", "9"]);
    assert!(
        sim().err.contains("no rule names `Crate`, `Exit`, `Pond`, `Start`") && sim().code == 1
    );
    ressort(&["scene", "import", &cave, "--tile", "32", "--map", "Start=spartan", "--keep-rules"])
        .expect(0);
    assert_eq!(folder.read("cave.rules"), "rules version=1 tile=32\nStart=spartan\n");
    let plain = sim();
    assert!(
        plain.err.contains("no use for `mood`")
            && plain.err.contains("missing.png`, which is not there"),
        "{}",
        plain.err
    );

    folder.write(
        "cave.rules",
        "\u{feff}; ours\r\nRULES tile = 32\r\n\r\n start = spartan ; the hero\r\nGone=gunner",
    );
    assert_eq!(sim().expect(0), plain.expect(0));
    folder.write("cave.rules", "Start=spartan\nExit exit");
    assert!(sim().error(1).contains("cave.rules:2:1: `Exit exit` is no rule"));
    let typed = folder.write("typed.rml", "scene\nspawn spartan at=0,0 mood=grim");
    assert!(run::<Demoman>(&["scene", &typed]).error(1).contains("unknown key `mood`"));
}

#[test]
fn a_value_stays_as_it_was_typed_and_a_line_on_the_edge_starts_in_the_map() {
    let objects = r#"<objectgroup name="Lifts"><object x="8" y="0"><polyline points="0,0 0,32"/><properties><property name="code" value="007"/>
        <property name="far" type="float" value="1e+06"/><property name="beh" value="ledge, facing"/></properties></object>
        <object x="32" y="16" width="16" height="16"><properties><property name="path" value="rail"/></properties></object>
        <object name="rail" x="0" y="0"><polyline points="0,0 16,0"/></object></objectgroup>"#;
    let (scene, _) = import(map(4, 3, objects), &["--map", "Lifts=lift"]);
    let expected = [
        r#"spawn lift at=0,-0.5 beh=ledge,facing path=path1 code="007" far=1000000"#,
        "spawn lift at=2,1 path=path2",
    ];
    assert_eq!(lines(&scene)[3..], expected);
}

#[test]
fn a_file_of_rules_is_understood_or_refused_at_its_line() {
    let read = |text: &str| ressort_formats::maps::Conversion::parse(text);
    let typed = read("Ground=solid # walls\nRock = # # too\nSill== # a ledge\n\"Big Box\"=“crate”")
        .unwrap();
    assert_eq!(typed.write(), "rules version=1\nGround=solid\nRock=#\nSill==\nBig Box=crate\n");
    for bad in ["tile=32", "rules tile=32", "Box=crate hp=3", "Box=spawn:", "Top=Art:Fornt"] {
        assert_eq!(read(&format!("A=b\n{bad}")).unwrap_err().place.unwrap().line, 2, "{bad}");
    }
}
