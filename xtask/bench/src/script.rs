use spriggan::{Rect, Vec2};

use crate::{
    cloud,
    workload::{self, SPRITE_SIZE, TARGET_SIZE, Workload},
};

/// What the baseline is given for nothing in each frame: the draw order, the positions that `sparse` has changed, or
/// the part of a world that is in view.
///
/// It is all worked out first, because a GPU that idles between frames lowers its clocks.
pub(crate) fn free_uploads(workload: Workload, count: u32, frames: u32) -> Vec<Vec<u8>> {
    let (mut positions, mut velocities): (Vec<Vec2>, Vec<Vec2>) = workload.sprites(count).unzip();
    let cloud = if workload == Workload::Billboards { cloud::positions(count) } else { Vec::new() };
    let frame = |frame| {
        workload.simulate(&mut positions, &mut velocities);
        match workload {
            Workload::Static | Workload::Moving | Workload::Small | Workload::Crowd | Workload::CrowdMoving => {
                Vec::new()
            }
            Workload::World | Workload::WorldLarge => {
                let view = Rect::new(Vec2::ZERO, TARGET_SIZE.as_vec2()).grown(SPRITE_SIZE / 2.0);
                let on_screen = positions.iter().map(|&position| position - workload::panned_to(frame));
                on_screen.filter(|&position| view.contains(position)).flat_map(bytemuck::cast::<_, [u8; 8]>).collect()
            }
            Workload::Sparse => bytemuck::cast_slice(&positions).to_vec(),
            Workload::Ysort | Workload::CrowdYsort | Workload::CrowdYsortMixed => {
                ascending(positions.iter().map(|position| position.y))
            }
            Workload::Billboards => {
                let back = -cloud::camera(frame).forward().as_vec3();
                ascending(cloud.iter().map(|position| position.dot(back)))
            }
        }
    };
    (0..frames).map(frame).collect()
}

fn ascending(keys: impl Iterator<Item = f32>) -> Vec<u8> {
    let mut order: Vec<(f32, u32)> = keys.zip(0..).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    order.iter().flat_map(|(_, index)| index.to_ne_bytes()).collect()
}
