//! What the clones of an atlas share, and the claims that keep its bundles in it.

use std::sync::Arc;
#[cfg(feature = "streaming")]
use std::sync::{
    Weak,
    atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
};

use spriggan_engine_core::{Lock, Resource};

#[cfg(feature = "streaming")]
use crate::streaming::ledger::HashMap;
use crate::{AtlasContents, AtlasId, Sampling};

pub(crate) struct Shared {
    pub(crate) id: AtlasId,
    /// Copied on write, so that readers hold a snapshot and never a lock.
    pub(crate) contents: Lock<Arc<AtlasContents>>,
    pub(crate) dependents: Lock<Vec<Box<dyn Resource>>>,
    /// By serial. Dropping a claim takes this lock and that of the contents, so none is dropped under either.
    #[cfg(feature = "streaming")]
    pub(crate) bundles: Lock<HashMap<u32, Listing>>,
    /// Moves on whenever a store has something to catch up with: a bundle has lost its owner, or a frame its size.
    #[cfg(feature = "streaming")]
    pub(crate) epoch: AtomicU64,
}

impl Shared {
    pub(crate) fn new(sampling: Sampling) -> Self {
        let id = AtlasId::unique();
        Self {
            id,
            contents: Lock::new(Arc::new(AtlasContents::new(id, sampling))),
            dependents: Lock::default(),
            #[cfg(feature = "streaming")]
            bundles: Lock::default(),
            #[cfg(feature = "streaming")]
            epoch: AtomicU64::new(0),
        }
    }

    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut AtlasContents) -> T) -> T {
        let mut current = self.contents.lock();
        let contents = Arc::make_mut(&mut current);
        contents.revision += 1;
        change(contents)
    }

    #[cfg(feature = "streaming")]
    pub(crate) fn tell_stores(&self) {
        self.epoch.fetch_add(1, SeqCst);
    }
}

#[cfg(feature = "streaming")]
pub(crate) struct Listing {
    pub(crate) bundle: Weak<Bundle>,
    /// Where the atlas itself owns it, as it does whatever a program adds directly.
    pub(crate) owner: Option<Arc<Owner>>,
}

/// Its owner has a share of this, and so does each store that shows one of its frames. With the last, its pages go and
/// its indices are free.
#[cfg(feature = "streaming")]
pub(crate) struct Bundle {
    shared: Weak<Shared>,
    pub(crate) serial: u32,
    pub(crate) is_orphan: AtomicBool,
    /// Its pages have gone early. Its indices stay taken, so that no sprite comes to show another picture.
    pub(crate) is_removed: AtomicBool,
}

#[cfg(feature = "streaming")]
impl Drop for Bundle {
    fn drop(&mut self) {
        if let Some(shared) = self.shared.upgrade() {
            shared.bundles.lock().remove(&self.serial);
            shared.change(|contents| contents.free_bundle(self.serial));
        }
    }
}

/// The one claim on a bundle that is not for showing it.
#[cfg(feature = "streaming")]
pub(crate) struct Owner(pub(crate) Arc<Bundle>);

#[cfg(feature = "streaming")]
impl Owner {
    pub(crate) fn of_new_bundle(shared: &Arc<Shared>) -> Self {
        let serial = shared.change(|contents| {
            let serial = contents.ledger.next_serial();
            contents.ledger.members(serial);
            serial
        });
        let (is_orphan, is_removed) = Default::default();
        let bundle = Arc::new(Bundle { shared: Arc::downgrade(shared), serial, is_orphan, is_removed });
        shared.bundles.lock().insert(serial, Listing { bundle: Arc::downgrade(&bundle), owner: None });
        Self(bundle)
    }
}

#[cfg(feature = "streaming")]
impl Drop for Owner {
    fn drop(&mut self) {
        self.0.is_orphan.store(true, SeqCst);
        self.0.shared.upgrade().inspect(|shared| shared.tell_stores());
    }
}
