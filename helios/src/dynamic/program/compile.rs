//! Makes a [`Program`] from a plan.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use rustc_hash::FxHashMap;

use super::channels::Listing;
use super::findings::{check, warnings};
use super::locals::{BoxedLocal, Locals};
use super::{
    Actions, ChannelPlan, Flush, Guards, Member, Node, Outside, Pass, Phase, Program, Task,
};
use crate::analysis::{Analysis, Occasion};
use crate::binding::Binding;
use crate::blueprint::{
    self, Access, HookId, Kind, NodeId, NodeKind, Place, Scope, SlotId, SystemId,
};
use crate::channel::Selection;
use crate::channel::Waiter;
use crate::dynamic::Error;
use crate::dynamic::function::Need;
use crate::dynamic::layout::Layout;
use crate::frame::Rounds;
use crate::time::StepLimit;

impl Program {
    pub(in crate::dynamic) fn new(
        analysis: &Analysis<'_>,
        layout: &Layout,
        earlier: Option<&Self>,
    ) -> Result<Self, Error> {
        check(analysis, layout)?;
        let known: FxHashMap<_, _> = earlier
            .iter()
            .flat_map(|program| &program.outside.locals)
            .map(|(listing, locals)| (*listing, &locals.values))
            .collect();
        let locals = layout.systems.iter().enumerate().map(|(id, listed)| {
            let kinds = listed.function.needs.iter().filter_map(|need| match *need {
                Need::Local(kind) => Some(kind),
                Need::Declared(..) => None,
            });
            kinds.clone().next()?;
            let listing = Listing::of(analysis, layout, SystemId(id));
            let values = known
                .get(&listing)
                .map_or_else(|| kinds.map(BoxedLocal::new).collect(), |&values| Rc::clone(values));
            Some((listing, Locals { values, resets: listed.resets.clone() }))
        });
        let locals: Vec<_> = locals.collect();
        let compiler = Compiler { analysis, layout, locals: &locals };
        let blueprint = analysis.blueprint;
        let slots = || (0..blueprint.slots.len()).map(SlotId);
        let is_immediate = |&slot: &SlotId| {
            blueprint.event(slot).is_some_and(|event| event.scope == Scope::Immediate)
        };
        let handlers = slots().flat_map(|slot| {
            compiler.tasks(Place::Handler(slot)).into_iter().map(move |task| (slot, task))
        });
        let hooks = blueprint.hooks.iter().enumerate();
        let mut waiters = alloc::vec![Waiter::Phase(""); analysis.cursor_count()];
        analysis.name_waiters(&mut waiters);
        let mut outside = Outside {
            locals: Vec::new(),
            startup: compiler.tasks(Place::Startup),
            shutdown: compiler.tasks(Place::Shutdown),
            show_host: compiler.actions(Occasion::Reached, NodeId::STARTUP),
            within: slots()
                .filter_map(|slot| Some((slot, blueprint.event(slot)?.within?)))
                .collect(),
            hooks: hooks
                .map(|(id, &hook)| (hook, compiler.tasks(Place::Hook(HookId(id)))))
                .collect(),
            flush: Flush {
                handlers: handlers.collect(),
                command_capacity: analysis.command_capacity(),
                managers: compiler.tasks(Place::Manager),
                deliveries: slots()
                    .filter(is_immediate)
                    .map(|slot| (slot, compiler.tasks(Place::Listener(slot))))
                    .collect(),
            },
            parents: layout.parents,
            stretching: slots()
                .filter(|slot| {
                    blueprint.event(*slot).is_none() && analysis.slots[slot.0].shape.stretches
                })
                .collect(),
            frame_end: compiler.actions(Occasion::Reached, NodeId(blueprint.nodes.len() - 1)),
        };
        let phases = blueprint.phases.iter().map(|phase| compiler.phase(phase)).collect();
        outside.locals = locals.into_iter().flatten().collect();
        Ok(Self {
            outside,
            phases,
            channels: slots()
                .filter_map(|slot| ChannelPlan::new(analysis, layout, &waiters, slot))
                .collect(),
            log: analysis.log_shape(),
            warnings: warnings(analysis),
        })
    }
}

struct Compiler<'a> {
    analysis: &'a Analysis<'a>,
    layout: &'a Layout,
    /// By system.
    locals: &'a [Option<(Listing, Locals)>],
}

