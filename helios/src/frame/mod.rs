//! What both kinds of loop do in a frame.

mod by_type;
mod chain;
mod failure;
mod gate;
mod lifecycle;
#[cfg(feature = "parallel")]
mod offer;
#[cfg(feature = "parallel")]
mod parallel;
mod states;
mod status;
mod workload;

pub(crate) use by_type::ByType;
pub(crate) use chain::Chain;
pub use failure::Failure;
pub use gate::{Decision, Gate, Operand, Rounds};
pub(crate) use lifecycle::{Lifecycle, ensure_started, shut_down, start};
#[cfg(feature = "parallel")]
pub(crate) use parallel::{Jobs, Ticket, run_jobs};
pub(crate) use states::{Commands, Running, apply_states};
pub(crate) use status::Status;

/// The lent values and the result of one call of `update`, `start` or `shutdown`.
///
/// `lent` comes first, so that code which does not know `O` can find it at the frame's address.
#[repr(C)]
pub(crate) struct Frame<X, O> {
    pub(crate) lent: X,
    pub(crate) outcome: O,
}
pub use workload::Workload;
