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
