//! LDtk's `.ldtk` projects, and the `.ldtkl` files of their levels.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, sync::Arc, vec, vec::Vec};

use ressort_core::math::{Aabb, Fx, Vec2};
use ressort_core::sim::{Cell, Grid};
use ressort_core::{Diagnostic, Excerpt, Place};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Brush, Draft, Object, TileLayer, check_objects, checked_size};
use crate::Failure;
use crate::text::{check_length, from_json};

const FIX: &str = "give a project that LDtk saved";

#[derive(Deserialize)]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<IntValue>,
}

#[derive(Deserialize)]
struct IntValue {
    value: i32,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    px_wid: u32,
    px_hei: u32,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__cWid")]
    columns: u16,
    #[serde(rename = "__cHei")]
    rows: u16,
    #[serde(rename = "__gridSize")]
    grid: core::num::NonZeroU16,
    #[serde(rename = "__pxTotalOffsetX", default)]
    x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    y: i32,
    layer_def_uid: i64,
    int_grid_csv: Vec<i32>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: [i32; 2],
    t: u16,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: [f32; 2],
    px: [i32; 2],
    width: i32,
    height: i32,
}

fn json<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Failure> {
    let read = check_length(text.len() as u64)
        .and_then(|()| from_json(text, Place { line: 1, column: 1 }, FIX));
    read.map_err(|error| Failure::from(error).in_text(file, text))
}

/// Reads one level of the project in `text`: the one with this name or this number from 0, or else
/// the first. Errors call it `file`. `open` gives the text of a level that is saved apart, by its path
/// from the project's folder.
///
/// # Errors
/// If it is no project, has no such level, or is past a limit.
pub fn parse(
    file: &str,
    text: &str,
    level: Option<&str>,
    open: impl FnOnce(&str) -> Result<String, Failure>,
) -> Result<Draft, Failure> {
    let blame = |error: Diagnostic| Failure::from(error).in_file(file);
    let Project { defs, mut levels, worlds } = json(file, text)?;
    levels.extend(worlds.into_iter().flat_map(|world| world.levels));
    let names: Vec<String> = levels.iter().map(|level| level.identifier.clone()).collect();
    let mut level = levels.swap_remove(choose(level, &names).map_err(blame)?);
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        level = json(path, &open(path)?)?;
    }
    Ok(Draft { levels: names, ..draft(level, &defs).map_err(blame)? })
}

fn choose(wanted: Option<&str>, names: &[String]) -> Result<usize, Diagnostic> {
    let Some(wanted) = wanted else {
        return names
            .first()
            .map(|_| 0)
            .ok_or_else(|| Diagnostic::new("the project has no levels", FIX));
    };
    let named = names.iter().position(|name| name == wanted);
    let loosely =
        || names.iter().position(|name| name.eq_ignore_ascii_case(&wanted.replace(' ', "_")));
    let found =
        named.or_else(loosely).or(wanted.parse().ok().filter(|&number| number < names.len()));
    found.ok_or_else(|| Diagnostic::unknown("level", wanted, names.iter().map(String::as_str)))
}

fn draft(level: Level, defs: &Definitions) -> Result<Draft, Diagnostic> {
    let layers = level.layer_instances.unwrap_or_default();
    let is_painted =
        |layer: &&Layer| !layer.int_grid_csv.is_empty() || !layer.grid_tiles.is_empty();
    // The finest IntGrid sets the cells, and the other layers are sampled at their centres.
    let finest = layers.iter().min_by_key(|layer| (layer.int_grid_csv.is_empty(), layer.grid));
    let cell = finest.map_or(16, |layer| layer.grid.get().into());
    let count = |pixels: u32| pixels.div_ceil(cell).into();
    let size = checked_size(
        count(level.px_wid),
        count(level.px_hei),
        layers.iter().filter(is_painted).count(),
    )?;
    check_objects(layers.iter().map(|layer| layer.entity_instances.len()).sum())?;

    let mut draft = Draft { name: level.identifier, size, cell: [cell; 2], ..Draft::default() };
    for layer in layers.iter().filter(is_painted) {
        draft.layers.push(layer.sampled(&draft, defs)?);
    }
    for layer in &layers {
        let names: Arc<[String]> = [layer.name.clone()].into();
        draft.objects.extend(layer.entity_instances.iter().map(|entity| Object {
            layer: names.clone(),
            names: vec![entity.name.clone()],
            area: layer.area(entity),
        }));
    }
    Ok(draft)
}

impl Layer {
    fn sampled(&self, draft: &Draft, defs: &Definitions) -> Result<TileLayer, Diagnostic> {
        let (columns, grid) = (i64::from(self.columns), i64::from(self.grid.get()));
        let (has_values, expected) =
            (!self.int_grid_csv.is_empty(), columns * i64::from(self.rows));
        if has_values && self.int_grid_csv.len() as i64 != expected {
            let (name, found) = (Excerpt(&self.name), self.int_grid_csv.len());
            return Err(Diagnostic::new(
                format!("the layer `{name}` has {found} values for {expected} cells"),
                FIX,
            ));
        }
        let own_cell = |pixel: [i64; 2]| pixel.map(|it| it.div_euclid(grid));
        let tiles: BTreeMap<_, _> =
            self.grid_tiles.iter().map(|tile| (own_cell(tile.px.map(i64::from)), tile.t)).collect();
        let value_at = |cell: Cell| {
            let centre = |at: i32, offset: i32| {
                (2 * i64::from(at) + 1) * i64::from(draft.cell[0]) / 2 - i64::from(offset)
            };
            let [x, y] = own_cell([centre(cell.column, self.x), centre(cell.row, self.y)]);
            if !has_values {
                return tiles.get(&[x, y]).map(|&tile| i32::from(tile));
            }
            if !(0..columns).contains(&x) {
                return None;
            }
            let at = usize::try_from(y * columns + x).ok()?;
            self.int_grid_csv.get(at).copied().filter(|&value| value != 0)
        };

        let defined = defs
            .layers
            .iter()
            .find(|it| it.uid == self.layer_def_uid)
            .map_or(&[][..], |it| &it.int_grid_values);
        // A value that the level does not use can still be named by a rule.
        let mut numbers: BTreeMap<i32, u32> = BTreeMap::new();
        let mut values = Vec::new();
        let mut number = |value: i32, name: Option<&String>| {
            if numbers.len() > usize::from(u16::MAX) {
                return 0;
            }
            *numbers.entry(value).or_insert_with(|| {
                let names = name.cloned().into_iter().chain([value.to_string()]).collect();
                values.push(Brush { names, symbol: if has_values { '#' } else { '.' } });
                values.len() as u32
            })
        };
        defined.iter().for_each(|it| _ = number(it.value, it.identifier.as_ref()));
        let cells =
            Grid::from_fn(draft.size, |cell| value_at(cell).map_or(0, |value| number(value, None)));
        if numbers.len() > usize::from(u16::MAX) {
            return Err(Diagnostic::new(
                format!(
                    "the layer `{}` has more than 65,535 different values",
                    Excerpt(&self.name)
                ),
                FIX,
            ));
        }
        Ok(TileLayer { names: [self.name.clone()].into(), values, cells })
    }

    fn area(&self, entity: &Entity) -> Aabb {
        let [x, y] = entity.pivot.map(|share| Fx::from_bits((share * 65_536.0) as i64));
        let size = Vec2::int(entity.width, entity.height);
        let min = Vec2::int(entity.px[0], entity.px[1]) + Vec2::int(self.x, self.y)
            - Vec2::new(size.x * x, size.y * y);
        Aabb::between(min, min + size)
    }
}
