use spriggan_engine_core::{Alpha, AsTarget, Frame, wgpu};
use spriggan_sprite_atlas::{Page, PageSource};

use super::texels::{TexelAlpha, Texels};
use crate::DrawError;

/// The view of a page that is a texture already, and whether it is premultiplied.
pub(super) fn external_view(
    frame: &Frame<'_>,
    page: &Page,
    texels: Texels,
) -> Result<Option<(wgpu::TextureView, bool)>, DrawError> {
    let external = match page.source() {
        PageSource::RenderTexture(texture) => texture.as_target(frame.gpu())?.view().map(|view| (view.clone(), true)),
        PageSource::Texture { gpu, .. } if *gpu != frame.gpu().id() => return Err(DrawError::ForeignTexture),
        PageSource::Texture { view, alpha, .. } => {
            Some((view.clone(), *alpha == Alpha::Premultiplied || texels.alpha == TexelAlpha::AlreadyPremultiplied))
        }
        _ => None,
    };
    match external {
        Some((view, _)) if frame.attachment().is_some_and(|(target, _)| target.texture() == Some(view.texture())) => {
            Err(DrawError::Feedback)
        }
        _ => Ok(external),
    }
}
