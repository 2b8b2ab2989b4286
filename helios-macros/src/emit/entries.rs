//! Lists each system once, as a call on a `Lister` that infers its parameters.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, Lifetime, PathArguments, TypePath};

use super::plan::{allow, masks, terms};
use super::{Emitter, hold_constant, number, support_at};
use crate::model::{Callee, Place, System};
use crate::spelling::Extent;
use crate::syntax::{Allow, Target};

/// Type-checking one function takes more than linear time in its length.
const CHUNK: usize = 16;

impl Emitter<'_> {
    pub(super) fn entries(&self) -> TokenStream {
        let (name, lifetimes, outcome) = (self.name, &self.lent.lifetimes, self.outcome());
        let kept =
            if self.model.declaration.header.clone { quote!(__helios::Cloned) } else { quote!(()) };
        let mut functions = Vec::new();
        let mut definitions = TokenStream::new();
        for (index, chunk) in self.model.systems.chunks(CHUNK).enumerate() {
            let (function, count) =
                (format_ident!("__helios_entries_{index}"), number(chunk.len()));
            let entries = chunk.iter().map(|system| self.entry(system));
            definitions.extend(quote! {
                           const fn #function<'__frame, #(#lifetimes: '__frame),*>(
                               __host: __HeliosHost<'__frame, #(#lifetimes),*>,
                           ) -> [__helios::Entry<#name>; #count] {
                               __helios::own(__host, [#(#entries),*])
            }
                       });
            functions.push(function);
        }
        quote! {
            type __HeliosOutcome = #outcome;
            const __HELIOS_OK: __HeliosOutcome = <#outcome as __helios::Outcome>::OK;
            type __HeliosLister<'__frame, #(#lifetimes),*> =
                __helios::Lister<'__frame, #name, __HeliosLentAsWritten<#(#lifetimes),*>, __HeliosOutcome, #kept>;
            type __HeliosHost<'__frame, #(#lifetimes),*> =
                __helios::Lister<'__frame, #name, __HeliosLentAsWritten<#(#lifetimes),*>, __HeliosOutcome>;
            #definitions
            const __HELIOS_ENTRIES: &[&[__helios::Entry<#name>]] = &[#(&#functions(__helios::Lister::NEW)),*];
        }
    }

    fn entry(&self, system: &System<'_>) -> TokenStream {
        let at = |place: TokenStream| (None, Some(quote!(__helios::Place::#place,)));
        let receiving = |slot| {
            let ty = &self.model.slot(slot).ty;
            (Some(quote_spanned!(system.extent.last=> ::<#ty, _, _, _>)), None)
        };
        let (method, (payload, place)) = match system.place {
            Place::Pass { node, parallel } => (
                if parallel { "parallel" } else { "system" },
                at(quote!(Pass(__helios::NodeId(#node)))),
            ),
            Place::Condition(node) => (
                if system.is_operand { "operand" } else { "condition" },
                (None, Some(quote!(__helios::NodeId(#node),))),
            ),
            Place::Startup => ("system", at(quote!(Startup))),
            Place::Shutdown => ("system", at(quote!(Shutdown))),
            Place::Hook(hook) => ("system", at(quote!(Hook(__helios::HookId(#hook))))),
            Place::Manager => ("system", at(quote!(Manager))),
            Place::Handler(slot) => ("handler", receiving(slot)),
            Place::Listener(slot) => ("listener", receiving(slot)),
        };
        // Any part of this path can be blamed for a bad parameter, so all of it has the entry's span.
        let (first, last) = (system.extent.first, system.extent.last);
        let lifetimes =
            self.lent.lifetimes.iter().map(|lifetime| Lifetime::new(&lifetime.to_string(), last));
        let (lister, method) = (Ident::new("__HeliosLister", first), Ident::new(method, last));
        let method = quote_spanned!(last=> #lister::<'__frame #(, #lifetimes)*>::#method);
        let (name, callee) = (&system.name, callee(system));
        let arguments = quote!(#place #name, #callee);
        let mut entry = quote_spanned!(system.extent.last=> #method #payload(#arguments));
        if system.allow != Allow::default() {
            let allow = allow(system.allow);
            entry.extend(quote!(.allow(#allow)));
        }
        if !system.options.resets.is_empty() {
            let masks = masks(&system.options.resets);
            entry.extend(quote!(.resets(#masks)));
        }
        if !system.options.holds.is_empty() {
            let events = system.options.holds.iter().copied().map(hold_constant);
            entry.extend(quote!(.holds(&[#(#events),*])));
        }
        entry.extend(system.repeats.map(|first| quote!(.repeats(__helios::SystemId(#first)))));
        if let Some(guard) = system.guard.as_ref().map(terms) {
            entry.extend(quote!(.guard(#guard)));
        }
        if let (Place::Pass { parallel: true, .. }, after @ [_, ..]) =
            (system.place, &*system.after)
        {
            entry.extend(quote!(.after(&[#(__helios::SystemId(#after)),*])));
        }
        entry
    }
}

fn callee(system: &System<'_>) -> TokenStream {
    let method = |ty: &dyn ToTokens, method: &str, stand_in: TokenStream| {
        let (open, method) =
            (quote_spanned!(system.extent.first=> <), Ident::new(method, system.extent.last));
        let path = quote_spanned!(system.extent.last=> #open #ty>::#method);
        let import = quote!(use __helios::#stand_in as _;);
        quote_spanned!(system.extent.last=> { #import #path })
    };
    match system.callee {
        Callee::Execute(ty) => method(ty, "execute", quote!(ImpliedExecute)),
        Callee::Written(Target::Type(ty)) if system.place == Place::Manager => {
            method(ty, "flush", quote!(ImpliedFlush))
        }
        Callee::Written(Target::Type(ty)) => method(ty, "update", quote!(ImpliedUpdate)),
        Callee::Written(target) => expression(target),
    }
}

/// A function or a closure, as an expression.
pub fn expression(target: &Target) -> TokenStream {
    match target {
        Target::Function(path) | Target::Type(path) => {
            with_turbofish(path.clone()).into_token_stream()
        }
        Target::Closure(closure) => closure.to_token_stream(),
        Target::Call(path, arguments) => {
            let (path, extent) = (with_turbofish(path.clone()), Extent::of(target));
            let made = support_at(extent, &["Made"]);
            quote_spanned!(extent.last=> #made(|| const { #path #arguments }))
        }
    }
}

fn with_turbofish(mut path: TypePath) -> TypePath {
    for segment in &mut path.path.segments {
        if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
            let span = arguments.lt_token.span;
            arguments.colon2_token.get_or_insert(syn::Token![::](span));
        }
    }
    path
}
