//! The WGSL that declares what a lit draw binds, after its hooks' textures in group 1.

use std::fmt::Write;

use spriggan_engine_core::Bindings;

use crate::atlas::{AtlasWgsl, TEXTURE_SHIFT, TextureKind};

/// All that decides that WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MapsWgsl {
    /// The atlas of the quads.
    pub(super) atlas: AtlasWgsl,
    /// Its normal maps, its emissive maps, and the lights' pictures, as `light_maps.wgsl` numbers them.
    pub(super) maps: [Option<AtlasWgsl>; 3],
    pub(super) has_data: bool,
    pub(super) first_binding: usize,
}

impl MapsWgsl {
    /// How many bindings each of the maps takes. The companions share the sampler of their atlas.
    pub(super) const BINDINGS: [usize; 3] = [2, 2, 3];

    pub(super) fn uniform_binding(&self) -> usize {
        let of_maps: usize = self.maps.iter().zip(Self::BINDINGS).filter_map(|(map, count)| map.and(Some(count))).sum();
        self.first_binding + of_maps + usize::from(self.has_data)
    }

    /// With those of the quads' atlas.
    pub(super) fn texture_count(&self) -> usize {
        let arrays = self.maps.iter().flatten().count() + usize::from(self.has_data);
        let pages = self.maps.into_iter().flatten().chain([self.atlas]).flat_map(textures_of).count();
        pages + if self.atlas.reads_textures() { arrays } else { 0 }
    }

    pub(super) fn write(&self, module: &mut String) {
        let (mut binding, mut spare_binding) = (self.first_binding, Bindings::MAX);
        let (mut records, mut pages) = (String::new(), String::new());
        for (number, (map, switch)) in self.maps.iter().zip(["HAS_NORMALS", "HAS_EMISSION", "HAS_PICTURES"]).enumerate()
        {
            let _ = writeln!(module, "const {switch}={};", map.is_some());
            let Some(map) = *map else { continue };
            self.write_array(module, binding, &format!("map_{number}_record"));
            let _ = writeln!(records, "if map=={number}u{{return map_{number}_record(i);}}");
            let has_sampler = Self::BINDINGS[number] > 2;
            if has_sampler {
                let _ = writeln!(module, "@group(1)@binding({})var map_sampler:sampler;", binding + 2);
            }
            let sampler = if has_sampler { "map_sampler" } else { "atlas_sampler" };
            for (part, TextureKind { is_linear, is_premultiplied, is_array }) in textures_of(map).enumerate() {
                let (array, layer) = if is_array { ("_array", "layer,") } else { ("", "") };
                let (name, own) = (format!("map_{number}_{part}"), if part == 0 { binding + 1 } else { spare_binding });
                spare_binding += usize::from(part > 0);
                let _ = writeln!(module, "@group(1)@binding({own})var {name}:texture_2d{array}<f32>;");
                let mut read =
                    format!("textureSampleLevel({name},{sampler},texel/vec2f(textureDimensions({name})),{layer}level)");
                if number > 0 {
                    read = format!("straight_texel({read},{is_linear},{is_premultiplied})");
                }
                let is_alone = textures_of(map).count() == 1;
                let _ = writeln!(pages, "if map=={number}u&&({is_alone}||part=={part}u){{return {read};}}");
            }
            binding += Self::BINDINGS[number];
        }
        if self.has_data {
            self.write_array(module, binding, "light_data");
        }
        let _ = writeln!(
            module,
            "@group(1)@binding({})var<uniform>lighting:LightUniforms;\
             fn map_record(map:u32,i:u32)->vec4u{{{records}return vec4u();}}\
             fn map_page(map:u32,texel:vec2f,place:u32,level:f32)->vec4f{{\
             let part=place>>{TEXTURE_SHIFT}u;let layer=place-(part<<{TEXTURE_SHIFT}u);{pages}return vec4f();}}",
            self.uniform_binding()
        );
    }

    /// As words and not floats, since a GPU may flush those that look like very small numbers.
    fn write_array(&self, module: &mut String, binding: usize, name: &str) {
        let (declared, read) = match self.atlas.reads_textures() {
            true => (format!(" {name}_:texture_2d<u32>"), format!("array_texel({name}_,i)")),
            false => (format!("<storage>{name}_:array<vec4u>"), format!("{name}_[i]")),
        };
        let _ = writeln!(module, "@group(1)@binding({binding})var{declared};fn {name}(i:u32)->vec4u{{return {read};}}");
    }
}

fn textures_of(atlas: AtlasWgsl) -> impl Iterator<Item = TextureKind> {
    [atlas.first].into_iter().chain(atlas.others.into_iter().flatten())
}
