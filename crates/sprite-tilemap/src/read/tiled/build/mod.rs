//! Makes levels of the model.

mod kinds;
mod layers;
mod objects;

use spriggan_source_file::Budget;
use spriggan_sprite_atlas::Lease;

use self::{kinds::Cutter, layers::Builder};
use super::model::{PlacedMap, World};
use crate::{
    Level, MapFault,
    read::{Source, cost},
};

impl Source for World {
    fn build(&self, lease: &Lease, budget: &mut Budget, warnings: &mut Vec<String>) -> Result<Vec<Level>, MapFault> {
        let mut cutter = Cutter::new(lease, budget, warnings);
        let mut level = |PlacedMap { name, corner, map }: &PlacedMap| {
            let kinds = cutter.kinds_of(map)?;
            let (bounds, layers) = Builder::new(&mut cutter, map, &kinds).build(*corner)?;
            let properties = self.properties.clone().into_iter().chain(map.properties.clone()).collect();
            cutter.budget.spend(cost::LAYER + cost::of_properties(&properties))?;
            Ok::<_, MapFault>(Level {
                id: name.clone(),
                name: name.clone(),
                neighbours: Vec::new(),
                world: self.name.clone(),
                depth: 0,
                bounds,
                background: map.background,
                properties,
                parallax_origin: map.parallax_origin + corner,
                tile_set: kinds.set.clone(),
                layers,
                views: Vec::new(),
            })
        };
        let named = |placed: &PlacedMap| match level(placed) {
            Err(fault) if !self.name.is_empty() => Err(fault.within(format_args!("map {:?}", placed.name))),
            outcome => outcome,
        };
        self.maps.iter().map(named).collect()
    }
}
