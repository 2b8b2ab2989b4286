//! Works out which systems a frame has passed over, and why, from the ones that it has called.
//!
//! States change only at nodes that are not passes. The tracer hears of each of those before it acts, so a
//! pass that is accounted for by then has seen the states as they still are.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::analysis::Occasion;
use crate::blueprint::{Guard, NodeId, NodeKind, Pass, Term};
use crate::inspect::look::Look;
use crate::inspect::model::Model;
use crate::inspect::report::Skipped;

#[derive(Default)]
pub(crate) struct Skips {
    /// The first node that has not been accounted for.
    next: usize,
    /// The systems and conditions of that node which have been called.
    called: Vec<usize>,
    /// Whether the present phase, if it is fixed, has begun a step.
    has_stepped: bool,
    is_paused: bool,
}

impl Skips {
    pub(super) fn before_call(
        &mut self,
        model: &Model,
        look: &dyn Look,
        system: usize,
    ) -> Vec<Skipped> {
        let Some(node) = model.blueprint().systems[system].place.pass() else { return Vec::new() };
        let skipped = self.advance(model, look, node);
        self.called.push(system);
        skipped
    }

    pub(super) fn at_node(
        &mut self,
        model: &Model,
        look: &dyn Look,
        occasion: Occasion,
        node: NodeId,
    ) -> Vec<Skipped> {
        match (occasion, model.blueprint().nodes[node.0].kind) {
            (Occasion::Paused, _) => self.is_paused = true,
            (Occasion::StepBegan, _) => (self.next, self.has_stepped) = (node.0, true),
            (Occasion::Reached, NodeKind::FrameStart) => {
                *self = Self { next: node.0, ..Self::default() }
            }
            (Occasion::Reached, NodeKind::Commit(_) | NodeKind::StepEnd) => {
                return self.advance(model, look, node);
            }
            (Occasion::Reached, NodeKind::PhaseEnd) => {
                let skipped = self.advance(model, look, node);
                (self.has_stepped, self.is_paused) = (false, false);
                return skipped;
            }
            _ => {}
        }
        Vec::new()
    }

    /// Accounts for the passes before `end`.
    fn advance(&mut self, model: &Model, look: &dyn Look, end: NodeId) -> Vec<Skipped> {
        let mut all: Vec<Skipped> = Vec::new();
        for node in (self.next..end.0).map(NodeId) {
            let NodeKind::Pass(pass) = model.blueprint().nodes[node.0].kind else { continue };
            for system in pass.systems().filter(|system| !self.called.contains(system)) {
                let (reason, system) = (
                    self.reason(model, look, (node, &pass), system),
                    model.systems[system].clone(),
                );
                match all.last_mut().filter(|last| last.reason == reason) {
                    Some(last) => last.systems.push(system),
                    None => all.push(Skipped { systems: alloc::vec![system], reason }),
                }
            }
            self.called.clear();
        }
        self.next = self.next.max(end.0);
        all
    }

    fn reason(
        &self,
        model: &Model,
        look: &dyn Look,
        (node, pass): (NodeId, &Pass<'_>),
        system: usize,
    ) -> String {
        let (blueprint, plan) = (model.blueprint(), model.plan());
        let phase = blueprint.phase_of(node);
        let failing = |masks: &[crate::blueprint::Mask]| {
            let mask = masks.iter().find(|mask| look.state(mask.state).bit & mask.bits == 0)?;
            Some(format!("the filter {} did not hold", plan.mask(*mask)))
        };
        if let Some(reason) = failing(phase.filter) {
            return reason;
        }
        if phase.max_steps.is_some() && !self.has_stepped {
            let reason = if self.is_paused { "was paused" } else { "had no step due" };
            return format!("{} {reason}", phase.name);
        }
        let was_asked = |Guard(terms): &Guard<'_>| {
            terms
                .iter()
                .any(|term| matches!(term, Term::Condition(it) if self.called.contains(&it.0)))
        };
        let gate = blueprint.plugins.of_node(node).and_then(|staged| {
            match blueprint.nodes[staged.gate?.0].kind {
                NodeKind::Pass(gate) => gate.guard,
                _ => None,
            }
        });
        // The innermost condition that was asked is the one that said no.
        let guard = [blueprint.systems[system].guard, pass.guard]
            .into_iter()
            .flatten()
            .find(was_asked)
            .or(gate);
        failing(pass.filter).unwrap_or_else(|| {
            let condition = plan.guard(guard).to_string();
            format!("the condition `{}` was false", condition.trim_start_matches(" if "))
        })
    }
}
