//! Directional frames. The view is chosen in the vertex shader, so two cameras can see one sprite from different sides
//! in the same frame, and a camera that goes round a crowd uploads nothing.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::NoUninit;
use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::{Atlas, AtlasContents};
use spriggan_sprite_store::{
    Attribute, Column, Family, GpuColumn, Quad, Quads, ShaderHook, SlotChange, Slots, Tracked, Twin,
};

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
        slots.set_hook(hook().twin(&const { Twin::<F> { vertex: Some(show_view), ..Twin::NONE } }));
    }
    slots.set_attribute(slot, Heading(radians));
}

/// The twin of `views_vertex`.
fn show_view<F: Family>(quads: &Quads<'_, F>, slot: usize, quad: &mut Quad) {
    let (frames, directional) = (quads.atlas().frames(), quads.atlas().directional_frames());
    let Ok(found) = directional.binary_search_by_key(&quad.frame, |each| each.frame.index()) else { return };
    let (views, heading) = (&directional[found].views, quads.slots().attribute::<Heading>(slot).get());
    let turns = heading.map_or(0.0, |heading| ((quads.heading_seen)(slot, heading) - FRAC_PI_2) / TAU);
    let view = views[((turns * views.len() as f32 + 0.5).floor() as i64).rem_euclid(views.len() as i64) as usize];
    let scale = size_of(quads.atlas(), view.shows.index()) / size_of(quads.atlas(), quad.frame);
    quad.axes.x_axis *= if view.mirrored { -scale.x } else { scale.x };
    quad.axes.y_axis *= scale.y;
    quad.show(view.shows.index(), &frames[view.shows.index() as usize]);
}

fn size_of(contents: &AtlasContents, frame: u32) -> Vec2 {
    contents.frames()[frame as usize].source_size.as_vec2().max(Vec2::ONE)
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

    let mut rows = vec![0; 1 + known as usize];
    rows[0] = known;
    for each in directional {
        rows[1 + each.frame.index() as usize] = rows.len() as u32;
        rows.push(each.views.len() as u32);
        for view in &each.views {
            let scale = size_of(contents, view.shows.index()) / size_of(contents, each.frame.index());
            rows.extend([
                view.shows.index() | if view.mirrored { MIRRORED } else { 0 },
                scale.x.to_bits(),
                scale.y.to_bits(),
            ]);
        }
    }
    rows
}
