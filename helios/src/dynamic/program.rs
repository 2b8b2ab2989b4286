//! A checked plan, turned into the lists that the runner walks.

use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::arguments::Binding;
use super::function::{Function, Shim};
use super::layout::Layout;
use super::{Error, ErrorKind};
use crate::CommitPoint;
use crate::channel::Sight;
use crate::check::{Action, Finding, Shape, Side, explain, explain_declaration};
use crate::condition::{Gate, Rounds};
use crate::plan::{
    self, Access, Guard, Hook, HookId, Kind, Mark, Mask, PhaseId, Place, Plan, Scope, SlotId,
    StepId, StepKind, SystemId,
};

pub(super) struct Program {
    pub(super) startup: Vec<Task>,
    pub(super) hooks: Vec<(Hook, Vec<Task>)>,
    pub(super) flush: Flush,
    pub(super) phases: Vec<Phase>,
    pub(super) frame_end: Chores,
    pub(super) channels: Vec<ChannelPlan>,
    pub(super) side_logs: usize,
    pub(super) warnings: Vec<String>,
}

pub(super) struct Flush {
    /// By tag, with the command's slot.
    pub(super) handlers: Vec<(SlotId, Task)>,
    pub(super) command_capacity: usize,
    pub(super) managers: Vec<Task>,
    pub(super) deliveries: Vec<(SlotId, Vec<Task>)>,
}

pub(super) type Chores = Vec<(SlotId, Action)>;

pub(super) struct Task {
    pub(super) name: &'static str,
    pub(super) shim: Shim,
    pub(super) value: *mut (),
    pub(super) bindings: Box<[Binding]>,
    /// Keeps `value` alive.
    _function: Rc<Function>,
}

pub(super) struct Phase {
    pub(super) name: &'static str,
    pub(super) filter: Vec<Mask>,
    pub(super) max_steps: Option<u32>,
    pub(super) start: Chores,
    pub(super) steps: Vec<Step>,
    pub(super) end: Chores,
}

pub(super) enum Step {
    Pass(Box<Pass>),
    Commit(CommitPoint, Chores),
}

pub(super) struct Pass {
    #[cfg_attr(not(feature = "tracing"), expect(dead_code))]
    pub(super) number: usize,
    /// The phase's and its own.
    pub(super) filter: Vec<Mask>,
    /// Its own condition, and the answer that lets it run.
    pub(super) guard: Option<(Task, bool)>,
    /// Its systems' conditions, each with its gate as a visit begins.
    pub(super) conditions: Vec<(Task, Gate)>,
    pub(super) systems: Vec<Member>,
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub(super) parallel: bool,
    // Scratch, so that a frame allocates nothing.
    pub(super) gates: Vec<Gate>,
    pub(super) rounds: Rounds,
    #[cfg(feature = "parallel")]
    pub(super) jobs: Vec<usize>,
}

pub(super) struct Member {
    pub(super) task: Task,
    /// An index into the pass's conditions, and the answer that lets it run.
    pub(super) guard: Option<(usize, bool)>,
    #[cfg(feature = "parallel")]
    pub(super) group: usize,
    #[cfg(feature = "parallel")]
    pub(super) side_log: Option<usize>,
}

/// What an event's channel must be like, and whose marks it keeps.
pub(super) struct ChannelPlan {
    pub(super) slot: SlotId,
    pub(super) scope: Scope,
    pub(super) shape: Shape,
    pub(super) is_written: bool,
    pub(super) marks: Vec<MarkOwner>,
}

/// What tells a mark from the others across an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MarkOwner {
    Phase(&'static str),
    /// A function, and the position of the parameter.
    Reader(*const Function, usize),
}

impl Program {
    pub(super) fn new(plan: &Plan<'_>, layout: &Layout) -> Result<Self, Error> {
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
            channels: slots().filter_map(|slot| compiler.channel(slot)).collect(),
            side_logs: plan.side_logs(),
            warnings: warnings(plan),
        })
    }
}

fn check(plan: &Plan<'_>) -> Result<(), Error> {
    for slot in (0..plan.blueprint.slots.len()).map(SlotId) {
        if let Some(message) = explain_declaration(plan, slot) {
            return Err(Error::new(ErrorKind::Declaration, message.as_str()));
        }
    }
    for (id, seat) in plan.analysis.seats.iter().enumerate() {
        if let (Some(finding), Some(message)) = (seat.finding, explain(plan, SystemId(id))) {
            let kind = match finding {
                Finding::Parameter(..) => ErrorKind::Parameter,
                Finding::Missed(Side::Writer, ..) => ErrorKind::LostEvents,
                _ => ErrorKind::EmptyReader,
            };
            return Err(Error::new(kind, message.as_str()));
        }
    }
    Ok(())
}

fn warnings(plan: &Plan<'_>) -> Vec<String> {
    let (slots, analysis) = (plan.blueprint.slots, plan.analysis);
    let unread = slots.iter().zip(analysis.traffic).filter(|(_, traffic)| traffic.unread);
    let unread =
        unread.map(|(event, _)| format!("`{}` is written, but nothing reads it", event.name));
    let partly_lost = plan.blueprint.systems.iter().zip(analysis.seats).filter_map(|(system, seat)| {
        let (system, event) = (system.name, slots[seat.partly_lost?.0].name);
        Some(format!(
            "`{system}` can run at several flushes or state changes, and from some of them its `{event}` events reach no reader"
        ))
    });
    unread.chain(partly_lost).collect()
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

    fn channel(&self, slot: SlotId) -> Option<ChannelPlan> {
        let (plan, event) = (self.plan, self.plan.blueprint.event(slot)?);
        let traffic = &plan.analysis.traffic[slot.0];
        // Marks are numbered in the order of their owners.
        let marks = if event.hold {
            let systems = plan.blueprint.systems.iter().zip(&self.layout.systems);
            let readers = systems.flat_map(|(system, listed)| {
                let reads = system
                    .uses
                    .iter()
                    .enumerate()
                    .filter(|(_, used)| used.slot == slot && used.access == Access::Read);
                reads.map(|(position, _)| MarkOwner::Reader(Rc::as_ptr(&listed.function), position))
            });
            readers.collect()
        } else {
            let phases = plan.blueprint.phases.iter().enumerate();
            let marked = phases.filter(|&(id, _)| plan.phase_mark(slot, PhaseId(id)).is_some());
            marked.map(|(_, phase)| MarkOwner::Phase(phase.name)).collect()
        };
        Some(ChannelPlan {
            slot,
            scope: event.scope,
            shape: traffic.shape,
            is_written: traffic.writers.first.is_some(),
            marks,
        })
    }
}

impl ChannelPlan {
    /// For each mark, the one that had the same owner in `earlier`.
    pub(super) fn inherited_marks(&self, earlier: Option<&Self>) -> Vec<Option<Mark>> {
        let mut unclaimed: Vec<_> =
            earlier.iter().flat_map(|earlier| &earlier.marks).map(Some).collect();
        let claim = |owner| {
            let mark = unclaimed.iter().position(|&other| other == Some(owner))?;
            unclaimed[mark] = None;
            Some(Mark(mark))
        };
        self.marks.iter().map(claim).collect()
    }
}
