//! Recognises what people write by habit, from Bevy, the C++ helios or plain Rust, and shows the line as it
//! should be. These only word the refusal of what the parser would refuse anyway.

pub mod channel;
pub mod entry;
pub mod phase;
pub mod section;

use std::fmt::Display;

use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use syn::Token;
use syn::parse::ParseStream;

use crate::errors::error;
use crate::spelling::spell;
use crate::tokens::{Token as _, stream};

/// The tokens up to the next comma or the end of the section, as far as a message could show them.
fn ahead(input: ParseStream<'_>) -> Vec<TokenTree> {
    const LONGEST: usize = 64;
    let fork = input.fork();
    let next =
        || if fork.peek(Token![,]) || fork.peek(Token![@]) { None } else { fork.parse().ok() };
    std::iter::from_fn(next).take(LONGEST).collect()
}

fn show(tokens: &[TokenTree]) -> String {
    spell(stream(tokens)).trim_end_matches([',', ';', ' ']).to_owned()
}

/// What a group holds, or else the token itself.
fn contents(token: &TokenTree) -> Vec<TokenTree> {
    match token {
        TokenTree::Group(group) => group.stream().into_iter().collect(),
        other => vec![other.clone()],
    }
}

fn rewrite(at: impl ToTokens, problem: impl Display, line: impl Display) -> syn::Error {
    error(at, format!("{problem}\nhelp: write `{line}`"))
}

fn show_mask(tokens: &[TokenTree]) -> String {
    show(tokens).replace("||", "|").replace('|', " | ")
}

fn no_else(word: impl ToTokens) -> syn::Error {
    error(
        word,
        "a condition has no `else`\nhelp: guard the other with its opposite: `if !condition`",
    )
}

/// For what stands between two items of any list.
pub fn separator(input: ParseStream<'_>) -> syn::Error {
    if input.peek(Token![;]) {
        return input.error("a list takes commas, not `;`\nhelp: write `,` here");
    }
    match &ahead(input)[..] {
        [hash, attribute, ..]
            if hash.is("#")
                && attribute.inside(Delimiter::Bracket).is_some_and(|it| it.first().is_some_and(|it| it.is("doc"))) =>
        {
            input.error("expected `,` before this doc comment\nhelp: add one; a plain comment begins with `//`")
        }
        _ => input.error("expected `,`\nhelp: separate the entries of a list with commas"),
    }
}

/// Refuses all but braces after `head`.
pub fn expect_braces(input: ParseStream<'_>, head: &str) -> syn::Result<()> {
    if input.peek(syn::token::Brace) {
        return Ok(());
    }
    let tokens = ahead(input);
    let body = match &tokens[..] {
        [open, ..] if open.is("<") => {
            let line = format!("{head}{}", with_braces(&tokens));
            return Err(rewrite(open, "braces enclose a list, not angle brackets", line));
        }
        [sign, ..] if sign.is_any(&[":", "="]) => {
            let problem = format!("no `{sign}` comes after `{head}`");
            return Err(rewrite(sign, problem, format!("{head} {{ .. }}")));
        }
        [group @ TokenTree::Group(_), ..] => show(&contents(group)),
        _ => "..".into(),
    };
    Err(input.error(format!("expected `{{` after `{head}`\nhelp: write `{head} {{ {body} }}`")))
}

/// Up to the `>` that closes the first `<`.
fn with_braces(tokens: &[TokenTree]) -> String {
    let (mut line, mut depth) = (String::new(), 0);
    for piece in tokens.split_inclusive(|token| token.is_any(&["<", ">"])) {
        let (words, brace) = match piece {
            [words @ .., last] if last.is("<") => (words, Some(("{", 1))),
            [words @ .., last] if last.is(">") => (words, Some(("}", -1))),
            words => (words, None),
        };
        let (brace, change) = brace.unwrap_or(("..", 0));
        line.extend(
            [&show(words), brace].iter().filter(|it| !it.is_empty()).flat_map(|it| [" ", it]),
        );
        depth += change;
        if depth == 0 {
            break;
        }
    }
    line
}
