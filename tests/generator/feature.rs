//! What the random loops must exercise. The generator tags code with these, and the test collects
//! the tags that were reached at run time.

macro_rules! listed {
    ($Enum:ident: $($name:ident),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $Enum { $($name),+ }

        impl $Enum {
            pub const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

listed! {
    Feature:
    // A reader or listener got an event.
    PassEvent, PhaseEvent, FrameEvent, StreamEvent, ImmediateEvent,
    PhaseEventInStep, FrameEventInStep, StreamEventInStep, EventInCondition, StreamEventInParallel,
    WithoutCapacity, HeldEvent, HeldStreamEvent, EventWithMask, HeldByEntry, HeldByPass, HeldByPhase,
    // The host's value was accepted.
    SentEvent, SubmittedCommand,
    // A push met a full channel.
    Refused, Dropped, Grown, OverflowPanic,
    // A system ran in the pass right after a commit point with this flag.
    PassEvents, FlushCommands, FlushManagers, ApplyStates, Structural,
    // A system of this kind ran.
    Startup, Shutdown, Handler, Manager, EnterHook, ExitHook, ListedTwice,
    Before, After, SharedLabel, PassFilter, PhaseFilter,
    PassCondition, SystemCondition, NegatedCondition, SharedCondition,
    And, Or, NestedFormula, SharedOperand, Every, InState, Changed, Call, Bundle, NestedBundle,
    FixedPhase, SecondFixedPhase, StepAsDuration, PacedPhase, ParallelPass, InlineStorage,
    InPlace, SubState, SplitPass,
    // A system did this.
    ChainedCommand, ManagerCommand, ParallelCommand, SetState, Reenter, CheckAgain, Error,
    // A system or the host did this to a pace.
    Pause, Resume, SingleStep, SetSpeed, SetStep,
    // A hook was told of this.
    TransitionInStartup, TransitionInFrame, TransitionInShutdown,
    // A `Local` kept its value, or was started again.
    LocalKept, LocalReset,
    // A system took parts of a resource, or all of it.
    Query, QueryInParallel, DisjointQueries, WholeWorld, Edit, EditInParallel,
    SharedClaim, ExclusiveClaim, WholeOfParts, ClaimInParallel,
    // A `Timer` ran out.
    TimerRanOut,
    // A frame gave up steps.
    Stall,
}

// How a loop can be dealt out to plugins.
listed! {
    Cut:
    // A plugin has this.
    Generics, SubState,
    Resource, State, Event, Command, Part, Amendment, Manager, Startup, EnterHook, ExitHook, Shutdown,
    Pass, ParallelPass, Commit, WholeSwap, PartialSwap,
    // An amendment has this.
    AddedListener,
    // This is placed.
    Stage, NestedStage, ListInPass, ListOutsidePass, NestedList,
    // A placement has this.
    Options, Filter, Guard, GuardOfSeveralNodes,
}
