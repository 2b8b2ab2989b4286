//! Where a buffer keeps its values: on the heap, or inside the loop itself.

use core::mem::MaybeUninit;

mod sealed {
    pub trait Sealed {}
}

/// Sealed, because a buffer trusts `Array<T>` to have room for `INLINE` values.
pub trait Room: sealed::Sealed + 'static {
    const INLINE: Option<usize>;
    type Array<T>;
}

pub struct Heap;

pub struct Inline<const N: usize>;

impl sealed::Sealed for Heap {}

impl Room for Heap {
    const INLINE: Option<usize> = None;
    type Array<T> = ();
}

impl<const N: usize> sealed::Sealed for Inline<N> {}

impl<const N: usize> Room for Inline<N> {
    const INLINE: Option<usize> = Some(N);
    type Array<T> = [MaybeUninit<T>; N];
}

/// The rooms of an event channel's three buffers.
pub trait Rooms: sealed::Sealed + 'static {
    type Pending: Room;
    type Visible: Room;
    type Cursors: Room;
}

impl Rooms for Heap {
    type Pending = Self;
    type Visible = Self;
    type Cursors = Self;
}

pub struct InlineEvents<const PENDING: usize, const VISIBLE: usize, const CURSORS: usize>;

impl<const P: usize, const V: usize, const M: usize> sealed::Sealed for InlineEvents<P, V, M> {}

impl<const P: usize, const V: usize, const M: usize> Rooms for InlineEvents<P, V, M> {
    type Pending = Inline<P>;
    type Visible = Inline<V>;
    type Cursors = Inline<M>;
}
