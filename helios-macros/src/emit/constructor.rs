//! The body of `new`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::{Emitter, field};
use crate::model::{Initial, Slot, SlotKind};
use crate::syntax::Phase;

impl Emitter<'_> {
    /// Statements that evaluate the user's expressions.
    pub(super) fn initialisers(&self) -> TokenStream {
        // The rates come first, because an initialiser may move the argument that one is read from.
        let rates = self.rates().map(|(phase, rate)| {
            let hz = phase.fixed.as_ref().map(|fixed| &fixed.hz);
            quote!(let #rate: ::core::primitive::u32 = #hz;)
        });
        let mut values: Vec<_> =
            self.model.slots.iter().filter_map(|slot| Some((slot, initial(slot)?))).collect();
        values.sort_by_key(|(_, initial)| initial.position);
        rates.chain(values.iter().map(|(slot, initial)| initialise(slot, initial))).collect()
    }

    /// Each fixed phase, with the variable that holds its `hz`.
    pub(super) fn rates(&self) -> impl Iterator<Item = (&Phase, Ident)> {
        let fixed = self.model.phases.iter().filter(|phase| phase.syntax.fixed.is_some());
        fixed.map(|phase| (phase.syntax, format_ident!("__rate_{}", phase.start)))
    }

    /// Statements that move the values into an engine, `__inner`.
    pub(super) fn assemble_engine(&self) -> TokenStream {
        let Self { model, name, keyword, .. } = self;
        let clocks = self.rates().map(|(phase, rate)| {
            let phase = phase.name.unraw().to_string();
            quote!(__helios::FixedClock::new(#phase, #rate))
        });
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
                SlotKind::Lent { .. } => {}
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

fn initialise(slot: &Slot<'_>, initial: &Initial<'_>) -> TokenStream {
    let (variable, ty) = (value(slot), &slot.ty);
    let value = initial
        .expression
        .map_or_else(|| quote!(__helios::default::<#ty>()), |expression| quote!(#expression));
    if initial.name.is_none() {
        return quote!(let #variable: #ty = #value;);
    }
    // The borrow keeps `unused_mut` quiet, with no `allow` for a `forbid` to refuse.
    quote!(let mut #variable: #ty = #value; let _ = &mut #variable;)
}
