/// The methods that every 2D renderer has, over its `screen` and `background` fields.
#[macro_export]
#[doc(hidden)]
macro_rules! screen_settings {
    () => {
        /// What it clears to when it is the first to draw on its target.
        pub fn background(&self) -> Option<Color> {
            self.background
        }

        /// Sets what it clears to. `None` never clears.
        pub fn set_background(&mut self, background: impl Into<Option<Color>>) {
            self.background = background.into();
        }

        /// The builder form of [`set_background`](Self::set_background).
        #[must_use]
        pub fn with_background(mut self, background: impl Into<Option<Color>>) -> Self {
            self.set_background(background);
            self
        }

        /// The view that it draws through. A layer's own view applies first.
        pub fn camera(&self) -> View {
            self.screen.camera
        }

        /// Sets the camera. While it has no inverse, nothing is drawn.
        pub fn set_camera(&mut self, camera: View) {
            self.screen.camera = camera;
        }

        /// The builder form of [`set_camera`](Self::set_camera).
        #[must_use]
        pub fn with_camera(mut self, camera: View) -> Self {
            self.set_camera(camera);
            self
        }

        /// The part of the target that it draws to, if not all.
        pub fn viewport(&self) -> Option<PixelRect> {
            self.screen.viewport
        }

        /// Draws to a part of the target, as if that were all of it. Clearing still fills the whole target.
        pub fn set_viewport(&mut self, viewport: impl Into<Option<PixelRect>>) {
            self.screen.viewport = viewport.into();
        }

        /// The builder form of [`set_viewport`](Self::set_viewport).
        #[must_use]
        pub fn with_viewport(mut self, viewport: impl Into<Option<PixelRect>>) -> Self {
            self.set_viewport(viewport);
            self
        }

        /// The part of the target outside which it draws nothing.
        pub fn clip(&self) -> Option<PixelRect> {
            self.screen.clip
        }

        /// Draws nothing outside a part of the target, and moves nothing.
        pub fn set_clip(&mut self, clip: impl Into<Option<PixelRect>>) {
            self.screen.clip = clip.into();
        }

        /// The builder form of [`set_clip`](Self::set_clip).
        #[must_use]
        pub fn with_clip(mut self, clip: impl Into<Option<PixelRect>>) -> Self {
            self.set_clip(clip);
            self
        }

        /// Sets its camera, viewport and clip rectangle together.
        pub fn set_screen(&mut self, screen: Screen) {
            self.screen = screen;
        }

        /// Its camera, viewport and clip rectangle together, to map a pointer or to pick with.
        pub fn screen(&self) -> Screen {
            self.screen
        }
    };
}
