//! A loop's whole value, and the outline of its start-up and its frame.

use core::alloc::Layout;
use core::time::Duration;

use super::locals::{Block, LocalSlot};
use super::{Call, ChannelHandle, Context, Internals};
use crate::analysis::Analysis;
use crate::blueprint::Tag;
use crate::channel::ChannelStats;
use crate::channel::Stats;
use crate::channel::{CommandCloner, CommandKind, LogShape, Room, Waiter};
use crate::frame::Frame;
use crate::frame::Status;
use crate::state::{Change, HookTrigger, StateCell};
use crate::time::FixedClock;
use crate::util::{frame_mark, span};

/// What `gameloop!` generates for one declaration.
///
/// # Safety
///
/// - The type is `repr(transparent)` around its [`Engine`], and `internals` finds that field.
/// - `ANALYSIS` is the analysis of `CALLS`, in order, and no system in it has an error.
/// - `States` and `Clocks` are arrays with an element for each of its states, and each fixed
///   phase that has no pace.
/// - `COMMANDS` has the kind of each command, by its tag.
/// - `LOCALS` and `LOCAL_LAYOUT` come from `LocalsLayout`, for the same entries.
/// - The functions make the calls that `ANALYSIS` describes, in its order, and do not keep the context.
pub unsafe trait Loop: Sized + 'static {
    type Storage;
    type States: AsRef<[StateCell]> + AsMut<[StateCell]> + Copy;
    type Clocks: AsMut<[FixedClock]> + Copy;
    type Records: Room;
    type Sides: Room;
    type LocalBlock: Block;

    /// A reference, because each borrow of a constant is a new constant, which the compiler
    /// validates whole: once for every system, that makes a build quadratic.
    const ANALYSIS: &'static Analysis<'static>;
    const CALLS: &'static [Call<Self>];
    /// One for each event, in the order of their slots.
    const CHANNELS: &'static [ChannelHandle<Self>];
    /// One for each command, in the order of their tags.
    const COMMANDS: &'static [CommandKind];
    /// Whom each cursor of each channel belongs to. Apart from `ANALYSIS`, to keep that out of the
    /// program.
    const WAITERS: &'static [Waiter];
    const LOCALS: &'static [LocalSlot];
    const LOCAL_LAYOUT: Layout;
    const CAN_FAIL: bool;
    /// Worked out once, rather than for each command type.
    const LOG: LogShape = Self::ANALYSIS.log_shape();

    /// # Safety
    ///
    /// `engine` points to memory for an engine.
    unsafe fn internals(engine: *mut Engine<Self>) -> *mut Internals<Self>;

    fn startup(cx: Context<Self>);
    fn shutdown(_cx: Context<Self>) {}
    /// Calls `Context::discard` for every event that is declared `in` a mask.
    fn discard(_cx: Context<Self>, _change: Change) {}
    fn hooks(cx: Context<Self>, trigger: HookTrigger);
    /// Calls `Context::begin_batch` for every command type.
    fn begin_batch(cx: Context<Self>);
    fn handle(cx: Context<Self>, command: Tag);
    fn managers(cx: Context<Self>);
    fn deliver(cx: Context<Self>);
    /// The whole frame after time has advanced.
    fn frame(cx: Context<Self>);
}

/// A loop's whole value. It is its storage and no more, so that `new` can build that where its
/// caller wants the loop.
#[repr(transparent)]
pub struct Engine<L: Loop> {
    pub(super) storage: L::Storage,
}

impl<L: Loop> Engine<L> {
    #[inline(always)]
    pub(crate) fn internals(&self) -> &Internals<L> {
        // SAFETY: They are a field of the storage, and are only read.
        unsafe { &*L::internals(core::ptr::from_ref(self).cast_mut()) }
    }

    #[inline(always)]
    pub(crate) fn internals_mut(&mut self) -> &mut Internals<L> {
        // SAFETY: They are a field of the storage, which is borrowed exclusively.
        unsafe { &mut *L::internals(self) }
    }

