//! A vector that lives on the heap or inside the loop, and grows only when it is told to.
//!
//! A `Vec` would not do: it cannot be inline, and a writer could not keep its length in a register.
//! The buffer stops counting a value before it drops it, so a destructor's panic leaves it whole.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::ptr;

use super::block::{Block, MaybeBlock};
use super::room::Room;
use crate::util::by_value;

/// All of a buffer but its inline values. A writer borrows this, so that it need not know the
/// [`Room`], and finds what else it needs in `extra`.
///
/// The first `len` values are initialised. An inline buffer can move, so the address in its block
/// holds only from [`Buffer::head_for_writer`] until the buffer is next used.
pub(crate) struct Head<X, B = Block> {
    pub(super) len: usize,
    pub(super) block: B,
    pub(super) extra: X,
}

impl<X, B: MaybeBlock> Head<X, B> {
    /// Makes room for `capacity` values in all.
    ///
    /// # Safety
    ///
    /// The buffer is on the heap, and its values have this layout.
    #[inline]
    pub(super) unsafe fn reserve(&mut self, value: Layout, capacity: usize) {
        let block = self.block.get();
        if capacity > block.capacity {
            // SAFETY: The block is the heap's, and holds `len` such values.
            self.block = B::new(unsafe { block.grown(value, self.len, capacity) });
        }
    }
}

/// Values of type `T` in the room `R`. Its head also holds an `X`, for the buffer's owner.
pub(crate) struct Buffer<T, R: Room, X = (), B: MaybeBlock = <R as Room>::Block> {
    pub(super) head: Head<X, B>,
    inline: MaybeUninit<R::Array<T>>,
    values: PhantomData<T>,
}

/// A buffer that writers push to. It stores its address even if it is inline, for the writer to use.
pub(crate) type PushBuffer<T, R, X> = Buffer<T, R, X, Block>;

impl<T, R: Room, X> PushBuffer<T, R, X> {
    /// The head, with its address brought up to date.
    ///
    /// # Safety
    ///
    /// `this` is valid, and nothing borrows its head.
    #[inline(always)]
    pub(super) unsafe fn head_for_writer(this: *mut Self) -> *mut Head<X> {
        // SAFETY: `this` is valid, and its head is not borrowed.
        unsafe {
            if const { R::INLINE.is_some() } {
                (*this).head.block.data = (&raw mut (*this).inline).cast();
            }
            &raw mut (*this).head
        }
    }
}

impl<T, R: Room> Buffer<T, R> {
    #[inline]
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self::new(capacity, ())
    }
}

impl<T, R: Room, X, B: MaybeBlock> Buffer<T, R, X, B> {
    pub(super) const VALUE: Layout = Layout::new::<T>();

    #[inline]
    pub(super) fn new(capacity: usize, extra: X) -> Self {
        // SAFETY: `write` makes a whole buffer.
        unsafe { by_value(|this| Self::write(this, capacity, extra)) }
    }

    /// Makes an empty buffer in place.
    ///
    /// # Safety
    ///
    /// `this` is valid for writes.
    #[inline]
    pub(super) unsafe fn write(this: *mut Self, capacity: usize, extra: X) {
        let block = if let Some(inline) = R::INLINE {
            assert!(capacity <= inline, "an inline buffer cannot grow");
            Block { capacity: inline, ..Block::dangling(Self::VALUE) }
        } else {
            // SAFETY: The block is dangling, and has no values.
            unsafe { Block::dangling(Self::VALUE).grown(Self::VALUE, 0, capacity) }
        };
        // SAFETY: `this` is valid, and the other fields need no value.
        unsafe { (&raw mut (*this).head).write(Head { len: 0, block: B::new(block), extra }) }
    }

    /// The first value's address, found without borrowing the buffer.
    ///
    /// # Safety
    ///
    /// `this` is valid.
    #[inline(always)]
    pub(super) unsafe fn raw_data(this: *mut Self) -> *mut T {
        // SAFETY: `this` is valid, and no reference to it is made.
        unsafe {
            if const { R::INLINE.is_some() } {
                (&raw mut (*this).inline).cast()
            } else {
                (*this).head.block.get().data.cast()
            }
        }
    }

