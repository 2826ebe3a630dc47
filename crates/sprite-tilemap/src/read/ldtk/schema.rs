//! As much of LDtk's JSON as a game needs. What older versions did not write has a default.

use serde::Deserialize;
use serde_json::Value;
use spriggan_source_file::{NotText, Text};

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
    pub(super) identifier: String,
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub(super) entities: Vec<EntityDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) embed_atlas: Option<String>,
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
    pub(super) parallax_scaling: Option<bool>,
    pub(super) tile_pivot_x: f32,
    pub(super) tile_pivot_y: f32,
    pub(super) int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
pub(super) struct ValueDefinition {
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) uid: i64,
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) pivot_x: f32,
    pub(super) pivot_y: f32,
    pub(super) tile_render_mode: Option<String>,
    pub(super) tile_opacity: Option<f32>,
    /// Top, right, bottom and left, or none.
    pub(super) nine_slice_borders: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    pub(super) uid: Option<i64>,
    #[serde(default, rename = "__neighbours")]
    pub(super) neighbours: Vec<Neighbour>,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub(super) background: Option<String>,
    pub(super) bg_rel_path: Option<String>,
    pub(super) bg_pos: Option<String>,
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
pub(super) struct Neighbour {
    pub(super) level_iid: Option<String>,
    pub(super) level_uid: Option<i64>,
    pub(super) dir: String,
}

/// Before 1.0 a level had only a number.
pub(super) fn id_of(iid: &Option<String>, uid: Option<i64>) -> String {
    iid.clone().or(uid.map(|uid| uid.to_string())).unwrap_or_default()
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
    pub(super) opacity: Option<f32>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub(super) offset_x: i32,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub(super) offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    pub(super) layer_def_uid: i64,
    pub(super) visible: Option<bool>,
    #[serde(default)]
    pub(super) int_grid_csv: Vec<u32>,
    /// The same, as it was before 0.8.
    #[serde(default)]
    pub(super) int_grid: Vec<OldValue>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    pub(super) coord_id: u32,
    /// From zero, where today's count from 1.
    pub(super) v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub(super) px: [i32; 2],
    pub(super) src: [u32; 2],
    /// Flips: 1 for x and 2 for y.
    #[serde(default)]
    pub(super) f: u8,
    /// Its id in its set.
    pub(super) t: Option<u32>,
    /// Its opacity.
    pub(super) a: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) class: String,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f32; 2]>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TileRect>,
    pub(super) def_uid: Option<i64>,
    #[serde(default)]
    pub(super) iid: String,
    pub(super) px: [f32; 2],
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRect {
    pub(super) tileset_uid: i64,
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) w: u32,
    pub(super) h: u32,
    /// The same four, as they were before 1.0.
    pub(super) src_rect: Option<[u32; 4]>,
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

impl Tileset {
    pub(super) fn check_texts(&self, file: &Text<'_>) -> Result<(), NotText> {
        let data = self.custom_data.iter().map(|data| &data.data);
        data.chain(self.enum_tags.iter().map(|tag| &tag.enum_value_id)).try_for_each(|text| file.check(text))
    }
}

impl Level {
    /// Refuses what would reach the game with bytes of `file` that could not be decoded.
    pub(super) fn check_texts(&self, file: &Text<'_>) -> Result<(), NotText> {
        let layers = || self.layer_instances.iter().flatten();
        let entities = || layers().flat_map(|layer| &layer.entity_instances);
        let mut names = [&self.identifier]
            .into_iter()
            .chain(self.bg_rel_path.iter().chain(&self.external_rel_path))
            .chain(layers().map(|layer| &layer.name))
            .chain(entities().map(|entity| &entity.class));
        names.try_for_each(|name| file.check(name))?;
        for field in self.field_instances.iter().chain(entities().flat_map(|entity| &entity.field_instances)) {
            let values = field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice);
            values.iter().filter_map(Value::as_str).chain([&*field.name]).try_for_each(|text| file.check(text))?;
        }
        Ok(())
    }
}
