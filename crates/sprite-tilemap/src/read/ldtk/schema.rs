//! As much of LDtk's JSON as a game needs.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) defs: Definitions,
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<String>,
    #[serde(default)]
    pub(super) worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) tile_grid_size: u16,
    #[serde(default)]
    pub(super) custom_data: Vec<CustomData>,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    pub(super) parallax_factor_x: f32,
    pub(super) parallax_factor_y: f32,
    pub(super) tile_pivot_x: f32,
    pub(super) tile_pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) world_x: i32,
    pub(super) world_y: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub(super) background: Option<String>,
    pub(super) bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) background_place: Option<BackgroundPlace>,
    pub(super) external_rel_path: Option<String>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
    /// From front to back.
    pub(super) layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub(super) top_left_px: [f32; 2],
    pub(super) scale: [f32; 2],
    pub(super) crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: usize,
    #[serde(rename = "__gridSize")]
    pub(super) cell: u16,
    #[serde(rename = "__opacity")]
    pub(super) opacity: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    pub(super) layer_def_uid: i64,
    pub(super) visible: bool,
    #[serde(default)]
    pub(super) int_grid_csv: Vec<u32>,
    pub(super) grid_tiles: Vec<Tile>,
    pub(super) auto_layer_tiles: Vec<Tile>,
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub(super) px: [i32; 2],
    pub(super) src: [u32; 2],
    /// Flips: 1 for x and 2 for y.
    pub(super) f: u8,
    /// Its id in its set.
    pub(super) t: u32,
    /// Its opacity.
    pub(super) a: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) class: String,
    #[serde(rename = "__pivot")]
    pub(super) pivot: [f32; 2],
    #[serde(default)]
    pub(super) iid: String,
    pub(super) px: [f32; 2],
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value")]
    pub(super) value: Value,
}
