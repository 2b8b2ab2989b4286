//! Plays out every way that a loop can run, by the documented rules and with none of the checker.
//!
//! A set of possible worlds is carried through frame after frame until no new one appears. Here
//! the worlds are what is waiting, which gives the places where each system runs. In `journey` they
//! are the states and the whereabouts of one event, pushed at one of those places.

use std::collections::BTreeSet;
use std::vec::Vec;

use crate::blueprint::CommitPoint;
use crate::blueprint::{
    Access, Blueprint, Edge, Kind, Mask, NodeId, NodeKind, Phase, Place, SlotId, SystemId,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Filter,
    Pace,
}

/// What happens to the worlds at each point of a frame.
pub(super) trait Rules {
    type World: Copy + Ord;

    /// `world` after the step. The start of a fixed phase is played once for each of its steps.
    fn play(&mut self, node: NodeId, world: Self::World) -> Vec<Self::World>;
    /// Whether a fixed phase's filter can hold, and whether it can fail.
    fn test(&self, filter: &[Mask], world: Self::World) -> (bool, bool);
    /// `world` after a fixed phase that has been stopped.
    fn skip(&mut self, phase: &Phase<'_>, stop: Stop, world: Self::World) -> Vec<Self::World>;
}

pub(super) fn explore<R: Rules>(blueprint: &Blueprint<'_>, rules: &mut R, first: R::World) {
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
                let filtered =
                    worlds.into_iter().filter(|&world| rules.test(phase.filter, world).1);
                let paused = stepping.iter().filter(|_| phase.pace.is_some());
                let skipped: Vec<_> = (filtered.map(|world| (Stop::Filter, world)))
                    .chain(paused.map(|&world| (Stop::Pace, world)))
                    .collect();
                worlds = skipped
                    .into_iter()
                    .flat_map(|(stop, world)| rules.skip(phase, stop, world))
                    .chain(stepping.clone())
                    .collect();
                let mut before = BTreeSet::<R::World>::new();
                for _ in 0..if phase.pace.is_some() { max_steps.max(2) } else { max_steps } {
                    before.extend(&stepping);
                    stepping = play(rules, body.clone(), stepping);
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
    pub(super) blueprint: Blueprint<'a>,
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

    /// The systems that the shutdown systems and their commands run.
    pub(super) fn shutdown(&self) -> BTreeSet<usize> {
        let (mut last, end) = (Self { ran: BTreeSet::new(), ..*self }, NodeId::STARTUP);
        let waiting = last.run(end, |place| place == Place::Shutdown, 0);
        last.commit(end, CommitPoint::FLUSH, waiting);
        last.ran.into_iter().map(|(id, _)| id).collect()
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
            let waiting = self.commit(node, CommitPoint::FLUSH, waiting);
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
                waiting = self.run(node, |place| place.pass() == Some(node), waiting);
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

    fn skip(&mut self, _: &Phase<'_>, _: Stop, waiting: u32) -> Vec<u32> {
        std::vec![waiting]
    }
}
