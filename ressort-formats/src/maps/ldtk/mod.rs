//! LDtk's `.ldtk` projects, and the `.ldtkl` files of their levels. No picture is opened here.

mod json;

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use ressort_core::art::Color;
use ressort_core::math::{Fx, Point, Vec2};
use ressort_core::view::{ArtLayer, Flip, Rect};
use ressort_core::{Diagnostic, Excerpt, Place};
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::json::{Definitions, Entity, LayerDefinition, Level, Project};
use super::{
    Backdrop, Brush, Dab, Draft, Field, Image, Layer, Object, Outline, Part, Site, Source, Typed,
    atom, check_objects, checked_size, choose, color, fixed,
};
use crate::Failure;
use crate::text::{check_length, from_json};

const FIX: &str = "give the .ldtk of the project, as LDtk 1.0 or later saves it";
const MOST_VALUES: usize = u16::MAX as usize;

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
    let (defs, mut levels, names) = project(file, text)?;
    let (level, site) =
        levels.swap_remove(choose(level, &names).map_err(|it| Failure::from(it).in_file(file))?);
    Ok(Draft { levels: names, site: Some(site), ..whole(file, level, &defs, open)? })
}

/// Reads every level of every world of a project, as [`parse`] reads one.
///
/// # Errors
/// As for [`parse`].
pub fn parse_world(
    file: &str,
    text: &str,
    mut open: impl FnMut(&str) -> Result<String, Failure>,
) -> Result<Vec<Draft>, Failure> {
    let ((defs, levels, _), mut dabs) = (project(file, text)?, 0);
    let drafts = levels.into_iter().map(|(level, site)| {
        let draft = whole(file, level, &defs, &mut open)?;
        draft.count_toward_world(&mut dabs).map_err(|it| Failure::from(it).in_file(file))?;
        Ok(Draft { site: Some(site), ..draft })
    });
    drafts.collect()
}

type Levels = Vec<(Level, Site)>;

fn project(file: &str, text: &str) -> Result<(Definitions, Levels, Vec<String>), Failure> {
    let Project { defs, levels, world_layout, worlds } = json(file, text)?;
    let mut all = Vec::new();
    for (number, (levels, layout)) in [(levels, world_layout)]
        .into_iter()
        .chain(worlds.into_iter().map(|it| (it.levels, it.world_layout)))
        .enumerate()
    {
        let mut end = Point::ZERO;
        for level in levels {
            let at = match layout.as_deref() {
                Some("LinearHorizontal") => Point::new(end.x, 0),
                Some("LinearVertical") => Point::new(0, end.y),
                _ => Point::new(level.world_x, level.world_y),
            };
            end = at + Point::new(level.px_wid, level.px_hei);
            let site = Site { plane: (number, level.world_depth), at };
            all.push((level, site));
        }
    }
    if all.is_empty() {
        return Err(Failure::new("the project has no levels", FIX).in_file(file));
    }
    let names = all.iter().map(|it| it.0.identifier.clone()).collect();
    Ok((defs, all, names))
}

fn whole(
    file: &str,
    mut level: Level,
    defs: &Definitions,
    open: impl FnOnce(&str) -> Result<String, Failure>,
) -> Result<Draft, Failure> {
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        level = json(path, &open(path)?)?;
    }
    draft(&level, defs).map_err(|it| {
        Failure::new(format!("in `{}`, {}", Excerpt(&level.identifier), it.problem), it.fix)
            .in_file(file)
    })
}

fn draft(level: &Level, defs: &Definitions) -> Result<Draft, Diagnostic> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    // The finest IntGrid sets the cells, or else the finest layer of tiles.
    let finest = layers.iter().min_by_key(|layer| {
        (
            layer.int_grid_csv.is_empty(),
            layer.tileset.is_none() && layer.grid_tiles.is_empty(),
            layer.grid,
        )
    });
    let cell = finest.map_or(16, |layer| layer.grid.get().into());
    let count = |pixels: i32| (i64::from(pixels) + i64::from(cell) - 1) / i64::from(cell);
    let painted = layers.iter().filter(|it| !it.int_grid_csv.is_empty()).count();
    let size = checked_size(count(level.px_wid), count(level.px_hei), painted)?;
    check_objects(layers.iter().map(|layer| layer.entity_instances.len()).sum())?;

    let (name, area) = (level.identifier.clone(), Rect::new(0, 0, level.px_wid, level.px_hei));
    let background =
        level.background.as_deref().and_then(color).map(|[r, g, b, _]| Color::new(r, g, b));
    let mut draft =
        Draft { name, size, cell: Point::new(cell, cell), area, background, ..Draft::default() };
    draft.fields = fields(&level.field_instances, Vec2::ZERO, Fx::int(cell), &mut draft);
    draft.layers.extend(backdrop(level));
    let plain = LayerDefinition::default();
    for own in layers.iter().rev() {
        let definition =
            defs.layers.iter().find(|it| it.uid == own.layer_def_uid).unwrap_or(&plain);
        let mut layer = Layer::new(vec![own.name.clone()], look(own, definition, area));
        let mut tiles = layer.clone();
        own.paint_values(&mut layer, definition)?;
        layer.objects = own.entity_instances.iter().map(|it| own.object(it, &mut draft)).collect();
        own.paint_tiles(&mut tiles, definition, defs);
        (tiles.is_automatic, tiles.is_derived) =
            (own.grid_tiles.is_empty(), !own.int_grid_csv.is_empty());
        draft.layers.extend([layer, tiles]);
    }
    Ok(draft)
}

