//! `.rml`: a scene.
//!
//! Parsing checks the syntax. A game's own words are checked when the scene is loaded, by
//! [`Sim::new`](ressort_core::sim::Sim::new).

mod entities;
mod letters;
mod passages;
mod read;
mod tiles;
mod write;

use core::ops::RangeInclusive;

pub use letters::OpenLetters;
pub(crate) use read::parse_lines;
pub use read::{parse, parse_with};
use ressort_core::fx;
use ressort_core::math::Fx;
use ressort_core::sim::{CableKind, LayerKind, PathMode, Side, TileFlags};
pub use write::write;
pub(crate) use write::write_bare;

/// In cells. It reaches past the largest map for the scenes that have none.
const CELLS: RangeInclusive<Fx> = fx!(-16000)..=fx!(16000);
/// In pixels a second.
const SPEEDS: RangeInclusive<Fx> = fx!(-240000)..=fx!(240000);

/// A kind can also be given as its position in this list.
const LAYER_KINDS: [(&str, LayerKind); 5] = [
    ("band", LayerKind::Band),
    ("skyline", LayerKind::Skyline),
    ("hills", LayerKind::Hills),
    ("stars", LayerKind::Stars),
    ("glow", LayerKind::Glow),
];
const PATH_MODES: [(&str, PathMode); 3] =
    [("bounce", PathMode::Bounce), ("loop", PathMode::Loop), ("once", PathMode::Once)];
const CABLE_KINDS: [(&str, CableKind); 2] =
    [("rope", CableKind::Rope), ("zipline", CableKind::Zipline)];
const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];
const TILE_FLAGS: [(&str, TileFlags); 8] = [
    ("none", TileFlags::empty()),
    ("solid", TileFlags::SOLID),
    ("ledge", TileFlags::LEDGE),
    ("ladder", TileFlags::LADDER),
    ("hazard", TileFlags::HAZARD),
    ("water", TileFlags::WATER),
    ("slide", TileFlags::SLIDE),
    ("backdrop", TileFlags::BACKDROP),
];
