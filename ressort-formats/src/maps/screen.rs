//! Looks through Tiled's XML before the `tiled` crate does.
//!
//! That crate believes the sizes that a file states, unpacks without bound, follows templates in a
//! circle, and gives errors with no place. What passes here does none of that to it.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;
use std::io::{self, Read};

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use ressort_core::{Diagnostic, Excerpt};

use super::{check_objects, too_many_cells};
use crate::text::{check_length, place_after};

pub(super) const FIX: &str = "save it again from Tiled";
const MOST_DEPTH: usize = 32;
const MOST_ELEMENTS: u64 = 1 << 18;
/// The crate takes 24 bytes for each cell, and 300 for each tile of a tileset.
const MOST_CELLS: u64 = 1 << 22;
const MOST_TILES: u64 = 1 << 17;
/// The cells that it keeps for each chunk of an infinite layer that is touched.
const CHUNK: u64 = 16;

/// What the attributes that size things may be, by element.
const RANGES: [(&[&str], &[&str], RangeInclusive<i64>); 6] = [
    (&["map", "layer", "chunk"], &["width", "height"], 0..=4096),
    (&["map", "tileset"], &["tilewidth", "tileheight"], 1..=8192),
    (&["chunk"], &["x", "y"], -1_000_000..=1_000_000),
    (&["tileset"], &["margin", "spacing"], 0..=8192),
    (&["tileset"], &["tilecount"], 0..=MOST_TILES as i64),
    (&["image"], &["width", "height"], 0..=1 << 20),
];

/// What a map and all the files that it names have asked for so far.
#[derive(Debug, Default)]
pub(super) struct Budget {
    bytes: u64,
    elements: u64,
    objects: usize,
    cells: u64,
    tiles: u64,
}

/// An element that is open.
#[derive(Default)]
struct Open {
    name: String,
    attributes: Vec<(String, String)>,
    /// It has had text, or a chunk.
    is_filled: bool,
}

impl Open {
    fn new(tag: &BytesStart<'_>) -> Result<Self, Diagnostic> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = tag
            .attributes()
            .take(65)
            .map(|it| it.map(|it| (text(it.key.as_ref()), text(&it.value))));
        let attributes: Vec<_> = attributes.collect::<Result<_, _>>().map_err(not_xml)?;
        if attributes.len() > 64 {
            return Err(Diagnostic::new("this element has too many attributes", FIX));
        }
        Ok(Self { name: text(tag.local_name().as_ref()), attributes, is_filled: false })
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| &**value)
    }

    fn number(&self, key: &str) -> u64 {
        self.get(key).and_then(|value| value.parse().ok()).unwrap_or(0)
    }
}

fn not_xml(error: impl ToString) -> Diagnostic {
    Diagnostic::new(
        format!("this is not well-formed XML: {}", super::tmx::tamed(&error.to_string())),
        FIX,
    )
}

impl Budget {
    /// Checks one file, which is the map itself or a tileset or a template.
    pub(super) fn admit(&mut self, text: &str, is_map: bool) -> Result<(), Diagnostic> {
        self.bytes += text.len() as u64;
        check_length(self.bytes)?;
        let (mut reader, mut open) = (Reader::from_str(text), Vec::<Open>::new());
        reader.expand_empty_elements(true);
        loop {
            let start = reader.buffer_position();
            let checked = match reader.read_event() {
                Ok(Event::Start(tag)) => Open::new(&tag).and_then(|element| {
                    self.check(&element, &mut open, is_map).map(|()| open.push(element))
                }),
                Ok(Event::Text(data)) => check_data(&data, &mut open),
                Ok(Event::CData(data)) => check_data(&data, &mut open),
                Ok(Event::End(_)) => match open.pop() {
                    Some(it)
                        if ["data", "chunk"].contains(&&*it.name)
                            && !it.is_filled
                            && !is_infinite(&open) =>
                    {
                        Err(Diagnostic::new("this layer has no cells", FIX))
                    }
                    _ => Ok(()),
                },
                Ok(Event::Eof) if open.is_empty() => return Ok(()),
                Ok(Event::Eof) => {
                    Err(Diagnostic::new("the file is cut short", "copy or save it again"))
                }
                Ok(_) => Ok(()),
                Err(error) => Err(not_xml(error)),
            };
            checked
                .map_err(|error| error.at(place_after(&text[..text.floor_char_boundary(start)])))?;
        }
    }

