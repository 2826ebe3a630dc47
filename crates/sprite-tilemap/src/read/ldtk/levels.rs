//! Makes levels of a project.

use std::collections::HashMap;

use spriggan_engine_core::{Color, UVec2, Vec2, glam::IVec2};
use spriggan_source_file::Budget;
use spriggan_sprite_2d::Rect;
use spriggan_sprite_atlas::{Atlas, AtlasFrame, Lease};

use super::{
    Parsed,
    entities::{self, Cuts},
    fields, schema,
    tiles::{self, Kinds, Placed},
};
use crate::{
    LayerPicture, Level, LevelLayer, MapFault, Neighbour, Side, TileGrid, TileSet,
    int_grid::{IntGrid, ValueNames},
    read::{Source, cost, error::shortened, pictures::AddedPictures},
};

impl Source for Parsed {
    fn build(&self, lease: &Lease, budget: &mut Budget, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault> {
        let (atlas, pictures, (cuts, stacks, value_names)) =
            (lease.atlas(), AddedPictures::new(lease), Default::default());
        let mut builder = Builder {
            project: self,
            atlas,
            budget,
            warnings,
            pictures,
            kinds: Kinds::new(atlas),
            cuts,
            value_names,
            stacks,
        };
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
        // Only now are all the kinds known, and every map can share them.
        let mut stacks = builder.stacks.into_iter();
        for level in &mut levels {
            level.tile_set = builder.kinds.set.clone();
            for (layer, stack) in level.layers.iter_mut().zip(&mut stacks) {
                let Some((grid, placed)) = stack else { continue };
                let maps = tiles::stack(placed, grid, &level.tile_set, builder.budget);
                layer.tile_maps = maps.map_err(|fault| fault.within(format_args!("layer {:?}", layer.name)))?;
            }
        }
        Ok(levels)
    }
}

struct Builder<'a> {
    project: &'a Parsed,
    atlas: &'a Atlas,
    budget: &'a mut Budget,
    warnings: &'a mut Vec<String>,
    pictures: AddedPictures,
    kinds: Kinds<'a>,
    cuts: Cuts,
    /// By layer definition, since every level shares them.
    value_names: HashMap<i64, ValueNames>,
    /// For each layer so far, its tiles if it can have any.
    stacks: Vec<Option<(TileGrid, Placed)>>,
}

