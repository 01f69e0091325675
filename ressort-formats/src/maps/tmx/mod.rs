//! Tiled's maps, as XML or as JSON, with the tilesets and templates that they name. No picture is opened here.

mod cells;
mod json;
mod node;
mod object;
mod tileset;
#[cfg(all(feature = "files", feature = "ldtk"))]
pub(crate) mod world;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{format, rc::Rc, vec, vec::Vec};
use std::path::{Path, PathBuf};

use ressort_core::Excerpt;
use ressort_core::art::Color;
use ressort_core::math::{Aabb, Fx, Point, Vec2};
use ressort_core::view::{ArtLayer, Flip, Rect};

use self::node::{Node, Spent};
use self::tileset::{IDS, Tile, Tileset, Tilesets, collides, fields, is_true};
use super::{Brush, Dab, Draft, Image, Layer, Part, check_objects, checked_size, pixel};
use crate::Failure;

const FIX: &str = "save it again from Tiled";
const MOST_CELLS: usize = 1 << 22;
const SIDES: core::ops::RangeInclusive<i64> = 0..=4096;
const PLACES: core::ops::RangeInclusive<i64> = -1_000_000..=1_000_000;
/// Tiled keeps an infinite layer in squares of so many cells, and its picture of a map has whole ones.
const CHUNK: i32 = 16;

struct Reader<'a> {
    open: &'a mut dyn FnMut(&Path) -> Result<String, Failure>,
    /// Its path, which sets its objects apart from those of other maps.
    map: String,
    spent: Spent,
    cells: usize,
    objects: usize,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Node>>,
    left_out: BTreeSet<String>,
}

/// What a layer has from the groups around it, and from itself.
#[derive(Clone)]
struct Setting {
    names: Vec<String>,
    look: ArtLayer,
    /// It is rounded only once.
    tint: [Fx; 4],
    shift: Vec2,
    collides: Option<bool>,
}

/// What all the layers of a map share, and add to.
struct Sheet<'a> {
    root: &'a Node,
    sets: Tilesets,
    draft: Draft,
    /// The least and the most that a layer is shifted, and the chunks that are painted in.
    shifts: Aabb,
    chunks: Option<Rect>,
}

/// Reads the map in `text`, which is from `path`. `open` gives the text of a tileset or a template.
///
/// # Errors
/// If it is no orthogonal map, is past a limit, or names a file that `open` refuses.
pub fn parse(
    path: &Path,
    text: &str,
    mut open: impl FnMut(&Path) -> Result<String, Failure>,
) -> Result<Draft, Failure> {
    let (spent, tilesets, templates, left_out) = Default::default();
    Reader {
        open: &mut open,
        map: path.display().to_string(),
        spent,
        cells: 0,
        objects: 0,
        tilesets,
        templates,
        left_out,
    }
    .map(path, text)
}

/// Each object has a copy of its template's, so a long one is cut.
fn name(text: &str) -> String {
    text.chars().take(64).collect()
}

