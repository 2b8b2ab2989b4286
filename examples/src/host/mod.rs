//! What calls the loop. helios owns no window and no clock: those are here.

pub mod bot;
mod controls;
pub mod files;
pub mod headless;
pub mod options;
pub mod screenshot;
pub mod session;
pub mod window;

/// A failure of the host is a line for the player to read.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
