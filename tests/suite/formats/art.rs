//! Sprites, silhouettes, projects, requests and sheets: round trips and refusals.

use proptest::collection::{btree_map, vec};
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use ressort_core::art::*;
use ressort_core::math::{Digest, Point, Size};
use ressort_core::sim::Grid;
use ressort_core::studio::{Contract, Import, Joint, Project, Request, Rule};
use ressort_formats::{aseprite, ask, png, proj, sil, spr};
use ressort_tests::{picture, seeded};

use super::refusals::refuses;
use super::round_trips::{color, name, word};

pub(super) fn point() -> impl Strategy<Value = Point> + Clone {
    (-99..99, -99..99).prop_map(|(x, y)| Point::new(x, y))
}

fn ink() -> impl Strategy<Value = Ink> {
    (0..32_usize).prop_map(|slot| Ink::new(slot).unwrap())
}

fn light() -> impl Strategy<Value = Light> {
    (-9..=9, -9..=9).prop_map(|(x, y)| Light(Point::new(x, y)))
}

fn symbol() -> impl Strategy<Value = char> {
    select(&['#', '@', '=', ',', '"', '“', '\\', 's', 'i', 'l', '{', '1', 'я', '█'][..])
}

fn palette() -> impl Strategy<Value = Palette> {
    vec((ink(), color()), 0..40).prop_map(|colors| {
        let mut palette = Palette::default();
        colors.into_iter().for_each(|(ink, color)| palette.set(ink, color));
        palette
    })
}

prop_compose! {
    fn sprite()(
        name in name(), palette in palette(), anchor in point(), contract in maybe(word()), source in maybe((any::<[u64; 2]>(), maybe(name()))),
        (width, height, count) in (1..6_u16, 1..6_u16, 1..4_u16), pixels in vec(any::<Index>(), 75), durations in maybe(any::<[u32; 3]>()),
        tags in vec((name(), any::<[u16; 3]>(), select(&Direction::NAMES)), 0..3),
    ) -> Sprite {
        let inks: Vec<Ink> = palette.iter().map(|(ink, _)| ink).chain([Ink::CLEAR]).collect();
        let mut pixels = pixels.iter().map(|index| *index.get(&inks));
        let frames = (0..count).map(|_| Grid::from_fn(Size::new(width, height), |_| pixels.next().unwrap()));
        let tags = tags.into_iter().map(|(name, [a, b, repeat], (_, direction))| Tag::new(name, (a % count).min(b % count), b % count).played(direction, repeat));
        let timing = Timing::new(durations.map_or(Vec::new(), |all| all[..count.into()].into()), tags.collect());
        let mut sprite = Sprite::new(name, palette, frames.collect()).unwrap().with_timing(timing).unwrap();
        (sprite.anchor, sprite.contract) = (anchor, contract);
        sprite.source = source.map(|([drawing, result], palette)| Shading { drawing: Digest(drawing), result: Digest(result), palette });
        sprite
    }
}

prop_compose! {
    fn silhouette()(
        name in maybe(name()), contract in maybe(word()), anchor in maybe(point()), light in maybe(light()), zones in btree_map(symbol(), word(), 0..4),
        width in 1..6_u16, cells in vec(prop_oneof![symbol(), Just('.')], 5..30),
    ) -> Silhouette {
        let size = Size::new(width, cells.len() as u16 / width);
        let mut silhouette = Silhouette::new(Grid::from_vec(size, cells[..size.area()].into()).unwrap());
        (silhouette.name, silhouette.contract, silhouette.anchor, silhouette.light) = (name, contract, anchor, light);
        silhouette.zones = zones.into_iter().map(|(symbol, material)| Zone { symbol, material }).collect();
        silhouette
    }
}

