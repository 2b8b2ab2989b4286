//! What makes a function a system, whichever loop runs it.

mod outcome;
mod payload;
mod signature;

pub use outcome::{Answer, Failure, Outcome, Returns};
pub use payload::Receives;
pub use signature::Signature;
pub use threads::CrossesThreads;
pub(crate) use {outcome::Frame, signature::for_each_arity};

mod threads;
#[cfg(feature = "parallel")]
pub(crate) use threads::run_groups;
