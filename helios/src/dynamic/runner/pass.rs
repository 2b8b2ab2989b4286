//! One run of a pass: its conditions, its rounds, and its systems in turn or on threads.

use core::ptr::null_mut;

use super::super::program::{Guards, Member, Pass, Task, Test};
use super::frame::Run;
use crate::binding::Arguments;
use crate::blueprint::Term;
use crate::frame::{Decision, Gate, Operand};
use crate::system::ShouldRun;
use crate::util::span;

impl Run<'_> {
    #[inline]
    pub(super) fn pass(&mut self, pass: &mut Pass) {
        span!(target: "helios::pass", "pass", number = pass.number);
        if pass.guards.conditions.is_empty() {
            self.systems(pass, Decision::First);
        } else {
            self.guarded_pass(pass);
        }
    }

    fn guarded_pass(&mut self, pass: &mut Pass) {
        let (mut own, mut unguarded) = (Gate::NEW, Gate::NEW);
        let guards = &mut pass.guards;
        guards.operands.fill(Operand::NEW);
        for (gate, (_, initial)) in guards.gates.iter_mut().zip(&guards.tests) {
            *gate = *initial;
        }
        while let Guards { own: Some((test, expects)), conditions, operands, .. } = &mut pass.guards
        {
            let (name, expects) = (asking(test, conditions), *expects);
            own.begin_round(|decision| self.test(test, conditions, operands, decision));
            if own.decision(expects).runs() {
                self.rounds(pass, &mut unguarded);
            }
            if !own.asks() {
                return;
            }
            pass.rounds.another(name);
        }
        self.rounds(pass, &mut unguarded);
    }

    fn rounds(&mut self, pass: &mut Pass, unguarded: &mut Gate) {
        pass.ran = true;
        unguarded.reopen();
        pass.guards.gates.iter_mut().for_each(Gate::reopen);
        pass.guards.operands.iter_mut().for_each(Operand::reopen);
        loop {
            unguarded.begin_unguarded_round();
            let Guards { conditions, tests, gates, operands, .. } = &mut pass.guards;
            for (gate, (test, _)) in gates.iter_mut().zip(tests) {
                gate.begin_round(|decision| self.test(test, conditions, operands, decision));
            }
            self.systems(pass, unguarded.decision(true));
            let Guards { conditions, tests, gates, .. } = &pass.guards;
            let Some(position) = gates.iter().position(Gate::asks) else { return };
            pass.rounds.another(asking(&tests[position].0, conditions));
        }
    }

    fn test(
        &mut self,
        test: &Test,
        conditions: &[Task],
        operands: &mut [Operand],
        decision: Decision,
    ) -> ShouldRun {
        match test {
            Test::Lone(condition) => self.call(&conditions[*condition], decision, null_mut()),
            Test::Formula(terms) => {
                let mut holds = |id: usize| {
                    operands[id].holds(|decision| self.call(&conditions[id], decision, null_mut()))
                };
                evaluate(&mut terms.iter(), true, &mut holds).into()
            }
        }
    }

    #[inline]
    fn systems(&mut self, pass: &mut Pass, unguarded: Decision) {
        let gates = &pass.guards.gates;
        let decision = |member: &Member| {
            member.guard.map_or(unguarded, |(gate, expects)| gates[gate].decision(expects))
        };
        #[cfg(feature = "parallel")]
        if pass.parallel {
            return self.on_threads(
                &pass.systems,
                (&mut pass.tickets, &mut pass.workload),
                &decision,
            );
        }
        // Only start-up stops at an error, so a pass need not look for one.
        let mut arguments = Arguments::new(self.world.sources(self.frame));
        for member in &pass.systems {
            let decision = decision(member);
            if decision.runs() {
                // SAFETY: The task is of the program that was checked against this world, and no
                // other system is running.
                unsafe { member.task.call(&mut arguments, decision) };
            }
        }
    }
}

/// The name of a test that asks to be checked again, which a formula never does.
fn asking(test: &Test, conditions: &[Task]) -> &'static str {
    match test {
        Test::Lone(condition) => conditions[*condition].name,
        Test::Formula(_) => "",
    }
}

/// Takes one whole expression from `terms`, and evaluates it if it `is_needed`.
fn evaluate(
    terms: &mut core::slice::Iter<'_, Term<usize>>,
    is_needed: bool,
    holds: &mut impl FnMut(usize) -> bool,
) -> bool {
    match *terms.next().expect("an operator has its operands") {
        Term::Condition(condition) => is_needed && holds(condition),
        Term::Not => !evaluate(terms, is_needed, holds),
        Term::And => {
            let first = evaluate(terms, is_needed, holds);
            evaluate(terms, is_needed && first, holds) && first
        }
        Term::Or => {
            let first = evaluate(terms, is_needed, holds);
            evaluate(terms, is_needed && !first, holds) || first
        }
    }
}
