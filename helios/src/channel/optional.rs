//! A part of a channel that takes no memory where its type says that it cannot be needed.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

/// Like an `Option`, but decided by the type. If it is present, a pointer to it points to its `T`.
pub trait Optional<T>: DerefMut<Target = T> {
    const IS_PRESENT: bool;

    fn new(make: impl FnOnce() -> T) -> Self;
}

#[repr(transparent)]
pub struct Present<T>(T);

pub struct Absent<T>(PhantomData<fn() -> T>);

impl<T> Optional<T> for Present<T> {
    const IS_PRESENT: bool = true;

    #[inline(always)]
    fn new(make: impl FnOnce() -> T) -> Self {
        Self(make())
    }
}

impl<T> Deref for Present<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Present<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> Optional<T> for Absent<T> {
    const IS_PRESENT: bool = false;

    #[inline(always)]
    fn new(_: impl FnOnce() -> T) -> Self {
        Self(PhantomData)
    }
}

impl<T> Deref for Absent<T> {
    type Target = T;

    fn deref(&self) -> &T {
        absent()
    }
}

impl<T> DerefMut for Absent<T> {
    fn deref_mut(&mut self) -> &mut T {
        absent()
    }
}

#[cold]
pub(super) fn absent() -> ! {
    unreachable!("the macro gives a channel every part that it could need")
}
