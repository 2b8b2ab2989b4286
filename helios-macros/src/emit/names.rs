//! The names of generated fields, variables and constants that more than one file writes.

use proc_macro2::Span;
use quote::format_ident;
use syn::Ident;

use crate::model::{HoldId, MaskId, PhaseId, Slot, SlotId};
use crate::syntax::GroupId;

/// The name of a slot's field in the storage, and of its variable in `new`.
pub fn field(slot: SlotId) -> Ident {
    format_ident!("__slot_{}", slot)
}

pub fn mask_constant(mask: MaskId) -> Ident {
    format_ident!("__HELIOS_MASK_{}", mask)
}

pub fn hold_constant(hold: HoldId) -> Ident {
    format_ident!("__HELIOS_HOLD_{}", hold)
}

/// The first argument of `new_in`, which the user's initialisers cannot name.
pub fn place() -> Ident {
    Ident::new("place", Span::mixed_site())
}

/// The variable that holds a resource or a state in `new`.
pub fn value(slot: &Slot<'_>) -> Ident {
    slot.initial().and_then(|initial| initial.name.cloned()).unwrap_or_else(|| field(slot.id))
}

/// The variable that holds a fixed phase's rate in `new`.
pub fn rate(phase: PhaseId) -> Ident {
    format_ident!("__rate_{}", phase)
}

pub fn group_function(group: GroupId) -> Ident {
    format_ident!("group{}", group.0)
}
