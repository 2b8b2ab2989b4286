//! The loop that `gameloop!` generates, and all that its code calls.
//!
//! A generated loop is an [`Engine`] around a struct of storage, plus an impl of [`Loop`] that
//! lists its nodes as calls on a [`Context`]. Everything here that safe code can call is sound by
//! itself; what must be trusted is behind the `unsafe` traits and functions.
//!
//! | To see how | Read |
//! |---|---|
//! | A listed function becomes data and a call | `entry`, `uses` |
//! | A frame runs | `engine`, `context`, `actions`, `flush`, `parallel` |
//! | A parameter is fetched | `arguments`, `locals`, `lookup`, `lend` |
//! | A loop is built, cloned, and used between frames | `construct`, `internals`, `snapshot`, `host`, `finder`, `parts` |
//! | A mistake becomes a readable error | `report`, `implied`, `spelling`, `states`, `plugin` |
#![allow(unsafe_code)]
// A debug build inlines nothing else, and a frame goes through here for every system.
#![allow(clippy::inline_always)]

mod actions;
mod arguments;
mod construct;
mod context;
mod engine;
mod entry;
mod finder;
mod flush;
mod host;
mod implied;
mod internals;
mod lend;
mod locals;
mod lookup;
mod parallel;
mod parts;
mod plugin;
mod report;
mod snapshot;
mod spelling;
mod states;
mod uses;
mod watch;

pub use actions::{ChannelHandle, channel_handle};
pub use construct::{Built, build, default, new_events, new_queue, write_events};
pub use context::Context;
pub use engine::{Engine, Loop, MustNotImplementDrop, Snapshot};
pub use entry::{
    Call, Entry, Exports, Lister, LocalsLayout, OnAnyThread, OnOwnThread, calls, import, own,
    systems,
};
pub use finder::{Declares, Finder};
pub use host::{ExternCommand, ExternEvent};
pub use implied::{ImpliedExecute, ImpliedFlush, ImpliedUpdate};
pub use internals::{Internals, Workloads};
pub use lend::Lend;
pub use locals::{Aligned, InlineBlock, LocalSlot};
pub use lookup::event_slot;
pub use parts::{NoStoreCalls, Resources, StoreCalls, Stores, whole};
pub use plugin::{OwnsTypes, Sameness, larger, repeated, require, same_type};
pub use report::*;
pub use snapshot::cloner;
pub use spelling::Implied;
pub use states::*;
#[cfg(any(feature = "dynamic", feature = "save"))]
pub(crate) use uses::UsesOf;
pub use watch::Watch;
#[cfg(feature = "inspect")]
pub use watch::Watcher;
#[cfg(feature = "inspect")]
pub(crate) use watch::{JobOrder, Moment};
#[cfg(feature = "dynamic")]
pub(crate) use {
    host::refuse_aliases,
    lookup::{command_spec, event_spec},
};
