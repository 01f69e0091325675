//! From drafts to scenes.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::math::{Aabb, Fx, Point, Size, Vec2};
use ressort_core::sim::{Cell, Grid, Scene, TileSize};
use ressort_core::view::Rect;

use super::rule::{Matcher, Target};
use super::spawns::Labels;
use super::{Draft, Outline, Rule, checked_size, rooms, spawns, tiles};
use crate::text::{Directive, Format, Value, check_length, lines};

const MOST_RULES: usize = 1024;

/// How to make a scene of a [`Draft`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conversion {
    /// Of those that name something, the closest holds, and then the last.
    pub rules: Vec<Rule>,
    /// The scene's tile, instead of the editor's. Everything keeps its cell.
    pub tile: Option<TileSize>,
    /// The level to take, or to start a world in, by its name or its number from 0.
    pub level: Option<String>,
}

/// A scene, and what was left out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// It has not been checked against any game's prefabs.
    pub scene: Scene,
    /// The objects that no rule names, by layer and name.
    pub unmapped: Vec<Unmapped>,
    /// The layers that no rule names whose tiles, or whose nameless pictures, gave the scene nothing.
    pub unused_layers: Vec<String>,
    /// All else that the scene does not have as the map does, in words.
    pub left_out: Vec<String>,
    /// Where the scene's top left corner is in the map.
    pub(super) origin: Point,
    /// What became of each layer.
    pub(super) uses: Vec<LayerUse>,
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct LayerUse {
    /// What a rule says of that, if one does.
    pub(super) is_in_front: Option<bool>,
    pub(super) gave_tiles: bool,
    /// The positions of those that became entities, and so are no longer art.
    pub(super) spawned_brushes: BTreeSet<usize>,
    pub(super) spawned_objects: BTreeSet<usize>,
}

/// How the editor's pixels lie over the scene's cells.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) origin: Point,
    pub(super) cell: Point,
}

impl Lattice {
    pub(super) fn in_cells(self, point: Vec2) -> Vec2 {
        (point - self.origin.into()).zip(self.cell.into(), |at, side| at / side)
    }

    fn cell_at(self, point: Vec2) -> Cell {
        let Point { x, y } = point.floor() - self.origin;
        Cell::new(x.div_euclid(self.cell.x), y.div_euclid(self.cell.y))
    }

    /// The cell that something stands in. One that is sunk a little into a floor is on it.
    pub(super) fn footing(self, area: Aabb) -> Cell {
        let sunk = (area.size().y / 2).clamp(Fx::EPSILON, Fx::ratio(self.cell.y, 2));
        self.cell_at(Vec2::new(area.centre().x, area.max.y - sunk))
    }

    /// The cells whose centres are in `area`, and at least one each way.
    pub(super) fn covered(self, area: Aabb) -> Rect {
        let (half, middle) = (Vec2::from(self.cell) / 2, self.cell_at(area.centre()));
        let [from, to] = [area.min, area.max].map(|it| self.cell_at(it + half));
        let span = |from: i32, to: i32, middle: i32| {
            if from < to { (from, to - from) } else { (middle, 1) }
        };
        let ((x, width), (y, height)) =
            (span(from.column, to.column, middle.column), span(from.row, to.row, middle.row));
        Rect::new(x, y, width, height)
    }
}

pub(super) fn bounds(rect: Rect) -> Aabb {
    Aabb { min: rect.min.into(), max: rect.max.into() }
}

/// One level, as it is converted.
pub(super) struct Job<'a, 'rules> {
    pub(super) draft: &'a Draft,
    pub(super) rules: &'rules mut Matcher<'a>,
    pub(super) lattice: Lattice,
    pub(super) done: Converted,
    pub(super) left_out: BTreeSet<String>,
    /// How many more cells it may paint.
    pub(super) effort: usize,
}

