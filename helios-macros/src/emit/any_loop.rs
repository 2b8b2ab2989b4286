//! The impls through which a host can be generic over loops.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Ident, Index, Lifetime, Type};

use super::constants::number;
use super::emitter::Emitter;
use crate::model::SlotKind;
use crate::syntax::{Argument, name_elided};

/// A method that runs systems, and so takes the lent values.
#[derive(Clone, Copy)]
pub enum Call {
    /// `update`. The generated code finds the delta in the variable `__delta`.
    Update,
    /// An `update` that is watched. The generated code also finds the watcher in the variable `__watcher`.
    Watch,
    Start,
    Shutdown,
}

/// The types of some of `update`'s arguments, with every lifetime named.
pub struct LentTuple {
    pub lifetimes: Vec<Lifetime>,
    pub types: Vec<Type>,
}

impl LentTuple {
    pub fn of<'a>(arguments: impl Iterator<Item = &'a Argument>) -> Self {
        let (mut lifetimes, mut types) = (Vec::new(), Vec::new());
        for argument in arguments {
            let mut ty = argument.ty.clone();
            name_elided(&mut ty, |_| {
                let name = Lifetime::new(&format!("'lent{}", lifetimes.len()), Span::call_site());
                lifetimes.push(name.clone());
                name
            });
            types.push(ty);
        }
        Self { lifetimes, types }
    }
}

impl Emitter<'_> {
    pub(super) fn lent_arguments(&self) -> impl Iterator<Item = &Argument> + Clone {
        self.model.declaration.update.iter().flat_map(|update| &update.arguments)
    }

    pub(super) fn any_loop(&self) -> TokenStream {
        let name = self.name;
        let declarations = self.model.slots.iter().filter_map(|slot| {
            let (ty, method) = match slot.kind {
                SlotKind::Resource(_) => (&slot.ty, quote!(resource)),
                SlotKind::State(..) => (&slot.ty, quote!(state)),
                SlotKind::Event(event) if event.external => (&slot.ty, quote!(event)),
                SlotKind::Command(_, command) if command.external => (&slot.ty, quote!(command)),
                _ => return None,
            };
            Some(quote!(__helios::Finder::#method::<#ty>(__finder);))
        });
        let impls = self.for_each_owner(|owner, inner| self.any_loop_for(owner, inner));
        quote! {
            impl __helios::Declares for #name {
                #[inline]
                fn __declare(__finder: &mut __helios::Finder<Self>) {
                    #(#declarations)*
                }
            }

            #impls
        }
    }

    /// Calls `code` for the loop and for its twin, with the name of each and the type of its only field.
    pub(super) fn for_each_owner(
        &self,
        code: impl Fn(&Ident, &TokenStream) -> TokenStream,
    ) -> TokenStream {
        let name = self.name;
        let twin = self.model.declaration.header.twin.as_ref().map(|twin| {
            let code = code(twin, &quote!(__helios::Twin<#name>));
            quote!(__helios::with_dynamic! { { #code } {} })
        });
        code(name, &quote!(__helios::Engine<#name>))
            .into_iter()
            .chain(twin.into_iter().flatten())
            .collect()
    }

    /// The body of `update`, `start` or `shutdown`, for these borrows. The body is repeated because a call of the
    /// method would coerce a lent trait object, which the compiler refuses for some lifetimes.
    pub(super) fn run_with(
        &self,
        owner: &Ident,
        call: Call,
        borrows: &[TokenStream],
    ) -> TokenStream {
        let (keyword, elided) = (self.keyword, self.lent.lifetimes.iter().map(|_| quote!('_)));
        let lent = if owner == self.name { quote!(__lent) } else { self.lent_pairs() };
        let call = match call {
            Call::Update => quote!(update(__delta, #lent, __HELIOS_OK)),
            Call::Watch => quote!(update_watched(__delta, #lent, __HELIOS_OK, __watcher)),
            Call::Start => quote!(start(#lent, __HELIOS_OK)),
            Call::Shutdown => quote!(shutdown(#lent, __HELIOS_OK)),
        };
        quote!({
            let __lent: __HeliosLentAsWritten<#(#elided),*> = (#(__helios::Lend::lend(#borrows),)*);
            #keyword { self.0.#call }
        })
    }

    fn any_loop_for(&self, owner: &Ident, inner: &TokenStream) -> TokenStream {
        let LentTuple { lifetimes, types } = LentTuple::of(self.lent_arguments());
        let borrows: Vec<_> =
            (0..types.len()).map(Index::from).map(|index| quote!(__lent.#index)).collect();
        let [update, start, shutdown] = [Call::Update, Call::Start, Call::Shutdown]
            .map(|call| self.run_with(owner, call, &borrows));
        let (lent, channels) = (quote!((#(#types,)*)), number(self.channels().count()));
        quote! {
            impl __helios::Wrapper for #owner {
                type __Inner = #inner;
                type __Channels = [__helios::ChannelStats; #channels];

                #[inline]
                fn __inner(__this: &Self) -> &Self::__Inner {
                    &__this.0
                }

                #[inline]
                fn __inner_mut(__this: &mut Self) -> &mut Self::__Inner {
                    &mut __this.0
                }

                #[inline]
                fn __stats(__this: &Self) -> __helios::Stats<Self::__Channels> {
                    Self::stats(__this)
                }
            }

            impl<#(#lifetimes),*> __helios::Runs<#lent, __HeliosOutcome> for #owner {
                #[inline]
                #[track_caller]
                fn __update(&mut self, __delta: ::core::time::Duration, __lent: #lent) -> __HeliosOutcome #update

                #[inline]
                #[track_caller]
                fn __start(&mut self, __lent: #lent) -> __HeliosOutcome #start

                #[inline]
                fn __shutdown(&mut self, __lent: #lent) -> __HeliosOutcome #shutdown
            }
        }
    }
}
