//! Which format, alpha mode and present mode a window's images get.

use glam::UVec2;
use wgpu::{CompositeAlphaMode, TextureFormat};

use crate::{ColorSpace, Gpu, GpuError, GpuOptions};

/// How a [`Surface`](crate::Surface) presents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SurfaceOptions {
    /// Whether frames wait for the display. The default is to.
    pub vsync: bool,
    /// Whether what lies behind the window shows where alpha is below 1. The window must be made transparent too.
    pub transparent: bool,
    /// The space to blend in.
    pub color_space: ColorSpace,
    /// How to make the device.
    pub gpu: GpuOptions,
}

impl Default for SurfaceOptions {
    fn default() -> Self {
        Self { vsync: true, transparent: false, color_space: ColorSpace::Gamma, gpu: GpuOptions::default() }
    }
}

impl SurfaceOptions {
    /// Sets [`vsync`](field@Self::vsync).
    #[must_use]
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Sets [`transparent`](field@Self::transparent).
    #[must_use]
    pub fn transparent(self, transparent: bool) -> Self {
        Self { transparent, ..self }
    }

    /// Sets [`color_space`](field@Self::color_space).
    #[must_use]
    pub fn color_space(self, color_space: ColorSpace) -> Self {
        Self { color_space, ..self }
    }

    /// Sets [`gpu`](field@Self::gpu).
    #[must_use]
    pub fn gpu(self, gpu: GpuOptions) -> Self {
        Self { gpu, ..self }
    }

    /// Whether it presents through DirectComposition, the one way to be see-through with every driver on Windows. The
    /// window should then be made with no redirection bitmap.
    #[doc(hidden)]
    pub fn uses_direct_composition(&self) -> bool {
        let backends = self.gpu.backends & wgpu::Instance::enabled_backend_features();
        cfg!(windows) && self.transparent && backends.contains(wgpu::Backends::DX12)
    }
}

/// Returns the format to view the surface's images in.
pub(crate) fn configure(
    gpu: &Gpu,
    adapter: &wgpu::Adapter,
    surface: &wgpu::Surface<'_>,
    size: UVec2,
    options: &SurfaceOptions,
) -> Result<TextureFormat, GpuError> {
    let size = size.min(UVec2::splat(gpu.limits().max_texture_dimension_2d));
    let mut config =
        surface.get_default_config(adapter, size.x, size.y).ok_or(GpuError::Unsupported("present to this window"))?;
    let capabilities = surface.get_capabilities(adapter);
    let has_views = adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::SURFACE_VIEW_FORMATS);
    let (stored, viewed) =
        choose_format(&capabilities.formats, options.color_space).unwrap_or((config.format, config.format));
    let viewed = if has_views { viewed } else { stored };
    config.format = stored;
    config.view_formats = if stored == viewed { Vec::new() } else { vec![viewed] };
    config.alpha_mode = choose_alpha_mode(&capabilities.alpha_modes, options.transparent);
    config.present_mode = if options.vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
    gpu.checked(|device| surface.configure(device, &config))?;
    Ok(viewed)
}

/// An 8-bit format to store, and the view of it that blends in `space`. Browsers offer sRGB only as a view.
fn choose_format(offered: &[TextureFormat], space: ColorSpace) -> Option<(TextureFormat, TextureFormat)> {
    let in_space = |format: TextureFormat| match space {
        ColorSpace::Gamma => format.remove_srgb_suffix(),
        ColorSpace::Linear => format.add_srgb_suffix(),
    };
    offered
        .iter()
        .filter(|format| matches!(format.remove_srgb_suffix(), TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm))
        .map(|&format| (format, in_space(format)))
        .min_by_key(|(stored, viewed)| stored != viewed)
}

/// Metal calls its one see-through mode post-multiplied, and composites it as premultiplied.
fn choose_alpha_mode(offered: &[CompositeAlphaMode], transparent: bool) -> CompositeAlphaMode {
    [CompositeAlphaMode::PreMultiplied, CompositeAlphaMode::Inherit, CompositeAlphaMode::PostMultiplied]
        .into_iter()
        .find(|mode| transparent && offered.contains(mode))
        .unwrap_or(CompositeAlphaMode::Auto)
}

#[cfg(test)]
mod tests {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float};

    use super::*;

    #[test]
    fn a_view_format_is_the_last_resort() {
        let desktop = [Rgba16Float, Bgra8UnormSrgb, Bgra8Unorm];
        assert_eq!(choose_format(&desktop, ColorSpace::Gamma), Some((Bgra8Unorm, Bgra8Unorm)));
        assert_eq!(choose_format(&desktop, ColorSpace::Linear), Some((Bgra8UnormSrgb, Bgra8UnormSrgb)));
        assert_eq!(choose_format(&[Bgra8Unorm], ColorSpace::Linear), Some((Bgra8Unorm, Bgra8UnormSrgb)));
    }

    #[test]
    fn transparency_is_used_only_when_asked_for_and_offered() {
        use CompositeAlphaMode::{Auto, Opaque, PreMultiplied};
        assert_eq!(choose_alpha_mode(&[Opaque, PreMultiplied], true), PreMultiplied);
        assert_eq!(choose_alpha_mode(&[Opaque, PreMultiplied], false), Auto);
        assert_eq!(choose_alpha_mode(&[Opaque], true), Auto);
    }
}
