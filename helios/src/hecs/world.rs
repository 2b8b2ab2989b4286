use alloc::sync::Arc;
use core::fmt;
use core::ops::{Deref, DerefMut};
use core::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use super::Edit;
use super::snapshot::Cloners;
use super::stamp::Stamp;
use super::waiting::Waiting;
use crate::store::Store;

/// The resource that holds the entities. It derefs to a [`hecs::World`](::hecs::World).
///
/// A loop with `#[derive(Clone)]` or `#[save]` tells it which components are listed under `parts(World)`,
/// and it copies or saves those. Handles, the order of iteration and the next handles stay as they were.
/// A new `World` knows no parts, so empty a loop's own with `clear` rather than replace it.
#[derive(Default)]
pub struct World {
    entities: ::hecs::World,
    pub(super) stamp: Stamp,
    /// Only `Edits` takes this lock, and only one system at a time has that, so nobody waits for it.
    waiting: Mutex<Waiting>,
    /// Apart from the lock, so that threads which copy one snapshot do not contend for it.
    has_edits: AtomicBool,
    pub(super) cloners: Arc<Cloners>,
    #[cfg(feature = "save")]
    pub(super) savers: Arc<super::saving::Savers>,
}

impl World {
    /// Makes one without entities.
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub(crate) fn apply_next(&mut self, _: Edit) {
        let waiting = self.waiting.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.stamp.erase();
        waiting.apply_next(&mut self.entities);
        *self.has_edits.get_mut() = !waiting.is_empty();
    }

    /// For an `Edits` that is about to add one.
    pub(super) fn begin_edits(&self) -> MutexGuard<'_, Waiting> {
        self.has_edits.store(true, Ordering::Relaxed);
        match self.waiting.try_lock() {
            Ok(waiting) => waiting,
            // A system has panicked between two edits, each of which is whole.
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                panic!("another `Edits` of this world was never dropped")
            }
        }
    }

    pub(super) fn learn_parts_from(&mut self, source: &Self) {
        self.cloners.clone_from(&source.cloners);
        #[cfg(feature = "save")]
        self.savers.clone_from(&source.savers);
    }

    pub(super) fn has_edits(&self) -> bool {
        self.has_edits.load(Ordering::Relaxed)
    }

    pub(super) fn discard_edits(&mut self) {
        if core::mem::take(self.has_edits.get_mut()) {
            // A new lock, in case an `Edits` was forgotten with the old one.
            self.waiting = Mutex::default();
        }
    }
}

impl Store for World {
    #[cfg(feature = "save")]
    fn skip_part(&mut self, part: core::any::TypeId, name: &'static str) {
        Arc::make_mut(&mut self.savers).insert(part, super::saving::Saver::skipping(name));
    }
}

impl Deref for World {
    type Target = ::hecs::World;

    #[inline]
    fn deref(&self) -> &::hecs::World {
        &self.entities
    }
}

impl DerefMut for World {
    #[inline]
    fn deref_mut(&mut self) -> &mut ::hecs::World {
        self.stamp.erase();
        &mut self.entities
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("len", &self.len()).finish_non_exhaustive()
    }
}
