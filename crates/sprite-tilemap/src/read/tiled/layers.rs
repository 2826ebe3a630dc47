use spriggan_engine_core::{
    Alpha, Color, UVec2, Vec2,
    glam::{IVec2, Vec4},
    wgpu::{BlendComponent, BlendFactor, BlendState},
};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_animation::Animate;
use spriggan_sprite_atlas::Clip;
use spriggan_sprite_handle::Handles;
use spriggan_sprite_store::{Blend, Flip};
use tiled::{DrawOrder, LayerType, Orientation};

use super::{Geometry, ImageKey, cells::Block, color, key_of, objects, properties, tile_sets, tile_sets::Tiles};
use crate::{LayerPicture, LevelLayer, MapFault, MapObject, Properties, Shape, TileMap, TileSet};

const SCREEN: Blend = Blend::Custom {
    state: BlendState {
        color: BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::OVER },
        alpha: BlendComponent::OVER,
    },
    source: Alpha::Premultiplied,
};

pub(super) fn list_images<'m>(layers: impl Iterator<Item = tiled::Layer<'m>>, wanted: &mut Vec<ImageKey>) {
    for layer in layers {
        match layer.layer_type() {
            LayerType::Group(group) => list_images(group.layers(), wanted),
            LayerType::Image(layer) => wanted.extend(layer.image.iter().map(key_of)),
            LayerType::Objects(layer) => {
                let mut sets: Vec<_> =
                    layer.objects().filter_map(|object| Some(object.get_tile()?.get_tileset())).collect();
                sets.sort_by_key(|&set| std::ptr::from_ref(set));
                sets.dedup_by_key(|set| std::ptr::from_ref(*set));
                sets.into_iter().for_each(|set| tile_sets::list_images(set, wanted));
            }
            LayerType::Tiles(_) => {}
        }
    }
}

/// What groups pass on.
#[derive(Clone)]
pub(super) struct Inherited {
    groups: Vec<String>,
    offset: Vec2,
    parallax: Vec2,
    tint: Vec4,
    opacity: f32,
    visible: bool,
    properties: Properties,
}

impl Default for Inherited {
    fn default() -> Self {
        let (groups, offset, properties) = Default::default();
        Self { groups, offset, parallax: Vec2::ONE, tint: Vec4::ONE, opacity: 1.0, visible: true, properties }
    }
}

impl Inherited {
    fn with(&self, layer: &tiled::LayerData) -> Self {
        let tint =
            <[u8; 4]>::from(layer.tint_color.map_or(Color::WHITE, color)).map(|channel| f32::from(channel) / 255.0);
        Self {
            groups: self.groups.clone(),
            offset: self.offset + Vec2::new(layer.offset_x, layer.offset_y),
            parallax: self.parallax * Vec2::new(layer.parallax_x, layer.parallax_y),
            tint: self.tint * Vec4::from(tint),
            opacity: self.opacity * layer.opacity,
            visible: self.visible && layer.visible,
            properties: self.properties.clone().into_iter().chain(properties(&layer.properties)).collect(),
        }
    }

    fn tint(&self) -> Color {
        self.tint.to_array().into()
    }
}

