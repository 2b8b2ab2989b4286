//! Random loops with one event, three commands and two states.

use std::string::String;
use std::sync::LazyLock;
use std::vec::Vec;
use std::{format, vec};

use proptest::collection::vec as several;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::blueprint::CommitPoint;
use crate::blueprint::{
    Access, Blueprint, CommandSpec, Edge, EventSpec, Hook, HookId, Kind, Mask, Node, NodeId,
    NodeKind, Pass, Phase, PhaseId, Place, Scope, Slot, SlotId, StateId, StateSpec, System,
    SystemId, Tag, Use,
};

pub(super) const EVENT: SlotId = SlotId(1);
pub(super) const STATES: usize = 2;
pub(super) const VARIANTS: usize = 3;
/// From both halves of the checker's sets.
pub(super) const TAGS: [Tag; 3] = [Tag(0), Tag(128), Tag(255)];
const FIRST_STATE: usize = 2;
const FIRST_COMMAND: usize = FIRST_STATE + STATES;

/// More than any sketch has systems.
static NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| (0..64).map(|id| format!("s{id}")).collect());

type Uses = Vec<Use>;

#[derive(Clone, Debug)]
pub(super) struct Sketch {
    event: EventSpec,
    /// Whether each command is `extern`, and its handler.
    commands: Vec<(bool, Uses)>,
    startup: Vec<Uses>,
    managers: Vec<Uses>,
    hooks: Vec<(Hook, Uses)>,
    phases: Vec<PhaseSketch>,
}

#[derive(Clone, Debug)]
struct PhaseSketch {
    filter: Vec<Mask>,
    max_steps: Option<u32>,
    nodes: Vec<NodeSketch>,
}

#[derive(Clone, Debug)]
enum NodeSketch {
    Pass(Vec<Mask>, Vec<Uses>),
    Commit(CommitPoint),
}

/// Each argument is a probability. `defers` is that of a command, and of a state request.
fn uses(reads: f64, writes: f64, defers: f64) -> impl Strategy<Value = Uses> {
    let on = |slot, access| Use { slot: SlotId(slot), access };
    let command = weighted(
        defers,
        (0..TAGS.len()).prop_map(move |index| on(FIRST_COMMAND + index, Access::Command)),
    );
    let request = weighted(
        defers,
        (0..STATES).prop_map(move |index| on(FIRST_STATE + index, Access::Request)),
    );
    (prop::bool::weighted(reads), prop::bool::weighted(writes), command, request).prop_map(
        move |(reads, writes, command, request)| {
            let events = [
                reads.then(|| on(EVENT.0, Access::Read)),
                writes.then(|| on(EVENT.0, Access::Write)),
            ];
            events.into_iter().chain([command, request]).flatten().collect()
        },
    )
}

fn mask() -> impl Strategy<Value = Mask> {
    (0..STATES, 1..(1_u64 << VARIANTS))
        .prop_map(|(state, bits)| Mask { state: StateId(state), bits })
}

fn phase() -> impl Strategy<Value = PhaseSketch> {
    let pass = (several(mask(), 0..=2), several(uses(0.3, 0.25, 0.15), 1..=2));
    let node = prop_oneof![
        4 => pass.prop_map(|(filter, systems)| NodeSketch::Pass(filter, systems)),
        1 => Just(NodeSketch::Commit(CommitPoint::PassEvents)),
        2 => (1..16_u8).prop_map(|bits| NodeSketch::Commit(CommitPoint::from_bits_retain(bits))),
    ];
    (weighted(0.4, mask()), weighted(0.35, select(&[1, 8][..])), several(node, 0..7)).prop_map(
        |(filter, max_steps, mut nodes)| {
            for node in &mut nodes {
                if let NodeSketch::Pass(masks, _) = node {
                    keep_satisfiable(filter, masks);
                }
            }
            PhaseSketch { filter: filter.into_iter().collect(), max_steps, nodes }
        },
    )
}

/// A pass that can never run is not a mistake that the checker looks for.
fn keep_satisfiable(phase: Option<Mask>, masks: &mut Vec<Mask>) {
    let mut left = [u64::MAX; STATES];
    let mut narrow = |mask: &Mask| {
        let bits = left[mask.state.0] & mask.bits;
        if bits != 0 {
            left[mask.state.0] = bits;
        }
        bits != 0
    };
    phase.as_ref().map(&mut narrow);
    masks.retain(narrow);
}

impl Sketch {
    pub(super) fn strategy() -> impl Strategy<Value = Self> {
        let scope = select(&[Scope::Pass, Scope::Pass, Scope::Phase, Scope::Frame][..]);
        let event = (scope, prop::bool::weighted(0.2), prop::bool::weighted(0.1)).prop_map(
            |(scope, hold, external)| {
                let (hold, external) =
                    (hold && scope == Scope::Frame, external && scope == Scope::Frame);
                EventSpec { hold, external, ..EventSpec::new::<()>(scope, 4) }
            },
        );
        let outside = || uses(0.0, 0.2, 0.45);
        let hook = (select(&[Edge::Enter, Edge::Exit][..]), mask())
            .prop_map(|(edge, mask)| Hook { edge, mask });
        (
            event,
            several((prop::bool::weighted(0.15), outside()), TAGS.len()),
            several(outside(), 0..=1),
            several(outside(), 0..=1),
            several((hook, outside()), 0..=2),
            several(phase(), 1..=3),
        )
            .prop_map(|(event, commands, startup, managers, hooks, phases)| Self {
                event,
                commands,
                startup,
                managers,
                hooks,
                phases,
            })
    }

