//! Resolves a schedule against the world, into the tables that a [`Blueprint`] borrows.

mod resolve;

use alloc::rc::Rc;
use alloc::vec::Vec;

use rustc_hash::FxHashMap;

use super::Error;
use super::condition::{Condition, Leaf};
use super::function::Identity;
use super::function::{Function, Need};
use super::labels::Labels;
use super::mask::TypedMask;
use super::ordering::{Crossing, check_phases, run_order};
use super::schedule::{NodeSpec, PassSpec, PhaseSpec, Schedule, all_passes};
use super::world::World;
use crate::analysis::Analysis;
use crate::analysis::OwnedTables;
use crate::blueprint::{
    Access, Allow, Blueprint, Guard, Hook, Kind, Mask, Node, NodeId, NodeKind, Pass, Phase,
    PhaseId, Place, Plugins, Slot, SlotId, System, SystemId, Term, Use,
};
use crate::param::TypeKey;
use resolve::{check_combination, check_threads, resolve, resolve_filter, resolve_mask};

/// Each list that a plan's line borrows is beside that line, where it is left empty.
pub(super) struct Layout {
    name: &'static str,
    phases: Vec<(Phase<'static>, Vec<Mask>)>,
    nodes: Vec<(Node<'static>, PassLists)>,
    hooks: Vec<Hook>,
    pub(super) systems: Vec<Listed>,
    pub(super) crossings: Vec<Crossing>,
    /// What phases and passes hold, whether or not they have a system yet.
    pub(super) holds: Vec<SlotId>,
    /// The world's, with each event's states.
    pub(super) slots: Vec<Slot>,
    first_listings: FxHashMap<Identity, SystemId>,
    plugins: Plugins<'static>,
    no_alloc: bool,
    pub(super) parents: &'static [Option<Mask>],
}

pub(super) struct Listed {
    pub(super) function: Rc<Function>,
    /// For a condition, what tells it from the others.
    pub(super) condition: Option<Identity>,
    line: System<'static>,
    uses: Vec<Use>,
    after: Vec<SystemId>,
    holds: Vec<SlotId>,
    guard: Vec<Term>,
    pub(super) resets: Vec<Mask>,
}

#[derive(Default)]
struct PassLists {
    filter: Vec<Mask>,
    guard: Vec<Term>,
}

/// The `hold` and `reset` of a phase, a pass or an entry.
type Options<'a> = (&'a [TypeKey], &'a [TypedMask]);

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
            plugins: schedule.plugins,
            no_alloc: schedule.no_alloc,
            parents: schedule.parents,
            phases: Vec::new(),
            nodes: Vec::new(),
            hooks,
            systems: Vec::new(),
            crossings: Vec::new(),
            holds: Vec::new(),
        };
        for (place, entry) in &schedule.outside {
            let id = layout.list(world, &entry.function, entry.name, *place, entry.allow)?;
            layout.apply(world, id, &[(&entry.holds, &entry.resets)])?;
        }
        layout.add_node(NodeKind::Startup);
        layout.add_node(NodeKind::FrameStart);
        let passes = all_passes(&schedule.phases);
        let (mut labels, mut passes_before) = (Labels::new(&passes), 0);
        for phase in &schedule.phases {
            layout.add_phase(world, phase, &mut labels, passes_before)?;
            passes_before += phase.passes().count();
        }
        layout
            .nodes
            .push((Node { phase: PhaseId(0), kind: NodeKind::FrameEnd }, PassLists::default()));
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
        let nodes = self.nodes.iter().map(|(node, lists)| match node.kind {
            NodeKind::Pass(pass) => Node {
                kind: NodeKind::Pass(Pass {
                    filter: &lists.filter,
                    guard: guard(&lists.guard),
                    ..pass
                }),
                ..*node
            },
            _ => *node,
        });
        let systems = self.systems.iter().map(|listed| System {
            uses: &listed.uses,
            after: &listed.after,
            holds: &listed.holds,
            resets: if listed.line.locals == 0 { &[] } else { &listed.resets },
            guard: guard(&listed.guard),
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
            plugins: self.plugins,
            no_alloc: self.no_alloc,
            parents: self.parents,
        };
        let mut tables = OwnedTables::new(blueprint);
        for &event in ever_pushed {
            tables.assume_pushed_anywhere(event);
        }
        look(tables.analysis(blueprint))
    }

    /// Adds a node to the phase that is being laid out.
    fn add_node(&mut self, kind: NodeKind<'static>) -> NodeId {
        self.nodes.push((Node { phase: PhaseId(self.phases.len()), kind }, PassLists::default()));
        NodeId(self.nodes.len() - 1)
    }

