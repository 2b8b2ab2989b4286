//! The errors that hand a value back to the caller.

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

/// A value that a loop did not take, handed back to the caller.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refused<T> {
    /// Its channel is full.
    Full(T),
    /// Its type is not declared as external.
    NotExternal(T),
    /// Its type is not one of the loop's states.
    NotAState(T),
}

impl<T> Refused<T> {
    /// The value that was not taken.
    pub fn into_inner(self) -> T {
        let (Self::Full(value) | Self::NotExternal(value) | Self::NotAState(value)) = self;
        value
    }
}

impl<T> fmt::Display for Refused<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = core::any::type_name::<T>();
        match self {
            Self::Full(_) => write!(f, "the channel of `{name}` is full"),
            Self::NotExternal(_) => write!(f, "`{name}` is not declared as external"),
            Self::NotAState(_) => write!(f, "`{name}` is not a state of the loop"),
        }
    }
}

impl<T> fmt::Debug for Refused<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> core::error::Error for Refused<T> {}
