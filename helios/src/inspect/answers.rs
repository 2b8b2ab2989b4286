//! The answers to the inspector's questions, as data. Each prints as the command line shows it.

mod text;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use serde::Serialize;

use super::difference::Difference;
use super::frame::Frame;
use super::report::{Actor, Change, Fault, List, Loss, Message, Step, Turn, as_seconds};
use crate::encoding::value::Value;

/// What a recording holds, and how it ends.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The name of the loop's type.
    pub name: &'static str,
    /// How many frames it has, whether or not all can be played.
    pub frames: usize,
    /// Its first frame, and the last that can be played.
    pub played: Option<[Frame; 2]>,
    /// The sum of the deltas. JSON has it in seconds.
    #[serde(serialize_with = "as_seconds")]
    pub duration: Duration,
    /// How often the host gave each event, command and request, and each `#[record]` value anew.
    pub inputs: BTreeMap<String, usize>,
    /// How many frames follow a `Recorder::edit`.
    pub edits: usize,
    /// The names with which a path can begin.
    pub items: Vec<&'static str>,
    /// The names of the events and commands.
    pub channels: Vec<&'static str>,
    /// The events that full channels have dropped.
    pub dropped: Vec<Loss>,
    /// What the recording has and this build lacks.
    pub unknown: Vec<String>,
    /// What this build has and the recording lacks.
    pub missing: Vec<String>,
    /// The frames that returned an error, or that panicked and were followed by a load.
    pub survived: Option<Survived>,
    /// How it ends.
    pub ending: Ending,
}

/// The faults from which a game has gone on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survived {
    /// How many frames had one.
    pub count: usize,
    /// The first of those frames.
    pub frame: Frame,
    /// Its fault.
    pub fault: Fault,
}

/// How a recording ends, in this build.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "how", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// Every frame has played.
    Complete,
    /// Every frame has played, and the file stops in the middle of a block.
    CutShort,
    /// The last frame panicked, or start-up returned an error.
    Fault(Fault),
    /// After the last frame, the game differs from the recording.
    Diverged(Divergence),
}

/// Why a game differs from its recording.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The first frame that may be to blame. It is the last one, unless frames before that have no checksums.
    pub since: Frame,
    /// The items that differ.
    pub items: Vec<String>,
    /// The frame that gives different results from the same state, and the first of those results. It is
    /// `None` if this build is consistent with itself.
    pub inconsistency: Option<(Frame, Difference)>,
    /// What those frames have done to the items that differ.
    pub changes: List<Entry>,
    /// The systems that can change those items.
    pub writers: Vec<String>,
}

/// What one step has done to a value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The frame of the step. The host acts before that frame.
    pub frame: Frame,
    /// Who did it.
    pub by: Actor,
    /// The innermost values that changed, and the entities that came and went.
    pub changes: List<Change>,
    /// What it pushed to the items of a [`Divergence`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pushed: Vec<Message>,
    #[serde(skip)]
    pub(super) turn: Turn,
}

impl Entry {
    pub(super) fn new(frame: Frame, step: Step) -> Self {
        let Step { by, mut entities, changes, turn, .. } = step;
        entities.shown.extend(changes.shown);
        entities.more += changes.more;
        Self { frame, by, changes: entities, pushed: Vec::new(), turn }
    }
}

/// Each change of one value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct History {
    /// The value's path.
    pub path: String,
    /// In the order of the game.
    pub entries: List<Entry>,
}

/// A value's last change, and what may have caused it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// The value's path.
    pub path: String,
    /// The frame that was asked about.
    pub frame: Frame,
    /// The value after that frame, if it is there.
    pub value: Option<Value>,
    /// It is `None` if the value has been the same since the recording began.
    pub change: Option<Entry>,
    /// What the step that made the change could see.
    pub causes: Causes,
}

/// What one step could see.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Causes {
    /// The messages that it read: the first five of each type.
    pub read: List<Cause>,
    /// If it read none: what it borrows.
    pub borrows: Vec<Borrowed>,
    /// Whether the chain is too long to be followed beyond this step.
    pub is_cut: bool,
}

/// A message, and what its writer could see.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// The message, with its writer.
    pub message: Message,
    /// It is empty for the host, and for a writer whose causes have been given already.
    pub causes: Causes,
}

/// Something that a system borrows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Borrowed {
    /// Its stored name.
    pub name: &'static str,
    /// Whether a recording holds it. Nothing more is known of one that it does not.
    pub is_recorded: bool,
    /// Its last change before the system's call. That of a large item has no values.
    pub change: Option<Entry>,
}

/// The first time that a comparison holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The comparison, in words.
    pub comparison: String,
    /// The first and the last frame of the search. A recording that diverges is searched no further.
    pub searched: [Frame; 2],
    /// The frame in which it first holds. It may stop holding before that frame ends.
    pub frame: Option<Frame>,
    /// Who made it hold. It is [`Actor::Start`] if it holds from the beginning.
    pub by: Option<Actor>,
    /// The value at that time.
    pub value: Option<Value>,
}

/// Each push of one event or command.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pushes {
    /// Its stored name.
    pub name: &'static str,
    /// In the order of the game.
    pub pushes: List<Push>,
    /// How many of the pushes were discarded within the frames asked for, unread by any system.
    pub unread: usize,
    /// How many more were dropped, because the channel was full.
    pub dropped: u64,
}

/// One push.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Push {
    /// The message, with its frame and its writer.
    #[serde(flatten)]
    pub message: Message,
    /// Whether it is among those that were discarded unread.
    pub is_unread: bool,
}

/// The values that differ between two frames.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The game is compared after each of these.
    pub frames: [Frame; 2],
    /// The innermost values that differ, and the entities that only one has.
    pub changes: List<Change>,
}

/// How far a recording has been shrunk.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Shrunk {
    /// The frames up to the panic: at first, and now.
    pub frames: [usize; 2],
    /// The inputs: at first, and now. Each change of a `#[record]` value counts as one.
    pub inputs: [usize; 2],
    /// How many games have been played.
    pub runs: usize,
}
