//! Refuses a call whose argument is known only at run time, which the compiler would only not find.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;

use crate::errors::Errors;
use crate::syntax::{Declaration, Target};

pub fn check_calls(declaration: &Declaration, errors: &mut Errors) {
    let arguments = declaration.new.iter().flat_map(|new| &new.arguments);
    let arguments = arguments.chain(declaration.update.iter().flat_map(|update| &update.arguments));
    let values = declaration.resources.iter().chain(&declaration.states);
    let names: HashSet<_> = arguments
        .flat_map(|argument| variables(argument.pattern.to_token_stream()))
        .chain(values.filter_map(|value| value.name.clone()))
        .collect();
    for target in declaration.targets() {
        let Target::Call(_, arguments) = target else { continue };
        if let Some(name) =
            variables(arguments.to_token_stream()).iter().find(|name| names.contains(name))
        {
            errors.at(
                name,
                format!(
                    "`{name}` is known only at run time, and the arguments of a call must be constants\n\
                     help: keep the value in a resource, and have the system take that"
                ),
            );
        }
    }
}

/// The lower-case words that are neither part of a path, nor called, nor the name of a field.
fn variables(tokens: TokenStream) -> Vec<Ident> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_sign = |token: Option<&TokenTree>, signs: &str| matches!(token, Some(TokenTree::Punct(punct)) if signs.contains(punct.as_char()));
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let before = |distance| index.checked_sub(distance).map(|index| &tokens[index]);
        let after = tokens.get(index + 1);
        match token {
            TokenTree::Group(group) => found.extend(variables(group.stream())),
            TokenTree::Ident(name) if name.to_string().starts_with(char::is_lowercase) => {
                let is_member =
                    is_sign(before(1), ".") || is_sign(before(1), ":") && is_sign(before(2), ":");
                if !is_member
                    && !is_sign(after, ":!")
                    && !matches!(after, Some(TokenTree::Group(_)))
                {
                    found.push(name.clone());
                }
            }
            _ => {}
        }
    }
    found
}
