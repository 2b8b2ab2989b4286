//! The hints for the items of the lists that declare types.

use proc_macro2::Delimiter::Bracket;
use proc_macro2::TokenTree;
use quote::quote;

use super::hints::{Choice, Hints, finished};
use super::scan::{Tokens, group, is_path, items, name, skip, take, take_until};
use crate::syntax::words::{NEEDS, OPTIONS};
use crate::tokens::{Token, begins};

impl Hints {
    /// A resource or a state.
    pub fn value(&mut self, mut item: Tokens<'_>) {
        let name = name(&mut item);
        let (whole, mut parent) = (item, item);
        item = take_until(&mut parent, |rest| rest[0].is("in"));
        // The `in` of a `for` is a part of the initialiser.
        if item.iter().any(|token| token.is("for")) {
            (item, parent) = (whole, &[]);
        }
        let is_closed = |ty: Tokens<'_>| {
            let count = |sign| ty.iter().filter(|token| token.is(sign)).count();
            count("<") <= count(">")
        };
        let end = (0..item.len()).find(|&index| item[index].is("=") && is_closed(&item[..index]));
        let ty = take(&mut item, end.unwrap_or(usize::MAX));
        let initialiser = skip(&mut item, "=").then_some(item);
        self.binding(name, ty, initialiser);
        if skip(&mut parent, "in") {
            self.expression(parent);
        }
    }

    pub fn binding(
        &mut self,
        name: Option<&TokenTree>,
        ty: Tokens<'_>,
        initialiser: Option<Tokens<'_>>,
    ) {
        let pattern = name.map_or_else(|| quote!(_), |name| quote!(mut #name));
        let (ty, value) = (finished(ty), initialiser.map_or_else(|| quote!(loop {}), finished));
        self.write(quote!(let #pattern: #ty = #value;));
    }

    pub fn event(&mut self, mut item: Tokens<'_>) {
        skip(&mut item, "extern");
        let is_scope = item
            .first()
            .and_then(Token::word)
            .is_some_and(|word| word.to_string().starts_with(char::is_lowercase));
        let scope = take(&mut item, is_scope.into());
        self.choice(Choice::Scope, scope.first());
        self.channel(item);
    }

    pub fn command(&mut self, mut item: Tokens<'_>) {
        if !is_path(item) {
            skip(&mut item, "amend");
        }
        self.channel(item);
    }

    fn channel(&mut self, mut rest: Tokens<'_>) {
        skip(&mut rest, "extern");
        let mut ty = take_until(&mut rest, |rest| rest[0].is("in") || begins(rest, "=>"));
        let mut capacity = None;
        if let [before @ .., last] = ty
            && !before.is_empty()
            && last.is_in(Bracket)
        {
            (ty, capacity) = (before, last.inside(Bracket));
        }
        self.ty(ty);
        for (index, item) in items(&capacity.unwrap_or_default()).into_iter().enumerate() {
            if index > 0 || item.first().is_some_and(|word| OPTIONS.has(word)) {
                self.choice(Choice::Option, item.first());
            } else {
                self.expression(item);
            }
        }
        if skip(&mut rest, "in") {
            self.expression(take_until(&mut rest, |rest| begins(rest, "=>")));
        }
        if skip(&mut rest, "=>") {
            let receivers = group(&mut rest, Bracket).unwrap_or_else(|| rest.to_vec());
            self.list(&receivers, Self::entry);
        }
    }

    pub fn need(&mut self, item: Tokens<'_>) {
        match item {
            [word, ty @ ..] if (NEEDS.has(word) || word.is("resource")) && !is_path(item) => {
                self.among(&Choice::Need.module(), |hints| hints.ty(&item[..1]));
                self.ty(ty);
            }
            _ => self.among(&Choice::Need.module(), |hints| hints.ty(item)),
        }
    }

    /// One of `fixed(..)`.
    pub fn setting(&mut self, mut item: Tokens<'_>) {
        let name = take(&mut item, 1).first();
        self.choice(Choice::Setting, name);
        skip(&mut item, "=");
        if name.is_some_and(|name| name.is("pace")) { self.ty(item) } else { self.expression(item) }
    }
}
