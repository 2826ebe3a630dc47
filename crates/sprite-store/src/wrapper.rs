/// What every public wrapper of a [`Store`](crate::Store) has: the store's own methods, builders for its settings, and
/// lending. The wrapper is a tuple struct over `Store<$family, T>`.
#[macro_export]
#[doc(hidden)]
macro_rules! store_wrapper {
    ($wrapper:ident, $family:ty) => {
        impl<T> $wrapper<T> {
            /// The builder form of [`set_blend`](Store::set_blend).
            #[must_use]
            pub fn with_blend(mut self, blend: $crate::Blend) -> Self {
                self.set_blend(blend);
                self
            }

            /// The builder form of [`set_order`](Store::set_order).
            #[must_use]
            pub fn with_order(mut self, order: i32) -> Self {
                self.set_order(order);
                self
            }

            /// The builder form of [`set_sampling`](Store::set_sampling).
            #[must_use]
            pub fn with_sampling(mut self, sampling: ::spriggan_sprite_atlas::Sampling) -> Self {
                self.set_sampling(sampling);
                self
            }

            /// The builder form of [`set_pivot`](Store::set_pivot).
            pub fn with_pivot(
                mut self,
                pivot: impl Into<::spriggan_engine_core::Vec2>,
            ) -> Result<Self, $crate::SpriteError> {
                self.set_pivot(pivot).map(|()| self)
            }
        }

        impl<T> ::std::ops::Deref for $wrapper<T> {
            type Target = $crate::Store<$family, T>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<T> ::std::ops::DerefMut for $wrapper<T> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl<T> ::spriggan_engine_core::Lend<$crate::Slots<$family>> for $wrapper<T> {
            fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a $crate::Slots<$family>)) {
                visit(self.slots());
            }
        }

        impl<T> ::spriggan_engine_core::LendMut<$crate::Slots<$family>> for $wrapper<T> {
            fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut $crate::Slots<$family>)) {
                visit(self.slots_mut());
            }
        }
    };
}
