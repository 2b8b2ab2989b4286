//! A vector that lives on the heap or inline, and grows only when told to.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::ptr::{self, NonNull};

use super::room::Room;

/// The part of a buffer that is the same for every [`Room`], so that a writer need not know it.
///
/// The first `len` of the `capacity` values at `data` are initialised. An inline buffer can move,
/// so its `data` holds only from [`Buffer::raw_parts`] until the buffer is next used.
pub(crate) struct RawBuffer<T> {
    pub(super) data: NonNull<T>,
    pub(super) len: usize,
    pub(super) capacity: usize,
    on_heap: bool,
    values: PhantomData<T>,
}

// SAFETY: A buffer owns its values and nothing else, as a `Vec` does.
unsafe impl<T: Send> Send for RawBuffer<T> {}
// SAFETY: A shared buffer gives only shared access to its values.
unsafe impl<T: Sync> Sync for RawBuffer<T> {}

impl<T> RawBuffer<T> {
    /// Makes room for `capacity` values in all.
    ///
    /// # Panics
    ///
    /// If an inline buffer would have to grow.
    #[inline]
    pub(super) fn reserve(&mut self, capacity: usize) {
        if capacity > self.capacity {
            self.reallocate(capacity);
        }
    }

    #[cold]
    pub(super) fn double(&mut self) {
        self.reallocate(self.capacity.saturating_mul(2).max(1));
    }

    #[cold]
    fn reallocate(&mut self, capacity: usize) {
        assert!(self.on_heap, "an inline buffer cannot grow");
        let data = allocate::<T>(capacity);
        // SAFETY: The new block is separate and larger. The values move to it, and the old block
        // came from `allocate` with `self.capacity`.
        unsafe {
            data.copy_from_nonoverlapping(self.data, self.len);
            release(self.data, self.capacity);
        }
        (self.data, self.capacity) = (data, capacity);
    }
}

impl<T> Drop for RawBuffer<T> {
    fn drop(&mut self) {
        if self.on_heap {
            // SAFETY: The block came from `allocate` with this capacity.
            unsafe { release(self.data, self.capacity) }
        }
    }
}

fn allocate<T>(capacity: usize) -> NonNull<T> {
    #[cfg(feature = "alloc")]
    return NonNull::from(alloc::boxed::Box::leak(alloc::boxed::Box::<[T]>::new_uninit_slice(
        capacity,
    )))
    .cast();
    #[cfg(not(feature = "alloc"))]
    panic!("room for {capacity} values needs the `alloc` feature")
}

/// # Safety
///
/// `data` is from `allocate(capacity)`, or dangling with a capacity of 0. It is not used again.
#[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
unsafe fn release<T>(data: NonNull<T>, capacity: usize) {
    #[cfg(feature = "alloc")]
    {
        let block = ptr::slice_from_raw_parts_mut(data.as_ptr().cast::<MaybeUninit<T>>(), capacity);
        // SAFETY: With the capacity that it was made for, this rebuilds the box that `allocate` leaked.
        drop(unsafe { alloc::boxed::Box::from_raw(block) });
    }
}

pub(crate) struct Buffer<T, R: Room> {
    raw: RawBuffer<T>,
    inline: MaybeUninit<R::Array<T>>,
}

