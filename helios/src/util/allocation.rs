//! Memory for a layout that is known only as a value.
#![allow(unsafe_code)]

use core::alloc::Layout;

/// Holds no values itself, so dropping it only frees the memory.
pub struct Allocation {
    address: *mut u8,
    layout: Layout,
}

impl Allocation {
    #[inline]
    pub(crate) fn new(layout: Layout) -> Self {
        #[cfg(feature = "alloc")]
        if layout.size() > 0 {
            // SAFETY: The size is not zero.
            let address = unsafe { alloc::alloc::alloc(layout) };
            if address.is_null() {
                alloc::alloc::handle_alloc_error(layout);
            }
            return Self { address, layout };
        }
        assert!(layout.size() == 0, "memory on the heap needs the `alloc` feature");
        Self { address: core::ptr::without_provenance_mut(layout.align()), layout }
    }

    /// Gives up the memory without freeing it, and returns its address.
    #[inline]
    pub(crate) fn leak(self) -> *mut u8 {
        core::mem::ManuallyDrop::new(self).address
    }

    /// # Safety
    ///
    /// The layout has no size, or the address was leaked from an allocation with this layout.
    #[inline]
    pub(crate) unsafe fn from_raw(address: *mut u8, layout: Layout) -> Self {
        Self { address, layout }
    }

    #[inline]
    pub(crate) fn address(&self) -> *mut u8 {
        self.address
    }
}

impl Drop for Allocation {
    #[inline]
    fn drop(&mut self) {
        if self.layout.size() > 0 {
            #[cfg(feature = "alloc")]
            // SAFETY: `new` allocated it with this layout.
            unsafe {
                alloc::alloc::dealloc(self.address, self.layout);
            }
        }
    }
}
