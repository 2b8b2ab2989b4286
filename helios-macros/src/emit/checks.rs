//! The constants that report the checker's errors, each with the span of what it is about.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::constants::support_at;
use super::emitter::Emitter;
use crate::model::{Crossing, PassIndex, SlotKind};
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
        }
        for (id, system) in self.model.systems.iter().enumerate() {
            checks.extend(self.error(system.extent, "check_system", id));
        }
        checks.extend(self.model.crossings.iter().map(|crossing| self.order_check(crossing)));
        checks.extend(self.warnings());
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

    fn order_check(&self, Crossing { pass, others, label, error }: &Crossing) -> TokenStream {
        let (check, name) = (support_at(*label, &["check_order"]), self.name_at(*label));
        let node = |pass: &PassIndex| self.model.passes[pass.0];
        let (pass, others) = (node(pass), others.iter().map(node));
        let call = quote_spanned!(label.last=> #check::<#name>(#pass, &[#(#others),*], #error));
        quote!(const _: () = #call;)
    }
}
