//! Helpers that know nothing of game loops.

mod allocation;
mod arity;
mod copy;
mod each;
mod hint;
mod in_place;
#[cfg(feature = "alloc")]
mod reserved;
mod trace;

pub use allocation::Allocation;
pub(crate) use arity::for_each_arity;
pub(crate) use copy::always_copy;
pub(crate) use each::each;
pub(crate) use hint::rarely;
pub(crate) use in_place::by_value;
#[cfg(feature = "alloc")]
pub(crate) use reserved::{Reserved, clone_fields};
pub(crate) use trace::{frame_mark, span};
