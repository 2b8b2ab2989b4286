//! A system in a plugin's list, which its user may place in a serial pass or in a parallel one.
//!
//! It can go in a parallel pass only if it meets that pass's bounds. `probe` cannot tell, since no path
//! names the type of a function. So the macro passes a closure that calls `__threads` on a
//! [`Candidate`], whose types are inferred. Method lookup tries [`OnAnyThread`] first, and borrows the
//! receiver to reach [`OnOwnThread`] only if that does not apply. The closure's result type is the answer.

use core::marker::PhantomData;

use super::{Code, Entry, Lister, Shim};
use crate::blueprint::Place;
use crate::compiled::Loop;
use crate::compiled::uses::Params;
use crate::frame::Failure;
use crate::param::CrossesThreads;
use crate::system::{Returns, Signature};
use crate::util::always_copy;

/// The system `F` with the parameters `P`, as the receiver of `__threads`.
pub struct Candidate<F, P>(PhantomData<(F, P)>);

/// The answer for a system that may run in a parallel pass.
pub struct AnyThread;

/// The answer for one that must stay on the loop's thread.
pub struct OwnThread;

pub trait OnAnyThread: Sized {
    fn __threads(self) -> AnyThread {
        AnyThread
    }
}

impl<F: Signature<P, Output: Send>, P: CrossesThreads> OnAnyThread for Candidate<F, P> {}

pub trait OnOwnThread: Sized {
    fn __threads(self) -> OwnThread {
        OwnThread
    }
}

impl<F, P> OnOwnThread for &Candidate<F, P> {}

/// What a system is called through in a parallel pass.
pub struct ParallelShims<L: Loop> {
    pub(super) shim: Shim<L, Option<Failure>>,
    #[cfg(feature = "dynamic")]
    pub(super) bound: crate::binding::Shim,
}

always_copy!([L: Loop] ParallelShims<L>);

/// Turns an answer into the shims for a parallel pass, or into none.
///
/// # Safety
///
/// `JOB` calls `F`, as this lister would in a parallel pass.
pub unsafe trait Threads<'w, L: Loop, X, O, K, F, P> {
    const JOB: Option<ParallelShims<L>>;
}

// SAFETY: It has no job.
unsafe impl<L: Loop, X, O, K, F, P> Threads<'_, L, X, O, K, F, P> for OwnThread {
    const JOB: Option<ParallelShims<L>> = None;
}

// SAFETY: The bounds and the shims are those of `Lister::parallel`.
unsafe impl<'w, L: Loop, X, O, K, F, P> Threads<'w, L, X, O, K, F, P> for AnyThread
where
    F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
    P: Params<'w, L, X, K> + CrossesThreads,
{
    const JOB: Option<ParallelShims<L>> = Some(ParallelShims {
        shim: Lister::<'w, L, X, O, K>::call_job::<F, P>,
        #[cfg(feature = "dynamic")]
        bound: Lister::<'w, L, X, O, K>::bound_job::<F, P>,
    });
}

impl<'w, L: Loop, X, O, K> Lister<'w, L, X, O, K> {
    /// A system in a plugin's list. The last argument is never called: its type is the answer.
    pub const fn listed<F, P, T>(
        place: Place,
        name: &'static str,
        function: F,
        _: impl Copy + FnOnce(Candidate<F, P>) -> T,
    ) -> Entry<L, Lister<'w, L, X, O>>
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Params<'w, L, X, K>,
        T: Threads<'w, L, X, O, K, F, P>,
    {
        let mut entry = Self::system(place, name, function);
        if let Some(job) = T::JOB {
            entry.call.code = Code::Either(entry.call.system(), job);
        }
        entry
    }
}
