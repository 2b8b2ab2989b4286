//! The body of one pass: its systems, and the rounds that its conditions ask for.
//!
//! Any condition gets the loops for rounds. One that returns `bool` never asks, and they compile
//! away.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::{Emitter, number};
use crate::model::{Guard, Pass, Phase, SystemId};

/// What a guard comes down to.
struct Test<'a> {
    gate: Ident,
    /// The answer that lets the guarded run.
    expects: bool,
    /// Its condition, unless it is a formula.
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
        let own = pass.guard.as_ref().map(|guard| Test {
            gate: format_ident!("__pass_gate"),
            ..self.test(guard, SystemId(0))
        });
        let mut seen = HashSet::new();
        let mut tests: Vec<_> =
            pass.systems.iter().filter_map(|&system| self.test_of(system)).collect();
        tests.retain(|test| seen.insert(test.gate.clone()));
        let gates = tests.iter().map(|Test { gate, lone, .. }| {
            if lone.is_some() && own.as_ref().is_some_and(|own| own.lone == *lone) {
                quote!(let mut #gate = __helios::Gate::ALREADY_EVALUATED;)
            } else {
                quote!(let mut #gate = __helios::Gate::NEW;)
            }
        });
        let mut rounds =
            if pass.is_gate { quote!(*__opened = true;) } else { self.system_rounds(pass, &tests) };
        if let Some(test @ Test { gate, expects, .. }) = &own {
            let (evaluate, repeat) = (self.evaluate(test), self.repeat(test));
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
        let operands = self.operands(pass);
        let unguarded = (!pass.is_gate).then(|| quote!(let mut __unguarded = __helios::Gate::NEW;));
        quote! {
            #span
            #unguarded
            #(let mut #operands = __helios::Operand::NEW;)*
            #(#gates)*
            #rounds
        }
    }

    /// A formula has a gate of its own, named after the system that it guards.
    fn test<'g>(&self, guard: &'g Guard, system: SystemId) -> Test<'g> {
        match guard.lone().filter(|(id, _)| !self.model.systems[id.0].is_operand) {
            Some((&id, expects)) => Test { gate: gate(id), expects, lone: Some(id), guard },
            None => Test { gate: gate(system), expects: true, lone: None, guard },
        }
    }

    fn test_of(&self, system: SystemId) -> Option<Test<'_>> {
        Some(self.test(self.model.systems[system.0].guard.as_ref()?, system))
    }

    fn operands(&self, pass: &Pass) -> impl Iterator<Item = Ident> {
        pass.conditions
            .iter()
            .filter(|id| self.model.systems[id.0].is_operand)
            .map(|&id| operand(id))
    }

    fn system_rounds(&self, pass: &Pass, tests: &[Test<'_>]) -> TokenStream {
        let decision = |system: SystemId| {
            if let Some(Test { gate, expects, .. }) = self.test_of(system) {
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
            pass.systems.iter().map(serial).collect()
        };
        let (gates, operands) = (tests.iter().map(|test| &test.gate), self.operands(pass));
        let evaluations = tests.iter().map(|test| self.evaluate(test));
        let repeats = tests.iter().map(|test| self.repeat(test));
        quote! {
            __unguarded.reopen();
            #(#gates.reopen();)*
            #(#operands.reopen();)*
            loop {
                __unguarded.begin_unguarded_round();
                #(#evaluations)*
                #systems
                #(#repeats)*
                break;
            }
        }
    }

    // The closures here are not given to methods: a trait of the user's could take such a call
    // over, and with it the context.
    fn evaluate(&self, Test { gate, lone, guard, .. }: &Test<'_>) -> TokenStream {
        let evaluation = lone.map_or_else(
            || {
                let formula = self.formula(guard);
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

    fn formula(&self, guard: &Guard) -> TokenStream {
        let each =
            |parts: &[Guard]| parts.iter().map(|part| self.formula(part)).collect::<Vec<_>>();
        match guard {
            Guard::Condition(id) => {
                let (operand, condition) = (operand(*id), self.condition(*id));
                quote!(__helios::Operand::holds(&mut #operand, #condition))
            }
            Guard::Not(inner) => {
                let inner = self.formula(inner);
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

    fn repeat(&self, Test { gate, lone, .. }: &Test<'_>) -> Option<TokenStream> {
        let name = &self.model.systems[lone.as_ref()?.0].name;
        Some(quote! {
            if #gate.asks() {
                __rounds.another(#name);
                continue;
            }
        })
    }

    fn parallel(&self, pass: &Pass, decision: impl Fn(SystemId) -> TokenStream) -> TokenStream {
        let Some(first) = pass.systems.first() else { return TokenStream::new() };
        let (count, decisions) =
            (number(pass.systems.len()), pass.systems.iter().copied().map(decision));
        let jobs = pass.systems.iter().enumerate().map(|(index, &system)| {
            let (index, call) =
                (number(index), self.traced(system, quote!(__cx.job::<#system>(__decision))));
            quote!(#index => #call,)
        });
        quote! {
            __cx.parallel::<#first, #count>([#(#decisions),*], |__cx, __job, __decision| match __job {
                #(#jobs)*
                _ => ::core::option::Option::None,
            });
        }
    }
}

fn gate(id: SystemId) -> Ident {
    format_ident!("__gate_{}", id)
}

fn operand(condition: SystemId) -> Ident {
    format_ident!("__operand_{}", condition)
}
