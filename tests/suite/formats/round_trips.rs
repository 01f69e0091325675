//! `parse(write(x)) == x`, and no text causes a panic.

use proptest::collection::{btree_map, vec};
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use ressort_core::art::Color;
use ressort_core::math::Digest;
use ressort_core::prelude::*;
use ressort_core::replay::{Header, Replay};
use ressort_core::sim::*;
use ressort_formats::{Failure, grid, rml, rr, spr};
use ressort_tests::seeded;
use ressort_tests::toy::Toy;

use super::spellings::SAMPLES;
use crate::replays::any_tape;

/// Names in any script, and made of everything that the syntax gives a meaning to.
pub(super) fn name() -> impl Strategy<Value = String> + Clone {
    prop_oneof![
        "[a-z]{1,6}",
        "[ -~\n\r\t\u{a0}\u{feff}“”×]{0,6}",
        "[-+.#0-9]{1,4}",
        "(end|none|\\PC{0,4})"
    ]
}

pub(super) fn word() -> impl Strategy<Value = Word> + Clone {
    name().prop_map(|text| Word::from(&*text))
}

pub(super) fn number(least: i32, most: i32) -> impl Strategy<Value = Fx> + Clone {
    prop_oneof![
        (least..=most).prop_map(Fx::int),
        (i64::from(least) << 16..=i64::from(most) << 16).prop_map(Fx::from_bits)
    ]
}

pub(super) fn pair(reach: i32) -> impl Strategy<Value = Vec2> + Clone {
    (number(-reach, reach), number(-reach, reach)).prop_map(|(x, y)| Vec2::new(x, y))
}

pub(super) fn color() -> impl Strategy<Value = Color> {
    any::<[u8; 3]>().prop_map(|[r, g, b]| Color::new(r, g, b))
}

fn settings() -> impl Strategy<Value = Settings> {
    let atom = prop_oneof![
        any::<i64>().prop_map(|bits| Atom::Number(Fx::from_bits(bits))),
        name().prop_map(Atom::Text)
    ];
    btree_map("x[a-z =;я]{0,3}", vec(atom, 1..4), 0..3).prop_map(|pairs| {
        let mut settings = Settings::default();
        pairs
            .into_iter()
            .for_each(|(key, value)| drop(settings.insert(Setting::new(Word::from(&*key), value))));
        settings
    })
}

prop_compose! {
    fn traits()(
        kind in maybe(any::<u16>()), half in [maybe(number(1, 1024)), maybe(number(1, 1024))], hp in maybe(0..=i32::MAX),
        behaviours in maybe(vec("[a-m ,#]{1,5}", 0..3)), facing in maybe(select(&[Side::Left, Side::Right])),
        corner in maybe(any::<u8>()), path in maybe(word()), settings in settings(),
    ) -> Traits {
        let mut all = Traits::default();
        (all.kind, all.hp, all.facing, all.corner_correction) = (kind.map(Kind), hp, facing, corner);
        ([all.half_width, all.half_height], all.path, all.settings) = (half, path, settings);
        all.behaviours = behaviours.map(|names| names.iter().map(|name| Word::from(&**name)).collect());
        all
    }
}

prop_compose! {
    fn tile()(
        ground in select(vec![TileFlags::empty(), TileFlags::SOLID, TileFlags::LEDGE]), more: u8,
        floor in maybe((number(-64, 64), number(1, 2048))), push in pair(500), flow in maybe(pair(500)),
        factors in [number(0, 16), number(0, 1), number(-16, 16)],
    ) -> Tile {
        let barred = TileFlags::GROUND | if ground.is_empty() { TileFlags::SLIDE } else { ground };
        let mut tile = Tile::new(ground | (TileFlags::from_bits_truncate(more.into()) - barred));
        if ground.is_empty() {
            (tile.push, tile.weight) = (push, factors[2]);
            (tile.flow, tile.drag) = flow.map_or((tile.flow, tile.drag), |flow| (flow, factors[1].max(Fx::EPSILON)));
        } else {
            (tile.floor, tile.push.x, tile.grip) = (floor.map(|(left, right)| Floor { left, right }), push.x, factors[0]);
        }
        tile.pace = factors[0];
        tile
    }
}

prop_compose! {
    fn layer()(
        name in name(), depth in number(0, 1), color in color(), y in -999..999, height: u16,
        kind in select(&[LayerKind::Band, LayerKind::Skyline, LayerKind::Hills, LayerKind::Stars, LayerKind::Glow]),
    ) -> Layer {
        let mut layer = Layer::default();
        (layer.name, layer.depth, layer.color, layer.y, layer.height, layer.kind) = (name, depth, color, y, height, kind);
        layer
    }
}

