//! What the verbs print and write.

use ressort_core::art::Color;
use ressort_core::sim::Cell;
use ressort_formats::{rust, spr};
use ressort_tests::picture::{drawn, open, png};
use ressort_tests::program::{Folder, ressort};
use serde_json::Value;

use super::{FIGURE, shaded};

#[test]
fn shade_needs_no_project_and_saves_what_it_reports() {
    let folder = Folder::default();
    let (lamp, out) = (
        folder.write("lamp.sil", "zone @ glow\n.####.\n##@@##\n##@@##\n.####.\n..##.."),
        folder.path("new/lamp.spr"),
    );
    let ran = ressort(&["sprite", "shade", &lamp, "--out", &out]);
    let (report, sprite) = (ran.facts(0), folder.sprite("new/lamp.spr"));
    assert!(ran.out.contains("##@@##       0"), "{}", ran.out);
    assert_eq!(
        (&report["name"], &report["w"], &report["h"], &report["anchor"]),
        (&"lamp".into(), &6.into(), &5.into(), &"3,5".into())
    );
    assert_eq!(
        (&report["sum"], &report["wrote"]),
        (&sprite.digest().to_string().into(), &out.as_str().into())
    );

    ressort(&["sprite", "shade", &lamp, "--out", &out, "--pal", "Desert"]).facts(0);
    let desert = folder.sprite("new/lamp.spr");
    assert!(desert.frames() == sprite.frames() && desert.palette() != sprite.palette());
    assert!(
        ressort(&["sprite", "shade", &out]).error(1).contains("this is a sprite, not a silhouette")
    );
    assert!(ressort(&["sprite", "shade", &lamp, "--pal", "dune"]).error(2).contains("desert"));
}

#[test]
fn variant_reshade_and_compare_work_on_either_kind_of_file() {
    let folder = Folder::default();
    let (hero, raider) = (folder.write("hero.sil", FIGURE), folder.path("raider.spr"));
    let variant = ressort(&[
        "sprite", "variant", &hero, "--from", "metal", "--to", "enemy", "--out", &raider,
    ])
    .facts(0);
    assert!(
        variant["changed_px"].as_u64().unwrap() > 9 && folder.sprite("raider.spr").name == "raider"
    );
    assert!(
        ressort(&["sprite", "reshade", &raider, "--mat", "enemy"]).facts(0)["score"].as_f64()
            > Some(0.9)
    );

    let compared =
        ressort(&["sprite", "compare", &hero, &raider, "--contact", &folder.path("both.png")]);
    assert_eq!(
        compared.out.lines().next().unwrap().split_whitespace().collect::<Vec<_>>(),
        ["hero", "raider"]
    );
    assert_eq!(
        (compared.out.matches("\"masses\":1").count(), compared.facts(0)["size"].clone()),
        (2, open(&folder.path("both.png")).size().to_string().into())
    );
}

#[test]
fn show_uses_colour_only_when_asked_or_on_a_terminal() {
    let folder = Folder::default();
    let dot =
        folder.write("dot.spr", "sprite dot 1x2\ncolor 0 1,2,3\ncolor 1 4,5,6\nframe\n0\n1\nend");
    assert!(ressort(&["sprite", "show", &dot]).out.starts_with("0\n1\n"));
    assert!(
        ressort(&["sprite", "show", &dot, "--color", "always"])
            .out
            .starts_with("\x1b[38;2;1;2;3m\x1b[48;2;4;5;6m▀\x1b[0m\n")
    );
}

#[test]
fn generated_rust_compiles_and_holds_the_sprite_whatever_its_name() {
    let (folder, mut program, mut expected) =
        (Folder::default(), String::from("#![deny(warnings)]\n"), String::new());
    let names = [
        ("héros \"1\"\n*/\\\u{202e}", "H_ROS_1"),
        ("2d", "SPRITE_2D"),
        ("英雄", "SPRITE"),
        ("self", "SELF"),
    ];
    for (name, _) in names {
        let mut sprite = shaded(FIGURE);
        sprite.name = name.into();
        let printed =
            ressort(&["sprite", "show", &folder.write("a.spr", spr::write(&sprite)), "--src"]).out;
        assert_eq!(printed, rust::write(&sprite));
        program += &printed;
        expected += &spr::write(&sprite);
    }
    folder.write(
        "main.rs",
        format!(
            "{program}fn main() {{ print!(\"{{}}\", [{}].concat()); }}",
            names.map(|(_, name)| name).join(",")
        ),
    );
    let ran = folder.shell("rustc --edition 2024 main.rs && ./main");
    assert_eq!(ran.out, expected, "{}", ran.err);
}

