//! A checked plan, turned into the lists that the runner walks.

mod channels;
mod compile;
mod findings;
mod guards;
mod locals;

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::function::Function;
use crate::binding::Binding;
use crate::binding::Shim;
use crate::blueprint::CommitPoint;
use crate::blueprint::{Hook, Mask, SlotId};
use crate::channel::{Action, LogShape};
use crate::frame::Rounds;
use crate::time::StepLimit;
use channels::{ChannelPlan, Listing};
pub(super) use guards::{Guards, Test};
use locals::Locals;

pub(super) struct Program {
    pub(super) outside: Outside,
    pub(super) phases: Vec<Phase>,
    pub(super) channels: Vec<ChannelPlan>,
    pub(super) log: LogShape,
    pub(super) warnings: Vec<String>,
}

/// All that happens outside the phases' own nodes.
pub(super) struct Outside {
    pub(super) startup: Vec<Task>,
    pub(super) shutdown: Vec<Task>,
    /// What follows a start-up or a shutdown that the host asked for.
    pub(super) show_host: Actions,
    /// The events that are kept to some states.
    pub(super) within: Vec<(SlotId, Mask)>,
    /// Each listing that has any, in the order of the systems.
    pub(super) locals: Vec<(Listing, Locals)>,
    pub(super) hooks: Vec<(Hook, Vec<Task>)>,
    pub(super) parents: &'static [Option<Mask>],
    pub(super) flush: Flush,
    /// The commands whose queues stretch.
    pub(super) stretching: Vec<SlotId>,
    pub(super) frame_end: Actions,
}

pub(super) struct Flush {
    /// By tag, with the command's slot.
    pub(super) handlers: Vec<(SlotId, Task)>,
    pub(super) command_capacity: usize,
    pub(super) managers: Vec<Task>,
    pub(super) deliveries: Vec<(SlotId, Vec<Task>)>,
}

pub(super) type Actions = Vec<(SlotId, Action)>;

pub(super) struct Task {
    pub(super) name: &'static str,
    pub(super) shim: Shim,
    pub(super) value: *mut (),
    pub(super) bindings: Box<[Binding]>,
    /// Keeps `value` alive.
    _function: Rc<Function>,
}

pub(super) struct Phase {
    #[cfg_attr(not(feature = "tracing"), expect(dead_code))]
    pub(super) name: &'static str,
    pub(super) filter: Vec<Mask>,
    /// Present for a fixed phase.
    pub(super) step_limit: Option<StepLimit>,
    pub(super) sets_alpha: bool,
    pub(super) pace: Option<SlotId>,
    pub(super) start: Actions,
    pub(super) step_began: Actions,
    pub(super) step_ended: Actions,
    pub(super) filtered: Actions,
    pub(super) paused: Actions,
    pub(super) nodes: Vec<Node>,
    pub(super) end: Actions,
}

pub(super) enum Node {
    Pass(Box<Pass>),
    Commit(CommitPoint, Actions),
}

pub(super) struct Pass {
    #[cfg_attr(not(feature = "tracing"), expect(dead_code))]
    pub(super) number: usize,
    pub(super) before: Actions,
    pub(super) after: Actions,
    /// The phase's and its own.
    pub(super) filter: Vec<Mask>,
    pub(super) guards: Guards,
    /// The position in its phase of a pass that must have run.
    pub(super) gate: Option<usize>,
    /// For a pass with a condition: whether it ran when its turn last came.
    pub(super) ran: bool,
    pub(super) systems: Vec<Member>,
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub(super) parallel: bool,
    // Scratch, so that a frame allocates nothing.
    pub(super) rounds: Rounds,
    #[cfg(feature = "parallel")]
    pub(super) tickets: Vec<crate::frame::Ticket>,
    #[cfg(feature = "parallel")]
    pub(super) workload: crate::frame::Workload,
}

pub(super) struct Member {
    pub(super) task: Task,
    /// An index into the pass's gates, and the answer that lets it run.
    pub(super) guard: Option<(usize, bool)>,
    #[cfg(feature = "parallel")]
    pub(super) predecessors: usize,
    #[cfg(feature = "parallel")]
    pub(super) successors: Vec<usize>,
    #[cfg(feature = "parallel")]
    pub(super) side_log: Option<usize>,
}
