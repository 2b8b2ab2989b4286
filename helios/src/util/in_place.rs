#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// Returns the value that `write` makes in place, with one copy of it on the stack.
///
/// # Safety
///
/// `write` leaves a whole `T` at the pointer, or panics.
#[inline]
pub(crate) unsafe fn by_value<T>(write: impl FnOnce(*mut T)) -> T {
    let mut value = const { MaybeUninit::uninit() };
    write(value.as_mut_ptr());
    // SAFETY: It has been written, and is read only this once.
    unsafe { value.as_ptr().read() }
}
