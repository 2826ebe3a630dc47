//! One map's layers, out of their groups.

use spriggan_engine_core::{
    Alpha, Color, Vec2,
    glam::{IVec2, Vec4},
    wgpu::{BlendComponent, BlendFactor, BlendState},
};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_store::Blend;

use super::{
    kinds::{Cutter, Kinds},
    objects::Placer,
};
use crate::{
    LayerPicture, LevelLayer, MapFault, Properties, Tile, TileMap,
    read::{
        cost,
        tiled::model::{Block, Content, Gid, Layer, Map},
    },
};

const SCREEN: Blend = Blend::Custom {
    state: BlendState {
        color: BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::OVER },
        alpha: BlendComponent::OVER,
    },
    source: Alpha::Premultiplied,
};

/// Tiled measures an infinite map in squares of this many cells, whatever size of chunk it is saved in.
const MEASURE: i32 = 16;

/// What groups pass on.
struct Inherited {
    groups: Vec<String>,
    offset: Vec2,
    parallax: Vec2,
    tint: Vec4,
    opacity: f32,
    visible: bool,
    properties: Properties,
}

impl Inherited {
    fn at(offset: Vec2) -> Self {
        let (groups, properties) = Default::default();
        Self { groups, offset, parallax: Vec2::ONE, tint: Vec4::ONE, opacity: 1.0, visible: true, properties }
    }

    fn with(&self, layer: &Layer) -> Self {
        Self {
            groups: self.groups.clone(),
            offset: self.offset + layer.offset,
            parallax: self.parallax * layer.parallax,
            tint: self.tint * Vec4::from(<[u8; 4]>::from(layer.tint).map(f32::from)) / 255.0,
            opacity: self.opacity * layer.opacity,
            visible: self.visible && layer.visible,
            properties: self.properties.clone().into_iter().chain(layer.properties.clone()).collect(),
        }
    }

    fn tint(&self) -> Color {
        self.tint.to_array().into()
    }
}

pub(super) struct Builder<'a, 'c> {
    cutter: &'a mut Cutter<'c>,
    map: &'a Map,
    kinds: &'a Kinds,
    layers: Vec<LevelLayer>,
    /// The first cell of the block around an infinite map's tiles, and the one past its last.
    filled: Option<[IVec2; 2]>,
    /// Every layer's offset, rounded both ways.
    offsets: Vec<Vec2>,
}

impl<'a, 'c> Builder<'a, 'c> {
    pub(super) fn new(cutter: &'a mut Cutter<'c>, map: &'a Map, kinds: &'a Kinds) -> Self {
        Self { cutter, map, kinds, layers: Vec::new(), filled: None, offsets: Vec::new() }
    }

    /// The level's bounds and its layers, with the map's origin at `corner`.
    pub(super) fn build(mut self, corner: Vec2) -> Result<(Rect, Vec<LevelLayer>), MapFault> {
        self.add_all(&self.map.layers, &Inherited::at(corner))?;
        let whole = self.map.size.map(|size| [IVec2::ZERO, size]);
        let [min, end] = whole.or(self.filled).unwrap_or([IVec2::ZERO, IVec2::ONE]);
        let grid = self.map.geometry.bounds_of(min, end - min);
        let offsets = Rect::around(self.offsets.into_iter().chain([corner]));
        Ok((Rect { min: grid.min + offsets.min, max: grid.max + offsets.max }, self.layers))
    }

    fn add_all(&mut self, layers: &[Layer], outer: &Inherited) -> Result<(), MapFault> {
        layers.iter().try_for_each(|layer| {
            self.add(layer, outer.with(layer)).map_err(|fault| fault.within(format_args!("layer {:?}", layer.name)))
        })
    }

