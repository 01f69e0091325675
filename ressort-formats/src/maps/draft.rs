//! One level as its editor has it. Places are in the editor's pixels.

use alloc::collections::BTreeSet;
use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use ressort_core::Diagnostic;
use ressort_core::art::Color;
use ressort_core::math::{Aabb, Angle, Fx, Point, Size, Vec2};
use ressort_core::sim::{Atom, MAX_ENTITIES, Scene};
use ressort_core::view::{ArtLayer, Flip, Rect, Rgba};

use crate::text::{hex, is_decimal};

/// The most cells in all the layers of a map together.
const MOST_CELLS: u64 = 1 << 24;

/// One level as its editor has it: named layers of named values, and named objects.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub(crate) name: String,
    pub(crate) levels: Vec<String>,
    /// In cells. An endless map takes the size of what is in it, if anything is.
    pub(super) size: Size,
    pub(super) is_endless: bool,
    /// A cell's width and height.
    pub(super) cell: Point,
    /// The farthest first.
    pub(super) layers: Vec<Layer>,
    pub(super) fields: Vec<Field>,
    /// What the editor's own picture of it shows.
    pub(super) area: Rect,
    pub(super) background: Option<Color>,
    /// What it has that no scene can, in words.
    pub(super) left_out: BTreeSet<String>,
    pub(crate) site: Option<Site>,
}

/// Where a level is in its world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    /// Levels meet only if this is the same: which world, and how deep.
    pub(crate) plane: (usize, i32),
    pub(crate) at: Point,
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    /// Its own name, and then those of the groups around it.
    pub(super) names: Vec<String>,
    pub(super) look: ArtLayer,
    /// The editor chose its tiles, so they are only looks unless a rule says otherwise.
    pub(super) is_automatic: bool,
    /// They show the values of the layer before it, and a rule means those.
    pub(super) is_derived: bool,
    /// Its objects are drawn from the top down, and not in turn.
    pub(super) is_sorted: bool,
    pub(super) brushes: Vec<Brush>,
    /// In the order that they are drawn.
    pub(super) dabs: Vec<Dab>,
    pub(super) objects: Vec<Object>,
    pub(super) backdrop: Option<Backdrop>,
}

/// What a cell was painted with.
#[derive(Clone, Debug, Default)]
pub(super) struct Brush {
    pub(super) names: Vec<String>,
    /// What the editor says of that, if anything.
    pub(super) is_solid: Option<bool>,
    /// What it covers, from a dab's place.
    pub(super) area: Rect,
    /// The corners of each collision shape, from the top left of that.
    pub(super) shapes: Vec<Vec<Vec2>>,
    pub(super) image: Option<Image>,
    pub(super) flip: Flip,
}

/// One use of a brush.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dab {
    pub(super) brush: u32,
    pub(super) at: Point,
}

/// A picture that has yet to be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Image {
    /// Each with its milliseconds.
    pub(super) frames: Vec<(Source, u32)>,
    /// What they are stretched to, if they are.
    pub(super) size: Option<Point>,
    pub(super) opacity: Fx,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source {
    /// Missing where the picture is inside the map, or inside the editor.
    pub(super) file: Option<String>,
    /// The colour that stands for none.
    pub(super) clear: Option<Rgba>,
    pub(super) part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Rect(Rect),
    /// Counted along the rows, of which only the picture itself tells the length.
    #[cfg(feature = "tiled")]
    Tile {
        number: u32,
        size: Point,
        margin: i32,
        spacing: i32,
    },
}

/// A layer's one large picture.
#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    pub(super) image: Image,
    /// Its top left corner.
    pub(super) at: Point,
    /// Across, and down.
    pub(super) repeats: [bool; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Object {
    /// What a reference calls it, which no other of its world has.
    pub(super) id: String,
    /// A short form of that.
    pub(super) number: String,
    /// Its name and its class, where it has them.
    pub(super) names: Vec<String>,
    pub(super) outline: Outline,
    /// At least one.
    pub(super) points: Vec<Vec2>,
    /// The collision shapes of its tile.
    pub(super) shapes: Vec<Vec<Vec2>>,
    /// Of two with one key, the later holds.
    pub(super) fields: Vec<Field>,
    pub(super) picture: Option<Placed>,
}

/// What an object's points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "tiled"), allow(dead_code))]
pub(super) enum Outline {
    /// A point, or the corners of an upright box.
    Box,
    Polygon,
    Line,
}

/// The picture of a tile object.
#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub(super) image: Image,
    pub(super) flip: Flip,
    pub(super) pivot: Vec2,
    /// From the pivot, before it is turned about that.
    pub(super) area: Aabb,
    /// If no file states its size: where the pivot is on its picture, in halves of that. The area is then only an offset.
    pub(super) alignment: Option<Vec2>,
    pub(super) turn: Angle,
}

/// A custom property, or an entity's field.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub(super) key: String,
    pub(super) value: Typed,
}

/// Each list has at least one item.
#[derive(Clone, Debug)]
pub(super) enum Typed {
    /// It is empty, whatever a template says.
    #[cfg_attr(not(feature = "tiled"), allow(dead_code))]
    Nothing,
    Atoms(Vec<Atom>),
    /// The ids of objects.
    References(Vec<String>),
    /// The middle of each cell.
    #[cfg_attr(not(feature = "ldtk"), allow(dead_code))]
    Points(Vec<Vec2>),
}

