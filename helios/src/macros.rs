/// Declares a game loop.
#[macro_export]
macro_rules! gameloop {
    ($($declaration:tt)*) => {
        // The expansion trusts the crate path that it is given, hence the keyword.
        $crate::__private::expand_gameloop! { unsafe [$crate] [] $($declaration)* }
    };
}

/// Builds a [`StateMask`](crate::StateMask) in a constant, where `|` and `!` cannot be used.
///
/// ```
/// use helios::prelude::*;
///
/// #[derive(Clone, Copy, State)]
/// enum Mode { Title, Running, Paused }
///
/// const IN_GAME: StateMask<Mode> = mask!(Mode::Running | Mode::Paused);
/// assert_eq!(IN_GAME, mask!(!Mode::Title));
/// ```
#[macro_export]
macro_rules! mask {
    ($($states:tt)*) => {
        $crate::__private::expand_mask!($($states)*)
    };
}

/// Expands to its first group with the `dynamic` feature, and to its second without.
#[cfg(feature = "dynamic")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_dynamic {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($with)* };
}

#[cfg(not(feature = "dynamic"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_dynamic {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($without)* };
}
