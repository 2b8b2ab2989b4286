//! Writes tokens back the way that a person would, for messages and for telling types apart.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;

/// `Pool::<Enemy>` and `Pool<Enemy>` come out the same, and so do `r#fire` and `fire`.
pub fn spell(tokens: impl ToTokens) -> String {
    let mut text = String::new();
    write(tokens.into_token_stream(), &mut text);
    text.replace("::<", "<").replace(", >", ">").replace(", )", ",)")
}

fn write(tokens: TokenStream, text: &mut String) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::None => ("", ""),
                };
                if !open.is_empty() && (text.ends_with("&mut") || text.ends_with("dyn")) {
                    text.push(' ');
                }
                text.push_str(open);
                write(group.stream(), text);
                text.push_str(close);
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ':' if punct.spacing() == Spacing::Alone && !text.ends_with(':') => {
                    text.push_str(": ");
                }
                c @ (',' | ';') => text.extend([c, ' ']),
                c @ ('+' | '=') => text.extend([' ', c, ' ']),
                c => text.push(c),
            },
            word => {
                if text.ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                    text.push(' ');
                }
                match word {
                    TokenTree::Ident(name) => text.push_str(&name.unraw().to_string()),
                    literal => text.push_str(&literal.to_string()),
                }
            }
        }
    }
}

/// Where some tokens begin and end. An expression built with both spans covers them all.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: Span,
    pub last: Span,
}

impl ToTokens for Extent {
    /// Enough to point at.
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(
            [self.first, self.last].map(|span| TokenTree::from(proc_macro2::Ident::new("_", span))),
        );
    }
}

impl Extent {
    pub fn of(tokens: impl ToTokens) -> Self {
        let mut spans = tokens.into_token_stream().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        Self { first, last: spans.last().unwrap_or(first) }
    }
}

/// `a::Pool<b::Enemy>` as `Pool<Enemy>`: what is the same however a type is imported.
pub fn unqualified(name: &str) -> String {
    let mut short = String::new();
    for (index, piece) in name.split("::").enumerate() {
        if index > 0 {
            short.truncate(
                short.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '$').len(),
            );
        }
        short.push_str(piece);
    }
    short
}

/// `a::Pool<b::Enemy>` as `Pool`.
pub fn last_name(name: &str) -> String {
    unqualified(name.split('<').next().unwrap_or_default())
}

/// The same tokens, all at one place.
pub fn moved(tokens: impl ToTokens, span: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = proc_macro2::Group::new(group.delimiter(), moved(group.stream(), span)).into();
        }
        // `$crate` finds its crate by its own span.
        let is_crate = matches!(&token, TokenTree::Ident(name) if name == "$crate");
        token.set_span(if is_crate { token.span().located_at(span) } else { span });
        token
    };
    tokens.into_token_stream().into_iter().map(moved).collect()
}
