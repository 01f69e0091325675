//! Tiled's JSON, as the tree that its XML would be.

use alloc::{format, rc::Rc, string::String, vec::Vec};
use core::fmt;

use ressort_core::Place;
use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::FIX;
use super::node::{File, MOST_PARTS, Node, Spent};
use crate::Failure;
use crate::text::from_plain_json;

/// The members of an object, or with no names those of an array. Each is still its own text, so it has a place.
type Members<'a> = Vec<(String, &'a RawValue)>;

/// Takes no more members than a map may have parts.
struct Few;

impl<'a> Visitor<'a> for Few {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Members<'a>, A::Error> {
        core::iter::from_fn(|| map.next_entry().transpose()).take(MOST_PARTS).collect()
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Members<'a>, A::Error> {
        core::iter::from_fn(|| items.next_element().transpose())
            .take(MOST_PARTS)
            .map(|it| Ok((String::new(), it?)))
            .collect()
    }
}

fn is_nested(raw: &RawValue) -> bool {
    raw.get().starts_with(['{', '['])
}

/// A string's text, or how a number or a flag is spelled.
fn plain(raw: &RawValue) -> String {
    serde_json::from_str::<Option<String>>(raw.get())
        .map_or_else(|_| raw.get().into(), Option::unwrap_or_default)
}

struct Builder<'a> {
    file: &'a Rc<File>,
    spent: &'a mut Spent,
}

/// It is taken for a `tag` unless it says what it is.
pub(super) fn parse(file: &Rc<File>, tag: &str, spent: &mut Spent) -> Result<Node, Failure> {
    let raw = from_plain_json(&file.text, Place { line: 1, column: 1 }, FIX);
    let raw = raw.map_err(|it| Failure::from(it).in_text(file.path.display(), &file.text))?;
    let mut root = Builder { file, spent }.node(tag, raw, 0)?;
    root.tag = root
        .get("type")
        .filter(|it| ["map", "tileset", "template"].contains(it))
        .unwrap_or(tag)
        .into();
    Ok(root)
}

impl Builder<'_> {
    fn bare(&self, tag: &str, raw: &RawValue) -> Node {
        Node::new(tag, self.file, raw.get().as_ptr().addr() - self.file.text.as_ptr().addr())
    }

    fn members<'r>(&mut self, raw: &'r RawValue, depth: usize) -> Result<Members<'r>, Failure> {
        let (all, here) = (
            serde_json::Deserializer::from_str(raw.get()).deserialize_any(Few),
            self.bare("", raw),
        );
        let all =
            all.map_err(|_| here.refuse("this is no object or array, or is far too long", FIX))?;
        self.spent.add(&here, 4 + all.len(), depth).map(|()| all)
    }

    /// A node for each member. Before Tiled 1.2, a tile's id was its key.
    fn each(&mut self, tag: &str, raw: &RawValue, depth: usize) -> Result<Vec<Node>, Failure> {
        let all = self.members(raw, depth)?.into_iter().map(|(key, raw)| {
            let mut node = self.node(tag, raw, depth + 1)?;
            node.attributes.extend((!key.is_empty()).then(|| ("id".into(), key)));
            Ok(node)
        });
        all.collect()
    }

    fn node(&mut self, tag: &str, raw: &RawValue, depth: usize) -> Result<Node, Failure> {
        let mut node = self.bare(tag, raw);
        let mut image = self.bare("image", raw);
        for (key, raw) in self.members(raw, depth)? {
            let mut child = self.bare(&key, raw);
            match (&*key, is_nested(raw)) {
                ("image", false) => image.set("source", plain(raw)),
                ("imagewidth" | "imageheight", false) => {
                    image.set(&key["image".len()..], plain(raw))
                }
                ("transparentcolor", false) => image.set("trans", plain(raw)),
                ("data", is_list) => {
                    let cells = if tag == "chunk" { &mut node } else { &mut child };
                    cells.attributes.extend(is_list.then(|| ("encoding".into(), "csv".into())));
                    cells.text = if is_list {
                        raw.get().trim_matches(['[', ']']).into()
                    } else {
                        plain(raw)
                    };
                    node.children.push(child);
                }
                ("point" | "ellipse" | "capsule", false) if raw.get() == "true" => {
                    node.children.push(child)
                }
                (_, false) => node.set(&key, plain(raw)),
                ("layers", _) => {
                    for mut layer in self.each("layer", raw, depth)? {
                        layer.tag = layer
                            .get("type")
                            .filter(|&it| it != "tilelayer")
                            .unwrap_or("layer")
                            .into();
                        node.children.push(layer);
                    }
                }
                ("objects" | "tilesets" | "tiles", _) => {
                    node.children.extend(self.each(&key[..key.len() - 1], raw, depth)?)
                }
                ("chunks" | "animation", _) => {
                    let (own, inner) =
                        if key == "chunks" { ("data", "chunk") } else { ("animation", "frame") };
                    (child.tag, child.children) = (own.into(), self.each(inner, raw, depth)?);
                    node.children.push(child);
                }
                ("polygon" | "polyline", _) => {
                    let spell = |it: &Node| {
                        format!("{},{} ", it.get("x").unwrap_or("0"), it.get("y").unwrap_or("0"))
                    };
                    child.set(
                        "points",
                        String::from_iter(self.each("point", raw, depth)?.iter().map(spell)),
                    );
                    node.children.push(child);
                }
                ("properties", _) => node.children.push(self.properties(raw, depth)?),
                ("value", _) if raw.get().starts_with('[') => {
                    node.children.extend(self.each("item", raw, depth)?)
                }
                ("value", _) => node.children.push(self.properties(raw, depth)?),
                ("tileproperties", _) => {
                    for (id, raw) in self.members(raw, depth)? {
                        let mut tile = self.bare("tile", raw);
                        tile.set("id", id);
                        tile.children.push(self.properties(raw, depth)?);
                        node.children.push(tile);
                    }
                }
                ("object" | "objectgroup" | "tileset" | "tileoffset" | "text", _) => {
                    node.children.push(self.node(&key, raw, depth + 1)?)
                }
                _ => {}
            }
        }
        node.children.extend((!image.attributes.is_empty()).then_some(image));
        Ok(node)
    }

    /// A list of them, or as a class and an old map have them, an object.
    fn properties(&mut self, raw: &RawValue, depth: usize) -> Result<Node, Failure> {
        let mut all = self.bare("properties", raw);
        if raw.get().starts_with('[') {
            all.children = self.each("property", raw, depth)?;
            return Ok(all);
        }
        for (name, raw) in self.members(raw, depth)? {
            let mut property = self.bare("property", raw);
            property.set("name", name);
            match is_nested(raw) {
                true => property.children.push(self.properties(raw, depth + 1)?),
                false => property.set("value", plain(raw)),
            }
            all.children.push(property);
        }
        Ok(all)
    }
}