impl Compiler<'_> {
    fn tasks(&self, place: Place) -> Vec<Task> {
        self.analysis.blueprint.systems_in(place).map(|id| self.task(id)).collect()
    }

    fn task(&self, id: SystemId) -> Task {
        let (system, function) = (
            &self.analysis.blueprint.systems[id.0],
            Rc::clone(&self.layout.systems[id.0].function),
        );
        let mut own_cursors = self.analysis.own_cursors_of(id).iter();
        let mut declared = system.uses.iter().map(|used| {
            let binding = Binding::to(used.slot);
            match self.analysis.blueprint.slots[used.slot.0].kind {
                Kind::State(state) => Binding { state: state.id, ..binding },
                Kind::Event(_) if used.access == Access::Read => {
                    let own = self.analysis.slots[used.slot.0]
                        .has_own_cursors
                        .then(|| *own_cursors.next()?);
                    Binding {
                        selection: Selection::new(
                            &self.analysis.slots[used.slot.0].shape,
                            own.flatten(),
                        ),
                        ..binding
                    }
                }
                _ => binding,
            }
        });
        let mut locals = self.locals[id.0].iter().flat_map(|(_, locals)| &*locals.values);
        let bindings = function.needs.iter().map(|need| match need {
            Need::Declared(..) => declared.next(),
            Need::Local(_) => locals
                .next()
                .map(|local| Binding { local: local.address(), ..Binding::to(SlotId::TIME) }),
        });
        let bindings = bindings.collect::<Option<_>>().expect("each need has a use or a value");
        let (shim, value) = (function.shim, function.value.as_ptr().cast());
        Task { name: system.name, shim, value, bindings, _function: function }
    }

    fn actions(&self, occasion: Occasion, node: NodeId) -> Actions {
        let slots = (0..self.analysis.blueprint.slots.len()).map(SlotId);
        slots.filter_map(|slot| Some((slot, self.analysis.action(occasion, node, slot)?))).collect()
    }

    fn phase(&self, phase: &blueprint::Phase<'_>) -> Phase {
        let nodes = (phase.start.0..phase.end.0).filter_map(|node| {
            match self.analysis.blueprint.nodes[node].kind {
                NodeKind::Pass(pass) => {
                    Some(Node::Pass(Box::new(self.pass(phase, NodeId(node), &pass))))
                }
                NodeKind::Commit(flags) => {
                    Some(Node::Commit(flags, self.actions(Occasion::Reached, NodeId(node))))
                }
                _ => None,
            }
        });
        let blueprint = self.analysis.blueprint;
        let id = blueprint.nodes[phase.start.0].phase;
        let follows_speed = blueprint.speeds_up(id);
        let at_start = |occasion| self.actions(occasion, phase.start);
        Phase {
            name: phase.name,
            filter: phase.filter.to_vec(),
            step_limit: phase.max_steps.map(|max_steps| StepLimit { max_steps, follows_speed }),
            sets_alpha: blueprint.sets_alpha(id),
            pace: phase.pace,
            start: at_start(Occasion::Reached),
            step_began: at_start(Occasion::StepBegan),
            step_ended: at_start(Occasion::StepEnded),
            filtered: at_start(Occasion::Filtered),
            paused: at_start(Occasion::Paused),
            nodes: nodes.collect(),
            end: self.actions(Occasion::Reached, phase.end),
        }
    }

    fn pass(&self, phase: &blueprint::Phase<'_>, node: NodeId, pass: &blueprint::Pass<'_>) -> Pass {
        let written: Vec<_> =
            pass.systems().map(|id| self.analysis.blueprint.systems[id].guard).collect();
        let (guards, places) = Guards::new(pass.guard, &written, |id| self.task(id));
        #[cfg(feature = "parallel")]
        let dependencies = self.analysis.dependencies(pass.first.0, pass.count);
        let systems = pass.systems().zip(places).map(|(id, guard)| Member {
            task: self.task(SystemId(id)),
            guard,
            #[cfg(feature = "parallel")]
            predecessors: dependencies.predecessors(id - pass.first.0),
            #[cfg(feature = "parallel")]
            successors: dependencies.successors(id - pass.first.0).collect(),
            #[cfg(feature = "parallel")]
            side_log: self.analysis.systems[id].side_log,
        });
        let systems: Vec<_> = systems.collect();

        Pass {
            number: pass.number,
            before: self.actions(Occasion::Reached, node),
            after: self.actions(Occasion::PassEnded, node),
            filter: [phase.filter, pass.filter].concat(),
            guards,
            gate: self
                .analysis
                .blueprint
                .plugins
                .gate_of(node)
                .map(|gate| gate.0 - phase.start.0 - 1),
            ran: false,
            #[cfg(feature = "parallel")]
            tickets: systems.iter().map(|_| crate::frame::Ticket::new()).collect(),
            #[cfg(feature = "parallel")]
            workload: crate::frame::Workload::NEW,
            systems,
            parallel: pass.parallel,
            rounds: Rounds::FIRST,
        }
    }
}
