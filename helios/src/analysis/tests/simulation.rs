//! Plays out every way that a loop can run, by the documented rules and with none of the checker.
//!
//! A set of possible worlds is carried through frame after frame until no new one appears. First
//! the worlds are what is waiting, which gives the places where each system runs. Then they are the
//! states and the whereabouts of one event, pushed at one of those places.

use std::collections::BTreeSet;
use std::vec::Vec;

use super::sketch::{EVENT, STATES, VARIANTS};
use crate::blueprint::CommitPoint;
use crate::blueprint::{
    Access, Blueprint, Edge, EventSpec, Kind, Mask, NodeId, NodeKind, Phase, Place, Scope, SlotId,
    SystemId,
};

/// What happens to the worlds at each point of a frame.
trait Rules {
    type World: Copy + Ord;

    /// `world` after the step. The start of a fixed phase is played once for each of its steps.
    fn play(&mut self, node: NodeId, world: Self::World) -> Vec<Self::World>;
    /// Whether a fixed phase's filter can hold, and whether it can fail.
    fn test(&self, filter: &[Mask], world: Self::World) -> (bool, bool);
    fn skip(&mut self, phase: &Phase<'_>, world: Self::World) -> Self::World;
}

fn explore<R: Rules>(blueprint: &Blueprint<'_>, rules: &mut R, first: R::World) {
    let play = |rules: &mut R, nodes: core::ops::Range<usize>, worlds: BTreeSet<R::World>| {
        nodes.fold(worlds, |worlds, node| {
            worlds.into_iter().flat_map(|world| rules.play(NodeId(node), world)).collect()
        })
    };
    let mut known = BTreeSet::<R::World>::new();
    let mut worlds = play(rules, 0..1, BTreeSet::from([first]));
    while !worlds.is_empty() {
        known.extend(&worlds);
        worlds = play(rules, 1..2, worlds);
        for phase in blueprint.phases {
            let body = phase.start.0..phase.end.0;
            if let Some(max_steps) = phase.max_steps {
                let mut stepping: BTreeSet<_> = worlds
                    .iter()
                    .copied()
                    .filter(|&world| rules.test(phase.filter, world).0)
                    .collect();
                let skipped: Vec<_> =
                    worlds.into_iter().filter(|&world| rules.test(phase.filter, world).1).collect();
                worlds = skipped
                    .into_iter()
                    .map(|world| rules.skip(phase, world))
                    .chain(stepping.clone())
                    .collect();
                for _ in 0..max_steps {
                    let before = core::mem::take(&mut stepping);
                    stepping = play(rules, body.clone(), before.clone());
                    worlds.extend(&stepping);
                    stepping.retain(|&world| {
                        rules.test(phase.filter, world).0 && !before.contains(&world)
                    });
                }
            } else {
                worlds = play(rules, body, worlds);
            }
            worlds = play(rules, phase.end.0..phase.end.0 + 1, worlds);
        }
        worlds = play(rules, blueprint.nodes.len() - 1..blueprint.nodes.len(), worlds);
        worlds.retain(|world| !known.contains(world));
    }
}

pub(super) struct Simulation<'a> {
    blueprint: Blueprint<'a>,
    /// Each system with each step at which it has run.
    ran: BTreeSet<(usize, usize)>,
}

impl<'a> Simulation<'a> {
    pub(super) fn new(blueprint: Blueprint<'a>) -> Self {
        let mut simulation = Self { blueprint, ran: BTreeSet::new() };
        explore(&blueprint, &mut simulation, 0);
        simulation
    }

    pub(super) fn sites(&self, system: SystemId) -> impl Iterator<Item = NodeId> {
        self.ran.iter().filter(move |(id, _)| *id == system.0).map(|&(_, node)| NodeId(node))
    }

