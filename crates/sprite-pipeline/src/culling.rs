/// When sprites that are out of view are left out. The picture is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Culling {
    /// Wherever that pays. For a layer or a billboard system, it is in the views that seem to miss at least a quarter of
    /// the sprites, and at least fifty thousand. For a batch it is always.
    #[default]
    Auto,
    /// In every view. Layers and billboard systems need a device with compute shaders for it.
    Always,
    /// Never.
    Never,
}
