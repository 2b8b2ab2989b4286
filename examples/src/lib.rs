//! A twin-stick shooter on helios. Start reading at `game_loop.rs`.
//!
//! [`game`] holds the resources and systems, [`draw`] turns them into pixels, and [`host`] calls
//! the loop, from a window or without one.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "pixels, cells and counts are small, and float-to-integer casts saturate"
)]

pub mod draw;
pub mod game;
mod game_loop;
pub mod host;

pub use game_loop::Shooter;
