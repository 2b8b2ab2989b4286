//! What declaring a loop and writing its systems needs: `use helios::prelude::*;`.

pub use core::time::Duration;

// Lets `derive(State)` find this crate when it is renamed or re-exported.
#[doc(hidden)]
pub use crate as helios;
pub use crate::{
    CommandWriter, EventReader, EventWriter, NextState, ShouldRun, State, StateMask, Time,
    gameloop, mask,
};
