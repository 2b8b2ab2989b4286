//! Lets the loop carry out a store's edits at once, where no flush of commands would follow them.
//!
//! That is so for the edits of managers, and for those of a function that is given to `run`.

use core::marker::PhantomData;

use crate::blueprint::SlotId;
#[cfg(feature = "hecs")]
use {super::NothingLent, super::Param, crate::system::Signature};

/// When a store carries out the edits that it is given.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Each in the turn of its command.
    #[default]
    Queued,
    /// All together, when this mode ends.
    Direct,
}

/// How a loop reaches a store whose type it does not know.
pub struct Editing {
    #[cfg_attr(not(feature = "dynamic"), allow(dead_code, reason = "only a twin goes by slots"))]
    pub(crate) slot: SlotId,
    /// Gives the address of the store, from that of the engine.
    pub(crate) find: unsafe fn(*mut ()) -> *mut (),
    pub(crate) set_mode: unsafe fn(*mut (), Mode),
}

impl Editing {
    /// Calls `work`, and then carries out the edits that it has made, also if it panics.
    ///
    /// # Safety
    ///
    /// `store` is the address of the store, and nothing borrows it before `work` or after.
    #[inline]
    pub(crate) unsafe fn directly<R>(&self, store: *mut (), work: impl FnOnce() -> R) -> R {
        struct Finish<'a>(&'a Editing, *mut ());

        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                // SAFETY: `work` has ended, so nothing borrows the store.
                unsafe { (self.0.set_mode)(self.1, Mode::Queued) };
            }
        }

        // SAFETY: `work` has not begun, so nothing borrows the store.
        unsafe { (self.set_mode)(store, Mode::Direct) };
        let _finish = Finish(self, store);
        work()
    }
}

/// Stands for `run` calling the function `F` with the parameters `P`.
pub struct HostCall<F, P>(PhantomData<(F, P)>);

/// A call whose function keeps none of its parameters, neither in its result nor in what it captures.
///
/// `run` changes the store after such a call, while the caller's borrow of the loop still lasts.
///
/// # Safety
///
/// The function accepts its parameters for every lifetime, with one type of result.
#[cfg(feature = "hecs")]
pub unsafe trait EndsItsBorrows<L> {}

// SAFETY: The bound says so.
#[cfg(feature = "hecs")]
unsafe impl<L, F, P, R> EndsItsBorrows<L> for HostCall<F, P> where
    F: for<'a> CalledFor<'a, L, P, Output = R>
{
}

/// A function that takes the parameters `P`, borrowed for `'a`.
#[cfg(feature = "hecs")]
pub trait CalledFor<'a, L, P> {
    type Output;
}

#[cfg(feature = "hecs")]
impl<'a, L, P: Param<'a, L, NothingLent>, F: Signature<P::Item>> CalledFor<'a, L, P> for F {
    type Output = F::Output;
}