#[test]
fn on_a_sheet_a_figure_stands_on_its_anchor_and_one_with_a_high_anchor_hangs_in_view() {
    let folder = Folder::default();
    let block = |name: &str, anchor, color| {
        folder.write(
            name,
            format!("sprite s 2x4 anchor={anchor}\ncolor 0 {color}\nframe\n00\n00\n00\n00\nend"),
        )
    };
    let files = [
        block("a.spr", "1,4", "250,0,0"),
        block("b.spr", "1,3", "0,250,0"),
        block("c.spr", "1,0", "0,0,250"),
    ];
    ressort(&[
        "sprite",
        "sheet",
        &folder.path("s.png"),
        &files[0],
        &files[1],
        &files[2],
        "--scale",
        "3",
    ])
    .expect(0);
    let sheet = open(&folder.path("s.png"));
    let [red, green, blue] = [Color::new(250, 0, 0), Color::new(0, 250, 0), Color::new(0, 0, 250)]
        .map(|color| {
            let rows: Vec<i32> = sheet
                .iter()
                .filter(|(_, pixel)| **pixel == Some(color))
                .map(|(cell, _)| cell.row)
                .collect();
            assert_eq!(rows.len(), 8 * 9, "all of it shows");
            rows[rows.len() - 1]
        });
    assert!(green == red + 3 && blue < red);
    assert!(
        (100..156).contains(&sheet.get(Cell::new(0, 0)).unwrap().unwrap().luma()),
        "the ground is a mid-tone"
    );
    assert!(sheet.as_slice().contains(&Some(Color::WHITE)), "there are labels");
}

#[test]
fn a_forgotten_or_repeated_name_loses_nothing_and_writes_nothing() {
    let folder = Folder::default();
    let (hero, art, code) = (
        folder.write("hero.sil", FIGURE),
        folder.write("art.png", png(&drawn("ab"))),
        folder.write("main.rs", "fn main() {}"),
    );
    let (new, blocked) = (folder.path("new.spr"), folder.path("hero.sil/x.png"));
    let refusals: [(&[&str], &str); 6] = [
        (&["sheet", &hero, &hero], "somebody made or changed is already there"),
        (&["shade", &hero, "--out", &hero], "somebody made"),
        (&["import", &art, "--spr", &new, "--out", &code], "somebody made"),
        (&["import", &art, "--spr", &new, "--compare", &art], "two different files"),
        (&["import", &art, "--spr", &new, "--compare", &blocked], "cannot write it"),
        (&["show", &art], "ressort sprite import"),
    ];
    for (arguments, problem) in refusals {
        assert!(
            ressort(&[&["sprite"], arguments].concat()).error(1).contains(problem),
            "{arguments:?}"
        );
    }
    let package = folder.write("package.json", "{\"name\":\"mine\"}");
    assert!(
        ressort(&["sprite", "export", &hero, &folder.path("a.png"), "--json", &package])
            .error(1)
            .contains("somebody made")
    );
    assert!(
        ressort(&["sprite", "import", &art, "--out", &new])
            .error(2)
            .contains("is a .rs file, not a .spr file")
    );
    assert!(
        ressort(&["sprite", "sheet", &folder.path("hero"), &hero])
            .error(2)
            .contains("name is missing")
    );
    assert_eq!(folder.names(), ["art.png", "hero.sil", "main.rs", "package.json"]);
    assert_eq!(
        (folder.read("hero.sil"), folder.read("main.rs"), open(&art)),
        (FIGURE.into(), "fn main() {}".into(), drawn("ab"))
    );
}

#[test]
fn the_guide_has_every_verb_and_each_of_its_examples_is_accepted() {
    fn examples(verb: &Value) -> Vec<String> {
        let own: Vec<String> = serde_json::from_value(verb["examples"].clone()).unwrap();
        assert!(!own.is_empty(), "{verb}");
        own.into_iter()
            .chain(verb["verbs"].as_array().into_iter().flatten().flat_map(examples))
            .collect()
    }
    let examples = examples(&ressort(&["guide"]).expect(0));
    assert!(examples.len() > 20);
    for example in examples {
        let ran = Folder::default().shell(&example);
        assert!([0, 1].contains(&ran.code), "{example}: {}", ran.err);
    }
    assert_eq!(ressort(&[]).expect(2)["ok"], false);
}
