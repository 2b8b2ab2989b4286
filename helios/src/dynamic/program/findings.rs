//! Reports what the checker has found, as errors and warnings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::analysis::Analysis;
use crate::analysis::{Finding, Side, explain, explain_declaration, explain_hold};
use crate::blueprint::{NodeId, NodeKind, Pass, SlotId, SystemId};
use crate::dynamic::{Error, ErrorKind};

pub(super) fn check(analysis: &Analysis<'_>) -> Result<(), Error> {
    for slot in (0..analysis.blueprint.slots.len()).map(SlotId) {
        if let Some(message) = explain_declaration(analysis, slot) {
            return Err(Error::new(ErrorKind::Declaration, message.as_str()));
        }
    }
    for &event in analysis.blueprint.systems.iter().flat_map(|system| system.holds) {
        if let Some(message) = explain_hold(analysis, event) {
            return Err(Error::new(ErrorKind::Declaration, message.as_str()));
        }
    }
    for (id, facts) in analysis.systems.iter().enumerate() {
        if let (Some(finding), Some(message)) = (facts.finding, explain(analysis, SystemId(id))) {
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

pub(super) fn warnings(analysis: &Analysis<'_>) -> Vec<String> {
    let slots = analysis.blueprint.slots;
    let unread = slots.iter().zip(analysis.slots).filter(|(_, facts)| facts.unread);
    let unread =
        unread.map(|(event, _)| format!("`{}` is written, but nothing reads it", event.name));
    let partly_lost = analysis.blueprint.systems.iter().zip(analysis.systems).filter_map(|(system, facts)| {
        let (system, event) = (system.name, slots[facts.partly_lost?.0].name);
        Some(format!(
            "`{system}` can run at several flushes or state changes, and from some of them its `{event}` events reach no reader"
        ))
    });
    let never_run = analysis.blueprint.nodes.iter().enumerate().filter_map(|(id, node)| {
        let NodeKind::Pass(Pass { number, .. }) = node.kind else { return None };
        analysis.filters_contradict(NodeId(id)).then(|| {
            let phase = analysis.blueprint.phase_of(NodeId(id)).name;
            format!(
                "no state passes all the filters of pass {number} of `{phase}`, so it never runs"
            )
        })
    });
    unread.chain(partly_lost).chain(never_run).collect()
}
