//! Reports what the checker has found, as errors and warnings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::analysis::Analysis;
use crate::analysis::{
    Concern, Finding, Side, Warning, explain, explain_declaration, explain_hold,
};
use crate::blueprint::{
    Blueprint, Dialect, NodeId, NodeKind, Pass, Place, Scope, SlotId, SystemId,
};
use crate::dynamic::layout::Layout;
use crate::dynamic::ordering::Crossing;
use crate::dynamic::{Error, ErrorKind};

/// The words of the warnings, which are the macro's too.
mod words {
    use super::{String, Vec, format};

    fn dialect<T>(_for_macro: T, for_builder: T) -> T {
        for_builder
    }

    helios_macros::define_warnings!();
}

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
    let unread = unread.map(|(event, _)| words::never_read(event.name));
    let systems = analysis.blueprint.systems.iter().zip(analysis.systems);
    let partly_lost = systems.filter_map(|(system, facts)| {
        Some(words::sometimes_lost(slots[facts.partly_lost?.0].name, &format!("`{}`", system.name)))
    });
    let nodes = (0..analysis.blueprint.nodes.len()).map(NodeId);
    let never_run = nodes.filter_map(|node| {
        let pass = name_pass(&analysis.blueprint, node)?;
        analysis.filters_contradict(node).then(|| words::never_runs(&pass))
    });
    let idle = (0..slots.len()).filter_map(|slot| idle_channel(analysis, SlotId(slot)));
    let pairs = analysis.warnings().map(|warning| describe(analysis, warning));
    unread.chain(partly_lost).chain(never_run).chain(idle).chain(pairs).collect()
}

fn name_pass(blueprint: &Blueprint<'_>, node: NodeId) -> Option<String> {
    let NodeKind::Pass(Pass { number, .. }) = blueprint.nodes[node.0].kind else { return None };
    Some(format!("pass {number} of `{}`", blueprint.phase_of(node).name))
}

fn idle_channel(analysis: &Analysis<'_>, slot: SlotId) -> Option<String> {
    let blueprint = analysis.blueprint;
    let name = blueprint.slots[slot.0].name;
    if analysis.is_never_pushed(slot) {
        let listeners = blueprint.systems_in(Place::Listener(slot));
        let listeners = listeners.map(|id| blueprint.systems[id.0].name);
        return Some(words::never_pushed(name, &words::quoted(listeners)));
    }
    let phases = blueprint.phases.iter().map(|phase| phase.name);
    analysis.is_never_flushed(slot).then(|| words::never_flushed(name, &words::quoted(phases)))
}

fn describe(analysis: &Analysis<'_>, Warning { concern, event, ends }: Warning) -> String {
    let blueprint = analysis.blueprint;
    let (name, scope) = (blueprint.slots[event.0].name, blueprint.event(event).map(|it| it.scope));
    let [one, other] = ends.map(|id| {
        let system = &blueprint.systems[id.0];
        match system.place.pass().and_then(|node| name_pass(&blueprint, node)) {
            Some(pass) => format!("`{}` in {pass}", system.name),
            None => format!("`{}`", system.name),
        }
    });
    match concern {
        Concern::MissedReader => {
            words::missed_reader(name, scope == Some(Scope::Pass), &one, &other)
        }
        Concern::LostInPause => {
            words::lost_in_pause(name, scope == Some(Scope::Phase), &one, &other)
        }
        Concern::Starved => words::starved(name, &format!("the held reader {one}"), &other),
        Concern::Repeated => words::repeated(&format!("one `{name}` event"), &other, &one),
    }
}
