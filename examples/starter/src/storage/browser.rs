//! A browser has no files, so the quick save lasts as long as the page, and no recording is kept.

use std::cell::RefCell;
use std::io;

use helios::save::{Error, Report};
use starter::Game;

thread_local!(static QUICK_SAVE: RefCell<Vec<u8>> = RefCell::default());

#[expect(clippy::unnecessary_wraps, reason = "on a disk it can fail")]
pub fn new_recording() -> io::Result<io::Sink> {
    Ok(io::sink())
}

pub fn save(game: &Game) -> Result<(), Error> {
    let mut bytes = Vec::new();
    game.save(&mut bytes).map(|()| QUICK_SAVE.set(bytes))
}

pub fn load(game: &mut Game) -> Result<Report, Error> {
    QUICK_SAVE.with_borrow(|bytes| game.load(&bytes[..]))
}
