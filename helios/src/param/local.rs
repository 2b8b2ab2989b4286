//! `Local<T>`, and what a loop must know to keep one whose type it cannot name.

use core::alloc::Layout;
use core::fmt;
use core::ops::{Deref, DerefMut};

use super::{CrossesThreads, Needs, Param, Source};

/// A value that one listing of a system keeps from call to call. It starts at `T::default()`.
///
/// `T` is `Send` and `'static`, and also `Clone` and `Sync` if the loop derives `Clone`.
/// With `#[save]` it is `Sync` and has `serde`, unless it is skipped.
/// `#[reset(MASK)]` on an entry, a pass or a phase starts it again when a state is entered.
///
/// ```
/// use helios::Local;
/// use helios::prelude::*;
///
/// fn blink(mut on: Local<bool>, lamp: &mut String) {
///     *on = !*on;
///     lamp.push(if *on { '*' } else { '.' });
/// }
///
/// gameloop! {
///     resources { String }
///     main { pass { blink } }
/// }
///
/// let mut game = GameLoop::new();
/// (0..3).for_each(|_| game.update(Duration::ZERO));
/// assert_eq!(game.resource::<String>(), "*.*");
/// ```
#[repr(transparent)]
pub struct Local<'a, T>(pub(crate) &'a mut T);

impl<T> Deref for Local<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for Local<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Local<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

// SAFETY: It asks for the one value that it lists.
unsafe impl<'w, L, X, K, T: Kept<K>> Param<'w, L, X, K> for Local<'_, T> {
    type Item = Local<'w, T>;

    const NEEDS: &'static Needs = &Needs::Local(T::KIND);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: The value was made from `T::KIND` for this parameter of this listing alone.
        Local(unsafe { &mut *source.local() })
    }
}

// SAFETY: It is a `&mut T`.
#[diagnostic::do_not_recommend]
unsafe impl<T: Send> CrossesThreads for Local<'_, T> {}

/// How to make, reset, copy and drop a `Local`'s value. Each function takes pointers to that type.
pub struct LocalKind {
    pub(crate) layout: Layout,
    /// Writes the default to a place that holds no value.
    pub(crate) create: unsafe fn(*mut ()),
    pub(crate) reset: unsafe fn(*mut ()),
    pub(crate) destroy: unsafe fn(*mut ()),
    pub(crate) copying: Option<Copying>,
    #[cfg(feature = "save")]
    pub(crate) saving: Option<super::Saving>,
}

#[derive(Clone, Copy)]
pub(crate) struct Copying {
    /// Writes a clone of the second to the first, which holds no value.
    pub(crate) clone: unsafe fn(*mut (), *const ()),
    pub(crate) clone_from: unsafe fn(*mut (), *const ()),
}

impl LocalKind {
    const fn of<T: Default>() -> Self {
        Self {
            layout: Layout::new::<T>(),
            // SAFETY: The place has the layout of a `T`.
            create: |place| unsafe { place.cast::<T>().write(T::default()) },
            // SAFETY: The place holds a `T`, before and after, even if its destructor panics.
            reset: |place| unsafe { *place.cast::<T>() = T::default() },
            // SAFETY: The place holds a `T`, which is not used again.
            destroy: |place| unsafe { place.cast::<T>().drop_in_place() },
            copying: None,
            #[cfg(feature = "save")]
            saving: None,
        }
    }

    const fn cloned<T: Clone>(self) -> Self {
        let copying = Copying {
            // SAFETY: The source holds a `T`, and the place has room for one.
            clone: |place, source| unsafe {
                place.cast::<T>().write((*source.cast::<T>()).clone());
            },
            // SAFETY: Both hold a `T`, in different loops.
            clone_from: |place, source| unsafe { (*place.cast::<T>()).clone_from(&*source.cast()) },
        };
        Self { copying: Some(copying), ..self }
    }
}

/// The `K` of a loop that derives `Clone`.
pub struct Cloned;

/// A type that a `Local` can hold where `K` is asked of it: `()` for nothing more, or [`Cloned`].
///
/// # Safety
///
/// `KIND` is this type's. The type is `Send`, and also `Sync` if `KIND` can read it through `&`.
pub unsafe trait Kept<K>: 'static {
    /// The functions that handle a value of this type.
    const KIND: &'static LocalKind;
}

// SAFETY: `LocalValue` is `Send`.
unsafe impl<T: LocalValue> Kept<()> for T {
    const KIND: &'static LocalKind = &LocalKind::of::<T>();
}

// SAFETY: `LocalValue` is `Send`, and `LocalSnapshot` is `Sync`.
unsafe impl<T: LocalValue + LocalSnapshot> Kept<Cloned> for T {
    const KIND: &'static LocalKind = &LocalKind::of::<T>().cloned::<T>();
}

#[diagnostic::on_unimplemented(
    message = "a `Local` cannot hold `{Self}`, which must be `Default` and `Send`",
    label = "this system takes `Local<{Self}>`",
    note = "a `Local` starts at its type's default: derive `Default`, or take `Local<Option<{Self}>>`",
    note = "a value that is not `Send` belongs under `resources {{ .. }}`"
)]
pub trait LocalValue: Default + Send + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Default + Send + 'static> LocalValue for T {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Clone` and `Sync`, because it is in a `Local` of a loop that derives `Clone`",
    label = "a snapshot would have to copy this system's `Local<{Self}>`",
    note = "derive `Clone` for `{Self}`"
)]
pub trait LocalSnapshot: Clone + Sync {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Sync> LocalSnapshot for T {}
