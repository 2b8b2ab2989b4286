use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};
use core::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};

use ::hecs::Entity;

use super::Edit;
use super::snapshot::Cloners;
use super::stamp::Stamp;
use super::unborn::Unborn;
use super::waiting::Backlog;
use crate::param::Mode;
use crate::store::Store;

/// The resource that holds the entities. It derefs to a [`hecs::World`](::hecs::World).
///
/// A loop with `#[derive(Clone)]` or `#[save]` tells it which components are listed under `parts(World)`,
/// and it copies or saves those. Handles, the order of iteration and the next handles stay as they were.
///
/// Putting another `World` in its place cancels the waiting edits, as [`clear`](Self::clear) does.
#[derive(Default)]
pub struct World {
    entities: ::hecs::World,
    pub(super) stamp: Stamp,
    /// Only `Edits` takes this lock, and only one system at a time has that, so nobody waits for it.
    backlog: Mutex<Backlog>,
    /// Apart from the lock, so that threads which copy one snapshot do not contend for it.
    has_edits: AtomicBool,
    pub(super) unborn: Unborn,
    pub(super) listed: OnceLock<Arc<Listed>>,
    /// Room for the handles that `clone_from` compares, which is kept for the next time.
    pub(super) scratch: Vec<Entity>,
}

/// What a world has been told of its parts.
#[derive(Clone, Default)]
pub(super) struct Listed {
    pub(super) cloners: Cloners,
    #[cfg(feature = "save")]
    pub(super) savers: super::columns::Savers,
}

impl World {
    /// Makes one without entities.
    pub fn new() -> Self {
        Self::default()
    }

    /// Despawns every entity, and cancels the waiting edits. Unlike hecs's own `clear`, it leaves the old
    /// handles dead, so that none of them comes to name a new entity.
    pub fn clear(&mut self) {
        let (backlog, world, unborn) = self.open();
        while backlog.queued.cancel_first(world, unborn)
            || backlog.direct.cancel_first(world, unborn)
        {}
        world.flush();
        let all: Vec<_> = world.query_mut::<Entity>().into_iter().collect();
        // From the end, so that no row has to move.
        all.into_iter().rev().for_each(|entity| world.despawn(entity).unwrap_or_default());
        *self.has_edits.get_mut() = false;
    }

    /// Prepares for a change of the entities.
    #[inline]
    fn open(&mut self) -> (&mut Backlog, &mut ::hecs::World, &mut Unborn) {
        let backlog = self.backlog.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.stamp.erase();
        if backlog.report_spawns(&mut self.unborn) {
            self.entities.flush();
        }
        (backlog, &mut self.entities, &mut self.unborn)
    }

    #[inline]
    pub(crate) fn apply_next(&mut self, Edit(ticket): Edit) {
        let (backlog, world, unborn) = self.open();
        // These have missed their commands, while another world stood in for this one.
        while backlog.queued.first_ticket().is_some_and(|first| first < ticket) {
            backlog.queued.cancel_first(world, unborn);
        }
        if backlog.queued.first_ticket() == Some(ticket) {
            backlog.queued.apply_first(world, unborn);
        }
        *self.has_edits.get_mut() = !backlog.is_empty();
    }

    /// Leaving [`Mode::Direct`] carries out the edits that were made in it.
    pub(super) fn set_mode(&mut self, mode: Mode) {
        let backlog = self.backlog.get_mut().unwrap_or_else(PoisonError::into_inner);
        let before = core::mem::replace(&mut backlog.mode, mode);
        if mode == Mode::Direct || backlog.is_empty() {
            return;
        }
        let (backlog, world, unborn) = self.open();
        if before == Mode::Queued {
            // A manager has put this world in the place of the one that was in direct mode.
            while backlog.queued.apply_first(world, unborn) {}
        }
        unborn.expect_changes();
        while backlog.direct.apply_first(world, unborn) {}
        *self.has_edits.get_mut() = !backlog.is_empty();
    }

    /// For an `Edits` that is about to add one.
    pub(super) fn begin_edits(&self) -> MutexGuard<'_, Backlog> {
        self.has_edits.store(true, Ordering::Relaxed);
        let mut backlog = match self.backlog.try_lock() {
            Ok(backlog) => backlog,
            // A system has panicked between two edits, each of which is whole.
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                panic!("another `Edits` of this world was never dropped")
            }
        };
        backlog.begin_call();
        backlog
    }

    pub(super) fn has_edits(&self) -> bool {
        self.has_edits.load(Ordering::Relaxed)
    }

    /// Forgets the waiting edits, before all the entities are replaced.
    pub(super) fn discard_edits(&mut self) {
        if core::mem::take(self.has_edits.get_mut()) {
            // A new lock, in case an `Edits` was forgotten with the old one.
            self.backlog = Mutex::default();
            self.unborn = Unborn::default();
        }
    }

    pub(super) fn listed(&self) -> &Listed {
        static NONE: LazyLock<Arc<Listed>> = LazyLock::new(Arc::default);
        self.listed.get().unwrap_or_else(|| &NONE)
    }

    pub(super) fn listed_mut(&mut self) -> &mut Listed {
        self.listed.get_or_init(Arc::default);
        Arc::make_mut(self.listed.get_mut().expect("it has just been set"))
    }
}

impl Store for World {
    #[cfg(feature = "save")]
    fn skip_part(&mut self, part: core::any::TypeId, name: &'static str) {
        self.listed_mut().savers.insert(part, super::columns::Saver { name, codec: None });
    }

    #[inline]
    fn recall_parts(&self, tell: fn(&mut Self)) {
        self.listed.get_or_init(|| {
            let mut blank = Self::new();
            tell(&mut blank);
            blank.listed.take().unwrap_or_default()
        });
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
        let (_, world, unborn) = self.open();
        unborn.expect_changes();
        world
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("len", &self.len()).finish_non_exhaustive()
    }
}
