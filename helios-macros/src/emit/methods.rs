//! The generated type's methods. The loop, its twin and the fallback share their signatures.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Ident, Meta, Pat, Type};

use super::constructor::place;
use super::{Emitter, field, number};
use crate::model::SlotKind;
use crate::syntax::{Argument, Declaration};

/// The user's doc comments, or else the usual one.
pub fn docs(written: &[Meta], usual: &str) -> TokenStream {
    if written.is_empty() { quote!(#[doc = #usual]) } else { quote!(#(#[#written])*) }
}

/// The parts of the signatures that a declaration decides.
pub struct Signatures {
    pub new: TokenStream,
    /// Present if the loop is `#[in_place]`.
    pub new_in: Option<TokenStream>,
    pub start: TokenStream,
    pub update: TokenStream,
    /// Present if the loop has a `shutdown` section.
    pub shutdown: Option<TokenStream>,
    /// The names of the lent arguments.
    pub lent: Vec<Ident>,
    new_result: Option<Type>,
}

impl Signatures {
    /// `helios` is the path of its hidden module.
    pub fn of(declaration: &Declaration, helios: &TokenStream) -> Self {
        let (new, update) = (declaration.new.as_ref(), declaration.update.as_ref());
        let arguments: Vec<_> = (new.iter().flat_map(|new| &new.arguments))
            .map(|Argument { pattern, ty, .. }| quote!(#pattern: #ty))
            .collect();
        let result = new.and_then(|new| new.result(&declaration.header.name));
        let built = result.as_ref().map_or_else(|| quote!(Self), |result| quote!(#result));
        let new_docs = docs(
            new.map_or(&[], |new| &new.docs),
            "Builds the resources in written order, and reserves every buffer.",
        );

        let written = update.iter().flat_map(|update| &update.arguments);
        let lent_arguments: Vec<_> = written.filter(|argument| !argument.is_delta()).collect();
        let lent: Vec<_> = lent_arguments
            .iter()
            .enumerate()
            .map(|(index, argument)| lent_name(index, argument))
            .collect();
        let types: Vec<_> = lent_arguments.iter().map(|argument| &argument.ty).collect();
        let outcome =
            update.and_then(|update| update.result.as_ref()).map(|result| quote!(-> #result));
        let update_docs = docs(
            update.map_or(&[], |update| &update.docs),
            "Runs one frame, after start-up if that has not run yet.",
        );
        let [long_new, long_start, long_update] =
            [arguments.len(), lent.len() + 1, lent.len() + 2].map(allow_arguments);
        Self {
            new: quote!(#new_docs #long_new pub fn new(#(#arguments),*) -> #built),
            new_in: declaration.header.in_place.then(|| {
                let (place, long) = (place(), allow_arguments(arguments.len() + 1));
                let placed = quote!(&'__place mut Self);
                let placed = result.as_ref().map_or_else(|| placed.clone(), |result| {
                    quote!(<#result as #helios::Built<Self>>::With<#placed>)
                });
                quote! {
                    /// Like `new`, but builds the loop in `place`, with no copy of it on the stack.
                    #long
                    pub fn new_in<'__place>(#place: &'__place mut ::core::mem::MaybeUninit<Self>, #(#arguments),*) -> #placed
                }
            }),
            start: quote! {
                /// Runs start-up, once. `update` calls it if nobody has.
                #[track_caller]
                #long_start
                pub fn start(&mut self, #(#lent: #types),*) #outcome
            },
            update: quote! {
                #update_docs
                #[track_caller]
                #long_update
                pub fn update(&mut self, delta: ::core::time::Duration, #(#lent: #types),*) #outcome
            },
            shutdown: declaration.shutdown.as_ref().map(|_| {
                quote! {
                    /// Runs the exit hooks of the current states and then the `shutdown` systems, once.
                    #long_start
                    pub fn shutdown(&mut self, #(#lent: #types),*) #outcome
                }
            }),
            lent,
            new_result: result,
        }
    }

    pub fn can_fail(&self) -> bool {
        self.new_result.is_some()
    }

    /// What `new_in` returns for a borrow of the finished loop.
    pub fn placed(&self, value: TokenStream) -> TokenStream {
        match &self.new_result {
            Some(result) => quote!(<#result as __helios::Built<Self>>::with(#value)),
            None => value,
        }
    }

    /// What `new` returns for a finished loop.
    pub fn built(&self, value: TokenStream) -> TokenStream {
        match &self.new_result {
            Some(result) => quote!(<#result as __helios::Built<Self>>::built(#value)),
            None => value,
        }
    }
}

/// The user has no place to put this. It is left out where it can be, since a `forbid` refuses it.
fn allow_arguments(count: usize) -> Option<TokenStream> {
    const CLIPPY_THRESHOLD: usize = 7;
    (count > CLIPPY_THRESHOLD).then(|| quote!(#[allow(clippy::too_many_arguments)]))
}

/// The user's name for the docs, but resolved apart from the user's code and from `delta`.
fn lent_name(index: usize, argument: &Argument) -> Ident {
    let mut name = match &argument.pattern {
        Pat::Ident(pattern) => pattern.ident.clone(),
        _ => format_ident!("lent_{index}"),
    };
    name.set_span(name.span().resolved_at(Span::mixed_site()));
    name
}

/// Where the methods of the loop and of its twin differ.
pub struct Backend {
    /// The body of `new`.
    pub new: TokenStream,
    /// The tuple of pointers `__lent`, as the inner value takes it.
    pub lent: TokenStream,
    /// The body of `stats`.
    pub stats: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn outcome(&self) -> TokenStream {
        let result =
            self.model.declaration.update.as_ref().and_then(|update| update.result.as_ref());
        result.map_or_else(|| quote!(()), |result| quote!(#result))
    }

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

    pub(super) fn signatures(&self) -> Signatures {
        Signatures::of(self.model.declaration, &quote!(__helios))
    }

    /// The events and then the commands.
    pub(super) fn channels(&self) -> impl Iterator<Item = crate::model::SlotId> {
        let slots = self.model.slots.iter();
        slots
            .filter(|slot| matches!(slot.kind, SlotKind::Event(_) | SlotKind::Command(..)))
            .map(|slot| slot.id)
    }

    /// The methods of `owner`, which all forward to its one field.
    pub(super) fn api(&self, owner: &Ident, backend: &Backend) -> TokenStream {
        let Self { name, keyword, .. } = self;
        let Backend { new: constructor, lent: lent_value, stats } = backend;
        let signatures = self.signatures();
        let Signatures { new, start, update, shutdown, lent, .. } = &signatures;
        // The loop's own name could be that of a type parameter.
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
                    P: __helios::HostParam<'a, #bound>,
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
