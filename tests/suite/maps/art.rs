//! Drawing a level in its own art.

use demoman::Demoman;
use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Camera, Canvas, Rgba, TileArt};
use ressort_formats::{art, embedded, png, rml};
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::program::{Folder, demoman, ressort, run};
use ressort_tests::{corpus, repository};
use serde_json::Value;

use super::pixels;

/// The red of each colour is its digit.
const COLORS: &str = "colors=000000,010000,020000,030000,040000,050000,060000,070000,080000,090000";

fn world(tiles: &str, art: &str) -> World<()> {
    let scene = format!("scene tile=4\ntiles\n{}\nend", tiles.replace(' ', "\n"));
    World::new(
        &embedded::scene(&scene, &art.replace("COLORS", COLORS).replace('|', "\n")).unwrap(),
        Seed(0),
    )
    .unwrap()
}

/// What a camera of this size sees with this `scroll` and `zoom`, as rows of digits.
fn seen(world: &World<()>, [width, height]: [u16; 2], scroll: i32, zoom: Fx, age: u32) -> String {
    let size = Size::new(width, height);
    let (mut canvas, mut camera, art) =
        (Canvas::new(size), Camera::new(size), TileArt::of(world.scene()).unwrap());
    (camera.zoom, camera.centre) = (zoom, camera.centre / zoom + Vec2::int(scroll, 0));
    art.draw_behind(&mut canvas, &camera, world, Tick(age));
    art.draw_in_front(&mut canvas, &camera, world, Tick(age));
    let rows = canvas.rgba().chunks(4 * usize::from(width));
    Vec::from_iter(
        rows.map(|row| String::from_iter(row.chunks(4).map(|it| char::from(b'0' + it[0].min(9))))),
    )
    .join(" ")
}

#[test]
fn a_picture_lies_in_eight_ways_on_its_bottom_left_corner() {
    let art = "art cell=4x4|picture a size=3x2 COLORS|frame|123|456|layer x|put 0,3 a a:h a:v a:hv a:d a:hd a:vd a:hvd";
    let expected = [
        "00000000000000001400410036006300",
        "12303210456065402500520025005200",
        "45606540123032103600630014004100",
    ];
    assert_eq!(seen(&world("........", art), [32, 3], 0, Fx::ONE, 0), expected.join(" "));
}

#[test]
fn layers_scroll_repeat_fade_play_and_grow_as_they_say() {
    let strip = |keys: &str| {
        world(
            "....",
            &format!(
                "art cell=4x4|picture a size=3x1 COLORS|frame millis=100|248|frame millis=50|666|layer x {keys}|put 2,1 a"
            ),
        )
    };
    let row = |keys, scroll, age| seen(&strip(keys), [8, 1], scroll, Fx::ONE, age);
    assert_eq!(
        [row("", 0, 0), row("", 2, 5), row("", 0, 6), row("", 0, 9)],
        ["00248000", "24800000", "00666000", "00248000"]
    );
    assert_eq!(
        [row("parallax=0.5,1 anchor=4,0", 0, 0), row("parallax=0.5,1 anchor=4,0", 2, 0)],
        ["00248000", "02480000"]
    );
    assert_eq!([row("repeat=4,0", -1001, 0), row("hidden=yes", 0, 0)], ["48024802", "00000000"]);
    assert_eq!([row("opacity=0.5", 0, 0), row("tint=80ffff front=yes", 0, 0)], ["00124000"; 2]);
    assert_eq!(seen(&strip(""), [12, 2], 0, fx!(2), 0), "000022448800 000022448800");
}

#[test]
fn every_view_of_a_large_map_is_that_part_of_its_whole_picture() {
    let (mut rng, mut art) = (
        Rng::new(Seed(1)),
        String::from("art cell=4x4|picture a size=5x3 COLORS|frame|12.34|5.678|.9.1.|layer x"),
    );
    (0..3000).for_each(|_| {
        art += &format!(
            "|put {},{} a:{}",
            rng.int(-9..=800),
            rng.int(0..=9),
            rng.pick(&["h", "vd", "hv"]).unwrap()
        )
    });
    let world = world(&".".repeat(200), &art);
    let whole = ressort_core::view::Scenery::new(Color::BLACK, Color::BLACK, Color::BLACK)
        .whole(world.scene(), 0)
        .unwrap();
    for scroll in [0, 250, 256, 505, 760] {
        let rows = whole.rows().map(|row| {
            String::from_iter(row[scroll..][..40].iter().map(|it| char::from(b'0' + it[0])))
        });
        assert_eq!(
            seen(&world, [40, 4], scroll as i32, Fx::ONE, 0),
            Vec::from_iter(rows).join(" ")
        );
    }
}

