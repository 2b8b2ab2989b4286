use syn::parse::{ParseStream, Parser as _};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Meta, Token};

use super::{Header, Parser};
use crate::cfg;
use crate::errors::{error, unknown};

/// The attributes of one item, with `cfg` and `cfg_attr` applied.
pub struct Attributes {
    pub enabled: bool,
    pub docs: Vec<Meta>,
    pub others: Vec<Meta>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Allow {
    pub empty_readers: bool,
    pub lost_events: bool,
}

impl Allow {
    pub fn or(self, other: Self) -> Self {
        Self {
            empty_readers: self.empty_readers || other.empty_readers,
            lost_events: self.lost_events || other.lost_events,
        }
    }
}

impl Parser {
    pub(super) fn attributes(&self, input: ParseStream<'_>) -> syn::Result<Attributes> {
        let mut attributes = Attributes { enabled: true, docs: Vec::new(), others: Vec::new() };
        for attribute in input.call(Attribute::parse_outer)? {
            self.apply(attribute.meta, &mut attributes)?;
        }
        Ok(attributes)
    }

    fn apply(&self, meta: Meta, attributes: &mut Attributes) -> syn::Result<()> {
        let path = meta.path();
        if path.is_ident("doc") {
            attributes.docs.push(meta);
        } else if path.is_ident("cfg") || path.is_ident("cfg_attr") {
            let arguments = meta.require_list()?.tokens.clone();
            let predicate = cfg::predicate(arguments.clone());
            let holds = self.config.holds(&predicate);
            let rest: proc_macro2::TokenStream =
                arguments.into_iter().skip(predicate.clone().into_iter().count() + 1).collect();
            if predicate.is_empty() || (path.is_ident("cfg") && !rest.is_empty()) {
                return Err(error(&meta, "expected one predicate, as in `cfg(debug_assertions)`"));
            } else if path.is_ident("cfg") {
                attributes.enabled &= holds;
            } else if holds {
                let inner = Punctuated::<Meta, Token![,]>::parse_terminated.parse2(rest);
                for meta in inner.map_err(|cause| error(&meta, cause))? {
                    self.apply(meta, attributes)?;
                }
            }
        } else {
            attributes.others.push(meta);
        }
        Ok(())
    }
}

impl Attributes {
    /// For an item that takes `#[allow(..)]`.
    pub fn allow(&self) -> syn::Result<Allow> {
        let mut allow = Allow::default();
        for meta in &self.others {
            if !meta.path().is_ident("allow") {
                return Err(unsupported(meta, "`#[cfg(..)]` and `#[allow(..)]`"));
            }
            meta.require_list()?.parse_nested_meta(|lint| {
                let name: &Ident = lint.path.require_ident()?;
                match name.to_string().as_str() {
                    "empty_readers" => allow.empty_readers = true,
                    "lost_events" => allow.lost_events = true,
                    "reason" => drop(lint.value()?.parse::<syn::LitStr>()?),
                    _ => return Err(unknown("check", name, &["empty_readers", "lost_events"])),
                }
                Ok(())
            })?;
        }
        Ok(allow)
    }

    /// For an item that takes only `#[cfg(..)]`.
    pub fn expect_only_cfg(&self) -> syn::Result<()> {
        self.others.first().map_or(Ok(()), |meta| Err(unsupported(meta, "`#[cfg(..)]`")))
    }
}

fn unsupported(meta: &Meta, supported: &str) -> syn::Error {
    let help = if Header::ATTRIBUTES.iter().any(|name| meta.path().is_ident(name)) {
        "it belongs on a line that names the loop, such as `pub struct Game;`".into()
    } else {
        format!("this place takes only {supported}")
    };
    error(meta, format!("this attribute is not supported here\nhelp: {help}"))
}
