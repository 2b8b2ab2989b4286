//! Splits each parallel pass into groups of systems that may run at once.
//!
//! A system joins the first group after those of all earlier systems that it conflicts with, so
//! every conflicting pair keeps its serial order.

use crate::analysis::Analyser;
use crate::analysis::Analysis;
use crate::blueprint::{Access, Kind, NodeKind, Pass, Use};
use crate::channel::Layout;
use crate::util::each;

/// How a parameter holds its slot against other systems.
#[derive(Clone, Copy)]
enum Claim {
    /// It reads what no system can change: visible events, or the current state.
    None,
    Shared,
    Exclusive,
}

impl Analyser<'_> {
    pub(crate) const fn group_parallel_passes(&mut self) {
        each!(node in self.blueprint.nodes => {
            if let NodeKind::Pass(pass @ Pass { parallel: true, .. }) = &node.kind {
                self.group(pass);
            }
        });
    }

    const fn group(&mut self, pass: &Pass<'_>) {
        let systems = pass.systems();
        each!(index in systems.start, systems.end => {
            each!(parameter in self.blueprint.systems[index].uses => {
                self.slots[parameter.slot.0].free_from = (0, 0);
            });
        });
        let mut side_logs = 0;
        each!(index in systems.start, systems.end => {
            let system = &self.blueprint.systems[index];
            let mut group = 0;
            each!(earlier in system.after => { group = max(group, self.systems[earlier.0].group + 1) });
            each!(parameter in system.uses => {
                let (shared, exclusive) = self.slots[parameter.slot.0].free_from;
                match self.claim(*parameter) {
                    Claim::None => {}
                    Claim::Shared => group = max(group, shared),
                    Claim::Exclusive => group = max(group, exclusive),
                }
            });
            self.systems[index].group = group;
            each!(parameter in system.uses => {
                let claim = self.claim(*parameter);
                let free_from = &mut self.slots[parameter.slot.0].free_from;
                match claim {
                    Claim::None => {}
                    Claim::Shared => free_from.1 = max(free_from.1, group + 1),
                    Claim::Exclusive => *free_from = (group + 1, group + 1),
                }
                if let (Access::Command, None) = (parameter.access, self.systems[index].side_log) {
                    self.systems[index].side_log = Some(side_logs);
                    side_logs += 1;
                }
            });
        });
    }

    const fn claim(&self, parameter: Use) -> Claim {
        match (parameter.access, &self.blueprint.slots[parameter.slot.0].kind) {
            (Access::Read, _) => match self.slots[parameter.slot.0].shape.layout {
                Layout::Batches => Claim::None,
                Layout::Log => Claim::Shared,
                // The first reader moves the events.
                Layout::StagedLog => Claim::Exclusive,
            },
            (Access::Transition, _) | (Access::Borrow, Kind::State(_)) => Claim::None,
            (Access::Borrow, _) => Claim::Shared,
            (Access::BorrowMut | Access::Write | Access::Command | Access::Request, _) => {
                Claim::Exclusive
            }
        }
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

    /// The most side logs that one pass needs. A serial build needs none.
    pub(crate) const fn side_logs(&self) -> usize {
        let mut count = 0;
        if cfg!(feature = "parallel") {
            each!(facts in self.systems => {
                if let Some(log) = facts.side_log {
                    count = max(count, log + 1);
                }
            });
        }
        count
    }
}

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
