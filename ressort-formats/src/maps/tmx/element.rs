//! The elements of Tiled's XML that an import uses, and what their attributes may be.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::{self, Display};

use quick_xml::escape::escape;
use quick_xml::events::BytesStart;
use ressort_core::{Diagnostic, Excerpt};

use super::{FIX, not_xml};

/// An element that an import uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Map,
    Template,
    Tileset,
    Tile,
    Image,
    Properties,
    Property,
    Group,
    Layer,
    Data,
    Chunk,
    /// One of a layer's cells, stored as XML.
    Cell,
    Objects,
    Object,
    Point,
    Polygon,
}

/// What an attribute may be.
#[derive(Clone, Copy)]
enum Kind {
    /// Each object has a copy of its template's, so a long one is cut.
    Name,
    Path,
    Whole(i64, i64),
    Number,
    Points,
}

/// An attribute, and whether it must be there.
type Attribute = (&'static str, Kind, bool);

const MOST_LETTERS: usize = 64;
const NAME: Attribute = ("name", Kind::Name, false);
const CLASS: Attribute = ("type", Kind::Name, false);
const SIDE: Kind = Kind::Whole(0, 4096);
const WIDTH: Attribute = ("width", SIDE, true);
const HEIGHT: Attribute = ("height", SIDE, true);
const OFFSET_X: Attribute = ("offsetx", Kind::Number, false);
const OFFSET_Y: Attribute = ("offsety", Kind::Number, false);
const TILE_NUMBER: Kind = Kind::Whole(0, u32::MAX as i64);
const PIXELS: Kind = Kind::Whole(0, 1 << 20);
const CHUNK_PLACE: Kind = Kind::Whole(-1_000_000, 1_000_000);

impl Tag {
    /// What an element of this name is inside `parent`. Any other shape is as good as its rectangle.
    pub(super) fn of(name: &[u8], parent: Option<Self>) -> Option<Self> {
        use Tag::*;
        Some(match (parent, name) {
            (None, b"map") => Map,
            (None, b"template") => Template,
            (None | Some(Map | Template), b"tileset") => Tileset,
            (Some(Tileset), b"tile") => Tile,
            (Some(Tile), b"image") => Image,
            (Some(Tile | Layer), b"properties") => Properties,
            (Some(Properties), b"property") => Property,
            (Some(Map | Group), b"group") => Group,
            (Some(Map | Group), b"layer") => Layer,
            (Some(Layer), b"data") => Data,
            (Some(Data), b"chunk") => Chunk,
            (Some(Data | Chunk), b"tile") => Cell,
            (Some(Map | Group | Tile), b"objectgroup") => Objects,
            (Some(Objects | Template), b"object") => Object,
            (Some(Object), b"point") => Point,
            (Some(Object), b"polygon" | b"polyline") => Polygon,
            _ => return None,
        })
    }

    /// Its name, and the attributes that `tiled` asks for and an import does not use.
    pub(super) const fn spelling(self) -> (&'static str, &'static str) {
        match self {
            Self::Map => ("map", r#" version="1""#),
            Self::Template => ("template", ""),
            Self::Tileset => ("tileset", r#" tilecount="0" columns="1""#),
            Self::Tile | Self::Cell => ("tile", ""),
            Self::Image => ("image", r#" source="""#),
            Self::Properties => ("properties", ""),
            Self::Property => ("property", ""),
            Self::Group => ("group", ""),
            Self::Layer => ("layer", ""),
            Self::Data => ("data", r#" encoding="base64""#),
            Self::Chunk => ("chunk", ""),
            Self::Objects => ("objectgroup", ""),
            Self::Object => ("object", ""),
            Self::Point => ("point", ""),
            Self::Polygon => ("polygon", ""),
        }
    }

    const fn attributes(self) -> &'static [Attribute] {
        match self {
            Self::Map => &[
                ("orientation", Kind::Name, true),
                WIDTH,
                HEIGHT,
                ("tilewidth", Kind::Whole(1, 8192), true),
                ("tileheight", Kind::Whole(1, 8192), true),
                ("infinite", Kind::Whole(0, 1), false),
            ],
            Self::Tileset => &[
                ("firstgid", TILE_NUMBER, false),
                ("source", Kind::Path, false),
                ("tilewidth", Kind::Whole(1, 1 << 20), false),
                ("tileheight", Kind::Whole(1, 1 << 20), false),
                ("objectalignment", Kind::Name, false),
            ],
            Self::Tile => &[
                ("id", TILE_NUMBER, true),
                CLASS,
                ("width", PIXELS, false),
                ("height", PIXELS, false),
            ],
            Self::Image => &[("width", PIXELS, false), ("height", PIXELS, false)],
            Self::Property => &[("name", Kind::Name, true), ("value", Kind::Name, false)],
            Self::Layer => &[NAME, WIDTH, HEIGHT, OFFSET_X, OFFSET_Y],
            Self::Group | Self::Objects => &[NAME, OFFSET_X, OFFSET_Y],
            Self::Data => &[("encoding", Kind::Name, false), ("compression", Kind::Name, false)],
            Self::Chunk => &[("x", CHUNK_PLACE, true), ("y", CHUNK_PLACE, true), WIDTH, HEIGHT],
            Self::Cell => &[("gid", Kind::Name, false)],
            Self::Object => &[
                NAME,
                CLASS,
                ("gid", TILE_NUMBER, false),
                ("template", Kind::Path, false),
                ("x", Kind::Number, false),
                ("y", Kind::Number, false),
                ("width", Kind::Number, false),
                ("height", Kind::Number, false),
                ("rotation", Kind::Number, false),
            ],
            Self::Polygon => &[("points", Kind::Points, true)],
            Self::Template | Self::Properties | Self::Point => &[],
        }
    }
}

impl Kind {
    /// The value as `tiled` takes it, or else what it should be.
    fn tidied(self, value: &str) -> Result<String, String> {
        let is_number = |text: &str| text.parse::<f32>().is_ok_and(f32::is_finite);
        let is_point =
            |text: &str| text.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
        let bare = value.trim();
        match self {
            Self::Name => Ok(value.chars().take(MOST_LETTERS).collect()),
            Self::Path if value.len() <= 1024 => Ok(value.replace('\\', "/")),
            Self::Path => Err("a shorter path".into()),
            Self::Whole(least, most) => match bare.parse::<i64>() {
                Ok(number) if (least..=most).contains(&number) => Ok(number.to_string()),
                _ => Err(format!("a whole number from {least} to {most}")),
            },
            Self::Number if is_number(bare) => Ok(bare.into()),
            Self::Number => Err("a number, such as 12.5".into()),
            Self::Points if bare.split(' ').all(is_point) => Ok(bare.into()),
            Self::Points => Err("a list of points, such as 0,0 16,8".into()),
        }
    }
}

/// An opening tag, with only the attributes that an import uses. It displays as what is between `<` and `>`.
#[derive(Debug)]
pub(super) struct Element {
    pub(super) tag: Tag,
    attributes: Vec<(&'static str, String)>,
}

impl Element {
    pub(super) fn new(tag: Tag, start: &BytesStart<'_>) -> Result<Self, Diagnostic> {
        let mut element = Self { tag, attributes: Vec::new() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(not_xml)?;
            // Tiled 1.9 alone calls a type a class.
            let key =
                Some(attribute.key.as_ref()).filter(|&key| key != b"class").unwrap_or(b"type");
            let known = tag.attributes().iter().find(|(known, ..)| known.as_bytes() == key);
            let Some(&(key, kind, _)) = known.filter(|(key, ..)| element.get(key).is_none()) else {
                continue;
            };
            let value = attribute.unescape_value().map_err(not_xml)?;
            let tidied = kind.tidied(&value).map_err(|wanted| {
                Diagnostic::new(
                    format!("`{key}` cannot be `{}`", Excerpt(&value)),
                    format!("give {wanted}"),
                )
            })?;
            element.attributes.push((key, tidied));
        }
        match tag
            .attributes()
            .iter()
            .find(|&&(key, _, is_needed)| is_needed && element.get(key).is_none())
        {
            Some((key, ..)) => {
                Err(Diagnostic::new(format!("this `{}` has no `{key}`", tag.spelling().0), FIX))
            }
            None => Ok(element),
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| *own == key).map(|(_, value)| &**value)
    }

    pub(super) fn take(&mut self, key: &str) -> String {
        let at = self.attributes.iter().position(|(own, _)| *own == key);
        at.map(|at| self.attributes.remove(at).1).unwrap_or_default()
    }

    /// Its width and its height, which are 0 if it has none.
    pub(super) fn size(&self) -> [usize; 2] {
        ["width", "height"].map(|key| self.get(key).and_then(|it| it.parse().ok()).unwrap_or(0))
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, unused) = self.tag.spelling();
        write!(f, "{name}{unused}")?;
        self.attributes
            .iter()
            .try_for_each(|(key, value)| write!(f, r#" {key}="{}""#, escape(value)))
    }
}
