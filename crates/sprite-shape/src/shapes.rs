use spriggan_sprite_handle::{Handle, Handles};
use spriggan_sprite_store::{Family, RecordKind, SpriteKey, Store};

use crate::{Shape, ShapeError, encode::encode, hook::allow_for, record::Head};

/// The methods that shapes add to a [`Layer`](spriggan_sprite_2d::Layer), and to a billboard system.
///
/// The sprite that shows a shape is moved, turned, scaled, tinted, put in a container and removed like any other. Among billboards,
/// a shape's units are the system's pixels if it has `pixels_per_unit`, and otherwise the world's.
///
/// # Errors
///
/// One of the shape's numbers is not finite, a length is negative, or it is over a limit.
pub trait Shapes<F: Family, T> {
    /// Adds a sprite that shows a shape, and returns its index.
    fn add_shape(&mut self, position: impl Into<F::Point>, shape: &Shape) -> Result<usize, ShapeError>
    where
        T: Default;

    /// The same, and returns its handle.
    fn spawn_shape(&mut self, position: impl Into<F::Point>, shape: &Shape) -> Result<Handle, ShapeError>
    where
        T: Default;

    /// Has a sprite that was added as a shape show another.
    fn set_shape(&mut self, sprite: impl SpriteKey, shape: &Shape) -> Result<(), ShapeError>;
}

/// An extension of a store, so that changing a shape does not allocate.
#[derive(Debug, Default)]
struct Scratch(Vec<u32>);

impl<F: Family, T> Shapes<F, T> for Store<F, T> {
    fn add_shape(&mut self, position: impl Into<F::Point>, shape: &Shape) -> Result<usize, ShapeError>
    where
        T: Default,
    {
        self.add_recorded(position.into(), |store, slot| record(store, slot, shape))
    }

    fn spawn_shape(&mut self, position: impl Into<F::Point>, shape: &Shape) -> Result<Handle, ShapeError>
    where
        T: Default,
    {
        let slot = self.add_shape(position, shape)?;
        Ok(self.handle(slot)?)
    }

    fn set_shape(&mut self, sprite: impl SpriteKey, shape: &Shape) -> Result<(), ShapeError> {
        let slot = self.index_of(sprite)?;
        self.slots().record(slot, RecordKind::Shape).ok_or(ShapeError::NotAShape)?;
        record(self, slot, shape)
    }
}

fn record<F: Family, T>(store: &mut Store<F, T>, slot: usize, shape: &Shape) -> Result<(), ShapeError> {
    let slots = store.slots_mut();
    let Scratch(mut words) = std::mem::take(slots.extension_or_default());
    encode(shape, &mut words)?;
    let head = Head::of(&words);
    slots.set_record(slot, (RecordKind::Shape, &words), head.picture.extent(), false)?;
    allow_for(slots, head.forms());
    *slots.extension_or_default() = Scratch(words);
    Ok(())
}