    fn check(
        &mut self,
        element: &Open,
        around: &mut [Open],
        is_map: bool,
    ) -> Result<(), Diagnostic> {
        let (name, refuse) =
            (&*element.name, |problem: &str, fix: &str| Err(Diagnostic::new(problem, fix)));
        for (_, keys, range) in RANGES.iter().filter(|(elements, ..)| elements.contains(&name)) {
            for (key, value) in keys.iter().filter_map(|key| Some((key, element.get(key)?))) {
                if !value.parse::<i64>().is_ok_and(|number| range.contains(&number)) {
                    let fix =
                        format!("keep it a whole number from {} to {}", range.start(), range.end());
                    return refuse(&format!("`{key}` cannot be `{}`", Excerpt(value)), &fix);
                }
            }
        }
        let (width, height) = (element.number("width"), element.number("height"));
        self.elements += 1;
        match name {
            "layer" if !is_infinite(around) => self.cells += width * height,
            "chunk" => {
                self.cells +=
                    (width.div_ceil(CHUNK) + 1) * (height.div_ceil(CHUNK) + 1) * CHUNK * CHUNK
            }
            "tileset" => self.tiles += element.number("tilecount"),
            "object" => self.objects += 1,
            _ => {}
        }
        check_objects(self.objects)?;
        let parent = around.last().map_or("", |it| &it.name);
        let margin = around
            .last()
            .filter(|it| it.get("columns").is_none())
            .map_or(0, |it| it.number("margin"));
        if self.cells > MOST_CELLS {
            refuse("the layers have more than 4 million cells in all", &too_many_cells().fix)
        } else if around.len() > MOST_DEPTH
            || self.elements > MOST_ELEMENTS
            || self.tiles > MOST_TILES
        {
            refuse("the map has too many elements or tiles, or nests them too deeply", "split it")
        } else if is_map && around.is_empty() && name != "map" {
            refuse(
                &format!("this is a `{}`, not a map", Excerpt(name)),
                "give the .tmx that uses it",
            )
        } else if name == "map" && element.get("orientation").is_some_and(|it| it != "orthogonal") {
            refuse("the map is not orthogonal", "use a map whose tiles are upright rectangles")
        } else if !is_map && element.get("template").is_some() {
            refuse(
                "only a map's own objects can use templates",
                "detach this one from its template",
            )
        } else if name == "image" && width < margin {
            refuse("this picture is narrower than its tileset's margin", FIX)
        } else if name == "data" && parent == "layer" {
            check_encoding(element)
        } else if ["data", "chunk"].contains(&parent)
            && (name != "chunk" || parent == "chunk" || !is_infinite(around))
        {
            refuse(&format!("a layer's cells cannot have a `{}` among them", Excerpt(name)), FIX)
        } else {
            Ok(())
        }
    }
}

fn is_infinite(open: &[Open]) -> bool {
    open.first().is_some_and(|map| map.get("infinite") == Some("1"))
}

fn check_encoding(data: &Open) -> Result<(), Diagnostic> {
    match (data.get("encoding"), data.get("compression")) {
        (Some("csv" | "base64"), None) | (Some("base64"), Some("zlib" | "gzip")) => Ok(()),
        (encoding, compression) => Err(Diagnostic::new(
            format!(
                "this layer is stored as {}",
                Excerpt(compression.or(encoding).unwrap_or("XML"))
            ),
            "in the map's properties, set Tile Layer Format to CSV or to Base64 with zlib",
        )),
    }
}

/// Checks that the text of a layer or of a chunk has exactly its cells.
fn check_data(text: &[u8], open: &mut [Open]) -> Result<(), Diagnostic> {
    let (text, is_finite) = (text.trim_ascii(), !is_infinite(open));
    let (sized, data) = match &*open {
        _ if text.is_empty() => return Ok(()),
        [] => return Err(Diagnostic::new("this is not a Tiled file", "give a .tmx or an .ldtk")),
        [.., data, chunk] if chunk.name == "chunk" => (chunk, data),
        [.., layer, data] if data.name == "data" && layer.name == "layer" && is_finite => {
            (layer, data)
        }
        _ => return Ok(()),
    };
    let expected = sized.number("width") * sized.number("height");
    let found = if data.get("encoding") == Some("csv") {
        text.iter().filter(|&&byte| byte == b',').count() as u64 + 1
    } else {
        let damaged = || Diagnostic::new("this layer's cells are damaged", FIX);
        let packed =
            base64::engine::general_purpose::STANDARD.decode(text).map_err(|_| damaged())?;
        let length =
            |bytes: &mut dyn Read| io::copy(&mut bytes.take(4 * expected + 4), &mut io::sink());
        let length = match data.get("compression") {
            Some("zlib") => length(&mut ZlibDecoder::new(&*packed)),
            Some(_) => length(&mut GzDecoder::new(&*packed)),
            None => length(&mut &*packed),
        };
        length.map_err(|_| damaged())? / 4
    };
    if found != expected {
        let how = if found < expected { "fewer" } else { "more" };
        return Err(Diagnostic::new(
            format!("this layer has {how} than its {expected} cells"),
            FIX,
        ));
    }
    open.last_mut().into_iter().for_each(|it| it.is_filled = true);
    Ok(())
}
