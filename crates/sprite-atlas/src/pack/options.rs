use spriggan_engine_core::UVec2;

/// How a [`Packer`](crate::Packer) lays pictures out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackOptions {
    /// The size of each page, up to [`MAX_SIDE`](Self::MAX_SIDE). The default is 1024 by 1024.
    pub page_size: UVec2,
    /// The clear pixels between pictures. The default is one.
    pub padding: u32,
    /// How far each picture's edge is repeated outwards, for renderers that let a filter reach past it. The default is
    /// not at all.
    pub extrude: u32,
    /// Whether clear margins are left out. They are by default, and it never shows.
    pub trim: bool,
}

impl PackOptions {
    /// The longest side of a page, and the most padding or extrusion.
    pub const MAX_SIDE: u32 = 16_384;

    /// Sets [`page_size`](field@Self::page_size).
    #[must_use]
    pub fn page_size(self, page_size: impl Into<UVec2>) -> Self {
        Self { page_size: page_size.into(), ..self }
    }

    /// Sets [`padding`](field@Self::padding).
    #[must_use]
    pub const fn padding(self, padding: u32) -> Self {
        Self { padding, ..self }
    }

    /// Sets [`extrude`](field@Self::extrude).
    #[must_use]
    pub const fn extrude(self, extrude: u32) -> Self {
        Self { extrude, ..self }
    }

    /// Sets [`trim`](field@Self::trim).
    #[must_use]
    pub const fn trim(self, trim: bool) -> Self {
        Self { trim, ..self }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.page_size.min_element() > 0
            && self.page_size.max_element().max(self.padding).max(self.extrude) <= Self::MAX_SIDE
    }
}

impl Default for PackOptions {
    fn default() -> Self {
        Self { page_size: UVec2::splat(1024), padding: 1, extrude: 0, trim: true }
    }
}
