//! The type that `#[dynamic(Twin)]` adds.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::emitter::Emitter;
use super::fallback::stand_in;
use super::methods::Backend;
use super::names::{rate, value};
use crate::errors::error;
use crate::model::{Slot, SlotKind};

impl Emitter<'_> {
    /// Returns the twin's type, which stands beside the loop's, and its impls, which go into the hidden block.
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
        let name = self.name;
        let declarations = self.model.slots.iter().map(Self::declare);
        let rates = self.fixed_phases().map(|(phase, _)| rate(phase.id));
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
            let __inner = __twin.finish(&[#(#rates),*]);
            #rebind
            #tell_stores
            #built
        };
        let methods = self.api(twin, &Backend { new, lent, stats: quote!(self.0.stats()) });
        quote! {
            type __HeliosLoop = #name;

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
            SlotKind::Event(_) => quote!(__twin.event::<#ty>();),
            SlotKind::Command(..) => quote!(__twin.command::<#ty>();),
            SlotKind::Part(_) => quote!(__twin.part::<#ty>();),
            SlotKind::Lent { argument, .. } => {
                let index = syn::Index::from(argument);
                quote!(__twin.lent(|__keys: __HeliosLentKeys| __keys.#index);)
            }
        }
    }
}
