//! Works out which systems of a parallel pass wait for which.
//!
//! A system waits, directly or through others, for every earlier one that it conflicts with, so
//! each such pair keeps its serial order. A group is the systems at one depth of that graph. Groups
//! are for showing the plan: no system waits for a whole group.

use crate::analysis::disjoint::claims_meet;
use crate::analysis::tables::{Edge, EdgeId};
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::{Access, Blueprint, Kind, NodeKind, Pass, Slot, SystemId, Use};
use crate::util::each;

/// The length of a loop's table of edges: two for each parameter in a parallel pass, and one for
/// each constraint and each pair of systems whose claims are compared.
pub const fn count_edges(blueprint: &Blueprint<'_>) -> usize {
    let mut count = 0;
    each!(node in blueprint.nodes => {
        if let NodeKind::Pass(pass @ Pass { parallel: true, .. }) = &node.kind {
            each!(index in pass.systems().start, pass.systems().end => {
                let system = &blueprint.systems[index];
                count += 2 * system.uses.len() + system.after.len();
            });
            if compares_claims(blueprint, pass) {
                count += pass.count * (pass.count - 1) / 2;
            }
        }
    });
    count
}

/// Whether some claims in the pass may be disjoint. Otherwise it is enough to order each system after
/// the last one that took a part alone, which needs no comparison of pairs.
const fn compares_claims(blueprint: &Blueprint<'_>, pass: &Pass<'_>) -> bool {
    each!(index in pass.systems().start, pass.systems().end => {
        each!(parameter in blueprint.systems[index].uses => {
            if let Access::Lacks = parameter.access {
                return true;
            }
        });
    });
    false
}

/// How a parameter holds its slot against other systems.
#[derive(Clone, Copy)]
enum Claim {
    /// It reads what no system can change: visible events, or the current state.
    None,
    Shared,
    Exclusive,
}

#[derive(Clone, Copy)]
enum Sweep {
    Forwards,
    Backwards,
}

