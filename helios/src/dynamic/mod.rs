//! The same loop, built and changed at run time.
//!
//! Systems are boxed, and types are found in a map whenever the loop is built or edited. It runs
//! the same functions as a `gameloop!` with the same results, and puts them through the same
//! checker: what is a compile error there is an [`Error`] here.
//!
//! ```
//! use helios::CommitPoint;
//! use helios::dynamic::{ErrorKind, Event, Loop, Phase};
//! use helios::prelude::*;
//!
//! struct Hit(u32);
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
//! let mut game = Loop::builder()
//!     .resource(Score(0))
//!     .event(Event::<Hit>::pass(64))
//!     .phase(
//!         Phase::new("main")
//!             .pass(())
//!             .system(collide)
//!             .commit(CommitPoint::PassEvents)
//!             .pass(())
//!             .system(score),
//!     )
//!     .build()?;
//!
//! // Without its writer `score` could never see a hit, so the edit is refused.
//! assert_eq!(game.remove_system("collide").unwrap_err().kind(), ErrorKind::EmptyReader);
//!
//! game.update(Duration::from_millis(16));
//! assert_eq!(game.resource::<Score>().unwrap().0, 10);
//! # Ok::<(), helios::dynamic::Error>(())
//! ```

mod argument;
mod builder;
mod channels;
pub(crate) mod condition;
mod edit;
pub(crate) mod erased;
mod error;
pub(crate) mod function;
mod game_loop;
mod labels;
mod layout;
mod lent;
mod lookup;
pub(crate) mod mask;
mod ordering;
mod path;
mod phase;
mod program;
#[cfg(doctest)]
mod refusals;
pub(crate) mod runner;
pub(crate) mod schedule;
pub(crate) mod system;

pub(crate) mod world;

pub use crate::channel::Refused;
pub use builder::Builder;
pub use channels::{Command, Event};
pub use edit::Edit;
pub use error::{Error, ErrorKind};

pub use condition::{Condition, IntoCondition};
pub use game_loop::Loop;
pub use lent::Lent;
pub use phase::{Filter, Phase};
pub use system::{IntoSystem, System};

/// Boxed systems have these types built in, so no subtype may stand in for them.
type Invariant<T> = core::marker::PhantomData<fn(T) -> T>;
