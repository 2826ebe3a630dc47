use std::sync::Arc;

use spriggan_engine_core::{Bindings, Bound, ComputeShader, Frame, Gpu, GpuError, Lock, Uniforms};
use spriggan_gpu_array::{ArrayStorage, GpuArray};
use spriggan_sprite_atlas::{Atlas, AtlasFrame};
use spriggan_sprite_pipeline::{AtlasWgsl, GpuAtlas};

/// `OCCLUSION_MASK_SIDE` in `mask.wgsl`.
pub(super) const SIDE: u32 = 32;
/// With mipmaps. A frame that is drawn at less than a sixteenth of its size hides nothing.
const LEVELS: u32 = 5;
/// Later frames, and larger ones, hide nothing. That bounds the masks' memory, and each thread's work.
const MOST_FRAMES: usize = 1 << 15;
const MOST_TEXELS: u32 = 4096 * 4096;

/// Where each frame of an atlas is opaque. They are found on the GPU, from the texels that are drawn, so they hold for mipmaps
/// and for art whose pixels the CPU has let go of.
#[derive(Debug, Default)]
pub(crate) struct Masks {
    holes: GpuArray,
    /// How many frames have them, and how many each has.
    pub(super) counts: [u32; 2],
    /// The copy that they were found in, its revision, and whether it was clamped to its frames.
    found_in: Option<([Bound; 3], u64, bool)>,
    is_scanned: GpuArray,
    job: Uniforms,
    bindings: Bindings,
}

impl Masks {
    /// Finds them again if `copy`, which is of `atlas`, has changed. Returns whether it had.
    pub(crate) fn update(&mut self, frame: &mut Frame<'_>, copy: &GpuAtlas, atlas: &Atlas) -> Result<bool, GpuError> {
        let (gpu, clamps) = (frame.gpu(), copy.sampling().clamp_to_frame);
        let state = Some((copy.bindings(), copy.revision(), clamps));
        if self.found_in == state && self.holes.storage(gpu).is_some() {
            return Ok(false);
        }
        self.found_in = None;

        // A texture's contents change with no word to its atlas. And another thread may have changed that since it was copied.
        let contents = atlas.contents();
        let is_art = |own: &AtlasFrame| {
            contents.revision() == copy.revision()
                && own.rect.size.x.saturating_mul(own.rect.size.y) <= MOST_TEXELS
                && contents.pages().get(own.page).is_some_and(|page| !page.is_texture())
        };
        let flags: Vec<u32> = contents.frames().iter().take(MOST_FRAMES).map(|own| is_art(own).into()).collect();
        let is_scanned = self.is_scanned.overwrite(frame, 4 * flags.len() as u64)?;
        is_scanned.upload(frame, bytemuck::cast_slice(&flags))?;

        let [frames, masks] = [flags.len() as u32, if copy.has_mipmaps() { LEVELS } else { 1 }];
        let holes = self.holes.overwrite(frame, u64::from(4 * SIDE * frames * masks))?;
        frame.encoder().clear_buffer(holes.as_buffer()?, 0, None);
        let job = self.job.write(frame, bytemuck::bytes_of(&[frames, masks, clamps.into()]), &[])?;
        let [table, texture, sampler] = copy.bindings();
        let bound = [table, texture, sampler, job.into(), is_scanned.into(), holes.into()];
        scanner(gpu, copy.wgsl())?.run(frame, &mut self.bindings, &bound, frames * SIDE)?;
        (self.counts, self.found_in) = ([frames, masks], state);
        Ok(true)
    }

    pub(super) fn holes(&self, gpu: &Gpu) -> Result<&ArrayStorage, GpuError> {
        self.holes.storage(gpu).ok_or(GpuError::DeviceLost)
    }
}

fn scanner(gpu: &Gpu, atlas: AtlasWgsl) -> Result<Arc<ComputeShader>, GpuError> {
    let cache = gpu.cache::<Lock<Vec<(AtlasWgsl, Arc<ComputeShader>)>>>();
    let mut scanners = cache.lock();
    if let Some((_, found)) = scanners.iter().find(|scanner| scanner.0 == atlas) {
        return Ok(Arc::clone(found));
    }
    let made = Arc::new(ComputeShader::new(gpu, "masks", &(atlas.text() + spriggan_shaders::MASK_SCAN))?);
    scanners.push((atlas, Arc::clone(&made)));
    Ok(made)
}