impl Analyser<'_> {
    pub(crate) const fn group_parallel_passes(&mut self) {
        let mut edges = 0;
        each!(node in self.blueprint.nodes => {
            if let NodeKind::Pass(pass @ Pass { parallel: true, .. }) = &node.kind {
                self.find_divided(pass);
                self.connect(pass, Sweep::Forwards, &mut edges);
                self.connect(pass, Sweep::Backwards, &mut edges);
                self.group(pass);
            }
        });
    }

    /// Marks the resources that some systems borrow part by part.
    const fn find_divided(&mut self, pass: &Pass<'_>) {
        // The slots of parts come after all others.
        let mut slots = self.blueprint.slots;
        while let [rest @ .., Slot { kind: Kind::Part(whole), .. }] = slots {
            self.slots[whole.0].is_divided = true;
            slots = rest;
        }
        each!(index in pass.systems().start, pass.systems().end => {
            each!(parameter in self.blueprint.systems[index].uses => {
                self.slots[parameter.slot.0].is_divided |= matches!(parameter.access, Access::Share);
            });
        });
    }

    /// Going forwards, a system that shares a slot follows the last one that took it alone. Going
    /// backwards, a system with any claim precedes the next one that does.
    const fn connect(&mut self, pass: &Pass<'_>, sweep: Sweep, edges: &mut usize) {
        let (systems, compares) = (pass.systems(), compares_claims(&self.blueprint, pass));
        each!(index in systems.start, systems.end => {
            each!(parameter in self.blueprint.systems[index].uses => {
                self.slots[parameter.slot.0].taken_by = None;
            });
        });
        each!(step in 0, pass.count => {
            let id = SystemId(match sweep {
                Sweep::Forwards => systems.start + step,
                Sweep::Backwards => systems.end - 1 - step,
            });
            let system = &self.blueprint.systems[id.0];
            if let Sweep::Forwards = sweep {
                each!(earlier in system.after => { self.add_edge(*earlier, id, edges) });
                each!(earlier in systems.start, if compares { id.0 } else { systems.start } => {
                    if claims_meet(self.blueprint.systems[earlier].uses, system.uses) {
                        self.add_edge(SystemId(earlier), id, edges);
                    }
                });
            }
            each!(parameter in system.uses => {
                match (self.slots[parameter.slot.0].taken_by, sweep, self.claim(*parameter, compares)) {
                    (Some(earlier), Sweep::Forwards, Claim::Shared) => self.add_edge(earlier, id, edges),
                    (Some(later), Sweep::Backwards, Claim::Shared | Claim::Exclusive) => self.add_edge(id, later, edges),
                    (None, ..) | (_, _, Claim::None) | (_, Sweep::Forwards, Claim::Exclusive) => {}
                }
            });
            each!(parameter in system.uses => {
                if let Claim::Exclusive = self.claim(*parameter, compares) {
                    self.slots[parameter.slot.0].taken_by = Some(id);
                }
            });
        });
    }

    const fn add_edge(&mut self, from: SystemId, to: SystemId, edges: &mut usize) {
        self.edges[*edges] = Edge { to, next: self.systems[from.0].successors };
        self.systems[from.0].successors = Some(EdgeId(*edges));
        self.systems[to.0].predecessors += 1;
        *edges += 1;
    }

    /// Gives each system its depth in the graph, and a side log if it pushes commands.
    const fn group(&mut self, pass: &Pass<'_>) {
        let mut side_logs = 0;
        each!(index in pass.systems().start, pass.systems().end => {
            let mut next = self.systems[index].successors;
            while let Some(EdgeId(edge)) = next {
                let later = self.edges[edge].to.0;
                self.systems[later].group = max(self.systems[later].group, self.systems[index].group + 1);
                next = self.edges[edge].next;
            }
            each!(parameter in self.blueprint.systems[index].uses => {
                if let (Access::Command, None) = (parameter.access, self.systems[index].side_log) {
                    self.systems[index].side_log = Some(side_logs);
                    side_logs += 1;
                }
            });
        });
    }

    const fn claim(&self, parameter: Use, compares_claims: bool) -> Claim {
        match (parameter.access, &self.blueprint.slots[parameter.slot.0].kind) {
            (Access::Read, _) => match &self.slots[parameter.slot.0].shape {
                shape if shape.has_one_buffer => Claim::Shared,
                // The first reader of a stream that has two buffers moves the events between them.
                shape if shape.is_stream() => Claim::Exclusive,
                _ => Claim::None,
            },
            (Access::Claim | Access::ClaimMut, _) if compares_claims => Claim::None,
            (Access::Transition | Access::Has | Access::Lacks, _)
            | (Access::Borrow, Kind::State(_)) => Claim::None,
            // A system that borrows a whole store can change any of its parts through `&`.
            (Access::Borrow, _) if self.slots[parameter.slot.0].is_divided => Claim::Exclusive,
            (Access::Borrow | Access::Share | Access::Claim, _) => Claim::Shared,
            (
                Access::BorrowMut
                | Access::ClaimMut
                | Access::Write
                | Access::Command
                | Access::Request,
                _,
            ) => Claim::Exclusive,
        }
    }
}

/// The graph of one parallel pass. Its systems are numbered from 0.
#[cfg(feature = "parallel")]
#[derive(Clone, Copy)]
pub(crate) struct Dependencies<'a> {
    first: usize,
    systems: &'a [crate::analysis::tables::SystemFacts],
    edges: &'a [Edge],
}

#[cfg(feature = "parallel")]
impl Dependencies<'_> {
    /// How often the system occurs among the successors of the others.
    pub(crate) fn predecessors(self, system: usize) -> usize {
        self.systems[system].predecessors
    }

    pub(crate) fn successors(self, system: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(self.systems[system].successors, |edge| self.edges[edge.0].next)
            .map(move |edge| self.edges[edge.0].to.0 - self.first)
    }

    pub(crate) fn side_logs(self) -> impl Iterator<Item = usize> {
        self.systems.iter().filter_map(|facts| facts.side_log)
    }
}

#[cfg(feature = "parallel")]
impl<'a> Analysis<'a> {
    /// For the parallel pass of the `count` systems from `first` on.
    pub(crate) const fn dependencies(&self, first: usize, count: usize) -> Dependencies<'a> {
        let systems = self.systems.split_at(first).1.split_at(count).0;
        Dependencies { first, systems, edges: self.edges }
    }
}

impl Analysis<'_> {
    pub(crate) const fn group_count(&self, pass: &Pass<'_>) -> usize {
        let (systems, mut count) = (pass.systems(), 0);
        each!(index in systems.start, systems.end => {
            count = max(count, self.systems[index].group + 1);
        });
        count
    }
}

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
