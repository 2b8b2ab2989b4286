//! Finds the steps at which each handler, manager and hook can run.
//!
//! The set of commands and state requests that can be waiting is carried through the frame, and
//! round each fixed phase until it stops growing.

use super::sets::{Backlog, Waiting};
use super::tables::Moment;
use super::{Checker, MAX_COMMANDS, MAX_STATES};
use crate::CommitPoint;
use crate::each::each;
use crate::plan::{Access, Edge, Kind, Place, StepKind};

/// What the systems outside passes, and the host, can push and request.
struct Effects {
    host: Waiting,
    startup: Waiting,
    enter_hooks: Waiting,
    managers: Waiting,
    handlers: [Waiting; MAX_COMMANDS],
    hooks: [Waiting; MAX_STATES],
}

impl Checker<'_> {
    pub(super) const fn trace_waiting(&mut self) {
        let effects = self.collect_effects();
        let mut between_frames = Backlog::EMPTY;
        between_frames.add(effects.host.without(Waiting::STATES));
        between_frames.add(effects.startup);
        effects.flush(&mut self.moments[0], &mut between_frames);
        between_frames.add(effects.enter_hooks);
        effects.flush(&mut self.moments[0], &mut between_frames);
        // A frame leaves only the managers' commands behind, and start-up has left those too.
        between_frames.add(effects.host);
        while self.trace_frame(&effects, between_frames) {}
    }

    /// Returns whether a fixed step can leave more to the next one than was known.
    const fn trace_frame(&mut self, effects: &Effects, mut waiting: Backlog) -> bool {
        let blueprint = self.blueprint;
        let mut before_steps = Backlog::EMPTY;
        let mut grew = false;
        each!(index in 1, blueprint.steps.len() => {
            let step = &blueprint.steps[index];
            let moment = &mut self.moments[index];
            match step.kind {
                StepKind::Startup | StepKind::FrameEnd => {}
                StepKind::FrameStart => effects.apply(moment, &mut waiting),
                StepKind::PhaseStart => {
                    before_steps = waiting;
                    waiting.merge(moment.left_over);
                }
                StepKind::Pass(_) => waiting.add(moment.adds),
                StepKind::Commit(flags) => effects.commit(flags, moment, &mut waiting),
                StepKind::StepEnd => {
                    effects.flush(moment, &mut waiting);
                    effects.apply(moment, &mut waiting);
                    let phase = &blueprint.phases[step.phase.0];
                    if let Some(2..) = phase.max_steps {
                        grew |= self.moments[phase.start.0].left_over.merge(waiting);
                    }
                }
                StepKind::PhaseEnd => match blueprint.phases[step.phase.0].max_steps {
                    // The phase may have run no step at all.
                    Some(_) => _ = waiting.merge(before_steps),
                    None => effects.flush(moment, &mut waiting),
                },
            }
        });
        grew
    }

    const fn collect_effects(&mut self) -> Effects {
        let blueprint = self.blueprint;
        let mut effects = Effects {
            host: Waiting::NOTHING,
            startup: Waiting::NOTHING,
            enter_hooks: Waiting::NOTHING,
            managers: Waiting::NOTHING,
            handlers: [Waiting::NOTHING; MAX_COMMANDS],
            hooks: [Waiting::NOTHING; MAX_STATES],
        };
        each!(slot in blueprint.slots => {
            match &slot.kind {
                Kind::State(state) => effects.host.add(Waiting::state(state.id)),
                Kind::Command(command) if command.external => {
                    effects.host.add(Waiting::command(command.tag));
                }
                _ => {}
            }
        });
        each!(system in blueprint.systems => {
            each!(parameter in system.uses => {
                let effect = match (parameter.access, &blueprint.slots[parameter.slot.0].kind) {
                    (Access::Command, Kind::Command(command)) => Waiting::command(command.tag),
                    (Access::Request, Kind::State(state)) => Waiting::state(state.id),
                    _ => continue,
                };
                self.record(&mut effects, system.place, effect);
            });
        });
        effects
    }

    const fn record(&mut self, effects: &mut Effects, place: Place, effect: Waiting) {
        match place {
            Place::Pass(step) | Place::Condition(step) => self.moments[step.0].adds.add(effect),
            Place::Startup => effects.startup.add(effect),
            Place::Manager => effects.managers.add(effect),
            Place::Hook(hook) => {
                let hook = self.blueprint.hooks[hook.0];
                effects.hooks[hook.mask.state.0].add(effect);
                if let Edge::Enter = hook.edge {
                    effects.enter_hooks.add(effect);
                }
            }
            Place::Handler(slot) => {
                if let Kind::Command(command) = self.blueprint.slots[slot.0].kind {
                    effects.handlers[command.tag.0 as usize].add(effect);
                }
            }
            Place::Listener(_) => {}
        }
    }
}

impl Effects {
    const fn commit(&self, flags: CommitPoint, moment: &mut Moment, waiting: &mut Backlog) {
        if flags.contains(CommitPoint::FlushCommands) {
            self.run_commands(moment, waiting);
        }
        if flags.contains(CommitPoint::FlushManagers) {
            self.run_managers(moment, waiting);
        }
        if flags.contains(CommitPoint::ApplyStates) {
            self.apply(moment, waiting);
        }
    }

    const fn flush(&self, moment: &mut Moment, waiting: &mut Backlog) {
        self.run_commands(moment, waiting);
        self.run_managers(moment, waiting);
    }

    const fn run_commands(&self, moment: &mut Moment, waiting: &mut Backlog) {
        let mut handled = Waiting::NOTHING;
        while let Some(tag) = waiting.all.without(handled).first_command() {
            handled.add(Waiting::command(tag));
            waiting.all.add(self.handlers[tag.0 as usize]);
        }
        moment.runs.add(handled);
        *waiting = Backlog { all: waiting.all.without(Waiting::COMMANDS), ..Backlog::EMPTY };
    }

    const fn run_managers(&self, moment: &mut Moment, waiting: &mut Backlog) {
        moment.runs_managers = true;
        waiting.add(self.managers);
    }

    const fn apply(&self, moment: &mut Moment, waiting: &mut Backlog) {
        let mut requested = waiting.all.without(Waiting::COMMANDS);
        if !requested.has_states() {
            return;
        }
        moment.runs.add(requested);
        let mut after_change = Backlog { all: waiting.beside_request, ..Backlog::EMPTY };
        // If no state changes after all, no flush follows and the commands go on waiting.
        *waiting = Backlog { all: waiting.all.without(Waiting::STATES), ..Backlog::EMPTY };
        while let Some(state) = requested.first_state() {
            requested = requested.without(Waiting::state(state));
            after_change.add(self.hooks[state.0]);
        }
        self.flush(moment, &mut after_change);
        waiting.merge(after_change);
    }
}