    fn add(&mut self, source: &Layer, mut own: Inherited) -> Result<(), MapFault> {
        let names: u64 = own.groups.iter().chain([&source.name, &source.class]).map(|name| cost::of_text(name)).sum();
        self.cutter.budget.spend(cost::LAYER + names + cost::of_properties(&own.properties))?;
        if !(own.offset.is_finite() && own.parallax.is_finite()) {
            return Err(MapFault::invalid("its offset or parallax is not finite"));
        }
        let (mut layer, tint) = (LevelLayer::new(&source.name, self.cutter.atlas), own.tint());
        match &source.content {
            Content::Group(layers) => {
                own.groups.push(source.name.clone());
                return self.add_all(layers, &own);
            }
            Content::Tiles { shift, blocks } => {
                layer.tile_maps.push(self.tile_map(&source.name, *shift, blocks, &own)?);
            }
            Content::Objects { is_top_down, objects } => {
                let (kinds, geometry, sprites) = (self.kinds, self.map.geometry, &mut layer.sprites);
                let mut placer = Placer { kinds, geometry, offset: own.offset, tint, sprites };
                layer.objects = placer.place_all(objects, *is_top_down, self.cutter)?;
            }
            Content::Picture { picture: Some(image), repeats } => {
                let (frame, bounds) = (self.cutter.picture(image)?, Rect::new(own.offset, image.size().as_vec2()));
                layer.picture = Some(LayerPicture { frame, bounds, repeats: *repeats, fills: None, tint });
            }
            Content::Picture { picture: None, .. } => {}
        }
        layer.sprites.set_opacity(own.opacity)?;
        layer.sprites.set_visible(own.visible);
        match source.blend_mode.as_str() {
            "" | "normal" => {}
            "add" => layer.sprites.set_blend(Blend::Additive),
            "multiply" => layer.sprites.set_blend(Blend::Multiply),
            "screen" => layer.sprites.set_blend(SCREEN),
            other => {
                let name = &source.name;
                self.cutter
                    .warnings
                    .push(format!("layer {name:?} has the blend mode {other:?}, and is drawn normally"));
            }
        }
        self.offsets.extend([own.offset.floor(), own.offset.ceil()]);
        (layer.groups, layer.class, layer.properties, layer.parallax) =
            (own.groups, source.class.clone(), own.properties, own.parallax);
        self.layers.push(layer);
        Ok(())
    }

    fn tile_map(&mut self, name: &str, shift: IVec2, blocks: &[Block], own: &Inherited) -> Result<TileMap, MapFault> {
        let grid = self.map.geometry.grid;
        let mut map = TileMap::new(grid.at(grid.origin() + own.offset), self.kinds.set.clone());
        map.set_tint(own.tint());
        let (mut last, mut strays) = ((Gid(0), None), (0, None));
        for Block { origin, width, gids } in blocks {
            self.cutter.budget.work(gids.len() as u64)?;
            for (&gid, place) in gids.iter().zip(0..).filter(|(gid, _)| gid.number() != 0) {
                let cell = origin + IVec2::new(place % width, place / width);
                let at_cell = |fault: MapFault| fault.within(format_args!("cell ({}, {})", cell.x, cell.y));
                // Tiles lie in runs.
                if last.0 != gid {
                    last = (gid, self.tile(gid).map_err(at_cell)?);
                }
                let chunks = map.chunk_count();
                map.set(cell + shift, last.1.unwrap_or(Tile::EMPTY)).map_err(|error| at_cell(error.into()))?;
                self.cutter.budget.spend(cost::CHUNK * (map.chunk_count() - chunks) as u64)?;
                if last.1.is_none() {
                    strays = (strays.0 + 1, strays.1.or(Some((gid.number(), cell))));
                }
                let start = (cell & !(MEASURE - 1)) + shift;
                let end = start + MEASURE;
                self.filled = Some(self.filled.map_or([start, end], |[min, max]| [min.min(start), max.max(end)]));
            }
        }
        if let (count, Some((number, IVec2 { x, y }))) = strays {
            self.cutter.warnings.push(format!(
                "layer {name:?} has tiles that no tile set has, {count} in all, which are left out: the first is {number}, at ({x}, {y})"
            ));
        }
        Ok(map)
    }

    fn tile(&self, gid: Gid) -> Result<Option<Tile>, MapFault> {
        let (set, id) = self.map.numbering.find(gid)?;
        Ok(self.kinds.tile(set, id)?.map(|tile| self.map.geometry.flagged(tile, gid.flags())))
    }
}