#[test]
fn edges_are_chosen_by_neighbours_and_follow_a_tile_that_changes() {
    // 1 is inside, 2 a side, 3 an outer corner and 4 an inner one.
    let art = "art cell=2x2|picture rock size=4x6 COLORS|frame|..44|..44|3223|2112|2112|3223|layer x|edges # rock";
    let mut world = world("..... .##.. .###. .....", art);
    let shown = |world: &World<()>| seen(world, [8, 6], 0, fx!(0.5), 0)[18..].to_owned();
    assert_eq!(shown(&world), "00322300 00211200 00211423 00322223");
    world.set_tile(Cell::new(3, 1), '#').unwrap();
    assert_eq!(shown(&world), "00322223 00211112 00211112 00322223");
}

/// A folder with the manual's map.
fn glade() -> Folder {
    let folder = Folder::default();
    for name in ["glade.tmx", "glade.rules", "tiles.png", "hills.png"] {
        folder.write(name, std::fs::read(repository("docs/sample/maps").join(name)).unwrap());
    }
    folder
}

#[test]
fn a_painted_tile_that_changes_looks_as_its_like_do_and_what_was_written_reads_back() {
    let folder = glade();
    folder.shell("ressort scene import glade.tmx --art --tile 16 --out l.rml").expect(0);
    let (mut scene, artwork) =
        (rml::parse(&folder.read("l.rml")).unwrap(), art::parse(&folder.read("l.art")).unwrap());
    assert_eq!(art::parse(&art::write(&artwork)).as_ref(), Ok(&artwork));
    assert_eq!(
        Vec::from_iter(artwork.layers.iter().map(|it| it.is_in_front)),
        [false, false, false, true]
    );
    (scene.spawns, scene.settings) = Default::default();
    TileArt::new(artwork).unwrap().dress(&mut scene);
    let mut world = World::<()>::new(&scene, Seed(0)).unwrap();
    let cell = |world: &World<()>, column, row| {
        let (mut canvas, mut camera) =
            (Canvas::new(Size::new(16, 16)), Camera::new(Size::new(16, 16)));
        camera.centre = world.map().cell_bounds(Cell::new(column, row)).centre();
        TileArt::of(world.scene()).unwrap().draw_behind(&mut canvas, &camera, world, Tick::ZERO);
        canvas
    };
    let (turf, earth) = (cell(&world, 1, 8), cell(&world, 1, 10));
    for (column, row, symbol) in [(1, 10, '.'), (4, 7, '#'), (2, 2, '^')] {
        world.set_tile(Cell::new(column, row), symbol).unwrap();
    }
    assert!(
        cell(&world, 1, 10) != earth && cell(&world, 2, 10) == earth && cell(&world, 4, 7) == turf
    );
    assert!(!TileArt::of(world.scene()).unwrap().shows(&world, Cell::new(2, 2)));
}

#[test]
fn repainting_breaks_no_replay_and_a_replay_can_be_shown_in_the_art() {
    let folder = glade();
    let shot = |flags: &str| {
        folder.shell(&format!("demoman shot a.png {flags}")).expect(0);
        pixels(&folder.path("a.png"))
    };
    let played = shot("--scene glade.tmx --keys 40:R --record a.rr --save a.save");
    assert!(
        played == shot("--replay a.rr --art-from glade.tmx") && played != shot("--replay a.rr")
    );
    assert!(shot("--load a.save") != shot("--load a.save --art-from glade.tmx"));
    folder
        .shell("ressort scene import glade.tmx --art --out made/l.rml && cp hills.png tiles.png")
        .expect(0);
    assert!(
        played == shot("--scene made/l.rml --keys 40:R --record b.rr")
            && played != shot("--scene glade.tmx --keys 40:R --record c.rr")
    );
    assert!(
        folder.read("a.rr") == folder.read("b.rr") && folder.read("a.rr") == folder.read("c.rr")
    );
    run::<Demoman>(&["verify", &folder.path("a.rr"), "--scene", &folder.path("glade.tmx")])
        .expect(0);
}

