//! Lists each system once, as a call on a `Lister` that infers its parameters.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, PathArguments, TypePath};

use super::constants::{allow, masks, number, support_at, terms};
use super::emitter::Emitter;
use super::names::hold_constant;
use crate::model::{Callee, Place, System};
use crate::spelling::{Extent, moved};
use crate::syntax::{Allow, Export, Target};

/// How many entries one function lists. The time to type-check a function grows faster than its length.
pub const CHUNK: usize = 16;

impl Emitter<'_> {
    pub(super) fn entries(&self) -> TokenStream {
        let (name, lifetimes, outcome) = (self.name, &self.lent.lifetimes, self.outcome());
        let kept = self.kept();
        let (mut chunks, mut definitions) = (Vec::new(), TokenStream::new());
        let runs = self.model.systems.chunk_by(|a, b| match (plain_export(a), plain_export(b)) {
            (Some(x), Some(y)) => {
                a.place == b.place && (x.from, x.group, x.index + 1) == (y.from, y.group, y.index)
            }
            (None, None) => a.foreign().is_some() == b.foreign().is_some(),
            _ => false,
        });
        for (index, chunk) in runs.flat_map(|run| run.chunks(CHUNK)).enumerate() {
            if let Some(first) = plain_export(&chunk[0]) {
                chunks.push(self.row(first, chunk));
                continue;
            }
            let entries = chunk.iter().map(|system| self.entry(system));
            if chunk[0].foreign().is_some() {
                let constant = format_ident!("__HELIOS_ENTRIES_{index}");
                definitions
                    .extend(quote!(const #constant: &[__helios::Entry<#name>] = &[#(#entries),*];));
                chunks.push(quote!(#constant));
                continue;
            }
            let (function, count) =
                (format_ident!("__helios_entries_{index}"), number(chunk.len()));
            definitions.extend(quote! {
                const fn #function<'__frame, #(#lifetimes: '__frame),*>(
                    __host: __HeliosHost<'__frame, #(#lifetimes),*>,
                ) -> [__helios::Entry<#name>; #count] {
                    __helios::own(__host, [#(#entries),*])
                }
            });
            chunks.push(quote!(&#function(__helios::Lister::NEW)));
        }
        quote! {
            type __HeliosOutcome = #outcome;
            const __HELIOS_OK: __HeliosOutcome = <#outcome as __helios::Outcome>::OK;
            type __HeliosLister<'__frame, #(#lifetimes),*> =
                __helios::Lister<'__frame, #name, __HeliosLentAsWritten<#(#lifetimes),*>, __HeliosOutcome, #kept>;
            type __HeliosHost<'__frame, #(#lifetimes),*> =
                __helios::Lister<'__frame, #name, __HeliosLentAsWritten<#(#lifetimes),*>, __HeliosOutcome>;
            #definitions
            const __HELIOS_ENTRIES: &[&[__helios::Entry<#name>]] = &[#(#chunks),*];
        }
    }

    /// The call on `__HeliosLister::<#generics>` for a system that is written in this declaration.
    pub(super) fn listing(
        &self,
        system: &System<'_>,
        listed_at: Place,
        generics: &TokenStream,
    ) -> TokenStream {
        let (first, last) = (system.extent.first, system.extent.last);
        let is_in_list = self.model.is_in_list(system);
        let (method, place) = match listed_at {
            Place::Pass { parallel: true, .. } => ("parallel", Some(place(listed_at))),
            Place::Condition(node) => (
                if system.is_operand { "operand" } else { "condition" },
                Some(quote!(__helios::NodeId(#node))),
            ),
            Place::Handler(_) => ("handler", None),
            Place::Listener(_) => ("listener", None),
            _ if is_in_list => ("listed", Some(place(listed_at))),
            _ => ("system", Some(place(listed_at))),
        };
        let payload = match listed_at {
            Place::Handler(slot) | Place::Listener(slot) => {
                let ty = &self.model.slot(slot).ty;
                Some(quote_spanned!(last=> ::<#ty, _, _, _>))
            }
            _ => None,
        };
        // Any part of this path can be blamed for a bad parameter, so all of it has the entry's span.
        let (lister, method) =
            (Ident::new(self.lister_of(system), first), Ident::new(method, last));
        let (generics, place) = (moved(generics, last), place.iter());
        let (name, callee) = (&system.name, callee(system));
        let probe = is_in_list.then(|| {
            quote!(|__probe| {
                use __helios::{OnAnyThread as _, OnOwnThread as _};
                __probe.__threads()
            })
        });
        let arguments = quote!(#(#place,)* #name, #callee, #probe);
        quote_spanned!(last=> #lister::<#generics>::#method #payload(#arguments))
    }

    /// Lists neighbouring entries of one plugin in a single call, since each call takes long to type-check.
    fn row(&self, first: Export, systems: &[System<'_>]) -> TokenStream {
        let (extent, place) = (systems[0].extent, place(systems[0].place));
        let (exports, index) = (moved(self.exports(first), extent.first), number(first.index));
        let names = systems.iter().map(|system| &system.name);
        quote_spanned!(extent.last=> &#exports.row(#index, #place, [#(#names),*]))
    }

    fn entry(&self, system: &System<'_>) -> TokenStream {
        let entry = if let Some(foreign) = system.foreign() {
            let is_job = matches!(system.place, Place::Pass { parallel: true, .. });
            let method = Ident::new(if is_job { "job" } else { "entry" }, system.extent.last);
            let (exports, index) = (self.exports(foreign.export), number(foreign.export.index));
            let (place, name) = (place(system.place), &system.name);
            let refusal = is_job.then(|| format!(
                "`{name}` cannot run in a parallel pass\n\
                 why:   its plugin does not show that what it takes and returns is `Send` or `Sync`\n\
                 help:  place its stage in a pass that is not `parallel`"
            ));
            let exports = moved(exports, system.extent.first);
            quote_spanned!(system.extent.last=> #exports.#method(#index, #place, #name, #refusal))
        } else {
            let lifetimes = &self.lent.lifetimes;
            self.listing(system, system.place, &quote!('__frame #(, #lifetimes)*))
        };
        let options = options(system);
        quote!(#entry #options)
    }
}

/// Where a plugin's entry comes from, if it is serial and has no options.
fn plain_export(system: &System<'_>) -> Option<Export> {
    let export = system.foreign()?.export;
    let is_job = matches!(system.place, Place::Pass { parallel: true, .. });
    (!is_job && options(system).is_empty()).then_some(export)
}

/// The method calls that give an entry its options, such as its guard.
fn options(system: &System<'_>) -> TokenStream {
    let mut calls = TokenStream::new();
    if system.allow != Allow::default() {
        let allow = allow(system.allow);
        calls.extend(quote!(.allow(#allow)));
    }
    if !system.options.resets.is_empty() {
        let masks = masks(&system.options.resets);
        calls.extend(quote!(.resets(#masks)));
    }
    if !system.options.holds.is_empty() {
        let events = system.options.holds.iter().copied().map(hold_constant);
        calls.extend(quote!(.holds(&[#(#events),*])));
    }
    calls.extend(system.repeats.map(|first| quote!(.repeats(__helios::SystemId(#first)))));
    if let Some(guard) = system.guard.as_ref().map(terms) {
        calls.extend(quote!(.guard(#guard)));
    }
    if let (Place::Pass { parallel: true, .. }, after @ [_, ..]) = (system.place, &*system.after) {
        calls.extend(quote!(.after(&[#(__helios::SystemId(#after)),*])));
    }
    calls
}

fn place(place: Place) -> TokenStream {
    let variant = match place {
        Place::Pass { node, .. } => quote!(Pass(__helios::NodeId(#node))),
        Place::Condition(node) => quote!(Condition(__helios::NodeId(#node))),
        Place::Startup => quote!(Startup),
        Place::Shutdown => quote!(Shutdown),
        Place::Hook(hook) => quote!(Hook(__helios::HookId(#hook))),
        Place::Manager => quote!(Manager),
        Place::Handler(slot) => quote!(Handler(__helios::SlotId(#slot))),
        Place::Listener(slot) => quote!(Listener(__helios::SlotId(#slot))),
    };
    quote!(__helios::Place::#variant)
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
        // The function of a plugin's system stays in its plugin, so there is nothing to name.
        Target::Foreign(_) => quote!(()),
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
