//! The loop as constant data, and the checker's analysis of it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;

use super::constants::{allow, mask, masks, number, optional, require, support_at, terms};
use super::emitter::Emitter;
use super::names::{hold_constant, mask_constant};
use crate::model::{HoldId, MaskId, Node, Pass, Phase, Slot, SlotKind};
use crate::spelling::Extent;
use crate::syntax::{Capacity, CommitFlag, Edge, Fixed, Mask, Overflow, Scope};

const DEFAULT_MAX_STEPS: u32 = 8;

impl Emitter<'_> {
    pub(super) fn plan(&self) -> TokenStream {
        let (model, name) = (self.model, self.name);
        let title = name.unraw().to_string();
        let masks = (0..model.masks.len()).map(|id| self.mask_definition(MaskId(id)));
        let slots = model.slots.iter().map(|declared| self.slot(declared));
        let phases = model.phases.iter().map(|written| phase(written, model.pace_of(written)));
        let (nodes, plugins) = (self.nodes(), self.plugin_tables());
        let holds = (0..model.holds.len()).map(|id| self.hold_definition(HoldId(id)));
        let hooks = model.declaration.hooks.iter().zip(&model.hooks).map(|(hook, mask)| {
            let mask = mask_constant(*mask);
            let edge = match hook.edge {
                Edge::Enter => quote!(Enter),
                Edge::Exit => quote!(Exit),
            };
            quote!(__helios::Hook { edge: __helios::Edge::#edge, mask: #mask })
        });
        let (no_alloc, parents) = (model.declaration.header.no_alloc, self.parents());
        let [node_count, slot_count, system_count] =
            [nodes.len(), model.slots.len() + 1, model.systems.len()].map(number);
        quote! {
            #(#masks)*
            #(#holds)*
            #parents

            const __HELIOS_BLUEPRINT: __helios::Blueprint<'static> = __helios::Blueprint {
                name: #title,
                slots: &[__helios::Slot { name: "Time", kind: __helios::Kind::Time }, #(#slots),*],
                phases: &[#(#phases),*],
                nodes: &[#(#nodes),*],
                hooks: &[#(#hooks),*],
                parents: __helios::unless_cyclic(__HELIOS_PARENTS),
                systems: &__helios::systems::<#name, #system_count>(__HELIOS_ENTRIES),
                plugins: #plugins,
                no_alloc: #no_alloc,
            };

            #[allow(long_running_const_eval)]
            const __HELIOS_TABLES: &__helios::Tables<
                #node_count,
                #slot_count,
                #system_count,
                { __helios::count_uses(&__HELIOS_BLUEPRINT) },
                { __helios::count_edges(&__HELIOS_BLUEPRINT) },
            > = &__helios::Tables::new(__HELIOS_BLUEPRINT);

            const __HELIOS_ANALYSIS: &__helios::Analysis<'static> = &__HELIOS_TABLES.analysis(__HELIOS_BLUEPRINT);
        }
    }

    /// The table of the sub-states' parents, and an error for each cycle in it.
    fn parents(&self) -> TokenStream {
        let model = self.model;
        let states = model.slots.iter().filter_map(|slot| match slot.kind {
            SlotKind::State(id, _) if !model.parents.is_empty() => {
                Some((id, slot, model.parents.get(&slot.id)))
            }
            _ => None,
        });
        let parents = states
            .clone()
            .map(|(.., mask)| optional(mask.map(|&mask| mask_constant(mask).into_token_stream())));
        let checks = states.filter_map(|(id, Slot { name, .. }, mask)| {
            let error = format!(
                "`{name}` is a sub-state of itself, directly or through others, so it could never come to exist\n\
                 help: remove one `in`, so that one of these states always exists"
            );
            let is_fine = quote!(!__helios::begins_a_cycle(__HELIOS_PARENTS, __helios::StateId(#id)));
            Some(require(Extent::of(model.masks[mask?.0]), &is_fine, &error))
        });
        quote! {
            const __HELIOS_PARENTS: &[::core::option::Option<__helios::Mask>] = &[#(#parents),*];
            #(#checks)*
        }
    }

    fn mask_definition(&self, id: MaskId) -> TokenStream {
        let written = self.model.masks[id.0];
        let (constant, extent) = (mask_constant(id), Extent::of(written));
        if let Mask::Foreign(export, _) = written {
            let value = self.foreign_mask(*export);
            return quote!(const #constant: __helios::Mask = #value;);
        }
        let (erase, name, mask) =
            (support_at(extent, &["mask"]), self.name_at(extent), mask(written));
        let value = quote_spanned!(extent.last=> #erase::<#name, _>(#mask));
        // If the state lacks its derive, this expression fails with the same error as the state's own impl. The
        // compiler shows equal errors once, and looks no further into a constant that has an error.
        let states = self.model.states_of(written).map(|slot| &slot.ty);
        quote! {
            const #constant: __helios::Mask = {
                use __helios::ImpliedMask as _;
                #(let _ = __helios::state_facts::<#states>();)*
                #value
            };
        }
    }

    fn hold_definition(&self, id: HoldId) -> TokenStream {
        let (constant, event) = (hold_constant(id), self.model.holds[id.0]);
        let extent = Extent::of(event);
        let (find, check, name) = (
            support_at(extent, &["event_slot"]),
            support_at(extent, &["check_hold"]),
            self.name_at(extent),
        );
        let (slot, check) = (
            quote_spanned!(extent.last=> #find::<#name, #event>()),
            quote_spanned!(extent.last=> #check::<#name>(#constant)),
        );
        quote! {
            const #constant: __helios::SlotId = #slot;
            const _: () = #check;
        }
    }

    fn nodes(&self) -> Vec<TokenStream> {
        let node = |phase: usize, kind: TokenStream| {
            let phase = number(phase);
            quote!(__helios::Node { phase: __helios::PhaseId(#phase), kind: __helios::NodeKind::#kind })
        };
        let mut nodes = vec![node(0, quote!(Startup)), node(0, quote!(FrameStart))];
        for (index, phase) in self.model.phases.iter().enumerate() {
            nodes.push(node(index, quote!(PhaseStart)));
            nodes.extend(phase.nodes.iter().map(|(_, written)| node(index, node_kind(written))));
            nodes.push(node(index, quote!(PhaseEnd)));
        }
        nodes.push(node(0, quote!(FrameEnd)));
        nodes
    }

    fn slot(&self, slot: &Slot<'_>) -> TokenStream {
        let (owner, name, ty) = (self.name, &slot.name, &slot.ty);
        let kind = match slot.kind {
            SlotKind::State(..) => {
                return quote!(__helios::state_slot::<#owner, #ty>(#name));
            }
            SlotKind::Resource(_) => quote!(Resource),
            SlotKind::Lent { mutable: false, .. } => quote!(Lent),
            SlotKind::Lent { mutable: true, .. } => quote!(LentMut),
            SlotKind::Part(part) => {
                let whole = self.whole_of(part);
                quote!(Part(#whole))
            }
            SlotKind::Event(event) => {
                let (external, hold, allow) =
                    (event.external, event.capacity.hold.is_some(), allow(event.allow));
                let capacity = capacity(&event.capacity);
                let within = optional(
                    self.model
                        .within
                        .get(&slot.id)
                        .map(|&mask| mask_constant(mask).into_token_stream()),
                );
                let scope = match event.scope {
                    Scope::Pass => quote!(Pass),
                    Scope::Phase => quote!(Phase),
                    Scope::Frame => quote!(Frame),
                    Scope::Stream => quote!(Stream),
                    Scope::Immediate => quote!(Immediate),
                };
                quote!(Event(__helios::EventSpec {
                    scope: __helios::Scope::#scope, #capacity, hold: #hold, external: #external, allow: #allow,
                    within: #within, size: ::core::mem::size_of::<#ty>(),
                }))
            }
            SlotKind::Command(tag, command) => {
                let (external, capacity) = (command.external, capacity(&command.capacity));
                quote!(Command(__helios::CommandSpec { tag: __helios::Tag(#tag), #capacity, external: #external, layout: ::core::alloc::Layout::new::<#ty>() }))
            }
        };
        quote!(__helios::Slot { name: #name, kind: __helios::Kind::#kind })
    }
}

fn capacity(Capacity { count, overflow, .. }: &Capacity) -> TokenStream {
    let overflow = match overflow {
        None => quote!(Panic),
        Some((Overflow::Drop, _)) => quote!(Drop),
        Some((Overflow::Grow, _)) => quote!(Grow),
    };
    quote!(capacity: #count, overflow: __helios::Overflow::#overflow)
}

fn phase(
    Phase { syntax, filter, start, end, .. }: &Phase<'_>,
    pace: Option<&Slot<'_>>,
) -> TokenStream {
    let pace = optional(pace.map(|Slot { id, .. }| quote!(__helios::SlotId(#id))));
    let (name, filter) = (syntax.name.unraw().to_string(), masks(filter));
    let max_steps = optional(syntax.fixed.as_ref().map(|Fixed { max_steps, .. }| {
        max_steps.as_ref().map_or_else(|| quote!(#DEFAULT_MAX_STEPS), |count| quote!(#count))
    }));
    quote!(__helios::Phase {
        name: #name, filter: #filter, max_steps: #max_steps, pace: #pace,
        start: __helios::NodeId(#start), end: __helios::NodeId(#end),
    })
}

fn node_kind(node: &Node<'_>) -> TokenStream {
    match node {
        Node::End => quote!(StepEnd),
        Node::Commit(commit) => {
            let flags = commit.flags.iter().map(|CommitFlag(flag)| flag);
            // A plugin's commit point swaps only that plugin's pass events. The table of plugins says so, and the
            // node's own flags leave the swap out.
            let scoped = commit
                .staged
                .as_ref()
                .map(|_| quote!(.difference(__helios::CommitPoint::PassEvents)));
            quote!(Commit(__helios::CommitPoint::empty() #(.union(__helios::CommitPoint::#flags))* #scoped))
        }
        Node::Pass(pass @ Pass { parallel, systems, .. }) => {
            let (filter, guard) = (
                masks(&pass.filter),
                optional(
                    pass.guard.as_ref().map(terms).map(|terms| quote!(__helios::Guard(#terms))),
                ),
            );
            let [position, first, count] =
                [pass.number, systems.first().map_or(0, |first| first.0), systems.len()]
                    .map(number);
            quote!(Pass(__helios::Pass {
                number: #position, filter: #filter, guard: #guard, parallel: #parallel,
                first: __helios::SystemId(#first), count: #count,
            }))
        }
    }
}