    fn add_phase(
        &mut self,
        world: &World,
        spec: &PhaseSpec,
        labels: &mut Labels<'_>,
        passes_before: usize,
    ) -> Result<(), Error> {
        // Even where no system would take them over.
        for &event in spec.holds.iter().chain(spec.passes().flat_map(|pass| &pass.holds)) {
            self.holds.push(resolve(world, spec.name, event, Access::Read)?.0);
        }
        for resets in spec.passes().map(|pass| &pass.resets).chain([&spec.resets]) {
            resolve_filter(world, resets)?;
        }
        let start = self.add_node(NodeKind::PhaseStart);
        let mut number = 0;
        for node in &spec.nodes {
            match node {
                NodeSpec::Commit(flags) => self.add_node(NodeKind::Commit(*flags)),
                NodeSpec::Pass(pass) => {
                    let order = run_order(labels, passes_before + number)?;
                    self.crossings.extend(order.crossings);
                    number += 1;
                    self.add_pass(world, pass, (&spec.holds, &spec.resets), number, &order.entries)?
                }
            };
        }
        if spec.fixed.is_some() {
            self.add_node(NodeKind::StepEnd);
        }
        let (max_steps, end) =
            (spec.fixed.map(|fixed| fixed.max_steps), self.add_node(NodeKind::PhaseEnd));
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
        of_phase: Options<'_>,
        number: usize,
        order: &[(usize, Vec<usize>)],
    ) -> Result<NodeId, Error> {
        let (node, mut known) = (NodeId(self.nodes.len()), FxHashMap::default());
        let of_pass: Options<'_> = (&spec.holds, &spec.resets);
        let mut guard_of = |condition: Option<&Condition>, allow, own: Options<'_>| {
            let terms = condition.map_or(&[][..], |condition| &condition.terms);
            check_combination(terms)?;
            let mut add = |leaf: &Leaf| {
                let id = self.condition(world, leaf, node, allow, &mut known)?;
                self.apply(world, id, &[of_phase, of_pass, own, (&leaf.holds, &leaf.resets)])
                    .map(|()| id)
            };
            terms.iter().map(|term| term.try_map(&mut add)).collect::<Result<Vec<_>, Error>>()
        };
        let guard = guard_of(spec.condition.as_ref(), Allow::NOTHING, Options::default())?;
        let entries = order.iter().map(|&(index, _)| &spec.entries[index]);
        let guards: Vec<_> = entries
            .map(|entry| {
                guard_of(entry.condition.as_ref(), entry.allow, (&entry.holds, &entry.resets))
            })
            .collect::<Result<_, _>>()?;

        let (first, mut ids) =
            (SystemId(self.systems.len()), alloc::vec![SystemId(0); order.len()]);
        for ((index, predecessors), guard) in order.iter().zip(guards) {
            let entry = &spec.entries[*index];
            check_threads(entry, spec.parallel)?;
            ids[*index] =
                self.list(world, &entry.function, entry.name, Place::Pass(node), entry.allow)?;
            self.apply(world, ids[*index], &[of_phase, of_pass, (&entry.holds, &entry.resets)])?;
            let listed = &mut self.systems[ids[*index].0];
            listed.guard = guard;
            listed.after = predecessors.iter().map(|&predecessor| ids[predecessor]).collect();
        }
        let (parallel, count) = (spec.parallel, order.len());
        self.add_node(NodeKind::Pass(Pass {
            number,
            filter: &[],
            guard: None,
            parallel,
            first,
            count,
        }));
        self.nodes[node.0].1 = PassLists { filter: resolve_filter(world, &spec.filter)?, guard };
        Ok(node)
    }

    /// Lists a condition, unless it is among those `known` in this pass.
    fn condition(
        &mut self,
        world: &World,
        Leaf { function, identity, allow: own, .. }: &Leaf,
        node: NodeId,
        allow: Allow,
        known: &mut FxHashMap<Identity, SystemId>,
    ) -> Result<SystemId, Error> {
        if !known.contains_key(identity) {
            let id = self.list(world, function, function.name, Place::Condition(node), *own)?;
            self.systems[id.0].condition = Some(*identity);
            known.insert(*identity, id);
        }
        let allowed = &mut self.systems[known[identity].0].line.allow;
        *allowed = allowed.or(allow);
        Ok(known[identity])
    }

    fn apply(&mut self, world: &World, id: SystemId, options: &[Options<'_>]) -> Result<(), Error> {
        let listed = &mut self.systems[id.0];
        for &(holds, resets) in options {
            for &event in holds {
                listed.holds.push(resolve(world, listed.line.name, event, Access::Read)?.0);
            }
            listed.resets.extend(resolve_filter(world, resets)?);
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
        let uses = function.needs.iter().filter_map(|need| match *need {
            Need::Declared(key, access) => {
                Some(resolve(world, name, key, access).map(|(slot, _)| Use { slot, access }))
            }
            Need::Local(_) => None,
        });
        let id = SystemId(self.systems.len());
        let first =
            function.identity.map(|identity| *self.first_listings.entry(identity).or_insert(id));
        let line = System {
            allow,
            locals: function.needs.iter().filter(|need| matches!(need, Need::Local(_))).count(),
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
            guard: Vec::new(),
            resets: Vec::new(),
        });
        Ok(id)
    }
}

fn guard(terms: &[Term]) -> Option<Guard<'_>> {
    (!terms.is_empty()).then_some(Guard(terms))
}
