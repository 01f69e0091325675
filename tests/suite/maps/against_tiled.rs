//! `scene draw` beside Tiled's own `tmxrasterizer`. `./build.sh maps` runs these.

use ressort_core::prelude::*;
use ressort_formats::png;
use ressort_tests::corpus;
use ressort_tests::program::Folder;

use super::pixels;

/// The most by which any channel of the two pictures of a `map` differs.
fn difference(folder: &Folder, map: &str) -> u8 {
    let ours = format!(
        "ressort scene import '{map}' --art --tile 16 --out l.rml --force && ressort scene draw l.rml ours.png"
    );
    let ran = folder.shell(&format!(
        "QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing '{map}' theirs.png && {ours}"
    ));
    assert_eq!(ran.code, 0, "{}", ran.err);
    let [ours, theirs] = ["ours.png", "theirs.png"].map(|it| pixels(&folder.path(it)));
    assert_eq!(ours.size(), theirs.size());
    let shown =
        ours.as_slice().iter().zip(theirs.as_slice()).filter(|it| it.0[3] > 0 || it.1[3] > 0);
    shown.flat_map(|(a, b)| (0..4).map(|at| a[at].abs_diff(b[at]))).max().unwrap_or(0)
}

struct Maker<'a> {
    rng: Rng,
    folder: &'a Folder,
    size: [i32; 2],
    is_infinite: bool,
    /// Whether anything is partly clear.
    is_sheer: bool,
}

impl Maker<'_> {
    fn maybe(&mut self, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.rng.chance(1, 2) { text(self) } else { String::new() }
    }

    fn image(&mut self, width: i32, height: i32) -> String {
        let (name, is_sheer) = (format!("{}.png", self.rng.bits()), self.is_sheer);
        let pixel = |[r, g, b, a]: [u8; 4]| {
            if r < 30 {
                [255, 0, 255, 255]
            } else {
                [r, g, b, if is_sheer { a } else { 255 * u8::from(a > 90) }]
            }
        };
        let pixels = Grid::from_fn(Size::new(width as u16, height as u16), |_| {
            pixel(self.rng.bits().to_le_bytes())
        });
        self.folder.write(&name, png::encode_rgba(&pixels).unwrap());
        format!(
            r#"<image source="{name}" width="{width}" height="{height}"{}/>"#,
            self.maybe(|_| r#" trans="ff00ff""#.into())
        )
    }

    /// It has six tiles.
    fn tileset(&mut self, first: i32) -> String {
        let [width, height, margin, spacing] =
            [3..=25, 3..=25, 0..=2, 0..=2].map(|it| self.rng.int(it));
        let offset = self.maybe(|it| {
            format!(r#"<tileoffset x="{}" y="{}"/>"#, it.rng.int(-9..=9), it.rng.int(-9..=9))
        });
        let inner = match self.rng.chance(1, 3) {
            true => {
                String::from_iter((0..6).map(|id| {
                    format!(r#"<tile id="{id}">{}</tile>"#, self.image(width + id, height))
                }))
            }
            false => {
                self.image(2 * margin + 3 * width + 2 * spacing, 2 * margin + 2 * height + spacing)
                    + r#"<tile id="1"><animation><frame tileid="3" duration="90"/><frame tileid="2" duration="90"/></animation></tile>"#
            }
        };
        format!(
            r#"<tileset firstgid="{first}" name="a" tilewidth="{width}" tileheight="{height}" margin="{margin}" spacing="{spacing}">{offset}{inner}</tileset>"#
        )
    }

    fn layer(&mut self, depth: u32) -> String {
        let keys = [
            self.maybe(|it| {
                format!(r#" offsetx="{}" offsety="{}""#, it.rng.int(-20..=20), it.rng.int(-20..=20))
            }),
            self.maybe(|it| format!(r##" tintcolor="#{:06x}""##, it.rng.bits() >> 8)),
            self.maybe(|it| {
                if it.is_sheer {
                    format!(r#" opacity="0.{}""#, it.rng.int(30..=99))
                } else {
                    String::new()
                }
            }),
            self.maybe(|it| format!(r#" visible="{}""#, it.rng.below(4).min(1))),
        ]
        .concat();
        let ([width, height], rng) = (self.size, &mut self.rng);
        match rng.below(6) {
            0 if depth < 2 => {
                format!("<group{keys}>{}{}</group>", self.layer(depth + 1), self.layer(depth + 1))
            }
            1 => {
                let [across, down, width, height] =
                    [0..=1, 0..=1, 5..=150, 5..=90].map(|it| rng.int(it));
                format!(
                    r#"<imagelayer{keys} repeatx="{across}" repeaty="{down}">{}</imagelayer>"#,
                    self.image(width, height)
                )
            }
            2 => {
                let object = |id| {
                    format!(
                        r#"<object id="{id}" gid="{}" x="{}" y="{}" rotation="{}"/>"#,
                        (1 + rng.below(12)) | rng.below(4) << 30,
                        rng.int(0..=80),
                        rng.int(0..=80),
                        90 * rng.int(0..=3)
                    )
                };
                format!(
                    "<objectgroup{keys}>{}</objectgroup>",
                    String::from_iter((1..5).map(object))
                )
            }
            _ => {
                let cells = Vec::from_iter((0..width * height).map(|_| {
                    (u32::from(rng.chance(2, 3)) * ((1 + rng.below(12)) | rng.below(8) << 29))
                        .to_string()
                }))
                .join(",");
                let size = format!(r#" width="{width}" height="{height}""#);
                let cells = if self.is_infinite {
                    format!(
                        r#"<chunk x="{}" y="{}"{size}>{cells}</chunk>"#,
                        rng.int(-20..=20),
                        rng.int(-20..=20)
                    )
                } else {
                    cells
                };
                format!(r#"<layer{keys}{size}><data encoding="csv">{cells}</data></layer>"#)
            }
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn seeded_maps_are_drawn_as_tiled_draws_them() {
    let differing = (0..200).filter_map(|seed| {
        let (folder, mut rng) = (Folder::default(), Rng::new(Seed(seed)));
        let [width, height, across, down] = [2..=9, 2..=7, 5..=17, 5..=17].map(|it| rng.int(it));
        let order = ["right-down", "right-up", "left-down", "left-up"][seed as usize % 4];
        let mut maker = Maker { rng, folder: &folder, size: [width, height], is_infinite: seed % 5 == 0, is_sheer: seed % 3 == 0 };
        let inner = [maker.tileset(1), maker.tileset(7), maker.layer(0), maker.layer(0), maker.layer(0)].concat();
        let keys = format!(r#"width="{width}" height="{height}" tilewidth="{across}" tileheight="{down}" infinite="{}""#, u8::from(maker.is_infinite));
        let map = folder.write("a.tmx", format!(r#"<map version="1.8" orientation="orthogonal" renderorder="{order}" {keys}>{inner}</map>"#));
        Some((seed, difference(&folder, &map))).filter(|it| it.1 > u8::from(maker.is_sheer))
    });
    assert_eq!(Vec::from_iter(differing), []);
}

#[test]
#[ignore = "needs Tiled and RESSORT_CORPUS"]
fn other_peoples_maps_are_too() {
    for map in ["maps/perspective_walls.tmx", "maps/town/maps/map.json"] {
        assert_eq!(difference(&Folder::default(), &corpus(map)), 0, "{map}");
    }
}
