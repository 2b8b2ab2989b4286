//! Offers another crate's plugin as its own. It does not depend on helios.

pub use physics::{Ball, Drift};
pub use rules::{Round, Rules as BallGame};
