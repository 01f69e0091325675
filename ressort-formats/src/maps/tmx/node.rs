//! One of Tiled's files as a tree. It has the shape of Tiled's XML, whichever format it was saved in.

use alloc::string::{String, ToString};
use alloc::{format, rc::Rc, vec, vec::Vec};
use core::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use ressort_core::math::{Fx, Vec2};
use ressort_core::view::Rgba;
use ressort_core::{Diagnostic, Excerpt};

use super::{FIX, json};
use crate::Failure;
use crate::maps::{color, fixed};
use crate::text::{check_length, is_blank, place_after, plain_json};

const MOST_DEPTH: usize = 64;
/// Elements and attributes, in a map and all the files that it names.
pub(super) const MOST_PARTS: usize = 1 << 21;

pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) tag: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Node>,
    pub(super) text: String,
    pub(super) file: Rc<File>,
    /// The byte that it starts at.
    pub(super) offset: usize,
}

/// What a map and the files that it names have taken so far.
#[derive(Default)]
pub(super) struct Spent {
    bytes: u64,
    parts: usize,
}

impl Spent {
    /// Counts so many `parts` for a `node` that is at this `depth`.
    pub(super) fn add(&mut self, node: &Node, parts: usize, depth: usize) -> Result<(), Failure> {
        self.parts += parts;
        if depth > MOST_DEPTH || self.parts > MOST_PARTS {
            return Err(
                node.refuse("the map has too many elements, or nests them too deeply", "split it")
            );
        }
        Ok(())
    }
}

impl Node {
    pub(super) fn new(tag: &str, file: &Rc<File>, offset: usize) -> Self {
        let (attributes, children, text) = Default::default();
        Self { tag: tag.into(), attributes, children, text, file: file.clone(), offset }
    }

    /// The root of a file that should hold a `map`, a `tileset` or a `template`, as `tag` says.
    pub(super) fn parse(
        path: &Path,
        text: &str,
        tag: &str,
        spent: &mut Spent,
    ) -> Result<Self, Failure> {
        spent.bytes += text.len() as u64;
        check_length(spent.bytes).map_err(|it| Failure::from(it).in_file(path.display()))?;
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let is_json = text.trim_start_matches(is_blank).starts_with('{');
        let file = Rc::new(File {
            path: path.into(),
            text: if is_json { plain_json(text) } else { text.into() },
        });
        let root = if is_json { json::parse(&file, tag, spent) } else { xml(&file, spent) }?;
        if root.tag != tag {
            let fix = if tag == "map" { "give the map that uses it" } else { FIX };
            return Err(
                root.refuse(format!("this is a `{}`, not a {tag}", Excerpt(&root.tag)), fix)
            );
        }
        Ok(root)
    }

    pub(super) fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Failure {
        self.blame(Diagnostic::new(problem, fix))
    }

    pub(super) fn blame(&self, error: Diagnostic) -> Failure {
        let File { path, text } = &*self.file;
        Failure::from(error.at(place_after(&text[..text.floor_char_boundary(self.offset)])))
            .in_text(path.display(), text)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == key).map(|it| &*it.1)
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<String>) {
        self.attributes.push((key.into(), value.into()));
    }

    pub(super) fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|it| it.tag == tag)
    }

    pub(super) fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |it| it.tag == tag)
    }

    /// Tiled 1.9 alone calls a type a class.
    pub(super) fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type")).filter(|it| !it.is_empty())
    }

    fn read<T>(
        &self,
        key: &str,
        wanted: impl FnOnce() -> String,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        let Some(text) = self.get(key).map(str::trim).filter(|it| !it.is_empty()) else {
            return Ok(None);
        };
        let refusal = || {
            self.refuse(
                format!("`{key}` cannot be `{}`", Excerpt(text)),
                format!("give {}", wanted()),
            )
        };
        read(text).map(Some).ok_or_else(refusal)
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<Fx>, Failure> {
        self.read(key, || "a number, such as 12.5".into(), number)
    }

    /// The numbers of two keys. One that is missing is as `usual`.
    pub(super) fn pair(&self, [x, y]: [&str; 2], usual: Vec2) -> Result<Vec2, Failure> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(usual.x), self.number(y)?.unwrap_or(usual.y)))
    }

    pub(super) fn whole(
        &self,
        key: &str,
        range: RangeInclusive<i64>,
    ) -> Result<Option<i64>, Failure> {
        let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
        self.read(key, wanted, |it| {
            it.strip_suffix(".0").unwrap_or(it).parse().ok().filter(|it| range.contains(it))
        })
    }

    pub(super) fn need(&self, key: &str, range: RangeInclusive<i64>) -> Result<i64, Failure> {
        self.whole(key, range)?
            .ok_or_else(|| self.refuse(format!("this `{}` has no `{key}`", self.tag), FIX))
    }

    pub(super) fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).map(|it| !["0", "false"].contains(&it.trim()))
    }

    pub(super) fn color(&self, key: &str) -> Result<Option<Rgba>, Failure> {
        self.read(key, || "a colour, such as #ff8040".into(), color)
    }

    pub(super) fn points(&self) -> Result<Vec<Vec2>, Failure> {
        let point = |it: &str| {
            it.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)))
        };
        let all = self.read(
            "points",
            || "a list of up to 65,536 points, such as 0,0 16,8".into(),
            |it| {
                it.split_whitespace()
                    .enumerate()
                    .map(|(count, it)| point(it).filter(|_| count < 1 << 16))
                    .collect()
            },
        );
        all.map(Option::unwrap_or_default)
    }

    /// The file that `key` names.
    pub(super) fn path(&self, key: &str) -> Option<PathBuf> {
        self.get(key)
            .filter(|it| !it.is_empty())
            .map(|it| self.file.path.with_file_name("").join(it.replace('\\', "/")))
    }
}