    /// Follows an event that is pushed at `site`, as one reader or an ordinary one would find it.
    pub(super) fn follow(&self, site: NodeId, reader: Option<SystemId>) -> Journey<'a> {
        let blueprint = self.blueprint;
        let read_at = reader.and_then(|reader| blueprint.systems[reader.0].place.pass());
        let fixed_phase =
            read_at.map(|node| blueprint.phase_of(node)).filter(|phase| phase.max_steps.is_some());
        let waits_for = fixed_phase.map(|phase| phase.start);
        let event = *blueprint.event(EVENT).unwrap();
        let mut journey = Journey {
            blueprint,
            event,
            site,
            read_at,
            waits_for,
            seen: false,
            moved_at: BTreeSet::new(),
        };
        explore(&blueprint, &mut journey, ([0; STATES], Stage::Unpushed));
        journey
    }

    /// Runs the systems in a place, each of which pushes and requests all that it can.
    fn run(&mut self, node: NodeId, runs: impl Fn(Place) -> bool, mut waiting: u32) -> u32 {
        for (id, system) in
            self.blueprint.systems.iter().enumerate().filter(|(_, system)| runs(system.place))
        {
            self.ran.insert((id, node.0));
            let deferred = system
                .uses
                .iter()
                .filter(|used| matches!(used.access, Access::Command | Access::Request));
            waiting = deferred.fold(waiting, |waiting, used| waiting | 1 << used.slot.0);
        }
        waiting
    }

    fn slots(&self, wanted: impl Fn(Kind) -> bool) -> u32 {
        self.blueprint
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| wanted(slot.kind))
            .map(|(id, _)| 1 << id)
            .sum()
    }

    fn commit(&mut self, node: NodeId, flags: CommitPoint, mut waiting: u32) -> u32 {
        if flags.contains(CommitPoint::FlushCommands) {
            // A chain that would never end is cut off once each of its handlers has run.
            let (commands, mut handled) = (self.slots(|kind| matches!(kind, Kind::Command(_))), 0);
            while let due @ 1.. = waiting & commands & !handled {
                handled |= due;
                waiting = self.run(
                    node,
                    |place| matches!(place, Place::Handler(SlotId(id)) if due & 1 << id != 0),
                    waiting,
                );
            }
            waiting &= !commands;
        }
        if flags.contains(CommitPoint::FlushManagers) {
            waiting = self.run(node, |place| place == Place::Manager, waiting);
        }
        waiting
    }

    /// A request may be for the current state, and then nothing runs.
    fn apply(&mut self, node: NodeId, waiting: u32) -> Vec<u32> {
        let (blueprint, requests) =
            (self.blueprint, waiting & self.slots(|kind| matches!(kind, Kind::State(_))));
        let mut outcomes = std::vec![waiting & !requests];
        if requests != 0 {
            let is_requested = |hook: usize| {
                requests & 1 << blueprint.state_slot(blueprint.hooks[hook].mask.state).0 != 0
            };
            let waiting = self.run(
                node,
                |place| matches!(place, Place::Hook(hook) if is_requested(hook.0)),
                outcomes[0],
            );
            outcomes.push(self.commit(node, CommitPoint::FLUSH, waiting));
        }
        outcomes
    }
}

impl Rules for Simulation<'_> {
    /// A bit for the slot of each waiting command and request.
    type World = u32;

    fn play(&mut self, node: NodeId, mut waiting: u32) -> Vec<u32> {
        let blueprint = self.blueprint;
        let submitted =
            self.slots(|kind| matches!(kind, Kind::Command(command) if command.external));
        match blueprint.nodes[node.0].kind {
            NodeKind::Startup => {
                waiting = self.run(node, |place| place == Place::Startup, submitted);
                waiting = self.commit(node, CommitPoint::FLUSH, waiting);
                let enters = |place| matches!(place, Place::Hook(hook) if blueprint.hooks[hook.0].edge == Edge::Enter);
                waiting = self.run(node, enters, waiting);
                waiting = self.commit(node, CommitPoint::FLUSH, waiting);
            }
            NodeKind::FrameStart => {
                let set_by_host = self.slots(|kind| matches!(kind, Kind::State(_)));
                return self.apply(node, waiting | submitted | set_by_host);
            }
            NodeKind::Pass(_) => {
                waiting = self.run(node, |place| place == Place::Pass(node), waiting);
            }
            NodeKind::Commit(flags) => {
                waiting = self.commit(node, flags, waiting);
                if flags.contains(CommitPoint::ApplyStates) {
                    return self.apply(node, waiting);
                }
            }
            NodeKind::StepEnd => {
                waiting = self.commit(node, CommitPoint::FLUSH, waiting);
                return self.apply(node, waiting);
            }
            NodeKind::PhaseEnd if blueprint.phase_of(node).max_steps.is_none() => {
                waiting = self.commit(node, CommitPoint::FLUSH, waiting);
            }
            NodeKind::PhaseStart | NodeKind::PhaseEnd | NodeKind::FrameEnd => {}
        }
        std::vec![waiting]
    }

    fn test(&self, _: &[Mask], _: u32) -> (bool, bool) {
        (true, true)
    }

    fn skip(&mut self, _: &Phase<'_>, waiting: u32) -> u32 {
        waiting
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Unpushed,
    Pending,
    /// A phase event that has been swapped, and waits for a fixed step.
    Waiting,
    Visible,
    Gone,
}

