//! The `struct` line, and the signatures of `new` and `update`.

use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Ident, Meta, Pat, Path, ReturnType, Token, Type, Visibility, parenthesized, parse_quote, token,
};

use super::{Attributes, Declaration, Kind, Labelled, Parser, Ungroup};
use crate::errors::{error, unknown};
use crate::spelling::spell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Absent,
    /// `#[cfg]` has disabled each one that is written, and with them the loop.
    Disabled,
    Written,
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent attributes")]
pub struct Header {
    pub line: Line,
    pub docs: Vec<Meta>,
    pub vis: Visibility,
    pub name: Ident,
    /// Only a plugin has any.
    pub generics: syn::Generics,
    pub clone: bool,
    pub no_alloc: bool,
    pub save: bool,
    pub in_place: bool,
    pub twin: Option<Ident>,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            line: Line::Absent,
            docs: Vec::new(),
            vis: parse_quote!(pub),
            name: Ident::new("GameLoop", Span::call_site()),
            generics: syn::Generics::default(),
            clone: false,
            no_alloc: false,
            save: false,
            in_place: false,
            twin: None,
        }
    }
}

pub struct Argument {
    pub pattern: Pat,
    pub ty: Type,
    pub is_recorded: bool,
}

impl Labelled for Argument {}

pub struct Constructor {
    pub docs: Vec<Meta>,
    pub arguments: Vec<Argument>,
    result: Option<Type>,
}

impl Constructor {
    /// The result, unless it is just the loop. It says `Self` for `name`, and so suits a twin too.
    pub fn result(&self, name: &Ident) -> Option<Type> {
        struct AsSelf<'a>(&'a Ident);

        impl VisitMut for AsSelf<'_> {
            fn visit_path_mut(&mut self, path: &mut Path) {
                if let Some(ident) = path.get_ident().filter(|&ident| ident == self.0) {
                    *path = Ident::new("Self", ident.span()).into();
                }
                visit_mut::visit_path_mut(self, path);
            }
        }

        let mut result = self.result.clone()?;
        AsSelf(name).visit_type_mut(&mut result);
        (spell(&result) != "Self").then_some(result)
    }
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
    /// Whether it is the delta, which `update` has without its being declared.
    pub fn is_delta(&self) -> bool {
        matches!(self.ty, Type::Path(_)) && spell(&self.ty).ends_with("Duration")
    }

    pub fn lent(&self) -> syn::Result<Lent> {
        let mut ty = &self.ty;
        while let Type::Group(syn::TypeGroup { elem, .. })
        | Type::Paren(syn::TypeParen { elem, .. }) = ty
        {
            ty = elem;
        }
        let Type::Reference(reference) = ty else {
            let name = spell(ty);
            let help = if self.is_delta() {
                "remove it; `update` takes the delta first by itself, and systems read it from `&Time`".into()
            } else {
                format!("write `&{name}` or `&mut {name}`")
            };
            return Err(error(ty, format!("`update` can only be lent references\nhelp: {help}")));
        };
        if self.is_recorded && reference.mutability.is_some() {
            let help = "help: lend it as `&`, or remove `#[record]`";
            return Err(error(ty, format!("a value lent as `&mut` cannot be recorded\n{help}")));
        }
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
            if header.line == Line::Written {
                let help = "help: move an ordinary struct outside the macro; for a second loop, start another `gameloop!`";
                return Err(error(name, format!("the loop already has a name\n{help}")));
            }
            *header = Header {
                line: Line::Written,
                docs: attributes.docs,
                vis,
                name,
                ..Header::default()
            };
            // All are applied before one is refused, so that the fallback type has their effects.
            let results: Vec<_> = attributes.others.iter().map(|meta| header.apply(meta)).collect();
            results.into_iter().collect::<syn::Result<()>>()?;
        } else if header.line == Line::Absent {
            header.line = Line::Disabled;
        }
        if input.peek(Token![<]) {
            return Err(input.error("a loop cannot be generic\nhelp: name concrete types in it"));
        }
        if input.peek(token::Brace) || input.peek(token::Paren) {
            let help = "help: end this line with `;`, and list the values under `resources { .. }`";
            return Err(input.error(format!("a loop has no fields\n{help}")));
        }
        Ok(())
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
            return Err(unknown("function", &name, &super::words::FUNCTIONS.names()));
        }
        let content;
        parenthesized!(content in input);
        let arguments = self.list(&content, |input, attributes| {
            let mut attributes = attributes.clone();
            let is_recorded = name == "update" && attributes.take_record()?;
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
            Ok(Argument { pattern, ty, is_recorded })
        });
        let result = match input.parse()? {
            ReturnType::Type(_, ty) => Some(*ty),
            ReturnType::Default => None,
        };
        if let (Kind::Plugin, true, [first, ..]) = (self.kind, name == "update", &*arguments) {
            let help = "help: list its type under `needs { .. }`, and lend it in the loop's `fn update(..);`";
            return Err(error(&first.ty, format!("only a loop is lent values\n{help}")));
        }
        let docs = attributes.docs;
        let repeated = match attributes.enabled {
            false => false,
            true if name == "new" => {
                declaration.new.replace(Constructor { docs, arguments, result }).is_some()
            }
            true => declaration.update.replace(Update { docs, arguments, result }).is_some(),
        };
        if repeated {
            return Err(error(&name, format!("`fn {name}` is declared twice\nhelp: keep one")));
        }
        if input.peek(token::Brace) {
            return Err(input
                .error("expected `;`\nhelp: write only the signature; the macro writes the body"));
        }
        Ok(())
    }
}

impl Header {
    pub(super) const ATTRIBUTES: [&str; 5] = ["derive", "dynamic", "in_place", "no_alloc", "save"];

    pub(super) fn apply(&mut self, meta: &Meta) -> syn::Result<()> {
        let name = meta.path().require_ident()?;
        match name.to_string().as_str() {
            "no_alloc" => self.no_alloc = meta.require_path_only().map(|_| true)?,
            "save" => self.save = meta.require_path_only().map(|_| true)?,
            "in_place" => self.in_place = meta.require_path_only().map(|_| true)?,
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
