//! The struct that holds a loop's resources and channels, and its `Clone`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, field};
use crate::model::{Slot, SlotKind};
use crate::syntax::Scope;

impl Emitter<'_> {
    pub(super) fn storage(&self) -> TokenStream {
        let (names, types): (Vec<_>, Vec<_>) =
            self.stored().map(|(slot, ty)| (field(slot.id), ty)).unzip();
        let clone = self.model.declaration.header.clone.then(|| self.clone_impls());
        quote! {
            // It ends in a plain field: to tell that it is `Sized`, the compiler must not need an
            // inline capacity, which comes from the plan.
            pub struct __HeliosStorage {
                #(#names: #types,)*
                __end: (),
            }

            #clone
        }
    }

    /// The slots that have a field, with its type.
    pub(super) fn stored(&self) -> impl Iterator<Item = (&Slot<'_>, TokenStream)> {
        self.model.slots.iter().filter_map(|slot| {
            let (ty, room) = (&slot.ty, self.room(slot));
            match slot.kind {
                SlotKind::Resource(_) => Some((slot, quote!(#ty))),
                SlotKind::Event(_) => Some((slot, quote!(__helios::Events<#ty, #room>))),
                SlotKind::Command(..) => Some((slot, quote!(__helios::Queue<#ty, #room>))),
                SlotKind::State(..) | SlotKind::Lent { .. } | SlotKind::Part(_) => None,
            }
        })
    }

    /// Where a channel's buffers are.
    pub(super) fn room(&self, slot: &Slot<'_>) -> TokenStream {
        let id = slot.id;
        let shape = quote!(__helios::shape(__HELIOS_ANALYSIS, #id));
        let SlotKind::Event(event) = slot.kind else {
            return self.room_for(&quote!(#shape.capacity));
        };
        let rooms = if self.model.declaration.header.no_alloc {
            quote!(__helios::InlineEvents<{ #shape.pending() }, { #shape.visible() }, { #shape.cursors }>)
        } else {
            quote!(__helios::Heap)
        };
        // Told from the syntax, because the type of a loop on the heap must not depend on its analysis.
        let is_plain = match event.scope {
            Scope::Pass | Scope::Immediate => true,
            Scope::Stream => false,
            Scope::Phase | Scope::Frame => {
                let has_options = event.capacity.hold.is_some() || event.within.is_some();
                !has_options && self.model.holds.is_empty() && self.fixed_phases().next().is_none()
            }
        };
        if is_plain { quote!(__helios::Plain<#rooms>) } else { rooms }
    }

    pub(super) fn room_for(&self, count: &TokenStream) -> TokenStream {
        if self.model.declaration.header.no_alloc {
            quote!(__helios::Inline<{ #count }>)
        } else {
            quote!(__helios::Heap)
        }
    }

    /// Written out because a derived `clone_from` would allocate.
    fn clone_impls(&self) -> TokenStream {
        let Self { name, keyword, .. } = self;
        let (mut clones, mut restores) = (Vec::new(), Vec::new());
        for (slot, _) in self.stored() {
            let (field, ty) = (field(slot.id), &slot.ty);
            let methods = quote!(__helios::cloner::<#ty, _>());
            clones.push(quote!(#field: (#methods.snapshot)(&self.#field)));
            restores.push(quote!((#methods.restore)(&mut self.#field, &__source.#field);));
        }
        quote! {
            impl ::core::clone::Clone for __HeliosStorage {
                fn clone(&self) -> Self {
                    Self { #(#clones,)* __end: () }
                }

                #[inline]
                fn clone_from(&mut self, __source: &Self) {
                    #(#restores)*
                }
            }

            #keyword impl __helios::Snapshot for #name {}

            impl ::core::clone::Clone for #name {
                fn clone(&self) -> Self {
                    Self(::core::clone::Clone::clone(&self.0))
                }

                fn clone_from(&mut self, __source: &Self) {
                    ::core::clone::Clone::clone_from(&mut self.0, &__source.0);
                }
            }
        }
    }
}