prop_compose! {
    fn scene()(
        (name, gravity, max_fall, size, seed) in (name(), number(0, 100_000), number(0, 9999), 4..=256_u16, any::<u64>()),
        settings in settings(), layers in vec(layer(), 0..3),
        legend in btree_map(select(&['e', 'n', 'd', '#', '=', ',', '"', '|', '水']), tile(), 0..9),
        paths in btree_map(name(), (vec(pair(99), 1..4), number(1, 999), number(0, 9), select(&[PathMode::Bounce, PathMode::Loop, PathMode::Once])), 0..3),
        cables in vec((name(), select(&[CableKind::Rope, CableKind::Zipline]), pair(99)), 0..3),
        prefabs in btree_map(name(), traits(), 0..3),
        spawns in vec((maybe(word()), maybe(name()), pair(16_000), traits()), 0..4),
        (width, cells) in (0..5_u16, vec(any::<Index>(), 0..20)),
    ) -> Scene {
        let mut scene = Scene::new(name);
        (scene.gravity, scene.max_fall, scene.tile, scene.seed) = (gravity, max_fall, TileSize::new(size).unwrap(), Seed(seed));
        (scene.settings, scene.layers) = (settings, layers);
        let symbols: Vec<char> = legend.keys().copied().chain(Tile::SYMBOLS.iter().copied()).collect();
        let mut cells = cells.iter().map(|index| *index.get(&symbols));
        scene.tiles = Grid::from_fn(Size::new(width, cells.len() as u16 / width.max(1)), |_| cells.next().unwrap());
        scene.legend = legend.into_iter().map(|(symbol, tile)| Legend::new(symbol, tile, Default::default())).collect();
        scene.prefabs = prefabs.into_iter().map(|(name, traits)| Prefab::new(Word::from(&*name), traits)).collect();
        for (name, (points, speed, wait, mode)) in paths {
            let path = scene.paths.push_default();
            (path.name, path.points, path.speed, path.wait, path.mode) = (Word::from(&*name), points, speed, wait, mode);
        }
        for (name, kind, from) in cables {
            let cable = scene.cables.push_default();
            (cable.name, cable.kind, cable.from, cable.to) = (name, kind, from, from + Vec2::int(1, 2));
        }
        for fields in spawns {
            let spawn = scene.spawns.push_default();
            (spawn.prefab, spawn.name, spawn.at, spawn.traits) = fields;
        }
        scene
    }
}

trait PushDefault<T> {
    fn push_default(&mut self) -> &mut T;
}

impl<T: Default> PushDefault<T> for Vec<T> {
    fn push_default(&mut self) -> &mut T {
        self.push(T::default());
        self.last_mut().unwrap()
    }
}

prop_compose! {
    fn replay()(
        names in [name(), name()], rules: [u16; 2], numbers: [u64; 2], live: bool, scene in maybe(scene()),
        lines in vec((any_tape(4), any::<u32>()), 0..5), end in maybe(any::<u64>()),
    ) -> Replay {
        let digest = scene.as_ref().map_or(Digest(numbers[1]), Scene::digest);
        let mut header = Header::new(&names[0], Rules { game: rules[0].max(1), engine: 1 + rules[1] % 2 }, Seed(numbers[0]), &names[1], digest);
        (header.live, header.scene) = (live, scene);
        let mut replay = Replay::new(header);
        lines.iter().for_each(|(steps, check)| replay.append(steps, *check));
        replay.end = end.map(Digest);
        replay
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_scene_reads_back_as_it_was_written_with_the_same_digest(scene in scene()) {
        let read = rml::parse(&rml::write(&scene));
        prop_assert_eq!(read.as_ref().map(Scene::digest), Ok(scene.digest()), "{}", rml::write(&scene));
        prop_assert_eq!(read, Ok(scene));
    }

    #[test]
    fn a_replay_reads_back_as_it_was_written(replay in replay()) {
        prop_assert_eq!(rr::parse(&rr::write(&replay, &Toy::CONTROLS)), Ok(replay));
    }

    #[test]
    fn a_grid_reads_back_as_it_was_written(width in 0..9_u16, cells in vec(prop_oneof![4 => 0..2, 1 => any::<i32>()], 0..60)) {
        let size = Size::new(width, cells.len() as u16 / width.max(1));
        let numbers = Grid::from_vec(size, cells[..size.area()].to_vec()).unwrap();
        prop_assert_eq!(grid::parse(&grid::write(&numbers)), Ok(numbers));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_damaged_file_is_read_or_refused_and_never_panics((extension, text) in select(&SAMPLES), edits in vec((any::<Index>(), 0..4_usize, name()), 1..4)) {
        let mut characters: Vec<char> = text.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(characters.len());
            characters.splice(at..(at + removed).min(characters.len()), inserted.chars());
        }
        let text = String::from_iter(characters);
        match super::canonical(extension, &text) {
            Ok(written) => prop_assert_eq!(super::canonical(extension, &written), Ok(written)),
            Err(error) => prop_assert!(Failure::from(error).in_text("file", &text).to_string().contains("\n  fix: ")),
        }
    }
}

#[test]
fn a_row_that_spells_end_survives_in_a_map_and_in_a_frame() {
    let scene =
        rml::parse("scene\nlegend e\nlegend n\nlegend d\ntiles rows=2\nend\n#\nend").unwrap();
    assert_eq!(scene.tiles.to_string(), "end\n#..\n");
    assert_eq!(rml::parse(&rml::write(&scene)), Ok(scene));
    let sprite =
        spr::parse("sprite s 3x1\ncolor e 0,0,0\ncolor n 0,0,0\ncolor d 0,0,0\nframe\nend\nend")
            .unwrap();
    assert_eq!(sprite.frames()[0].map(|ink| ink.symbol()).to_string(), "end\n");
}
