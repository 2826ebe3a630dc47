use spriggan_engine_core::{Color, Vec2, glam::IVec2};
use spriggan_sprite_2d::{Layer, Rect};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::{Handle, Handles};
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{MapObject, Properties, TileMap};

/// A repeating picture of a few pixels could otherwise ask for millions of sprites.
const MOST_REPEATS: usize = 262_144;

/// The picture of an image layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerPicture {
    /// What it shows.
    pub frame: FrameId,
    /// Where it is in the world.
    pub bounds: Rect,
    /// Whether it goes on for ever across, and down.
    pub repeats: [bool; 2],
    /// An area that it is repeated to fill instead, with one copy at its bounds.
    pub fills: Option<Rect>,
    /// The colour that it is multiplied by.
    pub tint: Color,
}

/// One layer of a [`Level`](crate::Level). What the groups around it pass on has been applied.
#[derive(Debug)]
#[non_exhaustive]
pub struct LevelLayer {
    /// Its name.
    pub name: String,
    /// The names of the groups that it is in, from the outermost.
    pub groups: Vec<String>,
    /// Its class.
    pub class: String,
    /// Its properties, and those of its groups that it has none of the name of.
    pub properties: Properties,
    /// How far it moves for each unit that the camera does.
    pub parallax: Vec2,
    /// How large it is shown, about its level's `parallax_origin`. LDtk shrinks far layers; otherwise it is 1.
    pub parallax_scale: f32,
    /// How far it is moved when the camera is at that origin.
    pub(crate) parallax_shift: Vec2,
    /// Its tiles: one map, or more where LDtk has stacked tiles in a cell.
    pub tile_maps: Vec<TileMap>,
    /// Its objects.
    pub objects: Vec<MapObject>,
    /// Its picture.
    pub picture: Option<LayerPicture>,
    /// What draws it, with its opacity, visibility and blend. Y-sort this, and add characters to it, to have them walk
    /// among its tiles.
    pub sprites: Layer,
    /// The copies of the picture, and what they were made for.
    copies: (Vec<Handle>, Option<(LayerPicture, [IVec2; 2])>),
    /// LDtk's numbers, by rows, with the width of one.
    pub(crate) values: (Vec<u32>, usize),
}

impl LevelLayer {
    pub(crate) fn new(name: &str, atlas: &Atlas) -> Self {
        let (groups, class, properties, tile_maps, objects, copies, values) = Default::default();
        let (name, sprites) = (name.to_owned(), Layer::new(atlas));
        Self {
            name,
            groups,
            class,
            properties,
            parallax: Vec2::ONE,
            parallax_scale: 1.0,
            parallax_shift: Vec2::ZERO,
            tile_maps,
            objects,
            picture: None,
            sprites,
            copies,
            values,
        }
    }

    /// The first of its tile maps.
    pub fn tile_map(&self) -> Option<&TileMap> {
        self.tile_maps.first()
    }

    /// The first of its tile maps, to edit.
    pub fn tile_map_mut(&mut self) -> Option<&mut TileMap> {
        self.tile_maps.first_mut()
    }

    /// The number that one of LDtk's `IntGrid` layers has in a cell of its tile map. Anywhere else it is zero.
    pub fn value(&self, cell: impl Into<IVec2>) -> u32 {
        let ((values, width), cell) = (&self.values, cell.into());
        let index = || {
            usize::try_from(cell.y)
                .ok()?
                .checked_mul(*width)?
                .checked_add(usize::try_from(cell.x).ok().filter(|x| x < width)?)
        };
        index().and_then(|index| values.get(index)).copied().unwrap_or(0)
    }

    pub(crate) fn show(&mut self, visible: Rect) -> Result<(), SpriteError> {
        self.tile_maps.iter_mut().try_for_each(|map| map.show(&mut self.sprites, visible))?;
        let wanted = self.picture.map(|picture| {
            let copy_at = |point: Vec2| ((point - picture.bounds.min) / picture.bounds.size()).floor().as_ivec2();
            (
                picture,
                [visible.min, visible.max]
                    .map(|corner| IVec2::select(picture.repeats.into(), copy_at(corner), IVec2::ZERO)),
            )
        });
        let needed =
            wanted.map_or(0.0, |(_, [min, max])| (max.as_vec2() - min.as_vec2() + 1.0).element_product()) as usize;
        if needed > MOST_REPEATS {
            return Err(SpriteError::NoRoom { needed, limit: MOST_REPEATS });
        }
        let (handles, made_for) = &mut self.copies;
        if std::mem::replace(made_for, wanted) != wanted {
            handles.drain(..).for_each(|handle| drop(self.sprites.remove(handle)));
            let Some((LayerPicture { frame, bounds, tint, fills, .. }, [min, max])) = wanted else { return Ok(()) };
            if let Some(area) = fills {
                let (times, phase) = (area.size() / bounds.size(), (area.min - bounds.min) / bounds.size());
                let placed = Sprite::new(frame).at(area.min).size(area.size()).tiling(times).scroll(phase.fract_gl());
                handles.push(self.sprites.spawn(placed.pivot(Vec2::ZERO).tint(tint))?);
                return Ok(());
            }
            for copy in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y))) {
                let placed = Sprite::new(frame).at(bounds.min + copy.as_vec2() * bounds.size()).size(bounds.size());
                handles.push(self.sprites.spawn(placed.pivot(Vec2::ZERO).tint(tint))?);
            }
        }
        Ok(())
    }
}