impl Builder<'_> {
    fn picture(&mut self, path: Option<&String>) -> Result<Option<AtlasFrame>, MapFault> {
        let Some(image) = path.and_then(|path| self.project.pictures.get(path)?.as_ref()) else { return Ok(None) };
        Ok(Some(self.atlas.frame(self.pictures.frame(image)?)?))
    }

    fn picture_of(&mut self, set: &schema::Tileset) -> Result<Option<AtlasFrame>, MapFault> {
        if set.embed_atlas.is_some() && set.rel_path.is_none() {
            let name = shortened(&set.identifier);
            self.warnings
                .push(format!("tile set {name:?} is the editor's own (`embedAtlas`), and its tiles are left out"));
        }
        self.picture(set.rel_path.as_ref())
    }

    fn level(&mut self, source: &schema::Level, world: &str, bounds: Rect) -> Result<Level, MapFault> {
        self.budget.spend(cost::of_text(world))?;
        let mut layers: Vec<_> = self.backdrop(source, bounds)?.into_iter().collect();
        for layer in source.layer_instances.iter().flatten().rev() {
            layers
                .push(self.layer(layer, bounds).map_err(|fault| fault.within(format_args!("layer {:?}", layer.name)))?);
        }
        Ok(Level {
            id: schema::id_of(&source.iid, source.uid),
            name: source.identifier.clone(),
            neighbours: source.neighbours.iter().filter_map(neighbour).collect(),
            world: world.to_owned(),
            depth: source.world_depth,
            bounds,
            background: source.background.as_deref().and_then(fields::color),
            properties: fields::properties(&source.field_instances),
            parallax_origin: bounds.center(),
            tile_set: TileSet::new(),
            layers,
            views: Vec::new(),
        })
    }

    fn backdrop(&mut self, level: &schema::Level, area: Rect) -> Result<Option<LevelLayer>, MapFault> {
        let whole = self.picture(level.bg_rel_path.as_ref())?;
        let Some((whole, place)) = whole.zip(level.background_place.as_ref()) else { return Ok(None) };
        let ([x, y, width, height], corner) = (place.crop_rect, area.min + Vec2::from(place.top_left_px));
        let size = Vec2::new(width, height);
        let frame = self.atlas.add_frame(whole.cropped([x, y], size.round().as_uvec2()))?;
        let bounds = Rect::new(corner, size * Vec2::from(place.scale));
        let fills = (level.bg_pos.as_deref() == Some("Repeat")).then_some(area);
        let mut layer = LevelLayer::new("Background", self.atlas);
        layer.picture = Some(LayerPicture { frame, bounds, repeats: [false; 2], fills, tint: Color::WHITE });
        self.stacks.push(None);
        Ok(Some(layer))
    }

    fn layer(&mut self, source: &schema::Layer, level: Rect) -> Result<LevelLayer, MapFault> {
        self.budget.spend(cost::LAYER)?;
        let (project, unknown) = (self.project, schema::LayerDefinition::default());
        let definition = project.layers.get(&source.layer_def_uid).unwrap_or(&unknown);
        let corner = level.min + IVec2::new(source.offset_x, source.offset_y).as_vec2();
        let mut layer = LevelLayer::new(&source.name, self.atlas);
        layer.class.clone_from(&source.kind);
        set_parallax(&mut layer, definition, level);
        let names = self.value_names.entry(source.layer_def_uid).or_insert_with(|| value_names(definition)).clone();
        layer.values = IntGrid::new(self.values(source)?, source.columns, names);
        layer.sprites.set_opacity(source.opacity.unwrap_or(1.0))?;
        layer.sprites.set_visible(source.visible.unwrap_or(true));
        for entity in &source.entity_instances {
            let definition = entity.def_uid.and_then(|uid| project.entities.get(&uid));
            let object = layer.objects.push_mut(entities::describe(entity, definition, (corner, source.cell.into())));
            let set = entity.tile.and_then(|tile| project.tilesets.get(&tile.tileset_uid));
            if let (Some(tile), Some(Some(whole))) = (entity.tile, set.map(|set| self.picture_of(set)).transpose()?) {
                self.cuts.add_picture(self.atlas, object, tile, whole, definition, self.warnings)?;
            }
        }
        if layer.sprites.is_visible() && source.tileset.is_none() && layer.values().next().is_some() {
            let name = &source.name;
            self.warnings
                .push(format!("layer {name:?} has no tiles, and the colours of its `intGridValues` are not drawn"));
        }
        let placed = self.tiles(source, definition, Rect { min: level.min - corner, max: level.max - corner })?;
        let grid = (source.kind != "Entities").then(|| TileGrid::orthogonal(Vec2::splat(source.cell.into())));
        self.stacks.push(grid.transpose()?.map(|grid| (grid.at(corner), placed)));
        Ok(layer)
    }

    /// `shown` is the level, from the layer's corner.
    fn tiles(
        &mut self,
        source: &schema::Layer,
        definition: &schema::LayerDefinition,
        shown: Rect,
    ) -> Result<Placed, MapFault> {
        if source.grid_tiles.is_empty() && source.auto_layer_tiles.is_empty() {
            return Ok(Placed::new());
        }
        let (name, set) = (&source.name, source.tileset.and_then(|uid| self.project.tilesets.get(&uid)));
        let Some((set, picture)) = set.zip(set.map(|set| self.picture_of(set)).transpose()?.flatten()) else {
            self.warnings.push(format!("layer {name:?} has tiles of no picture, which are left out"));
            return Ok(Placed::new());
        };
        let pivot = Vec2::new(definition.tile_pivot_x, definition.tile_pivot_y);
        if pivot != Vec2::ZERO && !source.auto_layer_tiles.is_empty() {
            let cause = "`tilePivotX` or `tilePivotY`, by which the editor also moves auto-layer tiles";
            self.warnings.push(format!("layer {name:?} has a {cause}; here it only aligns them in their cells"));
        }
        let brush = tiles::Brush { set, picture, pivot: pivot.clamp(Vec2::ZERO, Vec2::ONE), shown };
        self.kinds.place(source, &brush, self.budget)
    }

    fn values(&mut self, source: &schema::Layer) -> Result<Vec<u32>, MapFault> {
        let Some(last) =
            source.int_grid.iter().map(|value| value.coord_id).max().filter(|_| source.int_grid_csv.is_empty())
        else {
            return Ok(source.int_grid_csv.clone());
        };
        self.budget.spend(u64::from(last) + 1)?;
        let mut values = vec![0; last as usize + 1];
        for value in &source.int_grid {
            values[value.coord_id as usize] = u32::try_from(value.v).map_or(0, |from_zero| from_zero + 1);
        }
        Ok(values)
    }
}

/// A layer that scales does so by its factor in x alone, about its level's top left.
fn set_parallax(layer: &mut LevelLayer, definition: &schema::LayerDefinition, level: Rect) {
    let factor = Vec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
    layer.parallax = 1.0 - factor;
    if definition.parallax_scaling != Some(false) {
        layer.parallax_scale = layer.parallax.x.max(0.01);
        layer.parallax_shift = level.size() / 2.0 * (layer.parallax_scale - layer.parallax);
    }
}

fn neighbour(source: &schema::Neighbour) -> Option<Neighbour> {
    let side = match &*source.dir {
        "n" => Side::North,
        "ne" => Side::NorthEast,
        "e" => Side::East,
        "se" => Side::SouthEast,
        "s" => Side::South,
        "sw" => Side::SouthWest,
        "w" => Side::West,
        "nw" => Side::NorthWest,
        ">" => Side::Above,
        "<" => Side::Below,
        "o" => Side::Overlapping,
        _ => return None,
    };
    Some(Neighbour { level: schema::id_of(&source.level_iid, source.level_uid), side })
}

/// Before 0.8 a value was its place in the list.
fn value_names(definition: &schema::LayerDefinition) -> ValueNames {
    let values = definition.int_grid_values.iter().zip(1..);
    values.filter_map(|(own, place)| Some((own.value.unwrap_or(place), own.identifier.clone()?))).collect()
}
