//! The impls by which a parameter's type finds its slot.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Index;

use super::emitter::Emitter;
use super::names::field;
use crate::model::{Slot, SlotKind};
use crate::spelling::Extent;

impl Emitter<'_> {
    pub(super) fn lookups(&self) -> TokenStream {
        let lifetimes = &self.lent.lifetimes;
        let types = self.lent.types.iter().map(|lent| &lent.ty);
        let as_written = self.lent.types.iter().map(|lent| &lent.as_written);
        let (traits, bounds) = self.one_owner();
        let lookups = self.model.slots.iter().map(|slot| self.lookup(slot, bounds.get(&slot.id)));
        quote! {
            type __HeliosLent<#(#lifetimes),*> = (#(*mut #types,)*);
            type __HeliosLentAsWritten<#(#lifetimes),*> = (#(*mut #as_written,)*);
            #traits
            #(#lookups)*
        }
    }

    fn lookup(&self, slot: &Slot<'_>, bounds: Option<&TokenStream>) -> TokenStream {
        // Two names for one type give conflicting impls. Each impl gets the span of its declaration, so that the
        // error shows both.
        let (name, mut keyword) = (self.name, self.keyword);
        keyword.span = keyword.span.located_at(Extent::of(&slot.ty).first);
        let (ty, id, field, room) = (&slot.ty, slot.id, field(slot.id), self.room(slot));
        let slot_constant =
            quote!(const KEY: __helios::Key = __helios::Key::Slot(__helios::SlotId(#id)););
        let address = quote!(#keyword { &raw mut (*(__root as *mut __HeliosStorage)).#field });
        let is_lent = matches!(slot.kind, SlotKind::Lent { .. }).then(|| {
            quote!(
                const IS_LENT: ::core::primitive::bool = true;
            )
        });
        let resource =
            |generics: TokenStream, lent: TokenStream, ty: &dyn ToTokens, found: TokenStream| {
                quote! {
                    #keyword impl<#generics> __helios::Resource<#name, #lent> for #ty #bounds {
                        #slot_constant
                        #is_lent

                        #[inline(always)]
                        #keyword fn find(__root: *mut ()) -> *mut Self {
                            #found
                        }
                    }
                }
            };
        let owned = |found| resource(quote!(__Lent), quote!(__Lent), ty, found);
        let marker =
            |marker: TokenStream| quote!(#keyword impl __helios::#marker<#name> for #ty #bounds {});
        match slot.kind {
            SlotKind::Resource(_) => [owned(address), marker(quote!(Owned))].into_iter().collect(),
            SlotKind::State(state, _) => {
                let lookup =
                    owned(quote!(#keyword { __helios::state_value::<#name, Self>(__root) }));
                quote! {
                    #lookup
                    #keyword impl __helios::TrackedState<#name> for #ty #bounds {
                        #slot_constant
                        const ID: __helios::StateId = __helios::StateId(#state);
                        const FACTS: __helios::StateFacts<Self> = __helios::state_facts::<#ty>();
                    }
                }
            }
            SlotKind::Lent { argument, .. } => {
                let (lifetimes, lent) = (&self.lent.lifetimes, &self.lent.types[argument]);
                let index = Index::from(argument);
                let all = quote!(__HeliosLent<#(#lifetimes),*>);
                let found = quote!(#keyword { (*(__root as *const #all)).#index });
                match &lent.object {
                    None => resource(quote!(#(#lifetimes),*), all, &lent.ty, found),
                    Some((longest, ty)) => {
                        let bounded = lifetimes.iter().map(|lifetime| {
                            if lifetime == longest {
                                quote!(#lifetime: '__shorter)
                            } else {
                                quote!(#lifetime)
                            }
                        });
                        resource(quote!('__shorter, #(#bounded),*), all, ty, found)
                    }
                }
            }
            SlotKind::Part(_) => {
                quote!(#keyword impl __helios::Part<#name> for #ty #bounds { #slot_constant })
            }
            SlotKind::Event(event) => {
                let external = event.external.then(|| marker(quote!(ExternEvent)));
                quote! {
                    #keyword impl __helios::Event<#name> for #ty #bounds {
                        #slot_constant
                        type Rooms = #room;

                        #[inline(always)]
                        #keyword fn channel(__root: *mut ()) -> *mut __helios::Events<Self, Self::Rooms> {
                            #address
                        }
                    }
                    #external
                }
            }
            SlotKind::Command(_, command) => {
                let external = command.external.then(|| marker(quote!(ExternCommand)));
                quote! {
                    #keyword impl __helios::Command<#name> for #ty #bounds {
                        #slot_constant

                        #[inline(always)]
                        #keyword fn queue(__root: *mut ()) -> *mut __helios::Queue<Self> {
                            #address
                        }
                    }
                    #external
                }
            }
        }
    }
}
