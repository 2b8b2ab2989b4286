//! Follows one event through every way that a loop can run.

use std::collections::BTreeSet;
use std::vec::Vec;

use super::simulation::{Rules, Stop, explore};
use super::sketch::{EVENT, STATES, VARIANTS};
use crate::blueprint::{
    Blueprint, CommitPoint, Edge, EventSpec, Mask, NodeId, NodeKind, Phase, Place, Scope, SystemId,
};

pub(super) type States = [usize; STATES];

pub(super) fn all_states() -> impl Iterator<Item = States> + Clone {
    (0..VARIANTS * VARIANTS).map(|index| [index / VARIANTS, index % VARIANTS])
}

pub(super) fn holds(filter: &[Mask], states: States) -> bool {
    filter.iter().all(|mask| mask.bits & 1 << states[mask.state.0] != 0)
}

/// Whether the filters let a system run. Outside passes there are none.
pub(super) fn runs(blueprint: &Blueprint<'_>, system: SystemId, states: States) -> bool {
    blueprint.systems[system.0].place.pass().is_none_or(|node| {
        let NodeKind::Pass(pass) = blueprint.nodes[node.0].kind else { unreachable!() };
        holds(blueprint.phase_of(node).filter, states) && holds(pass.filter, states)
    })
}

#[derive(Clone, Copy)]
pub(super) enum Push {
    By(SystemId, NodeId),
    Host,
}

/// Where the event is, for one reader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Unpushed,
    Pending,
    /// A phase event that has been swapped, and waits for a fixed step.
    Waiting,
    Visible,
    Seen,
    Gone,
}

pub(super) struct Journey<'a> {
    blueprint: Blueprint<'a>,
    event: EventSpec,
    push: Push,
    /// `None` is an ordinary reader that is nowhere. A lone reader is here twice.
    readers: [Option<SystemId>; 2],
    /// Whether states may change in a fixed phase that is skipped, as the checker's errors assume.
    is_lenient: bool,
    /// Whether all the readers can see it.
    pub(super) seen: bool,
    pub(super) moved_at: BTreeSet<usize>,
    /// The ways of stopping a reader's phase that can find the event waiting for it.
    pub(super) stopped_by: BTreeSet<Stop>,
}

impl<'a> Journey<'a> {
    pub(super) fn exact(blueprint: Blueprint<'a>, push: Push, readers: &[SystemId]) -> Self {
        Self::new(blueprint, push, readers).follow()
    }

    pub(super) fn lenient(blueprint: Blueprint<'a>, push: Push, readers: &[SystemId]) -> Self {
        Self { is_lenient: true, ..Self::new(blueprint, push, readers) }.follow()
    }

    pub(super) fn without_in(blueprint: Blueprint<'a>, push: Push, reader: SystemId) -> Self {
        let mut journey = Self::new(blueprint, push, &[reader]);
        journey.event.within = None;
        journey.follow()
    }

    fn new(blueprint: Blueprint<'a>, push: Push, readers: &[SystemId]) -> Self {
        Self {
            blueprint,
            event: *blueprint.event(EVENT).unwrap(),
            push,
            readers: [readers.first().copied(), readers.last().copied()],
            is_lenient: false,
            seen: false,
            moved_at: BTreeSet::new(),
            stopped_by: BTreeSet::new(),
        }
    }

    fn follow(mut self) -> Self {
        explore(&{ self.blueprint }, &mut self, ([0; STATES], [Stage::Unpushed; 2]));
        self
    }

    fn is_held(&self, reader: Option<SystemId>) -> bool {
        self.event.hold
            || reader.is_some_and(|id| self.blueprint.systems[id.0].holds.contains(&EVENT))
    }

    fn read_at(&self, reader: Option<SystemId>) -> Option<NodeId> {
        self.blueprint.systems[reader?.0].place.pass()
    }

    /// The start of the reader's phase, if that is fixed.
    fn waits_for(&self, reader: Option<SystemId>) -> Option<NodeId> {
        let phase = self.blueprint.phase_of(self.read_at(reader)?);
        phase.max_steps.map(|_| phase.start)
    }

    /// The swap or clear that a node begins with.
    fn shift(&self, node: NodeId, reader: Option<SystemId>, stage: Stage) -> Stage {
        let swap = |shown| match stage {
            Stage::Pending => shown,
            Stage::Visible if !self.is_held(reader) => Stage::Gone,
            other => other,
        };
        let (here, waits_for) = (self.blueprint.nodes[node.0], self.waits_for(reader));
        let is_fixed = || self.blueprint.phase_of(node).max_steps.is_some();
        let is_readers_step = waits_for == Some(node);
        match (self.event.scope, here.kind) {
            (Scope::Pass, NodeKind::Commit(flags)) if flags.contains(CommitPoint::PassEvents) => {
                swap(Stage::Visible)
            }
            (Scope::Pass, NodeKind::PhaseStart) if is_fixed() => swap(Stage::Gone),
            (Scope::Pass, NodeKind::PhaseEnd) => swap(Stage::Gone),
            (Scope::Phase, NodeKind::PhaseEnd) => {
                let next =
                    self.blueprint.phases[(here.phase.0 + 1) % self.blueprint.phases.len()].start;
                swap(if waits_for == Some(next) { Stage::Waiting } else { Stage::Visible })
            }
            (Scope::Phase, _) if is_readers_step && stage == Stage::Waiting => Stage::Visible,
            (Scope::Phase, _) if is_readers_step => swap(Stage::Pending),
            (Scope::Frame, _) if is_readers_step => swap(Stage::Visible),
            (Scope::Frame, NodeKind::FrameEnd) if waits_for.is_none() => swap(Stage::Visible),
            _ => stage,
        }
    }

