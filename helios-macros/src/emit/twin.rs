//! The type that `#[dynamic(Twin)]` adds.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::emitter::Emitter;
use super::fallback::stand_in;
use super::methods::Backend;
use super::names::{rate, value};
use crate::errors::error;
use crate::model::{Slot, SlotKind, SystemId};
use crate::spelling::spell;
use crate::syntax::{Entry, Labelled, Relation};

impl Emitter<'_> {
    /// What goes beside the loop's type, and what goes into the hidden block.
    pub(super) fn twin(&self, helios: &TokenStream) -> (TokenStream, TokenStream) {
        let (name, header) = (self.name, &self.model.declaration.header);
        let Some(twin) = &header.twin else { return Default::default() };
        let (vis, docs) =
            (&header.vis, format!("The loop `{name}`, built at run time on `helios::dynamic`."));
        let refusal = error(
            twin,
            "`#[dynamic(..)]` needs the `dynamic` feature of helios\nhelp: enable it in Cargo.toml",
        );
        let (refusal, stand_in) =
            (refusal.into_compile_error(), stand_in(self.model.declaration, twin, helios));
        let methods = self.twin_methods(twin);
        let ty = quote! {
            #helios::__private::with_dynamic! {
                { #[doc = #docs] #vis struct #twin(#helios::__private::Twin<#name>); }
                { #refusal #stand_in }
            }
        };
        (ty, quote!(__helios::with_dynamic! { { #methods } {} }))
    }

    fn twin_methods(&self, twin: &Ident) -> TokenStream {
        let Self { name, keyword, .. } = self;
        let declarations = self.model.slots.iter().map(Self::declare);
        let (written, rates) =
            (self.written(), self.fixed_phases().map(|(phase, _)| rate(phase.id)));
        let lifetimes = &self.lent.lifetimes;
        let lent = self.lent_pairs();
        let statics = lifetimes.iter().map(|_| quote!('static));
        let (initialisers, built) =
            (self.initialisers(), self.signatures().built(quote!(Self(__inner))));
        let tell_stores = self.tell_stores(&quote!(__inner));
        let rebind = (!tell_stores.is_empty()).then(|| quote!(let mut __inner = __inner;));
        let new = quote! {
            #initialisers
            let mut __twin = <__helios::TwinBuilder<#name> as ::core::default::Default>::default();
            #(#declarations)*
            let __inner = #keyword { __twin.finish(__HELIOS_WRITTEN, &[#(#rates),*]) };
            #rebind
            #tell_stores
            #built
        };
        let methods = self.api(twin, &Backend { new, lent, stats: quote!(self.0.stats()) });
        quote! {
            type __HeliosLoop = #name;

            const __HELIOS_WRITTEN: &[__helios::Written] = &[#(#written),*];

            // A type that borrows has no `TypeId`, so its `'static` form stands for it.
            type __HeliosLentKeys = __HeliosLent<#(#statics),*>;

            #methods
        }
    }

    fn declare(slot: &Slot<'_>) -> TokenStream {
        let (ty, value) = (&slot.ty, value(slot));
        match slot.kind {
            SlotKind::Resource(_) => quote!(__twin.resource::<#ty>(#value);),
            SlotKind::State(..) => quote!(__twin.state::<#ty>(#value);),
            SlotKind::Event(_) | SlotKind::Command(..) => quote!(__twin.channel::<#ty>();),
            SlotKind::Part(_) => quote!(__twin.part::<#ty>();),
            SlotKind::Lent { argument, .. } => {
                let index = syn::Index::from(argument);
                quote!(__twin.lent(|__keys: __HeliosLentKeys| __keys.#index);)
            }
        }
    }

    /// The passes' entries in written order, so that the twin works out their run order itself.
    fn written(&self) -> Vec<TokenStream> {
        let systems = self.model.systems.iter().enumerate();
        let mut entries: Vec<_> =
            systems.filter_map(|(id, system)| Some((SystemId(id), system.pass_entry?))).collect();
        entries.sort_by_key(|(_, entry)| entry.position);
        let enabled: HashSet<_> = entries.iter().flat_map(|(_, entry)| entry.labels()).collect();
        let constraints = |entry: &Entry, wanted: Relation| -> Vec<_> {
            let labels = entry.constraints.iter().filter(|(order, _)| *order == wanted);
            labels
                .map(|(_, label)| spell(&label.0))
                .filter(|label| enabled.contains(label))
                .collect()
        };
        let written = |&(id, entry): &(SystemId, &Entry)| {
            let (labels, before, after) = (
                entry.labels(),
                constraints(entry, Relation::Before),
                constraints(entry, Relation::After),
            );
            quote!(__helios::Written {
                system: __helios::SystemId(#id), labels: &[#(#labels),*], before: &[#(#before),*], after: &[#(#after),*],
            })
        };
        entries.iter().map(written).collect()
    }
}
