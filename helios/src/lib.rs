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
//! The [`guide`] is the manual: a [tutorial](guide::tutorial), and a page for each topic.
//!
//! | To | See |
//! |---|---|
//! | Build one loop from many modules or crates | [`plugin!`] |
//! | Write systems that keep a value, group their parameters, or run now and then | [`Local`], [`Param`], [`conditions`], [`Timer`] |
//! | Pause or slow a fixed phase | [`Pace`] |
//! | Write a host for any loop | [`AnyLoop`] |
//! | See what runs when | [`Plan`], [`Stats`] |
//! | Call a system in a unit test | [`testing`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | The `clock` module, and pipelines on a background thread. Without it the crate is `no_std`. |
//! | `alloc` | Buffers on the heap, and the `spawn` and `tick` modules. Without it a loop must be `#[no_alloc]`. |
//! | `dynamic` | The `dynamic` module, and `#[dynamic(Twin)]`. |
//! | `explore` | The `explore` module: one test that plays random games, and shrinks what breaks. |
//! | `hecs` | The `hecs` module: entities, with queries as parameters. |
//! | `inspect` | The `inspect` module: a tool that explains a recording. |
//! | `parallel` | Runs each `parallel pass` on rayon's pool, rather than serially. |
//! | `save` | `#[save]`, and the `save` and `replay` modules. |
//! | `tracing` | A span for each frame, phase, pass, system and flush. |
// No sample may draw a warning from the checker.
#![doc(test(attr(allow(unused), deny(deprecated))))]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod analysis;
mod any_loop;
#[cfg(feature = "dynamic")]
mod binding;
#[allow(missing_docs, reason = "it has no public item")]
mod blueprint;
mod channel;
#[cfg(feature = "std")]
pub mod clock;
mod commit;
#[allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "it has no public item"
)]
mod compiled;
pub mod conditions;
#[cfg(feature = "dynamic")]
pub mod dynamic;
#[cfg(feature = "save")]
mod encoding;
#[cfg(all(feature = "explore", not(target_family = "wasm")))]
pub mod explore;
mod frame;
mod guarantees;
#[cfg(any(doc, doctest))]
pub mod guide;
#[cfg(feature = "hecs")]
pub mod hecs;
#[cfg(feature = "inspect")]
pub mod inspect;
mod macros;
mod param;
pub mod plan;
pub mod prelude;
mod probe;
#[cfg(feature = "save")]
pub mod replay;
#[cfg(feature = "save")]
pub mod save;
#[cfg(feature = "alloc")]
pub mod spawn;
mod state;
pub mod store;
mod system;
pub mod testing;
#[cfg(feature = "alloc")]
pub mod tick;
mod time;
#[cfg(feature = "dynamic")]
#[allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "it has no public item"
)]
mod twin;
mod util;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use any_loop::{AnyLoop, Runs};
pub use channel::{
    ChannelStats, CommandWriter, EventReader, EventWriter, Full, Refused, Stats, StepStats,
};
pub use commit::CommitPoint;
pub use helios_macros::{Param, State};
pub use param::{Local, Parts};
pub use plan::Plan;
pub use state::{NextState, State, StateMask, Transition};
pub use system::ShouldRun;
pub use time::{Pace, Time, Timer};
