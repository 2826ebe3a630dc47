use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{Bindings, Bound, Frame, GpuError, PassInfo, Uniforms, Vec2, glam::IVec2, wgpu};
use spriggan_gpu_array::{ArrayStorage, GpuArray};
use spriggan_shaders::HookedPath;

use spriggan_sprite_store::{Blend, DrawOrder, Family, GpuColumn, HookWgsl, Look, ShaderHook, Slots};

#[cfg(feature = "lights")]
use crate::lighting::{LightSpec, Lit};
use crate::{
    AtlasWgsl, DrawError, DrawSpec, GpuAtlas, QuadShader,
    atlas::{MIPMAPS, Texels},
    blend::Blending,
    compose::ColumnWgsl,
    error::check_count,
};

const MAX_COLUMNS: usize = 24;
/// OpenGL binds sixteen, and where arrays are textures they take five.
const MAX_TEXTURES_BESIDE_ARRAYS: usize = 11;

/// `Batch` in `quad.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BatchUniform {
    pub(crate) fade: [f32; 4],
    pub(crate) pivot: Vec2,
    pub(crate) texel_size: Vec2,
    pub(crate) count: u32,
    pub(crate) overrides_pivot: u32,
    pub(crate) kept_alpha: [f32; 2],
    pub(crate) target_size: Vec2,
    pub(crate) first_pixel: Vec2,
    pub(crate) column_starts: [u32; MAX_COLUMNS],
}

/// Quads that are ready on the GPU: arrays, an order and a count. It borrows nothing, and is made anew for each frame.
///
/// A store makes one with [`of`](Self::of), anything that fills arrays of its own with [`new`](Self::new), and culling makes
/// one from another.
#[derive(Debug)]
#[non_exhaustive]
pub struct QuadSource {
    /// A position for each slot, of the type that the context's placement reads.
    pub positions: ArrayStorage,
    /// A [`Look`] for each slot.
    pub looks: ArrayStorage,
    /// The slots to draw, back to front, unless that is all of them by index.
    pub order: Option<ArrayStorage>,
    /// How many there are to draw, or with `indirect` the most that there can be.
    pub count: u32,
    /// Where a shader has written the true count.
    pub indirect: Option<Indirect>,
    /// How they combine with what is behind them.
    pub blend: Blend,
    /// Their opacity, from 0 to 1.
    pub opacity: f32,
    /// A pivot that wins over their frames'.
    pub pivot: Option<Vec2>,
    /// Changes whenever the arrays or the atlas do.
    pub revision: u64,
    pub(crate) atlas: GpuAtlas,
    pub(crate) textures: ArrayVec<Bound, { Bindings::MAX }>,
    pub(crate) texture_kinds: u32,
    /// The optional columns, end to end, if there are any.
    pub extras: Option<ArrayStorage>,
    /// In words.
    column_starts: [u32; MAX_COLUMNS],
    columns: Arc<ColumnWgsl>,
    hooks: Option<Arc<HookWgsl>>,
    hooked_path: Option<&'static HookedPath>,
    #[cfg(feature = "lights")]
    pub(crate) lit: Option<Lit>,
    /// Whether the order is a [`PieceTable`](crate::PieceTable)'s.
    #[cfg(feature = "pieces")]
    pub(crate) is_in_pieces: bool,
    /// What the context's stages read at binding 8.
    #[cfg(feature = "soft")]
    #[doc(hidden)]
    pub depth: Option<wgpu::TextureView>,
}

/// A buffer with the five words that an indexed, indirect draw takes, and then the number of quads.
#[derive(Clone, Debug)]
pub struct Indirect(pub wgpu::Buffer);

impl Indirect {
    /// Where the number of quads is, in bytes.
    pub const COUNT_OFFSET: u64 = 20;
}

/// The copy of a store's columns on the GPU. A store keeps one that all its views share.
#[derive(Debug, Default)]
pub struct StoreArrays {
    /// The positions, the looks, and the optional columns end to end.
    arrays: [GpuArray; 3],
    columns: Arc<ColumnWgsl>,
}

impl QuadSource {
    /// `count` quads by index, with no optional column and no hook.
    pub fn new(positions: ArrayStorage, looks: ArrayStorage, count: u32, atlas: GpuAtlas) -> Self {
        Self::with_columns([positions, looks], count, atlas, Arc::default())
    }

