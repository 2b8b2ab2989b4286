//! Counts the allocations that a piece of code makes.
//!
//! The count is kept for each thread, so that tests can run side by side.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The system allocator, counted. A test binary installs it with `#[global_allocator]`.
pub struct CountingAllocator;

// SAFETY: every request goes unchanged to `System`, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size());
        // SAFETY: the caller upholds this same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size());
        // SAFETY: the caller upholds this same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record(new_size);
        // SAFETY: the caller upholds this same contract, and `block` came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller upholds this same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

fn record(size: usize) {
    BYTES.set(BYTES.get().wrapping_add(size));
    ALLOCATIONS.set(ALLOCATIONS.get().wrapping_add(1));
}

/// How often `work` allocates or reallocates on this thread.
///
/// # Panics
///
/// If [`CountingAllocator`] is not the global allocator, since every count would then be zero.
pub fn count(work: impl FnOnce()) -> usize {
    let probe = measure(|| drop(black_box(Box::new(0_u8))));
    assert_eq!(probe, 1, "install `CountingAllocator` with `#[global_allocator]`");
    measure(work)
}

/// How many bytes `work` asks for on this thread, in all.
///
/// # Panics
///
/// As [`count`] does.
pub fn bytes(work: impl FnOnce()) -> usize {
    let mut before = 0;
    count(|| {
        before = BYTES.get();
        work();
    });
    BYTES.get().wrapping_sub(before)
}

fn measure(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get().wrapping_sub(before)
}
