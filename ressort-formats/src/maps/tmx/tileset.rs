//! What each tile of a set looks like, and what it is called.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, rc::Rc, vec, vec::Vec};

use ressort_core::math::{Aabb, Fx, Point, Vec2};
use ressort_core::sim::Atom;
use ressort_core::view::{Flip, Rect};

use super::node::Node;
use crate::Failure;
use crate::maps::{Field, Part, Source, Typed, atom};

pub(super) const PIXELS: core::ops::RangeInclusive<i64> = 0..=1 << 20;
pub(super) const IDS: core::ops::RangeInclusive<i64> = 0..=u32::MAX as i64;
/// The bits of a cell that are no part of its tile's number. The lowest turns a hexagon, and does nothing here.
const FLAGS: u32 = 0xf000_0000;

pub(super) struct Tileset {
    pub(super) node: Node,
    /// The positions of each tile's nodes. An old JSON has two for one tile.
    tiles: BTreeMap<u32, Vec<usize>>,
    size: Point,
    offset: Vec2,
}

/// Each with the number that its first tile has in a file.
#[derive(Default)]
pub(super) struct Tilesets(pub(super) BTreeMap<u32, Rc<Tileset>>);

pub(super) struct Tile<'a> {
    pub(super) set: &'a Tileset,
    pub(super) id: u32,
    pub(super) flip: Flip,
}

impl Tilesets {
    pub(super) fn tile(&self, gid: u32) -> Option<Tile<'_>> {
        let (first, set) =
            self.0.range(..=gid & !FLAGS).next_back().filter(|_| gid & !FLAGS != 0)?;
        let flips =
            [Flip::HORIZONTAL, Flip::VERTICAL, Flip::DIAGONAL].into_iter().zip([31, 30, 29]);
        Some(Tile {
            set,
            id: (gid & !FLAGS) - first,
            flip: flips.filter(|it| gid >> it.1 & 1 == 1).map(|it| it.0).collect(),
        })
    }
}

fn size_of(node: &Node, [width, height]: [&str; 2]) -> Result<Option<Point>, Failure> {
    let size = node.whole(width, PIXELS)?.zip(node.whole(height, PIXELS)?);
    Ok(size.filter(|it| it.0 > 0 && it.1 > 0).map(|it| Point::new(it.0 as i32, it.1 as i32)))
}

/// A `part` of the picture of an `image`.
pub(super) fn source(image: &Node, part: Part) -> Result<Source, Failure> {
    let file = image.path("source").map(|it| it.to_string_lossy().into());
    Ok(Source { file, clear: image.color("trans")?, part })
}

impl Tileset {
    pub(super) fn new(node: Node) -> Result<Self, Failure> {
        let mut tiles = BTreeMap::<_, Vec<_>>::new();
        for (position, tile) in node.children.iter().enumerate().filter(|it| it.1.tag == "tile") {
            tiles.entry(tile.need("id", IDS)? as u32).or_default().push(position);
        }
        let offset = node
            .child("tileoffset")
            .map_or(Ok(Vec2::ZERO), |it| it.pair(["x", "y"], Vec2::ZERO))?;
        Ok(Self {
            size: size_of(&node, ["tilewidth", "tileheight"])?.unwrap_or_default(),
            node,
            tiles,
            offset,
        })
    }
}

impl<'a> Tile<'a> {
    fn nodes(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        let set = self.set;
        set.tiles.get(&self.id).into_iter().flatten().map(|&it| &set.node.children[it])
    }

    /// A collection has no such tile, or the set has no picture at all.
    pub(super) fn is_blank(&self) -> bool {
        self.own_image().is_none() && self.set.node.child("image").is_none()
    }

