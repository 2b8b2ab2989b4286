//! Plays the shooter: `cargo run --release -- --help`.

use std::io::{self, Write};
use std::process::ExitCode;

use helios_examples::Shooter;
use helios_examples::game::input::Input;
use helios_examples::game::summary::Summary;
use helios_examples::host::options::{Options, Request, USAGE};
use helios_examples::host::screenshot::Screenshot;
use helios_examples::host::session::{Bookmark, Session};
use helios_examples::host::{Outcome, files, headless, window};

/// The file of F5 and F9, unless a flag names one.
const QUICK_SAVE: &str = "shooter.save";

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|command| command == "inspect") {
        let arguments = ["shooter inspect".into()].into_iter().chain(std::env::args_os().skip(2));
        // A recording begins with a save, so the seed does not matter.
        return helios::inspect::main_from(arguments, || Shooter::new(0), |frame| frame.lend(()));
    }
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

fn play(options: Options) -> Outcome {
    let screenshot = options.screenshot.map(Screenshot::prepare).transpose()?;
    options.save.as_deref().map(files::prepare_to_save).transpose()?;
    let saved = options.load.as_deref().map(files::load).transpose()?;
    let replay = options.replay.map(Session::replay).transpose()?;
    let display = if options.headless { None } else { connect() };
    let default_seed = if display.is_some() { window::fresh_seed } else { || 0 };
    let new_game = || Shooter::new(options.seed.unwrap_or_else(default_seed));
    let mut session = match replay {
        Some(replay) => replay,
        None => Session::play(saved.unwrap_or_else(new_game), options.record)?,
    };

    if let Some(display) = display {
        let quick_save = options.save.as_deref().or(options.load.as_deref());
        display.play(&mut session, options.frames, quick_save.unwrap_or(QUICK_SAVE.as_ref()))?;
    } else {
        headless::run(&mut session, options.frames)?;
    }
    options.save.map(|path| session.save(&path)).transpose()?;

    let mut game = session.finish()?;
    game.shutdown(&Input::default());
    if let Some(screenshot) = screenshot {
        screenshot.save(&game)?;
    }
    if let Some(summary) = game.resource::<Option<Summary>>() {
        let (seed, time) = (game.resource::<Bookmark>().seed, game.time());
        let frames = if time.elapsed().is_zero() { 0 } else { time.frame() + 1 };
        writeln!(io::stdout(), "seed {seed}, frames {frames}, {summary}")?;
    }
    Ok(())
}

fn connect() -> Option<window::Display> {
    let report = |error: &_| eprintln!("No display, so the bot plays headless: {error}");
    window::Display::connect().inspect_err(report).ok()
}
