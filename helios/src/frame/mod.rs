//! What both kinds of loop do in a frame.

mod chain;
mod failure;
mod gate;
#[cfg(feature = "parallel")]
mod parallel;
#[cfg(feature = "parallel")]
mod relay;
mod states;
mod status;

pub(crate) use chain::Chain;
pub use failure::Failure;
pub use gate::{Decision, Gate, Operand, Rounds};
#[cfg(feature = "parallel")]
pub(crate) use parallel::{Jobs, Ticket, run_jobs};
pub(crate) use states::{Running, apply_states, enter_initial_states, exit_current_states};
pub(crate) use status::Status;

/// What lasts for one call of `update`. A pointer to it is also a pointer to `lent`.
#[repr(C)]
pub(crate) struct Frame<X, O> {
    pub(crate) lent: X,
    pub(crate) outcome: O,
}
