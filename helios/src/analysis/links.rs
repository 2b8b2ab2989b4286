//! Lists each event's readers and writers, and tells where each of them runs.

use super::Analyser;
use super::sets::Deferred;
use super::tables::{LINK, Link, LinkId};
use crate::analysis::Analysis;
use crate::blueprint::{Access, Kind, NodeId, NodeKind, Place, SystemId};
use crate::util::each;

/// Walks a [`LinkList`](super::tables::LinkList) of links.
macro_rules! each_link {
    ($link:ident in $analysis:expr, $list:expr => $body:block) => {{
        let mut next = $list.first;
        while let Some(id) = next {
            let $link = $analysis.links[id.0];
            next = $link.next;
            $body
        }
    }};
}

/// Walks the nodes at which a system can run.
macro_rules! each_site {
    ($node:ident in $analysis:expr, $system:expr => $body:block) => {{
        let mut next = $analysis.first_site($system, 0);
        while let Some($node) = next {
            next = $analysis.first_site($system, $node.0 + 1);
            $body
        }
    }};
}

pub(crate) use {each_link, each_site};

impl Analyser<'_> {
    pub(crate) const fn link_events(&mut self) {
        let mut id = 0;
        each!(index in 0, self.blueprint.systems.len() => {
            let system = &self.blueprint.systems[index];
            if let Place::Listener(event) = system.place {
                self.slots[event.0].has_listeners = true;
            }
            each!(parameter in system.uses => {
                let list = match (parameter.access, system.place) {
                    (Access::Read, Place::Pass(_) | Place::Condition(_)) => {
                        &mut self.slots[parameter.slot.0].readers
                    }
                    (Access::Write, _) => &mut self.slots[parameter.slot.0].writers,
                    (Access::Command, Place::Handler(_)) => {
                        self.slots[parameter.slot.0].chained = true;
                        continue;
                    }
                    (Access::Borrow | Access::BorrowMut | Access::Read | Access::Command | Access::Request | Access::Transition
                        | Access::Share | Access::Claim | Access::ClaimMut | Access::Has | Access::Lacks, _) => continue,
                };
                let is_held = matches!(parameter.access, Access::Read) && self.blueprint.is_held(SystemId(index), parameter.slot);
                self.links[id] = Link { system: SystemId(index), is_held, ..LINK };
                match list.last {
                    Some(tail) => self.links[tail.0].next = Some(LinkId(id)),
                    None => list.first = Some(LinkId(id)),
                }
                list.last = Some(LinkId(id));
                id += 1;
            });
        });
    }
}

impl Analysis<'_> {
    /// The first node from `from` on at which `system` can run.
    pub(crate) const fn first_site(&self, system: SystemId, from: usize) -> Option<NodeId> {
        let trigger = match self.blueprint.systems[system.0].place {
            Place::Pass(node) | Place::Condition(node) => {
                return if node.0 >= from { Some(node) } else { None };
            }
            Place::Startup => return if from == 0 { Some(NodeId(0)) } else { None },
            // No reader follows shutdown, so what it pushes is not traced.
            Place::Listener(_) | Place::Shutdown => return None,
            Place::Manager => None,
            Place::Hook(hook) => Some(Deferred::state(self.blueprint.hooks[hook.0].mask.state)),
            Place::Handler(slot) => match self.blueprint.slots[slot.0].kind {
                Kind::Command(command) => Some(Deferred::command(command.tag)),
                _ => return None,
            },
        };
        each!(node in from, self.blueprint.nodes.len() => {
            if let NodeKind::Pass(_) = self.blueprint.nodes[node].kind {
                continue;
            }
            let facts = &self.nodes[node];
            let runs = match trigger {
                Some(trigger) => facts.runs.overlaps(trigger),
                None => facts.runs_managers,
            };
            if runs {
                return Some(NodeId(node));
            }
        });
        None
    }

    /// The pass of a linked reader.
    pub(crate) const fn read_at(&self, reader: SystemId) -> NodeId {
        match self.blueprint.systems[reader.0].place.pass() {
            Some(node) => node,
            None => unreachable!(),
        }
    }
}
