//! The sprites of one view that could share a draw. They are kept in a layer, in draw order, and only those that differ
//! from the last frame's are written, so that only those are uploaded.

use std::sync::{Arc, Weak};

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{AtlasId, Sampling};
use spriggan_sprite_pipeline::QuadDraw;
use spriggan_sprite_store::{
    Attribute, Blend, ColumnMut, ColumnsMut, Look, Pivot, ShaderHook, Sprite, SpriteError, Tracked,
};

use crate::{
    Batch,
    columns::{Transform, Usual},
    textures::{PooledAtlas, Shown},
};

/// Long enough that a texture which comes and goes keeps its buffers.
const IDLE_FRAMES_KEPT: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MaterialKey {
    pub(crate) atlas: AtlasId,
    pub(crate) shader: Option<usize>,
    pub(crate) sampling: Sampling,
    pub(crate) blend: Blend,
}

/// Some sprites that follow one another in the order.
pub(crate) struct Stretch<'a> {
    pub(crate) slots: &'a [u32],
    pub(crate) positions: &'a [Vec2],
    pub(crate) looks: &'a [Look],
    /// Whether any stands in white for a frame whose pivot is not its centre.
    pub(crate) has_offset_white: bool,
}

#[derive(Debug)]
pub(crate) struct Material {
    pub(crate) key: MaterialKey,
    pub(crate) layer: Layer,
    pub(crate) draw: QuadDraw,
    /// How many of the layer's sprites are this frame's. The rest are left over, and are not drawn.
    pub(crate) filled: usize,
    lease: Weak<()>,
    idle_frames: u32,
    #[cfg(feature = "threads")]
    changed: Vec<bool>,
    #[cfg(feature = "shader")]
    shader_version: Option<u32>,
    #[cfg(feature = "shader")]
    has_shader_values: bool,
}

impl Material {
    pub(crate) fn new(key: MaterialKey, pooled: &PooledAtlas) -> Self {
        Self {
            key,
            layer: Layer::new(&pooled.atlas).with_blend(key.blend).with_sampling(key.sampling),
            draw: QuadDraw::default(),
            filled: 0,
            lease: Arc::downgrade(&pooled.lease),
            idle_frames: 0,
            #[cfg(feature = "threads")]
            changed: Vec::new(),
            #[cfg(feature = "shader")]
            shader_version: None,
            #[cfg(feature = "shader")]
            has_shader_values: false,
        }
    }

    /// Returns whether it is still worth keeping.
    pub(crate) fn start_frame(&mut self) -> bool {
        self.idle_frames = if std::mem::take(&mut self.filled) > 0 { 0 } else { self.idle_frames + 1 };
        self.idle_frames <= IDLE_FRAMES_KEPT && self.lease.strong_count() > 0
    }

    pub(crate) fn append(&mut self, batch: &Batch, sprites: &Stretch<'_>) -> Result<(), SpriteError> {
        let start = self.claim(sprites.slots.len())?;
        let ColumnsMut { positions, looks, .. } = self.layer.columns_mut();
        write_if_changed(positions, start, sprites.positions);
        write_if_changed(looks, start, sprites.looks);
        self.write_attributes(batch, start, sprites)
    }

    /// Like [`append`](Self::append), for a frame's only run, which has no white.
    #[cfg(feature = "threads")]
    pub(crate) fn fill_on_threads(&mut self, batch: &Batch, slots: &[u32]) -> Result<(), SpriteError> {
        use crate::threads::write_changed;

        let (start, columns, regions) = (self.claim(slots.len())?, &batch.columns, &batch.textures.regions);
        let (ColumnsMut { positions, looks, .. }, pushed) = (self.layer.columns_mut(), &columns.looks);
        write_changed(positions, slots, |slot| columns.positions[slot], &mut self.changed);
        write_changed(looks, slots, |slot| pushed[slot].look(pushed[slot].region(regions)), &mut self.changed);
        self.write_attributes(batch, start, &Stretch { slots, positions: &[], looks: &[], has_offset_white: false })
    }

