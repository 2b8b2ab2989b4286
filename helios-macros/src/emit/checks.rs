//! The constants that report the checker's findings, each with the span of what it is about.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Emitter, support_at};
use crate::model::{Node, NodeId, Pass, Phase, Place, Slot, SlotKind};
use crate::spelling::Extent;

impl Emitter<'_> {
    pub(super) fn checks(&self) -> TokenStream {
        let mut checks = self.allocator_check();
        for slot in &self.model.slots {
            match slot.kind {
                SlotKind::Event(event) => {
                    checks.extend(self.error(
                        Extent::of(&event.capacity.count),
                        "check_channel",
                        slot.id.0,
                    ));
                    checks.extend(self.warnings_for(slot));
                    checks.extend(self.warning(
                        Extent::of(&slot.ty),
                        "unread",
                        slot.id.0,
                        "NEVER_READ",
                    ));
                }
                SlotKind::Command(_, command) => {
                    checks.extend(self.error(
                        Extent::of(&command.capacity.count),
                        "check_channel",
                        slot.id.0,
                    ));
                }
                _ => {}
            }
        }
        for phase in &self.model.phases {
            if let Some(count) =
                phase.syntax.fixed.as_ref().and_then(|fixed| fixed.max_steps.as_ref())
            {
                checks.extend(self.error(Extent::of(count), "check_phase", phase.start.0));
            }
            checks.extend(phase.nodes.iter().filter_map(|(id, node)| match node {
                Node::Pass(pass) => self.filter_warning(phase, *id, pass),
                _ => None,
            }));
        }
        for (id, system) in self.model.systems.iter().enumerate() {
            checks.extend(self.error(system.extent, "check_system", id));
            if let Place::Handler(_) | Place::Manager | Place::Hook(_) = system.place {
                checks.extend(self.warning(system.extent, "partly_lost", id, "SOMETIMES_LOST"));
            }
        }
        checks
    }

    fn allocator_check(&self) -> TokenStream {
        if self.model.declaration.header.no_alloc {
            return TokenStream::new();
        }
        let extent = Extent::of(self.name);
        let check = support_at(extent, &["require_alloc"]);
        let call = quote_spanned!(extent.last=> #check());
        quote!(const _: () = #call;)
    }

    fn error(&self, extent: Extent, function: &str, index: usize) -> TokenStream {
        let call = self.call(extent, function, index);
        quote!(const _: () = #call;)
    }

    fn warning(&self, extent: Extent, function: &str, index: usize, constant: &str) -> TokenStream {
        let (name, slot) = (self.name, self.call(extent, function, index));
        let constant = syn::Ident::new(constant, extent.last);
        let start = quote_spanned!(extent.first=> <);
        quote!(const _: () = #start __helios::Index<{ #slot }> as __helios::Pick<#name>>::Warning::#constant;)
    }

    fn filter_warning(&self, phase: &Phase<'_>, node: NodeId, pass: &Pass) -> Option<TokenStream> {
        // One mask cannot contradict itself.
        let last = phase.filter.iter().chain(&pass.filter).skip(1).last()?;
        let extent = Extent::of(self.model.masks[last.0]);
        let contradict = self.call(extent, "filters_contradict", node.0);
        let filters = support_at(extent, &["Filters"]);
        let warning = quote_spanned!(extent.last=> #filters::<{ #contradict }>::NEVER_RUNS);
        Some(quote!(const _: () = #warning;))
    }

    fn call(&self, extent: Extent, function: &str, index: usize) -> TokenStream {
        let (function, name) = (support_at(extent, &[function]), self.name_at(extent));
        let index = Literal::usize_unsuffixed(index);
        quote_spanned!(extent.last=> #function::<#name>(#index))
    }

    /// The deprecated constants that `warning` picks when it is about this event.
    fn warnings_for(&self, Slot { id, name: event, .. }: &Slot<'_>) -> TokenStream {
        let (name, warning) = (self.name, format_ident!("__HeliosWarning{}", id));
        let never_read = format!(
            "`{event}` is written, but nothing reads it. Add a reader or a listener, make it \
             `extern` for the host to read, or put `#[allow(lost_events)]` on it"
        );
        let sometimes_lost = format!(
            "this system can run at several flushes or state changes, and from some of them its \
             `{event}` events reach no reader. Make `{event}` a `frame` event, or put \
             `#[allow(lost_events)]` on this entry"
        );
        quote! {
            pub struct #warning;

            impl #warning {
                #[deprecated(note = #never_read)]
                const NEVER_READ: () = ();
                #[deprecated(note = #sometimes_lost)]
                const SOMETIMES_LOST: () = ();
            }

            impl __helios::Pick<#name> for __helios::Index<#id> {
                type Warning = #warning;
            }
        }
    }
}
