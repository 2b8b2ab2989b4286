//! Resolves a schedule against the world, into the tables that a [`Blueprint`] borrows.

use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;

use rustc_hash::FxHashMap;

use super::function::Function;
use super::ordering::{check_phases, run_order};
use super::schedule::{NodeSpec, PassSpec, PhaseSpec, Schedule, TypedMask, all_passes};
use super::system::{Condition, Entry, Identity};
use super::world::World;
use super::{Error, ErrorKind};
use crate::analysis::Analysis;
use crate::analysis::OwnedTables;
use crate::blueprint::{
    Access, Allow, Blueprint, Guard, Hook, Kind, Mask, Node, NodeId, NodeKind, Pass, Phase,
    PhaseId, Place, Slot, SlotId, System, SystemId, Use,
};
use crate::param::TypeKey;

/// Each list that a plan's line borrows is beside that line, where it is left empty.
pub(super) struct Layout {
    name: &'static str,
    phases: Vec<(Phase<'static>, Vec<Mask>)>,
    nodes: Vec<(Node<'static>, Vec<Mask>)>,
    hooks: Vec<Hook>,
    pub(super) systems: Vec<Listed>,
    /// The world's, with each event's states.
    slots: Vec<Slot>,
    first_listings: FxHashMap<Identity, SystemId>,
}

pub(super) struct Listed {
    pub(super) function: Rc<Function>,
    /// For a condition, what tells it from the others.
    pub(super) condition: Option<Identity>,
    line: System<'static>,
    uses: Vec<Use>,
    after: Vec<SystemId>,
    holds: Vec<SlotId>,
}

impl Layout {
    pub(super) fn new(world: &World, schedule: &Schedule) -> Result<Self, Error> {
        check_phases(&schedule.phases)?;
        let hooks = schedule
            .hooks
            .iter()
            .map(|&(edge, mask)| Ok(Hook { edge, mask: resolve_mask(world, mask)? }));
        let hooks = hooks.collect::<Result<_, Error>>()?;
        let mut slots = world.slots.clone();
        for &(slot, mask) in &schedule.within {
            if let Kind::Event(event) = &mut slots[slot.0].kind {
                event.within = Some(resolve_mask(world, mask)?);
            }
        }
        let mut layout = Self {
            slots,
            first_listings: FxHashMap::default(),
            name: schedule.name,
            phases: Vec::new(),
            nodes: Vec::new(),
            hooks,
            systems: Vec::new(),
        };
        for (place, entry) in &schedule.outside {
            layout.list(world, &entry.function, entry.name, *place, entry.allow)?;
        }
        layout.add_node(NodeKind::Startup, Vec::new());
        layout.add_node(NodeKind::FrameStart, Vec::new());
        let passes = all_passes(&schedule.phases);
        let mut passes_before = 0;
        for phase in &schedule.phases {
            layout.add_phase(world, phase, &passes, passes_before)?;
            passes_before += phase.passes().count();
        }
        layout.nodes.push((Node { phase: PhaseId(0), kind: NodeKind::FrameEnd }, Vec::new()));
        Ok(layout)
    }

    /// Analyses the layout. The `ever_pushed` events may hold values that no system of it pushed.
    pub(super) fn with_analysis<R>(
        &self,
        ever_pushed: &[SlotId],
        look: impl FnOnce(Analysis<'_>) -> R,
    ) -> R {
        let phases: Vec<_> =
            self.phases.iter().map(|(phase, filter)| Phase { filter, ..*phase }).collect();
        let nodes = self.nodes.iter().map(|(node, filter)| match node.kind {
            NodeKind::Pass(pass) => Node { kind: NodeKind::Pass(Pass { filter, ..pass }), ..*node },
            _ => *node,
        });
        let systems = self.systems.iter().map(|listed| System {
            uses: &listed.uses,
            after: &listed.after,
            holds: &listed.holds,
            ..listed.line
        });
        let (nodes, systems): (Vec<_>, Vec<_>) = (nodes.collect(), systems.collect());
        let blueprint = Blueprint {
            name: self.name,
            slots: &self.slots,
            phases: &phases,
            nodes: &nodes,
            hooks: &self.hooks,
            systems: &systems,
        };
        let mut tables = OwnedTables::new(blueprint);
        for &event in ever_pushed {
            tables.assume_pushed_anywhere(event);
        }
        look(tables.analysis(blueprint))
    }

    /// Adds a step to the phase that is being laid out.
    fn add_node(&mut self, kind: NodeKind<'static>, filter: Vec<Mask>) -> NodeId {
        self.nodes.push((Node { phase: PhaseId(self.phases.len()), kind }, filter));
        NodeId(self.nodes.len() - 1)
    }

    fn add_phase(
        &mut self,
        world: &World,
        spec: &PhaseSpec,
        passes: &[&PassSpec],
        passes_before: usize,
    ) -> Result<(), Error> {
        let start = self.add_node(NodeKind::PhaseStart, Vec::new());
        let mut number = 0;
        for node in &spec.nodes {
            match node {
                NodeSpec::Commit(flags) => self.add_node(NodeKind::Commit(*flags), Vec::new()),
                NodeSpec::Pass(pass) => {
                    let order = run_order(passes, passes_before + number)?;
                    number += 1;
                    let line = self.add_pass(world, pass, &spec.holds, number, &order)?;
                    self.add_node(NodeKind::Pass(line), resolve_filter(world, &pass.filter)?)
                }
            };
        }
        if spec.fixed.is_some() {
            self.add_node(NodeKind::StepEnd, Vec::new());
        }
        let (max_steps, end) = (
            spec.fixed.map(|fixed| fixed.max_steps),
            self.add_node(NodeKind::PhaseEnd, Vec::new()),
        );
        let pace = spec
            .pace
            .map(|pace| resolve(world, spec.name, pace.key, Access::BorrowMut))
            .transpose()?
            .map(|(slot, _)| slot);
        let phase = Phase { name: spec.name, filter: &[], max_steps, pace, start, end };
        self.phases.push((phase, resolve_filter(world, &spec.filter)?));
        Ok(())
    }

    fn add_pass(
        &mut self,
        world: &World,
        spec: &PassSpec,
        phase_holds: &[TypeKey],
        number: usize,
        order: &[(usize, Vec<usize>)],
    ) -> Result<Pass<'static>, Error> {
        let (node, mut known) = (NodeId(self.nodes.len()), Vec::new());
        let holds = |own: &[TypeKey]| [phase_holds, &spec.holds, own].concat();
        let mut guard_of = |condition: &Option<Condition>, allow, own: &[TypeKey]| {
            let Some(condition) = condition else { return Ok(None) };
            let guard = self.guard(world, condition, node, allow, &mut known)?;
            self.hold(world, guard.condition, &[&holds(own)[..], &condition.holds].concat())?;
            Ok(Some(guard))
        };
        let guard = guard_of(&spec.condition, Allow::NOTHING, &[])?;
        let entries = order.iter().map(|&(index, _)| &spec.entries[index]);
        let guards: Vec<_> = entries
            .map(|entry| guard_of(&entry.condition, entry.allow, &entry.holds))
            .collect::<Result<_, Error>>()?;

        let (first, mut ids) =
            (SystemId(self.systems.len()), alloc::vec![SystemId(0); order.len()]);
        for ((index, predecessors), guard) in order.iter().zip(guards) {
            let entry = &spec.entries[*index];
            check_threads(entry, spec.parallel)?;
            ids[*index] =
                self.list(world, &entry.function, entry.name, Place::Pass(node), entry.allow)?;
            self.hold(world, ids[*index], &holds(&entry.holds))?;
            let listed = &mut self.systems[ids[*index].0];
            listed.line.guard = guard;
            listed.after = predecessors.iter().map(|&predecessor| ids[predecessor]).collect();
        }
        Ok(Pass { number, filter: &[], guard, parallel: spec.parallel, first, count: order.len() })
    }

    /// Lists a condition, unless it is among those `known` in this pass.
    fn guard(
        &mut self,
        world: &World,
        condition: &Condition,
        node: NodeId,
        allow: Allow,
        known: &mut Vec<(Identity, SystemId)>,
    ) -> Result<Guard, Error> {
        let Condition { function, identity, expects, .. } = condition;
        let id = if let Some(&(_, id)) = known.iter().find(|(other, _)| other == identity) {
            id
        } else {
            let id =
                self.list(world, function, function.name, Place::Condition(node), condition.allow)?;
            self.systems[id.0].condition = Some(*identity);
            known.push((*identity, id));
            id
        };
        let allowed = &mut self.systems[id.0].line.allow;
        *allowed = allowed.or(allow);
        Ok(Guard { condition: id, expects: *expects })
    }

    fn hold(&mut self, world: &World, reader: SystemId, events: &[TypeKey]) -> Result<(), Error> {
        let listed = &mut self.systems[reader.0];
        for &event in events {
            listed.holds.push(resolve(world, listed.line.name, event, Access::Read)?.0);
        }
        Ok(())
    }

    fn list(
        &mut self,
        world: &World,
        function: &Rc<Function>,
        name: &'static str,
        place: Place,
        allow: Allow,
    ) -> Result<SystemId, Error> {
        let uses = function
            .needs
            .iter()
            .map(|&(key, access)| Ok(Use { slot: resolve(world, name, key, access)?.0, access }));
        let id = SystemId(self.systems.len());
        let first =
            function.identity.map(|identity| *self.first_listings.entry(identity).or_insert(id));
        let line = System {
            allow,
            repeats: first.filter(|&first| first != id),
            ..System::new(name, place, &[])
        };
        let uses = uses.collect::<Result<_, Error>>()?;
        self.systems.push(Listed {
            function: Rc::clone(function),
            condition: None,
            line,
            uses,
            after: Vec::new(),
            holds: Vec::new(),
        });
        Ok(id)
    }
}

/// Finds a parameter's slot. The calls that are later made on it rely on its being of this kind.
fn resolve(
    world: &World,
    user: &str,
    key: TypeKey,
    access: Access,
) -> Result<(SlotId, Kind), Error> {
    let found = world.find(key.id).filter(|(_, kind)| match access {
        Access::Borrow | Access::BorrowMut => !matches!(kind, Kind::Event(_) | Kind::Command(_)),
        Access::Read | Access::Write => matches!(kind, Kind::Event(_)),
        Access::Command => matches!(kind, Kind::Command(_)),
        Access::Request | Access::Transition => matches!(kind, Kind::State(_)),
    });
    found.ok_or_else(|| {
        let (what, methods) = match access {
            Access::Borrow | Access::BorrowMut => ("a resource", "`resource`, `state`, `lend` or `lend_mut`"),
            Access::Read | Access::Write => ("an event", "`event`"),
            Access::Command => ("a command", "`command`"),
            Access::Request | Access::Transition => ("a state", "`state`"),
        };
        let name = key.name;
        let message = format!("`{name}` is not {what} of this loop, but `{user}` uses it as one\nhelp: declare it with the builder's {methods}");
        Error::new(ErrorKind::Undeclared, message)
    })
}

fn resolve_mask(world: &World, TypedMask { state, bits }: TypedMask) -> Result<Mask, Error> {
    let (_, Kind::State(state)) = resolve(world, "a filter or hook", state, Access::Request)?
    else {
        unreachable!()
    };
    Ok(Mask { state: state.id, bits })
}

fn resolve_filter(world: &World, filter: &[TypedMask]) -> Result<Vec<Mask>, Error> {
    filter.iter().map(|&mask| resolve_mask(world, mask)).collect()
}

fn check_threads(entry: &Entry, parallel: bool) -> Result<(), Error> {
    if entry.function.crosses_threads == parallel {
        return Ok(());
    }
    let (name, (pass, constructor)) =
        (entry.name, if parallel { ("parallel", "parallel") } else { ("serial", "new") });
    let message = format!(
        "`{name}` is in a {pass} pass, but was not boxed for one\nhelp: add it as `System::{constructor}({name})`"
    );
    Err(Error::new(ErrorKind::Parameter, message))
}
