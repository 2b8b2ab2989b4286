//! What calls the loop. helios owns no window and no clock: those are here.

pub mod bot;
mod controls;
pub mod headless;
pub mod options;
pub mod screenshot;
pub mod window;
