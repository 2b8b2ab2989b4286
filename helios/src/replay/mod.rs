//! Records what a host gives a loop, and plays it again.
//!
//! A recording is a save, followed by each frame's events, commands, state requests, delta and
//! `#[record]` values, with a checksum of every item. A replay that differs from it stops, and says
//! in which frame and in which items.
//!
//! ```
//! use helios::prelude::*;
//! use helios::replay::{Recorder, Replay};
//!
//! fn walk(keys: EventReader<char>, speed: &f32, metres: &mut f64) {
//!     *metres += keys.iter().count() as f64 * f64::from(*speed);
//! }
//!
//! gameloop! {
//!     #[save]
//!     struct Game;
//!     fn update(#[record] speed: &f32);
//!     resources { f64 }
//!     events { extern frame char[8] }
//!     main { pass { walk } }
//! }
//!
//! let mut file = Vec::new();
//! let mut game = Recorder::new(Game::new(), &mut file)?;
//! game.send('w')?;
//! game.run_frame(Duration::from_millis(16), (&2.5,))?;
//!
//! let mut replay = Replay::new(Game::new(), &file[..])?;
//! while replay.run_frame(())?.is_some() {}
//! assert_eq!(*replay.resource::<f64>(), 2.5);
//! # Ok::<(), helios::replay::Error>(())
//! ```
//!
//! The guide has [the rules](crate::guide::replays) and [the format](crate::guide::save_format).

mod checksums;
mod lent;
mod playback;
mod recorder;

pub use crate::encoding::{Divergence, Error, ErrorKind};
#[cfg(feature = "explore")]
pub(crate) use checksums::digest;
pub use playback::Replay;
pub use recorder::Recorder;
#[cfg(feature = "inspect")]
pub(crate) use {checksums::Writer as ChecksumWriter, playback::Bookmark};

use crate::any_loop::Runs;
use crate::blueprint::Access;
use crate::compiled::UsesOf;
use crate::encoding::Blocks;
use crate::param::{NothingLent, Param};
use crate::save::Saves;
use crate::util::each;

pub(crate) mod generated {
    #[cfg(feature = "inspect")]
    pub use super::lent::list_recorded;
    pub use super::lent::{RecordedFrame, recorded};
}

/// A loop with `#[save]` that is lent the tuple `Lent` and returns `Output`: the bound of
/// [`Recorder::run_frame`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop with `#[save]` that is lent `{Lent}` and returns `{Output}`",
    note = "the lent values are the arguments of `fn update(..);` as a tuple: `()`, `(&a,)` or `(&a, &mut b)`"
)]
pub trait Records<Lent, Output>: Saves + Runs<Lent, Output> {
    #[doc(hidden)]
    fn __record(lent: &Lent, frame: &mut Blocks) -> Result<(), Error>;
}

/// The bound of [`Replay::run_frame`]. It is like [`Records`], but `Lent` has only the values
/// without `#[record]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop with `#[save]` that is replayed with `{Lent}` and returns `{Output}`",
    note = "a replay takes the arguments of `fn update(..);` that have no `#[record]`, as a tuple: `()`, `(&a,)` or `(&a, &mut b)`"
)]
pub trait Replays<Lent, Output>: Saves {
    #[doc(hidden)]
    fn __replay(&mut self, frame: &lent::RecordedFrame, lent: Lent) -> Result<Output, Error>;
}

/// Refuses a function that could change the loop behind the recording's back. Being generic, it fails in
/// a build rather than in `cargo check`.
///
/// ```compile_fail,E0080
/// helios::gameloop! { #[save] struct Game; resources { u32 } }
/// let mut game = helios::replay::Recorder::new(Game::new(), Vec::new()).unwrap();
/// game.run(|score: &mut u32| *score += 1);
/// ```
pub(crate) const fn refuse_writes<'w, L: 'w, P: Param<'w, L, NothingLent>>() {
    each!(used in UsesOf::<L, NothingLent, (), P>::SUMMARY.uses => {
        assert!(
            !matches!(used.access, Access::BorrowMut | Access::ClaimMut | Access::Command),
            "an invariant, and the `run` of a `Recorder` or a `Replay`, take a function that only reads; a recorder makes a change with `edit`"
        );
    });
}
