//! Game loops.
#![no_std]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod channel;
#[allow(missing_docs, reason = "only the hidden support module exports these")]
mod check;
#[cfg(feature = "std")]
pub mod clock;
mod commit;
mod condition;
#[cfg(feature = "dynamic")]
pub mod dynamic;
mod each;
#[allow(missing_docs, reason = "only the hidden support module exports these")]
mod fixed;
mod hint;
mod macros;
mod plan;
pub mod prelude;
#[cfg(feature = "alloc")]
pub mod spawn;
mod state;
mod status;
#[allow(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]
mod support;
#[allow(missing_docs, reason = "only the hidden support module exports these")]
mod system;
pub mod testing;
#[cfg(feature = "alloc")]
pub mod tick;
mod time;
mod trace;
mod transition;

pub use channel::{ChannelStats, CommandWriter, EventReader, EventWriter, Full, Stats};
pub use commit::CommitPoint;
pub use condition::ShouldRun;
pub use helios_macros::State;
pub use plan::Plan;
pub use state::{State, StateMask};
pub use time::Time;
pub use transition::NextState;

#[doc(hidden)]
pub mod __private {
    pub use crate::support::*;
}
