//! Source that both crates need. A macro crate can export only macros, so the runtime gets its copy from one.

/// Defines these items, and a function `source` that returns them as tokens.
macro_rules! shared {
    ($($items:tt)*) => {
        $($items)*

        pub fn source() -> proc_macro2::TokenStream {
            quote::quote!($($items)*)
        }
    };
}
pub(crate) use shared;
