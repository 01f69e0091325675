//! The package folder.

use std::process::Command;

use ressort_core::art::{Color, Ink, Sheet, Sprite};
use ressort_core::prelude::*;
use ressort_formats::png;
use ressort_tests::manual::examples;
use ressort_tests::program::{Folder, Ran, built};
use ressort_tests::{files_in, repository};

const OWN: &str = "ressort-sdl/games/roam/package";

/// A folder with a copy of the game's package in `mine`.
fn copy() -> Folder {
    let folder = Folder::default();
    assert_eq!(folder.shell(&format!("cp -R '{}' mine", repository(OWN).display())).code, 0);
    folder
}

fn edit(folder: &Folder, file: &str, from: &str, to: &str) {
    let text = folder.read(&format!("mine/{file}"));
    assert!(text.contains(from), "{from}");
    folder.write(&format!("mine/{file}"), text.replacen(from, to, 1));
}

fn picture(path: &str) -> Grid<Option<Color>> {
    png::decode(&std::fs::read(path).unwrap()).unwrap().frames.remove(0)
}

#[test]
fn all_the_art_and_the_maps_are_what_the_generator_makes() {
    let folder = Folder::default();
    assert_eq!(
        Ran::from(Command::new(built("paint")).arg(folder.path("")).output().unwrap()).code,
        0
    );
    for (part, extension) in [("art", "png"), ("art", "ini"), ("maps", "jsonl")] {
        let [made, kept] =
            [std::path::PathBuf::from(folder.path(part)), repository(OWN).join(part)]
                .map(|it| files_in(it, extension));
        assert_eq!(made.len(), kept.len());
        for (made, kept) in made.iter().zip(&kept) {
            let text = |path| std::fs::read_to_string(path).unwrap();
            assert!(
                if extension == "png" {
                    picture(made) == picture(kept)
                } else {
                    text(made) == text(kept)
                },
                "{kept}"
            );
        }
    }
}

#[test]
fn a_copy_of_the_package_as_windows_saves_it_plays_and_looks_the_same() {
    let folder = copy();
    for file in ["mine/maps.ini", "mine/actors.ini", "mine/art/cap.ini"] {
        let text = folder
            .read(file)
            .replace('\n', "\r\n")
            .replace("art/", ".\\Art\\\\")
            .replace("cap\r", "CAP.Png,\r")
            .replace(", #c83c3c, #f0705a", " #c83c3c, 240,112,90, # its coat")
            .replace("blocks = feet", "blocks = nothing, feet")
            .replace("role", "Role")
            .replace("[map", "[ MAP");
        folder.write(
            file,
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        );
    }
    let [own, mine] = ["own.png", "mine.png --package mine"]
        .map(|it| folder.shell(&format!("roam shot {it} --scene woods --at 90")).expect(0));
    assert_eq!(own["checksum"], mine["checksum"]);
    assert!(picture(&folder.path("own.png")) == picture(&folder.path("mine.png")));
}

#[test]
fn another_package_changes_the_run_and_the_picture_and_its_replay_verifies_and_shows_without_it() {
    let folder = copy();
    edit(&folder, "actors.ini", "speed = 96", "speed = 30");
    edit(&folder, "maps.ini", "art/grass", "art/water.png");
    let walked = |flags| {
        folder.shell(&format!("roam sim --keys 60:R --follow red {flags}")).lines()[59]["x"]
            .as_f64()
            .unwrap()
    };
    assert_eq!([walked("").round(), walked("--package mine --record a.rr")], [146.0, 80.0]);
    folder.shell("roam shot a.png --package mine --at 1").expect(0);
    assert!(
        picture(&folder.path("a.png")).as_slice().iter().flatten().filter(|it| it.b > it.g).count()
            > 100_000
    );
    assert_eq!(
        folder
            .shell("rm -r mine; roam film a.rr --out a.gif >/dev/null && roam verify a.rr")
            .expect(0)["verified"],
        true
    );
}

/// The manual's least package, in `least`: three cells of green ground, with these actors' numbers on them.
fn least(actors: &str, more: &str) -> Folder {
    let folder = Folder::default();
    for (heading, body) in examples("docs/roam.md") {
        let Some(name) = heading.strip_prefix("ini ") else { continue };
        folder.write(&format!("least/{name}"), body + if name == "actors.ini" { more } else { "" });
    }
    for (name, row) in [("ground", "[3,0]"), ("actors", actors)] {
        let text = format!("{{\"format\":\"grid\",\"width\":3,\"height\":1}}\n[{row}]\n");
        folder.write(&format!("least/yard.{name}.jsonl"), text);
    }
    sheet(&folder, "grass", 32, &[GREEN], "");
    sheet(&folder, "hero", 2, &[Color::WHITE], "");
    folder
}

const GREEN: Color = Color::new(0, 255, 0);

/// Writes a sheet of plain squares, with a row of each colour.
fn sheet(folder: &Folder, name: &str, side: u16, rows: &[Color], more: &str) {
    let frames =
        (0..rows.len()).map(|it| Grid::filled(Size::new(side, side), Ink::new(it).unwrap()));
    let sprite = Sprite::new(name, rows.iter().copied().collect(), frames.collect()).unwrap();
    folder.write(
        &format!("least/{name}.png"),
        png::encode_sheet(Sheet::in_columns(&sprite, 1).unwrap()).unwrap(),
    );
    folder.write(&format!("least/{name}.ini"), format!("cell = {side}x{side}\n{more}"));
}

