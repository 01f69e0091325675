//! Rewrites Tiled's XML as the part of it that an import uses, for the `tiled` crate to read.
//!
//! That crate believes the sizes that a file states, unpacks without bound, follows templates in a
//! circle, gives errors with no place, and refuses things that Tiled writes, such as a colour that is
//! not set. What comes out of here does none of that to it.

use alloc::{format, string::String, vec::Vec};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use ressort_core::{Diagnostic, Excerpt};

use super::cells::{Cells, Storage};
use super::element::{Element, Tag};
use super::{FIX, not_xml};
use crate::maps::{check_objects, too_many_cells};
use crate::text::{check_length, place_after};

const MOST_DEPTH: usize = 32;
const MOST_ELEMENTS: usize = 1 << 18;
/// The crate takes 24 bytes for each cell.
const MOST_CELLS: usize = 1 << 22;
/// It gives each object a copy of its template's points.
const MOST_TEMPLATE_POINTS: usize = 256;
/// The cells that it keeps for each chunk of an infinite layer that is touched.
const CHUNK: usize = 16;

/// What a map and all the files that it names have asked for so far.
#[derive(Debug, Default)]
pub(super) struct Budget {
    bytes: u64,
    elements: usize,
    objects: usize,
    cells: usize,
}

/// An element that is open, and the byte that it starts at. It is `None` if it is left out.
struct Open(Option<Element>, usize);

/// One file, as it is rewritten.
struct Screen<'a> {
    budget: &'a mut Budget,
    is_map: bool,
    open: Vec<Open>,
    /// How the layer that is open is stored.
    storage: Storage,
    cells: Option<Cells>,
    written: String,
}

fn refuse<T>(problem: &str, fix: &str) -> Result<T, Diagnostic> {
    Err(Diagnostic::new(problem, fix))
}

impl Budget {
    /// Checks and rewrites one file, which is the map itself or a tileset or a template.
    pub(super) fn admit(&mut self, text: &str, is_map: bool) -> Result<String, Diagnostic> {
        self.bytes += text.len() as u64;
        check_length(self.bytes)?;
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        let (open, written) = (Vec::new(), String::new());
        let mut screen =
            Screen { budget: self, is_map, open, storage: Storage::Csv, cells: None, written };
        loop {
            let mut place = reader.buffer_position();
            let checked = match reader.read_event() {
                Ok(Event::Start(start)) => {
                    screen.start(&start).map(|it| screen.open.push(Open(it, place)))
                }
                Ok(Event::Text(text)) => screen.text(&text),
                Ok(Event::CData(text)) => screen.text(&text),
                Ok(Event::End(_)) => screen.open.pop().map_or(Ok(()), |Open(element, start)| {
                    place = start;
                    element.map_or(Ok(()), |element| screen.end(element.tag))
                }),
                Ok(Event::Eof) if screen.open.is_empty() => return Ok(screen.written),
                Ok(Event::Eof) => refuse("the file is cut short", "copy or save it again"),
                Ok(_) => Ok(()),
                Err(error) => Err(not_xml(error)),
            };
            checked
                .map_err(|error| error.at(place_after(&text[..text.floor_char_boundary(place)])))?;
        }
    }

    fn spend_cells(&mut self, cells: usize) -> Result<(), Diagnostic> {
        self.cells += cells;
        match self.cells {
            ..=MOST_CELLS => Ok(()),
            _ => refuse("the layers have more than 4 million cells in all", &too_many_cells().fix),
        }
    }
}

