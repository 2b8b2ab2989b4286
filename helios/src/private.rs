//! What generated code names. It is not part of the API, and changes from release to release.

#[cfg(not(feature = "tracing"))]
pub use helios_macros::expand_gameloop;
#[cfg(feature = "tracing")]
pub use helios_macros::expand_traced_gameloop as expand_gameloop;
pub use helios_macros::{expand_bundle, expand_mask, expand_plugin};
#[cfg(feature = "tracing")]
pub use tracing;

pub use crate::__bundle as bundle;
pub use crate::__resume_gameloop as resume_gameloop;
pub use crate::__resume_plugin as resume_plugin;
pub use crate::__with_dynamic as with_dynamic;
pub use crate::__with_inspect as with_inspect;
pub use crate::__with_save as with_save;
pub use crate::analysis::{Analysis, End, Tables, count_edges, count_uses};
pub use crate::any_loop::{Runs, Wrapper};
pub use crate::blueprint::*;
pub use crate::channel::{
    Batch, ChannelStats, CommandCloner, CommandKind, Events, Full, Heap, Inline, InlineEvents,
    Plain, Queue, Stats, Waiter,
};
pub use crate::compiled::*;
pub use crate::frame::{Decision, Failure, Gate, Operand, Rounds, Workload};
#[cfg(feature = "inspect")]
pub use crate::inspect::Watches;
pub use crate::param::{
    AllCrossThreads, AllParams, Checked, Cloned, Command, CrossesThreads, Event, HostCall,
    HostParam, Key, MayBeParam, Needs, NothingLent, Owned, Param, Part, Resource, Saved, Source,
    StateFacts, TrackedState,
};
pub use crate::plan::Plan;
pub use crate::probe::{HeldBy, Otherwise, Probe};
pub use crate::state::{Change, HookTrigger, State, StateCell, StateMask};
pub use crate::system::{Made, Outcome, Returns, ShouldRun, Signature};
pub use crate::time::{FixedClock, Pace, Rate, Time};
#[cfg(feature = "dynamic")]
pub use crate::twin::{Twin, TwinBuilder};
pub use crate::util::Allocation;
#[cfg(feature = "save")]
pub use {
    crate::encoding::{Blocks, Error as SaveError},
    crate::replay::{Records, Replays, generated::*},
    crate::save::{Report, Saves, generated::*},
    std::io::{Read, Write},
    std::sync::LazyLock,
};
