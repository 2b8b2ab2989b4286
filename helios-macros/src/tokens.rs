//! Looks at tokens that need not parse: a mistake, or a declaration that is half typed.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

pub trait Token {
    /// Whether it is this word, or this one sign.
    fn is(&self, text: &str) -> bool;

    fn word(&self) -> Option<&Ident>;

    /// Its contents, if it is such a group.
    fn inside(&self, delimiter: Delimiter) -> Option<Vec<TokenTree>>;

    fn is_in(&self, delimiter: Delimiter) -> bool;

    fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }
}

impl Token for TokenTree {
    fn is(&self, text: &str) -> bool {
        match self {
            Self::Ident(word) => word == text,
            Self::Punct(sign) => text.chars().eq([sign.as_char()]),
            Self::Group(_) | Self::Literal(_) => false,
        }
    }

    fn word(&self) -> Option<&Ident> {
        if let Self::Ident(word) = self { Some(word) } else { None }
    }

    fn inside(&self, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
        match self {
            Self::Group(group) if group.delimiter() == delimiter => {
                Some(group.stream().into_iter().collect())
            }
            _ => None,
        }
    }

    fn is_in(&self, delimiter: Delimiter) -> bool {
        matches!(self, Self::Group(group) if group.delimiter() == delimiter)
    }
}

/// Whether the tokens begin with these signs, such as `::`.
pub fn begins(tokens: &[TokenTree], signs: &str) -> bool {
    let mut tokens = tokens.iter();
    signs
        .chars()
        .all(|sign| matches!(tokens.next(), Some(TokenTree::Punct(it)) if it.as_char() == sign))
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}