impl Layer {
    pub(super) fn new(names: Vec<String>, look: ArtLayer) -> Self {
        let (brushes, dabs, objects, backdrop) = Default::default();
        Self {
            names,
            look,
            is_automatic: false,
            is_derived: false,
            is_sorted: false,
            brushes,
            dabs,
            objects,
            backdrop,
        }
    }
}

impl Brush {
    /// A name of each tile that has collision shapes.
    pub(super) const SHAPED: &str = "shaped";
}

impl Image {
    pub(super) fn of(source: Source) -> Self {
        Self { frames: vec![(source, 0)], size: None, opacity: Fx::ONE }
    }
}

impl Object {
    /// The upright box around it.
    pub(super) fn area(&self) -> Aabb {
        around(&self.points)
    }
}

impl Field {
    /// About how many words of memory it takes.
    #[cfg(feature = "tiled")]
    pub(super) fn weight(&self) -> usize {
        let length = |it: &Atom| if let Atom::Text(text) = it { 1 + text.len() / 64 } else { 1 };
        self.key.len() / 64
            + match &self.value {
                Typed::Atoms(atoms) => atoms.iter().map(length).sum(),
                Typed::Nothing => 1,
                Typed::References(all) => all.len(),
                Typed::Points(all) => all.len(),
            }
    }
}

pub(super) fn around<'a>(points: impl IntoIterator<Item = &'a Vec2>) -> Aabb {
    points
        .into_iter()
        .map(|&it| Aabb::between(it, it))
        .reduce(|all, it| all.union(&it))
        .unwrap_or_default()
}

/// The nearest to an editor's number, or to a hundred million.
pub(super) fn fixed(number: f64) -> Fx {
    Fx::from_bits((number.clamp(-1e8, 1e8) * 65_536.0 + 0.5_f64.copysign(number)) as i64)
}

/// A number if the editor says that it `is_number`, or if it is spelled just as that number is. `007` stays text.
pub(super) fn atom(text: &str, is_number: bool) -> Atom {
    let exact = text
        .parse::<Fx>()
        .ok()
        .filter(|it| is_decimal(text) && (is_number || it.to_string() == text));
    let number = exact
        .or_else(|| text.parse::<f64>().ok().filter(|it| is_number && it.abs() <= 1e8).map(fixed));
    number.map_or_else(|| Atom::Text(text.into()), Atom::Number)
}

/// `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(super) fn color(text: &str) -> Option<Rgba> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    hex(digits, 8)
        .or_else(|| Some(0xff00_0000 | hex(digits, 6)?))
        .map(|it| (it as u32).rotate_left(8).to_be_bytes())
}

impl Draft {
    /// What the level is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Adds its size to what the levels of its world have `so_far`.
    #[cfg(feature = "ldtk")]
    pub(crate) fn count_toward_world(&self, so_far: &mut usize) -> Result<(), Diagnostic> {
        let own =
            self.layers.iter().map(|it| it.dabs.len() + 32 * (it.objects.len() + it.brushes.len()));
        *so_far += own.sum::<usize>().max(self.size.area()).max(1 << 12);
        match *so_far as u64 {
            ..=MOST_CELLS => Ok(()),
            _ => Err(Diagnostic::new(
                "the world has over 4,096 levels, or 16 million tiles",
                "split it",
            )),
        }
    }

    /// What all the levels in its file are called.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }
}

/// The size of a map that has this many `layers`, if it is within the limits.
pub(super) fn checked_size(columns: i64, rows: i64, layers: usize) -> Result<Size, Diagnostic> {
    let most = Scene::MAX_MAP;
    let side =
        |side: i64, most: u16| u16::try_from(side).ok().filter(|side| (1..=most).contains(side));
    let Some((width, height)) = side(columns, most.width).zip(side(rows, most.height)) else {
        return Err(Diagnostic::new(
            format!("the map is {columns}x{rows} tiles"),
            format!("keep it from 1x1 to {most}"),
        ));
    };
    if Size::new(width, height).area() as u64 * layers as u64 > MOST_CELLS {
        return Err(too_many_cells());
    }
    Ok(Size::new(width, height))
}

pub(super) fn too_many_cells() -> Diagnostic {
    Diagnostic::new(
        "the layers have more than 16 million cells in all",
        "remove those that are only for looks",
    )
}

pub(super) fn check_objects(count: usize) -> Result<(), Diagnostic> {
    match count {
        ..=MAX_ENTITIES => Ok(()),
        _ => Err(Diagnostic::new("the map has more than 65,535 objects", "split it")),
    }
}

/// The position among `names` of the level with this name or this number from 0, or else of the first.
#[cfg(feature = "ldtk")]
pub(crate) fn choose(wanted: Option<&str>, names: &[String]) -> Result<usize, Diagnostic> {
    let Some(wanted) = wanted else { return Ok(0) };
    let named = names.iter().position(|name| name == wanted);
    let loosely =
        || names.iter().position(|name| name.eq_ignore_ascii_case(&wanted.replace(' ', "_")));
    let found =
        named.or_else(loosely).or(wanted.parse().ok().filter(|&number| number < names.len()));
    found.ok_or_else(|| Diagnostic::unknown("level", wanted, names.iter().map(String::as_str)))
}

/// The pixel that an editor draws `point` at. A half goes right and down.
pub(super) fn pixel(point: Vec2) -> Point {
    (point + Vec2::int(1, 1) / 2).floor()
}
