//! The values of a loop's `Local`s, side by side in one block.
//!
//! Their types are known only once the entries have been type-checked. A loop on the heap must not
//! depend on that, or a closure that names the loop's own type would make a cycle. So the block is
//! inline only under `#[no_alloc]`.

use core::alloc::Layout;
use core::cell::UnsafeCell;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::Loop;
use crate::blueprint::Mask;
use crate::param::LocalKind;
use crate::state::Change;
use crate::util::Allocation;

/// One `Local` of one listing.
#[derive(Clone, Copy)]
pub struct LocalSlot {
    pub(super) offset: usize,
    pub(crate) kind: &'static LocalKind,
    pub(super) resets: &'static [Mask],
}

/// Memory for the block, which holds no values itself.
///
/// # Safety
///
/// `address` returns memory that is valid for the layout given to `new`.
pub unsafe trait LocalMemory: Sized {
    fn new(layout: Layout) -> Self;
    /// # Safety
    ///
    /// `this` is valid.
    unsafe fn address(this: *const Self) -> *mut u8;
}

// SAFETY: An allocation is valid for the layout that it was made with.
unsafe impl LocalMemory for Allocation {
    #[inline]
    fn new(layout: Layout) -> Self {
        Self::new(layout)
    }

    #[inline(always)]
    unsafe fn address(this: *const Self) -> *mut u8 {
        // SAFETY: `this` is valid.
        unsafe { (*this).address() }
    }
}

/// The block inside a `#[no_alloc]` loop. Its bytes are in a cell, since a value may change through `&`.
#[repr(C)]
pub struct InlineBlock<const SIZE: usize, Alignment> {
    alignment: [Alignment; 0],
    bytes: UnsafeCell<MaybeUninit<[u8; SIZE]>>,
}

// SAFETY: `new` refuses a layout that does not fit.
unsafe impl<const SIZE: usize, Alignment> LocalMemory for InlineBlock<SIZE, Alignment> {
    #[inline]
    fn new(layout: Layout) -> Self {
        assert!(layout.size() <= SIZE && layout.align() <= align_of::<Self>());
        Self { alignment: [], bytes: UnsafeCell::new(MaybeUninit::uninit()) }
    }

    #[inline(always)]
    unsafe fn address(this: *const Self) -> *mut u8 {
        this.cast_mut().cast()
    }
}

/// Names a type of this alignment, since `repr(align(..))` cannot take a const parameter.
pub trait Aligned<const ALIGNMENT: usize> {
    type Type;
}

macro_rules! alignments {
    ($($bytes:literal)*) => {$(
        const _: () = {
            #[repr(align($bytes))]
            pub struct Type;

            impl Aligned<$bytes> for () {
                type Type = Type;
            }
        };
    )*};
}

alignments!(1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 16384);
#[cfg(not(target_pointer_width = "16"))]
alignments!(32_768 65_536 131_072 262_144 524_288 1_048_576 2_097_152);

/// The values of a loop's `Local`s. The block always holds one for each of `L::LOCALS`.
pub(crate) struct Locals<L: Loop> {
    block: L::LocalBlock,
    owner: PhantomData<fn() -> L>,
}

// SAFETY: Every value that a `Local` holds is `Send`.
unsafe impl<L: Loop> Send for Locals<L> {}
// SAFETY: Through `&` the values are only cloned or saved, and those that can be are `Sync`.
unsafe impl<L: Loop> Sync for Locals<L> {}
// A panic poisons the loop, so no system sees what it has left in them.
impl<L: Loop> UnwindSafe for Locals<L> {}
impl<L: Loop> RefUnwindSafe for Locals<L> {}

