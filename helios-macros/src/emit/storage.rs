//! The struct that holds a loop's resources and channels, and its `Clone`.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::names::field;
use crate::model::{Slot, SlotKind};
use crate::syntax::Scope;

impl Emitter<'_> {
    pub(super) fn storage(&self) -> TokenStream {
        let name = self.name;
        let mut fields: Vec<_> = (self.stored().map(|(slot, ty)| (field(slot.id), ty)))
            .map(|(field, ty)| quote!(#field: #ty))
            .collect();
        // Fields are dropped in order. The internals hold the waiting commands, so their place decides whether
        // those are dropped before the resources.
        let is_resource = |(slot, _): &(&Slot<'_>, _)| matches!(slot.kind, SlotKind::Resource(_));
        let kinds: Vec<_> = self.stored().collect();
        let last_channel = kinds.iter().rposition(|stored| !is_resource(stored));
        let internals = quote!(__internals: __helios::Internals<#name>);
        fields.insert(last_channel.map_or(fields.len(), |last| last + 1), internals);
        let clone = self.model.declaration.header.clone.then(|| self.clone_impls());
        quote! {
            // The struct ends in a plain field. The compiler looks at the last field to tell that a struct is
            // `Sized`, and must not need an inline capacity for that: capacities come from the analysis, which
            // needs this type.
            pub struct __HeliosStorage {
                #(#fields,)*
                __end: (),
            }

            impl __helios::MustNotImplementDrop for __HeliosStorage {}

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
                SlotKind::Command(..) => Some((slot, quote!(__helios::Queue<#ty>))),
                SlotKind::State(..) | SlotKind::Lent { .. } | SlotKind::Part(_) => None,
            }
        })
    }

    /// The type that says whether an event's buffers are on the heap or inline.
    pub(super) fn room(&self, slot: &Slot<'_>) -> TokenStream {
        let id = slot.id;
        let shape = quote!(__helios::shape(__HELIOS_ANALYSIS, #id));
        let SlotKind::Event(event) = slot.kind else { return TokenStream::new() };
        let rooms = if self.model.declaration.header.no_alloc {
            quote!(__helios::InlineEvents<{ #shape.pending() }, { #shape.visible() }, { #shape.cursors }>)
        } else {
            quote!(__helios::Heap)
        };
        // This is decided from the syntax alone, because the type of a loop on the heap must not depend on its
        // analysis.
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

    /// The types that say where the log of commands is kept, and where the list of its side logs.
    pub(super) fn log_rooms(&self) -> [TokenStream; 2] {
        if !self.model.declaration.header.no_alloc {
            return [quote!(__helios::Heap), quote!(__helios::Heap)];
        }
        let shape = quote!(__helios::log_shape(__HELIOS_ANALYSIS));
        let alignment = quote!(<() as __helios::Aligned<{ #shape.alignment }>>::Type);
        [
            quote!(__helios::Inline<{ #shape.capacity() }, #alignment>),
            quote!(__helios::Inline<{ #shape.sides }>),
        ]
    }

    /// The types of the commands, in the order of their tags.
    pub(super) fn command_types(&self) -> Vec<&syn::Type> {
        let slots = self.model.slots.iter();
        slots
            .filter(|slot| matches!(slot.kind, SlotKind::Command(..)))
            .map(|slot| &slot.ty)
            .collect()
    }

    /// The impls of `Clone` are written out, because a derived `clone_from` would allocate.
    fn clone_impls(&self) -> TokenStream {
        let Self { name, keyword, .. } = self;
        let (mut clones, mut restores) = (Vec::new(), Vec::new());
        for (slot, _) in self.stored() {
            let (field, ty) = (field(slot.id), &slot.ty);
            let methods = quote!(__helios::cloner::<#ty, _>());
            clones.push(quote!(#field: (#methods.snapshot)(&self.#field)));
            restores.push(quote!((#methods.restore)(&mut self.#field, &__source.#field);));
        }
        let commands = self.command_types();
        quote! {
            impl ::core::clone::Clone for __HeliosStorage {
                fn clone(&self) -> Self {
                    Self { #(#clones,)* __internals: ::core::clone::Clone::clone(&self.__internals), __end: () }
                }

                #[inline]
                fn clone_from(&mut self, __source: &Self) {
                    #(#restores)*
                    ::core::clone::Clone::clone_from(&mut self.__internals, &__source.__internals);
                }
            }

            #keyword impl __helios::Snapshot for #name {
                const CLONERS: ::core::option::Option<&'static [__helios::CommandCloner]> = {
                    use __helios::Otherwise as _;
                    if true #(&& <__helios::Probe<#commands>>::__IS_COPY)* {
                        ::core::option::Option::None
                    } else {
                        ::core::option::Option::Some(&[#(<__helios::Probe<#commands>>::__CLONER),*])
                    }
                };
            }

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