impl Reader<'_> {
    fn map(mut self, path: &Path, text: &str) -> Result<Draft, Failure> {
        let root = Node::parse(path, text, "map", &mut self.spent)?;
        match root.get("orientation") {
            Some("orthogonal") => {}
            Some(other) => {
                let problem = format!("the map is not orthogonal, but {}", Excerpt(other));
                return Err(root.refuse(problem, "use a map whose tiles are upright rectangles"));
            }
            None => return Err(root.refuse("this `map` has no `orientation`", FIX)),
        }
        let (name, is_endless) = (
            String::from(path.file_stem().unwrap_or_default().to_string_lossy()),
            root.flag("infinite") == Some(true),
        );
        let cell = Point::new(
            root.need("tilewidth", 1..=8192)? as i32,
            root.need("tileheight", 1..=8192)? as i32,
        );
        let side = |key| {
            root.need(key, if is_endless { IDS } else { SIDES })
                .map(|it| if is_endless { it.clamp(1, 4096) } else { it })
        };
        let size = checked_size(side("width")?, side("height")?, 1).map_err(|it| root.blame(it))?;
        let background = root
            .color("backgroundcolor")?
            .filter(|it| it[3] > 0)
            .map(|[r, g, b, _]| Color::new(r, g, b));
        let (levels, fields) = (vec![name.clone()], fields(&root, &self.map));
        let draft =
            Draft { name, levels, size, is_endless, cell, background, fields, ..Draft::default() };
        let mut sheet = Sheet {
            root: &root,
            sets: self.tilesets(&root)?,
            draft,
            shifts: Aabb::default(),
            chunks: None,
        };

        let mut look = ArtLayer::new("");
        look.anchor = root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
        self.layers(
            &root,
            &Setting {
                names: Vec::new(),
                look,
                tint: [Fx::ONE; 4],
                shift: Vec2::ZERO,
                collides: None,
            },
            &mut sheet,
        )?;
        let Rect { min, max } = sheet.chunks.unwrap_or(Rect {
            min: Point::ZERO,
            max: if is_endless { Point::new(1, 1) } else { size.corner() },
        });
        let pixels = |cells: Point| {
            Point::new(cells.x.saturating_mul(cell.x), cells.y.saturating_mul(cell.y))
        };
        let area = Rect {
            min: pixels(min) + sheet.shifts.min.floor(),
            max: pixels(max) - (-sheet.shifts.max).floor(),
        };
        Ok(Draft { area, left_out: self.left_out, ..sheet.draft })
    }

    fn load(&mut self, path: &Path, tag: &str) -> Result<Node, Failure> {
        Node::parse(path, &(self.open)(path)?, tag, &mut self.spent)
    }

    /// Those of a map or of a template.
    fn tilesets(&mut self, root: &Node) -> Result<Tilesets, Failure> {
        let mut all = Tilesets::default();
        for node in root.all("tileset") {
            let set = match node.path("source") {
                Some(path) if self.tilesets.contains_key(&path) => self.tilesets[&path].clone(),
                Some(path) => {
                    let set = Rc::new(Tileset::new(self.load(&path, "tileset")?)?);
                    self.tilesets.entry(path).or_insert(set).clone()
                }
                None if root.tag == "map" => Rc::new(Tileset::new(node.clone())?),
                None => {
                    return Err(
                        node.refuse("a template's tileset has to be a file of its own", FIX)
                    );
                }
            };
            all.0.insert(node.need("firstgid", IDS)? as u32, set);
        }
        Ok(all)
    }

    fn setting(&mut self, node: &Node, around: &Setting) -> Result<Setting, Failure> {
        let (own, mut look) = (name(node.get("name").unwrap_or_default()), around.look.clone());
        if let Some(mode) = node.get("mode").filter(|&it| it != "normal") {
            self.left_out.insert(format!(
                "the layer `{}` is drawn without its blend mode `{}`",
                Excerpt(&own),
                Excerpt(mode)
            ));
        }
        look.is_hidden |= node.flag("visible") == Some(false);
        look.opacity *= node.number("opacity")?.unwrap_or(Fx::ONE).clamp(Fx::ZERO, Fx::ONE);
        look.parallax = look
            .parallax
            .zip(node.pair(["parallaxx", "parallaxy"], Vec2::int(1, 1))?, |a, b| a * b);
        let tint = node.color("tintcolor")?.unwrap_or([u8::MAX; 4]);
        let tint = core::array::from_fn(|at| around.tint[at] * i32::from(tint[at]) / 255);
        (look.name, look.tint) = (own.clone(), tint.map(|it| (it * 255).round() as u8));
        // An old image layer has its offset as x and y.
        let old =
            if node.tag == "imagelayer" { node.pair(["x", "y"], Vec2::ZERO)? } else { Vec2::ZERO };
        Ok(Setting {
            names: [&own].into_iter().chain(&around.names).cloned().collect(),
            look,
            tint,
            shift: around.shift + node.pair(["offsetx", "offsety"], old)?,
            collides: collides(&fields(node, &self.map)).or(around.collides),
        })
    }

    fn layers(
        &mut self,
        parent: &Node,
        around: &Setting,
        sheet: &mut Sheet<'_>,
    ) -> Result<(), Failure> {
        for node in parent
            .children
            .iter()
            .filter(|it| matches!(&*it.tag, "layer" | "objectgroup" | "imagelayer" | "group"))
        {
            let setting = self.setting(node, around)?;
            self.spent.add(node, 64 + setting.names.len(), 0)?;
            let mut layer = Layer::new(setting.names.clone(), setting.look.clone());
            match &*node.tag {
                "group" => {
                    self.layers(node, &setting, sheet)?;
                    continue;
                }
                "layer" => self.tiles(node, &setting, sheet, &mut layer)?,
                "objectgroup" => {
                    layer.is_sorted = node.get("draworder") != Some("index");
                    self.objects += node.all("object").count();
                    check_objects(self.objects).map_err(|it| node.blame(it))?;
                    layer.objects = node
                        .all("object")
                        .map(|it| self.object(it, &sheet.sets, setting.shift))
                        .collect::<Result<_, _>>()?;
                }
                _ => {
                    let image = node
                        .child("image")
                        .filter(|it| it.path("source").is_some() || it.child("data").is_some());
                    let source = image.map(|it| tileset::source(it, Part::Whole)).transpose()?;
                    let repeats = ["repeatx", "repeaty"].map(|key| node.flag(key) == Some(true));
                    layer.backdrop = source.map(|it| super::Backdrop {
                        image: Image::of(it),
                        at: pixel(setting.shift),
                        repeats,
                    });
                }
            }
            sheet.shifts = sheet.shifts.union(&Aabb::between(setting.shift, setting.shift));
            sheet.draft.layers.push(layer);
        }
        Ok(())
    }

    fn tiles(
        &mut self,
        node: &Node,
        setting: &Setting,
        sheet: &mut Sheet<'_>,
        layer: &mut Layer,
    ) -> Result<(), Failure> {
        let sides = |node: &Node| {
            Ok::<_, Failure>((
                node.need("width", SIDES)? as usize,
                node.need("height", SIDES)? as usize,
            ))
        };
        if !sheet.draft.is_endless {
            sides(node)?;
        }
        let Some(data) = node.child("data") else { return Ok(()) };
        let chunks =
            if data.child("chunk").is_some() { data.all("chunk").collect() } else { vec![data] };
        let (cell, mut numbers, mut has_strays) = (sheet.draft.cell, BTreeMap::new(), false);
        // A dab is at its cell until all are in order.
        for chunk in chunks.into_iter().filter(|it| !sheet.draft.is_endless || !it.text.is_empty())
        {
            let frame = if chunk.tag == "chunk" { chunk } else { node };
            let ((width, height), place) =
                (sides(frame)?, |key| frame.whole(key, PLACES).map(|it| it.unwrap_or(0) as i32));
            self.cells += width * height;
            if self.cells > MOST_CELLS {
                return Err(chunk
                    .refuse("the layers have more than 4 million cells in all", "split the map"));
            }
            let (gids, corner) = (
                cells::read(&[chunk, data, node], width * height)?,
                Point::new(place("x")?, place("y")?),
            );
            for (offset, gid) in gids.into_iter().enumerate() {
                let Some(tile) = sheet.sets.tile(gid) else {
                    has_strays |= gid << 4 != 0;
                    continue;
                };
                let brush = *numbers.entry(gid).or_insert(layer.brushes.len() as u32);
                if brush as usize == layer.brushes.len() {
                    layer.brushes.push(self.brush(&tile, cell, setting.collides)?);
                }
                layer.dabs.push(Dab {
                    brush,
                    at: corner + Point::new((offset % width) as i32, (offset / width) as i32),
                });
            }
        }
        self.left_out.extend(
            has_strays.then(|| format!("`{}` has tiles of no tileset", Excerpt(&layer.names[0]))),
        );
        let order = sheet.root.get("renderorder").unwrap_or_default();
        let way = |word| if order.contains(word) { -1 } else { 1 };
        let (across, down) = (way("left"), way("up"));
        layer.dabs.sort_unstable_by_key(|it| (it.at.y * down, it.at.x * across));
        for Dab { at, .. } in &mut layer.dabs {
            if sheet.draft.is_endless {
                let chunk = Rect::new(
                    at.x.div_euclid(CHUNK) * CHUNK,
                    at.y.div_euclid(CHUNK) * CHUNK,
                    CHUNK,
                    CHUNK,
                );
                sheet.chunks = Some(sheet.chunks.map_or(chunk, |all| all.union(chunk)));
            }
            *at = Point::new(at.x.saturating_mul(cell.x), (at.y + 1).saturating_mul(cell.y))
                + pixel(setting.shift);
        }
        Ok(())
    }

    /// A tile goes by its class, by each of its properties that is true, and by its id.
    fn brush(
        &mut self,
        tile: &Tile<'_>,
        cell: Point,
        layer_collides: Option<bool>,
    ) -> Result<Brush, Failure> {
        let (fields, frames, stated) = (tile.fields(&self.map), tile.frames()?, tile.size()?);
        let mut names =
            Vec::from_iter(fields.iter().filter(|it| is_true(it, false)).map(|it| name(&it.key)));
        names.sort();
        names.splice(..0, tile.class().map(name));
        names.push(tile.id.to_string());
        self.spent.add(&tile.set.node, 8 + fields.len() + 2 * frames.len(), 0)?;

        let is_fitted = tile.set.node.get("tilerendersize") == Some("grid");
        let room = Vec2::from(if is_fitted || stated == Point::ZERO { cell } else { stated });
        let area = tile.fitted(room)?;
        let stated = if stated == Point::ZERO { cell } else { stated };
        if tile.is_blank() && tile.set.node.all("tile").any(|it| it.child("image").is_some()) {
            self.left_out.insert(format!(
                "the tile {} is painted, and is no longer in its collection",
                tile.id
            ));
        }
        let turned =
            |it: Vec2| if tile.flip.contains(Flip::DIAGONAL) { Vec2::new(it.y, it.x) } else { it };
        // A tile that lies on its side stands where its room would, if that lay so too.
        let (size, spare) = (turned(area.size()), (room - area.size()) / 2);
        let min = area.min - spare + turned(spare) - Vec2::down(turned(room).y);
        let mut shapes =
            tile.child("objectgroup").map(|it| self.shapes(it)).transpose()?.unwrap_or_default();
        for point in shapes.iter_mut().flatten() {
            let scaled = |at: Fx, shown: Fx, own: i32| at.mul_div(shown, Fx::int(own.max(1)));
            let own = turned(Vec2::new(
                scaled(point.x, area.size().x, stated.x),
                scaled(point.y, area.size().y, stated.y),
            ));
            let mirrored =
                |flip, at: Fx, end: Fx| if tile.flip.contains(flip) { end - at } else { at };
            *point = Vec2::new(
                mirrored(Flip::HORIZONTAL, own.x, size.x),
                mirrored(Flip::VERTICAL, own.y, size.y),
            );
        }
        names.extend((!shapes.is_empty()).then(|| Brush::SHAPED.into()));
        let image = Image {
            size: (is_fitted || frames.len() > 1 && tile.size()? != Point::ZERO)
                .then(|| area.size().round()),
            frames,
            opacity: Fx::ONE,
        };
        let is_solid = collides(&fields).or(layer_collides);
        Ok(Brush {
            names,
            is_solid,
            area: Rect { min: min.round(), max: min.round() + size.round() },
            shapes,
            image: Some(image),
            flip: tile.flip,
        })
    }
}