    fn each(
        &self,
        progress: [Stage; 2],
        next: impl Fn(Option<SystemId>, Stage) -> Stage,
    ) -> [Stage; 2] {
        [0, 1].map(|index| next(self.readers[index], progress[index]))
    }

    fn pushed(&self) -> Stage {
        if self.event.scope == Scope::Stream { Stage::Visible } else { Stage::Pending }
    }

    fn discards(&self, from: States, to: States) -> bool {
        self.event.within.is_some_and(|mask| holds(&[mask], from) != holds(&[mask], to))
    }

    /// Every change of state that the event outlasts.
    fn apply(&self, (from, progress): World) -> Vec<World> {
        let outlasts = |&to: &States| progress[0] == Stage::Unpushed || !self.discards(from, to);
        all_states().filter(outlasts).map(|to| (to, progress)).collect()
    }

    /// Whether there can be these states after a system outside passes has pushed the event. It has
    /// no filter, but the change that a hook runs for decides which side of `in` its events are on.
    fn can_follow(&self, writer: SystemId, states: States) -> bool {
        let Place::Hook(hook) = self.blueprint.systems[writer.0].place else { return true };
        let hook = self.blueprint.hooks[hook.0];
        if self.event.within.is_none_or(|mask| mask.state != hook.mask.state) {
            return true;
        }
        let is_inside = |states| holds(&[hook.mask], states);
        all_states().filter(|&to| !self.discards(to, states)).any(|to| match hook.edge {
            Edge::Enter => is_inside(to),
            Edge::Exit => {
                !is_inside(to)
                    && all_states().any(|from| is_inside(from) && !self.discards(from, to))
            }
        })
    }

    /// A pass, in which `writer` pushes if there is one.
    fn pass(&self, node: NodeId, writer: Option<SystemId>, (states, progress): World) -> World {
        let progress = self.each(progress, |reader, before| {
            let stage = writer.map_or(before, |_| self.pushed());
            let Some(id) = reader.filter(|_| self.read_at(reader) == Some(node)) else {
                return stage;
            };
            let is_there = stage == Stage::Visible && writer.is_none_or(|writer| writer.0 < id.0);
            match (is_there, runs(&self.blueprint, id, states)) {
                (true, true) => Stage::Seen,
                (true, false) if self.event.scope == Scope::Stream && !self.is_held(reader) => {
                    Stage::Gone
                }
                _ => stage,
            }
        });
        (states, progress)
    }
}

type World = (States, [Stage; 2]);

impl Rules for Journey<'_> {
    type World = World;

    fn play(&mut self, node: NodeId, (states, before): World) -> Vec<World> {
        let progress = self.each(before, |reader, stage| self.shift(node, reader, stage));
        if progress != before {
            self.moved_at.insert(node.0);
        }
        let (kind, world) = (self.blueprint.nodes[node.0].kind, (states, progress));
        let mut worlds = match kind {
            NodeKind::FrameStart | NodeKind::StepEnd => self.apply(world),
            NodeKind::Commit(flags) if flags.contains(CommitPoint::ApplyStates) => {
                self.apply(world)
            }
            NodeKind::Pass(_) => std::vec![self.pass(node, None, world)],
            _ => std::vec![world],
        };
        match (self.push, kind) {
            _ if progress[0] != Stage::Unpushed => {}
            (Push::Host, NodeKind::FrameEnd) => {
                worlds.push((
                    states,
                    self.each(progress, |reader, _| self.shift(node, reader, self.pushed())),
                ));
            }
            (Push::By(writer, site), NodeKind::Pass(_)) if site == node => {
                worlds.extend(
                    runs(&self.blueprint, writer, states)
                        .then(|| self.pass(node, Some(writer), world)),
                );
            }
            (Push::By(writer, site), _) if site == node => {
                let after = all_states().filter(|&states| self.can_follow(writer, states));
                worlds.extend(after.map(|states| (states, [self.pushed(); 2])));
            }
            _ => {}
        }
        self.seen |= worlds.iter().any(|(_, progress)| *progress == [Stage::Seen; 2]);
        worlds.retain(|(_, progress)| {
            !progress.contains(&Stage::Gone) && *progress != [Stage::Seen; 2]
        });
        worlds
    }

    fn test(&self, filter: &[Mask], (states, _): World) -> (bool, bool) {
        (holds(filter, states), !holds(filter, states))
    }

    fn skip(&mut self, phase: &Phase<'_>, stop: Stop, (states, progress): World) -> Vec<World> {
        let is_lost = |index: usize| {
            let (reader, stage) = (self.readers[index], progress[index]);
            let is_due =
                stage == Stage::Visible || self.shift(phase.start, reader, stage) == Stage::Visible;
            self.waits_for(reader) == Some(phase.start) && !self.is_held(reader) && is_due
        };
        if is_lost(0) || is_lost(1) {
            self.stopped_by.insert(stop);
            return Vec::new();
        }
        if self.is_lenient { self.apply((states, progress)) } else { std::vec![(states, progress)] }
    }
}
