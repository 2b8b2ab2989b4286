//! The memory behind events and commands, for the compiled loop and the dynamic one alike.
//!
//! `events` has a channel for each type of event, and `commands` one log for all types of command.
//! The analysis gives each channel a [`Shape`], and tells it when to perform each [`Action`].
//!
//! A writer pushes without testing its memory's bounds. That rests on the checker's rule that a type
//! has one writer at a time, and on the invariants that `events` and `commands` state.
// A debug build inlines nothing else, and every push and read goes through here.
#![allow(clippy::inline_always)]

mod action;
mod advice;
mod block;
mod budget;
mod buffer;
mod commands;
mod events;
mod full;
mod misnamed;
mod room;
mod shape;
mod stats;
#[cfg(feature = "save")]
mod usage;

pub(crate) use action::{Action, CursorRange, Lane};
pub use commands::{Batch, CommandCloner, CommandKind, CommandLog, CommandWriter, LogShape, Queue};
pub(crate) use commands::{Record, Tagged, record_size};
#[cfg(any(feature = "dynamic", feature = "save"))]
pub(crate) use events::Target;
pub use events::{EventReader, EventWriter, Events, Waiter};
pub(crate) use events::{OwnCursor, Selection};
pub use full::{Full, Refused};
pub use room::{Heap, Inline, InlineEvents, Plain, Room, Rooms};
pub(crate) use shape::Delivery;
pub use shape::Shape;
pub use stats::{ChannelStats, Stats, StepStats};
#[cfg(feature = "save")]
pub(crate) use {commands::AnyLog, events::Recipients, usage::Usage};
#[cfg(feature = "dynamic")]
pub(crate) use {commands::RecordHead, events::Reshape};
#[cfg(feature = "inspect")]
pub(crate) use {commands::Records, events::AnyEvents};