    /// Uploads what has changed in a store and its atlas. Its sprites come by index, until [`set_order`](Self::set_order).
    ///
    /// A view in which the store's values differ from those in other views gives its `own` arrays.
    ///
    /// # Errors
    ///
    /// The store or its atlas is over a limit or cannot be uploaded, or the device is lost or needs the feature `webgl2`.
    #[inline(never)]
    pub fn of<F: Family>(
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        slots: &mut Slots<F>,
        spec: &DrawSpec<'_>,
        own: Option<&mut StoreArrays>,
    ) -> Result<Self, DrawError> {
        slots.sync_with_atlas();
        let (hooks, hooked_path) = slots.prepare_hooks();
        let sampling = spec.sampling.unwrap_or_else(|| slots.sampling());
        let texels = Texels::new(pass, slots.blend, sampling, spec.keeps_coverage);
        let atlas = GpuAtlas::with_texels(frame, slots.atlas(), sampling, texels)?;
        atlas.check(slots.looks().iter().filter(|look| look.is_visible()).map(Look::frame_index))?;
        let mut this = match own {
            Some(arrays) => arrays.update(frame, slots, atlas),
            None => {
                let mut arrays = slots.extension_or_default::<Option<StoreArrays>>().take().unwrap_or_default();
                let updated = arrays.update(frame, slots, atlas);
                *slots.extension_or_default() = Some(arrays);
                updated
            }
        }?;
        (this.blend, this.opacity, this.pivot, this.hooks) = (slots.blend, slots.opacity, slots.pivot, hooks);
        this.hooked_path = hooked_path;
        this.bind_textures(frame, slots.hooks())?;
        Ok(this)
    }

    /// Lights the quads of `slots`, in place of any light that they had.
    ///
    /// # Errors
    ///
    /// A map cannot be uploaded, or the draw would have too many textures.
    #[cfg(feature = "lights")]
    #[doc(hidden)]
    pub fn light<F: Family>(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        slots: &mut Slots<F>,
        spec: LightSpec<'_>,
    ) -> Result<(), DrawError> {
        self.lit = Some(Lit::new(frame, pass, slots, (&self.atlas, &self.textures), spec)?);
        Ok(())
    }

    /// The atlas that their frames are in.
    pub fn atlas(&self) -> &GpuAtlas {
        &self.atlas
    }

    /// Draws in this order, or with `None` leaves it as it is.
    pub fn set_order(&mut self, order: Option<DrawOrder>) {
        if let Some(DrawOrder { array, count }) = order {
            (self.order, self.count) = (Some(array), count);
        }
    }

    /// A module in which `quad_of` and `place` work out these quads, for a compute shader to be added to.
    pub fn shader(&self, spec: &DrawSpec<'_>) -> QuadShader {
        let (columns, hooks) = (Arc::clone(&self.columns), self.hooks.clone());
        let for_mipmaps = MIPMAPS.then_some(&spriggan_shaders::HOOKED_PATH);
        let hooked_path = self.hooked_path.or(spec.wgsl.stages.map(|(_, path)| path)).or(for_mipmaps);
        QuadShader {
            switches: 0,
            hooked_path,
            atlas: AtlasWgsl::default(),
            texture_kinds: 0,
            context: spec.wgsl,
            columns,
            hooks,
            #[cfg(feature = "pieces")]
            is_in_pieces: self.is_in_pieces,
        }
    }

    /// Fills `uniforms`, and returns bind group 0 of that module.
    ///
    /// # Errors
    ///
    /// The view's bytes are too many, or the device is lost or out of memory.
    pub fn bindings(
        &self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        spec: &DrawSpec<'_>,
        uniforms: &mut Uniforms,
    ) -> Result<[Bound; 8], GpuError> {
        let whole = (IVec2::ZERO, pass.size);
        let (first_pixel, target_size) =
            cfg_select! { feature = "offscreen" => pass.stands_for.unwrap_or(whole), _ => whole };
        let batch = BatchUniform {
            fade: Blending::of(spec.blend.unwrap_or(self.blend)).fade(self.opacity),
            pivot: self.pivot.unwrap_or_default(),
            texel_size: self.atlas.texel_size(),
            // An indirect count is copied in below. Zero keeps these uniforms from passing for a direct draw's.
            count: if self.indirect.is_some() { 0 } else { self.count },
            overrides_pivot: self.pivot.is_some().into(),
            kept_alpha: [spec.kept_alpha.start, spec.kept_alpha.end],
            target_size: target_size.as_vec2(),
            first_pixel: first_pixel.as_vec2(),
            column_starts: self.column_starts,
        };
        let uniforms = uniforms.write(frame, bytemuck::bytes_of(&batch), spec.view)?;
        if let Some(Indirect(arguments)) = &self.indirect {
            let count = std::mem::offset_of!(BatchUniform, count) as u64;
            frame.encoder().copy_buffer_to_buffer(arguments, Indirect::COUNT_OFFSET, uniforms, count, 4);
        }
        // The looks fill the bindings that the shader does not read.
        let [extras, order] = [&self.extras, &self.order].map(|array| array.as_ref().unwrap_or(&self.looks).into());
        let [frames, texture, sampler] = self.atlas.bindings();
        Ok([frames, texture, sampler, uniforms.into(), (&self.positions).into(), (&self.looks).into(), extras, order])
    }

