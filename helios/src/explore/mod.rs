//! One test that plays many random games, finds what breaks, and shrinks it to a small recording.
//!
//! ```
//! use helios::explore::{Explorer, Kind, proptest::prelude::*};
//! use helios::prelude::*;
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Debug, Serialize, Deserialize)]
//! struct Buy(u8);
//!
//! #[derive(Serialize, Deserialize)]
//! struct Gold(i32);
//!
//! fn shop(orders: EventReader<Buy>, gold: &mut Gold) {
//!     for Buy(price) in orders {
//!         if gold.0 > 0 {
//!             gold.0 -= i32::from(*price);
//!         }
//!     }
//! }
//!
//! gameloop! {
//!     #[save]
//!     struct Game;
//!     resources { Gold = Gold(10) }
//!     events { extern frame Buy[8] }
//!     main { pass { shop } }
//! }
//!
//! let failure = Explorer::new(Game::new)
//!     .send((0..50u8).prop_map(Buy))
//!     .invariant("gold is never negative", |game: &Game| game.resource::<Gold>().0 >= 0)
//!     .run()
//!     .unwrap_err();
//! assert_eq!((failure.kind(), failure.frames(), failure.input_count()), (Kind::Invariant, 1, 1));
//! assert!(failure.to_string().contains("send Buy(11)"));
//! ```
//!
//! The guide has [the checks, and what to do with a failure](crate::guide::exploring).

mod blame;
mod explorer;
mod failure;
mod invariant;
mod kept;
mod search;
mod shrinking;
mod sources;
mod summary;
mod trial;

pub use explorer::{Explorer, Lending, NothingLent};
pub use failure::Failure;
pub use invariant::Reads;
pub use proptest;
pub use summary::Summary;
pub use trial::Kind;