impl Screen<'_> {
    fn parent(&self) -> Option<&Element> {
        self.open.last()?.0.as_ref()
    }

    fn root(&self) -> Option<&Element> {
        self.open.first()?.0.as_ref()
    }

    /// Writes an opening tag, and returns it, unless it is left out.
    fn start(&mut self, start: &BytesStart<'_>) -> Result<Option<Element>, Diagnostic> {
        if self.open.len() > MOST_DEPTH || self.budget.elements > MOST_ELEMENTS {
            return refuse("the map has too many elements, or nests them too deeply", "split it");
        }
        let name = start.local_name();
        let tag = Tag::of(name.as_ref(), self.parent().map(|it| it.tag));
        if self.open.is_empty() && (tag.is_none() || self.is_map != (tag == Some(Tag::Map))) {
            let name = String::from_utf8_lossy(name.as_ref());
            let (wanted, fix) = match self.is_map {
                true => ("a map", "give the .tmx that uses it"),
                false => ("a tileset or a template", FIX),
            };
            return refuse(&format!("this is a `{}`, not {wanted}", Excerpt(&name)), fix);
        }
        if !self.open.is_empty() && self.parent().is_none() {
            return Ok(None);
        }
        let Some(tag) = tag else {
            return Ok(None);
        };
        let mut element = Element::new(tag, start)?;
        let is_kept = self.take_in(&mut element)?;
        if is_kept {
            self.budget.elements += 1;
            self.written += &format!("<{element}>");
        }
        Ok(is_kept.then_some(element))
    }

    /// Checks and counts an element, and says whether the crate needs it and what is in it.
    fn take_in(&mut self, element: &mut Element) -> Result<bool, Diagnostic> {
        let is_infinite = self.root().is_some_and(|map| map.get("infinite") == Some("1"));
        let is_template = self.root().is_some_and(|root| root.tag == Tag::Template);
        let [width, height] = element.size();
        let points = element.get("points").map_or(0, |points| points.split(' ').count());
        match element.tag {
            Tag::Map if element.get("orientation") != Some("orthogonal") => {
                return refuse(
                    "the map is not orthogonal",
                    "use a map whose tiles are upright rectangles",
                );
            }
            // The crate takes one with a size for embedded, and one with a closing tag for the map's end.
            Tag::Tileset if element.get("source").is_some() => {
                element.take("tilewidth");
                self.budget.elements += 1;
                self.written += &format!("<{element}/>");
                return Ok(false);
            }
            Tag::Image => return Ok(width > 0 && height > 0),
            Tag::Property => return Ok(element.get("value").is_some()),
            Tag::Object if !self.is_map && element.get("template").is_some() => {
                return refuse(
                    "only a map's own objects can use templates",
                    "detach this one from its template",
                );
            }
            Tag::Object => {
                self.budget.objects += 1;
                check_objects(self.budget.objects)?;
            }
            Tag::Polygon if is_template && points > MOST_TEMPLATE_POINTS => {
                return refuse(
                    "this template has more than 256 points",
                    "simplify it, or detach the objects from it",
                );
            }
            Tag::Data => {
                self.storage =
                    Storage::new(&element.take("encoding"), &element.take("compression"))?;
                let [width, height] = self.parent().map_or([0; 2], Element::size);
                if !is_infinite {
                    self.budget.spend_cells(width * height)?;
                    self.cells = Some(Cells::new(self.storage, width * height));
                }
            }
            Tag::Chunk if !is_infinite => return refuse("only an infinite map has chunks", FIX),
            Tag::Chunk => {
                let touched = (width.div_ceil(CHUNK) + 1) * (height.div_ceil(CHUNK) + 1);
                self.budget.spend_cells(touched * CHUNK * CHUNK)?;
                self.cells = Some(Cells::new(self.storage, width * height));
            }
            Tag::Cell => {
                let number = element.get("gid").unwrap_or("0").trim();
                self.cells_here()?.push(number.as_bytes())?;
                return Ok(false);
            }
            _ => {}
        }
        Ok(true)
    }

    fn cells_here(&mut self) -> Result<&mut Cells, Diagnostic> {
        self.cells
            .as_mut()
            .map_or_else(|| refuse("an infinite map's cells belong in chunks", FIX), Ok)
    }

    fn text(&mut self, text: &[u8]) -> Result<(), Diagnostic> {
        match self.parent().map(|it| it.tag) {
            _ if text.trim_ascii().is_empty() => Ok(()),
            _ if self.open.is_empty() => {
                refuse("this is not a Tiled file", "give a .tmx or an .ldtk")
            }
            Some(Tag::Data | Tag::Chunk) if self.storage == Storage::Elements => refuse(
                "this layer does not say how it is stored",
                r#"give its `data` an encoding, such as "csv""#,
            ),
            Some(Tag::Data | Tag::Chunk) => self.cells_here().map(|cells| cells.push_text(text)),
            _ => Ok(()),
        }
    }

    fn end(&mut self, tag: Tag) -> Result<(), Diagnostic> {
        if let Some(cells) = self.cells.take() {
            self.written += &cells.finish()?;
        }
        self.written.extend(["</", tag.spelling().0, ">"]);
        Ok(())
    }
}
