use syn::parse::{ParseStream, Parser as _};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Meta, Token, Type};

use super::{Header, Mask, Parser, Save};
use crate::cfg;
use crate::errors::{error, unknown};

/// The attributes of one item, with `cfg` and `cfg_attr` applied.
#[derive(Clone)]
pub struct Attributes {
    pub enabled: bool,
    pub docs: Vec<Meta>,
    pub others: Vec<Meta>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Allow {
    pub empty_readers: bool,
    pub lost_events: bool,
    pub repeated_events: bool,
}

/// What applies to all the systems and conditions of an entry, a pass or a phase.
#[derive(Clone, Default)]
pub struct Options {
    pub holds: Vec<Type>,
    pub resets: Vec<Mask>,
    pub save: Save,
}

impl Options {
    pub fn add(&mut self, other: &Self) {
        self.holds.extend(other.holds.iter().cloned());
        self.resets.extend(other.resets.iter().cloned());
        self.save.skip |= other.save.skip;
    }
}

impl Allow {
    pub fn or(self, other: Self) -> Self {
        Self {
            empty_readers: self.empty_readers || other.empty_readers,
            lost_events: self.lost_events || other.lost_events,
            repeated_events: self.repeated_events || other.repeated_events,
        }
    }
}

impl Parser {
    pub(super) fn attributes(&self, input: ParseStream<'_>) -> syn::Result<Attributes> {
        let mut attributes = Attributes { enabled: true, docs: Vec::new(), others: Vec::new() };
        if input.peek(Token![#]) && input.peek2(Token![!]) {
            let help =
                "help: write `///` or `#[..]` before what it is for, such as the `struct` line";
            return Err(input.error(format!(
                "a declaration takes no inner attribute or `//!` comment\n{help}"
            )));
        }
        let written = input.call(Attribute::parse_outer)?;
        // An outline has attributes at the end of a mark.
        let is_at_end = self.site.is_none()
            && (input.is_empty() || input.peek(Token![,]) || input.peek(Token![@]));
        if let Some(last) = written.last().filter(|_| is_at_end) {
            return Err(error(
                last,
                if last.path().is_ident("doc") {
                    "a doc comment goes before what it describes\nhelp: for a plain comment, write `//`"
                } else {
                    "an attribute goes before what it is for\nhelp: move it there"
                },
            ));
        }
        for attribute in written {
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
    /// Takes the events of each `#[hold(..)]`, for an item that can have one.
    fn take_holds(&mut self) -> syn::Result<Vec<Type>> {
        let mut events = Vec::new();
        for meta in self.take("hold") {
            let malformed =
                || error(&meta, "`hold` needs the events to hold\nhelp: write `#[hold(Event)]`");
            let list = meta.require_list().map_err(|_| malformed())?;
            let types = list.parse_args_with(Punctuated::<Type, Token![,]>::parse_terminated);
            events.extend(types.ok().filter(|types| !types.is_empty()).ok_or_else(malformed)?);
        }
        Ok(events)
    }

    /// Takes the mask of each `#[reset(..)]`, for an item that can have one.
    fn take_resets(&mut self, parser: &Parser) -> syn::Result<Vec<Mask>> {
        let mut masks = Vec::new();
        for meta in self.take("reset") {
            let list = meta.require_list().ok().filter(|list| !list.tokens.is_empty());
            let malformed = || {
                error(
                    &meta,
                    "`reset` needs the states whose entry resets\nhelp: write `#[reset(Type::Variant)]`",
                )
            };
            masks.extend(
                list.ok_or_else(malformed)?
                    .parse_args_with(|input: ParseStream<'_>| parser.masks(input))?,
            );
        }
        Ok(masks)
    }

    /// For an item that may hold readers and `Local`s.
    pub fn take_options(&mut self, parser: &Parser) -> syn::Result<Options> {
        Ok(Options {
            holds: self.take_holds()?,
            resets: self.take_resets(parser)?,
            save: self.take_save()?,
        })
    }

    /// For a listing outside the passes.
    pub fn outside_passes(&self, parser: &Parser) -> syn::Result<(Allow, Options)> {
        let mut rest = self.clone();
        let (resets, save) = (rest.take_resets(parser)?, rest.take_save()?);
        let options = Options { resets, save, ..Options::default() };
        Ok((rest.allow()?, options))
    }

    pub(super) fn take(&mut self, name: &str) -> Vec<Meta> {
        self.others.extract_if(.., |meta| meta.path().is_ident(name)).collect()
    }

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
                    "repeated_events" => allow.repeated_events = true,
                    "reason" => drop(lint.value()?.parse::<syn::LitStr>()?),
                    _ => {
                        return Err(unknown("check", name, &super::words::CHECKS.names()));
                    }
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
    let help = if matches!(meta, Meta::List(list) if list.path.is_ident("save")) {
        "put it on a resource, a state, an event, a command, a `use`, a phase, a pass or an entry"
            .into()
    } else if meta.path().is_ident("record") {
        "put it on a value that `fn update(..);` is lent as `&`".into()
    } else if Header::ATTRIBUTES.iter().any(|name| meta.path().is_ident(name)) {
        "it belongs on a line that names the loop, such as `pub struct Game;`".into()
    } else if meta.path().is_ident("unplaced") {
        "it belongs on the `use` of a plugin".into()
    } else if meta.path().is_ident("reset") {
        "only `Local`s are reset: put it on a phase, a pass or an entry".into()
    } else if meta.path().is_ident("hold") {
        "only readers are held: put it on a phase, a pass or an entry of a pass; for every reader, declare `Event[N, hold]`".into()
    } else {
        format!("this place takes only {supported}")
    };
    error(meta, format!("this attribute is not supported here\nhelp: {help}"))
}
