//! The workloads that helios is measured on, each for every scheduler in the comparison.
//!
//! The comparison is kept fair by three rules:
//!
//! - The work is written once, and every contender calls that. As in a user's game, no system is
//!   marked `#[inline]`; only the adapters and bodies that contenders share are.
//! - Every contender is a boxed [`Simulation`], so a frame is one call that cannot be inlined and
//!   whose effects cannot be optimised away.
//! - All contenders must arrive at the same checksum, which depends on the order of the work.

mod catalog;
#[cfg(feature = "peers")]
mod peers;
mod simulation;
mod work;
mod workloads;

pub use catalog::{Contender, UnknownName, Workload};
pub use simulation::{FRAME, Simulation, WARM_UP_FRAMES};
pub use work::Mode;
