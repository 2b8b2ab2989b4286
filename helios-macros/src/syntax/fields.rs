//! How the data in an outline is written as tokens, and read back.
//!
//! Each type has both directions in one place, and [`records!`] derives them from a struct's fields, so the
//! plugin that writes an outline and the loop that reads it cannot disagree. Anyone can write an outline by
//! hand, so reading refuses what does not fit, and never panics.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{LitBool, LitInt, LitStr, braced, bracketed};

pub trait Field: Sized {
    fn write(&self) -> TokenStream;

    fn read(input: ParseStream<'_>) -> syn::Result<Self>;
}

/// Defines structs that are written as their fields, one after another.
macro_rules! records {
    ($($(#[$attribute:meta])* pub struct $name:ident {
        $($(#[$doc:meta])* pub $field:ident: $type:ty,)*
    })*) => {$(
        $(#[$attribute])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Field for $name {
            fn write(&self) -> proc_macro2::TokenStream {
                [$(self.$field.write()),*].into_iter().collect()
            }

            fn read(input: syn::parse::ParseStream<'_>) -> syn::Result<Self> {
                Ok(Self { $($field: Field::read(input)?,)* })
            }
        }
    )*};
}
pub(super) use records;

/// An enum without data. It is written as its position in `ALL`.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[Self];
}

impl<T: Choice> Field for T {
    fn write(&self) -> TokenStream {
        T::ALL.iter().take_while(|other| *other != self).count().write()
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        T::ALL.get(usize::read(input)?).copied().ok_or_else(|| input.error("no such kind"))
    }
}

impl Field for usize {
    fn write(&self) -> TokenStream {
        Literal::usize_unsuffixed(*self).into_token_stream()
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        // Numbers are read as `u16`, so that no sum of them can overflow.
        input.parse::<LitInt>()?.base10_parse::<u16>().map(Self::from)
    }
}

impl Field for bool {
    fn write(&self) -> TokenStream {
        self.to_token_stream()
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        Ok(input.parse::<LitBool>()?.value)
    }
}

impl Field for String {
    fn write(&self) -> TokenStream {
        self.to_token_stream()
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        Ok(input.parse::<LitStr>()?.value())
    }
}

/// Code is written in braces.
impl Field for TokenStream {
    fn write(&self) -> TokenStream {
        quote!({ #self })
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        let content;
        braced!(content in input);
        content.parse()
    }
}

/// A list is written in brackets.
impl<T: Field> Field for Vec<T> {
    fn write(&self) -> TokenStream {
        let items = self.iter().map(T::write);
        quote!([#(#items)*])
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        let content;
        bracketed!(content in input);
        std::iter::from_fn(|| (!content.is_empty()).then(|| T::read(&content))).collect()
    }
}

/// An option is written as a list of at most one item.
impl<T: Field> Field for Option<T> {
    fn write(&self) -> TokenStream {
        let item = self.as_ref().map(T::write);
        quote!([#item])
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        Ok(Vec::read(input)?.pop())
    }
}
