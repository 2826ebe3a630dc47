//! Objects, of which those that are tiles are drawn.

use spriggan_engine_core::{Color, Vec2};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_animation::{Animate, Play};
use spriggan_sprite_handle::Handles;
use spriggan_sprite_store::Sprite;

use super::kinds::{Cutter, Kinds, fitted};
use crate::{
    MapFault, MapObject, Shape,
    read::{
        cost,
        tiled::{
            geometry::Geometry,
            model::{Object, ObjectTile},
        },
    },
};

/// Where a layer puts its objects, and how it shows them.
pub(super) struct Placer<'a> {
    pub(super) kinds: &'a Kinds,
    pub(super) geometry: Geometry,
    pub(super) offset: Vec2,
    pub(super) tint: Color,
    pub(super) sprites: &'a mut Layer,
}

impl Placer<'_> {
    /// They come back in the file's order, however they are drawn.
    pub(super) fn place_all(
        &mut self,
        objects: &[Object],
        is_top_down: bool,
        cutter: &mut Cutter<'_>,
    ) -> Result<Vec<MapObject>, MapFault> {
        let mut order: Vec<_> = (0..objects.len()).collect();
        if is_top_down {
            // With ties broken by number, this is the stable order, and links less code.
            let y = |number: usize| objects[number].described.position.y;
            order.sort_unstable_by(|&a, &b| y(a).total_cmp(&y(b)).then(a.cmp(&b)));
        }
        let mut placed = vec![MapObject::default(); objects.len()];
        for number in order {
            let (given, object) = (&objects[number], &mut placed[number]);
            object.clone_from(&given.described);
            object.position = self.geometry.to_world(object.position) + self.offset;
            match &given.tile {
                Some(tile) => self.show(object, tile, given.opacity, cutter)?,
                None => object.slant = self.geometry.slant(),
            }
            cutter.budget.spend(cost::of_object(object))?;
        }
        Ok(placed)
    }

    fn show(
        &mut self,
        object: &mut MapObject,
        ObjectTile { set, id, gid }: &ObjectTile,
        opacity: f32,
        cutter: &mut Cutter<'_>,
    ) -> Result<(), MapFault> {
        object.pivot = set.alignment.unwrap_or(self.geometry.pivot());
        let found = self.kinds.tile(set, *id)?.and_then(|tile| Some((tile, self.kinds.set.kind(tile)?)));
        let Some((tile, kind)) = found else {
            let (number, id) = (gid.number(), &object.id);
            cutter.warnings.push(format!("no tile set has the tile {number}, so object {id} is not drawn"));
            return Ok(());
        };
        let (flip, own) =
            (self.geometry.flagged(tile, gid.flags()).flip(), cutter.atlas.frame(kind.frame)?.source_size.as_vec2());
        // It takes from its tile whatever it does not say itself.
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), own, object.size);
        if object.class.is_empty() {
            object.class.clone_from(&kind.class);
        }
        object.properties = kind.properties.clone().into_iter().chain(std::mem::take(&mut object.properties)).collect();
        (object.shape, object.frame) = (Shape::Tile(tile.flipped(flip)), Some(kind.frame));

        // It is mirrored inside its own box, and its tile set's offset grows with it.
        let size = fitted(set, own, object.size);
        let across = |pair: Vec2| if flip.diagonal { Vec2::new(pair.y, pair.x) } else { pair };
        // Mirrored across its diagonal, it keeps its bottom left.
        let (drawn, shift) = (across(size), (across(object.size) - object.size) * Vec2::new(0.5, -0.5));
        let pivot =
            0.5 + (object.pivot - 0.5) * (object.size / drawn) - set.offset / own * (size / drawn) - shift / drawn;
        let pivot = across(Vec2::select([flip.x, flip.y].into(), 1.0 - pivot, pivot));
        let sprite = Sprite::new(kind.frame).at(object.position).size(size).pivot(pivot).rotation(object.rotation);
        let opacity = opacity * f32::from(self.tint.a) / 255.0;
        let handle = self.sprites.spawn(sprite.flip(flip).visible(object.visible).tint(self.tint).opacity(opacity))?;
        if let Some(clip) = &kind.clip {
            self.sprites.edit(handle)?.play(Play::new(cutter.clip(clip)?).keep_size())?;
        }
        object.sprite = Some(handle);
        Ok(())
    }
}
