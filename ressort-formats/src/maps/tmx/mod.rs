//! Tiled's `.tmx` maps, with the tilesets and templates that they name. No picture is ever opened.

mod cells;
mod element;
mod screen;

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, sync::Arc, vec, vec::Vec};
use std::io::{self, Cursor};
use std::path::Path;

use ressort_core::Diagnostic;
use ressort_core::math::{Aabb, Angle, Fx, Point, Size, Vec2};
use ressort_core::sim::Grid;
use tiled::{ChunkData, LayerTile, LayerType, ObjectAlignment, ObjectShape, PropertyValue};

use self::screen::Budget;
use super::{Brush, Draft, Object, TileLayer, checked_size, too_many_cells};
use crate::Failure;

const FIX: &str = "save it again from Tiled";
/// The most names of all the different tiles in all the layers.
const MOST_NAMES: usize = 1 << 19;

/// A layer, with its own name and then those of the groups around it, and how far they all shift it.
struct Found<'map> {
    layer: tiled::Layer<'map>,
    names: Arc<[String]>,
    shift: Vec2,
}

/// Gives the crate each file once that has been screened.
struct Files<'a, Open> {
    map: Option<&'a str>,
    open: Open,
    budget: Budget,
    failure: &'a mut Option<Failure>,
}

impl<Open: FnMut(&Path) -> Result<String, Failure>> tiled::ResourceReader for Files<'_, Open> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let is_map = self.map.is_some();
        let text = self.map.take().map_or_else(|| (self.open)(path), |text| Ok(text.into()));
        let screened = text.and_then(|text| {
            let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
            self.budget
                .admit(text, is_map)
                .map_err(|error| Failure::from(error).in_text(path.display(), text))
        });
        screened.map(Cursor::new).map_err(|failure| {
            *self.failure = Some(failure);
            io::ErrorKind::InvalidData.into()
        })
    }
}

/// Another crate's message, as one short line.
fn tamed(message: impl ToString) -> String {
    message.to_string().chars().filter(|it| !it.is_control()).take(160).collect()
}

fn not_xml(error: impl ToString) -> Diagnostic {
    Diagnostic::new(format!("this is not well-formed XML: {}", tamed(error)), FIX)
}

/// Reads the map in `text`, which is from `path`. `open` gives the text of a tileset or a template.
///
/// # Errors
/// If it is no orthogonal map, is past a limit, or names a file that `open` refuses.
pub fn parse(
    path: &Path,
    text: &str,
    open: impl FnMut(&Path) -> Result<String, Failure>,
) -> Result<Draft, Failure> {
    let (blame, mut failure) =
        (|error: Diagnostic| Failure::from(error).in_file(path.display()), None);
    let files = Files { map: Some(text), open, budget: Budget::default(), failure: &mut failure };
    let loaded = tiled::Loader::with_reader(files).load_tmx_map(path);
    let map = loaded.map_err(|error| {
        failure.unwrap_or_else(|| {
            blame(Diagnostic::new(format!("this is no valid map: {}", tamed(error)), FIX))
        })
    })?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    draft(&map, name.into()).map_err(blame)
}

fn draft(map: &tiled::Map, name: String) -> Result<Draft, Diagnostic> {
    let mut found = Vec::new();
    flatten(&mut map.layers(), &[], Vec2::ZERO, &mut found);
    let cell = Vec2::int(map.tile_width as i32, map.tile_height as i32);
    let painted = found.iter().filter_map(|it| Some((it, it.layer.as_tile_layer()?)));
    let (first, end) = extent(map, painted.clone().map(|(_, layer)| layer));
    let size =
        checked_size((end.x - first.x).into(), (end.y - first.y).into(), painted.clone().count())?;
    let mut names_left = MOST_NAMES;
    let layers = painted.map(|(it, layer)| {
        let shift = it.shift.zip(cell, |shift, cell| shift / cell).round();
        tile_layer(&layer, it, first - shift, size, &mut names_left)
    });
    let layers = layers.collect::<Result<_, _>>()?;
    let corner = Vec2::from(first).zip(cell, |first, cell| first * cell);
    let mut objects = Vec::new();
    for (it, layer) in found.iter().filter_map(|it| Some((it, it.layer.as_object_layer()?))) {
        objects.extend(layer.objects().map(|object| {
            let class = object.get_tile().and_then(|tile| Some(tile.get_tile()?.user_type.clone()));
            let names = [object.name.clone(), object.user_type.clone()].into_iter().chain(class);
            let names = names.filter(|name| !name.is_empty()).collect();
            Object {
                layer: it.names.clone(),
                names,
                area: area(&object).shifted(it.shift - corner),
            }
        }));
    }
    Ok(Draft {
        levels: vec![name.clone()],
        name,
        size,
        cell: [map.tile_width, map.tile_height],
        layers,
        objects,
    })
}

