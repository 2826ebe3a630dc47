//! Directional frames. The view is chosen in the vertex shader, so two cameras can see one sprite from different sides
//! in the same frame, and a camera that goes round a crowd uploads nothing.

use bytemuck::NoUninit;
use spriggan_sprite_atlas::{Atlas, AtlasContents};
use spriggan_sprite_store::{Attribute, Column, Family, GpuColumn, ShaderHook, SlotChange, Slots, Tracked};

const MIRRORED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub(crate) struct Heading(f32);

impl Heading {
    pub(crate) fn get(self) -> Option<f32> {
        self.0.is_finite().then_some(self.0)
    }
}

impl Attribute for Heading {
    const NAME: &'static str = "heading";
    const DEFAULT: Self = Self(f32::NAN);
}

/// Before any other hook, since they all go by the frame.
pub(crate) fn hook() -> ShaderHook {
    ShaderHook::new("views", spriggan_shaders::HOOK_VIEWS).vertex().order(i32::MIN)
}

pub(crate) fn set_heading<F: Family>(slots: &mut Slots<F>, slot: usize, radians: f32) {
    if slots.column::<ViewTable>().is_none() {
        let atlas = slots.atlas().clone();
        slots.column_or_default::<ViewTable>().atlas = Some(atlas);
        slots.column_or_default::<Tracked<Heading>>();
        slots.set_hook(hook());
    }
    slots.set_attribute(slot, Heading(radians));
}

/// The atlas's directional frames, laid out as `hook_views.wgsl` says.
#[derive(Debug, Default)]
struct ViewTable {
    atlas: Option<Atlas>,
    /// How many directional frames and how many edits of frames it was made from.
    made_from: Option<(usize, u32)>,
    rows: Tracked<u32>,
}

impl Column for ViewTable {
    fn follow(&mut self, _: SlotChange<'_>) {}

    fn for_gpu(&mut self) -> Option<GpuColumn<'_>> {
        let contents = self.atlas.as_ref()?.contents();
        let state = Some((contents.directional_frames().len(), contents.frame_edits().count()));
        if std::mem::replace(&mut self.made_from, state) != state {
            let rows = rows_of(&contents);
            self.rows.follow(SlotChange::Resize(rows.len()), 0);
            if *self.rows != *rows {
                self.rows.edit().copy_from_slice(&rows);
            }
        }
        Some(self.rows.for_gpu("views"))
    }
}

fn rows_of(contents: &AtlasContents) -> Vec<u32> {
    let directional = contents.directional_frames();
    let known = directional.last().map_or(0, |last| last.frame.index() + 1);
    let size_of = |index: u32| contents.frames()[index as usize].source_size.as_vec2().max([1.0; 2].into());
    let mut rows = vec![0; 1 + known as usize];
    rows[0] = known;
    for each in directional {
        rows[1 + each.frame.index() as usize] = rows.len() as u32;
        rows.push(each.views.len() as u32);
        for view in &each.views {
            let scale = size_of(view.shows.index()) / size_of(each.frame.index());
            rows.extend([
                view.shows.index() | if view.mirrored { MIRRORED } else { 0 },
                scale.x.to_bits(),
                scale.y.to_bits(),
            ]);
        }
    }
    rows
}