#[test]
fn typed_art_takes_its_pictures_from_files_until_an_import_puts_them_in() {
    let folder = glade();
    folder.write("l.rml", "scene tile=16\nart cave.art\ntiles\n.#\nend");
    folder.write(
        "cave.art",
        "art cell=16x16\npicture rock file=tiles.png size=16x16\nlayer a\ntile # rock",
    );
    assert!(art::parse(&folder.read("cave.art")).unwrap_err().fix.contains("scene import"));
    folder
        .shell(
            "ressort scene draw l.rml a.png && ressort scene import l.rml --art --out made/l.rml",
        )
        .expect(0);
    folder.shell("rm tiles.png; ressort scene draw made/l.rml b.png").expect(0);
    let drawn = pixels(&folder.path("a.png"));
    assert!(
        drawn == pixels(&folder.path("b.png"))
            && drawn.as_slice()[15][3] == 0
            && drawn.as_slice()[16][3] == 255
    );
    assert!(
        folder
            .shell("ressort scene draw l.rml c.png")
            .error(1)
            .contains("cave.art:2:19: it names `tiles.png`")
    );
}

#[test]
fn bad_art_is_refused_at_its_line() {
    let cases = [
        ("layer a|put 0,0 rok", "5:9: unknown picture `rok`; did you mean `rock`?"),
        ("put 0,0 rock", "4:1: this is in no layer"),
        ("layer a|edges # rock", "5:9: this picture is 1x1"),
        ("picture rock size=1x1", "4:1: the name `rock` is taken"),
        ("picture b size=2x1|frame|00000000", "6:1: this is not a row of 2 pixels"),
        ("picture b size=8192x8192|frame", "5:1: the pictures have over 32 million pixels"),
        ("layer a|tile # rock with=up", "5:18: unknown neighbour `up`"),
    ];
    for (more, expected) in cases {
        let text = format!("art cell=4x4|picture rock size=1x1 colors=ff0000|frame\r0|{more}")
            .replace('|', "\n");
        let error = art::parse(&text).unwrap_err();
        let place = error.place.unwrap();
        let shown =
            format!("{}:{}: {}; {}", place.line - 1, place.column, error.problem, error.fix);
        assert!(shown.starts_with(expected), "{shown}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn under_xvfb_a_save_of_a_picture_or_of_the_map_is_played_at_once() {
    let (desktop, folder) = (Desktop::default(), glade());
    let (game, _) = desktop.open(
        demoman().args([
            "play",
            "--scene",
            &folder.path("glade.tmx"),
            "--watch",
            "--record",
            &folder.path("run.rr"),
        ]),
        "demoman",
    );
    let run = |name| {
        wait_for("a run", || {
            std::fs::read_to_string(folder.path(name)).ok().filter(|it| it.contains("spawn exit"))
        })
    };
    run("run.rr");
    folder.write("hills.png", std::fs::read(folder.path("tiles.png")).unwrap());
    run("run-2.rr");
    folder.write("glade.tmx", folder.read("glade.tmx").replace(r#"x="352""#, r#"x="336""#));
    assert!(run("run-3.rr").contains("spawn exit at=21,4"));
    desktop.xdotool("key Escape");
    assert_eq!(game.finish().lines().len(), 3);
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn corpus_an_ldtk_level_is_what_its_tiles_say() {
    let (file, folder) = (corpus("maps/Typical_2D_platformer_example.ldtk"), Folder::default());
    let project: Value = serde_json::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
    let atlas = png::decode_rgba(
        &std::fs::read(corpus("maps/atlas/SunnyLand_by_Ansimuz-extended.png")).unwrap(),
    )
    .unwrap();
    let (list, whole) =
        (|it: &Value| it.as_array().unwrap().clone(), |it: &Value| it.as_i64().unwrap() as i32);
    for level in list(&project["levels"]) {
        let mut expected = Grid::filled(
            Size::new(whole(&level["pxWid"]) as u16, whole(&level["pxHei"]) as u16),
            [0.0; 4],
        );
        for layer in list(&level["layerInstances"]).iter().rev() {
            for tile in list(&layer["autoLayerTiles"]) {
                let opacity = layer["__opacity"].as_f64().unwrap() * tile["a"].as_f64().unwrap();
                let [px, src] =
                    ["px", "src"].map(|key| Cell::new(whole(&tile[key][0]), whole(&tile[key][1])));
                let flips = whole(&tile["f"]);
                for (x, y) in (0..256).map(|it| (it % 16, it / 16)) {
                    let new = atlas
                        .get(src.offset(x ^ (15 * (flips & 1)), y ^ (15 * (flips >> 1))))
                        .unwrap()
                        .map(f64::from);
                    let (share, Some(old)) =
                        (opacity * new[3] / 255.0, expected.get_mut(px.offset(x, y)))
                    else {
                        continue;
                    };
                    *old = [0, 1, 2, 3].map(|at| {
                        old[at] * (1.0 - share) + share * if at == 3 { 255.0 } else { new[at] }
                    });
                }
            }
        }
        let (scene, out) = (folder.path("l.rml"), folder.path("l.png"));
        ressort(&[
            "scene",
            "import",
            &file,
            "--art",
            "--force",
            "--out",
            &scene,
            "--level",
            level["identifier"].as_str().unwrap(),
        ])
        .expect(0);
        ressort(&["scene", "draw", &scene, &out]).expect(0);
        let drawn = pixels(&out);
        // A sheer layer's opacity has 8 bits.
        let is_near = |(own, exact): (&Rgba, &[f64; 4])| {
            (0..4).all(|at| {
                (f64::from(own[at]) * if at == 3 { 1.0 } else { f64::from(own[3]) / 255.0 }
                    - exact[at])
                    .abs()
                    < 2.5
            })
        };
        assert!(
            drawn.size() == expected.size()
                && drawn.as_slice().iter().zip(expected.as_slice()).all(is_near)
        );
    }
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn corpus_the_forest_scrolls_and_its_squirrel_moves_as_its_file_says() {
    let folder = Folder::default();
    ressort(&[
        "scene",
        "import",
        &corpus("maps/forest/forest.tmx"),
        "--art",
        "--out",
        &folder.path("l.rml"),
    ])
    .expect(0);
    let artwork = art::parse(&folder.read("l.art")).unwrap();
    let alone = |number: usize, across: i32, age: u32| {
        let (mut scene, mut artwork, size) =
            (Scene::new("a"), artwork.clone(), Size::new(640, 256));
        (scene.tile, artwork.layers) =
            (ressort_core::sim::TileSize::new(16).unwrap(), vec![artwork.layers[number].clone()]);
        TileArt::new(artwork).unwrap().dress(&mut scene);
        let (mut canvas, mut camera) = (Canvas::new(size), Camera::new(size));
        camera.centre += Vec2::int(across, 0);
        TileArt::of(&scene).unwrap().draw_behind(
            &mut canvas,
            &camera,
            &World::<()>::new(&scene, Seed(0)).unwrap(),
            Tick(age),
        );
        canvas
    };
    for (number, moved) in [12, 25, 50, 100].into_iter().enumerate() {
        let (before, after) = (alone(number, 0, 0), alone(number, 100, 0));
        let mut all = (0..500).flat_map(|x| (0..256).map(move |y| Point::new(x, y)));
        assert!(
            before != after && all.all(|it| after.get(it) == before.get(it + Point::new(moved, 0))),
            "{number}"
        );
    }
    assert_eq!(
        [8, 9, 17, 18].map(|age| alone(4, 0, age) == alone(4, 0, 0)),
        [true, false, false, true]
    );
}

#[test]
fn a_thousand_copies_of_a_tile_object_are_one_picture() {
    let folder = glade();
    let copies = String::from_iter(
        (0..3000)
            .map(|it| format!(r#"<object gid="1" x="{it}" y="9" rotation="{}"/>"#, it % 2 * 90)),
    );
    let set = r#"<tileset firstgid="1"><tile id="0"><image source="hills.png"/></tile></tileset>"#;
    folder
        .write("wood.tmx", super::map(4, 4, &format!("{set}<objectgroup>{copies}</objectgroup>")));
    folder.shell("ressort scene import wood.tmx --art --out l.rml").expect(0);
    let sizes = art::parse(&folder.read("l.art"))
        .unwrap()
        .pictures
        .into_iter()
        .map(|it| it.size().to_string());
    assert_eq!(Vec::from_iter(sizes), ["160x192", "192x160"]);
}