/// Drops the values of these slots in the block at this address, and goes on even if one panics.
struct DropGuard(*mut u8, &'static [LocalSlot]);

impl Drop for DropGuard {
    fn drop(&mut self) {
        while let [first, rest @ ..] = self.1 {
            let others = Self(self.0, rest);
            // SAFETY: The slot lies within the block, and holds a value of its kind. If its destructor
            // panics, `others` drops the rest, and nothing drops this one again.
            unsafe { (first.kind.destroy)(self.0.add(first.offset).cast()) };
            mem::forget(others);
            self.1 = rest;
        }
    }
}

impl<L: Loop> Locals<L> {
    #[inline]
    pub(super) fn new() -> Self {
        // SAFETY: `filled_by` gives a place with the slot's layout.
        Self::filled_by(|slot, place| unsafe { (slot.kind.create)(place) })
    }

    /// Makes every value with `write`, and drops those made so far if it panics.
    /// `write` must put a value of the slot's kind in the place.
    #[inline]
    fn filled_by(write: impl Fn(&LocalSlot, *mut ())) -> Self {
        let mut block = L::LocalBlock::new(L::LOCAL_LAYOUT);
        if const { !L::LOCALS.is_empty() } {
            // SAFETY: The block is valid.
            let mut made = DropGuard(unsafe { LocalMemory::address(&raw mut block) }, &[]);
            for (index, slot) in L::LOCALS.iter().enumerate() {
                // SAFETY: Each slot lies within the block.
                write(slot, unsafe { made.0.add(slot.offset) }.cast());
                made.1 = &L::LOCALS[..=index];
            }
            mem::forget(made);
        }
        Self { block, owner: PhantomData }
    }

    /// # Safety
    ///
    /// `this` is valid, and `offset` within its block.
    #[inline(always)]
    pub(super) unsafe fn place(this: *const Self, offset: usize) -> *mut () {
        // SAFETY: The offset is within the block.
        unsafe { LocalMemory::address(&raw const (*this).block).add(offset).cast() }
    }

    /// The value of `L::LOCALS[index]`, which must be one that is saved.
    #[cfg(feature = "save")]
    pub(crate) fn value(&self, index: usize) -> &dyn core::any::Any {
        let slot = &L::LOCALS[index];
        // SAFETY: The slot lies within the block, which is borrowed, and holds a value of its kind.
        unsafe { &*slot.kind.typed(Self::place(self, slot.offset)) }
    }

    #[cfg(feature = "save")]
    pub(crate) fn value_mut(&mut self, index: usize) -> &mut dyn core::any::Any {
        let slot = &L::LOCALS[index];
        // SAFETY: As in `value`, and the block is borrowed exclusively.
        unsafe { &mut *slot.kind.typed(Self::place(&raw mut *self, slot.offset)) }
    }

    /// Starts the values again that are reset by this change of state.
    pub(super) fn reset(&mut self, change: Change) {
        for slot in
            L::LOCALS.iter().filter(|slot| slot.resets.iter().any(|&mask| change.enters(mask)))
        {
            // SAFETY: The slot holds a value, and the block is borrowed exclusively.
            unsafe { (slot.kind.reset)(Self::place(&raw mut *self, slot.offset)) }
        }
    }
}

const CLONED: &str = "the `Local`s of a loop that derives `Clone` are `Clone`";

impl<L: Loop> Clone for Locals<L> {
    fn clone(&self) -> Self {
        // SAFETY: `place` has the slot's layout, and the same slot of `self` holds a value of its kind.
        Self::filled_by(|slot, place| unsafe {
            (slot.kind.copying.expect(CLONED).clone)(place, Self::place(self, slot.offset));
        })
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        for slot in L::LOCALS {
            let clone_from = slot.kind.copying.expect(CLONED).clone_from;
            // SAFETY: The slot holds a value of this kind in both.
            unsafe {
                clone_from(
                    Self::place(&raw mut *self, slot.offset),
                    Self::place(source, slot.offset),
                );
            }
        }
    }
}

impl<L: Loop> Drop for Locals<L> {
    #[inline]
    fn drop(&mut self) {
        if const { !L::LOCALS.is_empty() } {
            // SAFETY: The block is valid.
            drop(DropGuard(unsafe { LocalMemory::address(&raw mut self.block) }, L::LOCALS));
        }
    }
}
