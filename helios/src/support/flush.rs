//! Flushes, state changes and start-up.

use super::{Command, Context, Engine, Event, Loop};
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
            // SAFETY: Between systems nothing else borrows the engine.
            Self::run_commands(unsafe { &mut *self.engine }, self.frame);
        }
        if managers {
            L::managers(self);
        }
        L::deliver(self);
    }

    fn full_flush(self) {
        self.flush(const { L::PLAN.command_capacity() > 0 }, true);
    }

    /// It takes a reference, which tells the optimiser that no command lies inside a resource.
    fn run_commands(engine: &mut Engine<L>, frame: *mut ()) {
        let cx = Self { engine, frame };
        let mut chain = const { Chain::new(L::PLAN.command_capacity()) };
        loop {
            L::begin_batch(cx);
            // SAFETY: Handlers add only to the other log, so the batch stays where it is.
            for &tag in unsafe { &*cx.order().begin_batch() } {
                L::handle(cx, tag);
            }
            let chained = cx.order().waiting();
            if chained.is_empty() || cx.halted() {
                return;
            }
            chain.extend(chained, const { L::PLAN.blueprint.slots });
        }
    }

    #[inline(always)]
    pub fn begin_batch<C: Command<L>>(self) {
        // SAFETY: No system is running.
        unsafe { (*C::queue(self.engine.cast())).begin_batch() }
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
