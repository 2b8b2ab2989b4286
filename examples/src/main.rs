//! Plays the shooter: `cargo run --release -- --help`.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use helios_examples::Shooter;
use helios_examples::game::input::Input;
use helios_examples::game::summary::Summary;
use helios_examples::host::options::{Options, Request, USAGE};
use helios_examples::host::screenshot::Screenshot;
use helios_examples::host::{headless, window};

fn main() -> ExitCode {
    let outcome = match Request::parse(std::env::args_os().skip(1)) {
        Ok(Request::Play(options)) => play(options),
        Ok(Request::Help) => writeln!(io::stdout(), "{USAGE}").map_err(Into::into),
        Err(error) => {
            eprintln!("error: {error}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn play(options: Options) -> Result<(), Box<dyn Error>> {
    let screenshot = options.screenshot.map(Screenshot::prepare).transpose()?;
    let display = if options.headless { None } else { connect() };
    let default_seed = if display.is_some() { window::fresh_seed } else { || 0 };
    let seed = options.seed.unwrap_or_else(default_seed);

    let mut game = Shooter::new(seed);
    // A loop that never started does not shut down, and `--frames 0` has a summary too.
    game.start(&Input::default());
    let frames = match display {
        Some(display) => display.play(&mut game, options.frames)?,
        None => headless::play(&mut game, seed, options.frames),
    };
    game.shutdown(&Input::default());
    if let Some(screenshot) = screenshot {
        screenshot.save(&game)?;
    }
    if let Some(summary) = game.resource::<Option<Summary>>() {
        writeln!(io::stdout(), "seed {seed}, frames {frames}, {summary}")?;
    }
    Ok(())
}

fn connect() -> Option<window::Display> {
    let report = |error: &_| eprintln!("No display, so the bot plays headless: {error}");
    window::Display::connect().inspect_err(report).ok()
}
