//! A system in a plugin's list, which its user may place in a serial pass or in a parallel one.
//!
//! It can go in a parallel pass only if it meets that pass's bounds. Method lookup finds out: it tries
//! [`MayCross`] first, and takes [`Stays`] only where that does not apply.

use core::marker::PhantomData;

use super::{Code, Entry, Lister, Shim};
use crate::blueprint::Place;
use crate::compiled::Loop;
use crate::compiled::uses::Params;
use crate::frame::Failure;
use crate::param::CrossesThreads;
use crate::system::{Returns, Signature};

pub struct Probe<F, P>(PhantomData<(F, P)>);

pub struct AnyThread;

pub struct OwnThread;

pub trait MayCross: Sized {
    fn __threads(self) -> AnyThread {
        AnyThread
    }
}

impl<F: Signature<P, Output: Send>, P: CrossesThreads> MayCross for Probe<F, P> {}

pub trait Stays: Sized {
    fn __threads(self) -> OwnThread {
        OwnThread
    }
}

impl<F, P> Stays for &Probe<F, P> {}

/// What a system is called through in a parallel pass.
pub struct Job<L: Loop> {
    pub(super) shim: Shim<L, Option<Failure>>,
    #[cfg(feature = "dynamic")]
    pub(super) bound: crate::binding::Shim,
}

impl<L: Loop> Clone for Job<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Loop> Copy for Job<L> {}

/// # Safety
///
/// `JOB` calls `F`, as this lister would in a parallel pass.
pub unsafe trait Threads<'w, L: Loop, X, O, K, F, P> {
    const JOB: Option<Job<L>>;
}

// SAFETY: It has no job.
unsafe impl<L: Loop, X, O, K, F, P> Threads<'_, L, X, O, K, F, P> for OwnThread {
    const JOB: Option<Job<L>> = None;
}

// SAFETY: The bounds and the shims are those of `Lister::parallel`.
unsafe impl<'w, L: Loop, X, O, K, F, P> Threads<'w, L, X, O, K, F, P> for AnyThread
where
    F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
    P: Params<'w, L, X, K> + CrossesThreads,
{
    const JOB: Option<Job<L>> = Some(Job {
        shim: Lister::<'w, L, X, O, K>::call_job::<F, P>,
        #[cfg(feature = "dynamic")]
        bound: Lister::<'w, L, X, O, K>::bound_job::<F, P>,
    });
}

impl<'w, L: Loop, X, O, K> Lister<'w, L, X, O, K> {
    pub const fn listed<F, P, T>(
        place: Place,
        name: &'static str,
        function: F,
        _: impl Copy + FnOnce(Probe<F, P>) -> T,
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
