//! What the test binaries of helios share.

pub mod allocations;
pub mod panics;
#[cfg(doctest)]
mod readme;