fn look(layer: &json::Layer, definition: &LayerDefinition, level: Rect) -> ArtLayer {
    let (mut look, lag) = (
        ArtLayer::new(&*layer.name),
        Vec2::new(fixed(definition.parallax_factor_x), fixed(definition.parallax_factor_y)),
    );
    (look.is_hidden, look.opacity) = (
        layer.visible == Some(false),
        layer.opacity.map_or(Fx::ONE, fixed).clamp(Fx::ZERO, Fx::ONE),
    );
    look.parallax = Vec2::int(1, 1) - lag;
    if definition.parallax_scaling == Some(false) {
        look.anchor = Vec2::from(level.max) / 2;
    } else {
        look.scale = look.parallax.x.clamp(Fx::ratio(1, 100), Fx::int(2));
    }
    look
}

fn backdrop(level: &Level) -> Option<Layer> {
    let (file, place) = level.bg_rel_path.clone().zip(level.backdrop.as_ref())?;
    let ([x, y, width, height], repeats) =
        (place.crop_rect.map(fixed), level.bg_pos.as_deref() == Some("Repeat"));
    let crop = Rect::new(x.round(), y.round(), width.round(), height.round());
    let mut image = Image::of(Source {
        file: Some(file),
        clear: None,
        part: if repeats { Part::Whole } else { Part::Rect(crop) },
    });
    image.size = (!repeats)
        .then(|| Vec2::new(width * fixed(place.scale[0]), height * fixed(place.scale[1])).round());
    let mut layer = Layer::new(vec!["Background".into()], ArtLayer::new("Background"));
    let [left, top] = place.top_left_px.map(|it| fixed(it).round());
    layer.backdrop = Some(Backdrop { image, at: Point::new(left, top), repeats: [repeats; 2] });
    Some(layer)
}

/// Those that have a value. Their points are in cells with this `side`, from a `corner`.
fn fields(all: &[json::Field], corner: Vec2, side: Fx, draft: &mut Draft) -> Vec<Field> {
    const LONGEST: usize = 1 << 16;
    let field = |field: &json::Field| {
        let raw = field.value.as_ref()?.get();
        let value = Some(raw)
            .filter(|it| it.len() <= LONGEST)
            .and_then(|it| serde_json::from_str::<Value>(it).ok());
        let items = value.map(|it| if let Value::Array(items) = it { items } else { vec![it] });
        let items =
            items.map(|all| Vec::from_iter(all.into_iter().filter(|it| !it.is_null() && it != "")));
        if items.as_ref().is_some_and(Vec::is_empty) {
            return None;
        }
        let value = items.and_then(|items| {
            let cell = |it: &Value| {
                Some(
                    corner
                        + (Vec2::new(fixed(it["cx"].as_f64()?), fixed(it["cy"].as_f64()?))
                            + Vec2::int(1, 1) / 2)
                            * side,
                )
            };
            let plain = |it: &Value| {
                (!it.is_object() && !it.is_array()).then(|| {
                    it.as_str().map_or_else(|| atom(&it.to_string(), true), |it| atom(it, false))
                })
            };
            let references = || {
                items
                    .iter()
                    .map(|it| it["entityIid"].as_str().map(String::from))
                    .collect::<Option<_>>()
                    .map(Typed::References)
            };
            let points = || items.iter().map(cell).collect::<Option<_>>().map(Typed::Points);
            items
                .iter()
                .map(plain)
                .collect::<Option<_>>()
                .map(Typed::Atoms)
                .or_else(references)
                .or_else(points)
        });
        if value.is_none() {
            draft
                .left_out
                .insert(format!("the field `{}` is a tile, or is too long", Excerpt(&field.name)));
        }
        Some(Field { key: field.name.clone(), value: value? })
    };
    all.iter().filter_map(field).collect()
}

impl json::Layer {
    fn corner(&self) -> Point {
        Point::new(self.x, self.y)
    }

