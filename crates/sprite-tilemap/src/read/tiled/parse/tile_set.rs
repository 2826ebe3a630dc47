//! Tile sets, in a map or in files of their own.

use std::{collections::HashMap, rc::Rc};

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_source_file::json;

use super::{
    Element, Expected, Reader,
    element::{LARGEST, whole},
    properties,
};
use crate::{
    MapFault, Properties,
    read::{
        error::shortened,
        tiled::model::{Lack, Numbering, Picture, TileData, TileSet},
    },
};

impl Reader<'_, '_> {
    /// The tile sets of a map or a template, which JSON has under `key`.
    pub(super) fn numbering(&mut self, owner: &Element<'_>, key: &str) -> Result<Numbering, MapFault> {
        let mut sets = Vec::new();
        for element in owner.children("tileset", key) {
            let first = element.whole("firstgid", 1..=LARGEST)?;
            let first = first.ok_or_else(|| element.fault("this tile set has no `firstgid`"))?;
            sets.push((first.unsigned_abs(), self.named_or_embedded(&element)));
        }
        sets.sort_by_key(|(first, _)| *first);
        Ok(Numbering(sets))
    }

    fn named_or_embedded(&mut self, element: &Element<'_>) -> Rc<TileSet> {
        let lacking = |lack| Rc::new(TileSet { picture: Some(Err(lack)), ..TileSet::default() });
        let Some(name) = element.value("source") else {
            let name = element.value("name").unwrap_or_default();
            return self.tile_set(element).map_or_else(|fault| lacking(self.lack(&name, fault)), Rc::new);
        };
        let file =
            element.checked(&*name).and_then(|name| self.files.locate(&name).map_err(|error| element.place(error)));
        match file {
            Ok(file) if self.tile_sets.contains_key(&file) => Rc::clone(&self.tile_sets[&file]),
            Ok(file) => {
                let read = self.open(
                    element,
                    &file,
                    Expected("tileset", &["firstgid", "image", "margin", "tiles"]),
                    Self::tile_set,
                );
                let set = read.map_or_else(|fault| lacking(self.lack(&name, fault)), Rc::new);
                Rc::clone(self.tile_sets.entry(file).or_insert(set))
            }
            Err(fault) => lacking(self.lack(&name, fault)),
        }
    }

    /// The warning is heard only if the load succeeds, and so if nothing shows what is lacking.
    fn lack(&mut self, set: &str, fault: MapFault) -> Rc<Lack> {
        let cause = match &fault {
            MapFault::File(error) => format!("{:?}: {}", error.name, error.fault),
            other => other.to_string(),
        };
        self.warnings.push(format!("tile set {set:?} lacks tiles that are not used: {cause}"));
        Lack::new(self.in_current_file(fault))
    }

    fn picture_or_lack(&mut self, set: &str, owner: &Element<'_>) -> Option<Picture> {
        self.picture(owner).map_err(|fault| self.lack(set, fault)).transpose()
    }

