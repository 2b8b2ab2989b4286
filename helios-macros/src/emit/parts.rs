//! Ties each part to its resource, and tells a store which parts it has.
//!
//! The resource that a part belongs to may be spelled in any way, so its slot is found by the compiler, not by the
//! macro.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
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

    /// The parts that a store may need to know of, in order to copy or to save them.
    fn told_parts(&self) -> impl Iterator<Item = (&Slot<'_>, &Part)> {
        let header = &self.model.declaration.header;
        self.model.slots.iter().filter_map(move |slot| match slot.kind {
            SlotKind::Part(part) if header.clone || header.save => Some((slot, part)),
            _ => None,
        })
    }

    /// A statement that tells each store its parts. `new` runs it once it has built `owner`.
    pub(super) fn tell_stores(&self, owner: &TokenStream) -> TokenStream {
        let name = self.name;
        let call = |_| quote!(<#name as __helios::Loop>::tell_stores(&mut #owner););
        self.told_parts().next().map(call).unwrap_or_default()
    }

    /// The functions of `Loop` that tell the stores their parts, if the loop has any such parts.
    pub(super) fn store_functions(&self) -> Option<TokenStream> {
        self.told_parts().next()?;
        let calls = self.told_parts().map(|(slot, part)| self.tell_store(slot, part));
        let mut spellings = HashSet::new();
        let wholes = self.told_parts().map(|(_, part)| self.store(part, &quote!(true)));
        let wholes = wholes.filter(|store| spellings.insert(store.to_string()));
        Some(quote! {
            fn tell_stores(__stores: &mut impl __helios::Stores<Self>) {
                #[allow(unused_imports)]
                use __helios::Otherwise as _;
                #(#calls)*
            }

            #[inline]
            fn remind_stores(__owner: &impl __helios::Resources<Self>) {
                #[allow(unused_imports)]
                use __helios::Otherwise as _;
                #(#wholes.remind(__owner);)*
            }
        })
    }

    /// An expression whose methods tell the part's resource of its parts. They do nothing unless that resource is a
    /// store and `is_kept` holds.
    fn store(&self, Part { whole, .. }: &Part, is_kept: &TokenStream) -> TokenStream {
        let name = self.name;
        quote!(__helios::Probe::<#whole, __helios::HeldBy<#name, #is_kept>>::__STORE)
    }

    fn tell_store(&self, slot: &Slot<'_>, part: &Part) -> TokenStream {
        let (model, ty) = (self.model, &part.ty);
        let call = |is_kept: TokenStream, method: &str, argument: Option<TokenStream>| {
            let (span, argument) = (Extent::of(ty).last, argument.into_iter());
            let method = Ident::new(method, span);
            // The compiler blames the receiver of the call for a part that the store cannot take, so that gets the
            // part's span.
            let store = moved(self.store(part, &is_kept), span);
            quote!(#store.#method::<#ty>(__stores #(, #argument)*);)
        };
        let header = &model.declaration.header;
        let cloned = header.clone.then(|| call(quote!(true), "cloned", None));
        let saved = header.save.then(|| {
            let method = if model.is_saved(slot) { "saved" } else { "skipped" };
            call(
                self.is_whole_saved(part),
                method,
                Some(model.stored_name(slot).into_token_stream()),
            )
        });
        let migrated = super::save::migration(slot)
            .filter(|_| header.save && model.is_saved(slot))
            .map(|migration| call(self.is_whole_saved(part), "migrated", Some(migration)));
        quote!(#cloned #saved #migrated)
    }

    /// A statement that adds the part to the items of a save.
    pub(super) fn list_part(
        &self,
        part: &Part,
        stored_name: &str,
        migration: &TokenStream,
    ) -> TokenStream {
        let (Part { whole, ty, .. }, name, is_saved) = (part, self.name, self.is_whole_saved(part));
        let span = Extent::of(ty).last;
        // These tokens get the same spans as in `tell_store`. The two errors about a part that cannot be saved are
        // then equal, and the compiler shows one.
        let parts = moved(
            quote!(__helios::Probe::<#whole, __helios::HeldBy<#name, #is_saved>>::__PARTS),
            span,
        );
        let method = Ident::new("list", span);
        quote!({
            #[allow(unused_imports)]
            use __helios::Otherwise as _;
            #parts.#method::<#ty, _>(__catalog, #stored_name, #migration);
        })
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
