//! The conditions of one pass, and the gates that their answers open.

use alloc::vec::Vec;

use super::Task;
use crate::blueprint::{Guard, SystemId, Term};
use crate::frame::{Gate, Operand};

pub(in crate::dynamic) struct Guards {
    pub(in crate::dynamic) conditions: Vec<Task>,
    /// The pass's own test, and the answer that lets it run.
    pub(in crate::dynamic) own: Option<(Test, bool)>,
    /// Its systems' tests, each with its gate as a run of the pass begins.
    pub(in crate::dynamic) tests: Vec<(Test, Gate)>,
    // Scratch, so that a frame allocates nothing: one for each test, and one for each condition.
    pub(in crate::dynamic) gates: Vec<Gate>,
    pub(in crate::dynamic) operands: Vec<Operand>,
}

/// The numbers are positions in [`Guards::conditions`].
#[derive(PartialEq)]
pub(in crate::dynamic) enum Test {
    Lone(usize),
    Formula(Vec<Term<usize>>),
}

impl Guards {
    /// Also returns, for each of `systems`, the position of its test and the answer that lets it run.
    pub(super) fn new(
        own: Option<Guard<'_>>,
        systems: &[Option<Guard<'_>>],
        task: impl Fn(SystemId) -> Task,
    ) -> (Self, Vec<Option<(usize, bool)>>) {
        let all =
            || [own].into_iter().chain(systems.iter().copied()).flatten().map(|guard| guard.0);
        let ids = |terms: &[Term]| {
            terms.iter().filter_map(|term| term.condition().map(|id| id.0)).collect::<Vec<_>>()
        };
        // The conditions of a pass have consecutive ids.
        let first = all().flat_map(ids).min().unwrap_or(0);
        let mut is_operand =
            alloc::vec![false; all().flat_map(ids).max().map_or(0, |last| last + 1 - first)];
        for id in all().filter(|terms| terms.iter().any(Term::combines)).flat_map(ids) {
            is_operand[id - first] = true;
        }
        let test = |Guard(terms): Guard<'_>| match *terms {
            [Term::Condition(id)] if !is_operand[id.0 - first] => (Test::Lone(id.0 - first), true),
            [Term::Not, Term::Condition(id)] if !is_operand[id.0 - first] => {
                (Test::Lone(id.0 - first), false)
            }
            _ => (
                Test::Formula(terms.iter().map(|term| term.map(|id| id.0 - first)).collect()),
                true,
            ),
        };
        let own = own.map(test);
        let (mut tests, mut gate_of) = (Vec::new(), alloc::vec![None; is_operand.len()]);
        let mut place = |guard| {
            let (test, expects) = test(guard);
            let is_own = own.as_ref().is_some_and(|(own, _)| *own == test);
            let position = match test {
                Test::Lone(condition) => *gate_of[condition].get_or_insert(tests.len()),
                Test::Formula(_) => tests.len(),
            };
            if position == tests.len() {
                tests.push((test, if is_own { Gate::ALREADY_EVALUATED } else { Gate::NEW }));
            }
            (position, expects)
        };
        let places = systems.iter().map(|guard| guard.map(&mut place)).collect();
        let guards = Self {
            conditions: (first..first + is_operand.len()).map(SystemId).map(task).collect(),
            own,
            gates: alloc::vec![Gate::NEW; tests.len()],
            operands: alloc::vec![Operand::NEW; is_operand.len()],
            tests,
        };
        (guards, places)
    }
}
