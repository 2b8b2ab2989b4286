//! Recordings and the quick save, as files in the working directory.

use std::fs::{self, File};
use std::io;

use helios::save::{Error, Report, Saves};
use starter::Game;

const QUICK_SAVE: &str = "quick.save";

/// Each run has the next number, so starting again after a crash keeps the crash's recording.
pub fn new_recording() -> io::Result<File> {
    fs::create_dir_all("recordings")?;
    let numbers = fs::read_dir("recordings")?
        .filter_map(|entry| entry.ok()?.path().file_stem()?.to_str()?.parse::<u64>().ok());
    let path = format!("recordings/{}.rec", numbers.max().unwrap_or(0) + 1);
    println!("Recording to {path}");
    File::create_new(path)
}

pub fn save(game: &Game) -> Result<(), Error> {
    game.save_file(QUICK_SAVE)
}

pub fn load(game: &mut Game) -> Result<Report, Error> {
    game.load_file(QUICK_SAVE)
}
