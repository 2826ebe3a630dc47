//! Tiled's maps.

mod cells;
mod documents;
mod geometry;
mod json;
mod layers;
mod objects;
mod tile_sets;

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use spriggan_engine_core::{Color, Image, Vec2};
use spriggan_source_file::Files;
use spriggan_sprite_atlas::Atlas;

use self::{
    documents::{Documents, Taken},
    geometry::Geometry,
    layers::Builder,
    tile_sets::Tiles,
};
use super::Source;
use crate::{Level, MapFault, Properties, Property};

pub(super) struct Parsed {
    name: String,
    map: tiled::Map,
    taken: Taken,
    /// With their see-through colours taken out.
    images: HashMap<ImageKey, Arc<Image>>,
}

type ImageKey = (PathBuf, Option<Color>);

fn key_of(image: &tiled::Image) -> ImageKey {
    (image.source.clone(), image.transparent_colour.map(|key| Color { a: u8::MAX, ..color(key) }))
}

impl Parsed {
    pub(super) fn read(file_name: &str, text: &str, files: &mut Files<'_>) -> Result<Self, MapFault> {
        let (map, taken) = documents::prepare(text)?;
        let mut loader =
            tiled::Loader::with_reader(Documents { map: Some(map), files, times_read: HashMap::new(), fault: None });
        let map = loader.load_tmx_map(file_name);
        let (_, Documents { files, fault, .. }) = loader.into_inner();
        let map = map.map_err(|error| fault.unwrap_or(MapFault::invalid(error)))?;

        let (mut wanted, mut images) = (Vec::new(), HashMap::new());
        map.tilesets().iter().for_each(|set| tile_sets::list_images(set, &mut wanted));
        layers::list_images(map.layers(), &mut wanted);
        for key @ (path, see_through) in &wanted {
            if !images.contains_key(key) {
                let mut image = files.image(&path.to_string_lossy())?;
                image
                    .pixels_mut()
                    .iter_mut()
                    .filter(|pixel| Some(**pixel) == *see_through)
                    .for_each(|pixel| *pixel = Color::TRANSPARENT);
                images.insert(key.clone(), Arc::new(image));
            }
        }
        let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned();
        Ok(Self { name, map, taken, images })
    }
}

impl Source for Parsed {
    fn build(&self, atlas: &Atlas, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault> {
        let (map, geometry) = (&self.map, Geometry::of(&self.map)?);
        let mut tiles = Tiles::new(atlas, &self.images, geometry);
        let sets = map.tilesets().iter().zip(&self.taken.first_gids);
        sets.into_iter().try_for_each(|(set, &first_gid)| tiles.add_numbered(set, first_gid, warnings))?;

        let mut builder = Builder::new(tiles, geometry, &self.taken.layers, warnings);
        builder.add_all(map.layers(), &Default::default())?;
        let (bounds, tile_set, layers) = builder.finish(map);
        Ok(vec![Level {
            name: self.name.clone(),
            world: String::new(),
            bounds,
            background: map.background_color.map(color),
            properties: properties(&map.properties),
            parallax_origin: Vec2::new(map.parallax_origin_x, map.parallax_origin_y),
            tile_set,
            layers,
        }])
    }
}

fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    Color::rgba(red, green, blue, alpha)
}

fn properties(given: &tiled::Properties) -> Properties {
    given.iter().map(|(name, value)| (name.clone(), property(value))).collect()
}

fn property(value: &tiled::PropertyValue) -> Property {
    use tiled::PropertyValue::*;
    match value {
        BoolValue(flag) => Property::Bool(*flag),
        // By its digits, so that 0.1 is still 0.1.
        FloatValue(number) => Property::Float(number.to_string().parse().unwrap_or_default()),
        IntValue(number) => Property::Int((*number).into()),
        ColorValue(given) => Property::Color(color(*given)),
        StringValue(text) => Property::Text(text.clone()),
        FileValue(path) => Property::File(path.clone()),
        ObjectValue(0) => Property::Null,
        ObjectValue(id) => Property::Object(id.to_string()),
        ListValue(items) => Property::List(items.iter().map(property).collect()),
        ClassValue { properties: members, .. } => Property::Class(properties(members)),
    }
}
