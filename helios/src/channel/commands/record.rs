//! What is known of a command's type where only its tag is.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::mem;

use crate::blueprint::Tag;

/// The size of a command's record, in a log whose commands have at most this alignment.
pub(crate) const fn record_size(command: Layout, alignment: usize) -> usize {
    (command.align() + command.size()).next_multiple_of(alignment)
}

/// The layout of a record that holds a `C`, but for the padding at its end.
#[repr(C)]
pub(crate) struct Tagged<C> {
    tag: u8,
    pub(crate) command: C,
}

/// What the log must know of a type of command, in order to step over one or to drop it.
#[derive(Clone, Copy)]
pub struct CommandKind {
    layout: Layout,
    drop: Option<unsafe fn(*mut u8)>,
}

impl CommandKind {
    /// Describes the command type `C`.
    pub const fn of<C>() -> Self {
        unsafe fn drop<C>(command: *mut u8) {
            // SAFETY: The caller owns a `C` at this address.
            unsafe { command.cast::<C>().drop_in_place() }
        }

        let drop = if mem::needs_drop::<C>() { Some(drop::<C> as _) } else { None };
        Self { layout: Layout::new::<C>(), drop }
    }
}

/// How a command is cloned, over nothing or over another of its type.
#[derive(Clone, Copy)]
pub struct CommandCloner {
    pub(super) clone: unsafe fn(*mut u8, *const u8),
    pub(super) clone_from: unsafe fn(*mut u8, *const u8),
}

impl CommandCloner {
    /// For a loop that does not compile.
    pub(crate) const MISSING: Self =
        Self { clone: |_, _| unreachable!(), clone_from: |_, _| unreachable!() };

    pub(crate) const fn of<C: Clone>() -> Self {
        Self {
            // SAFETY: The caller has a `C` at `from`, and room for one at `to`.
            clone: |to, from| unsafe { to.cast::<C>().write((*from.cast::<C>()).clone()) },
            // SAFETY: The caller has a `C` at both, and the one at `to` to itself.
            clone_from: |to, from| unsafe { (*to.cast::<C>()).clone_from(&*from.cast()) },
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) tag: Tag,
    pub(super) start: *const u8,
    pub(super) size: usize,
    /// Where in it the command is.
    pub(super) offset: usize,
}

impl Record {
    pub(crate) fn command(self) -> *const u8 {
        self.start.wrapping_add(self.offset)
    }
}

/// Walks a stretch of records.
#[derive(Clone)]
pub(crate) struct Records<'a> {
    pub(super) next: *const u8,
    end: *const u8,
    kinds: &'a [CommandKind],
    alignment: usize,
}

impl<'a> Records<'a> {
    /// # Safety
    ///
    /// The bytes are whole records of these kinds, and their tags stay as they are for `'a`.
    #[inline]
    pub(super) unsafe fn new(
        bytes: *const [u8],
        kinds: &'a [CommandKind],
        alignment: usize,
    ) -> Self {
        let next = bytes.cast::<u8>();
        Self { next, end: next.wrapping_add(bytes.len()), kinds, alignment }
    }

    /// Drops the commands, and goes on even if one of them panics.
    ///
    /// # Safety
    ///
    /// The caller owns them, and may write to them.
    #[inline]
    pub(super) unsafe fn drop_commands(self) {
        struct Rest<'a, 'b>(&'b mut Records<'a>);

        impl Drop for Rest<'_, '_> {
            fn drop(&mut self) {
                while let Some(record) = self.0.next() {
                    if let Some(drop) = self.0.kinds[usize::from(record.tag.0)].drop {
                        let rest = Rest(self.0);
                        // SAFETY: The record holds a command of this kind, and has been passed.
                        unsafe { drop(record.command().cast_mut()) };
                        mem::forget(rest);
                    }
                }
            }
        }

        if self.kinds.iter().any(|kind| kind.drop.is_some()) {
            drop(Rest(&mut { self }));
        }
    }
}

#[cfg(feature = "inspect")]
impl Records<'_> {
    /// The length of the records that are left, in bytes.
    pub(crate) fn bytes(&self) -> usize {
        self.end.addr() - self.next.addr()
    }

    /// Passes over the first records in one step.
    ///
    /// # Safety
    ///
    /// `bytes` is the length of some number of whole records at the start.
    pub(crate) unsafe fn after(self, bytes: usize) -> Self {
        Self { next: self.next.wrapping_add(bytes), ..self }
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    #[inline]
    fn next(&mut self) -> Option<Record> {
        let start = self.next;
        (start != self.end).then(|| {
            // SAFETY: A record begins here, with its tag.
            let tag = Tag(unsafe { start.read() });
            let layout = self.kinds[usize::from(tag.0)].layout;
            // As `record_size`, without a division.
            let size =
                (layout.align() + layout.size() + self.alignment - 1) & !(self.alignment - 1);
            self.next = start.wrapping_add(size);
            Record { tag, start, size, offset: layout.align() }
        })
    }
}
