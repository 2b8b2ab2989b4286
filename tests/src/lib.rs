//! What the test binaries of helios share.

pub mod allocations;
#[cfg(doctest)]
mod manual;
pub mod panics;
