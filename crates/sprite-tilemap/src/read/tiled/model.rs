//! What Tiled's files say, whichever form and version they are in, with the files that they name followed.

use std::{cell::Cell, collections::BTreeMap, rc::Rc, sync::Arc};

use spriggan_engine_core::{Color, Image, UVec2, Vec2, glam::IVec2};

use super::geometry::Geometry;
use crate::{MapFault, MapObject, Properties};

pub(in crate::read) struct World {
    pub(super) name: String,
    pub(super) properties: Properties,
    pub(super) maps: Vec<PlacedMap>,
}

pub(super) struct PlacedMap {
    pub(super) name: String,
    pub(super) corner: Vec2,
    pub(super) map: Rc<Map>,
}

pub(super) struct Map {
    pub(super) geometry: Geometry,
    /// In cells, unless it is infinite.
    pub(super) size: Option<IVec2>,
    pub(super) background: Option<Color>,
    pub(super) parallax_origin: Vec2,
    pub(super) properties: Properties,
    pub(super) numbering: Numbering,
    pub(super) layers: Vec<Layer>,
}

/// A file's tile sets, each after the number of its first tile, in the order of those.
#[derive(Default)]
pub(super) struct Numbering(pub(super) Vec<(u32, Rc<TileSet>)>);

/// A tile's number among all of a file's, under four flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gid(pub(super) u32);

impl Gid {
    const FLAGS_SHIFT: u32 = 28;

    /// Zero is no tile.
    pub(super) fn number(self) -> u32 {
        self.0 % (1 << Self::FLAGS_SHIFT)
    }

    /// Mirrored in x, in y and across the diagonal, and turned by a third.
    pub(super) fn flags(self) -> [bool; 4] {
        [3, 2, 1, 0].map(|bit| self.0 >> (Self::FLAGS_SHIFT + bit) & 1 != 0)
    }
}

impl Numbering {
    /// A tile's set, and its id in that.
    pub(super) fn find(&self, gid: Gid) -> Result<(&Rc<TileSet>, u32), MapFault> {
        let (number, sets) = (gid.number(), &self.0);
        let found = sets[..sets.partition_point(|(first, _)| *first <= number)].last();
        let (first, set) = found.ok_or_else(|| MapFault::invalid(format!("no tile set has the tile {number}")))?;
        Ok((set, number - first))
    }
}

/// Why a tile set or a picture could not be had. That refuses only a map that shows it.
pub(super) struct Lack(Cell<Option<MapFault>>);

impl Lack {
    pub(super) fn new(fault: MapFault) -> Rc<Self> {
        Rc::new(Self(Cell::new(Some(fault))))
    }

    /// A load ends with its first refusal, so there is no second call.
    pub(super) fn refusal(&self) -> MapFault {
        self.0.take().unwrap_or(MapFault::UnknownFormat)
    }
}

pub(super) type Picture = Result<Arc<Image>, Rc<Lack>>;

#[derive(Default)]
pub(super) struct TileSet {
    pub(super) name: String,
    /// What its tiles are cut from, unless each has its own.
    pub(super) picture: Option<Picture>,
    /// The maps that its properties name, which are as large as that.
    #[cfg(feature = "companions")]
    pub(super) companions: Vec<(spriggan_sprite_atlas::Companion, Arc<Image>)>,
    pub(super) tile_size: UVec2,
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) offset: Vec2,
    /// The pivot of an object that shows one of its tiles.
    pub(super) alignment: Option<Vec2>,
    /// Whether its tiles take the size of the map's cells.
    pub(super) fits_cells: bool,
    /// Whether a tile that is given another size keeps its shape.
    pub(super) keeps_aspect: bool,
    /// The size of a cell of its grid, if that is isometric.
    #[cfg(feature = "solids")]
    pub(super) shape_grid: Option<Vec2>,
    /// Those of which anything is said, by id.
    pub(super) tiles: BTreeMap<u32, TileData>,
}

impl TileSet {
    /// How many tiles a picture holds across and down, whatever the file says.
    pub(super) fn shape_of(&self, picture: &Image) -> UVec2 {
        (picture.size() + self.spacing).saturating_sub(UVec2::splat(self.margin)) / (self.tile_size + self.spacing)
    }
}

#[derive(Default)]
pub(super) struct TileData {
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) picture: Option<Picture>,
    /// The corner and size of the part of that which it shows.
    pub(super) part: Option<(Vec2, UVec2)>,
    pub(super) shapes: Vec<MapObject>,
    /// Ids, each with its milliseconds.
    pub(super) animation: Vec<(u32, u32)>,
}

pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) offset: Vec2,
    pub(super) parallax: Vec2,
    pub(super) tint: Color,
    pub(super) opacity: f32,
    pub(super) visible: bool,
    pub(super) blend_mode: String,
    pub(super) properties: Properties,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// Old maps may move a layer by whole cells.
    Tiles {
        shift: IVec2,
        blocks: Vec<Block>,
    },
    Objects {
        is_top_down: bool,
        objects: Vec<Object>,
    },
    Picture {
        picture: Option<Arc<Image>>,
        repeats: [bool; 2],
    },
    Group(Vec<Layer>),
}

/// A finite layer's cells, or one chunk of an infinite one, by rows.
pub(super) struct Block {
    pub(super) origin: IVec2,
    pub(super) width: i32,
    pub(super) gids: Vec<Gid>,
}

/// With what its template gives it.
#[derive(Clone)]
pub(super) struct Object {
    /// In its own layer's measure, and as if it were no tile.
    pub(super) described: MapObject,
    pub(super) tile: Option<ObjectTile>,
    pub(super) opacity: f32,
}

#[derive(Clone)]
pub(super) struct ObjectTile {
    /// It may be one that only the template names.
    pub(super) set: Rc<TileSet>,
    pub(super) id: u32,
    pub(super) gid: Gid,
}
