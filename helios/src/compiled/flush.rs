//! Flushes, state changes and start-up.

use super::actions::perform_actions;
use super::{Context, Engine, Loop};
use crate::blueprint::{NodeId, StateId};
use crate::frame::{Chain, Running, apply_states, enter_initial_states, exit_current_states};
use crate::param::{Command, Event};
use crate::state::{Change, HookTrigger, StateCell, Variant};
use crate::util::span;

impl<L: Loop> Context<L> {
    pub(super) fn start(self) {
        L::startup(self);
        enter_initial_states(&mut { self });
    }

    pub(super) fn shut_down(mut self) {
        exit_current_states(&mut self);
        L::shutdown(self);
        self.full_flush();
        self.show_host();
    }

    /// Follows a start-up or a shutdown that is not part of a frame.
    pub(super) fn show_host(self) {
        perform_actions!(self, Reached, { NodeId::STARTUP.0 });
    }

    #[inline(always)]
    pub(super) fn flush(self, commands: bool, managers: bool) {
        span!(target: "helios::flush", "flush");
        if commands && !self.log().waiting().is_empty() {
            // SAFETY: Between systems nothing else borrows the engine.
            Self::run_commands(unsafe { &mut *self.engine }, self.frame);
        }
        if managers {
            L::managers(self);
        }
        L::deliver(self);
    }

    /// Takes the engine as `&mut`, so that the optimiser knows that writing a resource cannot change
    /// a command on the heap.
    fn run_commands(engine: &mut Engine<L>, frame: *mut ()) {
        let cx = Self { engine, frame };
        let mut chain = const { Chain::new(L::ANALYSIS.command_capacity()) };
        loop {
            L::begin_batch(cx);
            // SAFETY: Handlers add only to the other log, so the batch stays where it is.
            for &tag in unsafe { &*cx.log().begin_batch() } {
                L::handle(cx, tag);
            }
            let chained = cx.log().waiting();
            if chained.is_empty() || cx.halted() {
                return;
            }
            chain.extend(chained, const { L::ANALYSIS.blueprint.slots });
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
        if const { L::ANALYSIS.slots[E::KEY.slot().0].writers.first.is_some() } {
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

    /// Takes the context by value, so that the frame's own copy can stay in registers.
    #[cold]
    pub(super) fn apply_states(mut self) {
        apply_states(&mut self);
    }
}

impl<L: Loop> Running for Context<L> {
    fn cells(&mut self) -> &mut [StateCell] {
        self.states().as_mut()
    }

    fn switch(&mut self, state: StateId, to: Variant) {
        self.cells()[state.0].current = to;
    }

    fn run_hooks(&mut self, trigger: HookTrigger) {
        L::hooks(*self, trigger);
    }

    fn discard(&mut self, change: Change) {
        L::discard(*self, change);
    }

    fn reset(&mut self, change: Change) {
        if const { !L::LOCALS.is_empty() } {
            self.locals().reset(change);
        }
    }

    fn full_flush(&mut self) {
        self.flush(const { L::ANALYSIS.command_capacity() > 0 }, true);
    }
}
