//! The generated type's methods.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::constants::number;
use super::emitter::Emitter;
use super::names::field;
use super::signatures::Signatures;

/// The pieces of code in which the methods of the loop and of its twin differ.
pub struct Backend {
    /// The body of `new`.
    pub new: TokenStream,
    /// An expression that turns `__lent`, a tuple of pointers, into the form that the engine or the twin takes.
    pub lent: TokenStream,
    /// The body of `stats`.
    pub stats: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn methods(&self) -> TokenStream {
        let channels = self.channels().map(field);
        let (name, keyword, signatures) = (self.name, self.keyword, self.signatures());
        let stats =
            quote!(#keyword { self.0.stats(|__storage| [#(__storage.#channels.stats()),*]) });
        let backend = Backend { new: self.constructor(&signatures), lent: quote!(__lent), stats };
        let api = self.api(name, &backend);
        let new_in = signatures.new_in.as_ref().map(|signature| {
            let body = self.constructor_in_place(&signatures);
            quote!(impl #name { #signature { #body } })
        });
        quote!(#api #new_in)
    }

    /// The methods of `owner`, which all forward to its one field.
    pub(super) fn api(&self, owner: &Ident, backend: &Backend) -> TokenStream {
        let Self { name, keyword, .. } = self;
        let Backend { new: constructor, lent: lent_value, stats } = backend;
        let signatures = self.signatures();
        let Signatures { new, start, update, shutdown, lent, .. } = &signatures;
        // The loop is called `Self` where that is possible, because its own name could be that of a method's type
        // parameter.
        let bound = if owner == *name { quote!(Self) } else { quote!(__HeliosLoop) };
        let channels = number(self.channels().count());
        let elided = self.lent.lifetimes.iter().map(|_| quote!('_));
        let lend = quote!(let __lent: __HeliosLentAsWritten<#(#elided),*> = (#(__helios::Lend::lend(#lent),)*););
        let shutdown = shutdown.as_ref().map(|signature| {
 quote!(#signature { #lend #keyword { self.0.shutdown(#lent_value, __HELIOS_OK) } })
});
        quote! {
            impl #owner {
                /// The loop in order, as text through `Display` and as a diagram through `mermaid`.
                pub const PLAN: __helios::Plan<'static> = __helios::Plan::__new(__HELIOS_ANALYSIS);

                #new {
                    #constructor
                }

                #start {
                    #lend
                    #keyword { self.0.start(#lent_value, __HELIOS_OK) }
                }

                #update {
                    #lend
                    #keyword { self.0.update(delta, #lent_value, __HELIOS_OK) }
                }

                #shutdown

                /// Borrows a resource.
                pub fn resource<T: __helios::Owned<#bound>>(&self) -> &T {
                    self.0.resource()
                }

                /// Borrows a resource mutably.
                pub fn resource_mut<T: __helios::Owned<#bound>>(&mut self) -> &mut T {
                    self.0.resource_mut()
                }

                /// The time as the last frame left it.
                pub fn time(&self) -> &__helios::Time {
                    self.0.time()
                }

                /// Calls a function or closure that takes resources, states and `Time`, and returns
                /// its result.
                pub fn run<'a, F, P>(&'a mut self, function: F) -> F::Output
                where
                    F: __helios::Signature<P>,
                    P: __helios::HostParam<'a, #bound, __helios::HostCall<F, P>>,
                {
                    self.0.run(function)
                }

                /// The current value of a state.
                pub fn state<S: __helios::TrackedState<#bound> + __helios::State>(&self) -> S {
                    self.0.state()
                }

                /// Requests a state for the start of the next frame.
                pub fn set_state<S: __helios::TrackedState<#bound> + __helios::State>(&mut self, state: S) {
                    self.0.set_state(state);
                }

                /// Adds an `extern` event for the next frame to read, or hands it back if its
                /// channel is full.
                pub fn send<E: __helios::ExternEvent<#bound>>(&mut self, event: E) -> ::core::result::Result<(), __helios::Full<E>> {
                    self.0.send(event)
                }

                /// The `extern` frame events that the next frame will read, or what systems have
                /// pushed to an `extern` stream since the last `update` began.
                pub fn events<E: __helios::ExternEvent<#bound>>(&self) -> &[E] {
                    self.0.events()
                }

                /// Queues an `extern` command for the next command flush, or hands it back if its
                /// queue is full.
                pub fn submit<C: __helios::ExternCommand<#bound>>(&mut self, command: C) -> ::core::result::Result<(), __helios::Full<C>> {
                    self.0.submit(command)
                }

                /// Each channel's name, capacity, high-water mark and number dropped.
                pub fn stats(&self) -> __helios::Stats<[__helios::ChannelStats; #channels]> {
                    #stats
                }
            }
        }
    }
}
