//! Where a compiled loop's systems get their parameters.

use super::locals::Locals;
use super::{Context, Loop};
use crate::channel::{
    CommandLog, CommandWriter, EventReader, EventWriter, Events, OwnCursor, Queue, Selection, Shape,
};
use crate::frame::Decision;
use crate::param::{Command, Event, Resource, Source, TrackedState};
use crate::state::{NextState, State, Transition};

/// One call of a system.
///
/// A debug build stores every argument of every inlined function, for every system. So this is
/// small, and travels behind one reference.
pub struct Arguments<L: Loop> {
    pub(super) cx: Context<L>,
    pub(super) site: CallSite,
}

impl<L: Loop, X> Source<L, X> for Arguments<L> {
    #[inline(always)]
    #[expect(clippy::ptr_as_ptr, reason = "a debug build would copy the pointer for `cast`")]
    unsafe fn value<T: ?Sized + Resource<L, X>>(&mut self) -> *mut T {
        if T::IS_LENT {
            // SAFETY: A frame begins with its lent values, which the entry was listed for.
            unsafe { T::find(self.cx.frame) }
        } else {
            // SAFETY: The context's engine is live while its systems run.
            unsafe { T::find(self.cx.engine as _) }
        }
    }

    #[inline(always)]
    unsafe fn reader<'w, E: Event<L>>(&mut self) -> EventReader<'w, E> {
        // Most channels take this way, which is less to compile and to run in a debug build.
        if const { shape::<L, E>().is_batched() } {
            if self.site.log >= CallSite::REPEATED {
                return EventReader::new(&[]);
            }
            // SAFETY: No action runs during a system, and no pass both reads and writes batches
            // that have one buffer.
            return unsafe {
                let channel = E::channel(self.cx.engine.cast());
                if const { shape::<L, E>().has_one_buffer } {
                    Events::pending_reader(channel)
                } else {
                    Events::visible_reader(channel)
                }
            };
        }
        let own = if const { L::ANALYSIS.slots[E::KEY.slot().0].has_own_cursors } {
            self.next_cursor()
        } else {
            None
        };
        if own.is_none() && self.site.log >= CallSite::REPEATED {
            return EventReader::new(&[]);
        }
        let selection = Selection::new(const { shape::<L, E>() }, own);
        // SAFETY: No action runs during a system, and the analysis gave the cursor to this
        // parameter alone.
        unsafe { Events::reader(E::channel(self.cx.engine.cast()), selection) }
    }

    #[inline(always)]
    unsafe fn event_writer<'w, E: Event<L>>(&mut self) -> EventWriter<'w, E> {
        // SAFETY:
        // - The checker allows one writer at a time, and no pass both reads and writes batches that
        //   have one buffer.
        // - The channel was made from the same analysis as the facts that are tested here.
        unsafe {
            let channel = E::channel(self.cx.engine.cast());
            if const { L::ANALYSIS.constant_limit(E::KEY.slot()).is_some() } {
                let is_empty = const { L::ANALYSIS.has_sole_writer(E::KEY.slot()) }
                    && self.site.log < CallSite::REPEATED;
                Events::writer_up_to(channel, const { shape::<L, E>().capacity }, is_empty)
            } else if const { L::ANALYSIS.finds_whole_capacity(E::KEY.slot()) }
                && self.site.log < CallSite::REPEATED
            {
                Events::writer_with_room(channel, const { shape::<L, E>().capacity })
            } else {
                Events::writer(channel)
            }
        }
    }

    #[inline(always)]
    unsafe fn command_writer<'w, C: Command<L>>(&mut self) -> CommandWriter<'w, C> {
        let side = if const { L::LOG.sides > 0 } { self.site.side_log() } else { None };
        // SAFETY: The checker allows one writer at a time, and the engine has a side log for each
        // system that may run beside another. The loop can run, so the queues fill up before the log.
        unsafe {
            let head =
                CommandLog::head_for_writer(&raw mut (*L::internals(self.cx.engine)).log, side);
            Queue::writer(C::queue(self.cx.engine.cast()), head, side.is_some())
        }
    }

    #[inline(always)]
    unsafe fn next_state<'w, S: TrackedState<L> + State>(&mut self) -> NextState<'w, S> {
        // SAFETY: The checker allows one `NextState` of a state at a time.
        NextState::new(unsafe { &mut (*Context::<L>::cell(self.cx.engine, S::ID)).request })
    }

    #[inline(always)]
    unsafe fn transition<S: TrackedState<L> + State>(&mut self) -> Transition<S> {
        // SAFETY: The engine has a cell for `S`. Its request, which a `NextState` may be borrowing,
        // is not read.
        Transition::new(unsafe { (*Context::<L>::cell(self.cx.engine, S::ID)).ends })
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the block is at most 4 GiB")]
    unsafe fn local<T>(&mut self) -> *mut T {
        let offset = (self.site.locals as usize).next_multiple_of(align_of::<T>());
        self.site.locals = (offset + size_of::<T>()) as u32;
        // SAFETY: `LocalsLayout` placed this listing's values by the same rule.
        unsafe { Locals::place(&raw const (*L::internals(self.cx.engine)).locals, offset).cast() }
    }

    #[inline(always)]
    unsafe fn skip(&mut self, _: usize) {}
}

const fn shape<L: Loop, E: Event<L>>() -> &'static Shape {
    &L::ANALYSIS.slots[E::KEY.slot().0].shape
}

impl<L: Loop> Arguments<L> {
    /// The system's next entry in the analysis's table of readers' own cursors.
    #[inline(always)]
    fn next_cursor(&mut self) -> Option<OwnCursor> {
        let cursor = const { L::ANALYSIS.own_cursors }[self.site.own_cursors as usize];
        self.site.own_cursors += 1;
        cursor
    }
}

/// What differs between two listings of one function. It fits one register.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct CallSite {
    /// Where its next `Local` may begin.
    locals: u32,
    /// A position in the analysis's table of readers' own cursors.
    own_cursors: u16,
    /// `REPEATED`, and one more than the number of the side log, or 0 for the main one.
    log: u16,
}

#[expect(clippy::cast_possible_truncation, reason = "each of the three has a limit")]
impl CallSite {
    pub(super) const PLAIN: Self = Self { locals: 0, own_cursors: 0, log: 0 };
    const REPEATED: u16 = 1 << 15;

    pub(super) const fn of<L: Loop>(system: usize) -> Self {
        let facts = &L::ANALYSIS.systems[system];
        let log = match facts.side_log {
            Some(side) if cfg!(feature = "parallel") => side as u16 + 1,
            _ => 0,
        };
        assert!(
            facts.own_cursors.0 + facts.own_cursors.1 <= u16::MAX as usize,
            "a loop can have at most 65,535 readers of streams and held events"
        );
        Self {
            locals: L::CALLS[system].locals_offset as u32,
            own_cursors: facts.own_cursors.0 as u16,
            log,
        }
    }

    #[inline(always)]
    pub(super) fn at(self, decision: Decision) -> Self {
        match decision {
            Decision::Again => Self { log: self.log | Self::REPEATED, ..self },
            Decision::First | Decision::Skip => self,
        }
    }

    #[inline(always)]
    fn side_log(self) -> Option<usize> {
        usize::from(self.log & !Self::REPEATED).checked_sub(1)
    }
}
