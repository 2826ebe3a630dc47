//! Directional frames. The view is chosen in the vertex shader, so two cameras can see one sprite from different sides
//! in the same frame, and a camera that goes round a crowd uploads nothing.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::NoUninit;
use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::AtlasContents;
use spriggan_sprite_store::{Attribute, Family, Phase, Quad, Quads, ShaderHook, Slots, Table, Tracked, Twin};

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

pub(crate) fn hook() -> ShaderHook {
    ShaderHook::new("views", spriggan_shaders::HOOK_VIEWS).vertex().phase(Phase::Frame)
}

pub(crate) fn set_heading<F: Family>(slots: &mut Slots<F>, slot: usize, radians: f32) {
    if slots.column::<Table<ViewWord>>().is_none() {
        update_table(slots);
        slots.column_or_default::<Tracked<Heading>>();
        slots.set_hook(
            hook().twin(&const { Twin::<F> { vertex: Some(show_view), prepare: Some(update_table), ..Twin::NONE } }),
        );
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

/// A word of the atlas's directional frames, laid out as `hook_views.wgsl` says.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
struct ViewWord(u32);

impl Attribute for ViewWord {
    const NAME: &'static str = "views";
    const DEFAULT: Self = Self(0);
}

/// How many directional frames and how many edits of frames the table was made from.
#[derive(Default)]
struct MadeFrom(Option<(usize, u32)>);

fn update_table<F: Family>(slots: &mut Slots<F>) {
    let contents = slots.atlas().contents();
    let state = Some((contents.directional_frames().len(), contents.frame_edits().count()));
    if std::mem::replace(&mut slots.extension_or_default::<MadeFrom>().0, state) != state {
        let words: Vec<_> = rows_of(&contents).into_iter().map(ViewWord).collect();
        slots.column_or_default::<Table<ViewWord>>().assign(&words);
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
