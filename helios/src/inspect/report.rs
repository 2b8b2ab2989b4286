//! What happened in a frame, as data.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use serde::{Serialize, Serializer};

use super::frame::Frame;
use super::model::{ItemId, System};
use crate::blueprint::SlotId;
use crate::encoding::value::Value;

/// The first entries of a list. [`Inspector::set_limit`](super::Inspector::set_limit) says how many.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct List<T> {
    /// The entries that are kept.
    pub shown: Vec<T>,
    /// How many were left out.
    pub more: usize,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { shown: Vec::new(), more: 0 }
    }
}

impl<T> List<T> {
    /// Whether there is no entry at all.
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty() && self.more == 0
    }

    pub(crate) fn push(&mut self, limit: usize, entry: impl FnOnce() -> T) {
        if self.shown.len() < limit {
            self.shown.push(entry());
        } else {
            self.more += 1;
        }
    }
}

/// Who has changed or pushed something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Actor {
    /// A function that the declaration lists.
    System(System),
    /// The host, through an input or a `#[record]` value.
    Host,
    /// The host, through `Recorder::edit`.
    Edit,
    /// The loop itself, as when it switches a state, winds a clock or resets a `Local`.
    Loop,
    /// The save with which the recording begins.
    Start,
}

/// The place of a step within its frame. Steps that do nothing have turns too, so a step has the same turn
/// however closely its frame is watched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn(pub(crate) usize);

/// Who pushed a message, and when.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Origin {
    /// The frame in which it was pushed, or before which the host gave it.
    pub frame: Frame,
    /// Who pushed it.
    pub by: Actor,
    #[serde(skip)]
    pub(crate) turn: Turn,
    /// How many messages the same step had pushed before.
    #[serde(skip)]
    pub(crate) nth: usize,
}

/// The three things that one system can leave for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MessageKind {
    /// An event.
    Event,
    /// A command.
    Command,
    /// A request for a state.
    Request,
}

/// An event, a command, or a request for a state.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Message {
    /// Which of the three it is.
    pub kind: MessageKind,
    /// The stored name of its type.
    pub name: &'static str,
    /// The event, the command, or the variant that is asked for.
    pub value: Value,
    /// Where it came from.
    #[serde(flatten)]
    pub origin: Origin,
    #[serde(skip)]
    pub(crate) slot: SlotId,
}

/// One value that has changed, come or gone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// As `show`, `history` and `why` take it.
    pub path: String,
    /// It is `None` if the value was not there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Value>,
    /// It is `None` if the value is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Value>,
    #[serde(skip)]
    pub(crate) item: ItemId,
    /// Where in `path` each step begins that leads here from the value that was compared.
    #[serde(skip)]
    pub(crate) steps: Vec<usize>,
}

/// Events that a full channel has dropped, or that no system has read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The stored name of their type.
    pub name: &'static str,
    /// How many there were.
    pub count: u64,
}

/// Systems that did not run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// In run order.
    pub systems: Vec<System>,
    /// The filter or the condition that kept them out, or that no fixed step was due.
    pub reason: String,
}

/// One call of a system, or one thing that the host or the loop did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Who did it.
    pub by: Actor,
    /// It is 1, unless this step has the changes of many calls of a handler to one large item. Comparing
    /// that item after each would take too long.
    pub calls: usize,
    /// The events that it could see, the command that it handled, or the requests that it ran for.
    pub read: List<Message>,
    /// The innermost values that it changed.
    pub changes: List<Change>,
    /// The entities that came and went.
    pub entities: List<Change>,
    /// The events and commands that it pushed, and the states that it asked for.
    pub pushed: List<Message>,
    /// The events that it pushed to a full channel with `drop`.
    pub dropped: Vec<Loss>,
    /// For a step of the loop: the systems that it passed over here.
    pub skipped: Option<Skipped>,
    #[serde(skip)]
    pub(crate) turn: Turn,
    /// How many times the same system had been called before in this frame.
    #[serde(skip)]
    pub(crate) nth: usize,
}

impl Step {
    pub(crate) fn new(by: Actor, turn: Turn) -> Self {
        Self {
            by,
            calls: 1,
            read: List::default(),
            changes: List::default(),
            entities: List::default(),
            pushed: List::default(),
            dropped: Vec::new(),
            skipped: None,
            turn,
            nth: 0,
        }
    }

    pub(crate) fn has_changes(&self) -> bool {
        !(self.changes.is_empty() && self.entities.is_empty())
    }

    pub(crate) fn is_idle(&self) -> bool {
        !self.has_changes()
            && self.read.is_empty()
            && self.pushed.is_empty()
            && self.dropped.is_empty()
    }

    pub(crate) fn all_changes(&self) -> impl Iterator<Item = &Change> {
        self.entities.shown.iter().chain(&self.changes.shown)
    }
}

/// The two ways in which a frame can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// It panicked.
    Panic,
    /// It returned an error.
    Error,
}

/// A frame's panic, or the error that it returned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Which of the two it is.
    pub kind: FaultKind,
    /// It is `None` for a panic of the loop itself.
    pub system: Option<System>,
    /// The panic's message, or the error's `Debug` text.
    pub message: String,
    /// The file, line and column of a panic.
    pub location: Option<String>,
}

/// All that happened in one frame.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// Which frame it is.
    pub frame: Frame,
    /// What the host gave `update`. JSON has it in seconds.
    #[serde(serialize_with = "as_seconds")]
    pub delta: Duration,
    /// In run order. A call that did nothing is left out.
    pub steps: List<Step>,
    /// The events that the frame has discarded, although no system had read them.
    pub unread: Vec<Loss>,
    /// The frame is shown up to a panic.
    pub fault: Option<Fault>,
}

pub(super) fn as_seconds<S: Serializer>(
    duration: &Duration,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    duration.as_secs_f64().serialize(serializer)
}