    /// The values, found without borrowing the buffer.
    ///
    /// # Safety
    ///
    /// `this` is valid, and nothing changes or moves the values that it has now during `'a`.
    #[inline(always)]
    pub(super) unsafe fn raw_values<'a>(this: *mut Self) -> &'a [T] {
        // SAFETY: The first `len` values are initialised.
        unsafe { &*ptr::slice_from_raw_parts(Self::raw_data(this), (*this).head.len) }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.head.len
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        match R::INLINE {
            Some(capacity) => capacity,
            None => self.head.block.get().capacity,
        }
    }

    /// Makes room for `capacity` values in all.
    ///
    /// # Panics
    ///
    /// If an inline buffer would have to grow.
    #[inline]
    pub(super) fn reserve(&mut self, capacity: usize) {
        match R::INLINE {
            Some(inline) => assert!(capacity <= inline, "an inline buffer cannot grow"),
            // SAFETY: The buffer is on the heap, and holds `T`s.
            None => unsafe { self.head.reserve(Self::VALUE, capacity) },
        }
    }

    /// Like [`reserve`](Self::reserve), but at least doubles the room, so that a buffer which fills
    /// little by little is seldom copied.
    #[inline]
    pub(super) fn stretch_to(&mut self, len: usize) {
        if len > self.capacity() {
            crate::util::rarely();
            self.reserve(len.max(self.capacity().saturating_mul(2)));
        }
    }

    #[inline(always)]
    pub(super) fn as_mut_ptr(&mut self) -> *mut T {
        // SAFETY: A reference is valid.
        unsafe { Self::raw_data(self) }
    }

    pub(super) fn push(&mut self, value: T) {
        let len = self.len();
        self.reserve(len + 1);
        // SAFETY: There is room at `len`, and no value there yet.
        unsafe { self.as_mut_ptr().add(len).write(value) };
        self.head.len = len + 1;
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        let len = self.head.len;
        self.head.len = 0;
        if const { mem::needs_drop::<T>() } {
            // SAFETY: These values were initialised, and the buffer no longer counts them.
            unsafe { ptr::slice_from_raw_parts_mut(self.as_mut_ptr(), len).drop_in_place() }
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        if let Some(count) = self.len().checked_sub(len) {
            self.head.len = len;
            // SAFETY: These values were initialised, and the buffer no longer counts them.
            unsafe {
                ptr::slice_from_raw_parts_mut(self.as_mut_ptr().add(len), count).drop_in_place();
            }
        }
    }

    /// Drops the first `count` values.
    #[inline]
    pub(super) fn discard_front(&mut self, count: usize) {
        /// Moves the other values up, even if a destructor panics.
        struct CloseGap<'a, T>(*mut T, &'a mut usize, usize);

        impl<T> Drop for CloseGap<'_, T> {
            fn drop(&mut self) {
                let Self(data, len, gap) = self;
                **len -= *gap;
                // SAFETY: Both ranges lie within the old length, and the first has been dropped.
                unsafe { data.copy_from(data.add(*gap), **len) }
            }
        }

        if count == self.len() {
            self.clear();
        } else if count > 0 {
            assert!(count <= self.len());
            let guard = CloseGap(self.as_mut_ptr(), &mut self.head.len, count);
            let front = ptr::slice_from_raw_parts_mut(guard.0, count);
            // SAFETY: These values are initialised, and the guard then overwrites or disowns them.
            unsafe { front.drop_in_place() }
        }
    }

    /// Leaves the values in place but stops owning them, and returns how many there are.
    #[inline]
    fn disown(&mut self) -> usize {
        mem::replace(&mut self.head.len, 0)
    }

    /// Moves all the values out, and keeps the room.
    #[cfg(feature = "dynamic")]
    pub(super) fn take(&mut self) -> alloc::vec::Vec<T> {
        let (data, len) = (self.as_mut_ptr(), self.disown());
        // SAFETY: These values are initialised, and the buffer no longer owns them.
        (0..len).map(|index| unsafe { data.add(index).read() }).collect()
    }

    /// Moves all of `other`'s values to the end.
    #[inline]
    pub(super) fn append<Y>(&mut self, other: &mut Buffer<T, impl Room, Y, impl MaybeBlock>) {
        let len = self.len();
        self.stretch_to(len + other.len());
        let count = other.disown();
        // SAFETY: There is room for the values, and `other` no longer owns them.
        unsafe { self.as_mut_ptr().add(len).copy_from_nonoverlapping(other.as_mut_ptr(), count) };
        self.head.len = len + count;
    }

    /// Takes all of `other`'s values. On the heap the two buffers trade their memory, and each keeps
    /// its own record of the capacity, which spares a swap four instructions.
    ///
    /// # Safety
    ///
    /// If both are on the heap, their capacities are equal. If `self` is not empty, it leaks.
    #[inline]
    pub(super) unsafe fn take_over<Other: Room, Y, C: MaybeBlock>(
        &mut self,
        other: &mut Buffer<T, Other, Y, C>,
    ) {
        if const { R::INLINE.is_none() && Other::INLINE.is_none() } {
            debug_assert_eq!(self.capacity(), other.capacity());
            let (ours, theirs) = (self.head.block.get(), other.head.block.get());
            self.head.block = B::new(Block { data: theirs.data, ..ours });
            other.head.block = C::new(Block { data: ours.data, ..theirs });
            self.head.len = other.disown();
        } else {
            self.append(other);
        }
    }

    /// Like [`take_over`](Self::take_over), but first gives both the larger of their capacities.
    #[inline]
    pub(super) fn take_over_grown<Y>(
        &mut self,
        other: &mut Buffer<T, impl Room, Y, impl MaybeBlock>,
    ) {
        if R::INLINE.is_none() && self.capacity() != other.capacity() {
            self.reserve(other.capacity());
            other.reserve(self.capacity());
        }
        // SAFETY: On the heap, the capacities were just made equal.
        unsafe { self.take_over(other) }
    }
}

