//! LDtk's projects.

mod fields;
mod schema;
mod tiles;

use std::collections::HashMap;

use spriggan_engine_core::{Color, UVec2, Vec2, glam::IVec2};
use spriggan_source_file::Files;
use spriggan_sprite_2d::Rect;
use spriggan_sprite_atlas::{Atlas, AtlasFrame, SheetParts};
use spriggan_sprite_sheet::SheetFile;

use self::tiles::{Kinds, Placed};
use super::Source;
use crate::{LayerPicture, Level, LevelLayer, MapFault, MapObject, TileGrid};

pub(super) struct Parsed {
    defs: schema::Definitions,
    worlds: Vec<schema::World>,
    /// By path. Each one's first frame is the picture.
    pictures: HashMap<String, SheetParts>,
}

impl Parsed {
    pub(super) fn read(text: &str, files: &mut Files<'_>) -> Result<Self, MapFault> {
        let schema::Project { defs, levels, world_layout, mut worlds } =
            serde_json::from_str(text).map_err(MapFault::invalid)?;
        worlds.push(schema::World { identifier: String::new(), levels, world_layout });
        let mut pictures = HashMap::new();
        for level in worlds.iter_mut().flat_map(|world| &mut world.levels) {
            if let Some(path) = level.external_rel_path.clone().filter(|_| level.layer_instances.is_none()) {
                *level = serde_json::from_str(&files.text(&path)?)
                    .map_err(|error| MapFault::invalid(format!("{path:?}: {error}")))?;
            }
            let used = level
                .layer_instances
                .iter()
                .flatten()
                .filter(|layer| layer.grid_tiles.len() + layer.auto_layer_tiles.len() > 0);
            let of_tiles = used.filter_map(|layer| defs.tileset(layer)?.rel_path.as_ref());
            for path in of_tiles.chain(&level.bg_rel_path) {
                if !pictures.contains_key(path) {
                    pictures.insert(path.clone(), read_picture(path, files)?);
                }
            }
        }
        Ok(Self { defs, worlds, pictures })
    }
}

impl schema::Definitions {
    fn tileset(&self, layer: &schema::Layer) -> Option<&schema::Tileset> {
        self.tilesets.iter().find(|set| Some(set.uid) == layer.tileset)
    }
}

fn read_picture(path: &str, files: &mut Files<'_>) -> Result<SheetParts, MapFault> {
    if [".aseprite", ".ase"].iter().any(|ending| path.to_lowercase().ends_with(ending)) {
        let bytes = files.bytes(path)?;
        return Ok(SheetFile::read(path, &bytes, files).map_err(MapFault::invalid)?.parts);
    }
    let (image, mut parts) = (files.image(path)?, SheetParts::default());
    parts.frames.push((String::new(), spriggan_engine_core::PixelRect::new(UVec2::ZERO, image.size()).into()));
    parts.pages.push(image.into());
    Ok(parts)
}

impl Source for Parsed {
    fn build(&self, atlas: &Atlas, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault> {
        let add = |(path, parts): (&'_ String, &SheetParts)| {
            Ok((path.clone(), atlas.frame(atlas.add_parts(parts.clone())?.frame(0)?)?))
        };
        let pictures = self.pictures.iter().map(add).collect::<Result<_, MapFault>>()?;
        let mut builder = Builder { defs: &self.defs, pictures, kinds: Kinds::new(atlas), warnings };
        let mut levels = Vec::new();
        for world in &self.worlds {
            // In a row or a column, levels have no place of their own.
            let mut next = Vec2::ZERO;
            for source in &world.levels {
                let size = UVec2::new(source.px_wid, source.px_hei).as_vec2();
                let corner = match world.world_layout.as_deref() {
                    Some("LinearHorizontal") => next * Vec2::X,
                    Some("LinearVertical") => next * Vec2::Y,
                    _ => IVec2::new(source.world_x, source.world_y).as_vec2(),
                };
                next += size;
                let level = builder.level(source, &world.identifier, Rect::new(corner, size));
                levels.push(level.map_err(|fault| fault.within(format_args!("level {:?}", source.identifier)))?);
            }
        }
        Ok(levels)
    }
}

struct Builder<'a> {
    defs: &'a schema::Definitions,
    pictures: HashMap<String, AtlasFrame>,
    kinds: Kinds<'a>,
    warnings: &'a mut Vec<String>,
}

