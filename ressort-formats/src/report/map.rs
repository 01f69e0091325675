//! What `scene import` prints.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::Serialize;

use crate::maps::{Converted, Draft};

/// A map from another editor, as it came out.
#[derive(Clone, Debug, Serialize)]
pub struct MapReport {
    ok: bool,
    scene: String,
    levels: Vec<String>,
    size: String,
    tile: i32,
    tiles: BTreeMap<char, usize>,
    spawns: usize,
    unmapped: Vec<UnmappedReport>,
    unused_layers: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct UnmappedReport {
    name: String,
    layer: String,
    at: Vec<String>,
}

impl MapReport {
    /// The report of what `draft` became.
    pub fn new(draft: &Draft, Converted { scene, unmapped, unused_layers }: &Converted) -> Self {
        let mut tiles = BTreeMap::new();
        scene.tiles.as_slice().iter().for_each(|&symbol| *tiles.entry(symbol).or_default() += 1);
        let unmapped = unmapped.iter().map(|it| UnmappedReport {
            name: it.name.clone(),
            layer: it.layer.clone(),
            at: it.cells.iter().map(ToString::to_string).collect(),
        });
        Self {
            ok: true,
            scene: scene.name.clone(),
            levels: draft.levels().into(),
            size: scene.tiles.size().to_string(),
            tile: scene.tile.pixels(),
            tiles,
            spawns: scene.spawns.len(),
            unmapped: unmapped.collect(),
            unused_layers: unused_layers.clone(),
        }
    }
}