impl<T, R: Room> Buffer<T, R> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let mut raw = RawBuffer {
            data: NonNull::dangling(),
            len: 0,
            capacity: R::INLINE.unwrap_or(0),
            on_heap: R::INLINE.is_none(),
            values: PhantomData,
        };
        raw.reserve(capacity);
        Self { raw, inline: MaybeUninit::uninit() }
    }

    /// The first value's address, found without borrowing the buffer.
    ///
    /// # Safety
    ///
    /// `this` is valid.
    #[inline]
    pub(super) unsafe fn raw_data(this: *mut Self) -> *mut T {
        // SAFETY: `this` is valid, and no reference to it is made.
        unsafe {
            match R::INLINE {
                Some(_) => (&raw mut (*this).inline).cast(),
                None => (*this).raw.data.as_ptr(),
            }
        }
    }

    /// # Safety
    ///
    /// `this` is valid.
    #[inline]
    pub(super) unsafe fn raw_len(this: *mut Self) -> usize {
        // SAFETY: `this` is valid, and no reference to it is made.
        unsafe { (*this).raw.len }
    }

    /// The part that a writer uses, with its `data` brought up to date.
    ///
    /// # Safety
    ///
    /// `this` is valid, and nothing borrows its raw.
    #[inline]
    pub(super) unsafe fn raw_parts(this: *mut Self) -> *mut RawBuffer<T> {
        // SAFETY: `this` is valid, and its `raw` is not borrowed. An address within a valid buffer
        // is not null.
        unsafe {
            if R::INLINE.is_some() {
                (*this).raw.data = NonNull::new_unchecked(Self::raw_data(this));
            }
            &raw mut (*this).raw
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.raw.len
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.raw.capacity
    }

    #[inline]
    pub(super) fn reserve(&mut self, capacity: usize) {
        self.raw.reserve(capacity);
    }

    #[inline]
    pub(super) fn as_mut_ptr(&mut self) -> *mut T {
        match R::INLINE {
            Some(_) => self.inline.as_mut_ptr().cast(),
            None => self.raw.data.as_ptr(),
        }
    }

    pub(super) fn push(&mut self, value: T) {
        let len = self.len();
        self.reserve(len + 1);
        // SAFETY: There is room at `len`, and no value there yet.
        unsafe { self.as_mut_ptr().add(len).write(value) };
        self.raw.len = len + 1;
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        let len = self.disown();
        // SAFETY: These values were initialised, and the buffer no longer counts them.
        unsafe { ptr::slice_from_raw_parts_mut(self.as_mut_ptr(), len).drop_in_place() }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        if let Some(count) = self.len().checked_sub(len) {
            self.raw.len = len;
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
        struct CloseGap<'a, T, R: Room>(&'a mut Buffer<T, R>, usize);

        impl<T, R: Room> Drop for CloseGap<'_, T, R> {
            fn drop(&mut self) {
                let Self(buffer, gap) = self;
                buffer.raw.len -= *gap;
                let data = buffer.as_mut_ptr();
                // SAFETY: Both ranges lie within the old length, and the first has been dropped.
                unsafe { data.copy_from(data.add(*gap), buffer.len()) }
            }
        }

        if count == self.len() {
            self.clear();
        } else if count > 0 {
            assert!(count <= self.len());
            let guard = CloseGap(self, count);
            let front = ptr::slice_from_raw_parts_mut(guard.0.as_mut_ptr(), count);
            // SAFETY: These values are initialised, and the guard then overwrites or disowns them.
            unsafe { front.drop_in_place() }
        }
    }

    /// Leaves the values in place but stops owning them, and returns how many there are.
    #[inline]
    pub(super) fn disown(&mut self) -> usize {
        mem::replace(&mut self.raw.len, 0)
    }

    /// Moves all of `other`'s values to the end.
    #[inline]
    pub(super) fn append(&mut self, other: &mut Buffer<T, impl Room>) {
        let len = self.len();
        self.reserve(len + other.len());
        let count = other.disown();
        // SAFETY: There is room for the values, and `other` no longer owns them.
        unsafe { self.as_mut_ptr().add(len).copy_from_nonoverlapping(other.as_mut_ptr(), count) };
        self.raw.len = len + count;
    }

    /// Takes all of `other`'s values: on the heap by trading blocks, which must be of one size.
    ///
    /// # Safety
    ///
    /// If both are on the heap, their capacities are equal. If `self` is not empty, it leaks.
    #[inline]
    pub(super) unsafe fn take_over<Other: Room>(&mut self, other: &mut Buffer<T, Other>) {
        if R::INLINE.is_none() && Other::INLINE.is_none() {
            debug_assert_eq!(self.capacity(), other.capacity());
            mem::swap(&mut self.raw.data, &mut other.raw.data);
            self.raw.len = other.disown();
        } else {
            self.append(other);
        }
    }

    /// Like [`take_over`](Self::take_over), but first gives both the larger of their capacities.
    #[inline]
    pub(super) fn take_over_grown(&mut self, other: &mut Buffer<T, impl Room>) {
        if R::INLINE.is_none() && self.capacity() != other.capacity() {
            self.reserve(other.capacity());
            other.reserve(self.capacity());
        }
        // SAFETY: On the heap, the capacities were just made equal.
        unsafe { self.take_over(other) }
    }
}

impl<T, R: Room> Deref for Buffer<T, R> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        let data = match R::INLINE {
            Some(_) => self.inline.as_ptr().cast(),
            None => self.raw.data.as_ptr().cast_const(),
        };
        // SAFETY: The first `len` values are initialised.
        unsafe { &*ptr::slice_from_raw_parts(data, self.raw.len) }
    }
}

impl<T, R: Room> DerefMut for Buffer<T, R> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: The first `len` values are initialised.
        unsafe { &mut *ptr::slice_from_raw_parts_mut(self.as_mut_ptr(), self.raw.len) }
    }
}

impl<T: Clone, R: Room> Clone for Buffer<T, R> {
    fn clone(&self) -> Self {
        let mut clone = Self::with_capacity(self.capacity());
        clone.clone_from(self);
        clone
    }

    /// Never shrinks, and costs only the values that are there.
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
        let mut count = Count(reused, &mut self.raw.len);
        write_clones(slots, &source[reused..], &mut count.0);
    }
}

/// A function of its own, so that the optimiser knows the slices apart and can use `memcpy`.
#[inline]
fn write_clones<T: Clone>(slots: &mut [MaybeUninit<T>], values: &[T], count: &mut usize) {
    for (slot, value) in slots.iter_mut().zip(values) {
        slot.write(value.clone());
        *count += 1;
    }
}

impl<T, R: Room> Drop for Buffer<T, R> {
    fn drop(&mut self) {
        self.clear();
    }
}
