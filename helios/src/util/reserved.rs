//! Snapshots that keep their room and allocate nothing.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// A `Vec` whose clones keep its capacity, so that a restored snapshot never has to grow.
#[derive(Debug)]
pub(crate) struct Reserved<T>(Vec<T>);

impl<T> Reserved<T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }
}

impl<T: Clone> Clone for Reserved<T> {
    fn clone(&self) -> Self {
        let mut copy = Self(Vec::new());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.reserve_exact(source.capacity().saturating_sub(self.len()));
        self.0.clone_from(source);
    }
}

impl<T> Deref for Reserved<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Reserved<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

/// Implements `Clone` field by field. The derive would bound every type parameter, and its
/// `clone_from` would allocate a whole new value.
macro_rules! clone_fields {
    ([$($generics:tt)*] $type:ty { $($field:ident),+ }) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)+
            }
        }
    };
}

pub(crate) use clone_fields;
