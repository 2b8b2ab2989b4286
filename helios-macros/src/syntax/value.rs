use syn::parse::ParseStream;
use syn::{Expr, Ident, Lifetime, Path, Token, Type, TypePath, token};

use super::naming::{split_member, split_variant};
use super::{Attributes, Labelled, Mask, Parser, Save, expression, name_elided};
use crate::errors::error;
use crate::spelling::spell;

/// Where something stands among all that is written, across sections.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub usize);

/// A resource or a state: `[name:] Type [= initialiser]`, and for a sub-state `in MASK`.
pub struct Value {
    pub name: Option<Ident>,
    pub ty: Type,
    pub initialiser: Option<Expr>,
    pub parent: Option<Mask>,
    pub position: Position,
    pub save: Save,
}

impl Labelled for Value {}

impl Parser {
    pub(super) fn resource(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Value> {
        let resource = self.value(input, attributes)?;
        if input.peek(Token![in]) {
            return Err(input.error(
                "a resource always exists; only a state can be kept to the values of another\n\
                 help: remove `in ..`, and start the resource again in an `enter` hook",
            ));
        }
        Ok(resource)
    }

    fn value(&self, input: ParseStream<'_>, attributes: &Attributes) -> syn::Result<Value> {
        let mut attributes = attributes.clone();
        let save = attributes.take_item_save()?;
        attributes.expect_only_cfg()?;
        if let Some(error) = super::slips::section::qualifier(input)? {
            self.skip(input, error, |_| true);
        }
        let name = name(input)?;
        super::slips::section::before_type(input, name.as_ref())?;
        let ty = owned_type(input)?;
        if let Type::Path(TypePath { qself: None, path, .. }) = &ty {
            if input.peek(token::Paren) {
                return Err(not_a_type(path, "(..)"));
            } else if input.peek(token::Brace) {
                return Err(not_a_type(path, " { .. }"));
            }
        }
        Ok(Value {
            name,
            ty,
            initialiser: initialiser(input)?,
            parent: None,
            position: self.next_position(),
            save,
        })
    }

    pub(super) fn state(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Value> {
        super::slips::section::before_state(input)?;
        let mut state = self.value(input, attributes)?;
        state.parent =
            input.parse::<Option<Token![in]>>()?.map(|_| self.mask(input)).transpose()?;
        // Not for resources, which may come from a crate whose modules are capitalised.
        match &state.ty {
            Type::Path(TypePath { qself: None, path, .. }) if split_variant(path).is_some() => {
                Err(not_a_type(path, ""))
            }
            _ => Ok(state),
        }
    }
}

/// A type whose values the loop keeps.
pub(super) fn owned_type(input: ParseStream<'_>) -> syn::Result<Type> {
    let (mut ty, mut borrow) = (input.parse()?, None);
    let name = spell(&ty);
    name_elided(&mut ty, |span| Lifetime::new("'static", *borrow.get_or_insert(span)));
    let Some(span) = borrow else { return Ok(ty) };
    let message = format!(
        "`{name}` borrows, and the loop keeps its values beyond the frame\n\
         help: own the data, or write `'static`; or lend it for one frame in `fn update(..);`"
    );
    Err(syn::Error::new(span, message))
}

fn not_a_type(path: &Path, arguments: &str) -> syn::Error {
    let value = spell(path) + arguments;
    let ty = split_member(path).map_or_else(|| spell(path), |(owner, _)| spell(owner));
    let help = format!("help: put the type first: `{ty} = {value}`");
    error(path, format!("`{value}` is a value, and this is a list of types\n{help}"))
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
