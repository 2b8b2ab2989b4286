//! Which initialisers can be evaluated outside `new`, to reset a resource that a save lacks.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;
use syn::ext::IdentExt;

use super::Model;

impl Model<'_> {
    /// Whether a load can evaluate the initialiser again: it names no argument of `new` and no other
    /// resource, and cannot leave `new`. In doubt it says no.
    pub fn is_repeatable(&self, initialiser: &Expr) -> bool {
        let arguments = self.declaration.new.iter().flat_map(|new| &new.arguments);
        let mut names: HashSet<_> =
            arguments.flat_map(|it| words(it.pattern.to_token_stream())).collect();
        names.extend(
            self.slots.iter().filter_map(|slot| Some(slot.initial()?.name?.unraw().to_string())),
        );
        names.retain(|name| {
            !["mut", "ref", "_"].contains(&&**name) && !name.starts_with(char::is_uppercase)
        });
        names.extend(["return", "?"].map(String::from));
        !words(initialiser.to_token_stream()).iter().any(|word| names.contains(word))
    }
}

/// The words that could be variables, also within format strings, and each `?`.
fn words(tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is = |index: usize, wanted| matches!(tokens.get(index), Some(TokenTree::Punct(it)) if it.as_char() == wanted);
    let of = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => words(group.stream()),
        // A field, a method or the end of a path is no variable, but the end of a range can be.
        TokenTree::Ident(_) if index > 1 && is(index - 1, '.') && !is(index - 2, '.') => Vec::new(),
        TokenTree::Ident(_) if index > 1 && is(index - 1, ':') && is(index - 2, ':') => Vec::new(),
        TokenTree::Ident(ident) => vec![ident.unraw().to_string()],
        TokenTree::Punct(_) => is(index, '?').then(|| "?".into()).into_iter().collect(),
        TokenTree::Literal(literal) => {
            let text = literal.to_string();
            let holes = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            holes
                .flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'))
                .map(String::from)
                .collect()
        }
    };
    tokens.iter().enumerate().flat_map(of).collect()
}
