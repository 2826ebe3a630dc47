use spriggan_sprite_2d::Layer;
use spriggan_sprite_store::{Growth, ShaderHook};

const HOOK: &str = "snap_to_units";
/// After containers and effects have moved the sprite.
const HOOK_ORDER: i32 = 9000;

/// The methods that a [`PixelCamera`](crate::PixelCamera) calls for in a [`Layer`].
pub trait SnapToUnits {
    /// Draws each sprite with its corner on a whole unit of the layer, whatever the zoom. Positions keep their fractions,
    /// and picking goes by those.
    fn set_snaps_to_units(&mut self, snap: bool);

    /// Whether it does that.
    fn snaps_to_units(&self) -> bool;
}

impl<T> SnapToUnits for Layer<T> {
    fn set_snaps_to_units(&mut self, snap: bool) {
        let hook = ShaderHook::new(HOOK, spriggan_shaders::HOOK_SNAP_TO_UNITS).vertex().order(HOOK_ORDER);
        match snap {
            true => self.slots_mut().set_hook(hook.growth(Growth { absolute: 0.5, ..Growth::NONE })),
            false => _ = self.slots_mut().remove_hook(HOOK),
        }
    }

    fn snaps_to_units(&self) -> bool {
        self.slots().hooks().iter().any(|hook| hook.name == HOOK)
    }
}