prop_compose! {
    fn project()(
        names in [name(), name()], light in light(), palette in select(Palette::names().collect::<Vec<_>>()), colors in palette(),
        materials in btree_map("[a-z0-9 =я]{0,4}", (vec(ink(), 1..5), maybe(ink()), any::<bool>()), 0..3), zones in btree_map(symbol(), any::<Index>(), 0..3),
        contracts in btree_map(name(), (1..2048_u16, point(), vec(select(Rule::NAMES), 0..4), btree_map(name(), point(), 0..3)), 1..4),
    ) -> Project {
        let mut project = Project::new(&names[0], Project::DEFAULT_CANVAS);
        (project.assets, project.light, project.palette, project.colors) = (names[1].clone(), light, palette.into(), colors);
        project.materials = materials.into_iter().map(|(name, (ramp, rim, glows))| Material::new(name, ramp, rim, glows)).collect();
        let known = project.style().materials;
        project.zones = zones.into_iter().map(|(symbol, index)| Zone { symbol, material: index.get(&known).name.as_str().into() }).collect();
        project.contracts = contracts.into_iter().map(|(name, (side, anchor, rules, joints))| {
            let mut contract = Contract::new(name, Size::new(side, 2049 - side), rules.into_iter().map(|(_, rule)| rule).collect());
            (contract.anchor, contract.skeleton) = (anchor, joints.into_iter().map(|(name, at)| Joint { name, at }).collect());
            contract
        }).collect();
        project
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_sprite_reads_back_as_it_was_written(sprite in sprite()) {
        prop_assert_eq!(spr::parse(&spr::write(&sprite)), Ok(sprite));
    }

    #[test]
    fn a_silhouette_reads_back_as_it_was_written(silhouette in silhouette()) {
        prop_assert_eq!(sil::parse(&sil::write(&silhouette)), Ok(silhouette));
    }

    #[test]
    fn a_project_reads_back_as_it_was_written(project in project()) {
        prop_assert_eq!(proj::parse(&proj::write(&project)), Ok(project));
    }

    #[test]
    fn a_request_reads_back_as_it_was_written(text in name(), contract in maybe(word())) {
        let request = Request::new(text, contract);
        prop_assert_eq!(ask::parse(&ask::write(&request)), Ok(request));
    }

    #[test]
    fn a_sprite_is_rebuilt_from_its_png_and_its_json(sprite in sprite()) {
        let sheet = png::decode(&png::encode_sheet(&sprite).unwrap()).unwrap();
        let mut import = Import::default();
        (import.keep_canvas, import.scale) = (true, Some(1.into()));
        let rebuilt = import.run("", aseprite::parse(&aseprite::write(&sprite, &sprite.name)).unwrap().cut(sheet).unwrap()).unwrap().sprite;
        let frames = |sprite: &Sprite| (0..sprite.frames().len()).map(|frame| picture::frame(sprite, frame)).collect::<Vec<_>>();
        prop_assert_eq!((frames(&rebuilt), rebuilt.anchor, &rebuilt.timing().tags), (frames(&sprite), sprite.anchor, &sprite.timing().tags));
        prop_assert!(rebuilt.timing().durations.starts_with(&sprite.timing().durations));
    }
}

#[test]
fn a_silhouette_needs_only_its_rows_and_short_ones_are_padded() {
    let bare = sil::parse("; a lamp\n  .##.\n\n  ####\n  .#\n").unwrap();
    assert_eq!(bare, Silhouette::new(Grid::from_rows([".##.", "####", ".#.."], '.')));
    assert_eq!(sil::parse("SIL\n.##.\n####\n.#"), Ok(bare));
}

#[test]
fn a_faulty_silhouette_is_refused() {
    refuses(
        "sil",
        &[
            ("; nothing", "the silhouette has no rows", "draw it"),
            ("sil version=2\n#", "1:13: this is a silhouette of version 2", "newer"),
            (
                "sprite lamp 1x1\nframe",
                "1:1: this is a sprite, not a silhouette",
                "give a silhouette",
            ),
            ("##\nThis is a lamp", "2:1: unknown keyword `this`", "a comment starts with `;`"),
            ("# a lamp\n##", "1:1: unknown keyword `#`", "a comment starts with `;`"),
            ("## ##", "1:1: unknown keyword `##`", "a row has no spaces"),
            ("##;top", "1:3: a row has no comments", "a line of its own"),
            (" ##\n####", "1:2: this short row is indented", "write an empty pixel as `.`"),
            ("ancor 1,1\n#", "1:1: unknown keyword `ancor`", "did you mean `anchor`?"),
            ("anchor 1,1\nanchor 2,2\n#", "2:1: `anchor` is given twice", "keep one"),
            ("anchor 1 2\n#", "1:8: `anchor` takes two whole numbers", "commas"),
            ("zone . metal\n#", "1:6: a zone's symbol is one visible character", "zone @ glow"),
            ("zone # a\nzone # b\n#", "2:6: the zone `#` is given twice", "keep one"),
            ("zone @ \t;\n#", "1:1: `zone` needs a material", "zone @ glow"),
            (&"#".repeat(2049), "1:1: the picture is too large", "2048x2048"),
            (&"#\n".repeat(2049), "2049:1: the picture is too large", "2048x2048"),
        ],
    );
}

#[test]
fn a_faulty_project_request_or_timing_is_refused() {
    refuses(
        "proj",
        &[
            ("sil version=1", "1:1: this is a silhouette, not a project", "give a project"),
            (
                "project palette=dessert",
                "1:17: unknown palette `dessert`",
                "did you mean `desert`?",
            ),
            ("project\ncontract a", "2:1: `contract` needs `canvas`", "canvas=24x40"),
            (
                "project\ncontract a canvas=2x2 rules=leg",
                "2:29: unknown rule `leg`",
                "did you mean `legs`?",
            ),
            (
                "project\ncontract a canvas=2x2\ncontract a canvas=2x2",
                "3:1: the contract `a` is given twice",
                "keep one",
            ),
            (
                "project\njoint neck at=1,1",
                "2:1: this joint belongs to no contract",
                "under a `contract`",
            ),
            ("project\nmaterial rust ramp=8z", "2:20: a ramp is 1 to 32 colours", "a to v"),
            ("project\nzone @ glo", "2:8: unknown material `glo`", "did you mean `glow`?"),
        ],
    );
    refuses(
        "ask",
        &[
            ("request", "1:1: `request` needs `text`", "text="),
            ("request text=a\nmore", "2:1: a request is one line", "text="),
        ],
    );
    refuses(
        "spr",
        &[
            (
                "sprite s 1x1\ntag a from=0 to=1\nframe\n.\nend",
                "2:1: a tag's range is not within the frames",
                "from 0 to 0",
            ),
            (
                "sprite s 1x1\nframe\n.\nend\nframe duration=5\n.\nend",
                "5:1: either every frame has a duration",
                "duration=",
            ),
            ("sprite s 1x1 source=12", "1:21: `source` takes 16 hex digits", "restore"),
        ],
    );
}

#[test]
fn a_png_opens_only_if_its_palette_is_whole_colours() {
    for length in 0..800 {
        let mut bytes = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(::png::ColorType::Indexed);
        encoder.set_palette(vec![7; length]);
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
        match png::decode(&bytes) {
            Ok(_) => assert!(length % 3 == 0 && (3..=768).contains(&length), "{length} bytes"),
            Err(error) => {
                assert!(length % 3 != 0 || !(3..=768).contains(&length), "{length}: {error}");
                assert!(error.to_string().contains("damaged"), "{error}");
            }
        }
    }
}
