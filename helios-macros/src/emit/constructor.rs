//! The body of `new`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::{Emitter, field};
use crate::model::{Initial, InitialValue, Phase, PhaseId, Slot, SlotKind};
use crate::syntax::{Fixed, Rate};

impl Emitter<'_> {
    /// Statements that evaluate the user's expressions.
    pub(super) fn initialisers(&self) -> TokenStream {
        // The rates come first, because an initialiser may move the argument that one is read from.
        let rates = self.fixed_phases().map(|(phase, fixed)| {
            let rate = rate(phase.id);
            match &fixed.rate {
                Rate::Hz(hz) => quote!(let #rate: ::core::primitive::u32 = #hz; let #rate = __helios::Rate::Hz(#rate);),
                Rate::Step(step) => quote!(let #rate: ::core::time::Duration = #step; let #rate = __helios::Rate::Step(#rate);),
            }
        });
        let values = self.model.slots.iter().filter_map(|slot| {
            initial(slot).map(|initial| (initial.position, self.initialise(slot, &initial)))
        });
        let mut statements: Vec<_> = self.plugin_values().chain(values).collect();
        statements.sort_by_key(|(position, _)| *position);
        rates.chain(statements.into_iter().map(|(_, statement)| statement)).collect()
    }

    pub(super) fn fixed_phases(&self) -> impl Iterator<Item = (&Phase<'_>, &Fixed)> {
        self.model.phases.iter().filter_map(|phase| Some((phase, phase.syntax.fixed.as_ref()?)))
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
        // The borrow keeps `unused_mut` quiet, with no `allow` for a `forbid` to refuse.
        quote!(let mut #variable: #ty = #value; let _ = &mut #variable;)
    }

    /// Statements that move the values into an engine, `__inner`.
    pub(super) fn assemble_engine(&self) -> TokenStream {
        let Self { model, name, keyword, .. } = self;
        let unpaced = self.fixed_phases().filter(|(_, fixed)| fixed.pace.is_none());
        let clocks = unpaced.map(|(phase, _)| self.clock(phase.id));
        let (mut fields, mut states) = (Vec::new(), Vec::new());
        for slot in &model.slots {
            let (field, ty, value) = (field(slot.id), &slot.ty, value(slot));
            match slot.kind {
                SlotKind::Resource(_) => fields.push(quote!(#field: #value)),
                SlotKind::State(..) => {
                    states.push(quote!(__helios::new_state::<#name, #ty>(#value)));
                }
                SlotKind::Event(_) => {
                    fields.push(quote!(#field: __helios::new_events::<#name, #ty>()));
                }
                SlotKind::Command(..) => {
                    fields.push(quote!(#field: __helios::new_queue::<#name, #ty>()));
                }
                SlotKind::Lent { .. } | SlotKind::Part(_) => {}
            }
        }
        quote! {
            let (__states, __clocks) = ([#(#states),*], [#(#clocks),*]);
            let __storage = __HeliosStorage { #(#fields,)* __end: () };
            let __inner = #keyword { __helios::Engine::<#name>::new(__storage, __states, __clocks) };
        }
    }
}

fn initial<'a>(slot: &Slot<'a>) -> Option<Initial<'a>> {
    match slot.kind {
        SlotKind::Resource(initial) | SlotKind::State(_, initial) => Some(initial),
        _ => None,
    }
}

/// The variable that holds a resource or a state in `new`.
pub fn value(slot: &Slot<'_>) -> Ident {
    initial(slot).and_then(|initial| initial.name.cloned()).unwrap_or_else(|| field(slot.id))
}

/// The variable that holds a fixed phase's rate in `new`.
pub fn rate(phase: PhaseId) -> Ident {
    format_ident!("__rate_{}", phase)
}