fn number(text: &str) -> Option<Fx> {
    text.parse::<f64>().ok().filter(|it| it.is_finite()).map(fixed)
}

fn xml(file: &Rc<File>, spent: &mut Spent) -> Result<Node, Failure> {
    let mut reader = Reader::from_str(&file.text);
    reader.expand_empty_elements(true);
    let mut open = vec![Node::new("", file, 0)];
    loop {
        let offset = reader.buffer_position();
        let not_xml = |error: quick_xml::Error| {
            let words = String::from_iter(
                error.to_string().chars().filter(|it| !it.is_control()).take(160),
            );
            Node::new("", file, offset).refuse(format!("this is not well-formed XML: {words}"), FIX)
        };
        let (depth, last) = (open.len(), open.len() - 1);
        match reader.read_event().map_err(not_xml)? {
            Event::Start(start) => {
                let node = element(&start, file, offset).map_err(not_xml)?;
                let is_cell = node.tag == "tile" && matches!(&*open[last].tag, "data" | "chunk");
                spent.add(&node, if is_cell { 0 } else { 4 + node.attributes.len() }, depth)?;
                open.push(node);
            }
            Event::End(_) => {
                let (Some(node), Some(parent)) = (open.pop(), open.last_mut()) else { break };
                if node.tag != "tile" || !matches!(&*parent.tag, "data" | "chunk") {
                    parent.children.push(node);
                    continue;
                }
                // A layer's cells would be too many nodes.
                if parent.text.is_empty() {
                    parent.attributes.insert(0, ("encoding".into(), "csv".into()));
                }
                parent.text.extend([node.get("gid").unwrap_or("0"), ","]);
            }
            Event::Text(text) if !text.trim_ascii().is_empty() || open[last].tag == "property" => {
                open[last].text += &text.unescape().map_err(not_xml)?
            }
            Event::CData(text) => open[last].text += &String::from_utf8_lossy(&text),
            Event::Eof if depth > 1 => {
                return Err(Node::new("", file, offset)
                    .refuse("the file is cut short", "copy or save it again"));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let root =
        open.pop().filter(|it| it.text.is_empty()).and_then(|it| it.children.into_iter().next());
    root.ok_or_else(|| Node::new("", file, 0).refuse("this is not a Tiled file", FIX))
}

fn element(
    start: &BytesStart<'_>,
    file: &Rc<File>,
    offset: usize,
) -> Result<Node, quick_xml::Error> {
    const MOST_ATTRIBUTES: usize = 64;
    let mut node = Node::new(&String::from_utf8_lossy(start.local_name().as_ref()), file, offset);
    for attribute in start.attributes().with_checks(false).take(MOST_ATTRIBUTES) {
        let attribute = attribute?;
        node.set(&String::from_utf8_lossy(attribute.key.as_ref()), attribute.unescape_value()?);
    }
    Ok(node)
}
