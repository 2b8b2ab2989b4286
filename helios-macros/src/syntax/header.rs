//! The `struct` line, and the signatures of `new` and `update`.

use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{
    Ident, Meta, Pat, Path, ReturnType, Token, Type, Visibility, parenthesized, parse_quote,
};

use super::{Attributes, Declaration, Labelled, Parser, Ungroup};
use crate::errors::{error, unknown};
use crate::spelling::spell;

pub struct Header {
    pub written: bool,
    pub docs: Vec<Meta>,
    pub vis: Visibility,
    pub name: Ident,
    pub clone: bool,
    pub no_alloc: bool,
    pub twin: Option<Ident>,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            written: false,
            docs: Vec::new(),
            vis: parse_quote!(pub),
            name: Ident::new("GameLoop", Span::call_site()),
            clone: false,
            no_alloc: false,
            twin: None,
        }
    }
}

pub struct Argument {
    pub pattern: Pat,
    pub ty: Type,
}

impl Labelled for Argument {}

pub struct Constructor {
    pub docs: Vec<Meta>,
    pub arguments: Vec<Argument>,
    /// Present if it is something other than `Self`.
    pub result: Option<Type>,
}

pub struct Update {
    pub docs: Vec<Meta>,
    pub arguments: Vec<Argument>,
    pub result: Option<Type>,
}

/// An argument of `update`, once it is known to be a reference.
pub struct Lent {
    pub referent: Type,
    pub mutable: bool,
}

impl Argument {
    pub fn lent(&self) -> syn::Result<Lent> {
        let mut ty = &self.ty;
        while let Type::Group(syn::TypeGroup { elem, .. })
        | Type::Paren(syn::TypeParen { elem, .. }) = ty
        {
            ty = elem;
        }
        let Type::Reference(reference) = ty else {
            let name = spell(ty);
            let help = if name.ends_with("Duration") {
                "`update` takes the delta first by itself, and systems read it from `&Time`".into()
            } else {
                format!("write `&{name}` or `&mut {name}`")
            };
            return Err(error(ty, format!("`update` can only be lent references\nhelp: {help}")));
        };
        Ok(Lent { referent: (*reference.elem).clone(), mutable: reference.mutability.is_some() })
    }
}

impl Parser {
    pub(super) fn header(
        input: ParseStream<'_>,
        attributes: Attributes,
        header: &mut Header,
    ) -> syn::Result<()> {
        let vis = input.parse()?;
        input.parse::<Token![struct]>()?;
        let name: Ident = input.parse()?;
        if attributes.enabled {
            if header.written {
                let help = "help: remove this line, or start another `gameloop!`";
                return Err(error(name, format!("the loop already has a name\n{help}")));
            }
            *header =
                Header { written: true, docs: attributes.docs, vis, name, ..Header::default() };
            // All are applied before one is refused, so that the fallback type has their effects.
            let results: Vec<_> = attributes.others.iter().map(|meta| header.apply(meta)).collect();
            results.into_iter().collect::<syn::Result<()>>()?;
        }
        if input.peek(Token![<]) {
            return Err(input.error("a loop cannot be generic\nhelp: name concrete types in it"));
        }
        input.parse::<Token![;]>().map(drop)
    }

    pub(super) fn signature(
        &self,
        input: ParseStream<'_>,
        attributes: Attributes,
        declaration: &mut Declaration,
    ) -> syn::Result<()> {
        attributes.expect_only_cfg()?;
        input.parse::<Token![fn]>()?;
        let name: Ident = input.parse()?;
        if name != "new" && name != "update" {
            return Err(unknown("function", &name, &["new", "update"]));
        }
        let content;
        parenthesized!(content in input);
        let arguments = self.list(&content, |input, attributes| {
            attributes.expect_only_cfg()?;
            if input.peek(Token![self]) || (input.peek(Token![&]) && !input.peek2(Ident)) {
                return Err(
                    input.error("expected `name: Type`\nhelp: leave `self` out; the macro adds it")
                );
            }
            let pattern = Pat::parse_single(input)?;
            input.parse::<Token![:]>()?;
            let mut ty = input.parse()?;
            Ungroup.visit_type_mut(&mut ty);
            Ok(Argument { pattern, ty })
        });
        let result = match input.parse()? {
            ReturnType::Type(_, ty) => Some(*ty),
            ReturnType::Default => None,
        };
        let docs = attributes.docs;
        let repeated = match attributes.enabled {
            false => false,
            true if name == "new" => {
                let own_name = declaration.header.name.to_string();
                let result = result.filter(|ty| !["Self", &own_name].contains(&spell(ty).as_str()));
                declaration.new.replace(Constructor { docs, arguments, result }).is_some()
            }
            true => declaration.update.replace(Update { docs, arguments, result }).is_some(),
        };
        if repeated {
            return Err(error(&name, format!("`fn {name}` is declared twice\nhelp: keep one")));
        }
        if !input.peek(Token![;]) {
            return Err(input
                .error("expected `;`\nhelp: write only the signature; the macro writes the body"));
        }
        input.parse::<Token![;]>().map(drop)
    }
}

impl Header {
    pub(super) const ATTRIBUTES: [&str; 3] = ["derive", "dynamic", "no_alloc"];

    fn apply(&mut self, meta: &Meta) -> syn::Result<()> {
        let name = meta.path().require_ident()?;
        match name.to_string().as_str() {
            "no_alloc" => self.no_alloc = meta.require_path_only().map(|_| true)?,
            "dynamic" => self.twin = Some(meta.require_list()?.parse_args()?),
            "derive" => {
                let list = meta.require_list()?;
                let traits =
                    list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?;
                let is_clone =
                    |path: &Path| path.segments.last().is_some_and(|last| last.ident == "Clone");
                self.clone |= traits.iter().any(is_clone);
                if let Some(other) = traits.iter().find(|path| !is_clone(path)) {
                    let help =
                        format!("help: write `impl {} for {}` by hand", spell(other), self.name);
                    return Err(error(other, format!("a loop can derive only `Clone`\n{help}")));
                }
            }
            _ => return Err(unknown("attribute", name, &Self::ATTRIBUTES)),
        }
        Ok(())
    }
}
