//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::{Arg, Error, Parser};

/// What `--help` prints.
pub const USAGE: &str = "\
Usage: shooter [OPTIONS]
       shooter inspect FILE [COMMAND]    Explain a recording; see `inspect --help`

  --headless           Let the bot play, without a window
  --frames N           Stop after N frames (headless: 3600 unless given)
  --seed S             Seed the game (headless: 0 unless given; else random)
  --screenshot FILE    Save the last frame as a PNG file
  --save FILE          Save the game at the end; also the file of F5 and F9
  --load FILE          Go on from a saved game
  --record FILE        Record the game as it is played
  --replay FILE        Play a recording, and check that it does not diverge
  -h, --help           Print this help";

/// What the command line asks for.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// A game.
    Play(Options),
    /// The [`USAGE`].
    Help,
}

/// The flags of [`USAGE`].
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// `--headless`
    pub headless: bool,
    /// `--frames`
    pub frames: Option<u64>,
    /// `--seed`
    pub seed: Option<u64>,
    /// `--screenshot`
    pub screenshot: Option<PathBuf>,
    /// `--save`
    pub save: Option<PathBuf>,
    /// `--load`
    pub load: Option<PathBuf>,
    /// `--record`
    pub record: Option<PathBuf>,
    /// `--replay`
    pub replay: Option<PathBuf>,
}

impl Request {
    /// Reads the arguments that follow the program's name.
    ///
    /// # Errors
    /// Names the flag that is unknown, or whose value is missing or malformed, or two that clash.
    pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, Error> {
        let mut parser = Parser::from_args(arguments);
        let mut options = Options::default();
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Long("headless") => options.headless = true,
                Arg::Long("frames") => options.frames = Some(number(&mut parser, "--frames")?),
                Arg::Long("seed") => options.seed = Some(number(&mut parser, "--seed")?),
                Arg::Long("screenshot") => options.screenshot = Some(parser.value()?.into()),
                Arg::Long("save") => options.save = Some(parser.value()?.into()),
                Arg::Long("load") => options.load = Some(parser.value()?.into()),
                Arg::Long("record") => options.record = Some(parser.value()?.into()),
                Arg::Long("replay") => options.replay = Some(parser.value()?.into()),
                Arg::Long("help") | Arg::Short('h') => return Ok(Self::Help),
                _ => return Err(argument.unexpected()),
            }
        }
        if options.replay.is_some() && (options.load.is_some() || options.record.is_some()) {
            return Err("'--replay' cannot be combined with '--load' or '--record'".into());
        }
        Ok(Self::Play(options))
    }
}

fn number(parser: &mut Parser, flag: &str) -> Result<u64, Error> {
    let value = parser.value()?;
    let value = value.to_string_lossy();
    let explain =
        |_| format!("'{flag}' takes a whole number from 0 to {}, not '{value}'", u64::MAX);
    Ok(value.parse().map_err(explain)?)
}
