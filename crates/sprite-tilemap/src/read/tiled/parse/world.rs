//! Worlds, which list their maps or find them by a pattern.

use std::rc::Rc;

use regex_lite::RegexBuilder;
use spriggan_engine_core::Vec2;
use spriggan_source_file::Files;

use super::{Element, Expected, Reader, element::real, properties};
use crate::{
    MapFault,
    read::{
        cost,
        tiled::model::{PlacedMap, World},
    },
};

/// In bytes, once it is compiled. The time that it takes for each name grows with this.
const LARGEST_PATTERN: usize = 1 << 14;

impl Reader<'_, '_> {
    pub(super) fn world(&mut self, name: &str, world: &Element<'_>) -> Result<World, MapFault> {
        let mut maps = Vec::new();
        for entry in world.children("", "maps") {
            let file = Some(entry.text("fileName")?).filter(|file| !file.is_empty());
            let file = file.ok_or_else(|| entry.fault("this map has no `fileName`"))?;
            maps.push(self.placed_map(&entry, &file, entry.pair(["x", "y"], 0.0)?)?);
        }
        let patterns = world.children("", "patterns");
        if let Some(first) = patterns.first() {
            let unlisted = || first.fault("a pattern needs the folder's files, which `Files::from_fn` cannot list");
            let mut names = self.files.names_beside().ok_or_else(unlisted)?;
            names.sort_unstable();
            patterns.iter().try_for_each(|pattern| self.add_matches(pattern, &names, &mut maps))?;
        }
        if maps.is_empty() {
            return Err(world.fault("this world lists no maps, and no file beside it matches a pattern"));
        }
        Ok(World { name: name.to_owned(), properties: properties::of(world)?, maps })
    }

    /// The pattern captures two numbers from a map's name, which say where it goes.
    fn add_matches(
        &mut self,
        pattern: &Element<'_>,
        names: &[String],
        maps: &mut Vec<PlacedMap>,
    ) -> Result<(), MapFault> {
        let fault = |cause: &dyn std::fmt::Display| pattern.fault_in("regexp", format_args!("its `regexp` {cause}"));
        let regex = RegexBuilder::new(&pattern.text("regexp")?).size_limit(LARGEST_PATTERN).build();
        let regex = regex.map_err(|error| fault(&format_args!("cannot be used: {error}")))?;
        if regex.captures_len() != 3 {
            return Err(fault(&"must capture two numbers"));
        }
        let (step, offset) =
            (pattern.pair(["multiplierX", "multiplierY"], 1.0)?, pattern.pair(["offsetX", "offsetY"], 0.0)?);
        self.files.budget().work(cost::LAYER * names.len() as u64)?;
        for (name, captures) in names.iter().filter_map(|name| Some((name, regex.captures(name)?))) {
            let place = [1, 2].map(|group| captures.get(group).and_then(|text| real(text.as_str())).unwrap_or(0.0));
            maps.push(self.placed_map(pattern, name, Vec2::from(place) * step + offset)?);
        }
        Ok(())
    }

    fn placed_map(&mut self, entry: &Element<'_>, name: &str, corner: Vec2) -> Result<PlacedMap, MapFault> {
        let file = self.files.locate(name).map_err(|error| entry.place(error))?;
        let map = match self.maps.get(&file) {
            Some(known) => Rc::clone(known),
            None => Rc::new(self.open(entry, &file, Expected("map", &["layers", "orientation"]), Self::map)?),
        };
        self.maps.insert(file, Rc::clone(&map));
        Ok(PlacedMap { name: Files::stem(name).to_owned(), corner, map })
    }
}
