//! The calls that a generated frame is made of.

use super::actions::perform_actions;
use super::arguments::{Arguments, CallSite};
use super::engine::{Engine, Loop};
use super::internals::Log;
use super::locals::Locals;
use super::lookup::event_spec;
use super::watch::{Watch, tell, unwatched};
use crate::blueprint::{CommitPoint, Mask, NodeId, NodeKind, Place, StateId};
use crate::channel::Action;
use crate::frame::{Decision, Frame, Status};
use crate::param::{Event, Owned, Resource};
use crate::state::{Change, HookTrigger, StateCell};
use crate::system::ShouldRun;
use crate::time::{DueSteps, Pace, StepClock, StepLimit, Time};
use crate::util::always_copy;

/// Access to a loop while it runs.
///
/// Only an `unsafe impl Loop` is ever given one, and it promises to call these methods as its
/// analysis says, one at a time. So in each method the engine and the frame are live, and no system
/// is running. That is why the methods are safe, and may borrow any part of the engine.
pub struct Context<L: Loop, W = ()> {
    pub(super) engine: *mut Engine<L>,
    /// A `Frame`, whose types only the entries know.
    pub(super) frame: *mut (),
    pub(super) watch: W,
}

always_copy!([L: Loop, W: Copy] Context<L, W>);

/// Defines a method that borrows each of these fields of the internals. None borrows the whole
/// engine, because an event that is being delivered may lie inside it.
macro_rules! internals {
    ($($field:ident: $type:ty,)*) => {$(
        #[inline(always)]
        pub(super) fn $field<'a>(self) -> &'a mut $type {
            // SAFETY: The engine is live, and no system is running. No caller keeps the borrow across
            // a system, or across another borrow of the field.
            unsafe { &mut (*L::internals(self.engine)).$field }
        }
    )*};
}

impl<L: Loop, W: Watch<L>> Context<L, W> {
    /// # Safety
    ///
    /// - `X` and `O` are the types that `L::CALLS` were listed with.
    /// - The frame's lent pointers stay valid for as long as the context is used.
    /// - The context is not used after the two borrows end.
    #[inline(always)]
    pub(super) unsafe fn new<X, O>(
        engine: &mut Engine<L>,
        frame: &mut Frame<X, O>,
        watch: W,
    ) -> Self {
        Self { engine, frame: (&raw mut *frame).cast(), watch }
    }

    internals! {
        states: L::States,
        clocks: L::Clocks,
        log: Log<L>,
        locals: Locals<L>,
        time: Time,
        status: Status,
    }

    /// One state's cell, found without borrowing the others.
    #[inline(always)]
    pub(super) fn cell(engine: *mut Engine<L>, state: StateId) -> *mut StateCell {
        // SAFETY: `States` is an array with a cell for each of the plan's states.
        unsafe { (&raw mut (*L::internals(engine)).states).cast::<StateCell>().add(state.0) }
    }

    /// Whether an error has ended start-up.
    #[inline(always)]
    pub(super) fn halted(self) -> bool {
        L::CAN_FAIL && *self.status() == Status::FailedToStart
    }

    /// Whether a state's current value is in the mask.
    #[inline(always)]
    pub fn holds(self, mask: Mask) -> bool {
        // SAFETY: The cell is valid, and no system is running.
        unsafe { (*Self::cell(self.engine, mask.state)).bit & mask.bits != 0 }
    }

    /// Calls a system, unless it is outside the passes and an error has ended start-up.
    #[inline(always)]
    #[expect(clippy::ptr_as_ptr, reason = "a debug build would copy the pointer for `cast`")]
    pub fn system<const SYSTEM: usize>(self) {
        if const { L::CAN_FAIL && L::ANALYSIS.blueprint.systems[SYSTEM].place.pass().is_none() }
            && self.halted()
        {
            return;
        }
        tell!(self, SYSTEM, Decision::First);
        // SAFETY: The checker has passed the entry, the arguments are its own, and no other system runs.
        unsafe {
            if const { L::CALLS[SYSTEM].direct.is_some() } {
                (const { L::CALLS[SYSTEM].directly() })(self.engine as *mut ());
            } else {
                // A variable for the site would cost a debug build two instructions in the other branch too.
                (const { L::CALLS[SYSTEM].system() })(&mut Arguments {
                    cx: unwatched!(self),
                    site: const { CallSite::of::<L>(SYSTEM) },
                });
            }
        }
        tell!(self, Returned);
    }

    /// Calls a system in a pass that has conditions, and that may therefore repeat.
    #[inline(always)]
    pub fn guarded<const SYSTEM: usize>(self, decision: Decision) {
        tell!(self, SYSTEM, decision);
        let mut arguments = Arguments {
            cx: unwatched!(self),
            site: const { CallSite::of::<L>(SYSTEM) }.at(decision),
        };
        // SAFETY: The checker has passed the entry, the arguments are its own, and no other system runs.
        unsafe { (const { L::CALLS[SYSTEM].system() })(&mut arguments) };
        tell!(self, Returned);
    }

    /// Evaluates a condition.
    #[inline(always)]
    pub fn condition<const SYSTEM: usize>(self, decision: Decision) -> ShouldRun {
        tell!(self, SYSTEM, decision);
        let mut arguments = Arguments {
            cx: unwatched!(self),
            site: const { CallSite::of::<L>(SYSTEM) }.at(decision),
        };
        // SAFETY: The checker has passed the entry, the arguments are its own, and no other system runs.
        let answer = unsafe { (const { L::CALLS[SYSTEM].condition() })(&mut arguments) };
        tell!(self, Returned);
        answer
    }

