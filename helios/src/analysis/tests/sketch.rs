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
    Access, Allow, Blueprint, CommandSpec, Edge, EventSpec, Hook, HookId, Kind, Mask, Node, NodeId,
    NodeKind, Overflow, Pass, Phase, PhaseId, Place, Scope, Slot, SlotId, StateId, StateSpec,
    System, SystemId, Tag, Use,
};

pub(super) const EVENT: SlotId = SlotId(1);
pub(super) const STATES: usize = 2;
pub(super) const VARIANTS: usize = 3;
/// From both halves of the checker's sets.
pub(super) const TAGS: [Tag; 3] = [Tag(0), Tag(128), Tag(255)];
const FIRST_STATE: usize = 2;
const FIRST_COMMAND: usize = FIRST_STATE + STATES;
/// Only whether a phase has a pace matters to the checker, so they all name one resource.
const PACE: SlotId = SlotId(FIRST_COMMAND + TAGS.len());
/// How many functions there are that can be listed several times.
const FUNCTIONS: usize = 2;

/// More than any sketch has systems.
static NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| (0..96).map(|id| format!("s{id}")).collect());

type Uses = Vec<Use>;

#[derive(Clone, Debug)]
pub(super) struct Sketch {
    event: EventSpec,
    /// Whether each command is `extern`, and its handler.
    commands: Vec<(bool, Uses)>,
    startup: Vec<Uses>,
    shutdown: Vec<Uses>,
    functions: Vec<Uses>,
    managers: Vec<Uses>,
    hooks: Vec<(Hook, Uses)>,
    phases: Vec<PhaseSketch>,
}

#[derive(Clone, Debug)]
struct PhaseSketch {
    filter: Vec<Mask>,
    max_steps: Option<u32>,
    is_paced: bool,
    nodes: Vec<NodeSketch>,
}

#[derive(Clone, Debug)]
enum NodeSketch {
    /// Its filter, its condition and its systems.
    Pass(Vec<Mask>, Option<Entry>, Vec<Entry>),
    Commit(CommitPoint),
}

#[derive(Clone, Debug, Default)]
struct Entry {
    uses: Uses,
    /// One of the sketch's functions, whose parameters it then has.
    function: Option<usize>,
    is_held: bool,
    allows_loss: bool,
    allows_repeats: bool,
}

fn entry() -> impl Strategy<Value = Entry> {
    let chance = prop::bool::weighted;
    (uses(0.2, 0.3, 0.15), weighted(0.2, 0..FUNCTIONS), chance(0.25), chance(0.05), chance(0.05))
        .prop_map(|(uses, function, is_held, allows_loss, allows_repeats)| Entry {
            uses,
            function,
            is_held,
            allows_loss,
            allows_repeats,
        })
}

fn event() -> impl Strategy<Value = EventSpec> {
    use Scope::{Frame, Immediate, Pass, Phase, Stream};
    let scope =
        select(&[Pass, Pass, Pass, Phase, Phase, Frame, Frame, Stream, Stream, Immediate][..]);
    let chance = prop::bool::weighted;
    (scope, chance(0.1), chance(0.15), chance(0.1), weighted(0.35, mask())).prop_map(
        |(scope, hold, external, grows, within)| {
            let overflow = if grows { Overflow::Grow } else { Overflow::Panic };
            let plain = EventSpec { overflow, ..EventSpec::new::<()>(scope, 4) };
            if scope.crosses_frames() {
                EventSpec { hold, external, within, ..plain }
            } else {
                plain
            }
        },
    )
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
    let pass = (several(mask(), 0..=2), weighted(0.1, entry()), several(entry(), 1..=2));
    let node = prop_oneof![
        4 => pass.prop_map(|(filter, condition, systems)| NodeSketch::Pass(filter, condition, systems)),
        1 => Just(NodeSketch::Commit(CommitPoint::PassEvents)),
        2 => (1..16_u8).prop_map(|bits| NodeSketch::Commit(CommitPoint::from_bits_retain(bits))),
    ];
    let filter = prop_oneof![4 => Just(vec![]), 5 => several(mask(), 1..=2)];
    let fixed = (weighted(0.45, select(&[1, 8][..])), prop::bool::weighted(0.25));
    (filter, fixed, several(node, 0..7)).prop_map(
        |(mut filter, (max_steps, is_paced), mut nodes)| {
            keep_satisfiable(&[], &mut filter);
            for node in &mut nodes {
                if let NodeSketch::Pass(masks, ..) = node {
                    keep_satisfiable(&filter, masks);
                }
            }
            PhaseSketch { filter, max_steps, is_paced: is_paced && max_steps.is_some(), nodes }
        },
    )
}

/// A pass that can never run is not a mistake that the checker looks for.
fn keep_satisfiable(phase: &[Mask], masks: &mut Vec<Mask>) {
    let mut left = [u64::MAX; STATES];
    let mut narrow = |mask: &Mask| {
        let bits = left[mask.state.0] & mask.bits;
        if bits != 0 {
            left[mask.state.0] = bits;
        }
        bits != 0
    };
    assert!(phase.iter().all(&mut narrow));
    masks.retain(narrow);
}

impl Sketch {
    pub(super) fn strategy() -> impl Strategy<Value = Self> {
        let outside = || uses(0.0, 0.2, 0.45);
        let hook = (select(&[Edge::Enter, Edge::Exit][..]), mask())
            .prop_map(|(edge, mask)| Hook { edge, mask });
        (
            event(),
            several((prop::bool::weighted(0.15), outside()), TAGS.len()),
            several(outside(), 0..=1),
            several(outside(), 0..=1),
            several(uses(0.9, 0.2, 0.1), FUNCTIONS),
            several(outside(), 0..=1),
            several((hook, outside()), 0..=2),
            several(phase(), 1..=3),
        )
            .prop_map(|(event, commands, startup, shutdown, functions, managers, hooks, phases)| {
                Self { event, commands, startup, shutdown, functions, managers, hooks, phases }
            })
            .prop_map(Self::without_immediate_readers)
    }

