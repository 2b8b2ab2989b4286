//! Has the compiler decide whether an implied type is a declared one under another path.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::constants::{number, probe, require};
use super::emitter::Emitter;
use crate::model::Namesake;
use crate::spelling::{Extent, spell};

impl Emitter<'_> {
    pub(super) fn spellings(&self) -> TokenStream {
        let checks = self.model.slots.iter().filter_map(|slot| {
            let Namesake { alias, written, earlier } = slot.namesake.as_ref()?;
            let (are_one, id) = (format_ident!("__HELIOS_RESPELLED_{}", slot.id), number(slot.id.0));
            let (name, other) = (spell(written), spell(earlier));
            let error = format!("`{name}` and `{other}` are one type, which a loop must spell one way\nhelp:  write `{other}` here");
            let check = require(Extent::of(written), &quote!(!#are_one), &error);
            let is_same = probe(&quote!(#written, #earlier), "__IS_SAME");
            Some(quote! {
                const #are_one: ::core::primitive::bool = #is_same;
                type #alias = <#written as __helios::Implied<#id, #are_one>>::Slot;
                #check
            })
        });
        checks.collect()
    }
}
