//! Fills the model, and follows the files that it names. Only what a level needs is looked at, so that nothing else can
//! refuse a map.

mod cells;
mod element;
mod map;
mod object;
mod properties;
mod tile_set;
mod world;

use std::{collections::HashMap, rc::Rc, sync::Arc};

use spriggan_engine_core::{Color, Image, Vec2};
use spriggan_source_file::{Files, Text, xml};
use spriggan_sprite_sheet::decode_picture;

use self::{
    cells::base64,
    element::{Element, Form, with_root},
};
use super::model::{Map, Object, PlacedMap, TileSet, World};
use crate::{MapFault, Properties};

/// It keeps each file that it has read, since they are named many times over.
struct Reader<'a, 'f> {
    files: &'a mut Files<'f>,
    warnings: &'a mut Vec<String>,
    /// The file that is being read, unless that is the first.
    current: Option<String>,
    maps: HashMap<String, Rc<Map>>,
    tile_sets: HashMap<String, Rc<TileSet>>,
    /// With whether their tiles were followed.
    templates: HashMap<(String, bool), Rc<Object>>,
    /// Pictures with a colour taken out. The load keeps the originals, so their addresses stand for them.
    keyed: HashMap<(*const Image, Color), Arc<Image>>,
}

/// `name` is the file's, without its folder or extension. A map alone is a world with no name.
pub(in crate::read) fn read_world(
    name: &str,
    text: &Text<'_>,
    files: &mut Files<'_>,
    warnings: &mut Vec<String>,
) -> Result<World, MapFault> {
    let (maps, tile_sets, templates, keyed) = Default::default();
    let mut reader = Reader { files, warnings, current: None, maps, tile_sets, templates, keyed };
    with_root(text, |root| {
        if root.member("layers").is_none() && root.member("maps").or(root.member("patterns")).is_some() {
            return reader.world(name, root);
        }
        let only = PlacedMap { name: name.to_owned(), corner: Vec2::ZERO, map: reader.map(root)?.into() };
        Ok(World { name: String::new(), properties: Properties::new(), maps: vec![only] })
    })
}

/// What a file may be named as: its tag in XML, and keys of which it has one in JSON.
struct Expected(&'static str, &'static [&'static str]);

impl Reader<'_, '_> {
    /// Reads a file that `user` names, in which names are then relative to that.
    fn open<T>(
        &mut self,
        user: &Element<'_>,
        file: &str,
        Expected(tag, keys): Expected,
        read: impl FnOnce(&mut Self, &Element<'_>) -> Result<T, MapFault>,
    ) -> Result<T, MapFault> {
        let bytes = self.files.read(file).map_err(|error| user.place(error))?;
        let outer = (self.current.replace(file.to_owned()), self.files.replace_referrer(file.to_owned()));
        let outcome = Text::decode(&bytes).map_err(MapFault::from).and_then(|text| {
            with_root(&text, |root| {
                let is_expected = match root.form {
                    Form::Xml(_) => root.kind() == tag,
                    Form::Json(_) => keys.iter().any(|key| root.member(key).is_some()),
                };
                if is_expected { read(self, root) } else { Err(root.fault(format_args!("this is no {tag}"))) }
            })
        });
        self.current = outer.0;
        self.files.replace_referrer(outer.1);
        outcome.map_err(|fault| fault.within(file))
    }

    /// Says which file `fault` is in, for one that is raised only when that file has been left.
    fn in_current_file(&self, fault: MapFault) -> MapFault {
        match &self.current {
            Some(file) => fault.within(file),
            None => fault,
        }
    }

    /// The picture of a tile set, a tile or an image layer, with its see-through colour taken out.
    fn picture(&mut self, owner: &Element<'_>) -> Result<Option<Arc<Image>>, MapFault> {
        let element = owner.children("image", "").pop();
        let (image, [source, key]) = match &element {
            Some(image) => (image, ["source", "trans"]),
            None => (owner, ["image", "transparentcolor"]),
        };
        let (name, key) = (image.text(source)?, image.color(key, self.warnings).map(|key| Color { a: u8::MAX, ..key }));
        let mut picture = match element.as_ref().and_then(|image| image.child("data")) {
            _ if !name.is_empty() => {
                self.files.picture_with(&name, decode_picture).map_err(|error| image.place(error))?
            }
            Some(data @ Element { form: Form::Xml(node), .. }) => {
                let bytes = base64(&xml::content(node)).map_err(|message| data.fault(message))?;
                let decoded = decode_picture(self.files.budget(), &bytes);
                decoded.map_err(|fault| data.fault(format_args!("its embedded picture: {fault}")))?.into()
            }
            _ => return Ok(None),
        };
        let Some(key) = key else { return Ok(Some(picture)) };
        let shared = (!name.is_empty()).then_some((Arc::as_ptr(&picture), key));
        if let Some(known) = shared.and_then(|shared| self.keyed.get(&shared)) {
            return Ok(Some(Arc::clone(known)));
        }
        self.files.budget().spend(picture.pixels().len() as u64)?;
        let pixels = Arc::make_mut(&mut picture).pixels_mut();
        pixels.iter_mut().filter(|pixel| **pixel == key).for_each(|pixel| *pixel = Color::TRANSPARENT);
        self.keyed.extend(shared.map(|shared| (shared, Arc::clone(&picture))));
        Ok(Some(picture))
    }
}
