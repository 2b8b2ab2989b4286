//! The signatures of `new`, `start`, `update` and `shutdown`, which a loop, its twin, a plugin and the
//! stand-in for a declaration with an error all share.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Ident, Meta, Pat, Type};

use super::names::place;
use crate::syntax::{Argument, Declaration};

/// The user's doc comments, or else the usual one.
pub fn docs(written: &[Meta], usual: &str) -> TokenStream {
    if written.is_empty() { quote!(#[doc = #usual]) } else { quote!(#(#[#written])*) }
}

/// The parts of the signatures that a declaration decides.
pub struct Signatures {
    pub new: TokenStream,
    /// Present if the loop is `#[in_place]`.
    pub new_in: Option<TokenStream>,
    pub start: TokenStream,
    pub update: TokenStream,
    /// Present if the loop has a `shutdown` section.
    pub shutdown: Option<TokenStream>,
    /// The names of the lent arguments.
    pub lent: Vec<Ident>,
    new_result: Option<Type>,
}

impl Signatures {
    /// `helios` is the path of the crate's module `__private`.
    pub fn of(declaration: &Declaration, helios: &TokenStream) -> Self {
        let (new, update) = (declaration.new.as_ref(), declaration.update.as_ref());
        let arguments: Vec<_> = (new.iter().flat_map(|new| &new.arguments))
            .map(|Argument { pattern, ty, .. }| quote!(#pattern: #ty))
            .collect();
        let result = new.and_then(|new| new.result(&declaration.header.name));
        let built = result.as_ref().map_or_else(|| quote!(Self), |result| quote!(#result));
        let new_docs = docs(
            new.map_or(&[], |new| &new.docs),
            "Builds the resources in written order, and reserves every buffer.",
        );

        let written = update.iter().flat_map(|update| &update.arguments);
        let lent_arguments: Vec<_> = written.filter(|argument| !argument.is_delta()).collect();
        let lent: Vec<_> = lent_arguments
            .iter()
            .enumerate()
            .map(|(index, argument)| lent_name(index, argument))
            .collect();
        let types: Vec<_> = lent_arguments.iter().map(|argument| &argument.ty).collect();
        let outcome =
            update.and_then(|update| update.result.as_ref()).map(|result| quote!(-> #result));
        let update_docs = docs(
            update.map_or(&[], |update| &update.docs),
            "Runs one frame, after start-up if that has not run yet.",
        );
        let [long_new, long_start, long_update] =
            [arguments.len(), lent.len() + 1, lent.len() + 2].map(allow_arguments);
        Self {
            new: quote!(#new_docs #long_new pub fn new(#(#arguments),*) -> #built),
            new_in: declaration.header.in_place.then(|| {
                let (place, long) = (place(), allow_arguments(arguments.len() + 1));
                let placed = quote!(&'__place mut Self);
                let placed = result.as_ref().map_or_else(|| placed.clone(), |result| {
                    quote!(<#result as #helios::Built<Self>>::With<#placed>)
                });
                quote! {
                    /// Like `new`, but builds the loop in `place`, with no copy of it on the stack.
                    #long
                    pub fn new_in<'__place>(#place: &'__place mut ::core::mem::MaybeUninit<Self>, #(#arguments),*) -> #placed
                }
            }),
            start: quote! {
                /// Runs start-up, once. `update` calls it if nobody has.
                #[track_caller]
                #long_start
                pub fn start(&mut self, #(#lent: #types),*) #outcome
            },
            update: quote! {
                #update_docs
                #[track_caller]
                #long_update
                pub fn update(&mut self, delta: ::core::time::Duration, #(#lent: #types),*) #outcome
            },
            shutdown: declaration.shutdown.as_ref().map(|_| {
                quote! {
                    /// Runs the exit hooks of the current states and then the `shutdown` systems, once.
                    #long_start
                    pub fn shutdown(&mut self, #(#lent: #types),*) #outcome
                }
            }),
            lent,
            new_result: result,
        }
    }

    pub fn can_fail(&self) -> bool {
        self.new_result.is_some()
    }

    /// What `new_in` returns for a borrow of the finished loop.
    pub fn placed(&self, value: TokenStream) -> TokenStream {
        match &self.new_result {
            Some(result) => quote!(<#result as __helios::Built<Self>>::with(#value)),
            None => value,
        }
    }

    /// What `new` returns for a finished loop.
    pub fn built(&self, value: TokenStream) -> TokenStream {
        match &self.new_result {
            Some(result) => quote!(<#result as __helios::Built<Self>>::built(#value)),
            None => value,
        }
    }
}

/// An `allow` for a generated function with many arguments, since the user has no place to put one. A function with
/// few gets none, because a crate that forbids the lint refuses it.
fn allow_arguments(count: usize) -> Option<TokenStream> {
    const CLIPPY_THRESHOLD: usize = 7;
    (count > CLIPPY_THRESHOLD).then(|| quote!(#[allow(clippy::too_many_arguments)]))
}

/// The name of a lent argument. It is spelled as the user's, for the docs, but has a span that keeps it apart from
/// the user's code and from `delta`.
fn lent_name(index: usize, argument: &Argument) -> Ident {
    let mut name = match &argument.pattern {
        Pat::Ident(pattern) => pattern.ident.clone(),
        _ => format_ident!("lent_{index}"),
    };
    name.set_span(name.span().resolved_at(Span::mixed_site()));
    name
}
