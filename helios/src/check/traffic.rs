//! Lists each event's readers and writers, and tells where each of them runs.

use super::Checker;
use super::sets::Waiting;
use super::tables::{Link, LinkId};
use crate::each::each;
use crate::plan::{Access, Kind, Place, Plan, StepId, StepKind, SystemId};

/// Walks a [`Chain`](super::tables::Chain) of links.
macro_rules! each_link {
    ($link:ident in $plan:expr, $chain:expr => $body:block) => {{
        let mut next = $chain.first;
        while let Some(id) = next {
            let $link = $plan.analysis.links[id.0];
            next = $link.next;
            $body
        }
    }};
}

/// Walks the steps at which a system can run.
macro_rules! each_site {
    ($step:ident in $plan:expr, $system:expr => $body:block) => {{
        let mut next = $plan.first_site($system, 0);
        while let Some($step) = next {
            next = $plan.first_site($system, $step.0 + 1);
            $body
        }
    }};
}

pub(super) use {each_link, each_site};

impl Checker<'_> {
    pub(super) const fn link_traffic(&mut self) {
        let mut id = 0;
        each!(index in 0, self.blueprint.systems.len() => {
            let system = &self.blueprint.systems[index];
            if let Place::Listener(event) = system.place {
                self.traffic[event.0].has_listeners = true;
            }
            each!(parameter in system.uses => {
                let chain = match (parameter.access, system.place) {
                    (Access::Read, Place::Pass(_) | Place::Condition(_)) => {
                        &mut self.traffic[parameter.slot.0].readers
                    }
                    (Access::Write, _) => &mut self.traffic[parameter.slot.0].writers,
                    (Access::Command, Place::Handler(_)) => {
                        self.traffic[parameter.slot.0].chained = true;
                        continue;
                    }
                    _ => continue,
                };
                self.links[id] = Link { system: SystemId(index), next: None, mark: None };
                match chain.last {
                    Some(last) => self.links[last.0].next = Some(LinkId(id)),
                    None => chain.first = Some(LinkId(id)),
                }
                chain.last = Some(LinkId(id));
                id += 1;
            });
        });
    }
}

impl Plan<'_> {
    /// The first step from `from` on at which `system` can run.
    pub(super) const fn first_site(&self, system: SystemId, from: usize) -> Option<StepId> {
        let trigger = match self.blueprint.systems[system.0].place {
            Place::Pass(step) | Place::Condition(step) => {
                return if step.0 >= from { Some(step) } else { None };
            }
            Place::Startup => return if from == 0 { Some(StepId(0)) } else { None },
            Place::Listener(_) => return None,
            Place::Manager => None,
            Place::Hook(hook) => Some(Waiting::state(self.blueprint.hooks[hook.0].mask.state)),
            Place::Handler(slot) => match self.blueprint.slots[slot.0].kind {
                Kind::Command(command) => Some(Waiting::command(command.tag)),
                _ => return None,
            },
        };
        each!(step in from, self.blueprint.steps.len() => {
            if let StepKind::Pass(_) = self.blueprint.steps[step].kind {
                continue;
            }
            let moment = &self.analysis.moments[step];
            let runs = match trigger {
                Some(trigger) => moment.runs.overlaps(trigger),
                None => moment.runs_managers,
            };
            if runs {
                return Some(StepId(step));
            }
        });
        None
    }

    /// The pass of a linked reader.
    pub(super) const fn read_at(&self, reader: SystemId) -> StepId {
        match self.blueprint.systems[reader.0].place.pass() {
            Some(step) => step,
            None => unreachable!(),
        }
    }
}
