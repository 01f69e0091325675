//! What `scene import` prints.

use std::collections::BTreeMap;

use ressort_formats::frontend::serde::{self, Serialize};

use ressort_formats::maps::{Converted, Draft};

/// A map from another editor, as it came out.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct MapReport {
    ok: bool,
    scene: String,
    levels: Vec<String>,
    size: String,
    tile: i32,
    tiles: BTreeMap<char, usize>,
    spawns: usize,
    unmapped: Vec<UnmappedReport>,
    unused_layers: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
struct UnmappedReport {
    name: String,
    layer: String,
    at: Vec<String>,
}

impl MapReport {
    /// The report of what `draft` became.
    pub(crate) fn new(
        draft: &Draft,
        Converted { scene, unmapped, unused_layers, left_out, .. }: &Converted,
    ) -> Self {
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
            left_out: left_out.clone(),
        }
    }
}
