//! The values of a dynamic loop's `Local`s, which go from one program to the next.
#![allow(unsafe_code)]

use alloc::rc::Rc;
use alloc::vec::Vec;

use crate::blueprint::Mask;
use crate::param::LocalKind;
use crate::state::Change;
use crate::util::Allocation;

/// One value, in an allocation of its own.
pub(in crate::dynamic) struct BoxedLocal {
    memory: Allocation,
    kind: &'static LocalKind,
}

impl BoxedLocal {
    pub(super) fn new(kind: &'static LocalKind) -> Self {
        let memory = Allocation::new(kind.layout);
        // SAFETY: The memory has the kind's layout.
        unsafe { (kind.create)(memory.address().cast()) };
        Self { memory, kind }
    }

    pub(in crate::dynamic) fn address(&self) -> *mut () {
        self.memory.address().cast()
    }
}

impl Drop for BoxedLocal {
    fn drop(&mut self) {
        // SAFETY: The memory holds a value of this kind, and is released next.
        unsafe { (self.kind.destroy)(self.address()) }
    }
}

/// The values of one listing.
pub(in crate::dynamic) struct Locals {
    pub(in crate::dynamic) values: Rc<[BoxedLocal]>,
    pub(super) resets: Vec<Mask>,
}

impl Locals {
    /// # Safety
    ///
    /// No system is running.
    pub(in crate::dynamic) unsafe fn reset(&self, change: Change) {
        if self.resets.iter().any(|&mask| change.enters(mask)) {
            for local in &*self.values {
                // SAFETY: It holds a value of its kind, which only its system borrows.
                unsafe { (local.kind.reset)(local.address()) }
            }
        }
    }
}

#[cfg(feature = "save")]
impl super::Program {
    /// The address of one of all the `Local`s, with the type that it was made as. So a save that
    /// counted them in another order would fail to downcast it, and could not misread it.
    pub(in crate::dynamic) fn local(&self, index: usize) -> *mut dyn core::any::Any {
        let mut values = self.outside.locals.iter().flat_map(|(_, locals)| &*locals.values);
        let local = values.nth(index).expect("a twin has the `Local`s of its loop");
        local.kind.typed(local.address())
    }
}
