//! A project with its levels' own files and its pictures.

use std::{collections::HashMap, sync::Arc};

use spriggan_engine_core::Image;
use spriggan_source_file::{Files, Place, Text, json};
use spriggan_sprite_sheet::decode_picture;

use super::schema::{EntityDefinition, LayerDefinition, Level, Project, Tileset, World};
use crate::MapFault;

pub(in crate::read) struct Parsed {
    pub(super) tilesets: HashMap<i64, Tileset>,
    pub(super) layers: HashMap<i64, LayerDefinition>,
    pub(super) entities: HashMap<i64, EntityDefinition>,
    pub(super) worlds: Vec<World>,
    /// By path, with `None` for one that only entities have and that could not be read.
    pub(super) pictures: HashMap<String, Option<Arc<Image>>>,
}

impl Parsed {
    pub(in crate::read) fn read(
        text: &Text<'_>,
        files: &mut Files<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, MapFault> {
        let Project { defs, levels, world_layout, mut worlds } =
            json::parse(text).map_err(|fault| explain(text, fault))?;
        worlds.push(World { identifier: String::new(), levels, world_layout });
        defs.tilesets.iter().try_for_each(|set| set.check_texts(text))?;
        let values = defs.layers.iter().flat_map(|layer| &layer.int_grid_values);
        values.filter_map(|value| value.identifier.as_ref()).try_for_each(|name| text.check(name))?;
        for world in &mut worlds {
            text.check(&world.identifier)?;
            world.levels.iter_mut().try_for_each(|level| complete(level, text, files))?;
        }
        let mut this = Self {
            tilesets: defs.tilesets.into_iter().map(|set| (set.uid, set)).collect(),
            layers: defs.layers.into_iter().map(|layer| (layer.uid, layer)).collect(),
            entities: defs.entities.into_iter().map(|entity| (entity.uid, entity)).collect(),
            worlds,
            pictures: HashMap::new(),
        };
        this.read_pictures(text, files, warnings)?;
        Ok(this)
    }

    fn read_pictures(
        &mut self,
        text: &Text<'_>,
        files: &mut Files<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<(), MapFault> {
        let levels = || self.worlds.iter().flat_map(|world| &world.levels);
        let path_of = |set: i64| self.tilesets.get(&set)?.rel_path.as_ref();
        for level in levels() {
            let layers = level.layer_instances.iter().flatten();
            let tiled = layers.filter(|layer| layer.grid_tiles.len() + layer.auto_layer_tiles.len() > 0);
            for path in tiled.filter_map(|layer| path_of(layer.tileset?)).chain(&level.bg_rel_path) {
                text.check(path)?;
                let picture = files.picture_with(path, decode_picture);
                let named = |error| MapFault::File(error).within(format_args!("level {:?}", level.identifier));
                self.pictures.insert(path.clone(), Some(picture.map_err(named)?));
            }
        }
        // These are not drawn unless the game asks, so a project opens without them.
        let layers = levels().flat_map(|level| level.layer_instances.iter().flatten());
        for path in
            layers.flat_map(|layer| &layer.entity_instances).filter_map(|entity| path_of(entity.tile?.tileset_uid))
        {
            self.pictures.entry(path.clone()).or_insert_with(|| {
                let picture = files.picture_with(path, decode_picture);
                picture.map_err(|error| warnings.push(format!("some entities have no picture: {error}"))).ok()
            });
        }
        Ok(())
    }
}

/// A missing field is seldom the true cause.
fn explain(text: &Text<'_>, fault: (Place, String)) -> MapFault {
    let members = json::parse(text).map(json::Node::members).unwrap_or_default();
    let member = |wanted: &str| members.iter().find(|(key, _)| key == wanted).map(|(_, value)| *value);
    let is_too_old =
        |version: &str| ["0.0.", "0.1.", "0.2.", "0.3.", "0.4."].iter().any(|old| version.starts_with(old));
    match member("jsonVersion").and_then(json::Node::text) {
        Some(version) if is_too_old(&version) => MapFault::invalid(format!(
            "it is version {version}, and the oldest that is read is 0.5: save it with a newer LDtk"
        )),
        _ if member("layerInstances").is_some() => {
            MapFault::invalid("this is one level of an LDtk project: open the project, which has its tile sets")
        }
        _ => MapFault::malformed(fault),
    }
}

/// Reads the rest of a level that is saved apart from its project.
fn complete(level: &mut Level, project: &Text<'_>, files: &mut Files<'_>) -> Result<(), MapFault> {
    level.check_texts(project)?;
    let Some(path) = level.external_rel_path.clone().filter(|_| level.layer_instances.is_none()) else { return Ok(()) };
    let named = |error| MapFault::File(error).within(format_args!("level {:?}", level.identifier));
    let bytes = files.bytes(&path).map_err(named)?;
    let mut read = || {
        let text = Text::decode(&bytes)?;
        *level = json::parse(&text).map_err(MapFault::malformed)?;
        Ok(level.check_texts(&text)?)
    };
    read().map_err(|fault: MapFault| fault.within(&path))
}
