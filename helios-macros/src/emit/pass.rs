//! The body of one pass: its systems, and the rounds that its conditions ask for.
//!
//! A condition that returns `ShouldRun` can ask for another round of what it guards. The macro cannot see what a
//! condition returns, so every pass with a condition gets the loops for rounds, and the optimiser removes them
//! where all return `bool`.
//!
//! A **gate** keeps the answer to one guard during a round, and an **operand** the answer of one condition inside a
//! formula such as `a && !b`. Both are in arrays, so that a large pass can be split into functions.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use super::constants::number;
use super::emitter::Emitter;
use crate::model::{Guard, Node, Pass, Phase, SystemId};

/// The time to compile a function grows faster than the number of its branches. So a pass with more gates than this
/// is split into functions that are not inlined, each with this many statements.
const MAX_GATES: usize = 32;

/// The places of a pass's conditions in its arrays.
struct Layout<'a> {
    /// The test behind each gate.
    tests: Vec<Test<'a>>,
    gates: HashMap<SystemId, usize>,
    operands: HashMap<SystemId, usize>,
    watch_parameter: TokenStream,
}

impl Layout<'_> {
    fn gate(&self, test: &Test<'_>) -> TokenStream {
        let index = number(self.gates[&test.owner]);
        quote!(__gates[#index])
    }

    fn is_split(&self) -> bool {
        self.tests.len() > MAX_GATES
    }

    /// The statements, in functions of their own if the pass is large.
    fn split(&self, statements: &[TokenStream]) -> TokenStream {
        if !self.is_split() {
            return quote!(#(#statements)*);
        }
        let (gates, operands) = (number(self.tests.len()), number(self.operands.len()));
        let watch = &self.watch_parameter;
        let part = |statements: &[TokenStream]| {
            quote!({
                #[inline(never)]
                fn __helios_part #watch(
                    __cx: __HeliosContext<__HeliosWatch>,
                    __unguarded: &__helios::Gate,
                    __gates: &mut [__helios::Gate; #gates],
                    __operands: &mut [__helios::Operand; #operands],
                ) {
                    #(#statements)*
                }
                __helios_part(__cx, &__unguarded, &mut __gates, &mut __operands);
            })
        };
        statements.chunks(MAX_GATES).map(part).collect()
    }
}

/// A guard, reduced to the gate that answers it.
struct Test<'a> {
    /// Whom the gate belongs to: the condition, or for a formula the system that it guards.
    owner: SystemId,
    /// The answer on which the guarded system or pass runs.
    expects: bool,
    /// The guard's only condition, or `None` if it is a formula.
    lone: Option<SystemId>,
    guard: &'a Guard,
}

impl Emitter<'_> {
    pub(super) fn pass(&self, phase: &Phase<'_>, pass: &Pass) -> TokenStream {
        let span =
            self.span("pass", &format!("{} pass {}", phase.syntax.name.unraw(), pass.number));
        if pass.conditions.is_empty() {
            let systems = if pass.parallel {
                self.parallel(pass, |_| quote!(__helios::Decision::First))
            } else {
                self.calls(pass.systems.iter().copied())
            };
            return quote!(#span #systems);
        }
        let layout = self.layout(pass);
        let own = pass.guard.as_ref().map(|guard| self.test(guard, SystemId(0)));
        let mut rounds = if pass.is_gate {
            quote!(*__opened = true;)
        } else {
            self.system_rounds(pass, &layout)
        };
        if let Some(test @ Test { expects, .. }) = &own {
            let gate = quote!(__pass_gate);
            let (evaluate, repeat) =
                (self.evaluate(test, &gate, &layout), self.repeat(test, &gate));
            rounds = quote! {
                let mut #gate = __helios::Gate::NEW;
                loop {
                    #evaluate
                    if #gate.decision(#expects).runs() {
                        #rounds
                    }
                    #repeat
                    break;
                }
            };
        }
        let unguarded = (!pass.is_gate).then(|| quote!(let mut __unguarded = __helios::Gate::NEW;));
        let gates = (!layout.tests.is_empty()).then(|| {
            let count = number(layout.tests.len());
            let shared = own.and_then(|own| layout.gates.get(&own.lone?)).map(|&index| number(index));
            let shared = shared.iter();
            quote!(let mut __gates = [__helios::Gate::NEW; #count]; #(__gates[#shared] = __helios::Gate::ALREADY_EVALUATED;)*)
        });
        let operands = (layout.is_split() || !layout.operands.is_empty()).then(|| {
            let count = number(layout.operands.len());
            quote!(let mut __operands = [__helios::Operand::NEW; #count];)
        });
        quote!(#span #unguarded #operands #gates #rounds)
    }

    fn layout(&self, pass: &Pass) -> Layout<'_> {
        let (mut tests, mut gates) = (Vec::new(), HashMap::new());
        for test in pass.systems.iter().filter_map(|&system| self.test_of(system)) {
            gates.entry(test.owner).or_insert_with(|| {
                tests.push(test);
                tests.len() - 1
            });
        }
        let operands = pass.conditions.iter().filter(|id| self.model.systems[id.0].is_operand);
        Layout {
            tests,
            gates,
            operands: operands.copied().zip(0..).collect(),
            watch_parameter: self.watch_parameter(),
        }
    }

    /// A formula has a gate of its own, which belongs to the system that it guards.
    fn test<'g>(&self, guard: &'g Guard, system: SystemId) -> Test<'g> {
        match guard.lone().filter(|(id, _)| !self.model.systems[id.0].is_operand) {
            Some((&id, expects)) => Test { owner: id, expects, lone: Some(id), guard },
            None => Test { owner: system, expects: true, lone: None, guard },
        }
    }

    fn test_of(&self, system: SystemId) -> Option<Test<'_>> {
        Some(self.test(self.model.systems[system.0].guard.as_ref()?, system))
    }

    fn system_rounds(&self, pass: &Pass, layout: &Layout<'_>) -> TokenStream {
        let decision = |system: SystemId| {
            if let Some(test @ Test { expects, .. }) = self.test_of(system) {
                let gate = layout.gate(&test);
                quote!(#gate.decision(#expects))
            } else {
                quote!(__unguarded.decision(true))
            }
        };
        let serial = |&system: &SystemId| {
            let decision = decision(system);
            let call = self.traced(system, quote!(__cx.guarded::<#system>(#decision);));
            quote!(if #decision.runs() { #call })
        };
        let systems = if pass.parallel {
            self.parallel(pass, decision)
        } else {
            layout.split(&pass.systems.iter().map(serial).collect::<Vec<_>>())
        };
        let tests = layout.tests.iter().map(|test| (test, layout.gate(test)));
        let evaluations = tests.clone().map(|(test, gate)| self.evaluate(test, &gate, layout));
        let evaluations = layout.split(&evaluations.collect::<Vec<_>>());
        let gates = tests.clone().map(|(_, gate)| gate);
        let operands =
            (0..layout.operands.len()).map(number).map(|index| quote!(__operands[#index]));
        let reopen = gates.chain(operands).map(|it| quote!(#it.reopen();));
        let reopen = layout.split(&reopen.collect::<Vec<_>>());
        let repeats: TokenStream = if layout.is_split() {
            // A formula never asks for another round, so the panic about too many rounds never names it.
            let name = |test: &Test<'_>| test.lone.map_or("", |id| &self.model.systems[id.0].name);
            let names = layout.tests.iter().map(name);
            quote!(if __helios::Gate::any_repeats(&__gates, &[#(#names),*], __rounds) { continue; })
        } else {
            tests.filter_map(|(test, gate)| self.repeat(test, &gate)).collect()
        };
        quote! {
            __unguarded.reopen();
            #reopen
            loop {
                __unguarded.begin_unguarded_round();
                #evaluations
                #systems
                #repeats
                break;
            }
        }
    }

    // The closures here are passed to functions by their paths, never to methods. A trait in the user's scope could
    // take a method call over, and would get hold of the context in the closure.
    fn evaluate(&self, test: &Test<'_>, gate: &TokenStream, layout: &Layout<'_>) -> TokenStream {
        let evaluation = test.lone.map_or_else(
            || {
                let formula = self.formula(test.guard, layout);
                quote!(|_| if #formula { __helios::ShouldRun::Yes } else { __helios::ShouldRun::No })
            },
            |condition| self.condition(condition),
        );
        quote!(__helios::Gate::begin_round(&mut #gate, #evaluation);)
    }

    fn condition(&self, id: SystemId) -> TokenStream {
        let call = self.traced(id, quote!(__cx.condition::<#id>(__decision)));
        quote!(|__decision| #call)
    }

    fn formula(&self, guard: &Guard, layout: &Layout<'_>) -> TokenStream {
        let each = |parts: &[Guard]| {
            parts.iter().map(|part| self.formula(part, layout)).collect::<Vec<_>>()
        };
        match guard {
            Guard::Condition(id) => {
                let (operand, condition) = (number(layout.operands[id]), self.condition(*id));
                quote!(__helios::Operand::holds(&mut __operands[#operand], #condition))
            }
            Guard::Not(inner) => {
                let inner = self.formula(inner, layout);
                quote!(!#inner)
            }
            Guard::All(parts) => {
                let parts = each(parts);
                quote!((#(#parts)&&*))
            }
            Guard::Any(parts) => {
                let parts = each(parts);
                quote!((#(#parts)||*))
            }
        }
    }

    fn repeat(&self, Test { lone, .. }: &Test<'_>, gate: &TokenStream) -> Option<TokenStream> {
        let name = &self.model.systems[lone.as_ref()?.0].name;
        Some(quote! {
            if #gate.asks() {
                __rounds.another(#name);
                continue;
            }
        })
    }

    /// The first system of each parallel pass that has any.
    pub(super) fn parallel_passes(&self) -> impl Iterator<Item = SystemId> {
        let nodes = self.model.phases.iter().flat_map(|phase| &phase.nodes);
        nodes.filter_map(|(_, node)| match node {
            Node::Pass(pass) if pass.parallel => pass.systems.first().copied(),
            _ => None,
        })
    }

    fn parallel(&self, pass: &Pass, decision: impl Fn(SystemId) -> TokenStream) -> TokenStream {
        let Some(first) = pass.systems.first() else { return TokenStream::new() };
        let workload = number(self.parallel_passes().take_while(|other| other != first).count());
        let (count, decisions) =
            (number(pass.systems.len()), pass.systems.iter().copied().map(decision));
        let jobs = pass.systems.iter().enumerate().map(|(index, &system)| {
            let (index, call) =
                (number(index), self.traced(system, quote!(__cx.job::<#system>(__decision))));
            quote!(#index => #call,)
        });
        quote! {
            __cx.parallel::<#workload, #first, #count>([#(#decisions),*], |__cx, __job, __decision| match __job {
                #(#jobs)*
                _ => ::core::option::Option::None,
            });
        }
    }
}
