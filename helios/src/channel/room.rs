//! Where a buffer keeps its values: on the heap, or inside the loop itself.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::block::{Block, MaybeBlock};
use super::optional::{Absent, Optional, Present};

mod sealed {
    pub trait Sealed {}
}

/// Sealed, because a buffer trusts `Array<T>` to have room for `INLINE` values.
pub trait Room: sealed::Sealed + 'static {
    const INLINE: Option<usize>;
    type Array<T>;
    type Block: MaybeBlock;
}

pub struct Heap;

/// Room for `N` values, aligned at least as `Alignment` is.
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

/// The rooms of an event channel's three buffers.
pub trait Rooms: sealed::Sealed + 'static {
    type Pending: Room;
    type Visible: Room;
    type Cursors: Room;
    /// Holds what only a stream needs, or events that wait or come in fixed steps.
    type Part<T>: Optional<T>;
}

impl Rooms for Heap {
    type Pending = Self;
    type Visible = Self;
    type Cursors = Self;
    type Part<T> = Present<T>;
}

/// The rooms `R`, for a channel that only ever swaps two batches.
pub struct Plain<R>(PhantomData<R>);

impl<R> sealed::Sealed for Plain<R> {}

impl<R: Rooms> Rooms for Plain<R> {
    type Pending = R::Pending;
    type Visible = R::Visible;
    type Cursors = R::Cursors;
    type Part<T> = Absent<T>;
}

pub struct InlineEvents<const PENDING: usize, const VISIBLE: usize, const CURSORS: usize>;

impl<const P: usize, const V: usize, const M: usize> sealed::Sealed for InlineEvents<P, V, M> {}

impl<const P: usize, const V: usize, const M: usize> Rooms for InlineEvents<P, V, M> {
    type Pending = Inline<P>;
    type Visible = Inline<V>;
    type Cursors = Inline<M>;
    type Part<T> = Present<T>;
}