    pub(super) fn child(&self, tag: &str) -> Option<&'a Node> {
        self.nodes().find_map(|it| it.child(tag))
    }

    pub(super) fn class(&self) -> Option<&'a str> {
        self.nodes().find_map(Node::class)
    }

    pub(super) fn fields(&self, map: &str) -> Vec<Field> {
        self.nodes().flat_map(|it| fields(it, map)).collect()
    }

    /// In a collection of pictures, the node that has its own, and that picture's.
    fn own_image(&self) -> Option<(&'a Node, &'a Node)> {
        self.nodes().find_map(|it| Some((it, it.child("image")?)))
    }

    /// As its file states it. It is 0 for a picture of its own whose size is left out.
    pub(super) fn size(&self) -> Result<Point, Failure> {
        let Some((tile, image)) = self.own_image() else { return Ok(self.set.size) };
        Ok(size_of(tile, ["width", "height"])?
            .or(size_of(image, ["width", "height"])?)
            .unwrap_or_default())
    }

    fn source(&self) -> Result<Option<Source>, Failure> {
        let set = &self.set.node;
        let whole =
            |node: &Node, key| Ok::<_, Failure>(node.whole(key, PIXELS)?.unwrap_or(0) as i32);
        if let Some((tile, image)) = self.own_image() {
            let (at, size) = (
                Point::new(whole(tile, "x")?, whole(tile, "y")?),
                size_of(tile, ["width", "height"])?,
            );
            let part = size.map_or(Part::Whole, |it| Part::Rect(Rect { min: at, max: at + it }));
            // Tiled clears a colour only in a picture of many tiles.
            return source(image, part).map(|it| Some(Source { clear: None, ..it }));
        }
        let part = Part::Tile {
            number: self.id,
            size: self.set.size,
            margin: whole(set, "margin")?,
            spacing: whole(set, "spacing")?,
        };
        set.child("image").map(|it| source(it, part)).transpose()
    }

    /// Each picture of it, and for how many milliseconds that shows.
    pub(super) fn frames(&self) -> Result<Vec<(Source, u32)>, Failure> {
        let mut frames = Vec::new();
        for frame in self.child("animation").into_iter().flat_map(|it| it.all("frame")) {
            let (tile, millis) = (
                Tile { id: frame.need("tileid", IDS)? as u32, ..*self },
                frame.need("duration", IDS)? as u32,
            );
            frames.extend(tile.source()?.map(|it| (it, millis)));
        }
        Ok(if frames.is_empty() {
            Vec::from_iter(self.source()?.map(|it| (it, 0)))
        } else {
            frames
        })
    }

    /// Where its picture is, unflipped, when it is given a `room` whose top left corner is at 0,0.
    pub(super) fn fitted(&self, room: Vec2) -> Result<Aabb, Failure> {
        let own = Vec2::from(self.size()?)
            .zip(room, |own, room| if own > Fx::ZERO { own } else { room.max(Fx::ONE) });
        let size = match self.set.node.get("fillmode") {
            Some("preserve-aspect-fit") if room.x * own.y < room.y * own.x => {
                Vec2::new(room.x, own.y.mul_div(room.x, own.x))
            }
            Some("preserve-aspect-fit") => Vec2::new(own.x.mul_div(room.y, own.y), room.y),
            _ => room,
        };
        let min = (room - size) / 2
            + Vec2::new(
                self.set.offset.x.mul_div(size.x, own.x),
                self.set.offset.y.mul_div(size.y, own.y),
            );
        Ok(Aabb { min, max: min + size })
    }

    /// Where on a tile object its place is, in halves of its size.
    pub(super) fn alignment(&self) -> Vec2 {
        let word = self
            .set
            .node
            .get("objectalignment")
            .filter(|&it| it != "unspecified")
            .unwrap_or("bottomleft");
        let halves =
            |first, last| if word.contains(first) { 0 } else { 1 + i32::from(word.contains(last)) };
        Vec2::int(halves("left", "right"), halves("top", "bottom"))
    }
}

/// The name by which a reference finds the object with this `id` in a `map`.
pub(super) fn object_id(map: &str, id: &str) -> String {
    format!("{map}#{}", id.trim())
}

/// The custom properties of a `node`. The members of a class are `NAME.MEMBER`.
pub(super) fn fields(node: &Node, map: &str) -> Vec<Field> {
    let mut all = Vec::new();
    for property in properties(node) {
        add_fields(property, property.get("name").unwrap_or_default().trim(), map, &mut all);
    }
    all
}

fn properties(node: &Node) -> impl Iterator<Item = &Node> {
    node.all("properties").flat_map(|it| it.all("property"))
}

fn add_fields(property: &Node, key: &str, map: &str, all: &mut Vec<Field>) {
    for member in properties(property) {
        add_fields(
            member,
            &format!("{key}.{}", member.get("name").unwrap_or_default().trim()),
            map,
            all,
        );
    }
    let items = if property.child("item").is_some() {
        property.all("item").collect()
    } else {
        vec![property]
    };
    let text = |it: &Node| it.get("value").unwrap_or(&it.text).to_string();
    for (number, item) in
        items.iter().enumerate().filter(|it| it.1.tag == "item" && !it.1.children.is_empty())
    {
        add_fields(item, &format!("{key}.{number}"), map, all);
    }
    let items = Vec::from_iter(items.into_iter().filter(|it| {
        !text(it).trim().is_empty() && (it.get("type"), &*text(it)) != (Some("object"), "0")
    }));
    let value = match items.first().map(|it| it.get("type")) {
        None => Typed::Nothing,
        Some(Some("object")) => {
            Typed::References(items.iter().map(|it| object_id(map, &text(it))).collect())
        }
        _ => Typed::Atoms(
            items
                .iter()
                .map(|it| atom(&text(it), matches!(it.get("type"), Some("int" | "float"))))
                .collect(),
        ),
    };
    all.push(Field { key: key.into(), value });
}

/// Whether a field is `true`, or else, if `is_loose`, `yes` or 1.
pub(super) fn is_true(field: &Field, is_loose: bool) -> bool {
    let Typed::Atoms(atoms) = &field.value else { return false };
    match &atoms[..] {
        [Atom::Text(text)] => {
            text.trim().eq_ignore_ascii_case("true")
                || is_loose && text.trim().eq_ignore_ascii_case("yes")
        }
        [Atom::Number(number)] => is_loose && *number == Fx::ONE,
        _ => false,
    }
}

/// What these `fields` say of `collides`, if anything.
pub(super) fn collides(fields: &[Field]) -> Option<bool> {
    fields
        .iter()
        .filter(|it| it.key.eq_ignore_ascii_case("collides"))
        .map(|it| is_true(it, true))
        .max()
}
