//! Writes the model's small values as constant expressions.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Ident;

use super::names::mask_constant;
use crate::model::{Guard, MaskId};
use crate::spelling::Extent;
use crate::syntax::{Allow, Mask, named_state};

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

pub fn optional(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}

/// A mask as a constant expression. Operators are not `const`, so they become hidden methods.
pub fn mask(written: &Mask) -> TokenStream {
    match written {
        Mask::Path(path) => {
            let (extent, variant) = (Extent::of(path), path.path.segments.last());
            // The state is named as a type, so that a misspelt one gets the same error here as elsewhere. The
            // compiler then shows only one.
            let value = named_state(path).map_or_else(
                || quote!(#path),
                |state| quote_spanned!(extent.first=> <#state>::#variant),
            );
            quote_spanned!(extent.last=> #value.__state_mask())
        }
        // A plugin's mask is a finished value, which `imports` takes from the plugin. It is never a part of another
        // mask.
        Mask::Foreign(..) => TokenStream::new(),
        Mask::Not(inner) => {
            let inner = mask(inner);
            quote!(#inner.__not())
        }
        Mask::Or(first, others) => {
            let (first, others) = (mask(first), others.iter().map(mask));
            quote!(#first #(.__or(#others))*)
        }
    }
}

pub fn masks(masks: &[MaskId]) -> TokenStream {
    let masks = masks.iter().copied().map(mask_constant);
    quote!(&[#(#masks),*])
}

/// A guard in prefix form, as a slice.
pub fn terms(guard: &Guard) -> TokenStream {
    fn write(guard: &Guard, terms: &mut Vec<TokenStream>) {
        let (operator, parts) = match guard {
            Guard::Condition(id) => return terms.push(quote!(Condition(__helios::SystemId(#id)))),
            Guard::Not(inner) => {
                terms.push(quote!(Not));
                return write(inner, terms);
            }
            Guard::All(parts) => (quote!(And), parts),
            Guard::Any(parts) => (quote!(Or), parts),
        };
        terms.extend(std::iter::repeat_n(operator, parts.len() - 1));
        for part in parts {
            write(part, terms);
        }
    }
    let mut terms = Vec::new();
    write(guard, &mut terms);
    quote!(&[#(__helios::Term::#terms),*])
}

pub fn allow(Allow { empty_readers, lost_events, repeated_events }: Allow) -> TokenStream {
    quote!(__helios::Allow { empty_readers: #empty_readers, lost_events: #lost_events, repeated_events: #repeated_events })
}

/// `__helios::#path`, spanning the user's tokens, so that an error in it underlines them.
pub fn support_at(extent: Extent, path: &[&str]) -> TokenStream {
    let start = quote_spanned!(extent.first=> __helios);
    let segments = path.iter().map(|segment| Ident::new(segment, extent.last));
    quote_spanned!(extent.last=> #start #(::#segments)*)
}

/// An expression for the answer to one of the questions of `helios::probe`, about these types.
pub fn probe(types: &TokenStream, question: &str) -> TokenStream {
    let question = Ident::new(question, Span::call_site());
    quote!({
        #[allow(unused_imports)]
        use __helios::Otherwise as _;
        <__helios::Probe<#types>>::#question
    })
}

/// A constant that fails, at `extent`, unless the condition holds.
pub fn require(extent: Extent, condition: &TokenStream, error: &str) -> TokenStream {
    let function = support_at(extent, &["require"]);
    let call = quote_spanned!(extent.last=> #function(#condition, #error));
    quote!(const _: () = #call;)
}
