//! `parts(W) { A, B }`.

use syn::parse::ParseStream;
use syn::{Ident, Token, Type, parenthesized, token};

use super::value::owned_type;
use super::{Attributes, Labelled, Parser, Position, Save};
use crate::errors::error;

pub struct Part {
    /// The resource that it is a part of.
    pub whole: Type,
    pub ty: Type,
    pub position: Position,
    pub save: Save,
}

impl Labelled for Part {}

impl Parser {
    pub(super) fn parts(
        &self,
        input: ParseStream<'_>,
        keyword: &Ident,
        attributes: &Attributes,
    ) -> syn::Result<Vec<Part>> {
        let without_resource = || {
            error(
                keyword,
                "`parts` needs the resource that has them\nhelp: write `parts(World) { .. }`",
            )
        };
        if !input.peek(token::Paren) {
            return Err(without_resource());
        }
        let content;
        parenthesized!(content in input);
        if content.is_empty() {
            return Err(without_resource());
        }
        let whole = owned_type(&content)?;
        content.parse::<Option<Token![,]>>()?;
        if !content.is_empty() {
            let help = "help: write a `parts` section for each";
            return Err(content.error(format!("a part belongs to one resource\n{help}")));
        }
        self.block(input, attributes, |input, attributes| {
            let mut attributes = attributes.clone();
            let save = attributes.take_item_save()?;
            attributes.expect_only_cfg()?;
            if input.peek(Token![&]) {
                let help = "help: remove the `&`";
                return Err(
                    input.error(format!("a part is a type, however systems claim it\n{help}"))
                );
            }
            let ty = owned_type(input)?;
            if input.peek(Token![=]) {
                let help =
                    "help: remove it, and fill the resource in its own initialiser or in `startup`";
                return Err(
                    input.error(format!("a part is only a name, and has no initialiser\n{help}"))
                );
            }
            Ok(Part { whole: whole.clone(), ty, position: self.next_position(), save })
        })
    }
}
