//! Flushes, and the steps from which `frame` puts together start-up, shutdown and a change of state.

use super::actions::perform_actions;
use super::lookup::command_spec;
use super::{Context, Engine, Loop};
use crate::blueprint::{NodeId, StateId};
use crate::channel::{CommandLog, record_size};
use crate::frame::{Chain, Lifecycle, Running, Status, apply_states};
use crate::param::{Command, Event};
use crate::state::{Change, HookTrigger, StateCell, Variant};
use crate::util::span;

impl<L: Loop> Context<L> {
    /// Runs the commands and the managers, if asked to, and then the listeners.
    #[inline(always)]
    pub(super) fn flush(self, commands: bool, managers: bool) {
        span!(target: "helios::flush", "flush");
        if commands && !self.log().is_empty() {
            // SAFETY: The engine is live while its context is, and between systems nothing borrows it.
            Self::run_commands(unsafe { &mut *self.engine }, self.frame);
        }
        if managers {
            L::managers(self);
        }
        L::deliver(self);
    }

    /// Handles the waiting commands, and then those that the handlers push, batch by batch.
    ///
    /// It takes the engine as `&mut`, so that the optimiser knows that writing a resource cannot change
    /// a command on the heap. It is `#[inline]` to be compiled beside the handlers.
    #[inline]
    fn run_commands(engine: &mut Engine<L>, frame: *mut ()) {
        let cx = Self { engine, frame };
        let mut chain = const { Chain::new(L::ANALYSIS.command_capacity()) };
        L::begin_batch(cx);
        loop {
            cx.log().begin_batch();
            // SAFETY: The engine is live, and no reference to it is made.
            let log = unsafe { &raw mut (*L::internals(cx.engine)).log };
            // SAFETY: A batch has begun, and the last handler has returned.
            while let Some(tag) = unsafe { CommandLog::next_tag(log) } {
                if cx.halted() {
                    return;
                }
                L::handle(cx, tag);
            }
            if !cx.log().end_batch() || const { !L::LOG.is_chained } {
                return;
            }
            chain.extend(cx.log().waiting(), const { L::ANALYSIS.blueprint.slots });
        }
    }

    /// Frees the whole queue of `C` at once, unless handlers push to it. Then `take_command` frees
    /// one place for each command.
    #[inline(always)]
    pub fn begin_batch<C: Command<L>>(self) {
        if const { !L::ANALYSIS.slots[C::KEY.slot().0].chained } {
            let capacity = const { L::ANALYSIS.constant_limit(C::KEY.slot()) };
            // SAFETY: No system is running, and no handler pushes this type.
            unsafe { (*C::queue(self.engine.cast())).release_all(capacity) }
        }
    }

    /// Moves the next command out of the log.
    ///
    /// # Safety
    ///
    /// The caller is the handler of `C`, was called for the log's next tag, and has no writer yet.
    #[inline(always)]
    pub(super) unsafe fn take_command<C: Command<L>>(self) -> C {
        // SAFETY: The next record is a `C`, and no writer borrows its queue.
        unsafe {
            if const { L::ANALYSIS.slots[C::KEY.slot().0].chained } {
                (*C::queue(self.engine.cast())).release_one();
            }
            let size = const { record_size(command_spec::<L, C>().layout, L::LOG.alignment) };
            CommandLog::take(&raw mut (*L::internals(self.engine)).log, size)
        }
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
        self.flush(const { !L::COMMANDS.is_empty() }, true);
    }
}

impl<L: Loop> Lifecycle for Context<L> {
    fn name(&self) -> &'static str {
        const { L::ANALYSIS.blueprint.name }
    }

    fn status(&mut self) -> &mut Status {
        Self::status(*self)
    }

    fn run_startup_systems(&mut self) {
        L::startup(*self);
    }

    fn run_shutdown_systems(&mut self) {
        L::shutdown(*self);
    }

    fn show_events_to_host(&mut self) {
        perform_actions!(*self, Reached, { NodeId::STARTUP.0 });
    }
}
