//! The body of one pass: its systems, and the rounds that its conditions ask for.
//!
//! Any condition gets the loops for rounds. One that returns `bool` never asks, and they compile
//! away.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::{Emitter, number};
use crate::model::{Guard, Pass, Phase, SystemId};

impl Emitter<'_> {
    pub(super) fn pass(&self, phase: &Phase<'_>, pass: &Pass) -> TokenStream {
        let span =
            self.span("pass", &format!("{} pass {}", phase.syntax.name.unraw(), pass.number));
        if pass.guard.is_none() && pass.conditions.is_empty() {
            let systems = if pass.parallel {
                self.parallel(pass, |_| quote!(__helios::Decision::First))
            } else {
                self.calls(pass.systems.iter().copied())
            };
            return quote!(#span #systems);
        }
        let gates = pass.conditions.iter().map(|&condition| {
            let gate = gate(condition);
            match pass.guard {
                Some(guard) if guard.condition == condition => {
                    quote!(let mut #gate = __helios::Gate::ALREADY_EVALUATED;)
                }
                _ => quote!(let mut #gate = __helios::Gate::NEW;),
            }
        });
        let mut rounds = self.system_rounds(pass);
        if let Some(Guard { condition, expects }) = pass.guard {
            let gate = format_ident!("__pass_gate");
            let (evaluate, repeat) =
                (self.evaluate(&gate, condition), self.repeat(&gate, condition));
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
        quote! {
            #span
            let mut __unguarded = __helios::Gate::NEW;
            #(#gates)*
            #rounds
        }
    }

    fn system_rounds(&self, pass: &Pass) -> TokenStream {
        let decision = |system: SystemId| {
            if let Some(Guard { condition, expects }) = self.model.systems[system.0].guard {
                let gate = gate(condition);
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
        let gates = pass.conditions.iter().copied().map(gate);
        let evaluations =
            pass.conditions.iter().map(|&condition| self.evaluate(&gate(condition), condition));
        let repeats =
            pass.conditions.iter().map(|&condition| self.repeat(&gate(condition), condition));
        quote! {
            __unguarded.reopen();
            #(#gates.reopen();)*
            loop {
                __unguarded.begin_unguarded_round();
                #(#evaluations)*
                #systems
                #(#repeats)*
                break;
            }
        }
    }

    fn evaluate(&self, gate: &Ident, condition: SystemId) -> TokenStream {
        let call = self.traced(condition, quote!(__cx.condition::<#condition>(__decision)));
        // As a method, a trait of the user's could take the call over, and with it the context.
        quote!(__helios::Gate::begin_round(&mut #gate, |__decision| #call);)
    }

    fn repeat(&self, gate: &Ident, condition: SystemId) -> TokenStream {
        let name = &self.model.systems[condition.0].name;
        quote! {
            if #gate.asks() {
                __rounds.another(#name);
                continue;
            }
        }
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

fn gate(condition: SystemId) -> Ident {
    format_ident!("__gate_{}", condition)
}
