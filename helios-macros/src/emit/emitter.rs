//! What every part of the expansion is written from. Each other file adds its methods to [`Emitter`].

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Ident, Token};

use super::constants::{number, support_at};
use super::lent::LentTypes;
use super::signatures::Signatures;
use crate::model::{Model, Phase, SlotId, SlotKind, System, SystemId};
use crate::spelling::Extent;
use crate::syntax::Fixed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tracing {
    Off,
    On,
}

pub struct Settings {
    /// The path of the `helios` crate.
    pub helios: TokenStream,
    /// The keyword that the front macro passed in, so that a direct caller must write it too.
    pub keyword: Token![unsafe],
    pub tracing: Tracing,
}

pub struct Emitter<'a> {
    pub model: &'a Model<'a>,
    pub name: &'a Ident,
    pub keyword: Token![unsafe],
    tracing: Tracing,
    pub lent: LentTypes,
}

impl<'a> Emitter<'a> {
    pub fn new(model: &'a Model<'a>, settings: &Settings) -> Self {
        let (name, lent) = (&model.declaration.header.name, LentTypes::new(model));
        Self { model, name, keyword: settings.keyword, tracing: settings.tracing, lent }
    }

    /// The loop's name, for use inside an expression that has the user's spans.
    pub fn name_at(&self, extent: Extent) -> Ident {
        let mut name = self.name.clone();
        name.set_span(name.span().located_at(extent.last));
        name
    }

    /// A statement that opens a profiler's span until the end of the block.
    pub fn span(&self, target: &str, name: &str) -> Option<TokenStream> {
        (self.tracing == Tracing::On).then(|| {
            let target = format!("helios::{target}");
            quote!(let _span = __helios::tracing::info_span!(target: #target, #name).entered();)
        })
    }

    /// A statement that makes `call` on behalf of a system.
    pub fn traced(&self, system: SystemId, call: TokenStream) -> TokenStream {
        match self.span("system", &self.model.systems[system.0].name) {
            Some(span) => quote!({ #span #call }),
            None => call,
        }
    }

    pub fn calls(&self, systems: impl Iterator<Item = SystemId>) -> TokenStream {
        systems.map(|system| self.traced(system, quote!(__cx.system::<#system>();))).collect()
    }

    /// A call of one of the runtime's checks on a slot, a node or a system. Its errors underline `extent`.
    pub fn call(&self, extent: Extent, function: &str, index: usize) -> TokenStream {
        let (function, name) = (support_at(extent, &[function]), self.name_at(extent));
        let index = number(index);
        quote_spanned!(extent.last=> #function::<#name>(#index))
    }

    /// The type parameter of each generated function that takes the context. It is `()` in a plain frame, and the
    /// inspector's watcher in a watched one.
    pub fn watch_parameter(&self) -> TokenStream {
        let name = self.name;
        quote!(<__HeliosWatch: __helios::Watch<#name>>)
    }

    /// The type that `update` returns.
    pub fn outcome(&self) -> TokenStream {
        let result =
            self.model.declaration.update.as_ref().and_then(|update| update.result.as_ref());
        result.map_or_else(|| quote!(()), |result| quote!(#result))
    }

    pub fn signatures(&self) -> Signatures {
        Signatures::of(self.model.declaration, &quote!(__helios))
    }

    /// The events and then the commands.
    pub fn channels(&self) -> impl Iterator<Item = SlotId> {
        let slots = self.model.slots.iter();
        slots
            .filter(|slot| matches!(slot.kind, SlotKind::Event(_) | SlotKind::Command(..)))
            .map(|slot| slot.id)
    }

    pub fn fixed_phases(&self) -> impl Iterator<Item = (&Phase<'_>, &Fixed)> {
        self.model.phases.iter().filter_map(|phase| Some((phase, phase.syntax.fixed.as_ref()?)))
    }

    /// The marker type that says what the `Local`s must implement: `Clone` if the loop derives it, and otherwise
    /// nothing.
    pub fn kept(&self) -> TokenStream {
        if self.model.declaration.header.clone { quote!(__helios::Cloned) } else { quote!(()) }
    }

    /// The alias of the `Lister` for a system, which decides what its `Local`s must be.
    pub fn lister_of(&self, system: &System<'_>) -> &'static str {
        if self.model.declaration.header.save && !system.options.is_unsaved {
            "__HeliosSavingLister"
        } else {
            "__HeliosLister"
        }
    }

    /// An expression that turns `__lent`, a tuple of pointers, into the nested pairs that a twin takes.
    pub fn lent_pairs(&self) -> TokenStream {
        let pairs = (0..self.lent.types.len()).rev().map(syn::Index::from);
        pairs.fold(quote!(()), |rest, index| quote!((__lent.#index, #rest)))
    }
}