    fn with_columns(
        [positions, looks]: [ArrayStorage; 2],
        count: u32,
        atlas: GpuAtlas,
        columns: Arc<ColumnWgsl>,
    ) -> Self {
        Self {
            positions,
            looks,
            order: None,
            count,
            indirect: None,
            blend: Blend::default(),
            opacity: 1.0,
            pivot: None,
            revision: atlas.revision,
            atlas,
            textures: ArrayVec::new(),
            texture_kinds: 0,
            extras: None,
            column_starts: [0; MAX_COLUMNS],
            columns,
            hooks: None,
            hooked_path: None,
            #[cfg(feature = "lights")]
            lit: None,
            #[cfg(feature = "pieces")]
            is_in_pieces: false,
            #[cfg(feature = "soft")]
            depth: None,
        }
    }

    fn bind_textures(&mut self, frame: &mut Frame<'_>, hooks: &[ShaderHook]) -> Result<(), DrawError> {
        check_count("shader textures", hooks.iter().map(|hook| hook.textures.len()).sum(), Bindings::MAX / 2)?;
        for hook in hooks {
            for texture in &hook.textures {
                GpuAtlas::bind_shader_texture(frame, texture, &mut self.textures, &mut self.texture_kinds)?;
            }
        }
        if self.atlas.wgsl.reads_textures() {
            let count = 1 + self.atlas.wgsl.others.iter().flatten().count() + self.textures.len() / 2;
            check_count("textures in an atlas and its shaders", count, MAX_TEXTURES_BESIDE_ARRAYS)?;
        }
        Ok(())
    }
}

impl StoreArrays {
    #[inline(never)]
    fn update<F: Family>(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &Slots<F>,
        atlas: GpuAtlas,
    ) -> Result<QuadSource, DrawError> {
        check_count("optional columns", slots.gpu_columns().count(), MAX_COLUMNS)?;
        let optional: ArrayVec<GpuColumn<'_>, MAX_COLUMNS> = slots.gpu_columns().collect();
        let ([positions, looks, extras], layout) =
            (&mut self.arrays, optional.iter().map(|column| (column.name, column.stride)));
        if !self.columns.0.iter().copied().eq(layout.clone()) {
            (self.columns, *extras) = (Arc::new(ColumnWgsl(layout.collect())), GpuArray::default());
        }

        let uploaded_before = frame.stats_mut().upload_bytes;
        let given = slots.position_buffer(frame.gpu());
        let built_in = [
            match given {
                Some(buffer) => {
                    let room = buffer.size() / size_of::<F::Position>() as u64;
                    check_count(
                        "sprites, which each need room in the buffer of positions,",
                        slots.len(),
                        room as usize,
                    )?;
                    *positions = GpuArray::default();
                    ArrayStorage::Buffer(buffer.clone())
                }
                None => positions.update(frame, &[slots.positions().for_gpu("positions")])?.clone(),
            },
            looks.update(frame, &[slots.looks().for_gpu("looks")])?.clone(),
        ];
        let mut source = QuadSource::with_columns(built_in, slots.len() as u32, atlas, Arc::clone(&self.columns));
        if !optional.is_empty() {
            source.extras = Some(extras.update(frame, &optional)?.clone());
        }
        source.column_starts.iter_mut().zip(extras.offsets()).for_each(|(start, offset)| *start = (offset / 4) as u32);
        source.revision += self.arrays.iter().map(GpuArray::revision).sum::<u64>();
        if given.is_some() {
            // Nothing tells when a program's shader has written to its buffer.
            static DRAWS: AtomicU64 = AtomicU64::new(0);
            source.revision = !DRAWS.fetch_add(1, Relaxed);
        }
        let stats = frame.stats_mut();
        stats.instance_upload_bytes += stats.upload_bytes - uploaded_before;
        Ok(source)
    }
}