impl Builder<'_> {
    fn level(&mut self, source: &schema::Level, world: &str, bounds: Rect) -> Result<Level, MapFault> {
        let mut layers: Vec<_> = self.backdrop(source, bounds.min)?.into_iter().collect();
        for layer in source.layer_instances.iter().flatten().rev() {
            layers.push(
                self.layer(layer, bounds.min).map_err(|fault| fault.within(format_args!("layer {:?}", layer.name)))?,
            );
        }
        Ok(Level {
            name: source.identifier.clone(),
            world: world.to_owned(),
            bounds,
            background: source.background.as_deref().and_then(fields::color),
            properties: fields::properties(&source.field_instances),
            parallax_origin: bounds.center(),
            tile_set: self.kinds.set.clone(),
            layers,
        })
    }

    fn backdrop(&self, level: &schema::Level, corner: Vec2) -> Result<Option<LevelLayer>, MapFault> {
        let whole = level.bg_rel_path.as_ref().and_then(|path| self.pictures.get(path));
        let Some((whole, place)) = whole.zip(level.background_place.as_ref()) else { return Ok(None) };
        let ([x, y, width, height], corner) = (place.crop_rect, corner + Vec2::from(place.top_left_px));
        let size = Vec2::new(width, height);
        let frame = self.kinds.atlas.add_frame(whole.cropped([x, y], size.round().as_uvec2()))?;
        let mut layer = LevelLayer::new("Background", self.kinds.atlas);
        let bounds = Rect::new(corner, size * Vec2::from(place.scale));
        layer.picture = Some(LayerPicture { frame, bounds, repeats: [false; 2], tint: Color::WHITE });
        Ok(Some(layer))
    }

    fn layer(&mut self, source: &schema::Layer, level_corner: Vec2) -> Result<LevelLayer, MapFault> {
        let (defs, unknown) = (self.defs, schema::LayerDefinition::default());
        let definition =
            defs.layers.iter().find(|definition| definition.uid == source.layer_def_uid).unwrap_or(&unknown);
        let corner = level_corner + IVec2::new(source.offset_x, source.offset_y).as_vec2();
        let mut layer = LevelLayer::new(&source.name, self.kinds.atlas);
        layer.class.clone_from(&source.kind);
        layer.parallax = 1.0 - Vec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
        layer.values = (source.int_grid_csv.clone(), source.columns);
        layer.sprites.set_opacity(source.opacity)?;
        layer.sprites.set_visible(source.visible);
        layer.objects.extend(source.entity_instances.iter().map(|entity| MapObject {
            id: entity.iid.clone(),
            class: entity.class.clone(),
            position: corner + Vec2::from(entity.px),
            size: Vec2::new(entity.width, entity.height),
            pivot: entity.pivot.into(),
            visible: true,
            properties: fields::properties(&entity.field_instances),
            ..MapObject::default()
        }));
        if source.kind != "Entities" {
            let grid = TileGrid::orthogonal(Vec2::splat(source.cell.into()))?.at(corner);
            let placed = self.tiles(source, Vec2::new(definition.tile_pivot_x, definition.tile_pivot_y))?;
            layer.tile_maps = tiles::stack(placed, grid, &self.kinds.set)?;
        }
        Ok(layer)
    }

    fn tiles(&mut self, source: &schema::Layer, pivot: Vec2) -> Result<Placed, MapFault> {
        let set = self.defs.tileset(source);
        match set.zip(set.and_then(|set| self.pictures.get(set.rel_path.as_ref()?))) {
            Some((set, &picture)) => return self.kinds.place(source, set, picture, pivot.clamp(Vec2::ZERO, Vec2::ONE)),
            None if source.grid_tiles.is_empty() && source.auto_layer_tiles.is_empty() => {}
            None => self.warnings.push(format!("layer {:?} has tiles of no picture, which are left out", source.name)),
        }
        Ok(Placed::new())
    }
}
