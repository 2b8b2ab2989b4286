//! Declare a whole game loop in one [`gameloop!`]: phases, passes, commit points, scoped events,
//! deferred commands and states. It expands to a monomorphized, allocation-free loop, and an event
//! that could never reach its reader is a compile error.
//!
//! ```
//! use helios::prelude::*;
//!
//! struct Hit(u32);
//! #[derive(Default)]
//! struct Score(u32);
//!
//! fn collide(mut hits: EventWriter<Hit>) {
//!     hits.push(Hit(10));
//! }
//!
//! fn score(hits: EventReader<Hit>, score: &mut Score) {
//!     score.0 += hits.iter().map(|hit| hit.0).sum::<u32>();
//! }
//!
//! gameloop! {
//!     resources { Score }
//!     events { pass Hit[64] }
//!     main {
//!         pass { collide }
//!         commit // Without this, `score` does not compile.
//!         pass { score }
//!     }
//! }
//!
//! let mut game = GameLoop::new();
//! game.update(Duration::from_millis(16));
//! assert_eq!(game.resource::<Score>().0, 10);
//! ```
//!
//! The manual is in the repository, under `docs/`.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | The `clock` module, and pipelines on a background thread. Without it the crate is `no_std`. |
//! | `alloc` | Buffers on the heap, and the `spawn` and `tick` modules. Without it a loop must be `#[no_alloc]`. |
//! | `dynamic` | The `dynamic` module, and `#[dynamic(Twin)]`. |
//! | `parallel` | Runs each `parallel pass` on rayon's pool, rather than serially. |
//! | `tracing` | A span for each frame, phase, pass, system and flush. |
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
mod guarantees;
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
