//! Splits a loop's entries into the tables that it is made of.
//!
//! The entries come in chunks, because type-checking one long list takes more than linear time.

use core::alloc::Layout;

use super::{Call, Entry};
use crate::blueprint::System;
use crate::compiled::Loop;
use crate::compiled::locals::LocalSlot;
use crate::param::{Kept, Needs};
use crate::util::each;

macro_rules! each_entry {
    ($entry:ident in $chunks:expr => $body:block) => {
        each!(chunk in $chunks => { each!($entry in *chunk => $body) })
    };
}

/// The blueprint's line for each entry.
pub const fn systems<L: Loop, const N: usize>(chunks: &[&[Entry<L>]]) -> [System<'static>; N] {
    let (mut systems, mut len) = ([Entry::<L>::VACANT.system; N], 0);
    each_entry!(entry in chunks => {
        systems[len] = entry.system;
        if entry.has_locals {
            (systems[len].locals, systems[len].resets) = (entry.call.needs.locals(), entry.call.resets);
        }
        len += 1;
    });
    systems
}

/// The call of each entry, with the offset of its `Local`s.
pub const fn calls<L: Loop, const N: usize>(chunks: &[&[Entry<L>]]) -> [Call<L>; N] {
    let (mut calls, mut len, mut block) = ([Entry::<L>::VACANT.call; N], 0, LocalsLayout::EMPTY);
    each_entry!(entry in chunks => {
        calls[len] = entry.call;
        if entry.has_locals {
            calls[len].locals_offset = block.size;
            block.add(entry.call.needs, &entry.call, &mut []);
        }
        len += 1;
    });
    calls
}

/// The block of a loop's `Local`s, as far as it has been laid out.
#[derive(Clone, Copy)]
pub struct LocalsLayout {
    pub count: usize,
    pub size: usize,
    pub alignment: usize,
}

impl LocalsLayout {
    const EMPTY: Self = Self { count: 0, size: 0, alignment: 1 };

    /// The whole block.
    pub const fn of<L: Loop>(chunks: &[&[Entry<L>]]) -> Self {
        Self::fill(chunks, &mut [])
    }

    /// Where each of the `N` values lies in the block.
    pub const fn slots<L: Loop, const N: usize>(chunks: &[&[Entry<L>]]) -> [LocalSlot; N] {
        let mut slots = [LocalSlot { offset: 0, kind: <() as Kept<()>>::KIND, resets: &[] }; N];
        if N > 0 {
            Self::fill(chunks, &mut slots);
        }
        slots
    }

    pub const fn layout(self) -> Layout {
        match Layout::from_size_align(self.size, self.alignment) {
            Ok(layout) if self.size as u64 <= u32::MAX as u64 => layout,
            _ => panic!("the `Local`s of a loop can take at most 4 GiB in all; box the large ones"),
        }
    }

    /// Lays out the block, and notes as many places as `slots` has room for.
    const fn fill<L: Loop>(chunks: &[&[Entry<L>]], slots: &mut [LocalSlot]) -> Self {
        let mut block = Self::EMPTY;
        each_entry!(entry in chunks => {
            if entry.has_locals {
                block.add(entry.call.needs, &entry.call, slots);
            }
        });
        block
    }

    /// Puts each value at the next offset that suits it, as `Arguments::local` does to find it.
    const fn add<L: Loop>(&mut self, needs: &Needs, call: &Call<L>, slots: &mut [LocalSlot]) {
        match *needs {
            Needs::One(..) | Needs::Edits(_) => {}
            Needs::All(parts) => each!(part in parts => { self.add(part, call, slots) }),
            Needs::Local(kind) => {
                let offset = self.size.next_multiple_of(kind.layout.align());
                if self.count < slots.len() {
                    slots[self.count] = LocalSlot { offset, kind, resets: call.resets };
                }
                (self.count, self.size) = (self.count + 1, offset + kind.layout.size());
                if kind.layout.align() > self.alignment {
                    self.alignment = kind.layout.align();
                }
            }
        }
    }
}
