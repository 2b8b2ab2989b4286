use core::fmt;

/// A value that did not fit into its channel, handed back to the caller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Full<T>(pub T);

impl<T> Full<T> {
    /// The value that did not fit.
    pub fn into_inner(self) -> T {
        self.0
    }
}

// Not derived, so that `unwrap` works for a value that is not `Debug`.
impl<T> fmt::Debug for Full<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Full<{}>(..)", core::any::type_name::<T>())
    }
}

impl<T> fmt::Display for Full<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the channel of `{}` is full", core::any::type_name::<T>())
    }
}

impl<T> core::error::Error for Full<T> {}
