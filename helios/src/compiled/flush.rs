//! Flushes, and the steps from which `frame` puts together start-up, shutdown and a change of state.

use super::actions::perform_actions;
use super::arguments::{Arguments, CallSite};
use super::lookup::command_spec;
use super::watch::{Watch, tell, unwatched};
use super::{Context, Engine, Loop};
use crate::blueprint::{Mask, NodeId, Place};
use crate::channel::{Batch, CommandLog, record_size};
use crate::frame::{Chain, Commands, Lifecycle, Running, Status, apply_states};
use crate::param::{Command, Editing, Event};
use crate::state::{Change, HookTrigger, StateCell};
use crate::util::{each, span};

impl<L: Loop, W: Watch<L>> Context<L, W> {
    /// Whether a change of state can find commands that the host has submitted.
    const SETS_ASIDE: bool = L::LOG.has_extern && size_of::<L::States>() > 0;
    /// Whether a change of state can come after handlers, and before the managers that follow them.
    const SPLITS_FLUSHES: bool =
        size_of::<L::States>() > 0 && L::ANALYSIS.blueprint.splits_flushes();
    /// The store that a manager edits, if any does.
    pub(crate) const EDITED_BY_MANAGERS: Option<&'static Editing> = {
        let (systems, mut found) = (L::ANALYSIS.blueprint.systems, None);
        each!(index in 0, systems.len() => {
            if let (Place::Manager, None) = (systems[index].place, found) {
                found = L::CALLS[index].needs.editing();
            }
        });
        found
    };

    /// Runs the commands and the managers, if asked to, and then the listeners. Without `SUBMITTED` it
    /// leaves the host's commands waiting.
    #[inline(always)]
    pub(super) fn flush<const SUBMITTED: bool>(self, commands: bool, managers: bool) {
        span!(target: "helios::flush", "flush");
        if commands && !self.log().is_empty() {
            if const { SUBMITTED && L::LOG.has_extern } {
                self.log().release_submitted();
            }
            if const { Self::SPLITS_FLUSHES } {
                self.log().set_managers_due(true);
            }
            // SAFETY: The engine is live while its context is, and between systems nothing borrows it.
            Self::run_commands(unsafe { &mut *self.engine }, self.frame, self.watch);
        }
        if managers {
            if const { Self::SPLITS_FLUSHES } {
                self.log().set_managers_due(false);
            }
            // A debug build leaves out a branch only if its condition is a constant `bool`.
            if const { Self::EDITED_BY_MANAGERS.is_some() } {
                self.run_editing_managers();
            } else {
                L::managers(self);
            }
        }
        L::deliver(self);
    }

    #[inline]
    fn run_editing_managers(self) {
        if let Some(store) = const { Self::EDITED_BY_MANAGERS } {
            // SAFETY: The engine is live, and between systems nothing borrows it.
            unsafe { store.directly((store.find)(self.engine.cast()), || L::managers(self)) };
        }
    }

    /// Handles the waiting commands, and then those that the handlers push, batch by batch.
    ///
    /// It takes the engine as `&mut`, so that the optimiser knows that writing a resource cannot change
    /// a command on the heap. It is `#[inline]` to be compiled beside the handlers.
    #[inline]
    fn run_commands(engine: &mut Engine<L>, frame: *mut (), watch: W) {
        let cx = Self { engine, frame, watch };
        let mut chain = const { Chain::new(L::ANALYSIS.command_capacity()) };
        let sets_aside = const { Self::SETS_ASIDE } && cx.log().has_submitted();
        L::begin_batch(cx);
        loop {
            if sets_aside {
                // SAFETY: The loop is running, and the last batch has ended.
                unsafe { cx.log().begin_own_batch() };
            } else {
                cx.log().begin_batch();
            }
            cx.run_batch();
            if cx.halted() {
                return;
            }
            if const { !L::LOG.is_chained } && !sets_aside {
                return cx.log().end_last_batch();
            }
            let set_aside = if sets_aside {
                cx.log().end_own_batch()
            } else {
                cx.log().end_batch().then_some(0)
            };
            let (Some(set_aside), true) = (set_aside, const { L::LOG.is_chained }) else { return };
            chain.extend(cx.log().waiting().skip(set_aside), const { L::ANALYSIS.blueprint.slots });
        }
    }

    /// Runs the commands of the batch that has begun, unless an error ends start-up first.
    #[inline(always)]
    fn run_batch(self) {
        // SAFETY: The engine is live, and no reference to it is made.
        let log = unsafe { &raw mut (*L::internals(self.engine)).log };
        // SAFETY: Only handlers run until the batch is dropped, and they reach the log through writers.
        let mut batch = unsafe { CommandLog::batch(log) };
        while !batch.is_empty() {
            if L::CAN_FAIL && self.halted() {
                return;
            }
            // SAFETY: The batch is not empty, and it is made anew below whenever the log may have grown.
            L::handle(self, unsafe { batch.tag() }, &mut batch);
            if const { L::LOG.is_chained } {
                // The handler's pushes may have moved the log's memory.
                drop(batch);
                // SAFETY: As for the first batch.
                batch = unsafe { CommandLog::batch(log) };
            }
        }
    }

    /// Frees the whole queue of `C` at once, unless handlers push to it. Then `handler` frees
    /// one place for each command.
    #[inline(always)]
    pub fn begin_batch<C: Command<L>>(self) {
        if const { !L::ANALYSIS.slots[C::KEY.slot().0].chained } {
            let capacity = const { L::ANALYSIS.constant_limit(C::KEY.slot()) };
            // SAFETY: No system is running, and no handler pushes this type.
            let queue = unsafe { &mut *C::queue(self.engine.cast()) };
            // SAFETY: The flush runs every command of this type, but for those that are kept below.
            unsafe { queue.release_all(capacity) };
            if const { Self::SETS_ASIDE && command_spec::<L, C>().external }
                && self.log().has_submitted()
            {
                queue.keep(self.log().count_submitted(const { command_spec::<L, C>().tag }));
            }
        }
    }

    /// Gives the queue of an `extern` command its whole capacity anew, as a frame begins or ends, if
    /// the host's commands can pile up in it.
    #[inline(always)]
    pub fn begin_period<C: Command<L>>(self) {
        if const { L::ANALYSIS.slots[C::KEY.slot().0].shape.stretches } {
            // SAFETY: No system is running, and only a loop that allocates has queues that stretch.
            unsafe {
                let log = &raw mut (*L::internals(self.engine)).log;
                (*C::queue(self.engine.cast()))
                    .begin_period(CommandLog::head_for_writer(log, None));
            }
        }
    }

    /// Whether an immediate event of this type waits for its listeners.
    #[inline(always)]
    pub fn is_pending<E: Event<L>>(self) -> bool {
        // SAFETY: No system is running.
        unsafe { !(*E::channel(self.engine.cast())).pending().is_empty() }
    }

    /// Calls the handler of the batch's next command, which is a `C`.
    #[inline(always)]
    pub fn handler<const SYSTEM: usize, C: Command<L>>(self, batch: &mut Batch) {
        const {
            let place = L::ANALYSIS.blueprint.systems[SYSTEM].place;
            assert!(matches!(place, Place::Handler(slot) if slot.0 == C::KEY.slot().0));
        }
        tell!(self, SYSTEM, crate::frame::Decision::First);
        // SAFETY:
        // - `Loop::handle` calls this only for the tag of `C`, so the next record holds one.
        // - No writer borrows its queue, and the constant above has checked that the handler takes a `C`.
        // - The checker has passed the entry, the arguments are its own, and no other system runs.
        unsafe {
            if const { L::ANALYSIS.slots[C::KEY.slot().0].chained } {
                (*C::queue(self.engine.cast())).release_one();
            }
            (const { L::CALLS[SYSTEM].handler() })(
                &mut Arguments { cx: unwatched!(self), site: const { CallSite::of::<L>(SYSTEM) } },
                batch
                    .take(const { record_size(command_spec::<L, C>().layout, L::LOG.alignment) })
                    .cast(),
            );
        }
        #[cfg(feature = "inspect")]
        if const { W::IS_ON } {
            batch.store();
        }
        tell!(self, Returned);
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
        tell!(self, StatesRequested);
        apply_states(&mut self);
    }
}

impl<L: Loop, W: Watch<L>> Running for Context<L, W> {
    fn cells(&mut self) -> &mut [StateCell] {
        self.states().as_mut()
    }

    #[inline(always)]
    fn parents(&self) -> &'static [Option<Mask>] {
        const { L::ANALYSIS.blueprint.parents }
    }

    fn show_states(&mut self) {
        tell!(*self, StatesSwitched);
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

    #[inline]
    fn needs_flush(&self) -> bool {
        (const { !L::COMMANDS.is_empty() } && self.log().has_own_commands())
            || (const { Self::SPLITS_FLUSHES } && self.log().managers_are_due())
            || L::has_deliveries(*self)
    }

    fn full_flush(&mut self, commands: Commands) {
        if const { Self::SETS_ASIDE } && matches!(commands, Commands::Own) {
            self.flush::<false>(true, true);
        } else {
            self.flush::<true>(const { !L::COMMANDS.is_empty() }, true);
        }
    }
}

impl<L: Loop, W: Watch<L>> Lifecycle for Context<L, W> {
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
        const STARTUP: usize = NodeId::STARTUP.0;
        perform_actions!(*self, Reached, STARTUP);
    }
}
