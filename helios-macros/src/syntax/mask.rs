//! A set of states: paths joined by `|`, `!` and parentheses.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{ExprPath, Token, Type, TypePath, parenthesized, token};

use super::naming::split_member;
use super::{Export, Parser};
use crate::spelling::Extent;

#[derive(Clone)]
pub enum Mask {
    /// A variant, `Type::Any`, or a constant.
    Path(ExprPath),
    Not(Box<Mask>),
    /// A list rather than a tree, so that a long one nests nothing.
    Or(Box<Mask>, Vec<Mask>),
    /// One that a plugin exports.
    Foreign(Export, Extent),
}

impl Parse for Mask {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (first, mut others) = (operand(input)?, Vec::new());
        while input.parse::<Option<Token![|]>>()?.is_some() {
            others.push(operand(input)?);
        }
        if !input.is_empty() && !input.peek(Token![,]) {
            return Err(input.error(
                "expected `|` or `,`\n\
                 help: join the variants of one state with `|`, and different states with `,`",
            ));
        }
        Ok(if others.is_empty() { first } else { Self::Or(Box::new(first), others) })
    }
}

impl Parser {
    pub(super) fn mask(&self, input: ParseStream<'_>) -> syn::Result<Mask> {
        match self.foreign_mask(input)? {
            Some((export, extent)) => Ok(Mask::Foreign(export, extent)),
            None => input.parse(),
        }
    }

    /// Masks that are separated by commas.
    pub(super) fn masks(&self, input: ParseStream<'_>) -> syn::Result<Vec<Mask>> {
        let mut masks = Vec::new();
        while !input.is_empty() {
            masks.push(self.mask(input)?);
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(masks)
    }
}

fn operand(input: ParseStream<'_>) -> syn::Result<Mask> {
    if input.parse::<Option<Token![!]>>()?.is_some() {
        return Ok(Mask::Not(Box::new(operand(input)?)));
    }
    if input.peek(token::Paren) {
        let content;
        parenthesized!(content in input);
        return content.parse();
    }
    input.parse().map(Mask::Path).map_err(|cause| {
        syn::Error::new(
            cause.span(),
            "expected a state\nhelp: write `Type::Variant`, or a constant mask",
        )
    })
}

impl Mask {
    pub fn paths(&self) -> Vec<&ExprPath> {
        match self {
            Self::Path(path) => vec![path],
            Self::Foreign(..) => Vec::new(),
            Self::Not(mask) => mask.paths(),
            Self::Or(first, others) => {
                [&**first].into_iter().chain(others).flat_map(Self::paths).collect()
            }
        }
    }

    pub fn named_states(&self) -> impl Iterator<Item = Type> {
        self.paths().into_iter().filter_map(named_state)
    }
}

/// The type of a path that reads as `Type::Variant`.
pub fn named_state(path: &ExprPath) -> Option<Type> {
    let (owner, variant) = split_member(&path.path).filter(|_| path.qself.is_none())?;
    // `Masks::ACTIVE` is a constant, but `Mode::UI` is a variant.
    let variant = variant.to_string();
    let is_constant = variant.len() > 3 && !variant.contains(char::is_lowercase);
    (!is_constant).then(|| Type::Path(TypePath { attrs: Vec::new(), qself: None, path: owner }))
}

/// Enough of the tokens to point at.
impl ToTokens for Mask {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        if let Self::Foreign(_, extent) = self {
            extent.to_tokens(tokens);
        }
        self.paths().into_iter().for_each(|path| path.to_tokens(tokens));
    }
}