    fn tile_set(&mut self, element: &Element<'_>) -> Result<TileSet, MapFault> {
        let name = shortened(&element.value("name").unwrap_or_default());
        let mut set = TileSet {
            picture: self.picture_or_lack(&name, element),
            offset: element.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair(["x", "y"], 0.0))?,
            alignment: element.value("objectalignment").and_then(|word| pivot(&word)),
            fits_cells: element.is("tilerendersize", "grid"),
            keeps_aspect: element.is("fillmode", "preserve-aspect-fit"),
            #[cfg(feature = "solids")]
            shape_grid: element
                .child("grid")
                .filter(|grid| grid.is("orientation", "isometric"))
                .and_then(|grid| grid.pair(["width", "height"], 0.0).ok())
                .filter(|size| size.min_element() > 0.0),
            name,
            ..TileSet::default()
        };
        if let Some(Ok(picture)) = &set.picture {
            let absent = |key| element.fault(format_args!("this tile set has no `{key}`"));
            let side = |key| element.whole(key, 1..=LARGEST)?.map(i32::unsigned_abs).ok_or_else(|| absent(key));
            set.tile_size = UVec2::new(side("tilewidth")?, side("tileheight")?);
            (set.margin, set.spacing) = (element.count("margin")?, element.count("spacing")?);
            let (columns, name) = (i64::from(set.shape_of(picture).x), &set.name);
            if let Some(said) = element.value("columns").and_then(|said| whole(&said)).filter(|&said| said != columns) {
                self.warnings.push(format!("tile set {name:?} has {columns} columns in its picture, and says {said}"));
            }
        }
        #[cfg(feature = "companions")]
        self.add_companions(element, &mut set);
        for (id, tile) in tiles_of(element)? {
            let data = self.tile(&set, &tile)?;
            set.tiles.insert(id, data);
        }
        add_old_properties(element, &mut set)?;
        for tile in set.tiles.values_mut().filter(|tile| tile.animation.is_empty()) {
            tile.animation = animation_in(&tile.properties);
        }
        Ok(set)
    }

    /// Tiled has no place for them but properties. One that cannot be used is only a warning, since the tiles can be drawn without it.
    #[cfg(feature = "companions")]
    fn add_companions(&mut self, element: &Element<'_>, set: &mut TileSet) {
        use spriggan_sprite_atlas::Companion;

        let (Some(Ok(picture)), Ok(properties)) = (&set.picture, properties::of(element)) else { return };
        for (kind, key) in [(Companion::Normal, "normalMap"), (Companion::Emissive, "emissiveMap")] {
            let Some(name) = properties.get(key).and_then(|name| name.as_str()).filter(|name| !name.is_empty()) else {
                continue;
            };
            let fault = match self.files.picture_with(name, spriggan_sprite_sheet::decode_picture) {
                Ok(map) if map.size() == picture.size() => {
                    set.companions.push((kind, map));
                    continue;
                }
                Ok(_) => "it is not as large as the tile set's picture".to_owned(),
                Err(error) => error.fault.to_string(),
            };
            self.warnings.push(format!("the `{key}` of tile set {:?}, {name:?}, is left out: {fault}", set.name));
        }
    }

    fn tile(&mut self, set: &TileSet, tile: &Element<'_>) -> Result<TileData, MapFault> {
        let mut data = TileData { class: tile.class()?, ..TileData::default() };
        if set.picture.is_none() {
            let size = UVec2::new(tile.count("width")?, tile.count("height")?);
            data.part = (size.min_element() > 0).then_some((tile.pair(["x", "y"], 0.0)?, size));
            data.picture = self.picture_or_lack(&set.name, tile);
        }
        if let Some(group) = tile.child("objectgroup") {
            data.shapes = self.objects(&group, None)?.into_iter().map(|shape| shape.described).collect();
            // Before 1.1 the group could have properties, which Tiled now takes for the tile's.
            data.properties = properties::of(&group)?;
        }
        data.properties.extend(properties::of(tile)?);
        let list = tile.children("animation", "").pop();
        for frame in list.as_ref().unwrap_or(tile).children("frame", "animation") {
            let milliseconds = frame.real("duration")?.unwrap_or(0.0);
            data.animation.push((frame.count("tileid")?, milliseconds as u32));
        }
        Ok(data)
    }
}

/// Before 1.2, JSON has them in an object by their ids.
fn tiles_of<'a>(set: &Element<'a>) -> Result<Vec<(u32, Element<'a>)>, MapFault> {
    match set.member("tiles").filter(|tiles| tiles.is_object()) {
        Some(tiles) => Ok(by_id(set, tiles)?.into_iter().map(|(id, tile)| (id, set.of_json(tile))).collect()),
        None => set.children("tile", "tiles").into_iter().map(|tile| Ok((tile.count("id")?, tile))).collect(),
    }
}

/// And their properties in another.
fn add_old_properties(element: &Element<'_>, set: &mut TileSet) -> Result<(), MapFault> {
    let [values, kinds] = ["tileproperties", "tilepropertytypes"]
        .map(|key| element.member(key).map_or(Ok(Vec::new()), |tiles| by_id(element, tiles)));
    let kinds: HashMap<_, _> = kinds?.into_iter().collect();
    for (id, values) in values? {
        let properties = properties::by_name(element, values, kinds.get(&id).copied(), 0)?;
        set.tiles.entry(id).or_default().properties.extend(properties);
    }
    Ok(())
}

fn by_id<'a>(set: &Element<'a>, tiles: json::Node<'a>) -> Result<Vec<(u32, json::Node<'a>)>, MapFault> {
    let numbered = |(key, tile): (String, _)| match key.trim().parse() {
        Ok(id) => Ok((id, tile)),
        Err(_) => Err(set.of_json(tile).fault(format_args!("{key:?} is no tile's id"))),
    };
    tiles.members().into_iter().map(numbered).collect()
}

/// The Mana World's way, from before Tiled had animations, which Tiled still plays. Its times are in hundredths.
fn animation_in(properties: &Properties) -> Vec<(u32, u32)> {
    let number = |name: String| {
        let property = properties.get(&name)?;
        u32::try_from(property.as_int().or_else(|| whole(property.as_str()?))?).ok()
    };
    let step = |at| Some((number(format!("animation-frame{at}"))?, number(format!("animation-delay{at}"))?));
    (0..).map_while(step).map(|(id, delay)| (id, delay.saturating_mul(10))).collect()
}

fn pivot(alignment: &str) -> Option<Vec2> {
    const BY_ROWS: [&str; 9] =
        ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    let place = BY_ROWS.iter().position(|&word| word == alignment)? as u32;
    Some(UVec2::new(place % 3, place / 3).as_vec2() / 2.0)
}
