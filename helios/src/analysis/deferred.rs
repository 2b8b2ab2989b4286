//! Finds the nodes at which each handler, manager and hook can run.
//!
//! The set of commands and state requests that can be waiting is carried through the frame, and
//! round each fixed phase until it stops growing.

use super::Analyser;
use super::sets::{Backlog, Deferred};
use super::tables::NodeFacts;
use crate::blueprint::CommitPoint;
use crate::blueprint::limits::{MAX_COMMANDS, MAX_STATES};
use crate::blueprint::{Access, Edge, Kind, Mask, NodeKind, Place};
use crate::util::each;

/// What the systems outside passes, and the host, can push and request.
struct Effects {
    host: Deferred,
    startup: Deferred,
    enter_hooks: Deferred,
    managers: Deferred,
    handlers: [Deferred; MAX_COMMANDS],
    /// By the state whose request can run them.
    hooks: [Deferred; MAX_STATES],
}

impl Analyser<'_> {
    pub(crate) const fn trace_deferred(&mut self) {
        let effects = self.collect_effects();
        let mut between_frames = Backlog::EMPTY;
        between_frames.add(effects.host.without(Deferred::STATES));
        between_frames.add(effects.startup);
        effects.flush(&mut self.nodes[0], &mut between_frames);
        between_frames.add(effects.enter_hooks);
        effects.flush(&mut self.nodes[0], &mut between_frames);
        // A frame leaves only the managers' commands behind, and start-up has left those too.
        between_frames.add(effects.host);
        while self.trace_frame(&effects, between_frames) {}
    }

    /// Returns whether a fixed step can leave more to the next one than was known.
    const fn trace_frame(&mut self, effects: &Effects, mut waiting: Backlog) -> bool {
        let blueprint = self.blueprint;
        let mut before_steps = Backlog::EMPTY;
        let mut grew = false;
        each!(index in 1, blueprint.nodes.len() => {
            let node = &blueprint.nodes[index];
            let facts = &mut self.nodes[index];
            match node.kind {
                NodeKind::Startup | NodeKind::FrameEnd => {}
                NodeKind::FrameStart => effects.apply(facts, &mut waiting),
                NodeKind::PhaseStart => {
                    before_steps = waiting;
                    waiting.merge(facts.left_over);
                }
                NodeKind::Pass(_) => waiting.add(facts.adds),
                NodeKind::Commit(flags) => effects.commit(flags, facts, &mut waiting),
                NodeKind::StepEnd => {
                    effects.flush(facts, &mut waiting);
                    effects.apply(facts, &mut waiting);
                    let phase = &blueprint.phases[node.phase.0];
                    if phase.can_repeat() {
                        grew |= self.nodes[phase.start.0].left_over.merge(waiting);
                    }
                }
                NodeKind::PhaseEnd => match blueprint.phases[node.phase.0].max_steps {
                    // The phase may have run no step at all.
                    Some(_) => _ = waiting.merge(before_steps),
                    None => effects.flush(facts, &mut waiting),
                },
            }
        });
        grew
    }

    const fn collect_effects(&mut self) -> Effects {
        let blueprint = self.blueprint;
        let mut effects = Effects {
            host: Deferred::NOTHING,
            startup: Deferred::NOTHING,
            enter_hooks: Deferred::NOTHING,
            managers: Deferred::NOTHING,
            handlers: [Deferred::NOTHING; MAX_COMMANDS],
            hooks: [Deferred::NOTHING; MAX_STATES],
        };
        each!(slot in blueprint.slots => {
            match &slot.kind {
                Kind::State(state) => effects.host.add(Deferred::state(state.id)),
                Kind::Command(command) if command.external => {
                    effects.host.add(Deferred::command(command.tag));
                }
                _ => {}
            }
        });
        each!(system in blueprint.systems => {
            each!(parameter in system.uses => {
                let effect = match (parameter.access, &blueprint.slots[parameter.slot.0].kind) {
                    (Access::Command, Kind::Command(command)) => Deferred::command(command.tag),
                    (Access::Request, Kind::State(state)) => Deferred::state(state.id),
                    (Access::Borrow | Access::BorrowMut | Access::Read | Access::Write | Access::Command | Access::Request | Access::Transition
                        | Access::Share | Access::Claim | Access::ClaimMut | Access::Has | Access::Lacks, _) => continue,
                };
                self.record(&mut effects, system.place, effect);
            });
        });
        effects
    }

    const fn record(&mut self, effects: &mut Effects, place: Place, effect: Deferred) {
        match place {
            Place::Pass(node) | Place::Condition(node) => self.nodes[node.0].adds.add(effect),
            Place::Startup => effects.startup.add(effect),
            Place::Manager => effects.managers.add(effect),
            Place::Hook(hook) => {
                let hook = self.blueprint.hooks[hook.0];
                // A sub-state comes and goes when one of its ancestors is requested.
                let mut mask = Some(hook.mask);
                while let Some(Mask { state, .. }) = mask {
                    effects.hooks[state.0].add(effect);
                    mask = self.blueprint.parent(state);
                }
                if let Edge::Enter = hook.edge {
                    effects.enter_hooks.add(effect);
                }
            }
            Place::Handler(slot) => {
                if let Kind::Command(command) = self.blueprint.slots[slot.0].kind {
                    effects.handlers[command.tag.0 as usize].add(effect);
                }
            }
            Place::Listener(_) | Place::Shutdown => {}
        }
    }
}

impl Effects {
    const fn commit(&self, flags: CommitPoint, facts: &mut NodeFacts, waiting: &mut Backlog) {
        if flags.contains(CommitPoint::FlushCommands) {
            self.run_commands(facts, waiting);
        }
        if flags.contains(CommitPoint::FlushManagers) {
            self.run_managers(facts, waiting);
        }
        if flags.contains(CommitPoint::ApplyStates) {
            self.apply(facts, waiting);
        }
    }

    const fn flush(&self, facts: &mut NodeFacts, waiting: &mut Backlog) {
        self.run_commands(facts, waiting);
        self.run_managers(facts, waiting);
    }

    const fn run_commands(&self, facts: &mut NodeFacts, waiting: &mut Backlog) {
        let mut handled = Deferred::NOTHING;
        while let Some(tag) = waiting.all.without(handled).first_command() {
            handled.add(Deferred::command(tag));
            waiting.all.add(self.handlers[tag.0 as usize]);
        }
        facts.runs.add(handled);
        *waiting = Backlog { all: waiting.all.without(Deferred::COMMANDS), ..Backlog::EMPTY };
    }

    const fn run_managers(&self, facts: &mut NodeFacts, waiting: &mut Backlog) {
        facts.runs_managers = true;
        waiting.add(self.managers);
    }

    const fn apply(&self, facts: &mut NodeFacts, waiting: &mut Backlog) {
        let mut requested = waiting.all.without(Deferred::COMMANDS);
        if !requested.has_states() {
            return;
        }
        facts.runs.add(requested);
        let mut after_change = Backlog { all: waiting.beside_request, ..Backlog::EMPTY };
        // If no state changes after all, no flush follows and the commands go on waiting.
        *waiting = Backlog { all: waiting.all.without(Deferred::STATES), ..Backlog::EMPTY };
        while let Some(state) = requested.first_state() {
            requested = requested.without(Deferred::state(state));
            after_change.add(self.hooks[state.0]);
        }
        // A change has up to three flushes, but the third can run nothing that the second cannot.
        self.flush(facts, &mut after_change);
        self.flush(facts, &mut after_change);
        waiting.merge(after_change);
    }
}
