//! Entities, and their pictures as the editor fits them.

use std::collections::HashMap;

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, Borders, FrameId};
use spriggan_sprite_store::Sprite;

use super::{
    fields,
    schema::{Entity, EntityDefinition, TileRect},
};
use crate::{MapFault, MapObject};

pub(super) fn describe(
    entity: &Entity,
    definition: Option<&EntityDefinition>,
    (corner, cell): (Vec2, f32),
) -> MapObject {
    let (size, pivot) =
        definition.map_or_else(Default::default, |own| ([own.width, own.height], [own.pivot_x, own.pivot_y]));
    MapObject {
        id: entity.iid.clone(),
        class: entity.class.clone(),
        position: corner + Vec2::from(entity.px),
        size: Vec2::new(entity.width.unwrap_or(size[0]), entity.height.unwrap_or(size[1])),
        pivot: entity.pivot.unwrap_or(pivot).into(),
        visible: true,
        properties: fields::properties(&entity.field_instances),
        cells: (corner + cell / 2.0, cell),
        ..MapObject::default()
    }
}

/// The frames that have been cut for entities, by page, corner, size and borders.
#[derive(Default)]
pub(super) struct Cuts(HashMap<(usize, [UVec2; 2], Option<Borders>), FrameId>);

impl Cuts {
    pub(super) fn add_picture(
        &mut self,
        atlas: &Atlas,
        object: &mut MapObject,
        tile: TileRect,
        whole: AtlasFrame,
        definition: Option<&EntityDefinition>,
        warnings: &mut Vec<String>,
    ) -> Result<(), MapFault> {
        let [x, y, width, height] = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
        let (corner, own) = (UVec2::new(x, y), UVec2::new(width, height));
        if own.min_element() == 0 || corner.cmpge(whole.source_size).any() {
            warnings.push(format!("entity {:?} has a `__tile` that is not in its picture", object.class));
            return Ok(());
        }
        let mut cut = |start: UVec2, size: UVec2, borders: Option<Borders>| {
            let key = (whole.page, [corner.saturating_add(start), size], borders);
            if let Some(&known) = self.0.get(&key) {
                return Ok::<_, MapFault>(known);
            }
            let frame = atlas.add_frame(whole.cropped(key.1[0].as_vec2(), size).borders(borders))?;
            Ok(*self.0.entry(key).or_insert(frame))
        };
        let mode = definition.and_then(|own| own.tile_render_mode.as_deref()).unwrap_or("FitInside");
        let borders = definition.filter(|_| mode == "NineSlice").and_then(|it| borders_of(&it.nine_slice_borders, own));
        let frame = *object.frame.insert(cut(UVec2::ZERO, own, borders)?);

        let (size, natural, pivot) = (object.size, own.as_vec2(), object.pivot);
        let placed = |frame, size: Vec2| Sprite::new(frame).at(object.position).pivot(pivot).size(size);
        // The part of the tile that is nearest its pivot.
        let mut part = |kept: Vec2| {
            let kept = kept.round().min(natural).max(Vec2::ONE);
            cut(((natural - kept) * pivot).round().as_uvec2(), kept.as_uvec2(), None)
        };
        object.picture = match (mode, borders) {
            (_, Some(borders)) => {
                let slices = nine_slices(borders, own, size).map(|(start, kept, at, size)| {
                    let at = object.position - pivot * object.size + at;
                    Ok(placed(cut(start, kept, None)?, size).at(at).pivot(Vec2::ZERO).tiling(size / kept.as_vec2()))
                });
                slices.collect::<Result<_, MapFault>>()?
            }
            ("Stretch", _) => vec![placed(frame, size)],
            ("Repeat" | "NineSlice", _) => vec![placed(frame, size).tiling(size / natural)],
            ("Cover", _) => vec![placed(part(size / (size / natural).max_element())?, size)],
            ("FullSizeCropped" | "Crop", _) => vec![placed(part(size)?, size.min(natural))],
            ("FullSizeUncropped", _) => vec![placed(frame, natural)],
            (other, _) => {
                if other != "FitInside" {
                    warnings.push(format!("the `tileRenderMode` {other:?} is unknown, and is taken for \"FitInside\""));
                }
                vec![placed(frame, natural * (size / natural).min_element())]
            }
        };
        let opacity = definition.and_then(|own| own.tile_opacity).unwrap_or(1.0);
        object.picture.iter_mut().for_each(|sprite| *sprite = sprite.opacity(opacity));
        Ok(())
    }
}

/// The editor lets borders be wider than the tile.
fn borders_of(widths: &[u32], size: UVec2) -> Option<Borders> {
    let &[top, right, bottom, left] = widths else { return None };
    let near = UVec2::new(left, top).min(size);
    let far = UVec2::new(right, bottom).min(size - near);
    Some(Borders { left: near.x, top: near.y, right: far.x, bottom: far.y })
}

/// For each slice that shows, its corner and size in the tile, and then in the entity.
fn nine_slices(borders: Borders, own: UVec2, size: Vec2) -> impl Iterator<Item = (UVec2, UVec2, Vec2, Vec2)> {
    let (near, far) = (UVec2::new(borders.left, borders.top), UVec2::new(borders.right, borders.bottom));
    let in_tile = [UVec2::ZERO, near, own - far, own];
    let in_entity = [Vec2::ZERO, near.as_vec2(), size - far.as_vec2(), size];
    let slice = move |number: usize| {
        let (x, y) = (number % 3, number / 3);
        let [start, end] = [0, 1].map(|far| UVec2::new(in_tile[x + far].x, in_tile[y + far].y));
        let [from, to] = [0, 1].map(|far| Vec2::new(in_entity[x + far].x, in_entity[y + far].y));
        (start.cmplt(end).all() && from.cmplt(to).all()).then(|| (start, end - start, from, to - from))
    };
    (0..9).filter_map(slice)
}
