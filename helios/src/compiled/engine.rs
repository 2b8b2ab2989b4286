//! The trait that a generated loop implements, and the value that it holds.

use core::alloc::Layout;
use core::time::Duration;

use super::locals::{LocalMemory, LocalSlot};
use super::{Call, ChannelHandle, Context, Internals, Resources, Stores, Watch, Workloads};
use crate::analysis::Analysis;
use crate::blueprint::Tag;
use crate::channel::{
    Batch, ChannelStats, CommandCloner, CommandKind, LogShape, Room, Stats, Waiter,
};
use crate::frame::{Frame, Status, ensure_started, shut_down, start};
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
    /// The generated struct: a field for each resource, event and command, and the [`Internals`].
    type Storage;
    type States: AsRef<[StateCell]> + AsMut<[StateCell]> + Copy;
    type Clocks: AsMut<[FixedClock]> + Copy;
    type Workloads: Workloads;
    /// Where the log of commands is kept: on the heap, or inline.
    type Records: Room;
    /// Where the side logs are listed, to which the systems of a parallel pass push their commands.
    type Sides: Room;
    /// Where the values of the `Local`s are kept.
    type LocalBlock: LocalMemory;

    /// A reference, because each borrow of a constant is a new constant, which the compiler
    /// validates whole: once for every system, that makes a build quadratic.
    const ANALYSIS: &'static Analysis<'static>;
    /// How to call each system, by its `SystemId`.
    const CALLS: &'static [Call<Self>];
    /// One for each event, in the order of their slots.
    const CHANNELS: &'static [ChannelHandle<Self>];
    /// One for each command, in the order of their tags.
    const COMMANDS: &'static [CommandKind];
    /// The owner of each cursor of each channel, for the message of a full channel. The running
    /// program refers to this table, so inside `ANALYSIS` it would bring all of that into the binary.
    const WAITERS: &'static [Waiter];
    const LOCALS: &'static [LocalSlot];
    const LOCAL_LAYOUT: Layout;
    /// Whether `update` returns a `Result`.
    const CAN_FAIL: bool;
    /// The size of the log of commands. As a constant it is worked out once, not for each command.
    const LOG: LogShape = Self::ANALYSIS.log_shape();

    /// # Safety
    ///
    /// `engine` points to memory for an engine.
    unsafe fn internals(engine: *mut Engine<Self>) -> *mut Internals<Self>;

    /// Calls the start-up systems.
    fn startup<W: Watch<Self>>(cx: Context<Self, W>);
    /// Calls the shutdown systems.
    fn shutdown<W: Watch<Self>>(_cx: Context<Self, W>) {}
    /// Calls `Context::discard` for every event that is declared `in` a mask.
    fn discard<W: Watch<Self>>(_cx: Context<Self, W>, _change: Change) {}
    /// Calls the `enter` or `exit` hooks that `trigger` sets off.
    fn hooks<W: Watch<Self>>(cx: Context<Self, W>, trigger: HookTrigger);
    /// Calls `Context::begin_batch` for every command type.
    fn begin_batch<W: Watch<Self>>(cx: Context<Self, W>);
    /// Calls the handler of the batch's next command, which has this tag.
    fn handle<W: Watch<Self>>(cx: Context<Self, W>, command: Tag, batch: &mut Batch);
    /// Calls the managers.
    fn managers<W: Watch<Self>>(cx: Context<Self, W>);
    /// Calls `Context::deliver` for every immediate event.
    fn deliver<W: Watch<Self>>(cx: Context<Self, W>);
    /// Calls `Context::is_pending` for every immediate event, until one is.
    fn has_deliveries<W: Watch<Self>>(_cx: Context<Self, W>) -> bool {
        false
    }
    /// The whole frame after time has advanced.
    fn frame<W: Watch<Self>>(cx: Context<Self, W>);
    /// Tells each store the parts that a snapshot or a save holds.
    fn tell_stores(_stores: &mut impl Stores<Self>) {}
    /// Tells them again to any store that has been replaced.
    #[inline]
    fn remind_stores(_owner: &impl Resources<Self>) {}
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
        // SAFETY: The internals are a field of the storage, which is borrowed. They are only read.
        unsafe { &*L::internals(core::ptr::from_ref(self).cast_mut()) }
    }

    #[inline(always)]
    pub(crate) fn internals_mut(&mut self) -> &mut Internals<L> {
        // SAFETY: The internals are a field of the storage, which is borrowed exclusively.
        unsafe { &mut *L::internals(self) }
    }

    /// Runs start-up, unless it has run.
    ///
    /// `ok` is what to return if no system fails. It is an argument rather than a bound, so that a
    /// result type that is not allowed is reported in one place.
    ///
    /// # Safety
    ///
    /// - `X` and `O` are the types that `L::CALLS` were listed with.
    /// - `lent` points to values that stay borrowed for the whole call, mutably where `update`
    ///   declares them so.
    #[cold]
    #[track_caller]
    pub unsafe fn start<X: Copy, O>(&mut self, lent: X, ok: O) -> O {
        let mut frame = Frame { lent, outcome: ok };
        // SAFETY: The caller vouches for the frame's contents, and the context ends with this statement.
        start(&mut unsafe { Context::new(self, &mut frame, ()) });
        frame.outcome
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[cold]
    pub unsafe fn shutdown<X: Copy, O>(&mut self, lent: X, ok: O) -> O {
        let mut frame = Frame { lent, outcome: ok };
        // SAFETY: The caller vouches for the frame's contents, and the context ends with this statement.
        shut_down(&mut unsafe { Context::new(self, &mut frame, ()) });
        frame.outcome
    }

    /// Runs start-up and, unless that fails, advances the time for the first frame.
    ///
    /// It has a `Frame` of its own and takes the delta, so that neither the lent pointers nor the delta have to
    /// leave their registers in a frame that does not come here. It is `#[inline]` to be compiled beside the frame,
    /// where the optimiser sees that it keeps no pointer to the loop, and so that a `Local` is no resource.
    ///
    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[cold]
    #[inline]
    #[track_caller]
    unsafe fn begin_first_frame<X: Copy, O, W: Watch<L>>(
        &mut self,
        delta: Duration,
        lent: X,
        ok: O,
        watch: W,
    ) -> O {
        let mut frame = Frame { lent, outcome: ok };
        // SAFETY: The caller vouches for the frame's contents, and the context ends with this statement.
        ensure_started(&mut unsafe { Context::new(self, &mut frame, watch) });
        if self.internals().status == Status::Ready {
            self.internals_mut().time.advance(delta);
        }
        frame.outcome
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[inline(always)]
    #[track_caller]
    pub unsafe fn update<X: Copy, O>(&mut self, delta: Duration, lent: X, ok: O) -> O {
        // SAFETY: It asks the same as this function does.
        unsafe { self.run_frame(delta, lent, ok, ()) }
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[inline(always)]
    #[track_caller]
    pub(super) unsafe fn run_frame<X: Copy, O, W: Watch<L>>(
        &mut self,
        delta: Duration,
        lent: X,
        mut outcome: O,
        watch: W,
    ) -> O {
        if let Internals { status: Status::Ready, time, .. } = self.internals_mut() {
            time.advance(delta);
        } else {
            // SAFETY: It asks the same of `lent` and `O` as this function does.
            outcome = unsafe { self.begin_first_frame(delta, lent, outcome, watch) };
            if L::CAN_FAIL && self.internals().status != Status::Ready {
                return outcome;
            }
        }
        self.internals_mut().status = Status::Running;
        span!(target: "helios::frame", "frame");
        let mut frame = Frame { lent, outcome };
        // SAFETY: The caller vouches for the frame's contents, and `L::frame` does not keep the context.
        L::frame(unsafe { Context::new(self, &mut frame, watch) });
        self.internals_mut().status = Status::Ready;
        frame_mark!(self.internals().time.frame());
        frame.outcome
    }

    /// # Safety
    ///
    /// `collect` only calls `stats` on channels. With `&` of the storage it could also clone the
    /// internals, and put together a storage whose log and queues disagree.
    pub unsafe fn stats<const N: usize>(
        &self,
        collect: impl FnOnce(&L::Storage) -> [ChannelStats; N],
    ) -> Stats<[ChannelStats; N]> {
        Stats(collect(&self.storage))
    }
}

/// Keeps users from implementing `Drop` for a loop's storage.
///
/// Code in an initialiser can name that struct, and its `drop` would get `&mut` of every field: enough
/// to pair a log of commands with queues that do not count them. The macro implements this trait for
/// the storage, so an impl of `Drop` makes a second one, which is an error.
pub trait MustNotImplementDrop {}

#[expect(drop_bounds, reason = "it is meant to match only the types with an impl of `Drop`")]
impl<T: Drop> MustNotImplementDrop for T {}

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
        L::remind_stores(self);
        Self { storage: self.storage.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        L::remind_stores(source);
        // If a `Clone` panics, the loop is half of each and must not run.
        self.internals_mut().status = Status::Running;
        self.storage.clone_from(&source.storage);
    }
}
