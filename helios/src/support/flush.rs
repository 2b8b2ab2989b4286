//! Flushes, state changes and start-up.

use super::{Context, Event, Loop};
use crate::channel::Chain;
use crate::plan::{Edge, StateId};
use crate::trace::span;
use crate::transition::StateCell;

impl<L: Loop> Context<L> {
    pub(super) fn start(self) {
        L::startup(self);
        self.full_flush();
        for state in self.state_ids() {
            L::hooks(self, self.state(state).first_entry(state));
        }
        self.full_flush();
    }

    #[inline(always)]
    pub(super) fn flush(self, commands: bool, managers: bool) {
        span!(target: "helios::flush", "flush");
        if commands && !self.order().waiting().is_empty() {
            self.run_commands();
        }
        if managers {
            L::managers(self);
        }
        L::deliver(self);
    }

    fn full_flush(self) {
        self.flush(const { L::PLAN.command_capacity() > 0 }, true);
    }

    fn run_commands(self) {
        let mut chain = const { Chain::new(L::PLAN.command_capacity()) };
        loop {
            // SAFETY: Handlers add only to the other log, so the batch stays where it is.
            for &tag in unsafe { &*self.order().begin_batch() } {
                L::handle(self, tag);
            }
            let chained = self.order().waiting();
            if chained.is_empty() || self.halted() {
                return;
            }
            chain.extend(chained, const { L::PLAN.blueprint.slots });
        }
    }

    /// Shows each pending immediate event to `listeners`, and then drops them all.
    #[inline(always)]
    pub fn deliver<E: Event<L>>(self, listeners: impl Fn(&E)) {
        if const { L::PLAN.analysis.traffic[E::SLOT.0].writers.first.is_some() } {
            // SAFETY: Listeners take no writer, so nothing changes the channel while they run.
            unsafe {
                let channel = E::channel(self.engine.cast());
                if !(*channel).pending().is_empty() {
                    (*channel).pending().iter().for_each(listeners);
                    (*channel).clear_pending();
                }
            }
        }
    }

    #[cold]
    pub(super) fn apply_states(self) {
        self.states().as_mut().iter_mut().for_each(StateCell::take_request);
        let mut changed = false;
        for state in self.state_ids() {
            if let Some(transition) = self.state(state).transition(state) {
                L::hooks(self, transition.at(Edge::Exit));
                self.state(state).current = transition.to;
                L::hooks(self, transition.at(Edge::Enter));
                changed = true;
            }
        }
        if changed {
            self.full_flush();
        }
    }

    fn state_ids(self) -> impl Iterator<Item = StateId> {
        (0..self.states().as_ref().len()).map(StateId)
    }

    fn state<'a>(self, state: StateId) -> &'a mut StateCell {
        &mut self.states().as_mut()[state.0]
    }
}
