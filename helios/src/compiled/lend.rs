//! Erases the lifetimes and the mutability of lent values.

/// A `&T` or `&mut T` argument of `update`. The frame keeps both as `*mut T`, and the checker lets no
/// system write through one that came from `&T`.
pub trait Lend {
    type Value: ?Sized;

    fn lend(self) -> *mut Self::Value;
}

impl<T: ?Sized> Lend for &T {
    type Value = T;

    #[inline(always)]
    fn lend(self) -> *mut T {
        core::ptr::from_ref(self).cast_mut()
    }
}

impl<T: ?Sized> Lend for &mut T {
    type Value = T;

    #[inline(always)]
    fn lend(self) -> *mut T {
        self
    }
}
