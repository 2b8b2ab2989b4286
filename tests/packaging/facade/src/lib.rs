//! An engine that offers helios as a part of itself.

pub use helios::*;