fn flatten<'map>(
    layers: &mut dyn Iterator<Item = tiled::Layer<'map>>,
    groups: &[String],
    shift: Vec2,
    found: &mut Vec<Found<'map>>,
) {
    for layer in layers {
        let names: Arc<[String]> = [&layer.name].into_iter().chain(groups).cloned().collect();
        let shift = shift + point((layer.offset_x, layer.offset_y));
        match layer.layer_type() {
            LayerType::Group(group) => flatten(&mut group.layers(), &names, shift, found),
            _ => found.push(Found { layer, names, shift }),
        }
    }
}

/// The first cell of the map, and the one past its last. An infinite map is cut to what is painted.
fn extent<'map>(
    map: &tiled::Map,
    layers: impl Iterator<Item = tiled::TileLayer<'map>>,
) -> (Point, Point) {
    const SIDE: i32 = ChunkData::WIDTH as i32;
    let mut painted: Option<Aabb> = None;
    for layer in layers {
        let tiled::TileLayer::Infinite(layer) = layer else { continue };
        for ((x, y), chunk) in layer.chunks() {
            for at in (0..SIDE * SIDE).filter(|at| chunk.get_tile(at % SIDE, at / SIDE).is_some()) {
                let min = Vec2::int(x * SIDE + at % SIDE, y * SIDE + at / SIDE);
                let cell = Aabb { min, max: min + Vec2::int(1, 1) };
                painted = Some(painted.map_or(cell, |all| all.union(&cell)));
            }
        }
    }
    let stated = (Point::ZERO, Point::new(map.width as i32, map.height as i32));
    painted.map_or(stated, |all| (all.min.floor(), all.max.floor()))
}

fn tile_layer(
    layer: &tiled::TileLayer<'_>,
    found: &Found<'_>,
    first: Point,
    size: Size,
    names_left: &mut usize,
) -> Result<TileLayer, Diagnostic> {
    let (mut numbers, mut values) = (BTreeMap::new(), Vec::new());
    let layer_collides = collides(&found.layer.properties);
    let cells = Grid::from_fn(size, |cell| {
        let cell = cell.offset(first.x, first.y);
        if *names_left == 0 {
            return 0;
        }
        layer.get_tile(cell.column, cell.row).map_or(0, |tile| {
            let key = (tile.tileset_index(), tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d]);
            *numbers.entry(key).or_insert_with(|| {
                let properties = tile.get_tile().map_or(0, |tile| tile.properties.len());
                *names_left = names_left.saturating_sub(1 + properties);
                values.push(brush(&tile, layer_collides));
                values.len() as u32
            })
        })
    });
    match names_left {
        0 => Err(Diagnostic::new("the layers use too many different tiles", too_many_cells().fix)),
        _ => Ok(TileLayer { names: found.names.clone(), values, cells }),
    }
}

/// Whether a property has this value. The screen leaves no type on one, so each is a string.
fn says(value: &PropertyValue, word: &str) -> bool {
    matches!(value, PropertyValue::StringValue(text) if text.trim().eq_ignore_ascii_case(word))
}

