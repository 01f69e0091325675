//! Letters that place prefabs.

use ressort_tests::program::{Folder, ressort};

use super::*;

#[test]
fn a_letter_is_a_spawn_and_the_scene_is_written_with_no_need_of_the_other_file() {
    let typed = room("room", "place s slime face=left on=~", "@s ##");
    let spelt = rml::parse("scene name=room tile=16\nspawn hero at=0,0\nspawn slime at=1,0 face=left\ntiles\n.~\n##\nend").unwrap();
    assert_eq!((typed.digest(), rml::write(&typed)), (spelt.digest(), rml::write(&spelt)));
    let shared = |more: &str| {
        let all = format!("scene\nplace @ hero\nlegend i flags=solid grip=0.1\n{more}");
        rml::parse_with("scene\nletters all\ntiles\n@\ni\nend", &mut |_| Ok(all.clone())).unwrap()
    };
    assert_eq!(
        (shared("").legend.len(), shared("").digest()),
        (1, shared("legend m flags=water\nplace z bat").digest())
    );
}

#[test]
fn a_slip_with_a_letter_is_refused_where_it_is() {
    for (text, words) in [
        ("place # wall", "2:7: `#` already stands for something"),
        ("place a x\nplace a y", "3:7: `a` already"),
        ("place ab x", "2:7: a tile's symbol is one visible character"),
        ("place a x at=1,1", "`place` has no `at`"),
        ("place a", "`place` needs a prefab"),
        ("place a x on=q", "placed on `q`, which is no tile"),
        ("place a x\nlegend a flags=solid", "2:1: `a` is both a tile and a letter"),
        ("letters all\nletters all", "3:1: this scene cannot take `letters`"),
        ("letters loop", "2:1: in loop:2, this scene cannot take"),
        ("tiles\n.q\nend", "`place q PREFAB`"),
    ] {
        let mut open =
            |name: &str| Ok(if name == "loop" { "scene\nletters loop" } else { "scene" }.into());
        let error = rml::parse_with(&format!("scene\n{text}"), &mut open).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn scene_takes_letters_from_beside_the_file_and_reports_a_pickup_inside_a_wall() {
    let folder = Folder::default();
    folder.write("all.rml", "scene\nplace @ hero\nplace k key on=#");
    let file = folder
        .write("rooms/a.rml", "scene name=a tile=16\nletters ../all.rml\ntiles\n@.k\n###\nend");
    ressort(&["scene", "draw", &file, &folder.path("a.png")]).expect(0);
    let ran = folder.shell("warren scene rooms/a.rml");
    assert_eq!(ran.facts(0)["buried"], serde_json::json!(["key at=2,0"]));
    assert!(ran.err.contains("rooms/a.rml:4:3: `key` is inside a wall"), "{}", ran.err);
}
