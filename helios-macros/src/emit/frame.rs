//! The impl of `Loop`: the calls that make up start-up, a flush and a frame.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::constants::number;
use super::emitter::Emitter;
use super::names::mask_constant;
use crate::limits::MAX_COMMANDS;
use crate::model::{HookId, MaskId, Node, NodeId, Phase, Place, Slot, SlotKind};
use crate::syntax::Scope;

impl Emitter<'_> {
    pub(super) fn frame(&self) -> TokenStream {
        let Self { model, name, keyword, .. } = self;
        let count = |wanted: fn(&SlotKind<'_>) -> bool| {
            model.slots.iter().filter(|slot| wanted(&slot.kind)).count()
        };
        let states = number(count(|kind| matches!(kind, SlotKind::State(..))));
        let workloads = number(self.parallel_passes().count());
        let clocks = number(self.fixed_phases().filter(|(_, fixed)| fixed.pace.is_none()).count());
        let [records, sides] = self.log_rooms();
        let (systems, outcome) = (number(model.systems.len()), self.outcome());
        let events = model
            .slots
            .iter()
            .filter(|slot| matches!(slot.kind, SlotKind::Event(_)))
            .map(|slot| &slot.ty);
        let commands = self.command_types();
        let (startup, managers) = (self.calls_in(Place::Startup), self.calls_in(Place::Manager));
        let (hooks, handlers, deliveries) = (self.hooks(), self.handlers(), self.deliveries());
        let (optional, watch) = (self.optional_functions(), self.watch_parameter());
        let submitted = model
            .slots
            .iter()
            .filter(|slot| matches!(slot.kind, SlotKind::Command(_, command) if command.external));
        let submitted = submitted.map(|slot| &slot.ty);
        let begin_period = quote!(#(__cx.begin_period::<#submitted>();)*);
        let local_block = if model.declaration.header.no_alloc {
            quote!(__helios::InlineBlock<{ __HELIOS_LOCALS.size }, <() as __helios::Aligned<{ __HELIOS_LOCALS.alignment }>>::Type>)
        } else {
            quote!(__helios::Allocation)
        };
        let mut clock = 0;
        let phases = model.phases.iter().map(|phase| self.phase(phase, &mut clock));
        let phase_calls =
            model.phases.iter().map(|phase| format_ident!("__helios_phase_{}", phase.start));
        let (frame_start, frame_end) = (NodeId::FRAME_START, model.frame_end);
        quote! {
            const __HELIOS_LOCALS: __helios::LocalsLayout = __helios::LocalsLayout::of(__HELIOS_ENTRIES);

            type __HeliosContext<__HeliosWatch> = __helios::Context<#name, __HeliosWatch>;

            #keyword impl __helios::Loop for #name {
                type Storage = __HeliosStorage;
                type States = [__helios::StateCell; #states];
                type Clocks = [__helios::FixedClock; #clocks];
                type Workloads = [__helios::Workload; #workloads];
                type Records = #records;
                type Sides = #sides;
                type LocalBlock = #local_block;

                const ANALYSIS: &'static __helios::Analysis<'static> = __HELIOS_ANALYSIS;
                const CALLS: &'static [__helios::Call<Self>] = &__helios::calls::<Self, #systems>(__HELIOS_ENTRIES);
                const CHANNELS: &'static [__helios::ChannelHandle<Self>] = &[#(__helios::channel_handle::<Self, #events>()),*];
                const COMMANDS: &'static [__helios::CommandKind] = &[#(__helios::CommandKind::of::<#commands>()),*];
                const WAITERS: &'static [__helios::Waiter] = &__helios::waiters::<{ __helios::cursor_count(__HELIOS_ANALYSIS) }>(__HELIOS_ANALYSIS);
                const LOCALS: &'static [__helios::LocalSlot] = &__helios::LocalsLayout::slots::<Self, { __HELIOS_LOCALS.count }>(__HELIOS_ENTRIES);
                const LOCAL_LAYOUT: ::core::alloc::Layout = __HELIOS_LOCALS.layout();
                const CAN_FAIL: ::core::primitive::bool = <#outcome as __helios::Outcome>::CAN_FAIL;

                #[inline(always)]
                #keyword fn internals(__engine: *mut __helios::Engine<Self>) -> *mut __helios::Internals<Self> {
                    #keyword { &raw mut (*(__engine as *mut __HeliosStorage)).__internals }
                }

                fn startup #watch(__cx: __HeliosContext<__HeliosWatch>) {
                    #startup
                }

                #optional

                fn hooks #watch(__cx: __HeliosContext<__HeliosWatch>, __trigger: __helios::HookTrigger) {
                    #hooks
                }

                #[inline(always)]
                fn begin_batch #watch(__cx: __HeliosContext<__HeliosWatch>) {
                    #(__cx.begin_batch::<#commands>();)*
                }

                #[inline(always)]
                fn handle #watch(__cx: __HeliosContext<__HeliosWatch>, __command: __helios::Tag, __batch: &mut __helios::Batch) {
                    #handlers
                }

                #[inline]
                fn managers #watch(__cx: __HeliosContext<__HeliosWatch>) {
                    #managers
                }

                #[inline]
                fn deliver #watch(__cx: __HeliosContext<__HeliosWatch>) {
                    #deliveries
                }

                #[inline(always)]
                fn frame #watch(__cx: __HeliosContext<__HeliosWatch>) {
                    #begin_period
                    __cx.node::<#frame_start>();
                    #(#phase_calls(__cx);)*
                    __cx.node::<#frame_end>();
                    #begin_period
                }
            }

            #(#phases)*
        }
    }

    /// Those functions of `Loop` that have a default, and that this loop must override.
    fn optional_functions(&self) -> TokenStream {
        let (model, watch) = (self.model, self.watch_parameter());
        let shutdown = model.declaration.shutdown.as_ref().map(|_| {
            let calls = self.calls_in(Place::Shutdown);
            quote!(fn shutdown #watch(__cx: __HeliosContext<__HeliosWatch>) { #calls })
        });
        let discards = (!model.within.is_empty()).then(|| {
            let events = model.slots.iter().filter(|slot| model.within.contains_key(&slot.id)).map(|slot| &slot.ty);
            quote!(fn discard #watch(__cx: __HeliosContext<__HeliosWatch>, __change: __helios::Change) { #(__cx.discard::<#events>(__change);)* })
        });
        let immediate: Vec<_> = self.immediate_events().map(|slot| &slot.ty).collect();
        let has_deliveries = (!immediate.is_empty()).then(|| {
            quote!(fn has_deliveries #watch(__cx: __HeliosContext<__HeliosWatch>) -> ::core::primitive::bool { #(__cx.is_pending::<#immediate>())||* })
        });
        let stores = self.store_functions();
        quote!(#shutdown #discards #has_deliveries #stores)
    }

    fn calls_in(&self, place: Place) -> TokenStream {
        self.calls(self.model.systems_in(place))
    }

    fn hooks(&self) -> TokenStream {
        let hook = |hook: HookId| {
            let calls = self.calls_in(Place::Hook(hook));
            quote!(if __cx.triggers::<#hook>(__trigger) { #calls })
        };
        (0..self.model.hooks.len()).map(HookId).map(hook).collect()
    }

    fn handlers(&self) -> TokenStream {
        let arm = |Slot { id, ty, kind, .. }: &Slot<'_>| {
            let SlotKind::Command(tag, _) = kind else { return None };
            let handler = self.model.systems_in(Place::Handler(*id));
            let call =
                handler.map(|id| self.traced(id, quote!(__cx.handler::<#id, #ty>(__batch);)));
            Some(quote!(#tag => { #(#call)* }))
        };
        let (arms, keyword) =
            (self.model.slots.iter().filter_map(arm).collect::<Vec<_>>(), self.keyword);
        // Only the loop's own queues write tags, so no other tag can come. With all 256 in use, the compiler would
        // warn of the wildcard.
        let other = (arms.len() < MAX_COMMANDS)
            .then(|| quote!(_ => #keyword { ::core::hint::unreachable_unchecked() },));
        quote!(match __command.0 { #(#arms)* #other })
    }

    fn immediate_events(&self) -> impl Iterator<Item = &Slot<'_>> {
        self.model.slots.iter().filter(
            |slot| matches!(slot.kind, SlotKind::Event(event) if event.scope == Scope::Immediate),
        )
    }

    fn deliveries(&self) -> TokenStream {
        let deliver = |Slot { id, ty, .. }: &Slot<'_>| {
            let listeners = self.model.systems_in(Place::Listener(*id));
            let calls =
                listeners.map(|id| self.traced(id, quote!(__cx.listener::<#id, _>(__event);)));
            quote!(__cx.deliver::<#ty>(|__event| { #(#calls)* });)
        };
        self.immediate_events().map(deliver).collect()
    }

    /// The functions of a phase and its passes. Each has one caller, so an optimised build inlines
    /// it, while a debug build keeps its stack frames small.
    ///
    /// An incremental build compiles a module's generic functions apart from its others, so an edit
    /// to a system beside the loop does not compile these again.
    fn phase(&self, phase: &Phase<'_>, clock: &mut usize) -> TokenStream {
        let (mut functions, mut counters, mut body) =
            (TokenStream::new(), TokenStream::new(), TokenStream::new());
        let watch = self.watch_parameter();
        let has_streams =
            self.model.declaration.events.iter().any(|event| event.scope == Scope::Stream);
        for (id, node) in &phase.nodes {
            let Node::Pass(pass) = node else {
                body.extend(quote!(__cx.node::<#id>();));
                continue;
            };
            let (function, code) = (format_ident!("__helios_pass_{}", id), self.pass(phase, pass));
            let (mut parameter, mut argument) = (None, None);
            if !pass.conditions.is_empty() {
                let rounds = format_ident!("__rounds_{}", id);
                counters.extend(quote!(let mut #rounds = __helios::Rounds::FIRST;));
                (parameter, argument) =
                    (Some(quote!(__rounds: &mut __helios::Rounds)), Some(quote!(&mut #rounds)));
            }
            if pass.is_gate {
                let opened = opened(*id);
                body.extend(quote!(let mut #opened = false;));
                parameter = Some(quote!(#parameter, __opened: &mut ::core::primitive::bool));
                argument = Some(quote!(#argument, &mut #opened));
            }
            functions.extend(
                quote!(#[inline] fn #function #watch(__cx: __HeliosContext<__HeliosWatch>, #parameter) { #code }),
            );
            let call = quote!(#function(__cx, #argument););
            let call = match filter(phase.filter.iter().chain(&pass.filter)) {
                Some(filter) => quote!(if #filter { #call }),
                None => call,
            };
            let call = match pass.gate.map(opened) {
                Some(opened) => quote!(if #opened { #call }),
                None => call,
            };
            body.extend(if has_streams {
                quote!(__cx.before_pass::<#id>(); #call __cx.after_pass::<#id>();)
            } else {
                call
            });
        }
        let Phase { start, end, .. } = phase;
        if let Some(fixed) = &phase.syntax.fixed {
            let filter = filter(phase.filter.iter()).unwrap_or_else(|| quote!(true));
            let method = if let Some(marker) = &fixed.pace {
                quote!(paced::<#start, #marker>)
            } else {
                let index = number(std::mem::replace(clock, *clock + 1));
                quote!(fixed::<#start, #index>)
            };
            body = quote!(__cx.#method(|| #filter, || { #body }););
        }
        let function = format_ident!("__helios_phase_{}", start);
        let span = self.span("phase", &phase.syntax.name.unraw().to_string());
        quote! {
            #[inline]
            fn #function #watch(__cx: __HeliosContext<__HeliosWatch>) {
                #span
                #counters
                #body
                __cx.node::<#end>();
            }

            #functions
        }
    }
}

/// The variable that says whether the condition of a placement has held.
fn opened(gate: NodeId) -> syn::Ident {
    format_ident!("__opened_{}", gate)
}

fn filter<'a>(masks: impl Iterator<Item = &'a MaskId>) -> Option<TokenStream> {
    let masks: Vec<_> = masks.copied().map(mask_constant).collect();
    (!masks.is_empty()).then(|| quote!(#(__cx.holds(#masks))&&*))
}
