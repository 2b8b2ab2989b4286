//! Saves a picture of the game.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use helios::tick::Mode;
use tiny_skia::IntSize;

use crate::Shooter;
use crate::draw::Renderer;
use crate::game::body::ARENA;

/// A PNG file that is yet to be written.
#[derive(Debug)]
pub struct Screenshot(PathBuf);

impl Screenshot {
    /// Checks that the file can be written, so that a long run does not end in vain. What the file
    /// holds stays until [`save`](Self::save).
    ///
    /// # Errors
    /// Names the file, and says why it cannot be written.
    pub fn prepare(path: PathBuf) -> io::Result<Self> {
        let screenshot = Self(path);
        let opened = File::options().append(true).create(true).open(&screenshot.0);
        opened.map_err(|error| screenshot.explain(error))?;
        Ok(screenshot)
    }

    /// Draws the game at the arena's own size, and writes the file.
    ///
    /// # Errors
    /// Names the file, and says why it cannot be written.
    pub fn save(self, game: &Shooter) -> io::Result<()> {
        let mut renderer = Renderer::new(arena_size(), Mode::Inline);
        renderer.finish_loading();
        let png = renderer.draw(game).encode_png()?;
        fs::write(&self.0, png).map_err(|error| self.explain(error))
    }

    fn explain(&self, error: io::Error) -> io::Error {
        let message = format!("cannot write the screenshot '{}': {error}", self.0.display());
        io::Error::new(error.kind(), message)
    }
}

/// One pixel for each unit of the arena.
pub(super) fn arena_size() -> IntSize {
    IntSize::from_wh(ARENA.x as u32, ARENA.y as u32).expect("the arena is not empty")
}
