//! Has the compiler decide each `#[cfg]` predicate, one re-invocation at a time.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use crate::errors::Errors;
use crate::limits::MAX_PREDICATES;

#[derive(Clone, Default)]
pub struct Config(HashMap<String, bool>);

impl Config {
    pub fn holds(&self, predicate: &TokenStream) -> bool {
        self.0.get(&predicate.to_string()).copied().unwrap_or(true)
    }
}

pub enum Resolution {
    Complete(Config),
    Ask(TokenStream),
}

/// `answers` are for the distinct predicates, in the order in which they first appear.
pub fn resolve(declaration: &TokenStream, answers: &[bool], errors: &mut Errors) -> Resolution {
    let mut predicates = Vec::new();
    find_attributes(declaration.clone(), &mut predicates);
    let mut seen = std::collections::HashSet::new();
    predicates.retain(|predicate| seen.insert(predicate.to_string()));
    if let Some(excess) = predicates.get(MAX_PREDICATES) {
        errors.at(
            excess,
            format!(
                "a loop can use at most {MAX_PREDICATES} different `cfg` predicates\n\
                 help: use one predicate for several entries"
            ),
        );
        return Resolution::Complete(Config::default());
    }
    match predicates.get(answers.len()) {
        Some(open) => Resolution::Ask(open.clone()),
        None => Resolution::Complete(Config(
            predicates.iter().map(ToString::to_string).zip(answers.iter().copied()).collect(),
        )),
    }
}

/// The first argument of a `cfg` or `cfg_attr`.
pub fn predicate(arguments: TokenStream) -> TokenStream {
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    arguments.into_iter().take_while(|token| !is_comma(token)).collect()
}

fn find_attributes(tokens: TokenStream, predicates: &mut Vec<TokenStream>) {
    let mut after_hash = false;
    for token in tokens {
        match &token {
            TokenTree::Group(group) if after_hash && group.delimiter() == Delimiter::Bracket => {
                find_predicates(group, predicates);
            }
            TokenTree::Group(group) => find_attributes(group.stream(), predicates),
            _ => {}
        }
        after_hash = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '#');
    }
}

fn find_predicates(attribute: &Group, predicates: &mut Vec<TokenStream>) {
    let mut after_cfg = false;
    for token in attribute.stream() {
        if let TokenTree::Group(group) = &token {
            predicates
                .extend(after_cfg.then(|| predicate(group.stream())).filter(|p| !p.is_empty()));
            find_predicates(group, predicates);
        }
        after_cfg = matches!(&token, TokenTree::Ident(name) if name == "cfg" || name == "cfg_attr");
    }
}
