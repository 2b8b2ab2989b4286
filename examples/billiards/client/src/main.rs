//! Plays a new game. Its strokes go to standard output, for the server, and the rest to standard error.

use std::io::{self, Write};
use std::time::Duration;

use client::Game;
use simulation::Outcome;

fn main() -> io::Result<()> {
    let uneven_frames = || Duration::from_millis(fastrand::u64(5..50));
    let Game { records, outcome: Outcome { score, checksum }, screen } =
        client::play(fastrand::u64(..), uneven_frames);
    eprintln!("{screen}client: score {score}, checksum {checksum:08x}");
    records.iter().try_for_each(|record| writeln!(io::stdout(), "{record}"))
}
