//! The game's colours.

use serde::{Deserialize, Serialize};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgb(pub [u8; 3]);

/// Text, and whatever has just been hit.
pub const WHITE: Rgb = Rgb([240, 246, 255]);
/// Text of less importance.
pub const GREY: Rgb = Rgb([135, 152, 195]);
/// The ship.
pub const CYAN: Rgb = Rgb([70, 230, 255]);
/// Projectiles and points.
pub const GOLD: Rgb = Rgb([255, 214, 90]);
/// Drifters.
pub const VIOLET: Rgb = Rgb([185, 110, 255]);
/// Seekers, and bad news.
pub const PINK: Rgb = Rgb([255, 70, 140]);
/// Weavers.
pub const GREEN: Rgb = Rgb([90, 255, 140]);
/// Brutes and their shards.
pub const ORANGE: Rgb = Rgb([255, 130, 50]);
/// The walls and the floor.
pub const BLUE: Rgb = Rgb([60, 100, 255]);
