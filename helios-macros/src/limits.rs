//! The limits on a loop. The runtime takes its copy from here, through `define_limits!`.

#![allow(dead_code, reason = "some are only for the runtime")]

use crate::shared::shared;

shared! {
    /// Listed systems and conditions.
    pub const MAX_SYSTEMS: usize = 8192;
    /// Event types.
    pub const MAX_EVENTS: usize = 4096;
    /// Command types: as many as a one-byte tag can tell apart.
    pub const MAX_COMMANDS: usize = 256;
    /// State types: a set of them is a `u64`.
    pub const MAX_STATES: usize = 64;
    /// The variants of one state: a mask is a `u64`.
    pub const MAX_VARIANTS: usize = 64;
    /// The parameters of one system, in all its tuples.
    pub const MAX_PARAMETERS: usize = 256;
    /// Different `cfg` predicates. Each nests the expansion one deeper, and the compiler stops at 128.
    pub const MAX_PREDICATES: usize = 100;
    /// The plugins that one declaration names, and its `cfg` predicates with them. Each of these too nests
    /// the expansion one deeper.
    pub const MAX_NESTING: usize = 120;
    /// The rate of a fixed phase, whose step is a whole number of nanoseconds.
    pub const MAX_HZ: u32 = 1_000_000_000;
    /// The step of a fixed phase, in nanoseconds: 292 years.
    pub const MAX_STEP_NANOS: u64 = i64::MAX.unsigned_abs();
    /// The speed up to which a pace multiplies its phase's `max_steps`.
    pub const MAX_STEP_FACTOR: u8 = 64;
    /// How many times its first room a channel takes, as what it holds waits for a fixed step.
    pub const MAX_STRETCH: usize = 1024;
    /// The size of any one buffer, all of which is reserved when a loop is built.
    pub const MAX_BUFFER_BYTES: u64 = 16 << 30;
    /// The rounds of one pass in one frame.
    pub const MAX_ROUNDS: u32 = 100_000;
    /// The commands that handlers may push in one flush, unless the queues are very large.
    pub const MAX_CHAINED_COMMANDS: u64 = 1_000_000;
    /// The length of a buffer, whatever it holds.
    pub const MAX_CAPACITY: usize = isize::MAX.unsigned_abs();
}
