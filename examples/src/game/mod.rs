//! The game's plugins, each with its types and its systems. Nothing here knows of windows or pixels.

pub mod body;
pub mod cheat;
pub mod collision;
pub mod combat;
pub mod console;
pub mod effects;
pub mod enemy;
pub mod input;
pub mod palette;
pub mod particles;
pub mod projectile;
pub mod score;
pub mod screen;
pub mod ship;
pub mod sprites;
pub mod summary;
pub mod tempo;
pub mod waves;
