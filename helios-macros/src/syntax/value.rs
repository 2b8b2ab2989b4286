use syn::parse::ParseStream;
use syn::{Expr, Ident, Token, Type};

use super::{Attributes, Labelled, Parser, expression};

/// Where something stands among all that is written, across sections.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(pub usize);

/// A resource or a state: `[name:] Type [= initialiser]`.
pub struct Value {
    pub name: Option<Ident>,
    pub ty: Type,
    pub initialiser: Option<Expr>,
    pub position: Position,
}

impl Labelled for Value {}

impl Parser {
    pub(super) fn value(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Value> {
        attributes.expect_only_cfg()?;
        Ok(Value {
            name: name(input)?,
            ty: input.parse()?,
            initialiser: initialiser(input)?,
            position: self.next_position(),
        })
    }
}

/// An optional `name:`.
pub(super) fn name(input: ParseStream<'_>) -> syn::Result<Option<Ident>> {
    if !input.peek(Ident) || !input.peek2(Token![:]) || input.peek2(Token![::]) {
        return Ok(None);
    }
    let name = input.parse()?;
    input.parse::<Token![:]>()?;
    Ok(Some(name))
}

/// An optional `= expression`.
pub(super) fn initialiser(input: ParseStream<'_>) -> syn::Result<Option<Expr>> {
    input.parse::<Option<Token![=]>>()?.map(|_| expression(input)).transpose()
}
