/// An argument of `update`, on its way to becoming a pointer that `find` returns.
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
