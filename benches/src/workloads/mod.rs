//! One module for each workload: its work, then that work under each scheduler.

/// Boxes a contender, from the types and the `peers` module of the calling workload.
macro_rules! contend {
    ($contender:ident, new($($argument:expr),*)) => {
        match $contender {
            Contender::HandWritten => Box::new(HandWritten::new($($argument),*)),
            Contender::Static => Box::new(Static::new($($argument),*)),
            Contender::Dynamic => Box::new(Dynamic::new($($argument),*)),
            #[cfg(feature = "peers")]
            Contender::Bevy => peers::bevy($($argument),*),
            #[cfg(feature = "peers")]
            Contender::Shipyard => peers::with_vecs::<crate::peers::Shipyard>($($argument),*),
            #[cfg(feature = "peers")]
            Contender::Shred => peers::with_vecs::<crate::peers::Shred>($($argument),*),
        }
    };
}

pub mod arithmetic;
pub mod battle;
pub mod borrows;
pub mod bulk;
pub mod command_calls;
pub mod commands;
pub mod dispatch;
pub mod event_calls;
mod four_commands;
pub mod idle;
pub mod parameters;
pub mod sparse;
pub mod stream;
