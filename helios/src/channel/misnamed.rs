//! Explains the names that other frameworks have for `push`.
//!
//! They are reached through `Deref`, so that a method of that name in a user's own trait comes first.

use core::ops::Deref;

use super::commands::CommandWriter;
use super::events::EventWriter;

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
