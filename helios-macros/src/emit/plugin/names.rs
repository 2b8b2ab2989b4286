//! The names of a plugin's hidden items and of its generic parameters.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::{GenericParam, Generics, Type};

use crate::model::Slot;

pub fn capacity_constant(slot: &Slot<'_>) -> Ident {
    format_ident!("CAPACITY{}", slot.id)
}

/// The name of an item that stands beside the plugin's module.
pub fn hidden(plugin: &Ident, item: &str) -> Ident {
    format_ident!("__{}{}", plugin, item, span = proc_macro2::Span::call_site())
}

pub fn parameter_name(parameter: &GenericParam) -> &Ident {
    match parameter {
        GenericParam::Type(parameter) => &parameter.ident,
        GenericParam::Const(parameter) => &parameter.ident,
        GenericParam::Lifetime(parameter) => &parameter.lifetime.ident,
    }
}

/// The generic parameters that a type names, with their positions. A type alias must not have parameters that it
/// does not use.
pub fn mentioned<'g>(
    generics: &'g Generics,
    ty: &Type,
) -> impl Iterator<Item = (usize, &'g GenericParam)> + use<'g> {
    fn mentions(tokens: TokenStream, name: &Ident) -> bool {
        let mut colons = 0;
        tokens.into_iter().any(|token| {
            let is_member = colons >= 2;
            colons = if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':') {
                colons + 1
            } else {
                0
            };
            match token {
                TokenTree::Group(group) => mentions(group.stream(), name),
                TokenTree::Ident(word) => word == *name && !is_member,
                _ => false,
            }
        })
    }

    let tokens = ty.to_token_stream();
    generics
        .params
        .iter()
        .enumerate()
        .filter(move |(_, parameter)| mentions(tokens.clone(), parameter_name(parameter)))
}

/// The function of `Plugin` that evaluates a resource's initialiser again.
pub(super) fn initial_function(slot: &Slot<'_>) -> Ident {
    format_ident!("__initial_{}", slot.id.0)
}
