//! What generated code calls. It is not part of the API, and changes from release to release.
//!
//! A generated loop is an [`Engine`] around a struct of storage, plus an impl of [`Loop`] that
//! lists its steps as calls on a [`Context`]. Everything here that safe code can call is sound by
//! itself; what must be trusted is behind the `unsafe` traits and functions.
#![allow(unsafe_code)]
// A debug build inlines nothing else, and a frame goes through here for every system.
#![allow(clippy::inline_always)]

mod construct;
mod context;
mod engine;
mod entry;
mod flush;
mod host;
mod implied;
mod lend;
mod lookup;
mod parallel;
mod param;
mod report;
mod snapshot;
mod states;
mod upkeep;
mod visit;

pub use construct::{Built, default, new_events, new_queue};
pub use context::Context;
pub use engine::{Engine, Loop, Snapshot};
pub use entry::{Call, Entry, Lister, calls, systems};
#[cfg(not(feature = "tracing"))]
pub use helios_macros::expand_gameloop;
pub use helios_macros::expand_mask;
#[cfg(feature = "tracing")]
pub use helios_macros::expand_traced_gameloop as expand_gameloop;
#[cfg(feature = "dynamic")]
pub(crate) use host::refuse_aliases;
pub use host::{ExternCommand, ExternEvent, HostParam, Owned};
pub use implied::{ImpliedExecute, ImpliedFlush, ImpliedUpdate};
pub use lend::Lend;
pub use lookup::{Command, Event, NothingLent, Resource};
pub use report::{
    EMPTY_PLAN, Filters, Index, NoWarning, Pick, check_channel, check_phase, check_system,
    command_capacity, filters_contradict, partly_lost, require_alloc, shape, side_logs, unread,
};
pub use snapshot::cloner;
pub use states::{
    ImpliedMask, StateFacts, TrackedState, mask, mask_of_a_state, new_state, state_facts,
    state_slot, state_value,
};
#[cfg(feature = "tracing")]
pub use tracing;
pub use upkeep::{Keeper, keeper};

pub use crate::__with_dynamic as with_dynamic;
pub use crate::channel::{Events, Heap, Inline, InlineEvents, Queue};
pub use crate::check::{Tables, count_uses};
pub use crate::condition::{Gate, Rounds, Turn};
#[cfg(feature = "dynamic")]
pub use crate::dynamic::twin::{Twin, TwinBuilder, Written};
pub use crate::fixed::FixedClock;
pub use crate::plan::*;
pub use crate::system::{Failure, Outcome, Signature};
pub use crate::transition::{Crossing, StateCell};
pub use crate::{ChannelStats, CommitPoint, Full, State, StateMask, Stats, Time};
