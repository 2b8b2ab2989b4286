//! Explains a recording: what each system did, and why a value is what it is.
//!
//! A game gets the whole tool in three lines, with no change to any system:
//!
//! ```no_run
//! # helios::gameloop! { #[save] struct Game; }
//! fn main() -> std::process::ExitCode {
//!     helios::inspect::main(Game::new)
//! }
//! ```
//!
//! [`Inspector`] gives the same answers to a test or an editor:
//!
//! ```
//! use helios::inspect::{Frame, Inspector};
//! use helios::prelude::*;
//! use helios::replay::Recorder;
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Serialize, Deserialize)]
//! struct Damage(i32);
//!
//! #[derive(Serialize, Deserialize)]
//! struct Player {
//!     hp: i32,
//! }
//!
//! fn hurt(damage: EventReader<Damage>, player: &mut Player) {
//!     player.hp -= damage.iter().map(|damage| damage.0).sum::<i32>();
//! }
//!
//! gameloop! {
//!     #[save]
//!     struct Game;
//!     resources { Player = Player { hp: 3 } }
//!     events { extern frame Damage[8] }
//!     main { pass { hurt } }
//! }
//!
//! let mut file = Vec::new();
//! let mut game = Recorder::new(Game::new(), &mut file)?;
//! game.send(Damage(3))?;
//! game.run_frame(Duration::from_millis(16), ())?;
//!
//! let mut inspector = Inspector::new(Game::new, std::io::Cursor::new(&file))?;
//! assert_eq!(
//!     inspector.why("Player.hp", Frame::LAST)?.to_string(),
//!     "Player.hp went from 3 to 0 in frame 0, by `hurt` (pass 1 of main)\n  \
//!        which read Damage(3), sent by the host before frame 0",
//! );
//! assert_eq!(inspector.seek(0)?.resource::<Player>().hp, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The guide [follows a bug to its cause](crate::guide::inspecting), and lists the commands.

mod answers;
#[cfg(not(target_family = "wasm"))]
mod command_line;
mod comparison;
mod contents;
pub(crate) mod difference;
mod error;
mod frame;
mod inspector;
pub(crate) mod look;
pub(crate) mod model;
mod page;
pub(crate) mod panics;
mod path;
pub(crate) mod play;
pub(crate) mod printable;
mod report;
pub(crate) mod script;
pub(crate) mod shrinker;
pub(crate) mod text;
mod timeline;
pub(crate) mod tracer;

pub use comparison::Operator;
pub use error::{Error, ErrorKind};
pub use frame::Frame;
pub use inspector::Inspector;
pub use model::Inspectable;
pub use play::{FrameResult, NextFrame, Played, Watches};

pub use crate::encoding::value::Value;

/// What the inspector answers with. Each answer prints as the command line shows it, and serializes as
/// `--json` does.
pub mod answer {
    pub use super::answers::*;
    pub use super::difference::Difference;
    pub use super::model::System;
    pub use super::page::Page;
    pub use super::report::{
        Actor, Change, Fault, FaultKind, List, Loss, Message, MessageKind, Origin, Skipped, Step,
        Trace,
    };
}

/// The whole command line, for a program's `main`. `new` builds the game, as `Game::new` does.
#[cfg(not(target_family = "wasm"))]
#[must_use = "`main` should return it"]
pub fn main<G: Inspectable + Watches<(), Output>, Output: FrameResult>(
    new: impl Fn() -> G,
) -> std::process::ExitCode {
    main_with(new, |frame| frame.lend(()))
}

/// Like [`main`], for a loop that is lent values without `#[record]`: `|frame| frame.lend((&mut screen,))`.
#[cfg(not(target_family = "wasm"))]
#[must_use = "`main` should return it"]
pub fn main_with<G: Inspectable>(
    new: impl Fn() -> G,
    lend: impl FnMut(NextFrame<'_, G>) -> Played,
) -> std::process::ExitCode {
    main_from(std::env::args_os(), new, lend)
}

/// Like [`main_with`], for a game that has the inspector as one of its own commands. The first argument is
/// the name that the help calls the tool by.
#[cfg(not(target_family = "wasm"))]
#[must_use = "`main` should return it"]
pub fn main_from<G: Inspectable>(
    arguments: impl IntoIterator<Item: Into<std::ffi::OsString>>,
    new: impl Fn() -> G,
    mut lend: impl FnMut(NextFrame<'_, G>) -> Played,
) -> std::process::ExitCode {
    command_line::run(arguments.into_iter().map(Into::into).collect(), &new, &mut lend)
}