impl Conversion {
    /// Reads a `.rules` file: `rules` with its keys, which may be left out, and then a rule on each line.
    ///
    /// # Errors
    /// At the first line that is neither.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        check_length(text.len() as u64)?;
        let mut lines = lines(text).filter(|it| !it.is_silent(Directive::COMMENTS)).peekable();
        let mut conversion = Self::default();
        if lines.peek().is_some_and(|&it| Format::of(it) == Some(Format::RULES)) {
            let mut header = Format::RULES.open(&mut lines)?;
            header.only(&["version", "tile", "level"])?;
            conversion.tile =
                header.read("tile", |it| it.whole(TileSize::RANGE))?.and_then(TileSize::new);
            conversion.level = header.read("level", Value::text)?;
        }
        for line in lines.map(|it| it.trimmed()) {
            let words = line.text.split(';').next().unwrap_or_default();
            line.check_decoded(words.len())?;
            if conversion.rules.len() == MOST_RULES {
                return Err(
                    Diagnostic::new("there are over 1,024 rules", "remove some").at(line.place)
                );
            }
            conversion.rules.push(Rule::of_line(words).map_err(|it| it.at(line.place))?);
        }
        Ok(conversion)
    }

    /// The text of its `.rules` file.
    pub fn write(&self) -> String {
        let mut out = crate::text::Writer::default();
        out.line(Format::RULES.keyword)
            .version(Format::RULES)
            .maybe("tile", self.tile.map(TileSize::pixels));
        out.maybe("level", self.level.as_deref().map(crate::text::Quoted));
        self.rules.iter().for_each(|rule| _ = out.line(rule));
        out.finish()
    }

    /// Makes the scene.
    ///
    /// # Errors
    /// If a rule names nothing in the map, if the editor's tile is no size that a scene can have, or if
    /// there would be too many entities.
    pub fn run(&self, draft: &Draft) -> Result<Converted, Diagnostic> {
        self.run_world(core::slice::from_ref(draft)).map(|mut all| all.remove(0))
    }

    /// Makes a scene of each level of a world. They are joined where they touch, and by their doors.
    ///
    /// # Errors
    /// As for [`Conversion::run`].
    pub fn run_world(&self, drafts: &[Draft]) -> Result<Vec<Converted>, Diagnostic> {
        let (mut rules, names) = (Matcher::new(&self.rules), rooms::names(drafts));
        let labels = Labels::new(drafts, &names, &mut rules);
        let mut all = Vec::new();
        for (draft, name) in drafts.iter().zip(&names) {
            let converted = self.convert(draft, name, &labels, &mut rules);
            all.push(converted.map_err(|mut error| {
                error.problem.insert_str(
                    0,
                    &if drafts.len() > 1 { format!("in `{name}`, ") } else { String::new() },
                );
                error
            })?);
        }
        rules.finish()?;
        rooms::join(drafts, &mut all);
        Ok(all)
    }

    fn convert<'a>(
        &self,
        draft: &'a Draft,
        name: &str,
        labels: &Labels<'a>,
        rules: &mut Matcher<'a>,
    ) -> Result<Converted, Diagnostic> {
        let (mut scene, (origin, size)) = (Scene::new(name), extent(draft, rules)?);
        (scene.tile, scene.tiles) = (self.tile_of(draft)?, Grid::filled(size, '.'));
        let (unmapped, unused_layers, left_out) = Default::default();
        let done = Converted {
            scene,
            unmapped,
            unused_layers,
            left_out,
            origin,
            uses: vec![LayerUse::default(); draft.layers.len()],
        };
        let (lattice, left_out) = (Lattice { origin, cell: draft.cell }, draft.left_out.clone());
        let mut job = Job { draft, rules, lattice, done, left_out, effort: 1 << 26 };
        for (layer, used) in draft.layers.iter().zip(&mut job.done.uses) {
            used.is_in_front = job.rules.find(&layer.names, &[], |it| {
                if let Target::InFront(is) = it { Some(*is) } else { None }
            });
        }
        tiles::paint(&mut job)?;
        spawns::place(&mut job, labels)?;
        Ok(Converted { left_out: job.left_out.into_iter().collect(), ..job.done })
    }

    fn tile_of(&self, draft: &Draft) -> Result<TileSize, Diagnostic> {
        let Point { x: width, y: height } = draft.cell;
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

/// The top left corner of the scene, and its size. An endless map is cut to its tiles and to the objects that a rule takes.
fn extent<'a>(draft: &'a Draft, rules: &mut Matcher<'a>) -> Result<(Point, Size), Diagnostic> {
    if draft.cell == Point::ZERO {
        return Err(Diagnostic::new("this draft is of no level", "read one from a file"));
    }
    let (lattice, mut all) = (Lattice { origin: Point::ZERO, cell: draft.cell }, None::<Rect>);
    let mut add = |cells: Rect| all = Some(all.map_or(cells, |all| all.union(cells)));
    for layer in draft.layers.iter().filter(|_| draft.is_endless) {
        layer.dabs.iter().for_each(|it| {
            add(lattice.covered(bounds(layer.brushes[it.brush as usize].area.shifted(it.at))))
        });
        for object in &layer.objects {
            let Cell { column, row } = lattice.footing(object.area());
            match rules.target(&layer.names, &object.names) {
                None | Some(Target::Tile('.')) => {}
                Some(Target::Prefab(_)) if object.outline != Outline::Line => {
                    add(Rect::new(column, row, 1, 1))
                }
                Some(Target::Prefab(_)) => {
                    add(lattice.covered(object.area().grown(Vec2::from(draft.cell) / 2)))
                }
                Some(_) => add(lattice.covered(object.area())),
            }
        }
    }
    let Some(cells) = all else { return Ok((Point::ZERO, draft.size)) };
    let size = checked_size(cells.extent().x.into(), cells.extent().y.into(), 1)?;
    Ok((
        Point::new(
            cells.min.x.saturating_mul(draft.cell.x),
            cells.min.y.saturating_mul(draft.cell.y),
        ),
        size,
    ))
}