    /// An `extern` command whose handler writes the event, and a hook that requests a state.
    pub(super) fn with_request_or_command() -> Self {
        let using = |slot, access| vec![Use { slot: SlotId(slot), access }];
        let hook = Hook { edge: Edge::Enter, mask: Mask { state: StateId(0), bits: 1 } };
        let nodes = vec![
            NodeSketch::Commit(CommitPoint::PassEvents),
            NodeSketch::Commit(CommitPoint::ApplyStates),
            NodeSketch::Pass(vec![], vec![using(EVENT.0, Access::Read)]),
        ];

        Self {
            event: EventSpec::new::<()>(Scope::Pass, 4),
            commands: vec![(true, using(EVENT.0, Access::Write))],
            startup: vec![],
            managers: vec![],
            hooks: vec![(hook, using(FIRST_STATE + 1, Access::Request))],
            phases: vec![PhaseSketch { filter: vec![], max_steps: None, nodes }],
        }
    }

    pub(super) fn with_blueprint<R>(&self, look: impl FnOnce(Blueprint<'_>) -> R) -> R {
        let mut systems = Vec::new();
        let mut add = |place, uses| {
            let name = NAMES[systems.len()].as_str();
            systems.push(System::new(name, place, uses));
            systems.len()
        };
        let handlers = self
            .commands
            .iter()
            .enumerate()
            .map(|(index, (_, uses))| (Place::Handler(SlotId(FIRST_COMMAND + index)), uses));
        let outside = (self.startup.iter().map(|uses| (Place::Startup, uses)))
            .chain(self.managers.iter().map(|uses| (Place::Manager, uses)))
            .chain(
                self.hooks
                    .iter()
                    .enumerate()
                    .map(|(id, (_, uses))| (Place::Hook(HookId(id)), uses)),
            );
        let mut listed =
            outside.chain(handlers).fold(0, |_, (place, uses)| add(place, uses.as_slice()));

        let in_first = |kind| Node { phase: PhaseId(0), kind };
        let (mut nodes, mut phases) =
            (vec![in_first(NodeKind::Startup), in_first(NodeKind::FrameStart)], Vec::new());
        for (id, PhaseSketch { filter, max_steps, nodes: written }) in
            self.phases.iter().enumerate()
        {
            let (start, node) = (NodeId(nodes.len()), |kind| Node { phase: PhaseId(id), kind });
            nodes.push(node(NodeKind::PhaseStart));
            for (number, written) in written.iter().enumerate() {
                nodes.push(node(match written {
                    NodeSketch::Commit(flags) => NodeKind::Commit(*flags),
                    NodeSketch::Pass(filter, members) => {
                        let first = SystemId(listed);
                        listed = members
                            .iter()
                            .fold(listed, |_, uses| add(Place::Pass(NodeId(nodes.len())), uses));
                        NodeKind::Pass(Pass {
                            number,
                            filter,
                            guard: None,
                            parallel: false,
                            first,
                            count: members.len(),
                        })
                    }
                }));
            }
            nodes.extend(max_steps.map(|_| node(NodeKind::StepEnd)));
            let name = ["pre", "main", "post"][id];
            phases.push(Phase {
                name,
                filter,
                max_steps: *max_steps,
                pace: None,
                start,
                end: NodeId(nodes.len()),
            });
            nodes.push(node(NodeKind::PhaseEnd));
        }
        nodes.push(in_first(NodeKind::FrameEnd));
        let hooks: Vec<_> = self.hooks.iter().map(|(hook, _)| *hook).collect();
        look(Blueprint {
            name: "Random",
            slots: &self.slots(),
            phases: &phases,
            nodes: &nodes,
            hooks: &hooks,
            systems: &systems,
        })
    }

    fn slots(&self) -> Vec<Slot> {
        let state = |id, name| Slot {
            name,
            kind: Kind::State(StateSpec { id: StateId(id), variants: &["A", "B", "C"] }),
        };
        let commands = self.commands.iter().zip(TAGS).zip(["X", "Y", "Z"]).map(
            |((&(external, _), tag), name)| Slot {
                name,
                kind: Kind::Command(CommandSpec { external, ..CommandSpec::new::<()>(tag, 4) }),
            },
        );
        let time = Slot { name: "Time", kind: Kind::Time };
        [time, Slot { name: "Hit", kind: Kind::Event(self.event) }, state(0, "S"), state(1, "T")]
            .into_iter()
            .chain(commands)
            .collect()
    }
}