    /// `ok` is what to return if no system fails. It is an argument rather than a bound, so that a
    /// result type that is not allowed is reported in one place.
    ///
    /// # Safety
    ///
    /// `X` and `O` are the types that `L::CALLS` were listed with, and `lent` points to values
    /// that stay borrowed for the whole call, mutably where the plan says so.
    #[cold]
    #[track_caller]
    pub unsafe fn start<X: Copy, O>(&mut self, lent: X, ok: O) -> O {
        let is_new = self.internals_mut().status == Status::New;
        // SAFETY: It asks the same of `lent` and `O` as this function does.
        let mut frame = Frame { lent, outcome: unsafe { self.run_startup(lent, ok) } };
        if is_new {
            // SAFETY: `frame` has the entries' types, and outlives the context.
            unsafe { Context::new(self, &mut frame) }.show_host();
        }
        frame.outcome
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[cold]
    pub unsafe fn shutdown<X: Copy, O>(&mut self, lent: X, ok: O) -> O {
        let mut frame = Frame { lent, outcome: ok };
        if self.internals_mut().status.begin_shutdown() {
            span!(target: "helios::frame", "shutdown");
            // SAFETY: `frame` has the entries' types, and outlives the context.
            unsafe { Context::new(self, &mut frame) }.shut_down();
            self.internals_mut().status = Status::ShutDown;
        }
        frame.outcome
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[cold]
    #[track_caller]
    unsafe fn run_startup<X: Copy, O>(&mut self, lent: X, ok: O) -> O {
        let mut frame = Frame { lent, outcome: ok };
        if self.internals_mut().status.needs_startup(const { L::ANALYSIS.blueprint.name }) {
            span!(target: "helios::frame", "startup");
            self.internals_mut().status = Status::Starting;
            // SAFETY: `frame` has the entries' types, and outlives the context.
            unsafe { Context::new(self, &mut frame) }.start();
            if self.internals_mut().status == Status::Starting {
                self.internals_mut().status = Status::Ready;
            }
        }
        frame.outcome
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[inline(always)]
    #[track_caller]
    pub unsafe fn update<X: Copy, O>(&mut self, delta: Duration, lent: X, mut outcome: O) -> O {
        if !matches!(self.internals_mut().status, Status::Ready) {
            // SAFETY: It asks the same of `lent` and `O` as this function does.
            outcome = unsafe { self.run_startup(lent, outcome) };
            if self.internals_mut().status != Status::Ready {
                return outcome;
            }
        }
        let Internals { status, time, .. } = self.internals_mut();
        *status = Status::Running;
        time.advance(delta);
        span!(target: "helios::frame", "frame");
        let mut frame = Frame { lent, outcome };
        // SAFETY: `frame` has the entries' types, and outlives the context.
        L::frame(unsafe { Context::new(self, &mut frame) });
        self.internals_mut().status = Status::Ready;
        frame_mark!(self.internals().time.frame());
        frame.outcome
    }

    /// # Safety
    ///
    /// `collect` only calls `stats` on channels. With more, it could put together a storage of its own.
    pub unsafe fn stats<const N: usize>(
        &self,
        collect: impl FnOnce(&L::Storage) -> [ChannelStats; N],
    ) -> Stats<[ChannelStats; N]> {
        Stats(collect(&self.storage))
    }
}

/// A loop that derives `Clone`.
///
/// # Safety
///
/// The storage's `Clone` copies each field to its own place, so that channels keep their shapes.
/// `clone_from` restores the internals last.
pub unsafe trait Snapshot: Loop<Storage: Clone> {
    /// One for each command, in the order of their tags, or `None` if every command is `Copy`.
    const CLONERS: Option<&'static [CommandCloner]>;
}

impl<L: Snapshot> Clone for Engine<L> {
    fn clone(&self) -> Self {
        Self { storage: self.storage.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        // If a `Clone` panics, the loop is half of each and must not run.
        self.internals_mut().status = Status::Running;
        self.storage.clone_from(&source.storage);
    }
}
