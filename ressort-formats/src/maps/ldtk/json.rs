//! The fields of LDtk's JSON that a level's picture and its collision come from.

use alloc::{boxed::Box, collections::BTreeSet, string::String, vec::Vec};
use core::num::NonZeroU16;

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) defs: Definitions,
    #[serde(default)]
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<String>,
    #[serde(default)]
    pub(super) worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    pub(super) int_grid_values: Vec<IntValue>,
    pub(super) int_grid_values_groups: Vec<Group>,
    pub(super) parallax_factor_x: f64,
    pub(super) parallax_factor_y: f64,
    pub(super) parallax_scaling: Option<bool>,
    pub(super) tile_pivot_x: f64,
    pub(super) tile_pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IntValue {
    pub(super) value: i32,
    pub(super) identifier: Option<String>,
    pub(super) group_uid: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Group {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) rel_path: Option<String>,
    pub(super) tile_grid_size: Option<NonZeroU16>,
    #[serde(default)]
    pub(super) enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: BTreeSet<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) px_wid: i32,
    pub(super) px_hei: i32,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    #[serde(rename = "__bgColor")]
    pub(super) background: Option<String>,
    pub(super) bg_rel_path: Option<String>,
    pub(super) bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) backdrop: Option<Backdrop>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
    pub(super) external_rel_path: Option<String>,
    pub(super) layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub(super) crop_rect: [f64; 4],
    pub(super) scale: [f64; 2],
    pub(super) top_left_px: [f64; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u16,
    #[serde(rename = "__cHei")]
    pub(super) rows: u16,
    #[serde(rename = "__gridSize")]
    pub(super) grid: NonZeroU16,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) y: i32,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    #[serde(rename = "__tilesetRelPath")]
    pub(super) picture: Option<String>,
    pub(super) visible: Option<bool>,
    pub(super) layer_def_uid: i64,
    pub(super) int_grid_csv: Vec<i32>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tile {
    pub(super) px: [i32; 2],
    #[serde(default)]
    pub(super) src: [i32; 2],
    pub(super) t: u32,
    #[serde(default)]
    pub(super) f: u8,
    pub(super) a: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__pivot")]
    pub(super) pivot: [f64; 2],
    #[serde(rename = "__tags", default)]
    pub(super) tags: Vec<String>,
    #[serde(default)]
    pub(super) iid: String,
    pub(super) px: [i32; 2],
    pub(super) width: i32,
    pub(super) height: i32,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__value")]
    pub(super) value: Option<Box<RawValue>>,
}
