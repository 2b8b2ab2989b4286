//! Reports what the checker has found, as errors and warnings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::check::{Finding, Side, explain, explain_declaration};
use crate::dynamic::{Error, ErrorKind};
use crate::plan::{Pass, Plan, SlotId, StepId, StepKind, SystemId};

pub(super) fn check(plan: &Plan<'_>) -> Result<(), Error> {
    for slot in (0..plan.blueprint.slots.len()).map(SlotId) {
        if let Some(message) = explain_declaration(plan, slot) {
            return Err(Error::new(ErrorKind::Declaration, message.as_str()));
        }
    }
    for (id, seat) in plan.analysis.seats.iter().enumerate() {
        if let (Some(finding), Some(message)) = (seat.finding, explain(plan, SystemId(id))) {
            let kind = match finding {
                Finding::Parameter(..) => ErrorKind::Parameter,
                Finding::Missed(Side::Writer, ..) => ErrorKind::LostEvents,
                _ => ErrorKind::EmptyReader,
            };
            return Err(Error::new(kind, message.as_str()));
        }
    }
    Ok(())
}

pub(super) fn warnings(plan: &Plan<'_>) -> Vec<String> {
    let (slots, analysis) = (plan.blueprint.slots, plan.analysis);
    let unread = slots.iter().zip(analysis.traffic).filter(|(_, traffic)| traffic.unread);
    let unread =
        unread.map(|(event, _)| format!("`{}` is written, but nothing reads it", event.name));
    let partly_lost = plan.blueprint.systems.iter().zip(analysis.seats).filter_map(|(system, seat)| {
        let (system, event) = (system.name, slots[seat.partly_lost?.0].name);
        Some(format!(
            "`{system}` can run at several flushes or state changes, and from some of them its `{event}` events reach no reader"
        ))
    });
    let never_run = plan.blueprint.steps.iter().enumerate().filter_map(|(id, step)| {
        let StepKind::Pass(Pass { number, .. }) = step.kind else { return None };
        plan.filters_contradict(StepId(id)).then(|| {
            let phase = plan.blueprint.phase_of(StepId(id)).name;
            format!(
                "no state passes all the filters of pass {number} of `{phase}`, so it never runs"
            )
        })
    });
    unread.chain(partly_lost).chain(never_run).collect()
}
