//! What makes a function a system, whichever loop runs it.
// A debug build inlines nothing else, and a frame goes through here for every system.
#![allow(clippy::inline_always)]

mod outcome;
mod payload;
mod signature;
mod threads;

pub use outcome::{Answer, Failure, Outcome, Returns};
pub use payload::Receives;
pub use signature::Signature;
pub use threads::CrossesThreads;
pub(crate) use {outcome::Frame, signature::for_each_arity};

#[cfg(feature = "parallel")]
pub(crate) use threads::run_groups;
