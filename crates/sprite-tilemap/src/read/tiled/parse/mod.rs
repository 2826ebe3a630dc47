//! Fills the model, and follows the files that it names. Only what a level needs is looked at, so that nothing else can
//! refuse a map.

mod cells;
mod element;
mod map;
mod object;
mod picture;
mod properties;
mod tile_set;
mod world;

use std::{collections::HashMap, rc::Rc, sync::Arc};

use spriggan_engine_core::{Color, Image, Vec2};
use spriggan_source_file::{Files, Text};

use self::element::{Element, Form, with_root};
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

pub(super) fn first_file(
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
}
