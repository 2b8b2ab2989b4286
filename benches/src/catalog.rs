//! What is measured, and on which schedulers.

use std::fmt;
use std::str::FromStr;

use crate::workloads::{
    arithmetic, battle, borrows, bulk, command_calls, commands, dispatch, event_calls, idle,
    parameters, sparse, stream,
};
use crate::{Mode, Simulation};

/// Declares an enum whose variants are listed in `ALL`, printed and parsed by name.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident {
        $($(#[doc = $about:literal])* $(#[cfg($cfg:meta)])? $variant:ident = $text:literal,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[doc = $about])* $(#[cfg($cfg)])? $variant,)+
        }

        impl $name {
            /// Every variant in this build.
            pub const ALL: &[Self] = &[$($(#[cfg($cfg)])? Self::$variant,)+];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $($(#[cfg($cfg)])? Self::$variant => $text,)+
                })
            }
        }

        impl FromStr for $name {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                let known: Vec<_> = Self::ALL.iter().map(Self::to_string).collect();
                let index = known.iter().position(|known| known == name);
                index.map(|index| Self::ALL[index]).ok_or(UnknownName { name: name.into(), known })
            }
        }
    };
}

named! {
    /// What a frame does.
    Workload {
        /// 100 tiny systems on 8 resources, in 12 passes, half of them gated on a state.
        Dispatch = "dispatch",
        /// 32 event types, each with a writer, a reader and 4 events a frame.
        Sparse = "sparse",
        /// 10,000 events of 16 bytes, pushed singly, with 2 readers.
        Bulk = "bulk",
        /// 8 streams, each with 16 events a frame, and a reader both before and after its writer.
        Stream = "stream",
        /// 1,000 commands of 4 interleaved types, run in order.
        Commands = "commands",
        /// 16 writers and 16 readers that are never inlined, with 4 events each.
        Arithmetic = "arithmetic",
        EventCalls = "event-calls",
        /// 16 writers that are never inlined, with 4 commands each.
        CommandCalls = "command-calls",
        /// 64 event types that no system touches, and 10 commit points after a tiny system each.
        Idle = "idle",
        /// The idle loop with no event types declared.
        IdleBare = "idle-bare",
        /// 16 tiny systems, each with three parameters, of which one is a resource of its own.
        Borrows = "borrows",
        Separate = "separate",
        /// The same systems, each with one bundle that holds a `Local` in place of that resource.
        Bundled = "bundled",
        /// The twin-stick battle with 1,000 entities.
        SmallBattle = "battle-1k",
        /// The twin-stick battle with 10,000 entities.
        LargeBattle = "battle-10k",
        /// The sparse loop, made of two plugins.
        SparsePlugins = "sparse-plugins",
        /// The small battle, made of four plugins, of which one includes another.
        BattlePlugins = "battle-plugins",
    }
}

named! {
    /// What runs the frame.
    Contender {
        /// Direct calls, with a `Vec` for each event type and one `Vec` of an enum for commands.
        HandWritten = "hand-written",
        /// `gameloop!`.
        Static = "static",
        /// The `#[dynamic]` twin of the static loop.
        Dynamic = "dynamic",
        /// The single-threaded executor, `Messages` and `Commands`.
        #[cfg(feature = "peers")]
        Bevy = "bevy_ecs",
        /// Sequential workloads. It has no events or commands, so uniques hold the hand-written `Vec`s.
        #[cfg(feature = "peers")]
        Shipyard = "shipyard",
        /// Thread-local systems. It has no events or commands, so resources hold the hand-written `Vec`s.
        #[cfg(feature = "peers")]
        Shred = "shred",
    }
}

impl Workload {
    /// Sets this workload up on a scheduler. Only dispatch and the battle depend on `mode`.
    pub fn build(self, contender: Contender, mode: Mode) -> Box<dyn Simulation> {
        match self {
            Self::Dispatch => dispatch::build(contender, mode),
            Self::Sparse => sparse::build(contender),
            Self::Bulk => bulk::build(contender),
            Self::Stream => stream::build(contender),
            Self::Commands => commands::build(contender),
            Self::Arithmetic => arithmetic::build(contender),
            Self::EventCalls => event_calls::build(contender),
            Self::CommandCalls => command_calls::build(contender),
            Self::Idle => idle::build(contender),
            Self::IdleBare => idle::build_bare(contender),
            Self::Borrows => borrows::build(contender),
            Self::Separate => parameters::build_separate(contender),
            Self::Bundled => parameters::build_bundled(contender),
            Self::SmallBattle => battle::build(contender, mode, 1_000),
            Self::LargeBattle => battle::build(contender, mode, 10_000),
            Self::SparsePlugins => sparse::plugins::build(contender),
            Self::BattlePlugins => battle::plugins::build(contender, mode, 1_000),
        }
    }

    /// Runs every contender for `frames` frames, and returns the checksum on which they agree.
    ///
    /// # Panics
    ///
    /// If a contender's checksum differs from that of the hand-written loop.
    pub fn agreed_checksum(self, mode: Mode, frames: u64) -> u64 {
        let checksum = |contender| {
            let mut simulation = self.build(contender, mode);
            simulation.advance(frames);
            simulation.checksum()
        };
        let expected = checksum(Contender::HandWritten);
        for &contender in Contender::ALL.iter().filter(|&&c| c != Contender::HandWritten) {
            assert_eq!(checksum(contender), expected, "{self}: {contender} did different work");
        }
        expected
    }
}

/// A name that is not that of a workload, or of a contender in this build.
#[derive(Debug)]
pub struct UnknownName {
    name: String,
    known: Vec<String>,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is not one of: {}", self.name, self.known.join(", "))
    }
}

impl std::error::Error for UnknownName {}
