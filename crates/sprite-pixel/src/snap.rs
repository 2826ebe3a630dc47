use spriggan_sprite_2d::Layer;

/// The methods that a [`PixelCamera`](crate::PixelCamera) calls for in a [`Layer`].
pub trait SnapToUnits {
    /// Draws and picks each upright sprite with its edges on whole units of the layer, whatever the zoom. A layer with
    /// parallax moves by whole units, and the camera by whole pixels. Positions keep their fractions.
    fn set_snaps_to_units(&mut self, snap: bool);

    /// Whether it does that.
    fn snaps_to_units(&self) -> bool;
}

impl<T> SnapToUnits for Layer<T> {
    fn set_snaps_to_units(&mut self, snap: bool) {
        self.slots_mut().family.snaps_to_units = snap;
    }

    fn snaps_to_units(&self) -> bool {
        self.slots().family.snaps_to_units
    }
}
