//! Reads a game's strokes from standard input, and prints its outcome.

use std::error::Error;
use std::io;
use std::process::ExitCode;

use simulation::Outcome;

fn main() -> ExitCode {
    match judge() {
        Ok(Outcome { score, checksum }) => {
            println!("server: score {score}, checksum {checksum:08x}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn judge() -> Result<Outcome, Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let records: Vec<_> = text.lines().map(str::parse).collect::<Result<_, _>>()?;
    Ok(server::replay(&records).map_err(|late| format!("the stroke `{late}` is out of turn"))?)
}
