//! Objects, in a layer or as a tile's collision shapes.

use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

use ressort_core::Excerpt;
use ressort_core::math::{Aabb, Angle, Fx, Vec2};

use ressort_core::view::Flip;

use super::Reader;
use super::node::Node;
use super::tileset::{IDS, Tilesets, fields, object_id};
use crate::Failure;
use crate::maps::{Image, Object, Outline, Placed};

/// An object's node, and then its template's.
#[derive(Clone, Copy)]
struct Merged<'a>(&'a Node, Option<&'a Node>);

impl<'a> Merged<'a> {
    fn nodes(self) -> impl DoubleEndedIterator<Item = &'a Node> {
        [self.0].into_iter().chain(self.1)
    }

    /// The one that has `key`.
    fn with(self, key: &str) -> &'a Node {
        self.nodes().find(|it| it.get(key).is_some()).unwrap_or(self.0)
    }

    fn number(self, key: &str) -> Result<Fx, Failure> {
        self.with(key).number(key).map(Option::unwrap_or_default)
    }

    fn size(self) -> Result<Vec2, Failure> {
        Ok(Vec2::new(self.number("width")?, self.number("height")?))
    }

    fn shape(self) -> Option<&'a Node> {
        let is_shape = |it: &&Node| {
            matches!(&*it.tag, "polygon" | "polyline" | "ellipse" | "capsule" | "point" | "text")
        };
        self.nodes().find_map(|it| it.children.iter().find(is_shape))
    }

    /// Its place and its turn about that.
    fn pose(self) -> Result<(Vec2, Angle), Failure> {
        Ok((self.0.pair(["x", "y"], Vec2::ZERO)?, Angle::from_degrees(self.number("rotation")?)))
    }

    /// Its points, if its box is `area` from its place, and `shift` is added to that place.
    fn outline(self, area: Aabb, shift: Vec2) -> Result<(Outline, Vec<Vec2>), Failure> {
        const CORNERS: i32 = 32;
        let ((at, turn), Aabb { min, max }, half) = (self.pose()?, area, area.size() / 2);
        let round = |radii: Vec2| {
            let ways = (0..CORNERS).map(|it| {
                Vec2::polar(Angle::from_degrees(Fx::ratio(360 * it + 180, CORNERS)), Fx::ONE)
            });
            ways.map(|way| {
                area.centre()
                    + way.zip(radii, |a, b| a * b)
                    + way.zip(half - radii, |a, b| b * a.signum())
            })
            .collect()
        };
        let (outline, points): (_, Vec<Vec2>) = match self.shape().map(|it| (&*it.tag, it)) {
            Some(("polygon", node)) => (Outline::Polygon, node.points()?),
            Some(("polyline", node)) => (Outline::Line, node.points()?),
            Some(("ellipse", _)) => (Outline::Polygon, round(half)),
            Some(("capsule", _)) => (Outline::Polygon, round(half.map(|_| half.x.min(half.y)))),
            Some(("point", _)) => (Outline::Box, Vec::new()),
            _ if turn == Angle::ZERO => {
                (Outline::Box, vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
            }
            _ => {
                (Outline::Polygon, vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
            }
        };
        let points = if points.is_empty() { vec![Vec2::ZERO] } else { points };
        Ok((outline, points.into_iter().map(|it| it.rotated(turn) + at + shift).collect()))
    }
}

impl Reader<'_> {
    fn template(&mut self, node: &Node) -> Result<Option<Rc<Node>>, Failure> {
        let Some(path) = node.path("template") else { return Ok(None) };
        if !self.templates.contains_key(&path) {
            let root = self.load(&path, "template")?;
            if let Some(inner) = root.all("object").find(|it| it.get("template").is_some()) {
                return Err(inner.refuse(
                    "a template cannot use a template",
                    "detach this one from its template",
                ));
            }
            self.templates.insert(path.clone(), Rc::new(root));
        }
        Ok(self.templates.get(&path).cloned())
    }

    /// The corners of each collision shape in a tile's `objectgroup`.
    pub(super) fn shapes(&mut self, group: &Node) -> Result<Vec<Vec<Vec2>>, Failure> {
        let (mut shapes, shift) = (Vec::new(), group.pair(["offsetx", "offsety"], Vec2::ZERO)?);
        for node in group.all("object") {
            let template = self.template(node)?;
            let merged = Merged(node, template.as_ref().and_then(|it| it.child("object")));
            let (_, points) = merged.outline(Aabb::between(Vec2::ZERO, merged.size()?), shift)?;
            self.spent.add(node, points.len(), 0)?;
            shapes.extend((points.len() > 2).then_some(points));
        }
        Ok(shapes)
    }

    /// One of a layer that is shifted so far.
    pub(super) fn object(
        &mut self,
        node: &Node,
        sets: &Tilesets,
        shift: Vec2,
    ) -> Result<Object, Failure> {
        let template = self.template(node)?;
        let merged = Merged(node, template.as_ref().and_then(|it| it.child("object")));
        let own_sets = template
            .as_ref()
            .filter(|_| node.get("gid").is_none())
            .map(|it| self.tilesets(it))
            .transpose()?;
        let gid = merged.with("gid").whole("gid", IDS)?.unwrap_or(0) as u32;
        let tile = own_sets.as_ref().unwrap_or(sets).tile(gid);

        let name = merged.with("name").get("name").filter(|it| !it.is_empty());
        let classes = merged
            .nodes()
            .find_map(Node::class)
            .into_iter()
            .chain(tile.as_ref().and_then(|it| it.class()));
        let names = Vec::from_iter(name.into_iter().chain(classes).map(super::name));
        let mut all = tile.as_ref().map(|it| it.fields(&self.map)).unwrap_or_default();
        all.extend(merged.nodes().rev().flat_map(|it| fields(it, &self.map)));

        let (mut area, mut picture) = (Aabb::between(Vec2::ZERO, merged.size()?), None);
        if let Some(tile) = &tile {
            let size = merged
                .size()?
                .zip(tile.size()?.into(), |own, usual| if own == Fx::ZERO { usual } else { own });
            let corner = -size.zip(tile.alignment(), |size, halves| size * halves / 2);
            let alignment = (size == Vec2::ZERO).then(|| tile.alignment());
            area = tile.fitted(size.map(|it| it.max(Fx::ONE)))?.shifted(corner);
            let ((at, turn), opacity) =
                (merged.pose()?, merged.with("opacity").number("opacity")?.unwrap_or(Fx::ONE));
            let image = Image { frames: tile.frames()?, size: None, opacity };
            let is_shown = merged.with("visible").flag("visible") != Some(false);
            picture = is_shown.then_some(Placed {
                image,
                flip: tile.flip,
                pivot: at + shift,
                area,
                alignment,
                turn,
            });
        } else if let Some(text) = merged.shape().filter(|it| it.tag == "text") {
            self.left_out.insert(format!(
                "the text `{}` is not drawn",
                Excerpt(text.get("text").unwrap_or(&text.text))
            ));
        }
        let (outline, points) = merged.outline(area, shift)?;
        let mut shapes = Vec::new();
        if let Some((tile, group)) =
            tile.as_ref().and_then(|it| Some((it, it.child("objectgroup")?)))
        {
            let (own, (at, turn)) =
                (Vec2::from(tile.size()?).map(|it| it.max(Fx::ONE)), merged.pose()?);
            let mirrored = |flip, at: Fx| if tile.flip.contains(flip) { Fx::ONE - at } else { at };
            shapes = self.shapes(group)?;
            for point in shapes.iter_mut().flatten() {
                let share = Vec2::new(
                    mirrored(Flip::HORIZONTAL, point.x / own.x),
                    mirrored(Flip::VERTICAL, point.y / own.y),
                );
                *point =
                    (area.min + share.zip(area.size(), |a, b| a * b)).rotated(turn) + at + shift;
            }
        }
        let frames = picture.as_ref().map_or(0, |it| it.image.frames.len());
        self.spent.add(
            node,
            points.len() + frames + all.iter().map(|it| it.weight()).sum::<usize>(),
            0,
        )?;
        // An old map has no ids.
        let number = node.get("id").map_or_else(|| format!("{}", node.offset), String::from);
        Ok(Object {
            id: object_id(&self.map, &number),
            number,
            names,
            outline,
            points,
            shapes,
            fields: all,
            picture,
        })
    }
}