    /// An immediate event has a listener in their place, and often no writer in a pass.
    fn without_immediate_readers(mut self) -> Self {
        let nodes = self.phases.iter_mut().flat_map(|phase| &mut phase.nodes);
        let entries = nodes.filter_map(|node| match node {
            NodeSketch::Pass(_, condition, systems) => Some(condition.iter_mut().chain(systems)),
            NodeSketch::Commit(_) => None,
        });
        if self.event.scope == Scope::Immediate {
            for entry in entries.flatten() {
                entry.function = None;
                entry.uses.retain(|used| {
                    used.slot != EVENT || (entry.is_held && used.access == Access::Write)
                });
            }
        }
        self
    }

    /// An `extern` command whose handler writes the event, and a hook that requests a state.
    pub(super) fn with_request_or_command() -> Self {
        let using = |slot, access| vec![Use { slot: SlotId(slot), access }];
        let hook = Hook { edge: Edge::Enter, mask: Mask { state: StateId(0), bits: 1 } };
        let nodes = vec![
            NodeSketch::Commit(CommitPoint::PassEvents),
            NodeSketch::Commit(CommitPoint::ApplyStates),
            NodeSketch::Pass(
                vec![],
                None,
                vec![Entry { uses: using(EVENT.0, Access::Read), ..Entry::default() }],
            ),
        ];

        Self {
            event: EventSpec::new::<()>(Scope::Pass, 4),
            commands: vec![(true, using(EVENT.0, Access::Write))],
            startup: vec![],
            shutdown: vec![],
            functions: vec![],
            managers: vec![],
            hooks: vec![(hook, using(FIRST_STATE + 1, Access::Request))],
            phases: vec![PhaseSketch { filter: vec![], max_steps: None, is_paced: false, nodes }],
        }
    }

    fn systems_outside_passes(&self) -> Vec<System<'_>> {
        static NO_USES: Uses = Vec::new();
        let handlers = self.commands.iter().enumerate();
        let hooks = self.hooks.iter().enumerate();
        let listener =
            (self.event.scope == Scope::Immediate).then_some((Place::Listener(EVENT), &NO_USES));
        (self.startup.iter().map(|uses| (Place::Startup, uses)))
            .chain(self.shutdown.iter().map(|uses| (Place::Shutdown, uses)))
            .chain(self.managers.iter().map(|uses| (Place::Manager, uses)))
            .chain(hooks.map(|(id, (_, uses))| (Place::Hook(HookId(id)), uses)))
            .chain(
                handlers.map(|(id, (_, uses))| (Place::Handler(SlotId(FIRST_COMMAND + id)), uses)),
            )
            .chain(listener)
            .zip(NAMES.iter())
            .map(|((place, uses), name)| System::new(name, place, uses))
            .collect()
    }

    pub(super) fn with_blueprint<'a, R>(&'a self, look: impl FnOnce(Blueprint<'_>) -> R) -> R {
        let (mut systems, mut first_listings) = (self.systems_outside_passes(), [None; FUNCTIONS]);
        let mut add = |place, entries: &'a [Entry]| {
            let first = SystemId(systems.len());
            for entry in entries {
                let id = SystemId(systems.len());
                let first =
                    entry.function.map(|function| *first_listings[function].get_or_insert(id));
                let uses = entry.function.map_or(&entry.uses, |function| &self.functions[function]);
                systems.push(System {
                    repeats: first.filter(|&first| first != id),
                    holds: if entry.is_held && self.event.scope.crosses_frames() {
                        &[EVENT]
                    } else {
                        &[]
                    },
                    allow: Allow {
                        lost_events: entry.allows_loss,
                        repeated_events: entry.allows_repeats,
                        ..Allow::NOTHING
                    },
                    ..System::new(&NAMES[id.0], place, uses)
                });
            }
            first
        };
        let in_first = |kind| Node { phase: PhaseId(0), kind };
        let (mut nodes, mut phases) =
            (vec![in_first(NodeKind::Startup), in_first(NodeKind::FrameStart)], Vec::new());
        for (id, PhaseSketch { filter, max_steps, is_paced, nodes: written }) in
            self.phases.iter().enumerate()
        {
            let (start, node) = (NodeId(nodes.len()), |kind| Node { phase: PhaseId(id), kind });
            nodes.push(node(NodeKind::PhaseStart));
            for (number, written) in written.iter().enumerate() {
                nodes.push(node(match written {
                    NodeSketch::Commit(flags) => NodeKind::Commit(*flags),
                    NodeSketch::Pass(filter, condition, members) => {
                        add(Place::Condition(NodeId(nodes.len())), condition.as_slice());
                        let first = add(Place::Pass(NodeId(nodes.len())), members);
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
                pace: is_paced.then_some(PACE),
                start,
                end: NodeId(nodes.len()),
            });
            nodes.push(node(NodeKind::PhaseEnd));
        }
        nodes.push(in_first(NodeKind::FrameEnd));
        let hooks: Vec<_> = self.hooks.iter().map(|(hook, _)| *hook).collect();
        look(Blueprint {
            plugins: crate::blueprint::Plugins::NONE,
            no_alloc: false,
            parents: &[],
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
            .chain([Slot { name: "Pace", kind: Kind::Resource }])
            .collect()
    }
}
