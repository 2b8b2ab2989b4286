//! Makes a [`Program`] from a plan.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::findings::{check, warnings};
use super::{ChannelPlan, Chores, Flush, Member, Pass, Phase, Program, Step, Task};
use crate::channel::Sight;
use crate::condition::{Gate, Rounds};
use crate::dynamic::Error;
use crate::dynamic::arguments::Binding;
use crate::dynamic::layout::Layout;
use crate::plan::{
    self, Access, Guard, HookId, Kind, Place, Plan, Scope, SlotId, StepId, StepKind, SystemId,
};

impl Program {
    pub(in crate::dynamic) fn new(plan: &Plan<'_>, layout: &Layout) -> Result<Self, Error> {
        check(plan)?;
        let compiler = Compiler { plan, layout };
        let blueprint = plan.blueprint;
        let slots = || (0..blueprint.slots.len()).map(SlotId);
        let is_immediate = |&slot: &SlotId| {
            blueprint.event(slot).is_some_and(|event| event.scope == Scope::Immediate)
        };
        let handlers = slots().flat_map(|slot| {
            compiler.tasks(Place::Handler(slot)).into_iter().map(move |task| (slot, task))
        });
        let hooks = blueprint.hooks.iter().enumerate();
        Ok(Self {
            startup: compiler.tasks(Place::Startup),
            hooks: hooks
                .map(|(id, &hook)| (hook, compiler.tasks(Place::Hook(HookId(id)))))
                .collect(),
            flush: Flush {
                handlers: handlers.collect(),
                command_capacity: plan.command_capacity(),
                managers: compiler.tasks(Place::Manager),
                deliveries: slots()
                    .filter(is_immediate)
                    .map(|slot| (slot, compiler.tasks(Place::Listener(slot))))
                    .collect(),
            },
            phases: blueprint.phases.iter().map(|phase| compiler.phase(phase)).collect(),
            frame_end: compiler.chores(StepId(blueprint.steps.len() - 1)),
            channels: slots().filter_map(|slot| ChannelPlan::new(plan, layout, slot)).collect(),
            side_logs: plan.side_logs(),
            warnings: warnings(plan),
        })
    }
}

struct Compiler<'a> {
    plan: &'a Plan<'a>,
    layout: &'a Layout,
}

impl Compiler<'_> {
    fn tasks(&self, place: Place) -> Vec<Task> {
        self.plan.systems_in(place).map(|id| self.task(id)).collect()
    }

    fn task(&self, id: SystemId) -> Task {
        let (system, function) =
            (&self.plan.blueprint.systems[id.0], Rc::clone(&self.layout.systems[id.0].function));
        let mut held = self.plan.held_marks(id).iter();
        let bindings = system.uses.iter().map(|used| {
            let binding = Binding::to(used.slot);
            match self.plan.blueprint.slots[used.slot.0].kind {
                Kind::State(state) => Binding { state: state.id, ..binding },
                Kind::Command(command) => {
                    Binding { tag: command.tag, overflow: command.overflow, ..binding }
                }
                Kind::Event(event) if used.access == Access::Write => {
                    Binding { overflow: event.overflow, ..binding }
                }
                Kind::Event(event) if event.hold => Binding {
                    sight: Sight::Since(*held.next().expect("each held reader has a mark")),
                    ..binding
                },
                Kind::Event(_) if self.plan.analysis.traffic[used.slot.0].shape.waits => {
                    Binding { sight: Sight::View, ..binding }
                }
                _ => binding,
            }
        });
        let (shim, value) = (function.shim, function.value.as_ptr().cast());
        Task { name: system.name, shim, value, bindings: bindings.collect(), _function: function }
    }

    fn chores(&self, step: StepId) -> Chores {
        let slots = (0..self.plan.blueprint.slots.len()).map(SlotId);
        slots.filter_map(|slot| Some((slot, self.plan.action(step, slot)?))).collect()
    }

    fn phase(&self, phase: &plan::Phase<'_>) -> Phase {
        let steps = (phase.start.0..phase.end.0).filter_map(|step| {
            match self.plan.blueprint.steps[step].kind {
                StepKind::Pass(pass) => Some(Step::Pass(Box::new(self.pass(phase, &pass)))),
                StepKind::Commit(flags) => Some(Step::Commit(flags, self.chores(StepId(step)))),
                _ => None,
            }
        });
        let (start, end) = (self.chores(phase.start), self.chores(phase.end));
        Phase {
            name: phase.name,
            filter: phase.filter.to_vec(),
            max_steps: phase.max_steps,
            start,
            steps: steps.collect(),
            end,
        }
    }

    fn pass(&self, phase: &plan::Phase<'_>, pass: &plan::Pass<'_>) -> Pass {
        let mut conditions = Vec::new();
        let mut index_of = |condition: SystemId| {
            conditions.iter().position(|&known| known == condition).unwrap_or_else(|| {
                conditions.push(condition);
                conditions.len() - 1
            })
        };
        let systems = pass.systems().map(|id| Member {
            task: self.task(SystemId(id)),
            guard: self.plan.blueprint.systems[id]
                .guard
                .map(|guard| (index_of(guard.condition), guard.expects)),
            #[cfg(feature = "parallel")]
            group: self.plan.analysis.seats[id].group,
            #[cfg(feature = "parallel")]
            side_log: self.plan.analysis.seats[id].side_log,
        });
        let systems: Vec<_> = systems.collect();
        let gate = |id| match pass.guard {
            Some(guard) if guard.condition == id => Gate::ALREADY_EVALUATED,
            _ => Gate::NEW,
        };
        Pass {
            number: pass.number,
            filter: [phase.filter, pass.filter].concat(),
            guard: pass.guard.map(|Guard { condition, expects }| (self.task(condition), expects)),
            gates: alloc::vec![Gate::NEW; conditions.len()],
            conditions: conditions.into_iter().map(|id| (self.task(id), gate(id))).collect(),
            #[cfg(feature = "parallel")]
            jobs: alloc::vec![0; systems.len()],
            systems,
            parallel: pass.parallel,
            rounds: Rounds::FIRST,
        }
    }
}
