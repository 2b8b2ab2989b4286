//! Ties each part to its resource, and tells a store which parts it has.
//!
//! A resource may be spelled in any way, so the compiler finds its slot, and not the macro.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Ident;

use super::constants::support_at;
use super::emitter::Emitter;
use crate::model::{Slot, SlotKind};
use crate::spelling::{Extent, moved};
use crate::syntax::Part;

impl Emitter<'_> {
    /// A constant expression for the slot of the part's resource.
    pub(super) fn whole_of(&self, Part { whole, .. }: &Part) -> TokenStream {
        let extent = Extent::of(whole);
        let (find, name) = (support_at(extent, &["whole"]), self.name_at(extent));
        let elided = self.lent.lifetimes.iter().map(|_| quote!('_));
        let lent = quote!(__HeliosLent<#(#elided),*>);
        quote_spanned!(extent.last=> #find::<#name, #lent, #whole>())
    }

    /// Statements for `new`, once it has built `__inner`.
    pub(super) fn tell_stores(&self, owner: &TokenStream) -> TokenStream {
        let calls = self.model.slots.iter().filter_map(|slot| match slot.kind {
            SlotKind::Part(part) => Some(self.tell_store(slot, part, owner)),
            _ => None,
        });
        let calls: TokenStream = calls.collect();
        if calls.is_empty() {
            return calls;
        }
        quote! {
            {
                #[allow(unused_imports)]
                use __helios::Otherwise as _;
                #calls
            }
        }
    }

    fn tell_store(&self, slot: &Slot<'_>, part: &Part, owner: &TokenStream) -> TokenStream {
        let (Self { model, name, .. }, Part { whole, ty, .. }) = (self, part);
        let call = |is_kept: TokenStream, method: &str, stored_name: Option<String>| {
            let (span, stored_name) = (Extent::of(ty).last, stored_name.into_iter());
            let method = Ident::new(method, span);
            // The compiler blames the receiver for a part that the store cannot take.
            let store = moved(
                quote!(__helios::Probe::<#whole, __helios::HeldBy<#name, #is_kept>>::__STORE),
                span,
            );
            quote!(#store.#method::<#ty>(&mut #owner #(, #stored_name)*);)
        };
        let header = &model.declaration.header;
        let cloned = header.clone.then(|| call(quote!(true), "cloned", None));
        let saved = header.save.then(|| {
            let method = if model.is_saved(slot) { "saved" } else { "skipped" };
            call(self.is_whole_saved(part), method, Some(model.stored_name(slot)))
        });
        quote!(#cloned #saved)
    }

    /// A constant that is false if the part's resource has `#[save(skip)]`.
    fn is_whole_saved(&self, part: &Part) -> TokenStream {
        let resources =
            self.model.slots.iter().filter(|slot| matches!(slot.kind, SlotKind::Resource(_)));
        let skipped: Vec<_> =
            resources.filter(|slot| !self.model.is_saved(slot)).map(|slot| slot.id).collect();
        if skipped.is_empty() {
            return quote!(true);
        }
        let whole = self.whole_of(part);
        quote!({ !::core::matches!(#whole.0, #(#skipped)|*) })
    }
}
