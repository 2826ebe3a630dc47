//! A texture that one or more groups are drawn on. Small ones share it, since a pass costs far more than their pixels do.

use std::sync::Arc;

use spriggan_engine_core::{Color, DepthInfo, Frame, Gpu, GpuError, PassInfo, UVec2, wgpu};
use spriggan_sprite_filter::{ColorFormat, Pool, Scratch};

use crate::steps::Steps;

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The longest side of a picture that shares a sheet.
pub(crate) const LARGEST_SHARING: u32 = 384;
const SHARED_SIZE: UVec2 = UVec2::new(1024, 2048);
/// Cells are multiples of this, so that one seldom moves when its neighbour grows by a pixel.
const CELL_STEP: u32 = 8;

/// Finds room for pictures, row by row.
#[derive(Default)]
pub(crate) struct Shelves {
    next: UVec2,
    /// What they take so far.
    pub(crate) size: UVec2,
}

impl Shelves {
    /// Where a picture goes, if there is room. There always is for the first.
    pub(crate) fn place(&mut self, gpu: &Gpu, size: UVec2) -> Option<UVec2> {
        let most = SHARED_SIZE.min(UVec2::splat(gpu.limits().max_texture_dimension_2d));
        let next_row = UVec2::new(0, self.size.y.next_multiple_of(CELL_STEP));
        let origin = if self.next.x + size.x <= most.x { self.next } else { next_row };
        if origin != UVec2::ZERO && (origin + size).cmpgt(most).any() {
            return None;
        }
        (self.next, self.size) =
            (origin.with_x((origin.x + size.x).next_multiple_of(CELL_STEP)), self.size.max(origin + size));
        Some(origin)
    }
}

pub(crate) struct Sheet {
    pub(crate) color: Arc<Scratch>,
    pub(crate) pass: PassInfo,
    multisampled: Option<Arc<Scratch>>,
    depth: Option<Arc<Scratch>>,
    /// Until its first pass.
    clear: Option<Color>,
}

impl Sheet {
    pub(crate) fn new(
        (gpu, pool): (&Gpu, &mut Pool),
        size: UVec2,
        (format, samples, has_depth): (ColorFormat, u32, bool),
        clear: Color,
    ) -> Result<Self, GpuError> {
        let color = pool.take(gpu, size, format.texture())?;
        let mut beside =
            |is_needed: bool, format| is_needed.then(|| pool.take_beside(gpu, &color, format, samples)).transpose();
        let (multisampled, depth) = (beside(samples > 1, format.texture())?, beside(has_depth, DEPTH_FORMAT)?);
        let pass = format.pass(&color).samples(samples).depth(has_depth.then_some(DepthInfo::reversed(DEPTH_FORMAT)));
        Ok(Self { color, pass, multisampled, depth, clear: Some(clear) })
    }

    /// Draws the steps so far, in a pass that `is_last` or that another goes on from.
    pub(crate) fn draw(&mut self, frame: &mut Frame<'_>, steps: &mut Steps, is_last: bool) -> Result<(), GpuError> {
        steps.end_batch(frame)?;
        let load = self.clear.take().map_or(wgpu::LoadOp::Load, |color| self.pass.color_space().clear_to(color));
        let (view, resolve_target) = match &self.multisampled {
            Some(multisampled) => (&multisampled.view, Some(&self.color.view)),
            None => (&self.color.view, None),
        };
        let store = if is_last && resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops: wgpu::Operations { load, store },
        };
        frame.stats_mut().offscreen_passes += 1;
        steps.render(&mut frame.render_pass(color, self.depth.as_ref().map(|depth| &depth.view)));
        steps.clear();
        Ok(())
    }
}
