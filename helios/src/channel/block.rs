//! The memory of a buffer, whatever the type of its values.
#![allow(unsafe_code)]

use core::alloc::Layout;

use crate::util::Allocation;

/// Room for `capacity` values. It is not generic, so that a program has one copy of its code.
#[derive(Clone, Copy)]
pub struct Block {
    pub(super) data: *mut u8,
    pub(super) capacity: usize,
}

// SAFETY: A block is only an address. The buffer that owns its values answers for them.
unsafe impl Send for Block {}
// SAFETY: As for `Send`.
unsafe impl Sync for Block {}

impl Block {
    #[inline]
    pub(super) const fn dangling(value: Layout) -> Self {
        Self { data: core::ptr::without_provenance_mut(value.align()), capacity: 0 }
    }

    /// Moves the first `len` values to a new block on the heap, and frees this one.
    ///
    /// # Safety
    ///
    /// This block is dangling or came from here, with the same `value`. `len` is within both
    /// capacities.
    #[cold]
    pub(super) unsafe fn grown(self, value: Layout, len: usize, capacity: usize) -> Self {
        let layout = (value.size().checked_mul(capacity))
            .and_then(|size| Layout::from_size_align(size, value.align()).ok())
            .expect("capacity overflow");
        let data = Allocation::new(layout).leak();
        // SAFETY: The blocks are separate, and both have room for `len` values.
        unsafe {
            data.copy_from_nonoverlapping(self.data, len * value.size());
            self.free(value);
        }
        Self { data, capacity }
    }

    /// # Safety
    ///
    /// This block is dangling or came from `grown`, with the same `value`. It is not used again.
    pub(super) unsafe fn free(self, value: Layout) {
        let size = value.size() * self.capacity;
        // SAFETY: `grown` checked this layout, and leaked an allocation of it. A dangling block has
        // no size, so nothing is freed.
        drop(unsafe {
            Allocation::from_raw(self.data, Layout::from_size_align_unchecked(size, value.align()))
        });
    }
}

/// A [`Block`], or `()` to save its memory in an inline buffer that no writer pushes to.
pub trait MaybeBlock: Copy + Send + Sync + 'static {
    fn new(block: Block) -> Self;
    fn get(self) -> Block;
}

impl MaybeBlock for Block {
    #[inline(always)]
    fn new(block: Block) -> Self {
        block
    }

    #[inline(always)]
    fn get(self) -> Block {
        self
    }
}

impl MaybeBlock for () {
    #[inline(always)]
    fn new(_: Block) {}

    fn get(self) -> Block {
        unreachable!("a buffer on the heap has a block")
    }
}
