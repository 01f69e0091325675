//! Maps from other editors, as scenes: Tiled's with the feature `tiled`, and LDtk's with `ldtk`.
//!
//! A reader gives a [`Draft`], which keeps the editor's own names. A [`Conversion`] says what they mean.
//!
//! ```
//! # #[cfg(feature = "tiled")] {
//! use ressort_formats::maps::{Conversion, tmx};
//!
//! let text = r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
//!   <tileset firstgid="1" name="all" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
//!   <layer name="Floor" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
//!   <objectgroup name="People"><object name="Start" x="24" y="16"><point/></object></objectgroup>
//! </map>"#;
//! let draft = tmx::parse("hall.tmx".as_ref(), text, |_| unreachable!("it names no other file"))?;
//! let mut conversion = Conversion::default();
//! conversion.rules = vec!["Floor=solid".parse()?, "Start=hero".parse()?];
//! let scene = conversion.run(&draft)?.scene;
//! assert_eq!((scene.tiles.to_string(), scene.spawns[0].at.to_string()), ("...\n###\n".into(), "1,0".into()));
//! # } Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
#[cfg(feature = "ldtk")]
pub mod ldtk;
mod rule;
#[cfg(feature = "tiled")]
pub mod tmx;

use alloc::{format, string::String, sync::Arc, vec::Vec};

pub use convert::{Conversion, Converted, Unmapped};
use ressort_core::Diagnostic;
use ressort_core::math::{Aabb, Size};
use ressort_core::sim::{Grid, MAX_ENTITIES, Scene};
pub use rule::Rule;

/// The most cells in all the layers of a map together.
const MOST_CELLS: u64 = 1 << 24;

/// One level as its editor has it: named layers of named values, and named objects.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    name: String,
    levels: Vec<String>,
    size: Size,
    /// A cell's width and height in the editor's pixels.
    cell: [u32; 2],
    layers: Vec<TileLayer>,
    objects: Vec<Object>,
}

#[derive(Clone, Debug)]
struct TileLayer {
    /// Its own name, and then those of the groups around it.
    names: Arc<[String]>,
    values: Vec<Brush>,
    /// Of the draft's size. 0 is nothing, and 1 is the first of `values`.
    cells: Grid<u32>,
}

/// What a cell was painted with.
#[derive(Clone, Debug)]
struct Brush {
    names: Vec<String>,
    /// What it is unless a name says otherwise: a solid, a slope or nothing.
    symbol: char,
}

#[derive(Clone, Debug)]
struct Object {
    /// As for a [`TileLayer`].
    layer: Arc<[String]>,
    /// Its name and its class, where it has them.
    names: Vec<String>,
    /// In the editor's pixels.
    area: Aabb,
}

impl Draft {
    /// What the level is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What all the levels in its file are called.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }
}

/// The size of a map that has this many `layers`, if it is within the limits.
fn checked_size(columns: i64, rows: i64, layers: usize) -> Result<Size, Diagnostic> {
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

fn too_many_cells() -> Diagnostic {
    Diagnostic::new(
        "the layers have more than 16 million cells in all",
        "remove those that are only for looks",
    )
}

fn check_objects(count: usize) -> Result<(), Diagnostic> {
    match count {
        ..=MAX_ENTITIES => Ok(()),
        _ => Err(Diagnostic::new("the map has more than 65,535 objects", "split it")),
    }
}
