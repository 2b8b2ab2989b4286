//! Helpers that know nothing of game loops.

mod allocation;
mod arity;
mod each;
mod hint;
#[cfg(feature = "alloc")]
mod reserved;
mod trace;

pub use allocation::Allocation;
pub(crate) use arity::for_each_arity;
pub(crate) use each::each;
pub(crate) use hint::rarely;
#[cfg(feature = "alloc")]
pub(crate) use reserved::{Reserved, clone_fields};
pub(crate) use trace::{frame_mark, span};
