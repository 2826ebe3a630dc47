//! Rectangles that containers are cut to. The sprites' own shader tests them, so they take no pass and split no draw.

use bytemuck::NoUninit;
use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::{Flat, LayerSlots, Rect};
use spriggan_sprite_store::{Attribute, Phase, Quad, Quads, ShaderHook, SlotChange, SpriteError, Table, Twin};

use crate::sparse::{Rare, Sparse};

const HOOK: &str = "clip";

impl Rare for Rect {
    const NUMBERS: &'static str = "clip_number";
}

/// A row of `clip_frames` in `hook_clip.wgsl`. The default hides everything.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(transparent)]
struct ClipFrame([Vec2; 3]);

impl Attribute for ClipFrame {
    const NAME: &'static str = "clip_frames";
    const DEFAULT: Self = Self([Vec2::ZERO; 3]);
}

pub(crate) fn rect(slots: &LayerSlots, slot: usize) -> Option<Rect> {
    slots.column::<Sparse<Rect>>()?.get(slot).copied()
}

pub(crate) fn set(slots: &mut LayerSlots, slot: usize, rect: Rect) -> Result<(), SpriteError> {
    // Its frames are in the layer's units, and serve every view.
    let has_clips = |slots: &LayerSlots| slots.column::<Sparse<Rect>>().is_some_and(|clips| !clips.values.is_empty());
    slots.require_world_sizes("a clip rectangle", has_clips)?;
    if slots.column::<Sparse<Rect>>().is_none() {
        let hook = ShaderHook::new(HOOK, spriggan_shaders::HOOK_CLIP).corner().color().phase(Phase::Depth);
        slots.set_hook(hook.twin(&const { Twin::<Flat> { prepare: Some(update_frames), ..Twin::NONE } }));
        slots.column_or_default::<Table<ClipFrame>>();
    }
    slots.column_or_default::<Sparse<Rect>>().insert(slot, rect);
    Ok(())
}

pub(crate) fn remove(slots: &mut LayerSlots, slot: usize) {
    let Some(clips) = slots.column_mut::<Sparse<Rect>>() else { return };
    clips.remove(slot);
    if clips.values.is_empty() {
        slots.remove_hook(HOOK);
        slots.remove_column::<Sparse<Rect>>();
        slots.remove_column::<Table<ClipFrame>>();
    }
}

/// If a slot has a clip rectangle: that as a quad in its layer, unless it shows nothing.
pub fn clip_quad(quads: &Quads<'_, Flat>, slot: usize) -> Option<Option<Quad>> {
    let Rect { min, max } = rect(quads.slots(), slot)?;
    let has_area = |quad: &Quad| min.cmplt(max).all() && quad.axes.determinant().is_normal();
    Some(quads.of_container(slot, [min, max]).filter(has_area))
}

fn update_frames(slots: &mut LayerSlots) {
    let count = slots.column::<Sparse<Rect>>().map_or(0, |clips| clips.values.len());
    slots.column_or_default::<Table<ClipFrame>>().follow(SlotChange::Resize(count), ClipFrame::DEFAULT);
    for row in 0..count {
        let quad = slots.column::<Sparse<Rect>>().and_then(|clips| clip_quad(&Quads::of(slots), clips.values[row].0)?);
        let frame = quad.map_or(ClipFrame::DEFAULT, |quad| {
            let inverse = quad.axes.inverse();
            ClipFrame([inverse.x_axis, inverse.y_axis, quad.point_at(Vec2::ZERO)])
        });
        let table = slots.column_or_default::<Table<ClipFrame>>();
        if table[row] != frame {
            table.edit()[row] = frame;
        }
    }
}
