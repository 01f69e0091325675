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

mod artwork;
mod convert;
mod draft;
mod images;
#[cfg(feature = "ldtk")]
pub mod ldtk;
mod outline;
mod rooms;
mod rule;
mod spawns;
mod tiles;
#[cfg(feature = "tiled")]
pub mod tmx;

pub use convert::{Conversion, Converted, Unmapped};
pub use draft::Draft;
use draft::*;
#[cfg(all(feature = "files", feature = "ldtk", feature = "tiled"))]
pub(crate) use draft::{Site, choose};
pub use rule::Rule;