/// The first and the last pixel of a colour in the package's picture.
fn corners(folder: &Folder, color: Color) -> Option<String> {
    folder.shell("roam shot a.png --package least --at 1").expect(0);
    let shot = picture(&folder.path("a.png"));
    let cells =
        Vec::from_iter(shot.iter().filter(|&(_, &it)| it == Some(color)).map(|(cell, _)| cell));
    Some(format!("{} {}", cells.first()?, cells.last()?))
}

#[test]
fn ground_and_a_cart_with_no_anchor_lie_on_their_cells_and_a_small_map_is_in_the_middle() {
    let folder = least("[1,1],[1,0],[1,2]", "\n[actor cart]\nnumber=2\nrole=cart\nparts=cart");
    let (south, east) = (Color::new(255, 0, 255), Color::new(0, 0, 255));
    sheet(&folder, "cart", 8, &[south, east], "directions = south, east");
    assert_eq!(corners(&folder, GREEN).unwrap(), "272,164 367,195");
    assert_eq!(
        [south, east].map(|it| corners(&folder, it)),
        [None, Some("348,184 355,191".into())]
    );
}

#[test]
fn a_package_has_only_its_own_maps_and_each_needs_a_player() {
    let error = least("[3,1]", "").shell("roam sim --package least --scene woods").error(1);
    assert!(error.contains("unknown scene or file `woods`; use one of: yard"), "{error}");
    let error = least("[3,0]", "").shell("roam sim --package least").error(1);
    assert!(error.contains("maps.ini:3:10: this grid has no player"), "{error}");
}

#[test]
fn a_driver_gives_the_cart_their_colours_and_it_points_the_way_that_it_goes() {
    let folder = Folder::default();
    folder.write("a.rml", "scene gravity=0 tile=20\nset players=2\nspawn player name=red at=0,0\nspawn player name=blue at=4,4\nspawn cart at=4,4 speed=1\ntiles\n".to_owned() + &".........\n".repeat(9) + "end");
    // The box around the pixels of one colour that are below the hearts.
    let span = |keys: &str, paint: Color| {
        folder.shell(&format!("roam shot a.png --scene a.rml --keys '{keys}' --at 60")).expect(0);
        let shot = picture(&folder.path("a.png"));
        let found = shot
            .iter()
            .filter(|&(cell, &it)| it == Some(paint) && cell.row > 30)
            .map(|(it, _)| Vec2::int(it.column, it.row));
        found
            .map(|it| Aabb::between(it, it))
            .reduce(|all, next| all.union(&next))
            .map(|it| it.size())
    };
    let (bare, blue) = (Color::new(0xbc, 0xc0, 0xbc), Color::new(0x6c, 0xa8, 0xf0));
    assert!(span("1:-", bare).is_some_and(|it| it.x > it.y));
    assert_eq!(span("1:-/C", bare), None);
    assert!(span("1:-/C", blue).is_some_and(|it| it.x > fx!(22)));
    assert!(span("1:-/C 30:-/D 1:-/C", bare).is_some_and(|it| it.x < it.y));
}

#[test]
fn a_fault_in_a_package_is_refused_with_its_file_and_its_line() {
    for (file, from, to, expected) in [
        (
            "art/cap.ini",
            "anchor = 11,30",
            "anchor = 11,28",
            "actors.ini:8:33: this part's anchor is 11,28, and that of `art/legs` is 11,30",
        ),
        ("actors.ini", "role = chaser", "role = chasr", "did you mean `chaser`?"),
        ("actors.ini", "number = 2", "number = 1", "actors.ini:14:10: `red` has the number 1 too"),
        ("actors.ini", "number = 5", "number = 50", "meadow.actors.jsonl: cell"),
        ("actors.ini", "art/oak", "../../oak", "this path leaves the package"),
        ("actors.ini", "art/oak", "art/elm", "actors.ini:46:9: mine/art/elm.ini: cannot read it"),
        ("actors.ini", "art/oak", "art/oak\nsize = 4x4", "47:8: `size` does nothing in this role"),
        ("actors.ini", "number = 3\n", "", "add number = 3"),
        ("actors.ini", "#5c6068", "#5c6069", "no pixel of this cart is that colour"),
        ("actors.ini", "#5c6068", "#f00", "or #ffc850"),
        ("art/cart.ini", "frames", "directions = south\nframes", "no row that faces east"),
        ("maps.ini", "maps/woods.actors", "/woods.actors", "this path leaves the package"),
        ("actors.ini", "size = 10x10", "size = 30x10", "from 1x1 to 20x20"),
        (
            "maps.ini",
            "woods.ground",
            "meadow.ground",
            "maps.ini:13:10: this grid is 64x40, and the ground is 32x18",
        ),
        (
            "maps.ini",
            "sheet = art/path",
            "sheet = art/path\nblocks = feet",
            "is on `path`, which blocks it",
        ),
        ("maps.ini", "version = 1", "version = 7", "of version 7"),
        ("maps.ini", "[ground mud]", "[grund mud]", "did you mean `ground`?"),
    ] {
        let folder = copy();
        edit(&folder, file, from, to);
        let error = folder.shell("roam sim --package mine").error(1);
        assert!(error.contains(expected), "{expected}: {error}");
    }
}
