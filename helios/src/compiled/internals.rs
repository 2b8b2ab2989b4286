//! What every loop has beside its resources and channels.

use core::marker::PhantomData;

use super::locals::Locals;
use super::{Loop, Snapshot};
use crate::channel::{CommandKind, CommandLog};
use crate::frame::{Status, Workload};
use crate::state::settle;
use crate::time::Time;
use crate::util::by_value;

/// A field of the loop's storage. Safe code outside this crate can neither make nor borrow one, and
/// so cannot make a storage.
pub struct Internals<L: Loop> {
    pub(crate) states: L::States,
    pub(crate) clocks: L::Clocks,
    pub(crate) log: Log<L>,
    pub(crate) locals: Locals<L>,
    pub(crate) workloads: L::Workloads,
    pub(crate) time: Time,
    pub(crate) status: Status,
}

/// An array with a [`Workload`] for each parallel pass.
pub trait Workloads: AsMut<[Workload]> + Copy {
    const NEW: Self;
}

impl<const N: usize> Workloads for [Workload; N] {
    const NEW: Self = [Workload::NEW; N];
}

pub(crate) type Log<L> = CommandLog<<L as Loop>::Records, <L as Loop>::Sides, Kinds<L>>;

/// Gives the log `L::COMMANDS` without storing a pointer to it.
pub struct Kinds<L>(PhantomData<fn() -> L>);

impl<L> Clone for Kinds<L> {
    fn clone(&self) -> Self {
        Self(PhantomData)
    }
}

impl<L: Loop> AsRef<[CommandKind]> for Kinds<L> {
    #[inline(always)]
    fn as_ref(&self) -> &[CommandKind] {
        L::COMMANDS
    }
}

impl<L: Loop> Internals<L> {
    /// # Safety
    ///
    /// - Each state cell was made for the type of its own state.
    /// - The value goes into a storage whose channels and queues are new, each made for its own slot.
    #[inline]
    pub unsafe fn new(states: L::States, clocks: L::Clocks) -> Self {
        // SAFETY: `write` writes every field, and asks the same as this function does.
        unsafe { by_value(|this| Self::write(this, states, clocks)) }
    }

    /// Like [`new`](Self::new), in place.
    ///
    /// # Safety
    ///
    /// As for `new`, and `this` is valid for writes.
    #[inline]
    pub unsafe fn write(this: *mut Self, mut states: L::States, clocks: L::Clocks) {
        if const { !L::ANALYSIS.blueprint.parents.is_empty() } {
            settle(states.as_mut(), const { L::ANALYSIS.blueprint.parents });
        }
        // SAFETY: `this` is valid for writes, and each field is written once. The assigned ones have no
        // destructors. The log has the shape and the kinds of the queues that the caller vouches for.
        unsafe {
            (&raw mut (*this).locals).write(Locals::new());
            CommandLog::write(&raw mut (*this).log, L::LOG, Kinds(PhantomData));
            ((*this).states, (*this).clocks) = (states, clocks);
            (*this).workloads = L::Workloads::NEW;
            ((*this).time, (*this).status) = (Time::default(), Status::New);
        }
    }
}

impl<L: Snapshot> Clone for Internals<L> {
    fn clone(&self) -> Self {
        let mut log = self.log.alike();
        if const { !L::COMMANDS.is_empty() } {
            // SAFETY: Both logs are of this loop, and so are the cloners.
            unsafe { log.copy_from(&self.log, L::CLONERS) };
        }
        Self { log, locals: self.locals.clone(), ..*self }
    }

    /// It ends by taking the source's status, so it must be the last part of a loop to be restored.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.locals.clone_from(&source.locals);
        if const { !L::COMMANDS.is_empty() } {
            // SAFETY: Both logs are of this loop, and so are the cloners.
            unsafe { self.log.copy_from(&source.log, L::CLONERS) };
        }
        (self.states, self.clocks, self.time) = (source.states, source.clocks, source.time);
        self.status = source.status;
    }
}
