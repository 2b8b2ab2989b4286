//! Reports what the checker has found, as errors and warnings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::analysis::Analysis;
use crate::analysis::{
    Concern, Dialect, Finding, Side, Warning, explain, explain_declaration, explain_hold,
};
use crate::blueprint::{NodeId, NodeKind, Pass, Place, Scope, SlotId, SystemId};
use crate::dynamic::layout::Layout;
use crate::dynamic::ordering::Crossing;
use crate::dynamic::{Error, ErrorKind};

pub(super) fn check(analysis: &Analysis<'_>, layout: &Layout) -> Result<(), Error> {
    let nodes = analysis.blueprint.nodes;
    let passes: Vec<_> = (0..nodes.len())
        .filter(|&id| matches!(nodes[id].kind, NodeKind::Pass(_)))
        .map(NodeId)
        .collect();
    for Crossing { pass, others, error } in &layout.crossings {
        if !others.iter().all(|&other| analysis.are_alternatives(passes[*pass], passes[other])) {
            return Err(error.clone());
        }
    }
    for slot in (0..analysis.blueprint.slots.len()).map(SlotId) {
        if let Some(message) = explain_declaration(analysis, slot, Dialect::Builder) {
            return Err(Error::new(ErrorKind::Declaration, message.as_str()));
        }
    }
    for &event in
        analysis.blueprint.systems.iter().flat_map(|system| system.holds).chain(&layout.holds)
    {
        if let Some(message) = explain_hold(analysis, event, Dialect::Builder) {
            return Err(Error::new(ErrorKind::Declaration, message.as_str()));
        }
    }
    for (id, facts) in analysis.systems.iter().enumerate() {
        if let (Some(finding), Some(message)) =
            (facts.finding, explain(analysis, SystemId(id), Dialect::Builder))
        {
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
    let idle = (0..slots.len()).filter_map(|slot| idle_channel(analysis, SlotId(slot)));
    let pairs = analysis.warnings().map(|warning| describe(analysis, warning));
    unread.chain(partly_lost).chain(never_run).chain(idle).chain(pairs).collect()
}

fn idle_channel(analysis: &Analysis<'_>, slot: SlotId) -> Option<String> {
    let blueprint = analysis.blueprint;
    let name = blueprint.slots[slot.0].name;
    if analysis.is_never_pushed(slot) {
        let listeners = blueprint.systems_in(Place::Listener(slot));
        let listeners: Vec<_> = listeners.map(|id| blueprint.systems[id.0].name).collect();
        return Some(format!(
            "nothing pushes `{name}`, so `{}` will never hear it. Add a system that takes \
             `EventWriter<{name}>`, or call `allow_lost_events` on the event",
            listeners.join("`, `")
        ));
    }
    analysis.is_never_flushed(slot).then(|| {
        let phases: Vec<_> = blueprint.phases.iter().map(|phase| phase.name).collect();
        format!(
            "a `{name}` that the host submits could wait for ever: commands run only in the fixed \
             steps of `{}`, which a filter or a pace can stop. Add a phase that is not fixed, even an \
             empty one, or call `allow_lost_events` on the command",
            phases.join("`, `")
        )
    })
}

fn describe(analysis: &Analysis<'_>, Warning { concern, event, ends }: Warning) -> String {
    const ALLOW: &str = "If it is intended, call `allow_lost_events` on either of the two";
    let blueprint = analysis.blueprint;
    let (name, scope) = (blueprint.slots[event.0].name, blueprint.event(event).map(|it| it.scope));
    let [one, other] = ends.map(|id| {
        let system = &blueprint.systems[id.0];
        match system.place.pass().map(|node| (blueprint.nodes[node.0].kind, node)) {
            Some((NodeKind::Pass(Pass { number, .. }), node)) => {
                format!("`{}` in pass {number} of `{}`", system.name, blueprint.phase_of(node).name)
            }
            _ => format!("`{}`", system.name),
        }
    });
    match concern {
        Concern::MissedReader => {
            let order = match scope {
                Some(Scope::Pass) => "Put both in one phase with exactly one commit between them",
                _ => "Put the reader in the phase just after the writer's",
            };
            format!(
                "the `{name}` events of {one} reach some readers, but can never reach {other}. \
                 {order}, or make `{name}` a stream, which reaches every reader. {ALLOW}"
            )
        }
        Concern::LostInPause => {
            let fix = match scope {
                Some(Scope::Phase) => "Make it a stream, and `hold` it for the reader",
                _ => "To keep them, `hold` the event for the reader",
            };
            format!(
                "a pause would destroy the `{name}` events of {other} that wait for {one}: it gets \
                 them only in the next step, and a filter or a pace can stop the phase before that. \
                 {fix}. {ALLOW}"
            )
        }
        Concern::Starved => format!(
            "`{name}` can be pushed while a filter or a pace skips the held reader {one}, so its \
             backlog would fill the channel and starve {other}. Call `grow_when_full` on the event, stop the writer \
             whenever the held reader is skipped, or remove the hold. {ALLOW}"
        ),
        Concern::Repeated => format!(
            "one `{name}` event can reach both {other} and {one}. Give the listings filters that \
             exclude each other, with no state applied between them, or list it once. If it is \
             intended, call `allow_repeated_events` on either"
        ),
    }
}
