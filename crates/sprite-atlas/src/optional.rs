use std::{any::Any, fmt, marker::PhantomData, sync::Arc};

/// A shared value that most programs never have. Its type is erased, so that those link none of the code that clones
/// and drops it.
pub(crate) struct Optional<T>(Option<Arc<dyn Any + Send + Sync>>, PhantomData<fn() -> T>);

impl<T: Any + Send + Sync> Optional<T> {
    pub(crate) const NONE: Self = Self(None, PhantomData);

    pub(crate) fn new(value: T) -> Self {
        Self(Some(Arc::new(value)), PhantomData)
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<&T> {
        self.0.as_deref()?.downcast_ref()
    }

    /// Makes it first if there is none, and copies it if it is shared.
    pub(crate) fn make_mut(&mut self) -> &mut T
    where
        T: Clone + Default,
    {
        if self.0.as_mut().and_then(Arc::get_mut).is_none() {
            *self = Self::new(self.get().cloned().unwrap_or_default());
        }
        let value = self.0.as_mut().and_then(Arc::get_mut).and_then(|value| value.downcast_mut());
        value.unwrap_or_else(|| unreachable!("it is a `T`, and was just made unshared"))
    }
}

impl<T> Clone for Optional<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: Any + Send + Sync + fmt::Debug> fmt::Debug for Optional<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