impl<T, R: Room, X, B: MaybeBlock> Deref for Buffer<T, R, X, B> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        let data = match R::INLINE {
            Some(_) => self.inline.as_ptr().cast(),
            None => self.head.block.get().data.cast_const().cast(),
        };
        // SAFETY: The first `len` values are initialised.
        unsafe { &*ptr::slice_from_raw_parts(data, self.head.len) }
    }
}

impl<T, R: Room, X, B: MaybeBlock> DerefMut for Buffer<T, R, X, B> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: The first `len` values are initialised.
        unsafe { &mut *ptr::slice_from_raw_parts_mut(self.as_mut_ptr(), self.head.len) }
    }
}

impl<T: Clone, R: Room, X: Copy, B: MaybeBlock> Clone for Buffer<T, R, X, B> {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.capacity(), self.head.extra);
        clone.clone_from(self);
        clone
    }

    /// It never shrinks the buffer, and costs only the values that are there. It leaves `extra` alone.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        /// Counts the clones made so far, in a register, and stores that even if one panics.
        struct Count<'a>(usize, &'a mut usize);

        impl Drop for Count<'_> {
            fn drop(&mut self) {
                *self.1 = self.0;
            }
        }

        self.reserve(source.capacity());
        // Most buffers are empty between frames.
        if source.is_empty() {
            return self.clear();
        }
        // Values that own memory can reuse it. Plain ones are simply written over.
        let reused = if mem::needs_drop::<T>() { self.len().min(source.len()) } else { 0 };
        self.truncate(reused);
        self.clone_from_slice(&source[..reused]);
        // SAFETY: The capacity is at least the source's length, and the slots from `reused` on
        // hold no value.
        let slots = unsafe {
            let first = self.as_mut_ptr().add(reused).cast::<MaybeUninit<T>>();
            core::slice::from_raw_parts_mut(first, source.len() - reused)
        };
        let mut count = Count(reused, &mut self.head.len);
        write_clones(slots, &source[reused..], &mut count.0);
    }
}

/// This is a function of its own, so that the optimiser knows the slices apart and can use `memcpy`.
#[inline]
fn write_clones<T: Clone>(slots: &mut [MaybeUninit<T>], values: &[T], count: &mut usize) {
    for (slot, value) in slots.iter_mut().zip(values) {
        slot.write(value.clone());
        *count += 1;
    }
}

impl<T, R: Room, X, B: MaybeBlock> Drop for Buffer<T, R, X, B> {
    #[inline]
    fn drop(&mut self) {
        // The block is freed even if a destructor panics.
        let _block = match R::INLINE {
            Some(_) => None,
            None => Some(Free(self.head.block.get(), Self::VALUE)),
        };
        self.clear();
    }
}

/// The block of a heap buffer that is being dropped, with the layout of its values.
struct Free(Block, Layout);

impl Drop for Free {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: The buffer made the block with this layout, and has ended.
        unsafe { self.0.free(self.1) }
    }
}