pub(super) struct Builder<'a> {
    tiles: Tiles<'a>,
    geometry: Geometry,
    blocks: std::slice::Iter<'a, Vec<Block>>,
    warnings: &'a mut Vec<String>,
    layers: Vec<LevelLayer>,
    /// The first cell of the block around an infinite map's chunks, and the one past its last.
    filled: Option<[IVec2; 2]>,
    /// Around every layer's offset.
    offsets: Rect,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        tiles: Tiles<'a>,
        geometry: Geometry,
        blocks: &'a [Vec<Block>],
        warnings: &'a mut Vec<String>,
    ) -> Self {
        Self {
            tiles,
            geometry,
            blocks: blocks.iter(),
            warnings,
            layers: Vec::new(),
            filled: None,
            offsets: Rect::default(),
        }
    }

    pub(super) fn add_all(
        &mut self,
        layers: impl Iterator<Item = tiled::Layer<'a>>,
        outer: &Inherited,
    ) -> Result<(), MapFault> {
        layers.into_iter().try_for_each(|layer| {
            self.add(layer, outer.with(&layer)).map_err(|fault| fault.within(format_args!("layer {:?}", layer.name)))
        })
    }

    fn add(&mut self, source: tiled::Layer<'a>, mut own: Inherited) -> Result<(), MapFault> {
        if !(own.offset.is_finite() && own.parallax.is_finite()) {
            return Err(MapFault::invalid("its offset or parallax is not finite"));
        }
        let mut layer = LevelLayer::new(&source.name, self.tiles.atlas);
        match source.layer_type() {
            LayerType::Group(group) => {
                own.groups.push(source.name.clone());
                return self.add_all(group.layers(), &own);
            }
            LayerType::Tiles(_) => layer.tile_maps.push(self.tile_map(&own)?),
            LayerType::Objects(objects) => self.add_objects(objects, &own, &mut layer)?,
            LayerType::Image(source) => {
                let picture = source.image.as_ref().map(|image| self.tiles.picture(image)).transpose()?;
                layer.picture = picture.map(|(frame, whole)| LayerPicture {
                    frame,
                    bounds: Rect::new(own.offset, whole.source_size.as_vec2()),
                    repeats: [source.repeat_x, source.repeat_y],
                    tint: own.tint(),
                });
            }
        }
        layer.sprites.set_opacity(own.opacity)?;
        layer.sprites.set_visible(own.visible);
        match source.blend_mode.as_str() {
            "" | "normal" => {}
            "add" => layer.sprites.set_blend(Blend::Additive),
            "multiply" => layer.sprites.set_blend(Blend::Multiply),
            "screen" => layer.sprites.set_blend(SCREEN),
            other => self
                .warnings
                .push(format!("layer {:?} has the blend mode {other:?}, and is drawn normally", source.name)),
        }
        self.offsets = self.offsets.union(Rect::from_corners(own.offset.floor(), own.offset.ceil()));
        (layer.groups, layer.class, layer.properties, layer.parallax) =
            (own.groups, source.user_type.clone(), own.properties, own.parallax);
        self.layers.push(layer);
        Ok(())
    }

    fn tile_map(&mut self, own: &Inherited) -> Result<TileMap, MapFault> {
        let grid = self.geometry.grid;
        let mut map = TileMap::new(grid.at(grid.origin() + own.offset), self.tiles.set.clone());
        map.set_tint(own.tint());
        for Block { origin, size, gids } in self.blocks.next().into_iter().flatten() {
            for (&gid, place) in gids.iter().zip(0..).filter(|(gid, _)| **gid != 0) {
                map.set(origin.saturating_add(IVec2::new(place % size.x, place / size.x)), self.tiles.of_gid(gid)?)?;
            }
            let end = origin.saturating_add(*size);
            self.filled = Some(self.filled.map_or([*origin, end], |[min, max]| [min.min(*origin), max.max(end)]));
        }
        Ok(map)
    }

    fn add_objects(
        &mut self,
        source: tiled::ObjectLayer<'a>,
        own: &Inherited,
        layer: &mut LevelLayer,
    ) -> Result<(), MapFault> {
        let mut in_order: Vec<_> = source.objects().enumerate().collect();
        if source.draw_order == DrawOrder::TopDown {
            in_order.sort_by(|(_, a), (_, b)| a.y.total_cmp(&b.y));
        }
        layer.objects.resize(in_order.len(), MapObject::default());
        for (number, given) in in_order {
            let mut object = objects::describe(&given);
            object.position = self.geometry.to_world(object.position) + own.offset;
            if let Some(shown) = given.get_tile() {
                let (set, flip) = (shown.get_tileset(), Flip { x: shown.flip_h, y: shown.flip_v, diagonal: false });
                let tile = self.tiles.of_object(set, shown.id(), self.warnings)?;
                let Some(kind) = self.tiles.set.kind(tile) else { continue };
                let own_size = self.tiles.atlas.frame(kind.frame)?.source_size.as_vec2();
                object.size = if object.size == Vec2::ZERO { own_size } else { object.size };
                object.pivot =
                    objects::pivot_of(set.object_alignment, self.geometry.orientation == Orientation::Isometric);
                object.shape = Shape::Tile(tile.flipped(flip));
                // It takes from its tile whatever it does not say itself.
                object.class = if object.class.is_empty() { kind.class.clone() } else { object.class };
                object.properties = kind.properties.clone().into_iter().chain(object.properties).collect();

                let sprite = objects::sprite_of(&object, kind, own_size, flip)
                    .tint(own.tint())
                    .opacity(own.tint.w * given.opacity);
                let handle = *object.sprite.insert(layer.sprites.spawn(sprite)?);
                if let Some(clip) = &kind.clip {
                    layer.sprites.edit(handle)?.play(self.tiles.atlas.add_clip(Clip::clone(clip))?)?;
                }
            }
            layer.objects[number] = object;
        }
        Ok(())
    }

    /// The level's bounds, its tile set and its layers.
    pub(super) fn finish(self, map: &tiled::Map) -> (Rect, TileSet, Vec<LevelLayer>) {
        let whole = [IVec2::ZERO, UVec2::new(map.width, map.height).as_ivec2()];
        let [min, end] = if map.infinite() { self.filled.unwrap_or([IVec2::ZERO, IVec2::ONE]) } else { whole };
        let grid = self.geometry.bounds_of(min, end.saturating_sub(min));
        (Rect { min: grid.min + self.offsets.min, max: grid.max + self.offsets.max }, self.tiles.set, self.layers)
    }
}
