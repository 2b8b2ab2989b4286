//! Explains a type that has two owners, one of them a plugin.
//!
//! Only the compiler knows whether two types of one name are the same type. If they are, its own error would be
//! about conflicting impls in generated code. So the impls of the later slot get a bound that fails exactly then,
//! with a message of ours. An impl whose bound fails conflicts with nothing.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::constants::probe;
use super::emitter::Emitter;
use crate::model::{Slot, SlotId, SlotKind};
use crate::spelling::{Extent, moved, unqualified};

/// How many earlier types of the same name a type is compared with. A clash with any other is still an error, in
/// the compiler's words.
const MAX_COMPARED: usize = 4;

impl Emitter<'_> {
    /// Returns the definitions of the traits in those bounds, and the `where` clause of each slot that needs one.
    pub(super) fn one_owner(&self) -> (TokenStream, HashMap<SlotId, TokenStream>) {
        let (links, mut traits, mut clauses) =
            (self.model.links, TokenStream::new(), HashMap::new());
        if links.plugins.is_empty() {
            return (traits, clauses);
        }
        let plugin = |slot: &Slot<'_>| {
            links.origin(&slot.ty).map(|origin| &links.plugins[origin.plugin.0].name)
        };
        let owner = |slot| {
            plugin(slot).map_or_else(|| "this loop".into(), |name| format!("the plugin `{name}`"))
        };
        let mut by_name = HashMap::<_, Vec<&Slot<'_>>>::new();
        for slot in
            self.model.slots.iter().filter(|slot| !matches!(slot.kind, SlotKind::Lent { .. }))
        {
            let name = unqualified(&links.name(&slot.ty));
            let namesakes = by_name.entry(name.clone()).or_default();
            for &earlier in namesakes
                .iter()
                .filter(|&&earlier| plugin(earlier) != plugin(slot))
                .take(MAX_COMPARED)
            {
                let name = name.replace('{', "{{").replace('}', "}}");
                let bound = format_ident!("__OneOwner{}And{}", earlier.id, slot.id);
                let message =
                    format!("`{name}` has two owners, {} and {}", owner(earlier), owner(slot));
                let note = "a type has one owner: remove it from the loop's sections, or move it under `needs {{ .. }}` in one plugin";
                traits.extend(quote! {
                    #[diagnostic::on_unimplemented(message = #message, label = "declared again here", note = #note)]
                    pub trait #bound {}
                    #[diagnostic::do_not_recommend]
                    impl #bound for __helios::Sameness<false> {}
                });
                let (first, second, span) = (&earlier.ty, &slot.ty, Extent::of(&slot.ty).last);
                let are_same = probe(&quote!(#first, #second), "__IS_SAME");
                let (start, end) =
                    (moved(quote!(__helios::Sameness<), span), moved(quote!(>: #bound,), span));
                clauses
                    .entry(slot.id)
                    .or_insert_with(|| quote!(where))
                    .extend(quote!(#start #are_same #end));
            }
            namesakes.push(slot);
        }
        (traits, clauses)
    }
}
