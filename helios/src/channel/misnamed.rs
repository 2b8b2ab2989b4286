//! Explains the names that other frameworks have for pushing and reading.
//!
//! A writer's are reached through `Deref`, so that a method of that name in a user's own trait comes first.

use core::ops::Deref;
use core::slice;

use super::commands::CommandWriter;
use super::events::{EventReader, EventWriter};

#[diagnostic::on_unimplemented(
    message = "a writer has no such method",
    label = "write `push` for one, or `extend` for several"
)]
pub trait Never {}

pub struct Misnamed;

#[doc(hidden)]
#[expect(clippy::unused_self, reason = "no call of these compiles")]
impl Misnamed {
    pub fn send(&self, _: impl Never) {}
    pub fn send_batch(&self, _: impl Never) {}
    pub fn write(&self, _: impl Never) {}
    pub fn write_batch(&self, _: impl Never) {}
    pub fn queue(&self, _: impl Never) {}
}

macro_rules! writers {
    ($($writer:ident)*) => {$(
        #[doc(hidden)]
        impl<T> Deref for $writer<'_, T> {
            type Target = Misnamed;

            fn deref(&self) -> &Misnamed {
                &Misnamed
            }
        }
    )*};
}

writers!(EventWriter CommandWriter);

#[doc(hidden)]
impl<'a, E> EventReader<'a, E> {
    /// A reader's `Deref` is taken. With `&mut self`, this comes after most methods of a user's own
    /// trait, and it works so that a program whose `read` it does hide still compiles.
    #[deprecated = "a reader derefs to a slice: write `iter()`, or loop over the reader itself"]
    pub fn read(&mut self) -> slice::Iter<'a, E> {
        self.as_slice().iter()
    }
}
