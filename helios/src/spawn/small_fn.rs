//! Closures that are stored in place, so that a plan can carry one without allocating.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Deref;

use super::{RuleStatus, Site};

/// A function, or a `move` closure that captures at most 64 bytes of `Copy` values.
///
/// Rules and plans keep it in place, so making or snapshotting one allocates nothing. A larger
/// closure is refused when the program is built.
///
/// ```
/// # use helios::spawn::Profile;
/// let loot = [0_u8; 64];
/// let _ = Profile::at_emitter([0.0, 0.0], move |site| loot[site.index]);
/// ```
///
/// ```compile_fail,E0080
/// # use helios::spawn::Profile;
/// let loot = [0_u8; 65];
/// let _ = Profile::at_emitter([0.0, 0.0], move |site| loot[site.index]);
/// ```
#[diagnostic::on_unimplemented(
    message = "this closure captures something that a spawn rule cannot keep",
    label = "it may capture only values that are `Copy`, `Send` and `Sync`",
    note = "copy out the numbers that it needs, or keep the data in the spawn system's context"
)]
pub trait SmallFn: Copy + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Copy + Send + Sync + 'static> SmallFn for T {}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Captures(MaybeUninit<[u8; 64]>);

/// A [`SmallFn`] that is kept in place, without a box. It derefs to `F`, which is a `dyn Fn`.
pub(super) struct InlineFn<F: ?Sized> {
    captures: Captures,
    /// Turns a pointer to the closure in `captures` into a pointer to `F`. It knows the closure's type.
    view: unsafe fn(*const Captures) -> *const F,
}

impl<F: ?Sized> InlineFn<F> {
    pub(super) fn new<T: SmallFn>(function: T) -> Self
    where
        F: Erases<T>,
    {
        const {
            assert!(
                size_of::<T>() <= size_of::<Captures>()
                    && align_of::<T>() <= align_of::<Captures>(),
                "a closure of a spawn rule can capture at most 64 bytes, aligned to at most 16\n\
                 help:  capture an index or a `&'static` in place of the data"
            );
        }
        let mut captures = Captures(MaybeUninit::uninit());
        // SAFETY: The assertion above shows that `captures` is large enough for a `T`, and aligned for it.
        unsafe { (&raw mut captures).cast::<T>().write(function) };
        // SAFETY:
        // - Only `deref` calls `view`, with a pointer to these captures or to a copy of them.
        // - A copy of the bytes is a valid `T` too, because `T` is `Copy`.
        Self { captures, view: |captures| F::erase(unsafe { &*captures.cast::<T>() }) }
    }
}

impl<F: ?Sized> Deref for InlineFn<F> {
    type Target = F;

    fn deref(&self) -> &F {
        // SAFETY: `new` made the two together, and the result borrows only the captures.
        unsafe { &*(self.view)(&raw const self.captures) }
    }
}

impl<F: ?Sized> Clone for InlineFn<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: ?Sized> Copy for InlineFn<F> {}

/// Sees a closure as a `dyn Fn`, which generic code cannot do by coercion.
pub(super) trait Erases<T> {
    fn erase(function: &T) -> &Self;
}

macro_rules! signatures {
    ($($name:ident<$($context:ident)?> = ($($parameter:ty),+);)*) => {$(
        pub(super) type $name<$($context,)? R> = InlineFn<dyn Fn($($parameter),+) -> R>;

        impl<T, $($context: ?Sized,)? R> Erases<T> for dyn Fn($($parameter),+) -> R
        where
            T: Fn($($parameter),+) -> R + 'static,
        {
            fn erase(function: &T) -> &Self {
                function
            }
        }
    )*};
}

signatures! {
    OfSite<> = (&mut Site);
    OfContext<C> = (&C);
    OfStatus<C> = (&RuleStatus, &C);
}
