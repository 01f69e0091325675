//! From a draft to a scene.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::math::{Aabb, Fx, Vec2};
use ressort_core::sim::{Cell, Grid, Scene, Spawn, TileSize};

use super::rule::{Target, suggested};
use super::{Draft, Object, Rule, check_objects};

/// Where layers overlap, the symbol that is latest here stays.
const FIRMNESS: &str = ".,~^=HT/\\#<>";
/// What a body cannot start in.
const SOLIDS: &str = "#<>";

/// How to make a scene of a [`Draft`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conversion {
    /// Of those that name something, the closest holds, and then the last.
    pub rules: Vec<Rule>,
    /// The scene's tile, instead of the editor's. Everything keeps its cell.
    pub tile: Option<TileSize>,
}

/// A scene, and what was left out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// It has not been checked against any game's prefabs.
    pub scene: Scene,
    /// The objects that no rule names, by layer and name.
    pub unmapped: Vec<Unmapped>,
    /// The layers with something painted in them that gave the scene nothing, and that no rule names.
    pub unused_layers: Vec<String>,
}

/// Objects of one name in one layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmapped {
    /// What a rule would call them: their name, or else their class, or else their layer's name.
    pub name: String,
    /// Their layer.
    pub layer: String,
    /// The cell that each stands in.
    pub cells: Vec<Cell>,
}

/// The rules, and which of them have named something so far.
struct Reader<'a> {
    rules: &'a [Rule],
    is_used: Vec<bool>,
    names: BTreeSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn target(&mut self, layer: &'a [String], names: &'a [String]) -> Option<&'a Target> {
        self.names.extend(layer.iter().chain(names).map(String::as_str));
        let fitting = self.rules.iter().zip(&mut self.is_used).filter_map(|(rule, is_used)| {
            let fit = rule.fit(layer, names)?;
            *is_used = true;
            Some((fit, &rule.to))
        });
        fitting.max_by_key(|&(fit, _)| fit).map(|(_, target)| target)
    }

    fn finish(self) -> Result<(), Diagnostic> {
        let Some((rule, _)) = self.rules.iter().zip(self.is_used).find(|(_, is_used)| !is_used)
        else {
            return Ok(());
        };
        let words = self.names.into_iter().filter(|name| name.parse::<i64>().is_err());
        Err(Diagnostic::unknown("layer, value or object", &rule.from, words))
    }
}

impl Conversion {
    /// Makes the scene.
    ///
    /// # Errors
    /// If a rule names nothing in the map, if the editor's tile is no size that a scene can have, or if
    /// there would be too many entities.
    pub fn run(&self, draft: &Draft) -> Result<Converted, Diagnostic> {
        let mut scene = Scene::new(&*draft.name);
        (scene.tile, scene.tiles) = (self.tile_of(draft)?, Grid::filled(draft.size, '.'));
        let mut reader = Reader {
            rules: &self.rules,
            is_used: vec![false; self.rules.len()],
            names: BTreeSet::new(),
        };
        let unused_layers = paint(&mut scene, draft, &mut reader)?;

        let mut unmapped = BTreeMap::<_, Vec<Cell>>::new();
        for object in &draft.objects {
            let area = in_cells(object, draft);
            match reader.target(&object.layer, &object.names) {
                Some(Target::Tile('.')) => {}
                Some(&Target::Tile(symbol)) => fill(&mut scene.tiles, area, symbol),
                Some(Target::Prefab(name)) => scene.spawns.push(spawn(name, footing(area, draft))),
                None => {
                    let (layer, name) = (&object.layer[0], object.names.first());
                    unmapped
                        .entry((layer, name.unwrap_or(layer)))
                        .or_default()
                        .push(footing(area, draft));
                }
            }
        }
        reader.finish()?;
        check_objects(scene.spawns.len())?;
        top_ladders(&mut scene.tiles);
        scene.spawns.iter_mut().for_each(|spawn| unbury(spawn, &scene.tiles));
        let unmapped = unmapped.into_iter().map(|((layer, name), cells)| Unmapped {
            name: name.clone(),
            layer: layer.clone(),
            cells,
        });
        Ok(Converted { scene, unmapped: unmapped.collect(), unused_layers })
    }

    fn tile_of(&self, draft: &Draft) -> Result<TileSize, Diagnostic> {
        let [width, height] = draft.cell;
        let own =
            if width == height { width.try_into().ok().and_then(TileSize::new) } else { None };
        self.tile.or(own).ok_or_else(|| {
            let problem = format!(
                "its tiles are {width}x{height} pixels, and a scene's are square, from 4 to 256"
            );
            Diagnostic::new(problem, "give a size, as in --tile 32")
        })
    }
}

