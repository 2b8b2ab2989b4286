//! The workloads that helios is measured on, each for every scheduler in the comparison.
//!
//! The comparison is kept fair by three rules:
//!
//! - The work is written once, as `#[inline]` functions, and every contender calls those.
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
pub use simulation::{FRAME, Simulation};
pub use work::Mode;