type States = [usize; STATES];

pub(super) struct Journey<'a> {
    blueprint: Blueprint<'a>,
    event: EventSpec,
    site: NodeId,
    read_at: Option<NodeId>,
    /// The start of the reader's phase, if that is fixed.
    waits_for: Option<NodeId>,
    pub(super) seen: bool,
    pub(super) moved_at: BTreeSet<usize>,
}

impl Journey<'_> {
    /// The swap or clear that a step begins with.
    fn shift(&self, node: NodeId, stage: Stage) -> Stage {
        let swap = |shown| match stage {
            Stage::Pending => shown,
            Stage::Visible if !self.event.hold => Stage::Gone,
            other => other,
        };
        let here = self.blueprint.nodes[node.0];
        let is_fixed = || self.blueprint.phase_of(node).max_steps.is_some();
        let is_readers_step = self.waits_for == Some(node);
        match (self.event.scope, here.kind) {
            (Scope::Pass, NodeKind::Commit(flags)) if flags.contains(CommitPoint::PassEvents) => {
                swap(Stage::Visible)
            }
            (Scope::Pass, NodeKind::PhaseStart) if is_fixed() => swap(Stage::Gone),
            (Scope::Pass, NodeKind::PhaseEnd) => swap(Stage::Gone),
            (Scope::Phase, NodeKind::PhaseEnd) => {
                let next =
                    self.blueprint.phases[(here.phase.0 + 1) % self.blueprint.phases.len()].start;
                swap(if self.waits_for == Some(next) { Stage::Waiting } else { Stage::Visible })
            }
            (Scope::Phase, _) if is_readers_step && stage == Stage::Waiting => Stage::Visible,
            (Scope::Phase, _) if is_readers_step => swap(Stage::Pending),
            (Scope::Frame, _) if is_readers_step => swap(Stage::Visible),
            (Scope::Frame, NodeKind::FrameEnd) if self.waits_for.is_none() => swap(Stage::Visible),
            _ => stage,
        }
    }
}

fn holds(filter: &[Mask], states: States) -> bool {
    filter.iter().all(|mask| mask.bits & 1 << states[mask.state.0] != 0)
}

fn any_states(stage: Stage) -> impl Iterator<Item = (States, Stage)> {
    (0..VARIANTS * VARIANTS).map(move |index| ([index / VARIANTS, index % VARIANTS], stage))
}

impl Rules for Journey<'_> {
    type World = (States, Stage);

    fn play(&mut self, node: NodeId, (states, before): Self::World) -> Vec<Self::World> {
        let stage = self.shift(node, before);
        if stage != before {
            self.moved_at.insert(node.0);
        }
        let kind = self.blueprint.nodes[node.0].kind;
        let applies = matches!(kind, NodeKind::FrameStart | NodeKind::StepEnd)
            || matches!(kind, NodeKind::Commit(flags) if flags.contains(CommitPoint::ApplyStates));
        let mut worlds = match stage {
            Stage::Gone => Vec::new(),
            _ if applies => any_states(stage).collect(),
            _ => std::vec![(states, stage)],
        };
        let pushes = node == self.site && stage == Stage::Unpushed;
        if let NodeKind::Pass(pass) = kind {
            let runs =
                holds(self.blueprint.phase_of(node).filter, states) && holds(pass.filter, states);
            self.seen |= runs && stage == Stage::Visible && self.read_at == Some(node);
            worlds.extend((runs && pushes).then_some((states, Stage::Pending)));
        } else if pushes {
            // Handlers, managers and hooks have no filter.
            worlds.extend(any_states(Stage::Pending));
        }
        worlds
    }

    fn test(&self, filter: &[Mask], (states, _): Self::World) -> (bool, bool) {
        (holds(filter, states), !holds(filter, states))
    }

    fn skip(&mut self, phase: &Phase<'_>, (states, stage): Self::World) -> Self::World {
        (states, self.shift(phase.start, stage))
    }
}
