use std::{
    fmt,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use spriggan_engine_core::{Color, Gpu, Receipt, Tick, glam::Affine2};
use spriggan_sprite_2d::{Flat, Placement, Screen, View};
use spriggan_sprite_filter::{ImageFilter, Picture};

use crate::{BlendMode, Mask, MaskMode, mask::Stencil};

pub(crate) type Filters = Vec<Box<dyn ImageFilter>>;

/// All that a group does to its members. It is an extension of the empty layer that is lent before them.
pub struct Settings {
    pub(crate) filters: Filters,
    pub(crate) backdrop_filters: Filters,
    pub(crate) mask: Option<Mask>,
    /// How its mask is read.
    pub mask_mode: MaskMode,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is drawn.
    pub visible: bool,
    pub(crate) blend_mode: BlendMode,
    pub(crate) background: Option<Color>,
    pub(crate) is_fixed_to_screen: bool,
    pub(crate) is_cached: bool,
    pub(crate) is_hdr: bool,
    pub(crate) captured: Option<(Picture, Receipt)>,
    /// No other group has had it, nor has this one with other filters or another capture.
    pub(crate) stamp: u64,
}

/// The extension of the empty layers that are lent after a group's members, and after its mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mark {
    MaskFollows,
    #[default]
    End,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            filters: Vec::new(),
            backdrop_filters: Vec::new(),
            mask: None,
            mask_mode: MaskMode::default(),
            opacity: 1.0,
            visible: true,
            blend_mode: BlendMode::default(),
            background: None,
            is_fixed_to_screen: false,
            is_cached: false,
            is_hdr: false,
            captured: None,
            stamp: new_stamp(),
        }
    }
}

impl Settings {
    /// What its own mask is made of.
    pub fn stencil(&self) -> Option<&Stencil> {
        self.mask.as_ref().map(|mask| &mask.0)
    }

    /// From the units of a group that is lent to the target's pixels, if the camera has an inverse.
    pub fn to_pixels(&self, screen: &Screen) -> Option<Affine2> {
        let placement =
            Placement::new(&Flat::default(), if self.is_fixed_to_screen { View::IDENTITY } else { screen.camera })?;
        Some(Affine2::from_mat2_translation(
            placement.to_screen,
            placement.to_screen(Default::default()) + screen.origin(),
        ))
    }

    pub(crate) fn needs_hdr(&self) -> bool {
        self.is_hdr || self.filters.iter().any(|filter| filter.needs_hdr())
    }

    /// What it has captured, unless that was lost with its frame or its device.
    pub(crate) fn captured(&self, gpu: &Gpu) -> Option<&Picture> {
        self.captured.as_ref().filter(|(_, receipt)| receipt.is_good(gpu)).map(|(picture, _)| picture)
    }

    /// Tells caches that its picture may be another now.
    pub(crate) fn touch(&mut self) -> &mut Self {
        self.stamp = new_stamp();
        self
    }

    pub(crate) fn advance(&mut self, tick: Tick) {
        self.filters.iter_mut().chain(&mut self.backdrop_filters).for_each(|filter| filter.advance(tick));
        self.mask.iter_mut().filter_map(Mask::layer_mut).for_each(|layer| layer.advance(tick));
    }
}

fn new_stamp() -> u64 {
    static STAMPS: AtomicU64 = AtomicU64::new(0);
    STAMPS.fetch_add(1, Relaxed)
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group")
            .field("filters", &self.filters.len())
            .field("opacity", &self.opacity)
            .field("blend_mode", &self.blend_mode)
            .finish_non_exhaustive()
    }
}
