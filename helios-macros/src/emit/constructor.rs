//! The bodies of `new` and `new_in`.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;

use super::emitter::Emitter;
use super::names::{field, place, rate, value};
use super::signatures::Signatures;
use crate::model::{Initial, InitialValue, PhaseId, Slot, SlotKind};
use crate::syntax::Rate;

impl Emitter<'_> {
    /// Statements that evaluate the user's expressions.
    pub(super) fn initialisers(&self) -> TokenStream {
        // The rates are evaluated first, because an initialiser may move the argument that a rate is read from.
        let rates = self.fixed_phases().map(|(phase, fixed)| {
            let rate = rate(phase.id);
            match &fixed.rate {
                Rate::Hz(hz) => quote!(let #rate: ::core::primitive::u32 = #hz; let #rate = __helios::Rate::Hz(#rate);),
                Rate::Step(step) => quote!(let #rate: ::core::time::Duration = #step; let #rate = __helios::Rate::Step(#rate);),
            }
        });
        let values = self.model.slots.iter().filter_map(|slot| {
            slot.initial().map(|initial| (initial.position, self.initialise(slot, &initial)))
        });
        let mut statements: Vec<_> = self.plugin_values().chain(values).collect();
        statements.sort_by_key(|(position, _)| *position);
        rates.chain(statements.into_iter().map(|(_, statement)| statement)).collect()
    }

    fn clock(&self, phase: PhaseId) -> TokenStream {
        let (name, rate) =
            (self.model.phases[phase.0].syntax.name.unraw().to_string(), rate(phase));
        quote!(__helios::FixedClock::new(#name, #rate))
    }

    fn initialise(&self, slot: &Slot<'_>, initial: &Initial<'_>) -> TokenStream {
        let (variable, ty) = (value(slot), &slot.ty);
        let value = match initial.value {
            InitialValue::Default => quote!(__helios::default::<#ty>()),
            InitialValue::Written(expression) => quote!(#expression),
            InitialValue::Pace(phase) => {
                let clock = self.clock(phase);
                quote!(__helios::Pace::__new(#clock))
            }
        };
        if initial.name.is_none() {
            return quote!(let #variable: #ty = #value;);
        }
        // The borrow keeps the lint `unused_mut` quiet. An `allow` would be an error in a crate that forbids the
        // lint.
        quote!(let mut #variable: #ty = #value; let _ = &mut #variable;)
    }

    /// The body of `new`.
    pub(super) fn constructor(&self, signatures: &Signatures) -> TokenStream {
        let Self { name, keyword, .. } = self;
        let (initialisers, cells) = (self.initialisers(), self.cells());
        let fields = self.stored().map(|(slot, _)| {
            let (field, ty, value) = (field(slot.id), &slot.ty, value(slot));
            match slot.kind {
                SlotKind::Event(_) => quote!(#field: __helios::new_events::<#name, #ty>()),
                SlotKind::Command(..) => quote!(#field: __helios::new_queue::<#name, #ty>()),
                _ => quote!(#field: #value),
            }
        });
        let internals = quote!(#keyword { __helios::Internals::new(__states, __clocks) });
        let storage = quote!(__HeliosStorage { #(#fields,)* __internals: #internals, __end: () });
        // The initialisers cannot go into a closure if they have a `?` or a `return`, which must leave `new`
        // itself.
        let (before, value) = if signatures.can_fail() || has_return(initialisers.clone()) {
            (quote!(#initialisers #cells), quote!(__helios::build(|| #storage)))
        } else {
            (TokenStream::new(), quote!(__helios::build(|| { #initialisers #cells #storage })))
        };
        let tell_stores = self.tell_stores(&quote!(__loop.0));
        if tell_stores.is_empty() {
            let built = signatures.built(value);
            return quote!(#before #built);
        }
        let built = signatures.built(quote!(__loop));
        quote!(#before let mut __loop: Self = #value; #tell_stores #built)
    }

    /// The body of `new_in`.
    pub(super) fn constructor_in_place(&self, signatures: &Signatures) -> TokenStream {
        let Self { name, keyword, .. } = self;
        let (initialisers, cells, place) = (self.initialisers(), self.cells(), place());
        let writes = self.stored().map(|(slot, _)| {
            let (field, value) = (field(slot.id), value(slot));
            let place = quote!(&raw mut (*__storage).#field);
            match slot.kind {
                SlotKind::Event(_) => quote!(#keyword { __helios::write_events::<Self, _>(#place) };),
                SlotKind::Command(..) => {
                    quote!(#keyword { ::core::ptr::write(#place, __helios::new_queue::<Self, _>()) };)
                }
                // A name that the user gave stays outside `unsafe`.
                _ if value != field => quote!(let #field = #value; #keyword { ::core::ptr::write(#place, #field) };),
                _ => quote!(#keyword { ::core::ptr::write(#place, #field) };),
            }
        });
        let (tell_stores, built) =
            (self.tell_stores(&quote!(__loop.0)), signatures.placed(quote!(__loop)));
        quote! {
            #initialisers
            #cells
            let __storage = ::core::mem::MaybeUninit::as_mut_ptr(#place) as *mut __HeliosStorage;
            // The internals are written first, because the default of a `Local` may panic, and resources that were
            // already in place would then leak.
            #keyword { __helios::Internals::<#name>::write(&raw mut (*__storage).__internals, __states, __clocks) };
            #(#writes)*
            let __loop = #keyword { ::core::mem::MaybeUninit::assume_init_mut(#place) };
            #tell_stores
            #built
        }
    }

    /// A statement that makes `__states` and `__clocks`.
    fn cells(&self) -> TokenStream {
        let name = self.name;
        let unpaced = self.fixed_phases().filter(|(_, fixed)| fixed.pace.is_none());
        let clocks = unpaced.map(|(phase, _)| self.clock(phase.id));
        let states =
            self.model.slots.iter().filter(|slot| matches!(slot.kind, SlotKind::State(..)));
        let states = states.map(|slot| {
            let (ty, value) = (&slot.ty, value(slot));
            quote!(__helios::new_state::<#name, #ty>(#value))
        });
        quote!(let (__states, __clocks) = ([#(#states),*], [#(#clocks),*]);)
    }
}

fn has_return(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == "return",
        TokenTree::Group(group) => has_return(group.stream()),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
