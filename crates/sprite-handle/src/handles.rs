use spriggan_sprite_store::{Family, Sprite, SpriteError, SpriteKey, SpriteMut, SpriteRef, Store};

use crate::Handle;

/// The methods that handles add to layers and billboard systems. Each takes constant time.
pub trait Handles<F: Family, T> {
    /// Adds a sprite, and returns its handle.
    fn spawn(&mut self, sprite: Sprite<F::Point>) -> Result<Handle, SpriteError>
    where
        T: Default,
    {
        self.spawn_with(sprite, T::default())
    }

    /// Adds a sprite with its own value, and returns its handle.
    fn spawn_with(&mut self, sprite: Sprite<F::Point>, data: T) -> Result<Handle, SpriteError>;

    /// A sprite's handle, which is made now if it was added without one.
    fn handle(&mut self, sprite: impl SpriteKey) -> Result<Handle, SpriteError>;

    /// Whether the handle's sprite is here.
    fn contains(&self, handle: Handle) -> bool;

    /// Removes the handle's sprite and returns its value, or does nothing if that has gone already.
    fn despawn(&mut self, handle: Handle) -> Result<Option<T>, SpriteError>;
}

impl<F: Family, T> Handles<F, T> for Store<F, T> {
    fn spawn_with(&mut self, sprite: Sprite<F::Point>, data: T) -> Result<Handle, SpriteError> {
        let index = self.add_with(sprite, data)?;
        self.handle(index)
    }

    fn handle(&mut self, sprite: impl SpriteKey) -> Result<Handle, SpriteError> {
        Ok(Handle::issue(&mut self.edit(sprite)?))
    }

    fn contains(&self, handle: Handle) -> bool {
        self.index_of(handle).is_ok()
    }

    fn despawn(&mut self, handle: Handle) -> Result<Option<T>, SpriteError> {
        match self.remove(handle) {
            Err(SpriteError::DeadHandle) => Ok(None),
            removed => removed.map(Some),
        }
    }
}

/// Gives the handle of a sprite that was reached by index.
pub trait HasHandle {
    /// Its handle, if it has been given one.
    fn handle(&self) -> Option<Handle>;
}

impl<F: Family, T> HasHandle for SpriteRef<'_, F, T> {
    fn handle(&self) -> Option<Handle> {
        Handle::of(self.slots(), self.index())
    }
}

impl<F: Family, T> HasHandle for SpriteMut<'_, F, T> {
    fn handle(&self) -> Option<Handle> {
        Handle::of(self.slots(), self.index())
    }
}