fn spawn(prefab: &str, cell: Cell) -> Spawn {
    Spawn::new(prefab, Vec2::int(cell.column, cell.row))
}

/// Lays every layer on the scene, and returns the names of those that went unused.
fn paint<'a>(
    scene: &mut Scene,
    draft: &'a Draft,
    reader: &mut Reader<'a>,
) -> Result<Vec<String>, Diagnostic> {
    let mut unused = Vec::new();
    for layer in &draft.layers {
        reader.target(&layer.names, &[]);
        let mut is_used = layer.values.is_empty();
        let meanings = layer.values.iter().map(|brush| {
            let told = brush.names.iter().chain(&*layer.names).find_map(|name| suggested(name));
            let (ruled, plain) =
                (reader.target(&layer.names, &brush.names), told.unwrap_or(brush.symbol));
            is_used |= ruled.is_some() || plain != '.';
            match ruled {
                // A slope is a solid already.
                Some(Target::Tile('#')) if brush.symbol != '.' => Target::Tile(brush.symbol),
                _ => ruled.cloned().unwrap_or(Target::Tile(plain)),
            }
        });
        let meanings: Vec<Target> = [Target::Tile('.')].into_iter().chain(meanings).collect();
        for (cell, &value) in layer.cells.iter().filter(|&(_, &value)| value > 0) {
            match (&meanings[value as usize], scene.tiles.get_mut(cell)) {
                (&Target::Tile(new), Some(old)) if FIRMNESS.find(new) > FIRMNESS.find(*old) => {
                    *old = new
                }
                (Target::Prefab(name), _) => {
                    check_objects(scene.spawns.len() + 1)?;
                    scene.spawns.push(spawn(name, cell));
                }
                _ => {}
            }
        }
        unused.extend((!is_used).then(|| layer.names[0].clone()));
    }
    Ok(unused)
}

fn in_cells(object: &Object, draft: &Draft) -> Aabb {
    let [width, height] = draft.cell.map(|side| Fx::int(side as i32));
    let scale = |point: Vec2| Vec2::new(point.x / width, point.y / height);
    Aabb { min: scale(object.area.min), max: scale(object.area.max) }
}

/// The cell of the map that something stands in. One that is sunk a little into a floor is on it.
fn footing(area: Aabb, draft: &Draft) -> Cell {
    let (end, sunk) =
        (draft.size.corner(), (area.size().y / 2).clamp(Fx::EPSILON, Fx::ratio(1, 2)));
    Cell::new(
        area.centre().x.floor().clamp(0, end.x - 1),
        (area.max.y - sunk).floor().clamp(0, end.y - 1),
    )
}

/// Paints the cells whose centres are in `area`, and at least one each way.
fn fill(tiles: &mut Grid<char>, area: Aabb, symbol: char) {
    let span = |from: Fx, to: Fx, end: i32| {
        let (covered, middle) = (from.round()..to.round(), ((from + to) / 2).floor());
        let span = if covered.is_empty() { middle..middle.saturating_add(1) } else { covered };
        span.start.max(0)..span.end.min(end)
    };
    let end = tiles.size().corner();
    for row in span(area.min.y, area.max.y, end.y) {
        for column in span(area.min.x, area.max.x, end.x) {
            tiles.get_mut(Cell::new(column, row)).into_iter().for_each(|tile| *tile = symbol);
        }
    }
}

/// Lets a ladder be stood on where it ends, and where it passes through a floor.
fn top_ladders(tiles: &mut Grid<char>) {
    let is = |cell: Cell, symbols: &str| tiles.get(cell).is_some_and(|&it| symbols.contains(it));
    let is_floor = |cell: Cell| is(cell, "#<>=") && is(cell.offset(0, -1), ".,~");
    *tiles = Grid::from_fn(tiles.size(), |cell| match tiles.get(cell).copied().unwrap_or('.') {
        'H' if is(cell.offset(0, -1), ".,~")
            || is_floor(cell.offset(-1, 0))
            || is_floor(cell.offset(1, 0)) =>
        {
            'T'
        }
        other => other,
    });
}

/// Raises a spawn to the first cell that is not solid, if there is one.
fn unbury(spawn: &mut Spawn, tiles: &Grid<char>) {
    let cell = Cell::from(spawn.at.floor());
    let is_open =
        |row: &i32| tiles.get(Cell::new(cell.column, *row)).is_some_and(|&it| !SOLIDS.contains(it));
    spawn.at.y = Fx::int((0..=cell.row).rev().find(is_open).unwrap_or(cell.row));
}
