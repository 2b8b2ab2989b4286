//! The body of `new`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::{Emitter, field};
use crate::model::{Initial, Slot, SlotKind};

impl Emitter<'_> {
    /// Statements that leave the finished engine in `__engine`.
    pub(super) fn constructor(&self) -> TokenStream {
        let Self { model, name, keyword, .. } = self;
        let (mut clocks, mut statements) = (Vec::new(), TokenStream::new());
        // The rates come first, because an initialiser may move the argument that one is read from.
        for phase in &model.phases {
            if let Some(fixed) = &phase.syntax.fixed {
                let (clock, hz) = (format_ident!("__clock_{}", phase.start), &fixed.hz);
                let phase = phase.syntax.name.unraw().to_string();
                statements.extend(quote!(let #clock = __helios::FixedClock::new(#phase, #hz);));
                clocks.push(clock);
            }
        }
        let mut values: Vec<_> =
            model.slots.iter().filter_map(|slot| Some((slot, initial(slot)?))).collect();
        values.sort_by_key(|(_, initial)| initial.position);
        statements.extend(values.iter().map(|(slot, initial)| initialise(slot, initial)));

        let (mut fields, mut states) = (Vec::new(), Vec::new());
        for slot in &model.slots {
            let (field, ty) = (field(slot.id), &slot.ty);
            let value = initial(slot).and_then(|initial| initial.name).unwrap_or(&field);
            match slot.kind {
                SlotKind::Resource(_) => fields.push(quote!(#field: #value)),
                SlotKind::State(..) => states.push(quote!(__helios::StateCell::new::<#ty>(#value))),
                SlotKind::Event(_) => {
                    fields.push(quote!(#field: __helios::new_events::<#name, #ty>()))
                }
                SlotKind::Command(..) => {
                    fields.push(quote!(#field: __helios::new_queue::<#name, #ty>()))
                }
                SlotKind::Lent { .. } => {}
            }
        }
        quote! {
            #statements
            let __states = [#(#states),*];
            let __storage = __HeliosStorage { #(#fields,)* __end: () };
            let __engine = #keyword { __helios::Engine::<#name>::new(__storage, __states, [#(#clocks),*]) };
        }
    }
}

fn initial<'a>(slot: &Slot<'a>) -> Option<Initial<'a>> {
    match slot.kind {
        SlotKind::Resource(initial) | SlotKind::State(_, initial) => Some(initial),
        _ => None,
    }
}

fn initialise(slot: &Slot<'_>, initial: &Initial<'_>) -> TokenStream {
    let (field, ty) = (field(slot.id), &slot.ty);
    let value = initial
        .expression
        .map_or_else(|| quote!(__helios::default::<#ty>()), |expression| quote!(#expression));
    match initial.name {
        // The borrow keeps `unused_mut` quiet, with no `allow` for a `forbid` to refuse.
        Some(name) => quote!(let mut #name: #ty = #value; let _ = &mut #name;),
        None => quote!(let #field: #ty = #value;),
    }
}
