//! Finds a blueprint's mistakes, and puts them into words.

mod diagnosis;
mod explain;
mod finding;
mod flow;
mod message;
mod parameters;
mod reach;
mod warnings;

pub(crate) use explain::{explain, explain_declaration, explain_hold};
pub(crate) use finding::Finding;
#[cfg(any(feature = "dynamic", test))]
pub(crate) use finding::Side;
pub(crate) use parameters::aliased;
pub use warnings::End;
#[cfg(any(feature = "dynamic", all(test, feature = "std")))]
pub(crate) use warnings::{Concern, Warning};
pub(crate) use warnings::{LinkNotes, SystemNotes};
