//! Where a buffer keeps its values: on the heap, or inside the loop itself.
//!
//! The macro chooses among these types for each channel, so that the choice costs nothing at run time.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use super::block::{Block, MaybeBlock};

mod sealed {
    pub trait Sealed {}
}

/// The place of one buffer. It is sealed, because a buffer trusts `Array<T>` to hold `INLINE` values.
pub trait Room: sealed::Sealed + 'static {
    /// How many values fit inside the loop, or `None` if they are on the heap.
    const INLINE: Option<usize>;
    /// The memory for the values inside the loop.
    type Array<T>;
    /// What the buffer stores to find its values on the heap.
    type Block: MaybeBlock;
}

/// Room on the heap, which can grow.
pub struct Heap;

/// Room inside the loop for `N` values, aligned at least as `Alignment` is.
pub struct Inline<const N: usize, Alignment = ()>(PhantomData<Alignment>);

#[repr(C)]
pub struct AlignedArray<T, const N: usize, Alignment>([Alignment; 0], [MaybeUninit<T>; N]);

impl sealed::Sealed for Heap {}

impl Room for Heap {
    const INLINE: Option<usize> = None;
    type Array<T> = ();
    type Block = Block;
}

impl<const N: usize, Alignment> sealed::Sealed for Inline<N, Alignment> {}

impl<const N: usize, Alignment: 'static> Room for Inline<N, Alignment> {
    const INLINE: Option<usize> = Some(N);
    type Array<T> = AlignedArray<T, N, Alignment>;
    type Block = ();
}

/// The places of all that an event's channel holds.
pub trait Rooms: sealed::Sealed + 'static {
    /// Whether the channel can keep track of cursors and fixed steps.
    const TRACKS: bool;
    /// The place of the buffer that writers push to.
    type Pending: Room;
    /// The place of the other buffer.
    type Visible: Room;
    /// The place of the cursors.
    type Cursors: Room;
    /// One `T` if the channel `TRACKS`, and otherwise no memory at all.
    type IfTracks<T>: DerefMut<Target = T>;
}

impl Rooms for Heap {
    const TRACKS: bool = true;
    type Pending = Self;
    type Visible = Self;
    type Cursors = Self;
    type IfTracks<T> = ZeroOrOne<T, 1>;
}

/// Rooms of these lengths inside the loop.
pub struct InlineEvents<const PENDING: usize, const VISIBLE: usize, const CURSORS: usize>;

impl<const P: usize, const V: usize, const C: usize> sealed::Sealed for InlineEvents<P, V, C> {}

impl<const P: usize, const V: usize, const C: usize> Rooms for InlineEvents<P, V, C> {
    const TRACKS: bool = true;
    type Pending = Inline<P>;
    type Visible = Inline<V>;
    type Cursors = Inline<C>;
    type IfTracks<T> = ZeroOrOne<T, 1>;
}

/// The rooms `R`, for a channel that only ever swaps two batches.
pub struct Plain<R>(PhantomData<R>);

impl<R> sealed::Sealed for Plain<R> {}

impl<R: Rooms> Rooms for Plain<R> {
    const TRACKS: bool = false;
    type Pending = R::Pending;
    type Visible = R::Visible;
    type Cursors = R::Cursors;
    type IfTracks<T> = ZeroOrOne<T, 0>;
}

/// Like an `Option`, but decided by the type. If `N` is 1, a pointer to it points to its `T`.
#[repr(transparent)]
pub struct ZeroOrOne<T, const N: usize>([T; N]);

impl<T, const N: usize> Deref for ZeroOrOne<T, N> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        if let [value] = self.0.as_slice() { value } else { untracked() }
    }
}

impl<T, const N: usize> DerefMut for ZeroOrOne<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        if let [value] = self.0.as_mut_slice() { value } else { untracked() }
    }
}

#[cold]
pub(super) fn untracked() -> ! {
    unreachable!("the macro makes a channel plain only if it cannot need tracking")
}