    /// A value goes by its identifier, by its group's and by its number.
    fn paint_values(
        &self,
        layer: &mut Layer,
        definition: &LayerDefinition,
    ) -> Result<(), Diagnostic> {
        let (columns, grid, name) =
            (usize::from(self.columns), i32::from(self.grid.get()), Excerpt(&self.name));
        let (found, expected) = (self.int_grid_csv.len(), columns * usize::from(self.rows));
        if found == 0 {
            return Ok(());
        } else if found != expected {
            return Err(Diagnostic::new(
                format!("the layer `{name}` has {found} values for {expected} cells"),
                FIX,
            ));
        } else if found > 1 << 24 {
            return Err(super::too_many_cells());
        }
        let mut numbers = BTreeMap::new();
        let mut number = |value: i32, names: Vec<String>, brushes: &mut Vec<Brush>| {
            let brush = || Brush {
                names: names.into_iter().chain([value.to_string()]).collect(),
                is_solid: Some(true),
                area: Rect::new(0, 0, grid, grid),
                ..Brush::default()
            };
            let number = *numbers.entry(value).or_insert(brushes.len());
            brushes.extend((number == brushes.len()).then(brush));
            let problem = || format!("the layer `{name}` has more than 65,535 different values");
            if number < MOST_VALUES {
                Ok(number as u32)
            } else {
                Err(Diagnostic::new(problem(), FIX))
            }
        };
        // A value that the level does not use can still be named by a rule.
        for it in &definition.int_grid_values {
            let group = definition
                .int_grid_values_groups
                .iter()
                .find(|group| Some(group.uid) == it.group_uid);
            number(
                it.value,
                it.identifier
                    .iter()
                    .chain(group.and_then(|it| it.identifier.as_ref()))
                    .cloned()
                    .collect(),
                &mut layer.brushes,
            )?;
        }
        layer.dabs.reserve_exact(self.int_grid_csv.iter().filter(|&&it| it != 0).count());
        for (offset, &value) in self.int_grid_csv.iter().enumerate().filter(|it| *it.1 != 0) {
            let [x, y] =
                [offset % columns, offset / columns].map(|it| (it as i32).saturating_mul(grid));
            layer.dabs.push(Dab {
                brush: number(value, Vec::new(), &mut layer.brushes)?,
                at: self.corner() + Point::new(x, y),
            });
        }
        Ok(())
    }

    /// A tile goes by its tags and by its id.
    fn paint_tiles(&self, layer: &mut Layer, definition: &LayerDefinition, defs: &Definitions) {
        let (set, grid) = (
            defs.tilesets.iter().find(|it| Some(it.uid) == self.tileset),
            i32::from(self.grid.get()),
        );
        let side = set.and_then(|it| it.tile_grid_size).map_or(grid, |it| it.get().into());
        let file =
            self.picture.clone().or_else(|| set?.rel_path.clone()).map(|it| it.replace('\\', "/"));
        let pivot = (Vec2::new(fixed(definition.tile_pivot_x), fixed(definition.tile_pivot_y))
            * (grid - side))
            .round();
        let pivot = if self.grid_tiles.is_empty() { Point::ZERO } else { pivot };
        let mut numbers = BTreeMap::new();
        for tile in self.auto_layer_tiles.iter().chain(&self.grid_tiles) {
            let opacity = tile.a.map_or(Fx::ONE, fixed);
            let brush = *numbers
                .entry((tile.t, tile.src, tile.f, opacity))
                .or_insert(layer.brushes.len() as u32);
            if brush as usize == layer.brushes.len() {
                let tags = set
                    .iter()
                    .flat_map(|it| &it.enum_tags)
                    .filter(|it| it.tile_ids.contains(&tile.t));
                let source = Source {
                    file: file.clone(),
                    clear: None,
                    part: Part::Rect(Rect::new(tile.src[0], tile.src[1], side, side)),
                };
                layer.brushes.push(Brush {
                    names: tags
                        .map(|it| it.enum_value_id.clone())
                        .chain([tile.t.to_string()])
                        .collect(),
                    area: Rect::new(pivot.x, pivot.y, side, side),
                    image: Some(Image { opacity, ..Image::of(source) }),
                    flip: Flip::from_bits_truncate(tile.f & 3),
                    ..Brush::default()
                });
            }
            layer.dabs.push(Dab { brush, at: self.corner() + Point::new(tile.px[0], tile.px[1]) });
        }
    }

    /// An entity goes by its identifier and by its tags.
    fn object(&self, entity: &Entity, draft: &mut Draft) -> Object {
        let ([x, y], size) = (entity.pivot.map(fixed), Vec2::int(entity.width, entity.height));
        let min = Vec2::from(self.corner() + Point::new(entity.px[0], entity.px[1]))
            - Vec2::new(size.x * x, size.y * y);
        Object {
            id: entity.iid.clone(),
            number: entity.iid.chars().take(8).collect(),
            names: [&entity.name].into_iter().chain(&entity.tags).cloned().collect(),
            outline: Outline::Box,
            points: vec![min, min + size],
            shapes: Vec::new(),
            fields: fields(
                &entity.field_instances,
                self.corner().into(),
                Fx::int(self.grid.get().into()),
                draft,
            ),
            picture: None,
        }
    }
}
