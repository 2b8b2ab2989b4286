//! The buffers behind events and commands, shared by the static and the dynamic loop.
//!
//! `buffer` and `tape` own all uninitialised memory. The other modules hand out pointers into it while a
//! system runs, and rely on the checker's rule that a system has one writer for each type.
// A debug build inlines nothing else, and every push and read goes through here.
#![allow(clippy::inline_always)]

mod action;
mod block;
mod budget;
mod buffer;
mod command_log;
mod command_writer;
mod cursor;
mod event_writer;
mod events;
mod full;
mod inlet;
mod misnamed;
mod optional;
mod progress;
mod queue;
mod reader;
mod record;
#[allow(missing_docs, reason = "only the hidden support module exports these")]
mod room;
mod shape;
mod stats;
mod tape;
#[cfg(feature = "save")]
mod usage;

pub(crate) use action::{Action, Cursors, Ending, Lane};
#[cfg(feature = "save")]
pub(crate) use command_log::AnyLog;
pub use command_log::{CommandLog, LogShape};
pub use command_writer::CommandWriter;
pub use cursor::Waiter;
pub use event_writer::EventWriter;
pub use events::Events;
#[cfg(feature = "dynamic")]
pub(crate) use events::Reshape;
pub(crate) use events::{Selection, Vacancy};
pub use full::{Full, Refused};
pub use queue::Queue;
pub use reader::EventReader;
pub use record::{CommandCloner, CommandKind};
pub(crate) use record::{Records, record_size};
pub use room::{Heap, Inline, InlineEvents, Plain, Room, Rooms};
pub(crate) use shape::Layout;
pub use shape::Shape;
pub use stats::{ChannelStats, Stats, StepStats};
#[cfg(feature = "save")]
pub(crate) use {
    events::{Mould, Outline},
    usage::Usage,
};
