//! What makes a function a system, whichever loop runs it.
// A debug build inlines nothing else, and a frame goes through here for every system.
#![allow(clippy::inline_always)]

mod outcome;
mod payload;
mod should_run;
mod signature;

pub use outcome::{Answer, IsBool, Outcome, Returns};
pub use payload::Receives;
pub use should_run::ShouldRun;
pub use signature::{Made, Signature};
