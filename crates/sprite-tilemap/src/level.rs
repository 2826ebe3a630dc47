use spriggan_engine_core::{Color, Lend, LendMut, Tick, Vec2};
use spriggan_sprite_2d::{LayerSlots, Rect, View};
use spriggan_sprite_store::SpriteError;

use crate::{LevelLayer, MapObject, Properties, TileSet};

/// A map as an editor saved it. Lend it to a renderer as if it were its layers.
#[derive(Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its name, or its file's.
    pub name: String,
    /// The name of its world, in a Tiled world or an LDtk project that has several.
    pub world: String,
    /// Which floor of its world it is on, where LDtk's levels lie over each other. Greater is above.
    pub depth: i32,
    /// The part of the world that the editor exports as its picture.
    pub bounds: Rect,
    /// The colour that the editor shows behind it, for a renderer's background.
    pub background: Option<Color>,
    /// Its properties.
    pub properties: Properties,
    /// Where the camera's middle is when every layer lines up.
    pub parallax_origin: Vec2,
    /// Every kind of tile that it can have.
    pub tile_set: TileSet,
    /// From back to front. Their sprite layers have the orders 0, 1, 2 and so on. A layer that is drawn after the level, and has
    /// been given no order, is in front of them all.
    pub layers: Vec<LevelLayer>,
}

impl Level {
    /// The first layer of a name.
    pub fn layer(&self, name: &str) -> Option<&LevelLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The first layer of a name, to change.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut LevelLayer> {
        self.layers.iter_mut().find(|layer| layer.name == name)
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// Moves time on for its tiles, and for all that is in its sprite layers.
    pub fn advance(&mut self, tick: impl Into<Tick>) {
        let tick = tick.into();
        for layer in &mut self.layers {
            layer.tile_maps.iter_mut().for_each(|map| map.advance(tick));
            layer.sprites.advance(tick);
        }
    }

    /// Makes sprites of what a camera sees, which is `visible` of the world, and gives each layer the view that its
    /// parallax calls for. Call it each frame.
    pub fn show(&mut self, visible: Rect) -> Result<(), SpriteError> {
        self.show_from(Some(visible.center() - self.parallax_origin), visible)
    }

    /// Like [`show`](Self::show), with no parallax or its scale: as the editor exports it.
    pub fn show_flat(&mut self, visible: Rect) -> Result<(), SpriteError> {
        self.show_from(None, visible)
    }

    fn show_from(&mut self, camera_travel: Option<Vec2>, visible: Rect) -> Result<(), SpriteError> {
        self.layers.iter_mut().filter(|layer| layer.sprites.is_visible()).try_for_each(|layer| {
            let Some(travel) = camera_travel else {
                layer.sprites.set_view(View::IDENTITY);
                return layer.show(visible);
            };
            let scale = layer.parallax_scale;
            if !(scale.is_normal() && scale > 0.0) {
                return Err(SpriteError::OutOfRange("parallax scale"));
            }
            let mut lag = (1.0 - layer.parallax) * travel + layer.parallax_shift;
            if layer.sprites.slots().family.snaps_to_units {
                lag = visible.min - (visible.min - lag).round();
            }
            lag = Vec2::select(layer.parallax.cmpeq(Vec2::ONE), layer.parallax_shift, lag);
            lag += (1.0 - scale) * self.parallax_origin;
            layer.sprites.set_view(View::at(-lag / scale).zoom(scale));
            layer.show(Rect { min: (visible.min - lag) / scale, max: (visible.max - lag) / scale })
        })
    }
}

impl Lend<LayerSlots> for Level {
    fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a LayerSlots)) {
        self.layers.iter().for_each(|layer| visit(layer.sprites.slots()));
    }
}

impl LendMut<LayerSlots> for Level {
    fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut LayerSlots)) {
        self.layers.iter_mut().for_each(|layer| visit(layer.sprites.slots_mut()));
    }
}
