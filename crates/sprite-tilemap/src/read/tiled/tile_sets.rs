//! All of a map's tile sets, as one.

use std::{collections::HashMap, sync::Arc, time::Duration};

use spriggan_engine_core::{Image, UVec2, Vec2};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, Clip, FrameId, Repeat};
use spriggan_sprite_store::Flip;
use tiled::{FillMode, Orientation, TileRenderSize, Tileset};

use super::{Geometry, ImageKey, key_of, objects, properties};
use crate::{MapFault, Tile, TileKind, TileSet};

const FLAGS_SHIFT: u32 = 28;

pub(super) fn list_images(set: &Tileset, wanted: &mut Vec<ImageKey>) {
    wanted.extend(
        set.image.iter().map(key_of).chain(set.tiles().filter_map(|(_, tile)| tile.image.as_ref().map(key_of))),
    );
}

pub(super) struct Tiles<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) set: TileSet,
    images: &'a HashMap<ImageKey, Arc<Image>>,
    added: HashMap<ImageKey, FrameId>,
    geometry: Geometry,
    /// The tiles of each set by their own ids. Sets are told apart by their addresses.
    by_set: Vec<(&'a Tileset, Option<u32>, HashMap<u32, Tile>)>,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(atlas: &'a Atlas, images: &'a HashMap<ImageKey, Arc<Image>>, geometry: Geometry) -> Self {
        Self { atlas, set: TileSet::new(), images, added: HashMap::new(), geometry, by_set: Vec::new() }
    }

    /// The whole of a picture.
    pub(super) fn picture(&mut self, image: &tiled::Image) -> Result<(FrameId, AtlasFrame), MapFault> {
        let key = key_of(image);
        let id = match (self.added.get(&key), self.images.get(&key)) {
            (Some(&id), _) => id,
            (None, Some(pixels)) => *self.added.entry(key).or_insert(self.atlas.add_image(Arc::clone(pixels))?),
            (None, None) => return Err(MapFault::invalid(format!("{} was not read", image.source.display()))),
        };
        Ok((id, self.atlas.frame(id)?))
    }

    pub(super) fn add_numbered(
        &mut self,
        set: &'a Tileset,
        first_gid: u32,
        warnings: &mut Vec<String>,
    ) -> Result<(), MapFault> {
        self.add(set, Some(first_gid), warnings).map_err(|fault| fault.within(format_args!("tile set {:?}", set.name)))
    }

    fn add(&mut self, set: &'a Tileset, first_gid: Option<u32>, warnings: &mut Vec<String>) -> Result<(), MapFault> {
        let frames = self.frames_of(set, warnings)?;
        let by_id: HashMap<_, _> = frames.iter().copied().collect();
        let mut tiles = HashMap::new();
        for (id, frame) in frames {
            let mut kind = TileKind::from(frame).offset([set.offset_x as f32, set.offset_y as f32]);
            if set.tile_render_size == TileRenderSize::Grid {
                let (cell, own) = (self.geometry.grid.cell_size(), self.atlas.frame(frame)?.source_size.as_vec2());
                let size = if set.fill_mode == FillMode::Stretch { cell } else { own * (cell / own).min_element() };
                (kind.size, kind.offset) =
                    (Some(size), kind.offset * size / own + (cell - size) * Vec2::new(0.5, -0.5));
            }
            if let Some(tile) = set.get_tile(id) {
                (kind.class, kind.properties) = (tile.user_type.clone(), properties(&tile.properties));
                kind.shapes =
                    tile.collision.iter().flat_map(|layer| layer.object_data()).map(objects::describe).collect();
                kind.clip = clip_of(tile.animation.as_deref().unwrap_or_default(), &by_id)?.map(Arc::new);
            }
            tiles.insert(id, self.set.add(kind));
        }
        self.by_set.push((set, first_gid, tiles));
        Ok(())
    }

    /// Like Tiled, it cuts as many tiles as the picture really holds, whatever the file says.
    fn frames_of(&mut self, set: &Tileset, warnings: &mut Vec<String>) -> Result<Vec<(u32, FrameId)>, MapFault> {
        let mut frames = Vec::new();
        if let Some(image) = &set.image {
            let (whole, cell) = (self.picture(image)?.1, UVec2::new(set.tile_width, set.tile_height));
            let count =
                (whole.source_size.saturating_sub(UVec2::splat(set.margin)) + set.spacing) / (cell + set.spacing);
            if count.x != set.columns {
                warnings.push(format!(
                    "tile set {:?} has {} columns in its picture, and says {}",
                    set.name, count.x, set.columns
                ));
            }
            if count.element_product() > 1 << 20 {
                return Err(MapFault::invalid("its picture holds over a million tiles"));
            }
            for id in 0..count.element_product() {
                let corner = UVec2::new(id % count.x, id / count.x) * (cell + set.spacing) + set.margin;
                frames.push((id, self.atlas.add_frame(whole.cropped(corner.as_vec2(), cell))?));
            }
            return Ok(frames);
        }
        let mut tiles: Vec<_> = set.tiles().collect();
        tiles.sort_by_key(|(id, _)| *id);
        for (id, tile) in tiles {
            let Some((frame, whole)) = tile.image.as_ref().map(|image| self.picture(image)).transpose()? else {
                continue;
            };
            let declared = tile.image.as_ref().map(|image| (image.width, image.height));
            let part = tile
                .image_rect
                .as_ref()
                .filter(|rect| Some((rect.width, rect.height)) != declared && rect.width > 0 && rect.height > 0);
            let cut = part.map(|rect| {
                self.atlas
                    .add_frame(whole.cropped([rect.x as f32, rect.y as f32], [rect.width as u32, rect.height as u32]))
            });
            frames.push((id, cut.unwrap_or(Ok(frame))?));
        }
        Ok(frames)
    }

    /// An object's tile, whose set may be one that only its template names.
    pub(super) fn of_object(
        &mut self,
        set: &'a Tileset,
        id: u32,
        warnings: &mut Vec<String>,
    ) -> Result<Tile, MapFault> {
        let find = |this: &Self| this.by_set.iter().position(|(known, ..)| std::ptr::eq(*known, set));
        if find(self).is_none() {
            self.add(set, None, warnings)?;
        }
        let tile = find(self).and_then(|number| self.by_set[number].2.get(&id));
        tile.copied().ok_or_else(|| MapFault::invalid(format!("tile set {:?} has no tile {id}", set.name)))
    }

    pub(super) fn of_gid(&self, gid: u32) -> Result<Tile, MapFault> {
        let (number, [x, y, diagonal, third]) =
            (gid % (1 << FLAGS_SHIFT), [3, 2, 1, 0].map(|bit| gid >> (FLAGS_SHIFT + bit) & 1 != 0));
        if number == 0 {
            return Ok(Tile::EMPTY);
        }
        let sets =
            self.by_set.iter().filter_map(|(_, first, tiles)| Some((first.filter(|&first| first <= number)?, tiles)));
        let tile = sets.max_by_key(|(first, _)| *first).and_then(|(first, tiles)| tiles.get(&(number - first)));
        let tile = tile.ok_or_else(|| MapFault::invalid(format!("no tile set has the tile {number}")))?;
        Ok(match self.geometry.orientation {
            Orientation::Hexagonal => {
                tile.flipped(Flip { x, y, diagonal: false }).turned(u32::from(diagonal) + 2 * u32::from(third))
            }
            _ => tile.flipped(Flip { x, y, diagonal }),
        })
    }
}

/// Tiled stays for ever on a frame that has no duration.
fn clip_of(steps: &[tiled::Frame], frames: &HashMap<u32, FrameId>) -> Result<Option<Clip>, MapFault> {
    let hold = steps.iter().position(|step| step.duration == 0);
    let timed = steps[..hold.map_or(steps.len(), |hold| hold + 1)].iter().map(|step| {
        let frame = frames
            .get(&step.tile_id)
            .ok_or_else(|| MapFault::invalid(format!("an animation shows the missing tile {}", step.tile_id)))?;
        Ok((*frame, Duration::from_millis(step.duration.max(1).into()).min(Clip::MAX_FRAME_TIME)))
    });
    let clip = Clip::timed(timed.collect::<Result<Vec<_>, MapFault>>()?)
        .repeat(hold.map_or(Repeat::Forever, |_| Repeat::ONCE));
    Ok((!steps.is_empty()).then_some(clip))
}
