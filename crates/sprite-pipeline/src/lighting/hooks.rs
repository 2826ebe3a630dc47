//! Joins a store's hooks and the light's.

use std::{fmt::Write, sync::Arc};

use spriggan_shaders as wgsl;
use spriggan_sprite_store::{Family, HookWgsl, ShaderHook, Slots};

use super::{maps::MapsWgsl, settings::NormalFormat};

/// A store is seldom lit in more ways than one.
const KEPT: usize = 4;

/// All that decides their WGSL, besides the store's own hooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HookKey {
    pub(super) maps: MapsWgsl,
    pub(super) format: NormalFormat,
    pub(super) pieces: [&'static str; 3],
    pub(super) options: u32,
}

/// An extension of a store.
#[derive(Default)]
pub(super) struct HookCache {
    own: Option<Arc<HookWgsl>>,
    joined: Vec<(HookKey, Arc<HookWgsl>)>,
}

impl HookCache {
    pub(super) fn find_or_write<F: Family>(slots: &mut Slots<F>, key: HookKey) -> Arc<HookWgsl> {
        let own = slots.hook_wgsl();
        let cache = slots.extension_or_default::<Self>();
        if cache.own != own {
            cache.joined.clear();
        }
        cache.own = own;
        if let Some((_, found)) = cache.joined.iter().find(|(known, _)| *known == key) {
            return Arc::clone(found);
        }
        let written = Arc::new(key.join(slots.hooks()));
        let cache = slots.extension_or_default::<Self>();
        cache.joined.truncate(KEPT - 1);
        cache.joined.insert(0, (key, Arc::clone(&written)));
        written
    }
}

impl HookKey {
    fn join(&self, own: &[ShaderHook]) -> HookWgsl {
        let shader_applies_light = own.iter().any(|hook| hook.applies_light);
        let is_smooth = own.iter().any(|hook| *hook.source == *wgsl::HOOK_SMOOTH_PIXELS);
        let mut source = self.pieces.concat();
        source.extend([
            wgsl::LIGHT_MAPS,
            if is_smooth { wgsl::LIGHT_MAP_POINT_SMOOTH } else { wgsl::LIGHT_MAP_POINT },
            if shader_applies_light { wgsl::LIGHT_TO_SHADER } else { "" },
        ]);
        self.maps.write(&mut source);
        let _ = writeln!(
            source,
            "const LIGHT_OPTIONS={}u;const GREEN_IS_DOWN={};const NORMALS_ARE_PACKED={};const SHADER_APPLIES_LIGHT={shader_applies_light};",
            self.options, self.format.green_is_down, self.format.is_packed,
        );
        let mut light = ShaderHook::new("light", source).corner().color();
        light.texel = shader_applies_light;
        let [axes, frame] = ["light_axes", "surface_frame"].map(|name| ShaderHook::new(name, "").corner());
        HookWgsl::new(&[own, &[axes, frame, light]].concat())
    }
}

#[cfg(test)]
mod tests {
    use spriggan_engine_core::ShaderSource;
    use spriggan_test_kit::Wgsl;

    use super::*;
    use crate::{AtlasWgsl, ContextWgsl, QuadShader, atlas::TextureKind};

    #[test]
    fn lit_layers_and_billboards_are_valid_with_any_maps() {
        let mut billboards = ContextWgsl::new(wgsl::PLACE_BILLBOARD).stages(wgsl::STAGES_FOGGED);
        billboards.library = [wgsl::SCENE, wgsl::BASIS_SHARED, wgsl::STYLE_SHARED, wgsl::ANCHOR_NEAR];
        let contexts = [
            (ContextWgsl::new(wgsl::PLACE_FLAT), [wgsl::LIGHT_FLAT, wgsl::LIGHT_RULES_SHARED, wgsl::LIGHT_BIAS_SHARED]),
            (ContextWgsl::new(wgsl::PLACE_FLAT), [wgsl::LIGHT_FLAT, wgsl::LIGHT_RULES_OWN, wgsl::LIGHT_BIAS_OWN]),
            (billboards, [wgsl::LIGHT_BILLBOARD, "", ""]),
        ];
        let mut reader = ShaderHook::new("custom", wgsl::CUSTOM_LIGHT);
        reader.applies_light = true;
        let own = [reader, ShaderHook::new("smooth_pixels", wgsl::HOOK_SMOOTH_PIXELS).texel()];
        for ((context, pieces), bits) in
            contexts.into_iter().flat_map(|context| (0..8).map(move |bits| (context, bits)))
        {
            let mut map = AtlasWgsl::default();
            map.others[0] = (bits > 4).then_some(TextureKind { is_array: true, ..TextureKind::default() });
            let maps = std::array::from_fn(|number| (bits >> number & 1 != 0).then_some(map));
            let maps = MapsWgsl { atlas: AtlasWgsl::default(), maps, has_data: true, first_binding: 0 };
            let key = HookKey { maps, format: NormalFormat::DIRECTX.packed(), pieces, options: 255 * (bits & 1) };
            let sample = QuadShader::sample(context, &[("lighting", 4), ("foot_bias", 4)], &[]);
            Wgsl::validate(&sample.with_hooks(&Arc::new(key.join(&own[..bits as usize % 3]))).wgsl());
        }
    }
}
