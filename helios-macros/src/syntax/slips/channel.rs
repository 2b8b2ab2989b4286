//! Slips in the entries of `events { .. }` and `commands { .. }`.

use proc_macro2::{Delimiter, TokenTree};
use syn::parse::ParseStream;

use super::{ahead, contents, rewrite, show};
use crate::errors::error;
use crate::syntax::words::{OPTIONS, SCOPES};
use crate::tokens::{Token, begins};

/// Refuses what cannot begin an event.
pub fn before_event(input: ParseStream<'_>) -> syn::Result<()> {
    let tokens = ahead(input);
    Err(match &tokens[..] {
        [scope, word, rest @ ..] if SCOPES.has(scope) && word.is("extern") => {
            rewrite(word, "`extern` comes first", format!("extern {scope} {}", show(rest)))
        }
        [scope, group, ..] if SCOPES.has(scope) && group.is_in(Delimiter::Brace) => {
            let events = contents(group);
            let first = events.split(|token| token.is(",")).next().unwrap_or_default();
            rewrite(group, "each event has its own scope", format!("{scope} {}", show(first)))
        }
        [scope, colon, rest @ ..] if SCOPES.has(scope) && colon.is(":") && !begins(rest, ":") => {
            rewrite(colon, "no `:` comes after a scope", format!("{scope} {}", show(rest)))
        }
        [name @ TokenTree::Ident(_)]
            if name.to_string().starts_with(char::is_lowercase) && !SCOPES.has(name) =>
        {
            let help = format!(
                "help: begin with a scope, as in `pass Hit[64]`; several listeners go in brackets: `=> [.., {name}]`"
            );
            error(name, format!("expected an event\n{help}"))
        }
        _ => return Ok(()),
    })
}

/// Refuses what cannot begin a command.
pub fn before_command(input: ParseStream<'_>) -> syn::Result<()> {
    match &ahead(input)[..] {
        [scope, rest @ ..]
            if SCOPES.has(scope) && rest.first().is_some_and(|it| it.word().is_some()) =>
        {
            Err(rewrite(scope, "a command has no scope: it runs at the next flush", show(rest)))
        }
        _ => Ok(()),
    }
}

/// For a capacity that is not in brackets after the type `name`.
pub fn capacity(input: ParseStream<'_>, name: &str) -> Option<String> {
    let count = match &ahead(input)[..] {
        [group @ TokenTree::Group(_), ..] => show(&contents(group)),
        [count @ TokenTree::Literal(_), ..] => count.to_string(),
        [sign, count @ TokenTree::Literal(_), ..] if sign.is_any(&[":", "=", ";"]) => {
            count.to_string()
        }
        _ => return None,
    };
    (!count.is_empty()).then(|| format!("{name}[{count}]"))
}

/// For what follows the count or an option, and is no comma.
pub fn in_capacity(content: ParseStream<'_>) -> syn::Error {
    let option = ahead(content).into_iter().find(|token| OPTIONS.has(token));
    let option = option.map_or_else(|| "grow".into(), |option| option.to_string());
    content.error(format!("expected `,`\nhelp: an option follows a comma, as in `[64, {option}]`"))
}

/// Refuses what cannot follow the capacity of the type `name`.
pub fn after_capacity(input: ParseStream<'_>, name: &str) -> syn::Result<()> {
    let tokens = ahead(input);
    Err(match &tokens[..] {
        [option] if OPTIONS.has(option) => {
            rewrite(option, "an option goes inside the brackets", format!("{name}[.., {option}]"))
        }
        [sign, rest @ ..] if sign.is_any(&["-", ":", "="]) && !begins(&tokens, "=>") => {
            let receiver = show(&rest[usize::from(begins(rest, ">"))..]);
            rewrite(
                sign,
                "a handler or a listener follows `=>`",
                format!("{name}[..] => {receiver}"),
            )
        }
        _ => return Ok(()),
    })
}