    /// Calls a listener with one event.
    #[inline(always)]
    pub fn listener<const SYSTEM: usize, E: Event<L>>(self, event: &E) {
        const {
            let place = L::ANALYSIS.blueprint.systems[SYSTEM].place;
            assert!(matches!(place, Place::Listener(slot) if slot.0 == E::KEY.slot().0));
        }
        if !self.halted() {
            tell!(self, SYSTEM, Decision::First);
            let mut arguments =
                Arguments { cx: unwatched!(self), site: const { CallSite::of::<L>(SYSTEM) } };
            // SAFETY: The checker has passed the entry, the arguments are its own, and no other system
            // runs. The constant above has checked that it listens for `E`.
            unsafe {
                (const { L::CALLS[SYSTEM].listener() })(&mut arguments, (&raw const *event).cast());
            }
            tell!(self, Returned);
        }
    }

    /// Whether a change of state sets off the hook numbered `HOOK`.
    #[inline(always)]
    pub fn triggers<const HOOK: usize>(self, trigger: HookTrigger) -> bool {
        trigger.triggers(const { L::ANALYSIS.blueprint.hooks[HOOK] })
    }

    /// Carries out a commit point, or the start or end of the frame, a phase or a step: first its
    /// actions on channels, then its flush, and then any change of state.
    #[inline(always)]
    pub fn node<const NODE: usize>(self) {
        perform_actions!(self, Reached, NODE);
        if const { flags::<L>(NODE).intersects(CommitPoint::FLUSH) } {
            self.flush::<true>(
                const {
                    let can_wait = L::ANALYSIS.nodes[NODE].runs.has_commands();
                    let is_asked = flags::<L>(NODE).contains(CommitPoint::FlushCommands);
                    is_asked && can_wait
                },
                const { flags::<L>(NODE).contains(CommitPoint::FlushManagers) },
            );
        }
        if const { L::ANALYSIS.nodes[NODE].runs.has_states() }
            && self.states().as_ref().iter().any(StateCell::is_requested)
        {
            self.apply_states();
        }
    }

    /// Comes before a pass, whether or not it runs, in a loop that has streams.
    #[inline(always)]
    pub fn before_pass<const NODE: usize>(self) {
        perform_actions!(self, Reached, NODE);
    }

    /// Comes after such a pass.
    #[inline(always)]
    pub fn after_pass<const NODE: usize>(self) {
        perform_actions!(self, PassEnded, NODE);
    }

    /// Runs the steps of a fixed phase that are due in this frame. `START` is the phase's first node,
    /// `filter` tests its states, and `step` runs its nodes up to and including its `StepEnd`.
    #[inline(always)]
    pub fn fixed<const START: usize, const CLOCK: usize>(
        self,
        filter: impl Fn() -> bool,
        step: impl FnMut(),
    ) {
        self.take_steps::<START, _>(|| &mut self.clocks().as_mut()[CLOCK], filter, step);
    }

    /// The same for a phase whose clock is the resource `Pace<M>`.
    #[inline(always)]
    pub fn paced<const START: usize, M: ?Sized>(self, filter: impl Fn() -> bool, step: impl FnMut())
    where
        Pace<M>: Owned<L>,
    {
        // SAFETY: The resource is a field of the engine, and is borrowed only between systems.
        let clock = || unsafe { &mut (*<Pace<M>>::find(self.engine.cast())).clock };
        self.take_steps::<START, _>(clock, filter, step);
    }

    /// `clock` borrows the clock anew each time, because a system may borrow a `Pace` in between.
    #[inline(always)]
    fn take_steps<'a, const START: usize, C: StepClock + 'a>(
        self,
        clock: impl Fn() -> &'a mut C,
        filter: impl Fn() -> bool,
        mut step: impl FnMut(),
    ) {
        let limit = const {
            let (blueprint, start) = (L::ANALYSIS.blueprint, NodeId(START));
            let follows_speed = blueprint.speeds_up(blueprint.nodes[START].phase);
            StepLimit { max_steps: blueprint.phase_of(start).max_steps.unwrap(), follows_speed }
        };
        let mut steps = if !filter() {
            perform_actions!(self, Filtered, START);
            DueSteps::none(self.time())
        } else if let Some(steps) = clock().wind(self.time(), limit) {
            steps
        } else {
            if const { L::ANALYSIS.blueprint.phase_of(NodeId(START)).pace.is_some() } {
                perform_actions!(self, Paused, START);
            }
            DueSteps::none(self.time())
        };
        while clock().step(&mut steps, self.time()) {
            perform_actions!(self, Reached, START);
            perform_actions!(self, StepBegan, START);
            step();
            perform_actions!(self, StepEnded, START);
            if !filter() {
                steps.forget();
            }
        }
        steps.finish(self.time());
        if const { L::ANALYSIS.blueprint.sets_alpha(L::ANALYSIS.blueprint.nodes[START].phase) } {
            self.time().alpha = clock().alpha();
        }
    }

    /// Discards the events of type `E` if the change crosses the mask that they are declared `in`.
    pub fn discard<E: Event<L>>(self, change: Change) {
        if change.crosses(const { event_spec::<L, E>().within.unwrap() }) {
            // SAFETY: No system is running, and every frame or stream channel can take this action.
            unsafe { (*E::channel(self.engine.cast())).perform(&Action::DiscardAll) }
        }
    }
}

/// What a node does after its swaps, as the flags of a commit point.
const fn flags<L: Loop>(node: usize) -> CommitPoint {
    let blueprint = L::ANALYSIS.blueprint;
    match blueprint.nodes[node].kind {
        NodeKind::Commit(flags) => flags,
        NodeKind::StepEnd => CommitPoint::FLUSH,
        NodeKind::PhaseEnd if blueprint.phase_of(NodeId(node)).max_steps.is_none() => {
            CommitPoint::FLUSH
        }
        _ => CommitPoint::empty(),
    }
}