    #[inline]
    fn write_attributes(&mut self, batch: &Batch, start: usize, sprites: &Stretch<'_>) -> Result<(), SpriteError> {
        let columns = &batch.columns;
        let pivot = |slot: u32| {
            let shown = columns.looks[slot as usize].region(&batch.textures.regions).shown;
            let of_white = (shown.atlas_index.is_none() && shown.pivot != Shown::CENTER).then_some(shown.pivot);
            Pivot::new(columns.pivots.get(slot).get().or(of_white))
        };
        if sprites.has_offset_white {
            self.write_attribute(start, sprites.slots, true, pivot);
        } else {
            self.write_attribute(start, sprites.slots, !columns.pivots.is_unused(), |slot| columns.pivots.get(slot));
        }
        self.write_attribute(start, sprites.slots, !columns.scrolls.is_unused(), |slot| columns.scrolls.get(slot));
        let transform = |slot| columns.transforms.get(slot);
        if self.write_attribute::<Transform>(start, sprites.slots, !columns.transforms.is_unused(), transform) {
            self.layer.slots_mut().set_hook(ShaderHook::new("transform", spriggan_shaders::HOOK_TRANSFORM).vertex());
        }
        #[cfg(feature = "lights")]
        self.write_attribute(start, sprites.slots, !columns.light_rules.is_unused(), |slot| {
            columns.light_rules.get(slot)
        });
        #[cfg(feature = "parts")]
        batch.part_values.iter().for_each(|values| values.write(self.layer.slots_mut(), start, sprites.slots));
        #[cfg(feature = "shader")]
        self.write_shader_inputs(batch, start, sprites.slots)?;
        Ok(())
    }

    /// Hides the sprites that a run from `start` would draw past its end.
    pub(crate) fn end_run(&mut self, start: usize) -> Result<(), SpriteError> {
        let (len, chunk) = (self.filled - start, QuadDraw::CHUNK as usize);
        if len > chunk {
            for index in self.claim(len.next_multiple_of(chunk) - len)?..self.filled {
                self.layer.edit(index)?.set_visible(false);
            }
        }
        Ok(())
    }

    /// Returns the first of `count` more slots.
    fn claim(&mut self, count: usize) -> Result<usize, SpriteError> {
        let (start, end) = (self.filled, self.filled + count);
        if end > self.layer.len() {
            let missing = end - self.layer.len();
            self.layer.extend(std::iter::repeat_n(Sprite::container(), missing))?;
        }
        self.filled = end;
        Ok(start)
    }

    /// The layer gets the column only once one of its own sprites needs it. Returns whether that was now.
    fn write_attribute<A: Attribute + Usual>(
        &mut self,
        start: usize,
        slots: &[u32],
        may_be_set: bool,
        value_of: impl Fn(u32) -> A,
    ) -> bool {
        let layer = self.layer.slots_mut();
        let is_new = layer.column::<Tracked<A>>().is_none();
        if is_new && (!may_be_set || slots.iter().all(|&slot| value_of(slot).is_usual())) {
            return false;
        }
        let mut column = layer.column_or_default::<Tracked<A>>().edit();
        for (&slot, index) in slots.iter().zip(start..) {
            let value = value_of(slot);
            if bytemuck::bytes_of(&value) != bytemuck::bytes_of(&column[index]) {
                column[index] = value;
            }
        }
        is_new
    }

    #[cfg(feature = "shader")]
    fn write_shader_inputs(&mut self, batch: &Batch, start: usize, slots: &[u32]) -> Result<(), SpriteError> {
        use spriggan_sprite_shader::Shaded;

        let Some(shader) = self.key.shader else { return Ok(()) };
        if start == 0 {
            batch.shaders.apply(shader, &mut self.layer, &mut self.shader_version)?;
        }
        let values = &batch.columns.shader_values;
        self.has_shader_values |= !values.is_unused();
        if self.has_shader_values {
            slots
                .iter()
                .zip(start..)
                .try_for_each(|(&slot, index)| self.layer.set_shader_value(index, values.get(slot)))?;
        }
        Ok(())
    }
}

fn write_if_changed<T: bytemuck::NoUninit>(mut column: ColumnMut<'_, T>, start: usize, values: &[T]) {
    let range = start..start + values.len();
    let bytes = bytemuck::cast_slice::<T, u8>;
    if bytes(&(*column)[range.clone()]) != bytes(values)
        && let Some(old) = column.range_mut(range)
    {
        old.copy_from_slice(values);
    }
}
