//! The WGSL that reads an atlas's textures.

use std::fmt::Write;

use spriggan_engine_core::{Bindings, ColorSpace, wgpu};
use spriggan_shaders as wgsl;

use super::{frame_table::TEXTURE_SHIFT, texels::STREAMING};

/// All that decides the WGSL that reads a [`GpuAtlas`](crate::GpuAtlas).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AtlasWgsl {
    pub(crate) is_for_linear_target: bool,
    pub(crate) has_mipmaps: bool,
    /// Where arrays are textures, the length of their rows.
    #[cfg(feature = "webgl2")]
    pub(crate) array_row: Option<u32>,
    /// Every other is converted to this kind as it is read.
    pub(crate) first: TextureKind,
    pub(crate) others: [Option<TextureKind>; MOST_TEXTURES - 1],
}

/// What a shader reads from an [array](AtlasWgsl::array). Any other value is several of these, one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Element {
    /// A `u32`.
    U32,
    /// An `f32`.
    F32,
    /// A `vec2f`.
    Vec2,
    /// A `vec4f`.
    Vec4,
}

/// In one atlas. A shader can bind sixteen, and its hooks may have eight.
pub(super) const MOST_TEXTURES: usize = if STREAMING { 8 } else { 1 };

/// How a texture is declared, and what its texels mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TextureKind {
    pub(crate) is_linear: bool,
    pub(crate) is_premultiplied: bool,
    pub(crate) is_array: bool,
}

impl TextureKind {
    pub(super) fn of(view: &wgpu::TextureView, is_premultiplied: bool) -> Self {
        let texture = view.texture();
        let is_linear = ColorSpace::of(texture.format()) == ColorSpace::Linear;
        Self { is_linear, is_premultiplied, is_array: texture.depth_or_array_layers() > 1 }
    }
}

impl AtlasWgsl {
    /// Declares bindings 0 to 2 of group 0, any that it needs from 16 up, and two functions whose results are in the space
    /// that the target blends in.
    ///
    /// | Function | Gives |
    /// |---|---|
    /// | `atlas_color(frame: u32, point: vec2f) -> vec4f` | the premultiplied colour of the frame that has this [`index`](spriggan_sprite_atlas::FrameId::index), at a point from 0 to 1 across its untrimmed picture |
    /// | `from_srgb(color: vec4f) -> vec4f` | an artist's colour, such as `unpack4x8unorm` gives of a [`Color`](spriggan_engine_core::Color) |
    pub fn text(self) -> String {
        let mut module = String::from(wgsl::ATLAS_COLOR);
        self.write(&mut module);
        module
    }

    /// Declares a [`GpuArray`](spriggan_gpu_array::GpuArray) of the same device, for a module that has [`text`](Self::text). The
    /// shader reads it by calling `name(index)`, whether the device keeps it in a buffer or in a texture.
    #[inline]
    pub fn array(self, [group, binding]: [u32; 2], name: &'static str, element: Element) -> String {
        let (ty, read) = match element {
            Element::U32 => ("u32", "array_word"),
            Element::F32 => ("f32", "array_word"),
            Element::Vec2 => ("vec2f", "array_pair"),
            Element::Vec4 => ("vec4f", "array_texel"),
        };
        match self.reads_textures() {
            true => format!(
                "@group({group})@binding({binding})var {name}_:texture_2d<u32>;\
                 fn {name}(i:u32)->{ty}{{return bitcast<{ty}>({read}({name}_,i));}}"
            ),
            false => format!(
                "@group({group})@binding({binding})var<storage>{name}_:array<{ty}>;\
                 fn {name}(i:u32)->{ty}{{return {name}_[i];}}"
            ),
        }
    }

    pub(crate) fn write(self, module: &mut String) {
        for (name, value) in [
            ("LINEAR_TARGET", self.is_for_linear_target),
            ("LINEAR_TEXELS", self.first.is_linear),
            ("PREMULTIPLIED_TEXELS", self.first.is_premultiplied),
            ("MIPMAPS", self.has_mipmaps),
        ] {
            let _ = writeln!(module, "const {name}={value};");
        }
        #[cfg(feature = "webgl2")]
        if let Some(texels) = self.array_row {
            let _ = writeln!(module, "const ARRAY_ROW_TEXELS = {texels}u;");
        }
        let page = match self.first.is_array {
            _ if self.others.first().is_some_and(Option::is_some) => self.write_several(module),
            true => wgsl::PAGE_ARRAY,
            false => wgsl::PAGE_SINGLE,
        };
        [wgsl::ATLAS, wgsl::COLOR, page].iter().for_each(|piece| self.push(module, piece));
    }

    /// Adds a piece, with the reader of arrays that suits the device.
    #[inline]
    pub(crate) fn push(self, module: &mut String, piece: &str) {
        let swapped =
            |[of_buffers, of_textures]: [&'static str; 2]| Some([of_textures, piece.strip_prefix(of_buffers)?]);
        match self.reads_textures().then(|| wgsl::READERS.into_iter().find_map(swapped)).flatten() {
            Some(pieces) => module.extend(pieces),
            None => module.push_str(piece),
        }
    }

    #[inline]
    pub(crate) fn reads_textures(self) -> bool {
        cfg_select! { feature = "webgl2" => self.array_row.is_some(), _ => false }
    }

    /// Writes what `page_several.wgsl` needs, and returns that.
    fn write_several(self, module: &mut String) -> &'static str {
        let mut cases = String::new();
        for (number, kind) in [self.first].into_iter().chain(self.others.into_iter().flatten()).enumerate() {
            let TextureKind { is_linear, is_premultiplied, is_array } = kind;
            let (array, layer) = if is_array { ("_array", "layer, ") } else { ("", "") };
            let (name, binding, case) = match number {
                0 => ("atlas_texture".to_owned(), 1, "default".to_owned()),
                _ => (format!("atlas_texture_{number}"), Bindings::MAX + number - 1, format!("case {number}u")),
            };
            let mut read = format!(
                "textureSampleLevel({name}, atlas_sampler, texel / vec2f(textureDimensions({name})), {layer}level)"
            );
            if (is_linear, is_premultiplied) != (self.first.is_linear, self.first.is_premultiplied) {
                read = format!("convert_texel({read}, {is_linear}, {is_premultiplied}, PREMULTIPLIED_TEXELS)");
            }
            let _ = writeln!(module, "@group(0) @binding({binding}) var {name}: texture_2d{array}<f32>;");
            let _ = writeln!(cases, "{case}: {{ color = {read}; }}");
        }
        let _ = writeln!(module, "const TEXTURE_SHIFT = {TEXTURE_SHIFT}u;");
        let _ = writeln!(module, "fn read_texture(number: u32, texel: vec2f, layer: u32, level: f32) -> vec4f {{");
        let _ = writeln!(module, "var color: vec4f; switch number {{ {cases} }} return color; }}");
        wgsl::PAGE_SEVERAL
    }
}