/// What these properties say of `collides`, if anything.
fn collides(properties: &tiled::Properties) -> Option<bool> {
    let said = properties.iter().filter(|(name, _)| name.trim().eq_ignore_ascii_case("collides"));
    said.map(|(_, value)| ["true", "yes", "1"].iter().any(|word| says(value, word))).max()
}

/// A tile goes by its class, by each of its properties that is true, and by its id.
fn brush(placed: &LayerTile<'_>, layer_collides: Option<bool>) -> Brush {
    let (tile, mut names) = (placed.get_tile(), Vec::new());
    if let Some(tile) = &tile {
        names.extend(
            tile.properties
                .iter()
                .filter(|(_, value)| says(value, "true"))
                .map(|(name, _)| name.clone()),
        );
        names.sort();
        names.splice(..0, Some(tile.user_type.clone()).filter(|class| !class.is_empty()));
    }
    names.push(placed.id().to_string());
    let is_solid = tile.as_ref().and_then(|tile| collides(&tile.properties)).or(layer_collides);
    Brush { names, symbol: if is_solid == Some(true) { slope(placed).unwrap_or('#') } else { '.' } }
}

/// The slope that a tile is, if its collision shape is the triangle under a diagonal.
fn slope(placed: &LayerTile<'_>) -> Option<char> {
    let (tile, set) = (placed.get_tile()?, placed.get_tileset());
    let [object] = tile.collision.as_ref()?.object_data() else { return None };
    let ObjectShape::Polygon { points } = &object.shape else { return None };
    // In a collection of pictures, each tile has a size of its own.
    let own = tile.image_rect.as_ref().map(|it| Vec2::int(it.width, it.height));
    let size = own.unwrap_or(Vec2::int(set.tile_width as i32, set.tile_height as i32));
    let mut corners = [[false; 2]; 2];
    for &corner in points {
        let share = (point(corner) + point((object.x, object.y))).zip(size, |at, size| at / size);
        let Point { x, y } = share.round();
        if (share - Vec2::int(x, y)).length() > Fx::ratio(1, 8) || (x | y) & !1 != 0 {
            return None;
        }
        let (x, y) = if placed.flip_d { (y, x) } else { (x, y) };
        corners[usize::from((y == 1) != placed.flip_v)][usize::from((x == 1) != placed.flip_h)] =
            true;
    }
    match corners {
        [[false, true], [true, true]] => Some('/'),
        [[true, false], [true, true]] => Some('\\'),
        _ => None,
    }
}

fn point((x, y): (f32, f32)) -> Vec2 {
    let number = |it: f32| Fx::from_bits((f64::from(it.clamp(-1e8, 1e8)) * 65_536.0) as i64);
    Vec2::new(number(x), number(y))
}

/// The upright box around an object.
fn area(object: &tiled::Object<'_>) -> Aabb {
    let mut corners = match &object.shape {
        &ObjectShape::Rect { width, height } => {
            [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)].map(point).to_vec()
        }
        ObjectShape::Polygon { points } => points.iter().copied().map(point).collect(),
        _ => Vec::new(),
    };
    if let (Some(tile), Some(&size)) = (object.get_tile(), corners.last()) {
        use ObjectAlignment::*;
        // In halves of its size, where its position is on it.
        let (x, y) = match tile.get_tileset().object_alignment {
            TopLeft => (0, 0),
            Top => (1, 0),
            TopRight => (2, 0),
            Left => (0, 1),
            Center => (1, 1),
            Right => (2, 1),
            Unspecified | BottomLeft => (0, 2),
            Bottom => (1, 2),
            BottomRight => (2, 2),
        };
        corners.iter_mut().for_each(|corner| *corner -= Vec2::new(size.x * x, size.y * y) / 2);
    }
    let (at, turn) =
        (point((object.x, object.y)), Angle::from_degrees(point((object.rotation, 0.0)).x));
    let boxes =
        corners.into_iter().map(|corner| at + corner.rotated(turn)).map(|it| Aabb::between(it, it));
    boxes.reduce(|all, next| all.union(&next)).unwrap_or(Aabb::between(at, at))
}
